import type { Block, If, Statement } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { invented } from "../invented.js";
import { readAssignment, readAugmented, readTypeStatement } from "./assignments.js";
import { readClass } from "./classes.js";
import type { PythonHandlers, Read } from "./context.js";
import { readFunction } from "./functions.js";
import { readFromImport, readImport } from "./imports.js";
import { readMatch } from "./match.js";
import { readSuite, suiteOf } from "./suite.js";
import { assignUnknown, isSequence, leavesOf, variablesOf } from "./targets.js";

export const statements: PythonHandlers<Statement | Statement[]> = {
  module: (cell, read) => read.statementsIn(cell),
  expression_statement: readExpressionStatement,
  assignment: readAssignment,
  augmented_assignment: readAugmented,
  type_alias_statement: readTypeStatement,
  delete_statement: (node, read) =>
    node.named.flatMap(leavesOf).map((target) => ({
      kind: "deletion",
      ...build.span(node),
      target: read.expression(target),
    })),

  function_definition: readFunction,
  class_definition: readClass,
  decorated_definition: (node, read) =>
    node.all("definition").flatMap((definition) => read.statement(definition)),
  global_statement: noteOuterNames,
  nonlocal_statement: noteOuterNames,
  import_statement: readImport,
  import_from_statement: readFromImport,
  future_import_statement: readFromImport,

  if_statement: (node, read) => readIf(node, node.all("alternative"), read),
  match_statement: readMatch,
  for_statement: readFor,
  while_statement: (node, read) => [
    build.loop(node, suiteOf(node, read), { header: [read.field(node, "condition")] }),
    ...readLoopElse(node, read),
  ],
  try_statement: readTry,
  with_statement: readWith,

  pass_statement: () => [],
  break_statement: (node) => build.jump(node, "loop"),
  continue_statement: (node) => build.jump(node, "loop"),
  return_statement: (node, read) => build.returnStatement(node, node.named[0] && read.inner(node)),
  raise_statement: (node, read) => build.jump(node, "function", node.named[0] && read.inner(node)),
};

function readExpressionStatement(node: SyntaxNode, read: Read): Statement[] | undefined {
  const [only, second] = node.named;
  if (!only || second) return undefined;
  if (!only.type.endsWith("string")) return read.statement(only);
  const value = read.expression(only);
  if (value.kind === "template") return [build.evaluation(node, value)];
  read.context.docstrings.push(build.span(node));
  return [];
}

function noteOuterNames(node: SyntaxNode, { context }: Read): Statement[] {
  context.scope.outerNames.push(...node.named.map((name) => name.text));
  return [];
}

function readIf(clause: SyntaxNode, [next, ...rest]: SyntaxNode[], read: Read): If {
  const test = read.field(clause, "condition");
  const whenTrue = suiteOf(clause, read, "consequence");
  let whenFalse: Block | undefined;
  if (next?.type === "elif_clause") {
    const chained = readIf(next, rest, read);
    whenFalse = build.block(chained, [chained], true);
  } else if (next) whenFalse = suiteOf(next, read);
  const at = clause.type === "if_statement" ? clause : build.between(clause, whenFalse ?? clause);
  return build.ifStatement(at, test, whenTrue, whenFalse);
}

function readFor(node: SyntaxNode, read: Read): Statement[] | undefined {
  const target = node.child("left");
  if (!target) return undefined;
  const variables = variablesOf(target);
  const over = read.field(node, "right");
  const details = variables
    ? { variables, over }
    : { header: assignUnknown(target, [target], read, over) };
  return [build.loop(node, suiteOf(node, read), details), ...readLoopElse(node, read)];
}

/** It runs unless the loop was left by `break`, which is a test that is not known. */
function readLoopElse(loop: SyntaxNode, read: Read): Statement[] {
  return loop
    .all("alternative")
    .map((clause) =>
      invented(build.ifStatement(clause, invented(build.other(clause)), suiteOf(clause, read))),
    );
}

/** `else` may or may not follow the body, just like a handler. */
function readTry(node: SyntaxNode, read: Read): Statement {
  const body = suiteOf(node, read);
  const handlers = node
    .filter("except_clause", "else_clause")
    .map((clause) => readClause(clause, read));
  const last = node.find("finally_clause");
  return {
    kind: "attempt",
    ...build.span(node),
    body,
    handlers,
    always: last && readClause(last, read),
  };
}

function readClause(clause: SyntaxNode, read: Read): Block {
  return build.block(
    clause,
    clause.named.flatMap((part) =>
      part.type === "block"
        ? [readSuite(part, read)]
        : readBinding(part, false, read).map(invented),
    ),
  );
}

function readWith(node: SyntaxNode, read: Read): Statement {
  const items = node.find("with_clause")?.named.flatMap((item) => item.named) ?? [];
  const header = items.flatMap((item) => readBinding(item, true, read));
  return build.block(node, [...header.map(invented), suiteOf(node, read)]);
}

/** `value` or `value as target`. A `with` gives its target, in effect, the result of its call. */
function readBinding(node: SyntaxNode, takesResult: boolean, read: Read): Statement[] {
  const [first, second] = node.named;
  if (first && /^(parenthesized_expression|tuple)$/.test(node.type) && node.find("as_pattern")) {
    return node.named.flatMap((item) => readBinding(item, takesResult, read));
  }
  if (node.type !== "as_pattern" || !first || !second) {
    return [build.evaluation(node, read.expression(node))];
  }
  const value = read.expression(first);
  const [target = second] = second.named;
  return takesResult && value.kind === "call" && !isSequence(target)
    ? [build.assignment(node, read.expression(target), value)]
    : assignUnknown(node, [target], read, value);
}
