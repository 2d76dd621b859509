/** The statements that Go, Java and C# write alike. */

import type { Block, Declaration, Expression, Statement, Variable } from "../forms.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../tree-sitter/index.js";

export function variableOf(node: SyntaxNode): Variable {
  return build.variable(node, node.text.replace(/^@/, ""));
}

/** A name whose value comes from somewhere that is not in view. */
export function opaqueDeclaration(name: SyntaxNode, details?: Partial<Declaration>): Declaration {
  const value = build.other(name);
  return build.declaration(name, [variableOf(name)], { value, partial: true, ...details });
}

export function readIf(node: SyntaxNode, read: Reader): Statement {
  const alternative = node.child("alternative");
  return build.ifStatement(
    node,
    read.field(node, "condition"),
    read.body(node, "consequence"),
    alternative && read.block(alternative),
  );
}

function readLoop(node: SyntaxNode, read: Reader): Statement {
  const header = read.nodes(node.named.filter((child) => child.field !== "body"));
  return build.loop(node, read.body(node), { header });
}

/** `caught` names the node that declares a handler's variable. */
export function readTry(node: SyntaxNode, read: Reader, caught: string): Statement {
  const handlers = node.filter("catch_clause").map((clause): Block => {
    const name = clause.find(caught)?.child("name");
    const header = clause.named.filter((child) => child.field !== "body");
    return build.block(clause, [
      ...(name ? [opaqueDeclaration(name)] : []),
      ...header.map((child) => build.evaluation(child, read.other(child))),
      read.body(clause),
    ]);
  });
  const last = node.find("finally_clause")?.find("block");
  const always = last && read.block(last);
  return { kind: "attempt", ...build.span(node), body: read.body(node), handlers, always };
}

/** A statement that runs its block once, after a header: `synchronized`, `lock`, `using`. */
export function readScoped(node: SyntaxNode, read: Reader): Statement {
  const last = node.named.at(-1);
  const header = node.named.slice(0, -1).flatMap((child) => read.statement(child));
  return build.block(node, last ? [...header, read.block(last)] : header);
}

/** A lambda's or a method's body, which may be one expression. */
export function functionBody(node: SyntaxNode, read: Reader): Block {
  const body = node.child("body") ?? node.find("block");
  if (!body) return build.block({ start: node.end, end: node.end }, []);
  if (/block|_body$/.test(body.type)) return read.block(body);
  return build.expressionBody(read.expression(body));
}

function operandOf(node: SyntaxNode, read: Reader): Expression | undefined {
  return read.optional(node.named[0]);
}

export const commonStatements: Handlers<Statement | Statement[]> = {
  if_statement: readIf,
  for_statement: readLoop,
  while_statement: readLoop,
  do_statement: readLoop,
  return_statement: (node, read) => build.returnStatement(node, operandOf(node, read)),
  throw_statement: (node, read) => build.jump(node, "function", operandOf(node, read)),
  break_statement: (node) => build.jump(node, "loop"),
  continue_statement: (node) => build.jump(node, "loop"),
  labeled_statement: (node, read) => node.named.slice(1).flatMap((child) => read.statement(child)),
  empty_statement: () => [],
};
