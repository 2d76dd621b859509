import {
  anyOf,
  endsInJump,
  joinEmptyArms,
  subjectOf,
  switchStatement,
  switchValue,
  type Subject,
} from "../core/c-family/switches.js";
import type { Expression, Statement } from "../core/forms.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";

function testOf(arm: SyntaxNode, subject: Subject): Expression | undefined {
  const labels = arm.filter("switch_label").flatMap((label) => label.named);
  return anyOf(labels.map((label) => subject.equals(label)));
}

function bodyOf(arm: SyntaxNode): SyntaxNode[] {
  return arm.named.filter((child) => child.type !== "switch_label");
}

function partsOf(node: SyntaxNode, read: Reader) {
  const subject = subjectOf(node.child("condition") ?? node.children[0] ?? node, read);
  return { subject, cases: node.child("body")?.named ?? [] };
}

export function readSwitch(node: SyntaxNode, read: Reader): Statement[] {
  const { subject, cases } = partsOf(node, read);
  const arms = cases.map((arm) => ({
    ...build.span(arm),
    test: testOf(arm, subject),
    result: bodyOf(arm).flatMap((statement) =>
      // After an arrow there is room for one statement only.
      arm.type === "switch_rule" ? read.block(statement) : read.statement(statement),
    ),
  }));
  if (cases[0]?.type === "switch_rule") return switchStatement(node, subject, arms, false);
  const joined = joinEmptyArms(arms);
  const fallsThrough = joined.slice(0, -1).some((arm) => !endsInJump(arm.result));
  return switchStatement(node, subject, joined, fallsThrough);
}

export function readSwitchValue(node: SyntaxNode, read: Reader): Expression {
  const { subject, cases } = partsOf(node, read);
  const arms = cases.map((arm) => {
    const body = bodyOf(arm);
    const [only] = body;
    const isValue = arm.type === "switch_rule" && only?.type === "expression_statement";
    const result = isValue ? read.inner(only) : build.other(arm, read.nodes(body));
    return { ...build.span(arm), test: testOf(arm, subject), result };
  });
  return switchValue(node, subject, arms);
}
