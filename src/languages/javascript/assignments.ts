/** Expressions that write to something. */

import type { Assignment, Deletion, Node, Span } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { OPERATORS, readExpression } from "./expressions.js";
import { literal, other, spanOf } from "./nodes.js";

/** The writes of an assignment, `x++` or `delete`, with the rest of what it reads. */
export function readEffect(node: TS.Expression, span: Span): Node[] | undefined {
  const write = readWrite(node, span);
  if (write) return [write];
  if (!isAssignment(node)) return undefined;
  return [readExpression(node.right), ...readTargets(node.left)];
}

/** A write to one target. Destructuring is not one. */
export function readWrite(node: TS.Expression, span: Span): Assignment | Deletion | undefined {
  if (ts.isDeleteExpression(node)) {
    return { kind: "deletion", ...span, target: readExpression(node.expression) };
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
    const token = ts.tokenToString(node.operator);
    if (token !== "++" && token !== "--") return undefined;
    const [target, value] = [readExpression(node.operand), literal(node, 1)];
    return { kind: "assignment", ...span, target, value, operator: token === "++" ? "+" : "-" };
  }
  if (!isAssignment(node) || isPattern(node.left)) return undefined;
  const compound = node.operatorToken.getText().slice(0, -1);
  const operator = OPERATORS.get(compound);
  const right = readExpression(node.right);
  const value = compound && !operator ? other(node, [right]) : right;
  return { kind: "assignment", ...span, target: readExpression(node.left), value, operator };
}

/** Gives an unknown value to each target of a pattern. */
export function readTargets(node: TS.Node): Node[] {
  if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap(readTargets);
  if (ts.isObjectLiteralExpression(node)) return node.properties.flatMap(readTargets);
  if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) return readTargets(node.expression);
  if (ts.isPropertyAssignment(node)) {
    const key = ts.isComputedPropertyName(node.name) ? [readExpression(node.name.expression)] : [];
    return [...key, ...readTargets(node.initializer)];
  }
  if (ts.isShorthandPropertyAssignment(node)) {
    const fallback = node.objectAssignmentInitializer;
    return [...(fallback ? [readExpression(fallback)] : []), ...readTargets(node.name)];
  }
  if (isAssignment(node)) return [readExpression(node.right), ...readTargets(node.left)];
  if (!ts.isExpression(node) || ts.isOmittedExpression(node)) return [];
  return [
    { kind: "assignment", ...spanOf(node), target: readExpression(node), value: other(node) },
  ];
}

function isAssignment(node: TS.Node): node is TS.AssignmentExpression<TS.AssignmentOperatorToken> {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

function isPattern(node: TS.Node): boolean {
  return ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node);
}
