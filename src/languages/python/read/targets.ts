/** The left side of an assignment, a loop or an `as`. */

import type { Assignment, Expression, Span, Variable } from "../../core/forms.js";
import { intrinsic, meaning } from "../../core/meanings.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { invented } from "../invented.js";
import type { Read } from "./context.js";

const SEQUENCES = /^(pattern_list|tuple_pattern|list_pattern|expression_list|tuple|list)$/;
const WRAPPERS = /^(list_splat_pattern|list_splat|parenthesized_expression|as_pattern_target)$/;

/** The grammar calls `(a)` a tuple when it is a target. */
export function isSequence(node: SyntaxNode): boolean {
  return SEQUENCES.test(node.type) && (node.type !== "tuple_pattern" || !!node.find(","));
}

export function isStarred(node: SyntaxNode): boolean {
  return node.source[node.start] === "*";
}

/** The names, attributes and subscripts that a target writes to. */
export function leavesOf(target: SyntaxNode): SyntaxNode[] {
  const isNested = SEQUENCES.test(target.type) || WRAPPERS.test(target.type);
  return isNested && target.named.length > 0 ? target.named.flatMap(leavesOf) : [target];
}

/** What each target takes of the value, but for a starred one. */
function unpacked(target: SyntaxNode, value: Expression): [SyntaxNode, Expression][] {
  if (!isSequence(target)) return [[target, value]];
  const starred = target.named.findIndex(isStarred);
  return target.named.flatMap((part, place) => {
    if (place === starred) return [];
    const at = starred >= 0 && place > starred ? place - target.named.length : place;
    return unpacked(part, intrinsic(part, "item", value, at));
  });
}

/** Gives each target a value that is not known. The first holds what it came from. */
export function assignUnknown(
  at: Span,
  targets: SyntaxNode[],
  read: Read,
  from?: Expression,
): Assignment[] {
  const meanings = new Map(from ? targets.flatMap((target) => unpacked(target, from)) : []);
  return targets.flatMap(leavesOf).map((leaf, position) => {
    const unknown = from && position === 0 ? build.other(from, [from]) : build.other(leaf);
    const value = meaning(unknown, meanings.get(leaf));
    return build.assignment(at, read.expression(leaf), invented(value));
  });
}

/** The variables of a target that is all names, each with its place in the item. */
export function variablesOf(target: SyntaxNode, path: string[] = []): Variable[] | undefined {
  if (target.type === "identifier") {
    return [{ ...build.variable(target, target.text), ...(path.length > 0 && { path }) }];
  }
  if (!isSequence(target)) return undefined;
  const items = target.named.map((item, place) => variablesOf(item, [...path, String(place)]));
  return items.every((item) => item !== undefined) ? items.flat() : undefined;
}
