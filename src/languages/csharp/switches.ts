import { opaqueDeclaration } from "../core/c-family/statements.js";
import {
  anyOf,
  joinEmptyArms,
  subjectOf,
  switchStatement,
  switchValue,
  type Subject,
} from "../core/c-family/switches.js";
import type { Expression, Operator, Statement } from "../core/forms.js";
import { meaning } from "../core/meanings.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { matchedBy } from "../core/tree-sitter/patterns.js";

const RELATIONS = ["<", "<=", ">", ">="] as const;

/** The grammar reads `x is > 1 || y` as `x is > (1 || y)`. */
function related(operator: Operator, value: Expression, limit: Expression): Expression {
  return limit.kind === "binary" && (limit.operator === "and" || limit.operator === "or")
    ? { ...limit, left: related(operator, value, limit.left) }
    : build.binary(limit, operator, value, limit);
}

function matches(pattern: SyntaxNode, subject: Subject, read: Reader): Expression {
  const [first, second] = pattern.named;
  const part = (node: SyntaxNode) => matches(node, subject, read);
  if (first && pattern.type === "constant_pattern") return subject.equals(first);
  if (first && pattern.type === "parenthesized_pattern") return part(first);
  if (first && pattern.type === "negated_pattern") return build.not(pattern, part(first));
  if (first && second && /^(or|and)_pattern$/.test(pattern.type)) {
    const operator = pattern.type === "or_pattern" ? "or" : "and";
    return build.binary(pattern, operator, part(first), part(second));
  }
  const value = matchedBy(subject.copy(), [pattern]);
  const operator = RELATIONS.find((token) => pattern.find(token));
  if (first && operator) {
    const limit = read.expression(first);
    return meaning(build.other(pattern, [value, limit]), related(operator, value, limit));
  }
  const rest = read.expression(pattern);
  // `var x` and `string x` name the subject.
  const named = rest.kind === "other" ? rest.children.at(-1) : undefined;
  const names = named?.kind === "declaration" && /^(var|string)\s/.test(pattern.text);
  if (names && named.value?.kind === "other") meaning(named.value, value);
  return meaning(
    build.other(pattern, [value, rest]),
    names ? build.literal(pattern, true) : undefined,
  );
}

/** `out var x` and `T x` in a pattern declare a name whose value is not in view. */
export function readInlineDeclaration(node: SyntaxNode, read: Reader): Expression {
  const parts = node.named.map((child) =>
    child.field === "name" ? opaqueDeclaration(child) : read.expression(child),
  );
  return build.other(node, parts);
}

export function readIsPattern(node: SyntaxNode, read: Reader): Expression | undefined {
  const [value, pattern] = node.named;
  if (!value || !pattern) return undefined;
  const subject = subjectOf(value, read);
  if (subject.builds)
    return build.other(node, [matchedBy(subject.once, [pattern]), read.expression(pattern)]);
  return build.wrapper(node, matches(pattern, subject, read));
}

function testOf(labels: SyntaxNode[], subject: Subject, read: Reader): Expression | undefined {
  const patterns = labels.filter(({ type }) => type !== "when_clause" && type !== "discard");
  const test = anyOf(patterns.map((pattern) => matches(pattern, subject, read)));
  const clause = labels.find(({ type }) => type === "when_clause");
  if (!clause) return test;
  const guard = read.inner(clause);
  return test ? build.binary(build.between(test, guard), "and", test, guard) : guard;
}

export function readSwitch(node: SyntaxNode, read: Reader): Statement[] | undefined {
  const value = node.child("value");
  if (!value) return undefined;
  const subject = subjectOf(value, read);
  const arms = (node.child("body")?.named ?? []).map((section) => {
    const colon = section.find(":")?.start ?? section.start;
    const labels = section.named.filter(({ start }) => start < colon);
    const body = section.named.slice(labels.length);
    const result = body.flatMap((statement) => read.statement(statement));
    return { ...build.span(section), test: testOf(labels, subject, read), result };
  });
  const jumps = /\bgoto\b/.test(node.text);
  return switchStatement(node, subject, joinEmptyArms(arms), jumps);
}

export function readSwitchValue(node: SyntaxNode, read: Reader): Expression | undefined {
  const [value, ...cases] = node.named;
  if (!value) return undefined;
  const subject = subjectOf(value, read);
  const arms = cases.map((arm) => ({
    ...build.span(arm),
    test: testOf(arm.named.slice(0, -1), subject, read),
    result: read.optional(arm.named.at(-1)) ?? build.other(arm),
  }));
  return switchValue(node, subject, arms);
}
