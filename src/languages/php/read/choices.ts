import {
  anyOf,
  endsInJump,
  joinEmptyArms,
  subjectOf,
  switchStatement,
  switchValue,
} from "../../core/c-family/switches.js";
import type { Expression, If, Statement } from "../../core/forms.js";
import { build, type Reader, type SyntaxNode } from "../../core/tree-sitter/index.js";

export function readIf(clause: SyntaxNode, [next, ...rest]: SyntaxNode[], read: Reader): If {
  const test = read.inner(clause.child("condition") ?? clause);
  const chained = next?.type === "else_if_clause" ? readIf(next, rest, read) : undefined;
  const whenFalse = chained ? build.block(chained, [chained], true) : next && read.body(next);
  const at = clause.type === "if_statement" ? clause : build.between(clause, whenFalse ?? clause);
  return build.ifStatement(at, test, read.body(clause), whenFalse);
}

/** With the subject `true`, each label is a test of its own. */
function readSubject(choice: SyntaxNode, read: Reader) {
  const node = choice.child("condition")?.named[0];
  if (!node) return undefined;
  const subject = subjectOf(node, read);
  const isLadder = node.text.toLowerCase() === "true";
  const testOf = (label: SyntaxNode) => (isLadder ? read.expression(label) : subject.equals(label));
  return { ...subject, anyOf: (labels: SyntaxNode[] = []) => anyOf(labels.map(testOf)) };
}

export function readMatch(node: SyntaxNode, read: Reader): Expression | undefined {
  const subject = readSubject(node, read);
  if (!subject) return undefined;
  const arms = (node.child("body")?.named ?? []).map((arm) => ({
    ...build.span(arm),
    test: subject.anyOf(arm.child("conditional_expressions")?.named),
    result: read.field(arm, "return_expression"),
  }));
  return switchValue(node, subject, arms);
}

export function readSwitch(node: SyntaxNode, read: Reader): Statement[] | undefined {
  const subject = readSubject(node, read);
  if (!subject) return undefined;
  const arms = joinEmptyArms(
    (node.child("body")?.named ?? []).map((arm) => ({
      ...build.span(arm),
      test: subject.anyOf(arm.all("value")),
      result: arm.named.flatMap((line) => (line.field === "value" ? [] : read.statement(line))),
    })),
  );
  const fallsThrough = arms.slice(0, -1).some((arm) => !endsInJump(arm.result));
  return switchStatement(node, subject, arms, fallsThrough);
}
