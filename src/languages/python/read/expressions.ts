import type { Call, Expression, Member, Operator, Spread } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { readType } from "./annotations.js";
import { readComprehension } from "./comprehensions.js";
import type { PythonHandlers, Read } from "./context.js";
import { readLambda } from "./functions.js";
import { readString } from "./strings.js";
import { isStarred } from "./targets.js";

const SAME_SPELLING: Operator[] = [
  ...(["and", "or", "==", "!=", "<", "<=", ">", ">=", "in"] as const),
  ...(["+", "-", "*", "/", "//", "**", "<<", "|"] as const),
];

export function operatorOf(token: string | undefined): Operator | undefined {
  if (token === "is") return "==";
  if (token === "is not") return "!=";
  return SAME_SPELLING.find((operator) => operator === token);
}

export const expressions: PythonHandlers<Expression> = {
  identifier: (node, { context }) =>
    node.text === context.scope.receiver ? build.self(node) : build.name(node, node.text),
  true: (node) => build.literal(node, true),
  false: (node) => build.literal(node, false),
  none: (node) => build.literal(node, null),
  integer: readNumber,
  float: readNumber,
  string: readString,
  concatenated_string: readString,

  attribute: (node, read) => {
    const key = node.child("attribute");
    return key && build.dot(node, ownClassIn(node, key, read) ?? read.field(node, "object"), key);
  },
  subscript: (node, read) =>
    node.find(",")
      ? undefined
      : build.index(node, read.field(node, "value"), read.field(node, "subscript")),
  slice: (node, read) => read.range(node, node.find(":")),
  call: readCall,
  keyword_argument: (node, read) => build.other(node, [read.field(node, "value")]),

  dictionary: (node, read) =>
    build.record(
      node,
      node.named.map((member) => readMember(member, read)),
    ),
  list: readList,
  tuple: readList,
  set: readList,
  expression_list: readList,
  list_comprehension: readComprehension,
  set_comprehension: readComprehension,
  dictionary_comprehension: readComprehension,
  generator_expression: readComprehension,

  type: (node, read) => read.inner(node),
  parenthesized_expression: (node, read) => build.wrapper(node, read.inner(node)),
  await: (node, read) => build.wrapper(node, read.inner(node), { role: "await" }),
  not_operator: (node, read) => build.not(node, read.field(node, "argument")),
  unary_operator: (node, read) =>
    node.find("-") && build.negative(node, read.field(node, "argument")),
  binary_operator: readBinary,
  boolean_operator: readBinary,
  comparison_operator: readComparison,
  conditional_expression: readConditional,
  named_expression: (node, read) => assignInPlace(node, node, read.field(node, "value"), read),
  lambda: readLambda,
};

/** `type(self).x` is the field `self.x`, unless it is a method or the instance may have its own. */
function ownClassIn(node: SyntaxNode, key: SyntaxNode, { context }: Read): Expression | undefined {
  const [object, self] = [node.child("object"), context.scope.receiver];
  if (!object || !self || node.field === "function") return undefined;
  const isOwn = [`type(${self})`, `${self}.__class__`].includes(object.text);
  const isHidden = isOwn && new RegExp(`\\b${self}\\.${key.text}\\s*[:=,](?!=)`).test(node.source);
  return isOwn && !isHidden ? build.self(object) : undefined;
}

function readNumber(node: SyntaxNode): Expression | undefined {
  const value = Number(node.text.replaceAll("_", ""));
  return Number.isNaN(value) ? undefined : build.literal(node, value);
}

function readList(node: SyntaxNode, read: Read): Expression {
  return build.list(
    node,
    node.named.map((item) => readItem(item, read)),
  );
}

/** The grammar may bind a star too tightly, as in `(*a).b`; the item is a spread all the same. */
function readItem(node: SyntaxNode, read: Read): Expression | Spread {
  if (node.type === "list_splat") return build.spread(node, read.inner(node));
  return isStarred(node) ? build.spread(node, read.expression(node)) : read.expression(node);
}

