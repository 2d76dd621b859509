import type { Block, Expression, Statement } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { matchedBy } from "../../core/tree-sitter/patterns.js";
import { readValues } from "./calls.js";
import { noteAssigned, type Read, type RubyHandlers } from "./context.js";
import { readMacro } from "./definitions.js";
import { operatorOf } from "./expressions.js";
import { intrinsic, meaning } from "../../core/meanings.js";

const TARGET_LISTS =
  /^(left_assignment_list|destructured_left_assignment|rest_assignment|exception_variable)$/;
const RESCUE_CLAUSES = ["rescue", "else", "ensure"];

export const statements: RubyHandlers<Statement | Statement[]> = {
  empty_statement: () => [],
  uninterpreted: () => [],
  assignment: readAssignment,
  operator_assignment: readOperatorAssignment,
  match_pattern: readPatternMatch,
  test_pattern: readPatternMatch,
  call: (node, read) => readMacro(node, read) ?? readRaise(node, read),

  begin: readRescuable,
  while: readLoop,
  until: readLoop,
  while_modifier: readLoop,
  until_modifier: readLoop,
  for: (node, read) => {
    const over = node.all("value").map((list) => read.inner(list));
    const header = [
      ...over,
      ...node.all("pattern").flatMap((target) => assignUnknown(target, read)),
    ];
    return build.loop(node, read.body(node), { header });
  },

  // In a block, `return` leaves the method around it, and `next` gives the block's value.
  return: (node, read) =>
    read.context.scope.around
      ? build.jump(node, "function", readResult(node, read))
      : build.returnStatement(node, readResult(node, read)),
  next: (node, read) =>
    isInLoop(node) ? build.jump(node, "loop") : build.returnStatement(node, readResult(node, read)),
  break: (node, read) =>
    build.jump(node, isInLoop(node) ? "loop" : "function", readResult(node, read)),
};

function isInLoop({ parent }: SyntaxNode): boolean {
  if (!parent || /^(do_)?block$/.test(parent.type)) return false;
  return /^(while|until|for)/.test(parent.type) || isInLoop(parent);
}

function readResult(node: SyntaxNode, read: Read): Expression | undefined {
  const list = node.find("argument_list");
  if (!list) return undefined;
  const values = readValues(list, read);
  const [only, second] = values;
  return only && !second && only.kind !== "spread" ? only : build.list(list, values);
}

function readTarget(target: SyntaxNode, read: Read): Expression {
  if (/^(identifier|global_variable)$/.test(target.type))
    noteAssigned(target.text, read.context.scope);
  const method = target.type === "call" ? target.child("method") : undefined;
  return method
    ? build.dot(target, read.field(target, "receiver"), method)
    : read.expression(target);
}

function readAssignment(node: SyntaxNode, read: Read): Statement | Statement[] | undefined {
  const target = node.child("left");
  if (!target) return undefined;
  if (target.type === "constant") {
    const details = { value: read.field(node, "right"), constant: true, exported: true };
    return build.declaration(node, [build.variable(target, target.text)], details);
  }
  if (!TARGET_LISTS.test(target.type)) {
    return build.assignment(node, readTarget(target, read), read.field(node, "right"));
  }
  const value = read.field(node, "right");
  const unpacking = [matchedBy(value, [target]), ...assignUnknown(target, read, value)];
  return build.evaluation(node, build.other(node, unpacking));
}

function readOperatorAssignment(node: SyntaxNode, read: Read): Statement | undefined {
  const left = node.child("left");
  if (!left) return undefined;
  const operator = operatorOf(node.child("operator")?.type.slice(0, -1));
  const [target, value] = [readTarget(left, read), read.field(node, "right")];
  if (operator) return build.assignment(node, target, value, { operator });
  return build.assignment(node, target, build.other(node, [readTarget(left, read), value]));
}

function assignUnknown(target: SyntaxNode, read: Read, means?: Expression): Statement[] {
  if (!TARGET_LISTS.test(target.type))
    return [
      build.assignment(target, readTarget(target, read), meaning(build.other(target), means)),
    ];
  const whole = target.find("rest_assignment") ? undefined : means;
  return target.named.flatMap((part, place) =>
    assignUnknown(part, read, whole && intrinsic(part, "item", whole, place)),
  );
}

function readPatternMatch(node: SyntaxNode, read: Read): Statement {
  const value = matchedBy(read.field(node, "value"), node.all("pattern"));
  const captures = node.all("pattern").flatMap((pattern) => assignCaptures(pattern, read));
  return build.evaluation(node, build.other(node, [value, ...captures]));
}

/** Gives the names that a pattern captures unknown values, and reads those that it compares. */
export function assignCaptures(pattern: SyntaxNode, read: Read): Statement[] {
  const shorthand = pattern.type === "keyword_pattern" && !pattern.child("value");
  if (shorthand || pattern.type === "identifier") {
    const name = pattern.child("key") ?? pattern;
    noteAssigned(name.text, read.context.scope);
    return [build.assignment(pattern, build.name(name, name.text), build.other(name))];
  }
  const isNested = /(?<!reference)_(pattern|parameter)$/.test(pattern.type);
  return isNested
    ? pattern.named.flatMap((part) => assignCaptures(part, read))
    : [build.evaluation(pattern, read.expression(pattern))];
}

function readRaise(node: SyntaxNode, read: Read): Statement | undefined {
  const isRaise =
    !node.child("receiver") && /^(raise|fail)$/.test(node.child("method")?.text ?? "");
  return isRaise ? build.jump(node, "function", read.expression(node)) : undefined;
}

function readLoop(node: SyntaxNode, read: Read): Statement {
  const header = [read.field(node, "condition")];
  return build.loop(node, read.body(node), { header });
}

/** The body of a method, a block or `begin`, with the clauses that may follow it. */
export function readRescuable(node: SyntaxNode, read: Read): Block {
  const lines = node.named.filter(({ type }) => !RESCUE_CLAUSES.includes(type));
  const body = build.block(
    node,
    lines.flatMap((line) => read.statement(line)),
  );
  const [firstClause] = node.filter(...RESCUE_CLAUSES);
  if (!firstClause) return body;

  body.end = firstClause.start;
  const handlers = node.filter("rescue", "else").map((clause) => {
    if (clause.type === "else") return read.block(clause);
    const types = clause.all("exceptions").map((list) => build.evaluation(list, read.other(list)));
    const caught = clause.all("variable").flatMap((target) => assignUnknown(target, read));
    return build.block(clause, [...types, ...caught, ...read.body(clause).statements]);
  });
  const last = node.find("ensure");
  const always = last && read.block(last);
  const once = build.block(node, [
    { kind: "attempt", ...build.span(node), body, handlers, always },
  ]);
  // `retry` runs the body again, with what the handler has assigned.
  const retries = node.filter("rescue").some(({ text }) => /\bretry\b/.test(text));
  return retries ? build.block(node, [build.loop(node, once, { header: [] })]) : once;
}
