/** The literals and operators that Go, Java and C# write alike. */

import type { Assignment, Expression, Operator } from "../forms.js";
import { meaning } from "../meanings.js";
import { build, type Reader, type SyntaxNode } from "../tree-sitter/index.js";

const OPERATORS = new Map<string, Operator>([
  ["&&", "and"],
  ["||", "or"],
  ["??", "coalesce"],
  ...(["==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "<<", "|"] as const).map(
    (operator) => [operator, operator] as const,
  ),
]);

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export function readNumber(node: SyntaxNode): Expression {
  const digits = node.text.replaceAll("_", "");
  const value = Number(digits.replace(/^0x/i.test(digits) ? /[lu]+$/i : /[lufdm]+$/i, ""));
  // A leading zero is octal in some of these languages and not in others.
  return Number.isNaN(value) || /^0\d/.test(digits)
    ? build.other(node)
    : build.literal(node, value);
}

export function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code: string | undefined, char: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[char] ?? char),
  );
}

export function readQuoted(node: SyntaxNode): Expression {
  return build.literal(node, unescaped(node.text.slice(1, node.text.lastIndexOf('"'))));
}

/** It means a string of one character. */
function readCharacter(node: SyntaxNode): Expression {
  return meaning(build.other(node), build.literal(node, unescaped(node.text.slice(1, -1))));
}

export function readName(node: SyntaxNode): Expression {
  return build.name(node, node.text);
}

function readParentheses(node: SyntaxNode, read: Reader): Expression {
  return build.wrapper(node, read.inner(node));
}

function operatorOf(token: string, node: SyntaxNode): Operator | undefined {
  if (token !== "/") return OPERATORS.get(token);
  return /\d\.\d|float|double/.test(node.text) ? "/" : "//";
}

function readBinary(node: SyntaxNode, read: Reader): Expression {
  const operator = operatorOf(node.child("operator")?.text ?? "", node);
  return build.binary(node, operator, read.field(node, "left"), read.field(node, "right"));
}

export function readTernary(node: SyntaxNode, read: Reader): Expression {
  const test = read.field(node, "condition");
  const whenTrue = read.field(node, "consequence");
  return build.conditional(node, test, whenTrue, read.field(node, "alternative"));
}

/** A prefix or postfix operator. */
export function readUnary(node: SyntaxNode, read: Reader): Expression {
  const value = read.inner(node);
  if (node.find("++", "--")) return unknownWrite(value, node.find("++") ? 1 : -1);
  if (node.children[0]?.type === "!") return build.not(node, value);
  if (node.find("-")) return build.negative(node, value);
  // Taking an address, following a pointer and asserting non-null all keep the value.
  return node.find("&", "*", "!") ? build.wrapper(node, value) : build.other(node, [value]);
}

/** Code that changes the target to a value that is not in view, or by a `step`. */
export function unknownWrite(target: Expression, step?: number): Expression {
  const added = meaning(build.other(target), step ? build.literal(target, step) : undefined);
  const write = build.assignment(target, target, added, { operator: "+" });
  return build.other(target, [write]);
}

/** `node` holds the operator, and `at` is the statement. */
export function assign(
  at: SyntaxNode,
  node: SyntaxNode,
  target: Expression,
  value: Expression,
): Assignment {
  const token = node.child("operator")?.text ?? "=";
  if (token === "=") return build.assignment(at, target, value);
  const operator = operatorOf(token.slice(0, -1), node);
  return operator
    ? build.assignment(at, target, value, { operator })
    : build.assignment(at, target, build.other(value, [value]), { operator: "+" });
}

export function readAssignment(node: SyntaxNode, read: Reader, at = node): Assignment {
  return assign(at, node, read.field(node, "left"), read.field(node, "right"));
}

/** Every expression form that has the same node types and fields in the three grammars. */
export const commonExpressions = {
  identifier: readName,
  parenthesized_expression: readParentheses,
  binary_expression: readBinary,
  assignment_expression: (node: SyntaxNode, read: Reader) =>
    build.other(node, [readAssignment(node, read)]),
  true: (node: SyntaxNode) => build.literal(node, true),
  false: (node: SyntaxNode) => build.literal(node, false),
  character_literal: readCharacter,
  rune_literal: readCharacter,
  null_literal: (node: SyntaxNode) => build.literal(node, null),
  this: (node: SyntaxNode) => build.self(node),
};
