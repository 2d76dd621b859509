import type { Block, Expression, Statement, Variable } from "../../core/forms.js";
import { intrinsic, meaning } from "../../core/meanings.js";
import {
  build,
  type Handlers,
  type Reader,
  type SyntaxNode,
} from "../../core/tree-sitter/index.js";
import { matchedBy } from "../../core/tree-sitter/patterns.js";
import { readIf, readSwitch } from "./choices.js";
import { operatorOf } from "./expressions.js";

export const statements: Handlers<Statement | Statement[]> = {
  php_tag: () => [],
  text: () => [],
  text_interpolation: () => [],
  empty_statement: () => [],
  global_declaration: () => [],
  namespace_definition: (node, read) => read.body(node).statements,

  expression_statement: readExpressionStatement,
  assignment_expression: readAssignment,
  augmented_assignment_expression: readAugmented,
  // Either name may change the other's value from now on.
  reference_assignment_expression: (node, read) =>
    node.named.flatMap((side) => assignUnknown(node, side, read)),
  update_expression: (node, read) =>
    node.named.flatMap((target) => assignUnknown(node, target, read)),
  function_static_declaration: (node, read) =>
    node.named.map((variable) =>
      build.assignment(
        node,
        read.field(variable, "name"),
        build.other(node, read.nodes(variable.all("value"))),
      ),
    ),
  unset_statement: (node, read) =>
    node.named.map((target) => ({
      kind: "deletion",
      ...build.span(node),
      target: read.expression(target),
    })),

  if_statement: (node, read) => readIf(node, node.all("alternative"), read),
  switch_statement: readSwitch,
  foreach_statement: readForeach,
  for_statement: readLoop,
  while_statement: readLoop,
  do_statement: readLoop,
  try_statement: (node, read) => {
    const last = node.find("finally_clause");
    const handlers = node.filter("catch_clause").map((clause) => readCatch(clause, read));
    return {
      kind: "attempt",
      ...build.span(node),
      body: read.body(node),
      handlers,
      always: last && read.body(last),
    };
  },

  return_statement: (node, read) => build.returnStatement(node, read.optional(node.named[0])),
  throw_expression: (node, read) => build.jump(node, "function", read.inner(node)),
  exit_statement: (node, read) => build.jump(node, "function", read.optional(node.named[0])),
  break_statement: (node) => build.jump(node, "loop"),
  continue_statement: (node) => build.jump(node, "loop"),
};

/** The statement's span takes in its semicolon. */
function readExpressionStatement(node: SyntaxNode, read: Reader): Statement[] {
  return node.named
    .flatMap((child) => readDefine(child, read) ?? read.statement(child))
    .map((statement) => ({ ...statement, ...build.span(node) }));
}

function readDefine(call: SyntaxNode, read: Reader): Statement | undefined {
  if (!/^\\?define$/.test(call.child("function")?.text ?? "")) return undefined;
  const [key, value] = call.child("arguments")?.named ?? [];
  const name = /^['"](\w+)['"]$/.exec(key?.text ?? "")?.[1];
  if (!key || !name || !value) return undefined;
  const details = { value: read.inner(value), constant: true, exported: true, hoisted: true };
  return build.declaration(call, [build.variable(key, name)], details);
}

function readAssignment(node: SyntaxNode, read: Reader): Statement | Statement[] {
  const [target, value] = [node.child("left"), read.field(node, "right")];
  if (target?.type === "list_literal") {
    return [
      build.evaluation(node, build.other(value, [matchedBy(value, [target])])),
      ...assignUnknown(node, target, read, value),
    ];
  }
  // `$list[] = $item` appends.
  const [list, key] = target?.type === "subscript_expression" ? target.named : [];
  if (!target || !list || key) return build.assignment(node, read.field(node, "left"), value);
  const push = build.dot(target, read.expression(list), {
    start: list.end,
    end: target.end,
    text: "push",
  });
  return build.evaluation(node, build.call(node, push, [value]));
}

function readAugmented(node: SyntaxNode, read: Reader): Statement {
  const operator = operatorOf(node.child("operator")?.text.slice(0, -1));
  const [target, value] = [read.field(node, "left"), read.field(node, "right")];
  if (operator) return build.assignment(node, target, value, { operator });
  return build.assignment(node, target, build.other(node, [read.field(node, "left"), value]));
}

/** Gives the target, or each one in a destructuring list, a value that is not known. */
function assignUnknown(
  at: SyntaxNode,
  target: SyntaxNode,
  read: Reader,
  means?: Expression,
): Statement[] {
  if (target.type !== "list_literal" && target.type !== "by_ref") {
    const before = at.type === "assignment_expression" ? [] : [read.expression(target)];
    return [
      build.assignment(at, read.expression(target), meaning(build.other(target, before), means)),
    ];
  }
  return target.children.flatMap((part, place) => {
    if (!part.isNamed) return [];
    const isKey = target.children[place + 1]?.type === "=>";
    if (isKey) return [build.evaluation(part, read.expression(part))];
    const index = target.children.slice(0, place).filter(({ type }) => type === ",").length;
    const item = means && !target.find("=>") ? intrinsic(part, "item", means, index) : undefined;
    return assignUnknown(at, part, read, item);
  });
}

function readCatch(clause: SyntaxNode, read: Reader): Block {
  const types = clause.all("type").map((type) => build.evaluation(type, read.other(type)));
  const caught = clause.all("name").flatMap((name) => assignUnknown(name, name, read));
  return build.block(clause, [...types, ...caught, ...read.body(clause).statements]);
}

function readLoop(node: SyntaxNode, read: Reader): Statement {
  const header = read.nodes(node.named.filter((child) => child.field !== "body"));
  const [only, second] = node.all("body");
  const body =
    only && !second
      ? read.block(only)
      : build.block(
          node,
          node.all("body").flatMap((line) => read.statement(line)),
        );
  return build.loop(node, body, { header });
}

function readForeach(node: SyntaxNode, read: Reader): Statement | undefined {
  const [list, target] = node.named;
  if (!list || !target) return undefined;
  const [item = target, key] = target.type === "pair" ? target.named.toReversed() : [];
  const over = read.expression(list);
  const header = key ? assignUnknown(key, key, read, intrinsic(key, "loop-key")) : [];
  if (item.type !== "variable_name") {
    return build.loop(node, read.body(node), {
      header: [over, ...header, ...assignUnknown(item, item, read)],
    });
  }
  const variables: Variable[] = [build.variable(item, item.text)];
  return build.loop(node, read.body(node), { variables, over, header });
}
