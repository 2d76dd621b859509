import type { Expression, Operator } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { readCall, readIdentifier, readItems, readMatching, readValues } from "./calls.js";
import type { Read, RubyHandlers } from "./context.js";
import { readCallable } from "./definitions.js";
import { readHeredoc, readRegex, readString } from "./strings.js";
import { meaning, operation } from "../../core/meanings.js";

const OPERATOR = /^(and|or|[=!]=|[<>]=?|[-+*/]|\*\*|<<)$/;

export function operatorOf(token = ""): Operator | undefined {
  const word = token.replace("&&", "and").replace("||", "or");
  return OPERATOR.test(word) ? (word as Operator) : undefined;
}

export const expressions: RubyHandlers<Expression> = {
  string: readString,
  chained_string: readString,
  delimited_symbol: readString,
  bare_string: readString,
  bare_symbol: readString,
  simple_symbol: (node) => build.literal(node, node.text.slice(1)),
  hash_key_symbol: (node) => build.literal(node, node.text),
  heredoc_beginning: readHeredoc,
  regex: readRegex,
  integer: readNumber,
  float: readNumber,
  true: (node) => build.literal(node, true),
  false: (node) => build.literal(node, false),
  nil: (node) => build.literal(node, null),

  identifier: readIdentifier,
  constant: (node) => build.name(node, node.text),
  global_variable: (node) => build.name(node, node.text),
  self: build.self,
  instance_variable: (node) => build.dot(node, build.self(node), node),
  class_variable: (node) => build.dot(node, build.self(node), node),
  scope_resolution: (node, read) => {
    const [scope, name] = [node.child("scope"), node.child("name") ?? node];
    // A constant of the object's own class is a field, which a subclass may override.
    if (scope?.text === "self.class") return build.dot(node, build.self(scope), name);
    return scope ? build.dot(node, read.expression(scope), name) : build.name(node, name.text);
  },
  element_reference: (node, read) => {
    const [, key, second] = node.named;
    if (!key) return undefined;
    if (second) return readPart(node, read);
    return build.index(node, read.field(node, "object"), read.expression(key));
  },

  range: (node, read) => read.range(node, node.find("..", "..."), !!node.find("..")),
  block_argument: (node, read) => {
    const passed = node.named.map((part) => read.expression(part));
    return operation(node, "method", passed);
  },

  hash: (node, read) => {
    const { items, members } = readItems(node, read);
    return items.length > 0
      ? build.other(node, [...items, ...members])
      : build.record(node, members);
  },
  array: readList,
  string_array: readList,
  symbol_array: readList,
  right_assignment_list: readList,
  call: readCall,
  lambda: readCallable,

  parenthesized_statements: (node, read) => build.wrapper(node, read.inner(node)),
  unary: (node, read) => {
    if (node.find("!", "not")) return build.not(node, read.field(node, "operand"));
    return node.find("-") && build.negative(node, read.field(node, "operand"));
  },
  binary: (node, read) => {
    const [left, right] = [read.field(node, "left"), read.field(node, "right")];
    if (node.find("<=>")) return operation(node, "compare", [left, right]);
    if (node.find("=~")) return readMatching(node, left, right);
    if (node.find("!~")) return build.not(node, readMatching(node, left, right));
    return build.binary(node, operatorOf(node.child("operator")?.type), left, right);
  },
  conditional: (node, read) =>
    build.conditional(
      node,
      read.field(node, "condition"),
      read.field(node, "consequence"),
      read.field(node, "alternative"),
    ),

  assignment: readEffect,
  operator_assignment: readEffect,
  return: readEffect,
  next: readEffect,
  break: readEffect,
  method: readEffect,
  singleton_method: readEffect,
  match_pattern: readEffect,
  test_pattern: readEffect,
  begin: readEffect,
};

/** `text[from, length]` and `text[pattern, group]` are `slice`. */
function readPart(node: SyntaxNode, read: Read): Expression {
  const parts = node.named.map((part) => read.expression(part));
  const [object, ...args] = parts as [Expression, ...Expression[]];
  const slice = build.dot(node, object, { ...build.span(node), text: "slice" });
  return meaning(build.other(node, parts), build.call(node, slice, args));
}

/** A statement where a value is expected. */
function readEffect(node: SyntaxNode, read: Read): Expression {
  return build.other(node, read.statement(node));
}

function readList(node: SyntaxNode, read: Read): Expression {
  return build.list(node, readValues(node, read));
}

function readNumber(node: SyntaxNode): Expression {
  const digits = node.text.replaceAll("_", "").replace(/^0(?=\d+$)/, "0o");
  return build.literal(node, Number(digits.replace(/^0d/i, "")));
}
