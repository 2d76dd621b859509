/** Reads `[ … ]`, `[[ … ]]` and the patterns of `case` as tests. */

import type { Expression, Operator, Span } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import { HOLE, type ShellText } from "./text.js";
import { plainValueOf } from "./values.js";
import { unknownReading, type Words } from "./words.js";

const OPERATORS = new Map<string, Operator>([
  ["&&", "and"],
  ["||", "or"],
  ["-eq", "=="],
  ["-ne", "!="],
  ["-lt", "<"],
  ["-le", "<="],
  ["-gt", ">"],
  ["-ge", ">="],
]);

export function readTest(test: SyntaxNode, words: Words): Expression {
  const hasPatterns = test.find("[[") !== undefined;

  function read(node: SyntaxNode): Expression {
    const operator = node.child("operator")?.text ?? "";
    const operand = node.named.at(-1);
    if (node.type === "binary_expression") return comparison(node, operator);
    if (!operand || !node.type.endsWith("_expression")) return plainValueOf(words.text(node));
    if (operator === "!") return build.not(node, read(operand));
    if (node.type === "parenthesized_expression") return build.wrapper(node, read(operand));
    return build.other(node, [read(operand)]);
  }

  function comparison(node: SyntaxNode, operator: string): Expression {
    const [left, [right, ...rest]] = [node.child("left"), node.all("right")];
    // The grammar binds `!` to the left operand, and the shell to the whole comparison.
    const isNegated =
      left?.type === "unary_expression" && !OPERATORS.get(operator)?.match(/and|or/);
    if (!left || !right || rest.length > 0 || isNegated) return unknownReading(node.source, node);
    if (operator === "=~") {
      const isPlain = !/["'`]|\$[\w{(]|\[:/.test(right.text);
      if (!isPlain) return unknownReading(node.source, node);
      return build.binary(node, "matches", read(left), pattern(right, right.text));
    }
    if (!/^(==?|!=)$/.test(operator)) {
      return build.binary(node, OPERATORS.get(operator), read(left), read(right));
    }
    const equal = hasPatterns
      ? globTest(node, read(left), words.text(right))
      : build.binary(node, "==", read(left), read(right));
    return operator === "!=" ? build.not(node, equal) : equal;
  }

  const [only, second] = test.named;
  if (!only || second || test.find("((")) return unknownReading(test.source, test);
  return only.type.endsWith("_expression") ? read(only) : build.other(test, [read(only)]);
}

export function globTest(at: Span, subject: Expression, glob: ShellText): Expression {
  const bare = glob.pieces.filter(
    (piece) =>
      piece.quoting === "bare" &&
      (piece.expansion || piece.end - piece.start === piece.text.length),
  );
  const special = bare.map((piece) => piece.text).join("");
  if (!/[*?[(\uFDD1]/.test(special)) return build.binary(at, "==", subject, plainValueOf(glob));
  if (glob.text.includes(HOLE) || /\(|\[:/.test(special)) {
    return build.other(at, [subject, plainValueOf(glob)]);
  }
  const source = glob.pieces.map((piece) =>
    bare.includes(piece)
      ? piece.text.replaceAll(/\[!?[^\]]+\]|\W/g, translateGlob)
      : piece.text.replaceAll(/\W/g, escapeCharacter),
  );
  return build.binary(at, "matches", subject, pattern(glob.host, `^${source.join("")}$`));
}

function translateGlob(token: string): string {
  if (token.length > 1) return token.replace("[!", "[^");
  if (token === "*") return ".*";
  return token === "?" ? "." : escapeCharacter(token);
}

function escapeCharacter(character: string): string {
  return /[$()*+.?[\\\]^{|}]/.test(character) ? `\\${character}` : character;
}

function pattern(at: Span, source: string): Expression {
  return { kind: "pattern", ...build.span(at), source, flags: "" };
}
