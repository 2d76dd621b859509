/** Reads `(a b)` as a list, and `([key]=a)` as a record. */

import type { Expression, Name } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import { plainValueOf } from "./values.js";
import { isAssociative, maySplit, type Words } from "./words.js";

const KEY = /^\[[^[\]]+\]=/;

/** `before` is the array itself, where `+=` adds to it. */
export function readArray(
  node: SyntaxNode,
  name: string,
  before: Name | undefined,
  words: Words,
): Expression {
  const earlier = before ? [build.spread(before, before)] : [];
  const keyed = node.named.filter(({ text }) => KEY.test(text));
  if (keyed.length === 0 && !isAssociative(node.source, name)) {
    const items = node.named.map((item) => {
      const value = words.value(item);
      // A variable without quotes may be several items.
      return maySplit(item.text) ? build.spread(item, build.other(item, [value])) : value;
    });
    return build.list(node, [...earlier, ...items]);
  }
  if (keyed.length < node.named.length)
    return build.other(node, [...earlier, ...node.named.map((item) => words.value(item))]);
  const entries = keyed.map((item) => {
    const start = item.start + item.text.indexOf("]=") + 2;
    const key = words.key(item, name, { start: item.start + 1, end: start - 2 });
    return build.entry(item, key, plainValueOf(words.text(item, { start, end: item.end })));
  });
  return build.record(node, [...earlier, ...entries]);
}