function readMember(node: SyntaxNode, read: Read): Member {
  if (node.type === "pair") {
    return build.entry(node, read.field(node, "key"), read.field(node, "value"));
  }
  const keyword = node.type === "keyword_argument" && node.child("name");
  if (keyword) {
    return build.entry(node, build.literal(keyword, keyword.text), read.field(node, "value"));
  }
  return build.spread(node, node.type === "dictionary_splat" ? read.inner(node) : read.other(node));
}

function readCall(node: SyntaxNode, read: Read): Expression {
  const list = node.child("arguments");
  const items = list?.type === "generator_expression" ? [list] : (list?.named ?? []);
  const [type, value, third] = items;
  const isKeyword = (item: SyntaxNode): boolean =>
    item.type === "keyword_argument" || item.type === "dictionary_splat";

  if (type && value && !third && isCast(node, read) && !isKeyword(value) && !isStarred(value)) {
    const details = { role: "cast", type: readType(type, read) } as const;
    return build.wrapper(node, read.expression(value), details);
  }

  const callee = read.field(node, "function");
  const positional: Call["args"] = node.filter("ERROR").map((error) => read.other(error));
  const named: Member[] = [];
  for (const item of items) {
    if (isKeyword(item)) named.push(readMember(item, read));
    else positional.push(readItem(item, read));
  }
  return build.call(node, callee, positional, named);
}

/** Other libraries have a `cast` too, with the value first. */
function isCast(call: SyntaxNode, { context }: Read): boolean {
  const callee = call.child("function");
  if (!callee || callee.end - callee.start > "typing_extensions.cast".length) return false;
  if (callee.text === "cast") return !context.hasOtherCast;
  return /^(t|tp|typing|typing_extensions)\.cast$/.test(callee.text);
}

function readBinary(node: SyntaxNode, read: Read): Expression {
  const operator = operatorOf(node.child("operator")?.type);
  return build.binary(node, operator, read.field(node, "left"), read.field(node, "right"));
}

/** `a < b < c` is `a < b and b < c`, where `b` is simple enough to be read twice. */
function readComparison(node: SyntaxNode, read: Read): Expression | undefined {
  const operands = node.named;
  const isSimple = (operand: SyntaxNode): boolean => /^[\w.]+$/.test(operand.text);
  if (!operands.slice(1, -1).every(isSimple)) return undefined;

  let chain: Expression | undefined;
  for (const [position, { type }] of node.all("operators").entries()) {
    const [left, right] = [operands[position], operands[position + 1]];
    if (!left || !right) return undefined;
    const at = build.between(left, right);
    const operator = type === "not in" ? "in" : operatorOf(type);
    const compared = build.binary(at, operator, read.expression(left), read.expression(right));
    const test = type === "not in" ? build.not(at, compared) : compared;
    chain = chain ? build.binary(build.between(chain, test), "and", chain, test) : test;
  }
  return chain;
}

function readConditional(node: SyntaxNode, read: Read): Expression | undefined {
  const [whenTrue, test, whenFalse, extra] = node.named;
  if (!whenTrue || !test || !whenFalse || extra) return undefined;
  // The grammar reads `x := a if b else c` as `(x := a) if b else c`.
  const walrusValue = whenTrue.type === "named_expression" ? whenTrue.child("value") : undefined;
  const first = walrusValue ?? whenTrue;
  const conditional = build.conditional(
    build.between(first, node),
    read.expression(test),
    read.expression(first),
    read.expression(whenFalse),
  );
  return walrusValue ? assignInPlace(node, whenTrue, conditional, read) : conditional;
}

function assignInPlace(
  at: SyntaxNode,
  walrus: SyntaxNode,
  value: Expression,
  read: Read,
): Expression {
  return build.other(at, [build.assignment(at, read.field(walrus, "name"), value)]);
}
