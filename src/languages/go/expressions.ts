import {
  commonExpressions,
  readName,
  readNumber,
  readQuoted,
  readUnary,
} from "../core/c-family/expressions.js";
import type { Expression, Spread } from "../core/forms.js";
import { intrinsic, meaning } from "../core/meanings.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { readFunction } from "./functions.js";
import { readType } from "./types.js";

const CONVERSION = /^(u?int(8|16|32|64)?|float(32|64)|string|any)$/;
/** What Go libraries call the functions that make an optional, a pointer or a document of a value. */
const OPTIONAL =
  /^\w+\.(((String|Int|Bool|Float)(32|64)?)?(Ptr)?|Opt|NewOpt|ToPtr|F|NewLazyDocument)$/;

/** `post[Reply](…)` parses as an index, unless the brackets hold more than a name. */
function instantiated(
  callee: SyntaxNode | undefined,
): { name: SyntaxNode; type: SyntaxNode } | undefined {
  const [name, type] = [callee?.child("operand"), callee?.child("index")];
  const declarations = [`func ${name?.text}[`, `type ${type?.text} `];
  const isDeclared =
    name?.type === "identifier" && declarations.some((one) => name.source.includes(one));
  return isDeclared && type ? { name, type } : undefined;
}

function readCall(node: SyntaxNode, read: Reader): Expression {
  const callee = node.child("function")?.text ?? "";
  const given = node.child("arguments")?.named ?? [];
  const [first] = given;
  if (callee === "make" && first?.type === "map_type") {
    if (given.slice(1).every((size) => size.type === "int_literal")) return build.record(node, []);
  }
  if (first && given.length === 1 && (CONVERSION.test(callee) || OPTIONAL.test(callee))) {
    return build.wrapper(node, read.expression(first));
  }
  if (callee === "cmp.Or" && first && given.every(({ type }) => type !== "variadic_argument"))
    return given
      .map((one) => read.expression(one))
      .reduce((left, right) => build.binary(node, "or", left, right));
  const args = given.map((argument): Expression | Spread =>
    argument.type === "variadic_argument"
      ? build.spread(argument, read.inner(argument))
      : read.expression(argument),
  );
  const generic = instantiated(node.child("function"));
  return generic
    ? { ...build.call(node, read.expression(generic.name), args), types: [readType(generic.type)] }
    : build.call(node, read.field(node, "function"), args);
}

const typeNameOf = (type: SyntaxNode | undefined): string | undefined =>
  type?.type === "struct_type" ? "struct" : type?.text;

/** The names of a struct's fields in order, if its file declares it and it embeds no other. */
function fieldNamesOf(type: SyntaxNode): string[] {
  let root = type;
  while (root.parent) root = root.parent;
  const declared = root
    .filter("type_declaration")
    .flatMap((one) => one.named)
    .find((spec) => spec.child("name")?.text === type.text);
  const struct = declared?.child("type") ?? type;
  const fields = struct.type === "struct_type" ? (struct.named[0]?.named ?? []) : [];
  const names = fields.map((field) => field.all("name").map(({ text }) => text));
  return names.every(({ length }) => length) ? names.flat() : [];
}

/** It is no plain record, since no field can be added to it or left out. */
function readByPosition(
  at: SyntaxNode,
  type: SyntaxNode | undefined,
  items: Expression[],
): Expression {
  const names = type ? fieldNamesOf(type) : [];
  const types = type ? [readType(type)] : [];
  if (names.length !== items.length) return build.other(at, [...types, ...items]);
  const entries = items.map((item, place) =>
    build.entry(item, build.literal({ start: item.start, end: item.start }, names[place]), item),
  );
  const keeps = build.record(
    { start: items[0]?.start ?? at.end, end: at.end },
    entries,
    "literal",
    typeNameOf(type),
  );
  return { ...build.other(at, [...types, keeps]), keeps };
}

/** `at` includes the type, where one is written; `type` may be the enclosing literal's elements'. */
function readComposite(
  at: SyntaxNode,
  body: SyntaxNode,
  written: SyntaxNode | undefined,
  read: Reader,
): Expression {
  const type = written?.type === "pointer_type" ? written.named[0] : written;
  const elementType = type?.child("element") ?? type?.child("value");
  const element = (node: SyntaxNode | undefined): Expression => {
    const value = node?.named[0];
    if (!value) return build.other(node ?? body);
    if (value.type === "literal_value") return readComposite(value, value, elementType, read);
    return read.expression(value);
  };

  const keyed = body.filter("keyed_element");
  const isList = type?.child("element") !== undefined;
  if (keyed.length < body.named.length || (isList && keyed.length === 0)) {
    const items = body.named.map(element);
    if (isList) return build.list(at, items);
    return readByPosition(at, type, items);
  }

  const isMap =
    isList ||
    type?.type === "map_type" ||
    keyed.some((item) => item.child("key")?.named[0]?.type !== "identifier");
  const entries = keyed.map((item) => {
    const key = item.child("key");
    const name = key && !isMap ? build.literal(key, key.text) : element(key);
    return build.entry(item, name, element(item.child("value")));
  });
  return build.record(at, entries, "literal", isMap ? undefined : typeNameOf(type));
}

function readCast(node: SyntaxNode, read: Reader): Expression | undefined {
  const type = node.child("type");
  // `F[T](x)` parses as a conversion, and is far more often a call.
  if (!type || type.type === "generic_type") return undefined;
  return build.wrapper(node, read.field(node, "operand"), { role: "cast", type: readType(type) });
}

function readSlice(node: SyntaxNode, read: Reader): Expression {
  const operand = read.field(node, "operand");
  const bounds = ["start", "end", "capacity"].map((field) => read.optional(node.child(field)));
  const parts = [operand, ...bounds.filter((bound) => bound !== undefined)];
  const range = intrinsic(node, "range", bounds[0], bounds[1]);
  return meaning(build.other(node, parts), build.index(node, operand, range));
}

export const expressions: Handlers<Expression> = {
  ...commonExpressions,
  type_identifier: readName,
  package_identifier: readName,
  int_literal: readNumber,
  float_literal: readNumber,
  nil: (node) => build.literal(node, null),
  interpreted_string_literal: readQuoted,
  raw_string_literal: (node) => build.literal(node, node.text.slice(1, -1).replaceAll("\r", "")),
  unary_expression: readUnary,
  call_expression: readCall,
  func_literal: readFunction,
  type_assertion_expression: readCast,
  type_conversion_expression: readCast,
  selector_expression: (node, read) => {
    const field = node.child("field");
    return field && build.dot(node, read.field(node, "operand"), field);
  },
  index_expression: (node, read) =>
    build.index(node, read.field(node, "operand"), read.field(node, "index")),
  slice_expression: readSlice,
  composite_literal: (node, read) => {
    const body = node.child("body");
    return body && readComposite(node, body, node.child("type"), read);
  },
};
