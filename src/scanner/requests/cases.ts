/** Splits what a send may carry into cases, one for each place that a key's value comes from. */

import { type Source, isNothing, trace, traceWritten } from "../../analysis/backward/trace.js";
import { contextOn, isRepeatable } from "../../analysis/forward/route.js";
import { outlives, rootOf } from "../../analysis/forward/variables.js";
import { mergedInto } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { calleeOf } from "../../analysis/names/calls.js";
import type { KeyPath } from "../../analysis/paths.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { memo } from "../../util/memo.js";
import { type Setting, settingAt } from "../sites/settings.js";
import { type Request, isWritten, writtenEachWay } from "./request.js";
import { holdsSomething, isOutOfView, keyNodeOf } from "./values.js";

export interface Case {
  source: Source;
  /** The request, where this source is what reaches it. */
  request: Request;
}

/** A write to a key of an object that later requests use too, whatever tests it is under. */
function isLastingWrite(node: Node, at: number, trail: Node[]): boolean {
  const merged = node.kind === "call" ? mergedInto(node) : undefined;
  const target = node.kind === "assignment" ? node.target : merged;
  const root = target && target.kind !== "spread" ? rootOf(target) : undefined;
  const isKeyed = !!root && (!!merged || root.keys.length > 0);
  if (!isKeyed || !isRepeatable(node)) return false;
  // A helper writes into its caller's object, whose use comes next.
  const use = trail[at + 1];
  const owner = use && !inSameFunction(use, node) ? bindingOf(use) : undefined;
  const isHandedIn = root.binding.definitions[0]?.parent?.kind === "parameter";
  return outlives(root.binding, node) || (isHandedIn && !!use && !!owner && outlives(owner, use));
}

export function narrowedTo(request: Request, { node, trail, context }: Source): Request {
  const calls = new Map(request.route.calls);
  for (const [callee, { call }] of context.frames) calls.set(callee, call);
  for (const step of trail) {
    const callee = step.kind === "call" ? calleeOf(step) : undefined;
    if (step.kind === "call" && callee) calls.set(callee, step);
  }
  const nodes = [node, ...trail.toReversed()] as Expression[];
  const since = nodes.slice(nodes.findLastIndex(isLastingWrite) + 1);
  const steps = [...since.map((one) => ({ node: one, path: [] })), ...request.route.steps];
  return { ...request, route: { steps, calls }, context: contextOn({ steps, calls }) };
}

/** For what is found by other means than tracing. */
export const caseAt = (node: Node, request: Request): Case => ({
  source: { state: "value", node, rest: [], context: request.context, trail: [] },
  request,
});

/** Each value that is written under the path. */
export function casesOf(request: Request, path: KeyPath): Case[] {
  return writtenEachWay(request, path)
    .filter(holdsSomething)
    .map((source) => ({ source, request: narrowedTo(request, source) }));
}

export interface ThinkingCase {
  /** `absent`: the request has no setting. `unknown`: it has one from out of view, or may have. */
  type: Setting["type"] | "absent" | "unknown";
  setting?: Setting;
  /** Its `thinking` key, if that is written in view. */
  key?: Node;
  request: Request;
}

/** The setting that `{ ...setting }` has its type from. */
function copiedBy({ node, context }: Source): Setting | undefined {
  const [type, other] = node.kind === "record" ? traceWritten(node, ["type"], context) : [];
  const record = type && !other && isWritten(type) ? type.node.parent?.parent : undefined;
  return record && settingAt(record);
}

function thinkingUnder(request: Request): ThinkingCase[] {
  return writtenEachWay(request, request.dialect.thinking).flatMap((slot): ThinkingCase[] => {
    if (!isWritten(slot)) return [{ type: isOutOfView(slot) ? "unknown" : "absent", request }];
    const [key, atSlot] = [keyNodeOf(slot), narrowedTo(request, slot)];
    return trace(slot.node as Expression, [], slot.context).map((source) => {
      const setting =
        [source.node, ...source.trail].map(settingAt).find(Boolean) ?? copiedBy(source);
      const type = setting?.type ?? (isNothing(source) ? "absent" : "unknown");
      return { type, setting, key, request: narrowedTo(atSlot, source) };
    });
  });
}

/** Each thinking setting that the request may carry, in any of its library's places for one. */
export const thinkingCases = memo((request: Request): ThinkingCase[] => {
  if (request.carries) {
    const { setting, key } = request.carries;
    return [{ type: setting.type, setting, key, request }];
  }
  const dialects = request.send?.dialects ?? [request.dialect];
  const [usual = [], ...others] = dialects.map((dialect) => thinkingUnder({ ...request, dialect }));
  const present = others.flat().filter(({ type }) => type !== "absent");
  const isAlwaysSet = others.some((cases) => cases.every(({ setting }) => setting));
  const cases = [...usual.filter(({ type }) => !isAlwaysSet || type !== "absent"), ...present];
  // A place that stands for any provider's repeats the usual one.
  return cases.filter(
    (one, at) =>
      !one.request.dialect.unconfirmed ||
      !cases.slice(0, at).some(({ setting }) => setting === one.setting),
  );
});
