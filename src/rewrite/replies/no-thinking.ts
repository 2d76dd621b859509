/** Fixes for code that takes block 0 for the thinking: it reads that block, or skips it. */

import { moduleOf, textOf } from "../../analysis/names/program.js";
import { phrase, source, value, verbatim } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Access, Expression } from "../../languages/core/forms.js";
import { keyOf, overlaps } from "../../languages/core/tree.js";
import type { BlockUse } from "../../scanner/replies/block-uses.js";
import { iterationOf } from "../../scanner/replies/iterations.js";
import { isOptional, isTyped, mayBeAny, orElse } from "./javascript/search.js";
import { written } from "./python/one-line.js";
import { type TextRead, allOrNone, isExcused, itemName, replace } from "./read.js";

/** An empty text stands for a member that is missing. */
export function readOrEmpty(node: Access): Edit[] | undefined {
  const key = keyOf(node);
  if (key === undefined || isExcused(node)) return undefined;
  const { name } = moduleOf(node).language;
  if (name === "javascript") return [replace(node, orElse(source(node), value("")))];
  const [block, rest] = [source(node.object), [value(key), ", ", value(""), ")"]];
  const code =
    node.notation === "dot"
      ? phrase("getattr(", block, ", ", ...rest)
      : phrase(block, ".get(", ...rest);
  return name === "python" ? written(node, code) : undefined;
}

const orEmpty = ({ node }: BlockUse): Edit[] | undefined =>
  node.kind === "access" && keyOf(node) === "thinking" ? readOrEmpty(node) : undefined;

/** A reply that has no thinking gives an empty text for it. */
export const readThinkingIfAny = (uses: BlockUse[]): Edit[] | undefined =>
  allOrNone(uses.filter(({ kind }) => kind).map(orEmpty));

/** `content[1:]` becomes the blocks that are not thinking, redacted or not. */
export function leaveThinkingOut(read: TextRead): Edit[] | undefined {
  const [pick] = read.picks;
  const { node, content } = pick;
  const { name } = moduleOf(node).language;
  if (read.form === "converse" || !/(\.slice\(|\[)[^]*[):]\]?$/.test(textOf(node)))
    return undefined;
  const block = itemName(pick);
  if (name === "javascript") {
    const parameter = isTyped(node) && mayBeAny(read) ? `${block}: { type: string }` : block;
    const filter = `${isOptional(content) ? "?." : "."}filter((${parameter}) => !${block}.type.endsWith(`;
    return [replace(node, phrase(source(content), filter, value("thinking"), "))"))];
  }
  if (name !== "python") return undefined;
  const isKept = (item: string): Code =>
    phrase(
      "if not ",
      read.form === "sdk" ? `${item}.type` : phrase(item, "[", value("type"), "]"),
      ".endswith(",
      value("thinking"),
      ")",
    );
  const { item, scope } = iterationOf(node as Expression) ?? {};
  if (item && scope && overlaps(node, scope) && scope.kind === "function")
    return written(node, phrase(source(content), " ", isKept(item.name)));
  const clauses = [verbatim(block), phrase(`for ${block} in `, source(content)), isKept(block)];
  return written(node, { kind: "clauses", open: "[", clauses, close: "]" });
}
