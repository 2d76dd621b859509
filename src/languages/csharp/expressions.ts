import {
  commonExpressions,
  readNumber,
  readQuoted,
  readTernary,
  readUnary,
  unescaped,
} from "../core/c-family/expressions.js";
import type { Expression } from "../core/forms.js";
import { meaning } from "../core/meanings.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { readFunction } from "./declarations.js";
import {
  callWith,
  readAnonymous,
  readArgument,
  readCollection,
  readInitializer,
  readNew,
  readWith,
} from "./objects.js";
import { readInlineDeclaration, readIsPattern, readSwitchValue } from "./switches.js";
import { optionalType, typeNameOf } from "./types.js";

function member(at: SyntaxNode, object: Expression, name: SyntaxNode | undefined) {
  return name && build.dot(at, object, { ...build.span(name), text: typeNameOf(name) });
}

function element(at: SyntaxNode, object: Expression, list: SyntaxNode, read: Reader): Expression {
  return build.index(at, object, read.inner(list));
}

function readMemberAccess(node: SyntaxNode, read: Reader): Expression | undefined {
  const [object] = node.children;
  return object && member(node, read.expression(object), node.child("name"));
}

function readConditionalAccess(node: SyntaxNode, read: Reader): Expression | undefined {
  const binding = node.named.at(-1);
  if (!binding) return undefined;
  const object = read.field(node, "condition");
  if (binding.type === "element_binding_expression") return element(node, object, binding, read);
  return member(node, object, binding.child("name"));
}

function readInterpolated(node: SyntaxNode, read: Reader): Expression {
  const parts = node.named.flatMap((part): Expression[] => {
    if (part.type === "interpolation") {
      const inside = part.named.filter(({ type }) => type !== "interpolation_brace");
      const [only] = inside;
      return [only && !inside[1] ? read.expression(only) : build.other(part, read.nodes(inside))];
    }
    const isText = part.type === "string_content" || part.type === "escape_sequence";
    return isText ? [build.literal(part, unescaped(part.text))] : [];
  });
  return build.template(node, parts);
}

function readCast(node: SyntaxNode, read: Reader): Expression {
  const [value, type] = node.type === "cast_expression" ? ["value", "type"] : ["left", "right"];
  const details = { role: "cast", type: optionalType(node.child(type)) } as const;
  return build.wrapper(node, read.field(node, value), details);
}

function readArray(node: SyntaxNode, read: Reader): Expression | undefined {
  const items = node.find("initializer_expression");
  return items && readCollection(items, read, node);
}

export const expressions: Handlers<Expression> = {
  ...commonExpressions,
  identifier: (node) => build.name(node, node.text.replace(/^@/, "")),
  integer_literal: readNumber,
  real_literal: readNumber,
  boolean_literal: (node) => build.literal(node, node.text === "true"),
  string_literal: readQuoted,
  verbatim_string_literal: (node) =>
    build.literal(node, node.text.slice(2, -1).replaceAll('""', '"')),
  raw_string_literal: (node) => build.literal(node, node.find("raw_string_content")?.text.trim()),
  interpolated_string_expression: readInterpolated,
  prefix_unary_expression: readUnary,
  postfix_unary_expression: readUnary,
  conditional_expression: readTernary,
  await_expression: (node, read) => build.wrapper(node, read.inner(node), { role: "await" }),
  arrow_expression_clause: (node, read) => read.inner(node),
  cast_expression: readCast,
  as_expression: readCast,
  member_access_expression: readMemberAccess,
  conditional_access_expression: readConditionalAccess,
  alias_qualified_name: (node, read) => member(node, read.field(node, "alias"), node.child("name")),
  generic_name: (node) => build.name(node, typeNameOf(node)),
  element_access_expression: (node, read) => {
    const list = node.child("subscript");
    return list && element(node, read.field(node, "expression"), list, read);
  },
  predefined_type: (node) => meaning(build.other(node), build.name(node, node.text)),
  range_expression: (node, read) => read.range(node, node.find("..")),
  tuple_expression: (node, read) => {
    const items = node.named.map((item) => read.expression(item));
    return meaning(build.other(node, items), build.list(node, items));
  },
  argument: readArgument,
  invocation_expression: (node, read) =>
    callWith(node, read.field(node, "function"), node.child("arguments"), read),
  object_creation_expression: readNew,
  implicit_object_creation_expression: readNew,
  anonymous_object_creation_expression: readAnonymous,
  with_expression: readWith,
  initializer_expression: readInitializer,
  collection_expression: (node, read) => readCollection(node, read),
  element_binding_expression: (node, read) => readCollection(node, read),
  array_creation_expression: readArray,
  implicit_array_creation_expression: readArray,
  lambda_expression: readFunction,
  anonymous_method_expression: readFunction,
  switch_expression: readSwitchValue,
  is_pattern_expression: readIsPattern,
  declaration_expression: readInlineDeclaration,
  declaration_pattern: readInlineDeclaration,
};
