import type { Block, Loop, Node, Span, Statement } from "../core/forms.js";
import { operation } from "../core/meanings.js";
import { readTargets, readWrite } from "./assignments.js";
import { type TS, ts } from "./compiler.js";
import { readDeclaration } from "./declarations.js";
import { readExpression } from "./expressions.js";
import { readModuleSyntax } from "./modules.js";
import { other, present, spanOf, statementSpan } from "./nodes.js";
import { readSwitch } from "./switches.js";
import { readType } from "./types.js";
import { readDeclarations, readVariables } from "./variables.js";

export function readStatements(nodes: readonly TS.Node[]): Statement[] {
  return nodes.flatMap(
    (node) => readModuleSyntax(node) ?? readDeclaration(node) ?? readStatement(node),
  );
}

export function readBlock(node: TS.Statement): Block {
  if (ts.isBlock(node)) {
    return { kind: "block", ...spanOf(node), statements: readStatements(node.statements) };
  }
  return { kind: "block", ...statementSpan(node), statements: readStatements([node]), bare: true };
}

/** Something that `break` can leave is a loop, though it runs only once. */
export function breakable(span: Span, header: Node[], body: Block): Loop {
  return { kind: "loop", ...span, variables: [], header, body };
}

function readStatement(node: TS.Node): Statement | Statement[] {
  const span = statementSpan(node);
  if (ts.isVariableStatement(node)) return readDeclarations(node.declarationList, span);
  if (ts.isExpressionStatement(node)) {
    const write = readWrite(node.expression, span);
    return write ?? { kind: "evaluation", ...span, value: readExpression(node.expression) };
  }
  if (ts.isReturnStatement(node)) {
    return { kind: "return", ...span, value: node.expression && readExpression(node.expression) };
  }
  if (ts.isIfStatement(node)) {
    const [test, whenTrue] = [readExpression(node.expression), readBlock(node.thenStatement)];
    const whenFalse = node.elseStatement && readBlock(node.elseStatement);
    return { kind: "if", ...span, end: (whenFalse ?? whenTrue).end, test, whenTrue, whenFalse };
  }
  if (ts.isThrowStatement(node)) {
    return { kind: "jump", ...span, leaves: "function", value: readExpression(node.expression) };
  }
  if (ts.isBreakOrContinueStatement(node)) return { kind: "jump", ...span, leaves: "loop" };
  if (ts.isBlock(node)) return readBlock(node);
  if (ts.isSwitchStatement(node)) return readSwitch(node);
  if (ts.isIterationStatement(node, false)) return readLoop(node);
  if (ts.isLabeledStatement(node)) return breakable(span, [], readBlock(node.statement));
  if (ts.isWithStatement(node)) {
    return breakable(span, [readExpression(node.expression)], readBlock(node.statement));
  }
  if (!ts.isTryStatement(node)) return [];
  const handlers = node.catchClause ? [readHandler(node.catchClause)] : [];
  const always = node.finallyBlock && readBlock(node.finallyBlock);
  return { kind: "attempt", ...span, body: readBlock(node.tryBlock), handlers, always };
}

function readHandler({ block, variableDeclaration: caught }: TS.CatchClause): Block {
  const handler = readBlock(block);
  if (!caught) return handler;
  handler.statements.unshift({
    kind: "declaration",
    ...spanOf(caught),
    variables: readVariables(caught.name),
    value: other(caught, [caught.type && readType(caught.type)]),
    partial: true,
  });
  return handler;
}

function readLoop(node: TS.IterationStatement): Loop {
  const body = readBlock(node.statement);
  const span = statementSpan(node);
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const { initializer } = node;
    const subject = readExpression(node.expression);
    if (!ts.isVariableDeclarationList(initializer)) {
      return breakable(span, [subject, ...readTargets(initializer)], body);
    }
    const variables = initializer.declarations.flatMap(({ name }) => readVariables(name));
    // `for … in` takes keys, not items.
    const over = ts.isForOfStatement(node) ? subject : operation(subject, "keys", [subject]);
    return { ...breakable(span, [], body), variables, over };
  }
  const parts = ts.isForStatement(node)
    ? present([node.initializer, node.condition, node.incrementor])
    : [(node as TS.WhileStatement | TS.DoStatement).expression];
  const header = parts.flatMap((part): Node[] =>
    ts.isVariableDeclarationList(part) ? readDeclarations(part) : [readExpression(part)],
  );
  return breakable(span, header, body);
}
