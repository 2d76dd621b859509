import type { Expression, Member, Operator } from "../../core/forms.js";
import { meaning, operation } from "../../core/meanings.js";
import {
  build,
  type Handlers,
  type Reader,
  type SyntaxNode,
} from "../../core/tree-sitter/index.js";
import { readCall, readFunctionCall } from "./calls.js";
import { readMatch } from "./choices.js";
import { readClass, readFunction } from "./declarations.js";
import { readDoubleQuoted, readHeredoc, readSingleQuoted } from "./strings.js";

const OPERATORS = new Map<string, Operator>([
  ...(["and", "or", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "**", "<<"] as const).map(
    (operator) => [operator, operator] as const,
  ),
  ["&&", "and"],
  ["||", "or"],
  ["??", "coalesce"],
  ["===", "=="],
  ["!==", "!="],
  ["<>", "!="],
  [".", "+"],
]);

export function operatorOf(token = ""): Operator | undefined {
  return OPERATORS.get(token.toLowerCase());
}

export const expressions: Handlers<Expression> = {
  string: readSingleQuoted,
  encapsed_string: readDoubleQuoted,
  heredoc: readHeredoc,
  nowdoc: readHeredoc,
  integer: readNumber,
  float: readNumber,
  boolean: (node) => build.literal(node, node.text.toLowerCase() === "true"),
  null: (node) => build.literal(node, null),

  name: (node) => build.name(node, node.text),
  variable_name: (node) => (node.text === "$this" ? build.self(node) : build.name(node, node.text)),
  relative_scope: (node) =>
    node.text === "parent" ? build.name(node, "parent") : build.self(node),
  qualified_name: readQualifiedName,
  member_access_expression: readProperty,
  nullsafe_member_access_expression: readProperty,
  scoped_property_access_expression: readMember,
  class_constant_access_expression: readMember,
  subscript_expression: (node, read) => {
    const [object = node, key] = node.named;
    return build.index(node, read.expression(object), read.optional(key) ?? build.other(node));
  },

  array_creation_expression: readArray,
  function_call_expression: readFunctionCall,
  member_call_expression: readMethodCall,
  nullsafe_member_call_expression: readMethodCall,
  scoped_call_expression: readMethodCall,
  object_creation_expression: (node, read) => {
    const [type] = node.named;
    if (type?.type === "anonymous_class") return readCall(type, readClass(type, read), read);
    return type && readCall(node, read.expression(type), read);
  },
  anonymous_function: readFunction,
  arrow_function: readFunction,

  parenthesized_expression: (node, read) => build.wrapper(node, read.inner(node)),
  error_suppression_expression: (node, read) => build.wrapper(node, read.inner(node)),
  cast_expression: (node, read) => {
    const value = read.field(node, "value");
    return /^bool/i.test(node.child("type")?.text ?? "")
      ? meaning(build.other(node, [value]), build.not(node, build.not(node, value)))
      : build.wrapper(node, value);
  },
  unary_op_expression: (node, read) => {
    if (node.find("!")) return build.not(node, read.field(node, "argument"));
    return node.find("-") && build.negative(node, read.field(node, "argument"));
  },
  binary_expression: (node, read) => {
    const operator = operatorOf(node.child("operator")?.text);
    const [left, right] = [read.field(node, "left"), read.field(node, "right")];
    return node.find("<=>")
      ? operation(node, "compare", [left, right])
      : build.binary(node, operator, left, right);
  },
  conditional_expression: (node, read) => {
    const [test, whenFalse] = [read.field(node, "condition"), read.field(node, "alternative")];
    const whenTrue = read.optional(node.child("body"));
    return whenTrue
      ? build.conditional(node, test, whenTrue, whenFalse)
      : build.binary(node, "or", test, whenFalse);
  },
  match_expression: readMatch,

  assignment_expression: readEffect,
  augmented_assignment_expression: readEffect,
  reference_assignment_expression: readEffect,
  update_expression: readEffect,
  throw_expression: readEffect,
};

/** A statement where a value is expected. */
function readEffect(node: SyntaxNode, read: Reader): Expression {
  return build.other(node, read.statement(node));
}

function readNumber(node: SyntaxNode): Expression {
  return build.literal(node, Number(node.text.replaceAll("_", "").replace(/^0(?=\d+$)/, "0o")));
}

/** `A\B` is an access, so that the name which a `use` brings in stays in view. */
function readQualifiedName(node: SyntaxNode): Expression {
  const [first = node, ...keys] = node.named.flatMap((part) =>
    part.type === "name" ? [part] : part.named,
  );
  return keys.reduce<Expression>(
    (object, key) => build.dot(build.between(node, key), object, key),
    build.name(build.between(node, first), first.text),
  );
}

/** `a->b` or `A::b`, without the arguments that may follow. */
function readMember(node: SyntaxNode, read: Reader): Expression | undefined {
  const [object, key] = node.named;
  if (!object || !key) return undefined;
  const at = build.between(node, key);
  if (key.type === "name") return build.dot(at, read.expression(object), key);
  if (node.type === "scoped_property_access_expression" && key.type === "variable_name") {
    return build.dot(at, read.expression(object), { ...build.span(key), text: key.text.slice(1) });
  }
  return build.index(
    build.between(node, node.find("}") ?? key),
    read.expression(object),
    read.expression(key),
  );
}

/** An enum's case is read as its value already, so `Model::X->value` is just `Model::X`. */
function readProperty(node: SyntaxNode, read: Reader): Expression | undefined {
  const object = node.child("object");
  return object?.type === "class_constant_access_expression" && node.child("name")?.text === "value"
    ? { ...read.expression(object), ...build.span(node) }
    : readMember(node, read);
}

function readMethodCall(node: SyntaxNode, read: Reader): Expression | undefined {
  const callee = readMember(node, read);
  return callee && readCall(node, callee, read);
}

/** An array is a record unless an item has no key, so an empty one may be filled in by key. */
function readArray(node: SyntaxNode, read: Reader): Expression {
  const items = node.named.map((item): Member | Expression => {
    const [first, second] = item.named;
    if (first && second) return build.entry(item, read.expression(first), read.expression(second));
    if (first?.type === "variadic_unpacking") return build.spread(item, read.inner(first));
    return read.inner(item);
  });
  if (items.every((item) => item.kind === "entry" || item.kind === "spread")) {
    return build.record(node, items);
  }
  return items.every((item) => item.kind !== "entry")
    ? build.list(node, items)
    : build.other(node, items);
}
