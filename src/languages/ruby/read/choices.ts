/** `if`, `unless` and `case`, which are statements or values according to where they stand. */

import { anyOf, type Arm } from "../../core/c-family/switches.js";
import type { Block, Expression, Span, Statement } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { matchedBy } from "../../core/tree-sitter/patterns.js";
import type { Read, RubyHandlers } from "./context.js";
import { assignCaptures } from "./statements.js";
import { operation } from "../../core/meanings.js";

const CHOICES = ["if", "unless", "if_modifier", "unless_modifier", "case", "case_match"];

export const choiceStatements: RubyHandlers<Statement[]> = Object.fromEntries(
  CHOICES.map((type) => [type, readStatement]),
);
export const choiceValues: RubyHandlers<Expression> = Object.fromEntries(
  CHOICES.map((type) => [type, readValue]),
);

function readStatement(node: SyntaxNode, read: Read): Statement[] {
  const readBody = (clause: SyntaxNode, body?: SyntaxNode): Block =>
    body ? read.block(body) : build.block({ start: clause.end, end: clause.end }, []);
  const first = chain(node, readArms(node, readBody, read), (at, test, body, otherwise) =>
    build.block(at, [build.ifStatement(at, test, body, otherwise)], true),
  );
  return first?.statements ?? [];
}

function readValue(node: SyntaxNode, read: Read): Expression {
  const nil = ({ end }: SyntaxNode) => build.literal({ start: end, end }, null);
  const readBody = (clause: SyntaxNode, body?: SyntaxNode): Expression => {
    if (!body) return nil(clause);
    return /^(then|else)$/.test(body.type) ? read.inner(body) : read.expression(body);
  };
  const first = chain(node, readArms(node, readBody, read), (at, test, body, otherwise) =>
    build.conditional(at, test, body, otherwise ?? nil(node)),
  );
  return first ?? nil(node);
}

/** Nests the arms as two-way choices, each of which runs from its arm to the end of the whole. */
function chain<Body>(
  whole: Span,
  arms: Arm<Body>[],
  choose: (at: Span, test: Expression, body: Body, otherwise?: Body) => Body,
): Body | undefined {
  return arms.reduceRight<Body | undefined>((otherwise, arm, place) => {
    const at = place === 0 ? whole : build.between(arm, whole);
    return arm.test ? choose(at, arm.test, arm.result, otherwise) : arm.result;
  }, undefined);
}

function readArms<Body>(
  node: SyntaxNode,
  readBody: (clause: SyntaxNode, body?: SyntaxNode) => Body,
  read: Read,
): Arm<Body>[] {
  const isCase = node.type.startsWith("case");
  const testOf = isCase
    ? caseTests(node, read)
    : (clause: SyntaxNode) => readCondition(clause, read);
  const clauses = isCase ? node.named.filter((clause) => clause.field !== "value") : ladderOf(node);
  return clauses.map((clause) => {
    if (clause.type === "else") return { ...build.span(clause), result: readBody(clause, clause) };
    const test = testOf(clause);
    const result = readBody(clause, clause.child("consequence") ?? clause.child("body"));
    return { ...build.span(clause), test, result };
  });
}

function ladderOf(node: SyntaxNode): SyntaxNode[] {
  const clauses = [node];
  for (let next = node.child("alternative"); next; next = next.child("alternative"))
    clauses.push(next);
  return clauses;
}

function readCondition(clause: SyntaxNode, read: Read): Expression {
  const test = read.field(clause, "condition");
  return clause.type.startsWith("unless") ? build.not(test, test) : test;
}

function caseTests(node: SyntaxNode, read: Read): (clause: SyntaxNode) => Expression {
  const subject = node.child("value");
  // Each test reads the subject anew, but one that may hold a request is read only once.
  let isFirst = true;
  const isPlain = subject !== undefined && !/[{:]\s|=>/.test(subject.text);
  const patterns = node.filter("in_clause").flatMap((clause) => clause.all("pattern"));
  const readSubject = (node: SyntaxNode): Expression => {
    const value = isFirst || isPlain ? read.expression(node) : build.other(node);
    if (isFirst) matchedBy(value, patterns);
    isFirst = false;
    return value;
  };
  const anyIn = (at: SyntaxNode, patterns: SyntaxNode[]): Expression =>
    anyOf(patterns.filter(({ isNamed }) => isNamed).map(testOf)) ?? build.other(at);

  const testOf = (pattern: SyntaxNode): Expression => {
    if (pattern.type === "alternative_pattern") return anyIn(pattern, pattern.named);
    const isValue = /^(pattern|string|\w+_symbol|integer|nil|true|false|regex)$/.test(pattern.type);
    if (!isValue)
      return build.other(
        pattern,
        [subject ? readSubject(subject) : [], assignCaptures(pattern, read)].flat(),
      );
    const label = pattern.find("splat_argument") ?? pattern;
    const value = pattern.type === "pattern" ? read.inner(label) : read.expression(pattern);
    if (label !== pattern && subject)
      return operation(pattern, "fits", [readSubject(subject), value]);
    if (!subject) return value;
    // What `===` means for anything else depends on its class.
    const operator =
      value.kind === "literal" ? "==" : value.kind === "pattern" ? "matches" : undefined;
    const operands = [readSubject(subject), value] as const;
    return operator
      ? build.binary(pattern, operator, ...operands)
      : operation(pattern, "fits", [...operands]);
  };

  return (clause) => {
    const test = anyIn(clause, clause.all("pattern"));
    const guard = clause.child("guard");
    return guard
      ? build.binary(build.between(test, guard), "and", test, readCondition(guard, read))
      : test;
  };
}
