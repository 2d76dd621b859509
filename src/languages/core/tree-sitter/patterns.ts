/** Notes what the patterns of Ruby, Python, C# and PHP take from the value that they are put to. */

import type { Expression, Taken } from "../forms.js";
import type { SyntaxNode } from "./syntax-node.js";

const LISTS = /^((array|list|tuple)_pattern|list_literal|\w*left_assignment\w*|case_clause)$/;
const AFTER_KEY = /^(:|=>?)$/;
const REST = /^(\*|\.\.)/;

export function matchedBy(subject: Expression, patterns: SyntaxNode[]): Expression {
  const takes = patterns.flatMap((pattern) => takenBy(pattern, []));
  return takes.length ? Object.assign(subject, { takes }) : subject;
}

function takenBy(pattern: SyntaxNode, path: string[]): Taken[] {
  const { type, children } = pattern;
  const taken = ({ start, end }: SyntaxNode, keys: string[]): Taken[] => [
    { start, end, path: [...path, ...keys] },
  ];
  const hasKeys = type !== "as_pattern" && type !== "case_clause";
  // Python needs no brackets around a list, and writes those of `(a)` as a tuple's.
  const isList = LISTS.test(type) && (!/^(tuple|case)/.test(type) || !!pattern.find(","));
  const rest = children.findIndex(({ text }) => isList && REST.test(text));
  return children.flatMap((part, place) => {
    if (!part.isNamed || (type === "case_clause" && part.type !== "case_pattern")) return [];
    if (hasKeys && AFTER_KEY.test(children[place + 1]?.type ?? ""))
      return children[place + 2] ? [] : taken(part, keysIn(part));
    const key = hasKeys && AFTER_KEY.test(children[place - 1]?.type ?? "") && children[place - 2];
    if (key) {
      const keys = keysIn(key);
      const isWhole = /^(var )?\$?\w+$/.test(part.text) || /^\d+$/.test(keys.join());
      return isWhole ? taken(part, keys) : takenBy(part, [...path, ...keys]);
    }
    if (!isList) return takenBy(part, path);
    const position = children.slice(0, place).filter((one) => one.type === ",").length;
    return rest < 0 || place < rest ? taken(part, [String(position)]) : [];
  });
}

const keysIn = ({ text }: SyntaxNode): string[] => text.match(/\w+/g) ?? [""];
