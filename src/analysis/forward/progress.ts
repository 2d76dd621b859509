/** A route under way, and what it records in its flow. */

import type { Call, FunctionForm, Node, TypeForm } from "../../languages/core/forms.js";
import { numberOf } from "../../util/number-of.js";
import { ancestry } from "../control.js";
import { isSerialiser, partsOf } from "../idioms.js";
import type { Key, KeyPath } from "../paths.js";
import type { Flow } from "./flow.js";
import type { End, Route, Step } from "./route.js";

export interface PartialRoute extends Omit<Route, "end"> {
  flow: Flow;
}

export const MOST_CALLS = 6;

export function finish({ flow, ...route }: PartialRoute, end: End): void {
  flow.routes.push({ ...route, end });
}

export function typed(
  partial: PartialRoute,
  type: TypeForm | undefined,
  path: KeyPath,
): PartialRoute {
  return type ? { ...partial, types: [...partial.types, { type, path }] } : partial;
}

export function calling(partial: PartialRoute, callee: FunctionForm, call: Call): PartialRoute {
  return { ...partial, calls: new Map(partial.calls).set(callee, call) };
}

export function touch(
  { flow, steps }: PartialRoute,
  node: Node,
  key: Key,
  path: KeyPath,
  writes = false,
): void {
  flow.touches.push({ node, key, path, writes, steps });
}

/** The records around the setting that are now inside something larger. Each may be a request. */
function packed({ steps }: PartialRoute): Node[] {
  const found: Node[] = [];
  let depth = steps.at(-1)?.path.length ?? 0;
  for (const { node, path } of steps.toReversed()) {
    if (path.length && path.length < depth) found.push(node);
    depth = Math.min(depth, path.length);
  }
  return found;
}

/** The calls under way at the node. Each caller may have set other keys beside the value. */
function callsLeadingTo(node: Node, calls: Route["calls"]): Node[] {
  const stack = new Set([node]);
  for (const place of stack) {
    const around = ancestry(place);
    for (const [callee, call] of calls) if (around.includes(callee)) stack.add(call);
  }
  return [...stack].slice(1);
}

/** Two ways to one place go on as one, or every branch would double the number of routes. */
export function joinsEarlier({ node, path }: Step, partial: PartialRoute): boolean {
  const { steps, calls, flow } = partial;
  const marks = [
    node,
    ...steps.flatMap(({ holder, path: held }) => (held.length === 1 && holder) || []),
    ...packed(partial),
    // Each serialiser is a way out of its own.
    ...steps
      .flatMap(({ node: one }) => (one.kind === "call" && isSerialiser(one) ? one : []))
      .slice(-1),
    ...callsLeadingTo(node, calls),
  ];
  const chosen = steps.flatMap(({ chosenBy }) => chosenBy?.key ?? []);
  const key = [path.length, ...marks.map(numberOf), ...chosen].join("\n");
  const twin = flow.arrivals.get(key);
  if (!twin) flow.arrivals.set(key, partial);
  for (const step of twin?.steps ?? [])
    step.avoidable ||= !steps.some((other) => other.node === step.node);
  return !!twin;
}

/** Whether the value is held as text, in which a search finds its keys at any depth. */
export function isSerialised({ steps }: PartialRoute): boolean {
  const last = steps.findLast(({ node }) => node.kind === "call" && !!partsOf(node));
  return last?.node.kind === "call" && isSerialiser(last.node);
}
