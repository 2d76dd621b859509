/** Reads a `switch` as a chain of tests. */

import type { Block, Expression, Span, Statement } from "../forms.js";
import { build, type Reader, type SyntaxNode } from "../tree-sitter/index.js";
import { someBelow } from "../tree.js";

export interface Arm<Result> extends Span {
  /** Absent on the default arm. */
  test?: Expression;
  result: Result;
}

/**
 * Gives a copy of the subject for each test. One that builds something would be counted once per
 * arm, so it is opaque to the tests, and the caller reads it once through `once`.
 */
export function subjectOf(node: SyntaxNode, read: Reader) {
  const first = read.expression(node);
  const builds = someBelow(first, ({ kind }) => kind === "record" || kind === "function");
  const copy = (): Expression => (builds ? build.other(node) : read.expression(node));
  return {
    once: first,
    builds,
    copy,
    equals: (label: SyntaxNode) => build.binary(label, "==", copy(), read.expression(label)),
  };
}

export type Subject = ReturnType<typeof subjectOf>;

export function anyOf(tests: Expression[]): Expression | undefined {
  if (tests.length === 0) return undefined;
  return tests.reduce((left, right) => build.binary(build.between(left, right), "or", left, right));
}

/** In Java and C#, arms with no statements share those of the next arm. */
export function joinEmptyArms(arms: Arm<Statement[]>[]): Arm<Statement[]>[] {
  const joined: Arm<Statement[]>[] = [];
  for (const arm of arms) {
    const previous = joined.at(-1);
    if (!previous || previous.result.length > 0) {
      joined.push({ ...arm });
      continue;
    }
    const tests = [previous.test, arm.test].filter((test) => test !== undefined);
    // Labels beside `default` stay visible, as a statement.
    const labels = tests.length === 2 ? [] : tests.map((test) => build.evaluation(test, test));
    previous.test = tests.length === 2 ? anyOf(tests) : undefined;
    previous.result = arm.result.length > 0 ? [...labels, ...arm.result] : [];
    previous.end = arm.end;
  }
  return joined;
}

export function endsInJump(statements: Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.kind === "block") return endsInJump(last.statements);
  return last?.kind === "jump" || last?.kind === "return";
}

function isBreak(statement: Statement | undefined, source: string): boolean {
  return (
    statement?.kind === "jump" && /^break;?$/.test(source.slice(statement.start, statement.end))
  );
}

function withoutLastBreak(statements: Statement[], source: string): Statement[] {
  const last = statements.at(-1);
  if (last?.kind === "block") last.statements = withoutLastBreak(last.statements, source);
  return isBreak(last, source) ? statements.slice(0, -1) : statements;
}

function breaksEarly(statement: Statement, source: string): boolean {
  const within = (block?: Block) => block?.statements.some((s) => breaksEarly(s, source)) ?? false;
  if (statement.kind === "block") return within(statement);
  if (statement.kind === "if") return within(statement.whenTrue) || within(statement.whenFalse);
  if (statement.kind === "attempt") return [statement.body, ...statement.handlers].some(within);
  return isBreak(statement, source);
}

export function switchStatement(
  node: SyntaxNode,
  subject: Subject | undefined,
  arms: Arm<Statement[]>[],
  fallsThrough: boolean,
): Statement[] {
  const bodies = arms.map((arm) => ({
    ...arm,
    result: build.block(arm, withoutLastBreak(arm.result, node.source)),
  }));
  const tested = bodies.filter((arm) => arm.test);
  const hidesSubject = subject && (subject.builds || tested.length === 0);
  const lead = hidesSubject ? [build.evaluation(subject.once, subject.once)] : [];

  if (fallsThrough || bodies.some((arm) => breaksEarly(arm.result, node.source))) {
    // Any arms may run, in part: a loop around opaque tests says so, and gives `break` its meaning.
    const branches = bodies.map(({ test, result }) =>
      build.ifStatement(result, build.other(test ?? result, test ? [test] : []), result),
    );
    return [...lead, build.loop(node, build.block(node, branches))];
  }
  let rest = bodies.find((arm) => !arm.test)?.result;
  for (const { test, result } of tested.toReversed()) {
    if (test) rest = build.block(node, [build.ifStatement(node, test, result, rest)]);
  }
  return [...lead, ...(rest ? [rest] : [])];
}

export function switchValue(
  node: SyntaxNode,
  subject: Subject,
  arms: Arm<Expression>[],
): Expression {
  const tested = arms.filter((arm) => arm.test);
  let rest =
    arms.find((arm) => !arm.test)?.result ?? build.other({ start: node.end, end: node.end });
  for (const { test, result } of tested.toReversed()) {
    if (test) rest = build.conditional(node, test, result, rest);
  }
  return subject.builds || tested.length === 0 ? build.other(node, [subject.once, rest]) : rest;
}
