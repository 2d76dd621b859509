/** Puts sends through the adapter of their language, and writes or extends that adapter. */

import { dottedName } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isCutOffFromFile } from "../../analysis/places.js";
import { call, source, textEdit, verbatim } from "../../edits/code.js";
import { combined, type Fix } from "../../edits/fix.js";
import type { Edit, Splice } from "../../languages/core/edits.js";
import type { Module } from "../../languages/core/language.js";
import { applySplices, insertion } from "../../languages/core/printing/splices.js";
import type { Send } from "../../scanner/sends/send.js";
import { groupBy } from "../../util/group-by.js";
import { inLineEndingsOf } from "../../util/lines.js";
import { attempt, Declined, type Obstacle } from "../obstacle.js";
import {
  type Adapter,
  type AdapterOptions,
  type Callee,
  isWrap,
  type Step,
  type Wrap,
} from "./contract.js";
import { adapterIn, extension, obstaclesToExtending } from "./existing.js";
import { newAdapter } from "./generate.js";
import { existingPlacement, type Placement, placements } from "./homes.js";
import { unwritable } from "./steps.js";

function stepsOf(adapter: Adapter, send: Send, options: AdapterOptions): Step[] {
  const { node } = send;
  if (/tool_?runner$/i.test(dottedName(node))) {
    const message = "a tool runner may change the model between its requests";
    const help = "Choose the setting by the model wherever the runner's model is set.";
    return [{ code: "model-switches", message, at: node, help }];
  }
  const existing = existingPlacement(adapter, moduleOf(node), options.project)?.existing;
  return adapter.stepsOf(send, options, existing);
}

/** All that keeps this send from being wrapped. */
export function obstaclesTo(adapter: Adapter, send: Send, options: AdapterOptions): Obstacle[] {
  return stepsOf(adapter, send, options).flatMap((step): Obstacle[] => {
    if (!isWrap(step)) return [{ at: send.node, ...step }];
    if (isCutOffFromFile(step.node))
      return unwritable(step.node, "it runs apart from its file, as in a page or a cell");
    const module = moduleOf(step.node);
    const existing = existingPlacement(adapter, module, options.project)?.existing;
    const edits = editsOf(adapter, step, { text: step.name });
    const spelt = attempt(() => module.language.spell(module, edits, "trial"));
    return [
      ...(existing ? obstaclesToExtending(existing, step.parts, options) : []),
      ...(spelt instanceof Declined ? spelt.obstacles : []).map((one) => ({
        ...one,
        at: step.node,
      })),
    ];
  });
}

/** The sends are of one package, and none has an obstacle or is adapted yet. */
export function wrapSends(adapter: Adapter, sends: Send[], options: AdapterOptions): Fix {
  const wraps = sends.flatMap((send) => stepsOf(adapter, send, options)).filter(isWrap);
  const byModule = groupBy(wraps, ({ node }) => moduleOf(node));
  return combined(
    placements(adapter, [...byModule.keys()], options.project).map((placement) =>
      fixAt(adapter, placement, byModule, options),
    ),
  );
}

function fixAt(
  adapter: Adapter,
  { home, existing, users }: Placement,
  byModule: Map<Module, Wrap[]>,
  options: AdapterOptions,
): Fix {
  const wraps = users.flatMap((user) => byModule.get(user) ?? []);
  const parts = [...wraps.flatMap((wrap) => wrap.parts), ...(existing?.choices.parts ?? [])];
  const blueprint = home.blueprint(parts);
  const change = existing && extension(existing, blueprint, parts, options);
  const text = existing && !change ? undefined : newAdapter(blueprint, parts, options);
  const inlined = blueprint.inline ? text : undefined;

  const edits = users.flatMap((user): Edit[] => {
    const reach = home.reach(user);
    if (!reach) return [];
    // Several sends may share a node.
    const distinct = [...groupBy(byModule.get(user) ?? [], ({ node }) => node).values()];
    const code = inlined?.slice(adapterIn(home.path, inlined)?.start);
    const body = !code ? [] : change ? [change] : (home.insert?.(code) ?? [paragraph(user, code)]);
    const editOf = (splice: Splice): Edit =>
      textEdit(user, { ...splice, text: inLineEndingsOf(user.text, splice.text) });
    return [
      ...(reach.imports?.(inlined) ?? []).map(editOf),
      ...distinct.flatMap(([wrap]) => editsOf(adapter, wrap, reach.callee(wrap, inlined))),
      ...body.map(editOf),
    ];
  });
  if (blueprint.inline || text === undefined) return { edits };
  const whole = change
    ? applySplices(existing.text, [change])
    : inLineEndingsOf(users[0]?.text ?? "", text);
  return { edits, files: [{ path: home.path, text: whole }] };
}

/** Inserts code at the start of a line, with a blank line between it and the file's own. */
export function paragraph({ text }: Module, code: string, offset = text.length): Splice {
  const gap = text[offset - 1] === "\n" ? "\n" : "\n\n";
  return insertion(offset, offset > 1 ? gap + code : `${code}\n`);
}

function editsOf(adapter: Adapter, wrap: Wrap, callee: Callee): Edit[] {
  return wrap.spell?.(callee) ?? (adapter.spell ?? asCall)(wrap, callee);
}

/** The call as code, which the language lays out. */
export function asCall({ node, model, more = [] }: Wrap, callee: Callee): Edit[] {
  const rest = [...(model ? [verbatim(textOf(model))] : []), ...more];
  const code = call({ kind: "verbatim", ...callee }, source(node), ...rest);
  return [{ kind: "replace", node, code }];
}

/** The call as text on both sides of the expression, whose lines stay as they are. */
export function asText({ node, model }: Wrap, callee: Callee): Edit[] {
  const { parent } = node;
  const isBare = node.kind === "record" && node.notation === "arguments" && !!model;
  const opening = `${callee.text}(${isBare ? "{ " : ""}`;
  const closing = `${isBare ? " }" : ""}${model ? `, ${textOf(model)}` : ""})`;
  const splices =
    parent?.kind === "entry" && parent.shorthand
      ? [insertion(parent.end, ` ${opening}${textOf(node)}${closing}`)]
      : [insertion(node.start, opening), insertion(node.end, closing)];
  return splices.map((splice) => textEdit(moduleOf(node), splice));
}
