import {
  commonExpressions,
  readName,
  readNumber,
  readQuoted,
  readTernary,
  readUnary,
  unescaped,
} from "../core/c-family/expressions.js";
import { opaqueDeclaration } from "../core/c-family/statements.js";
import type { Entry, Expression } from "../core/forms.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { readBuilder } from "./builders.js";
import { readAnonymousClass, readFunction } from "./declarations.js";
import { readSwitchValue } from "./switches.js";
import { argumentsOf, isEmptyTree, methodOf } from "./trees.js";
import { MAP_TYPE, optionalType, typeNameOf } from "./types.js";

const MAP_OF = /^((Immutable)?Map\.of|Collections\.singletonMap)$/;
const LIST_OF = /^((Immutable)?(List|Set)\.of|Arrays\.asList|Collections\.singletonList)$/;
const BOXES = /^(Optional\.of(Nullable)?|(Long|Integer|Double)\.valueOf|Objects\.requireNonNull)$/;

function staticName(call: SyntaxNode): string {
  const object = call.child("object");
  if (!object || object.type === "method_invocation") return methodOf(call);
  return `${object.text.replace(/^java\.util\./, "")}.${methodOf(call)}`;
}

function readMap(node: SyntaxNode, read: Reader): Entry[] | undefined {
  const name = staticName(node);
  const given = argumentsOf(node);
  const pairs: (SyntaxNode | undefined)[][] = [];
  if (MAP_OF.test(name)) {
    for (let index = 0; index < given.length; index += 2) pairs.push(given.slice(index, index + 2));
  } else if (name === "Map.ofEntries") {
    if (!given.every((item) => methodOf(item) === "entry")) return undefined;
    for (const item of given) pairs.push([...argumentsOf(item).slice(0, 2), item]);
  } else return undefined;

  const entries = pairs.flatMap(([key, value, whole]) => {
    if (!key || !value) return [];
    const at = whole ?? build.between(key, value);
    return build.entry(at, read.expression(key), read.expression(value));
  });
  return entries.length === pairs.length ? entries : undefined;
}

function readCall(node: SyntaxNode, read: Reader): Expression | undefined {
  const [object, method] = [node.child("object"), node.child("name")];
  if (!method) return undefined;
  const entries = readMap(node, read);
  const record = entries ? build.record(node, entries) : readBuilder(node, read);
  if (record) return record;

  const args = argumentsOf(node).map((argument) => read.expression(argument));
  const name = staticName(node);
  if (LIST_OF.test(name)) return build.list(node, args);
  if (!object) return build.call(node, readName(method), args);
  const only = args.length === 1 ? args[0] : undefined;
  if (only && BOXES.test(name)) return build.wrapper(node, only);

  const receiver = read.expression(object);
  if (only && method.text === "equals") return build.binary(node, "==", receiver, only);
  return build.call(node, build.dot(build.between(object, method), receiver, method), args);
}

function readNew(node: SyntaxNode, read: Reader): Expression | undefined {
  const type = node.child("type");
  if (!type || node.find("class_body")) return undefined;
  if (isEmptyTree(node)) return build.record(node, []);
  const args = argumentsOf(node).map((argument) => read.expression(argument));
  if (MAP_TYPE.test(typeNameOf(type)) && args.length <= 1) {
    const copied = args.filter((argument) => argument.kind !== "literal");
    const isText = args.some((arg) => arg.kind === "literal" && typeof arg.value === "string");
    const spreads = copied.map((value) => build.spread(value, value));
    if (!isText) return build.record(node, spreads);
  }
  return build.call(node, read.expression(type), args);
}

function readString(node: SyntaxNode): Expression {
  if (!node.text.startsWith('"""')) return readQuoted(node);
  return build.literal(node, unescaped(node.text.slice(3, -3).replace(/^\s+/gm, "")));
}

function readMethodReference(node: SyntaxNode, read: Reader): Expression | undefined {
  const [owner, method] = [node.named[0], node.named.at(-1)];
  if (!owner || !method || owner === method) return undefined;
  return build.dot(node, read.expression(owner), method);
}

export const expressions: Handlers<Expression> = {
  ...commonExpressions,
  type_identifier: readName,
  decimal_integer_literal: readNumber,
  hex_integer_literal: readNumber,
  decimal_floating_point_literal: readNumber,
  string_literal: readString,
  unary_expression: readUnary,
  update_expression: readUnary,
  ternary_expression: readTernary,
  method_invocation: readCall,
  method_reference: readMethodReference,
  object_creation_expression: readNew,
  lambda_expression: readFunction,
  class_body: readAnonymousClass,
  switch_expression: readSwitchValue,
  field_access: (node, read) => {
    const field = node.child("field");
    return field && build.dot(node, read.field(node, "object"), field);
  },
  array_access: (node, read) =>
    build.index(node, read.field(node, "array"), read.field(node, "index")),
  array_initializer: (node, read) =>
    build.list(
      node,
      node.named.map((item) => read.expression(item)),
    ),
  array_creation_expression: (node, read) => {
    const type = optionalType(node.child("type"));
    return node.child("value") && build.wrapper(node, read.field(node, "value"), { type });
  },
  cast_expression: (node, read) => {
    const type = optionalType(node.child("type"));
    return build.wrapper(node, read.field(node, "value"), { role: "cast", type });
  },
  instanceof_expression: (node, read) =>
    build.other(
      node,
      node.named.map((child) =>
        child.field === "name" ? opaqueDeclaration(child) : read.expression(child),
      ),
    ),
};
