/** Where a member of a request's model set is written, and the edit that changes it there. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { textEdit, value } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Expression, Literal } from "../../languages/core/forms.js";
import { keyOf, wrapped } from "../../languages/core/tree.js";
import { parseId } from "../../models/id.js";
import type { Member, Models } from "../../scanner/models/models.js";
import type { Request } from "../../scanner/requests/request.js";

const DEEPEST_JOIN = 4;

/** The strings that a value is put together from. */
function piecesOf({ node, context }: Pick<Source, "node" | "context">, depth = 0): Literal[] {
  if (node.kind === "literal") return [node];
  const joined = node.kind === "binary" ? [node.left, node.right] : [];
  const parts = node.kind === "template" ? node.parts : joined;
  return (depth < DEEPEST_JOIN ? parts : [])
    .flatMap((part) => trace(part, [], context))
    .flatMap((part) => piecesOf(part, depth + 1));
}

/** The whole of `Model.CLAUDE_OPUS_4_5`, where the code reads it. */
function constantIn({ node, trail }: Source, name: string): Expression | undefined {
  const reads = [...trail, node].filter((step) => step.kind === "access" || step.kind === "name");
  const read = reads.findLast((step) => dottedName(step).split(".").at(-1) === name);
  const outer = read?.parent;
  // PHP reads an enum's string as `->value`.
  return outer?.kind === "access" && keyOf(outer) === "value" ? outer : read;
}

export function nodesSpelling(member: Member, { sources }: Models, request: Request): Expression[] {
  const { id, source, implied } = member;
  if (source?.node.kind === "literal") return [source.node];
  if (source) return [constantIn(source, id) ?? []].flat();
  const name = parseId(id)?.name;
  if (implied || name === undefined) return [];
  const { send, context } = request;
  const urls = !sources.length && send?.call ? plainArguments(send.call) : [];
  return [...sources, ...urls.flatMap((url) => trace(url, [], context))]
    .flatMap((one) => piecesOf(one))
    .filter(({ value: text }) => typeof text === "string" && text.includes(name))
    .filter(({ value: text }) => id.includes(String(text)) || String(text).includes(id));
}

/** A request takes a string, but a variable may have the type of the SDK's constant. */
function inPlaceOfConstant(node: Expression, to: string, { dialect }: Request): Code {
  const isGiven = wrapped(node).parent?.kind === "entry";
  const { typed } = dialect;
  if (isGiven || node.kind !== "access" || !typed || !("modelNamed" in typed)) return value(to);
  return typed.modelNamed?.(to, node.object) ?? value(to);
}

/** `undefined` when the id also changes outside this piece of it. */
export function editAt(
  node: Expression,
  from: string,
  to: string,
  request: Request,
): Edit | undefined {
  if (node.kind !== "literal")
    return { kind: "replace", node, code: inPlaceOfConstant(node, to, request) };
  const text = String(node.value);
  if (text === from && node.parent?.kind !== "template") {
    return { kind: "replace", node, code: value(to, node) };
  }
  const old = text.includes(from) ? from : text;
  const [before = "", after = ""] = from.split(old);
  const at = textOf(node).indexOf(old);
  if (at < 0 || !to.startsWith(before) || !to.endsWith(after)) return undefined;
  const start = node.start + at;
  const piece = to.slice(before.length, to.length - after.length);
  return textEdit(moduleOf(node), { start, end: start + old.length, text: piece });
}
