/** A `switch` as a chain of `if`s with invented tests. */

import type { Block, Expression, If, Statement } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { readExpression } from "./expressions.js";
import { childNodes, mention, other, spanOf } from "./nodes.js";
import { breakable, readStatements } from "./statements.js";

/** Labels that share the statements of the last of them. */
interface Arm {
  labels: TS.CaseOrDefaultClause[];
  last: TS.CaseOrDefaultClause;
}

export function readSwitch(node: TS.SwitchStatement): Statement[] {
  const arms = armsOf(node);
  const fallsThrough = arms.slice(0, -1).some(({ last }) => !leaves(last.statements.at(-1)));
  if (fallsThrough || holdsCode(node.expression)) return [readUnordered(node, arms)];

  const fallback = arms.find(({ labels }) => labels.some(ts.isDefaultClause));
  const tested = arms.filter((arm) => arm !== fallback);
  if (tested.length === 0) return [readUnordered(node, arms)];
  let rest = fallback && readBody(fallback.last);
  rest?.statements.unshift(...mention(node.expression, caseValues(fallback?.labels ?? [])));
  for (const { labels, last } of tested.toReversed()) {
    const isFirst = labels === tested[0]?.labels;
    const span = { start: (isFirst ? node : (labels[0] ?? last)).getStart(), end: node.end };
    const [test, whenTrue] = [testOf(node, labels), readBody(last)];
    const link: If = { kind: "if", ...span, test, whenTrue, whenFalse: rest };
    rest = { kind: "block", ...span, statements: [link], bare: true };
  }
  if (!rest) return [];
  const breaksEarly = arms.some(({ last }) => bodyOf(last).some(holdsBreak));
  return breaksEarly ? [breakable(spanOf(node), [], rest)] : rest.statements;
}

/** Claims nothing about which arms run: any of them may, in any combination. */
function readUnordered(node: TS.SwitchStatement, arms: Arm[]): Statement {
  const statements = arms.map(({ labels, last }): If => ({
    kind: "if",
    start: (labels[0] ?? last).getStart(),
    end: last.end,
    test: other(last, caseValues(labels)),
    whenTrue: readBody(last),
  }));
  const body = { kind: "block", ...spanOf(node.caseBlock), statements } as const;
  return breakable(spanOf(node), [readExpression(node.expression)], body);
}

function armsOf({ caseBlock: { clauses } }: TS.SwitchStatement): Arm[] {
  const arms: Arm[] = [];
  let labels: TS.CaseOrDefaultClause[] = [];
  for (const clause of clauses) {
    labels.push(clause);
    if (clause.statements.length === 0 && clause !== clauses.at(-1)) continue;
    arms.push({ labels, last: clause });
    labels = [];
  }
  return arms;
}

function caseValues(labels: TS.CaseOrDefaultClause[]): Expression[] {
  return labels.filter(ts.isCaseClause).map((label) => readExpression(label.expression));
}

function testOf({ expression }: TS.SwitchStatement, labels: TS.CaseOrDefaultClause[]): Expression {
  const compare = (right: Expression): Expression => {
    if (expression.kind === ts.SyntaxKind.TrueKeyword) return right;
    const { start, end } = right;
    return { kind: "binary", start, end, operator: "==", left: readExpression(expression), right };
  };
  return caseValues(labels)
    .map(compare)
    .reduce((left, right) => {
      return { kind: "binary", start: left.start, end: right.end, operator: "or", left, right };
    });
}

/** The clause's statements, without the braces around them all or the closing `break`. */
function bodyOf(clause: TS.CaseOrDefaultClause): readonly TS.Statement[] {
  const withoutBreak = (statements: readonly TS.Statement[]): readonly TS.Statement[] => {
    const last = statements.at(-1);
    return last && ts.isBreakStatement(last) && !last.label ? statements.slice(0, -1) : statements;
  };
  const outer = withoutBreak(clause.statements);
  const [only] = outer;
  return only && outer.length === 1 && ts.isBlock(only) ? withoutBreak(only.statements) : outer;
}

function readBody(clause: TS.CaseOrDefaultClause): Block {
  const statements = readStatements(bodyOf(clause));
  return { kind: "block", start: clause.statements.pos, end: clause.end, statements };
}

function leaves(node: TS.Statement | undefined): boolean {
  if (!node) return false;
  if (ts.isBlock(node)) return leaves(node.statements.at(-1));
  if (ts.isIfStatement(node)) return leaves(node.thenStatement) && leaves(node.elseStatement);
  return (
    ts.isBreakOrContinueStatement(node) || ts.isReturnStatement(node) || ts.isThrowStatement(node)
  );
}

function holdsBreak(node: TS.Node): boolean {
  if (ts.isBreakStatement(node)) return !node.label;
  const hasOwn = ts.isIterationStatement(node, false) || ts.isSwitchStatement(node);
  return !hasOwn && !ts.isExpression(node) && childNodes(node).some(holdsBreak);
}

/** A discriminant that could hold a request must be read only once. */
function holdsCode(node: TS.Node): boolean {
  if (ts.isObjectLiteralExpression(node) || ts.isFunctionLike(node)) return true;
  return childNodes(node).some(holdsCode);
}
