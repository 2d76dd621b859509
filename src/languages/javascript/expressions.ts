import type { Expression, Member, Node, Operator, Spread, Wrapper } from "../core/forms.js";
import { operation } from "../core/meanings.js";
import { readEffect } from "./assignments.js";
import { readClass } from "./classes.js";
import { type TS, ts } from "./compiler.js";
import { readFunction } from "./functions.js";
import { childNodes, literal, nameOf, other, propertyName, spanOf } from "./nodes.js";
import { readType } from "./types.js";

const SAME = ["==", "!=", "<", "<=", ">", ">=", "in", "+", "-", "*", "/", "**", "<<", "|"] as const;

export const OPERATORS = new Map<string, Operator>([
  ...SAME.map((operator) => [operator, operator] as const),
  ["&&", "and"],
  ["||", "or"],
  ["??", "coalesce"],
  ["===", "=="],
  ["!==", "!="],
]);

export function readExpression(node: TS.Expression): Expression {
  return (
    readLeaf(node) ??
    readCompound(node) ??
    readWrapper(node) ??
    readOperation(node) ??
    readConversion(node) ??
    other(node, readEffect(node, spanOf(node)) ?? partsOf(node))
  );
}

function readConversion(node: TS.Expression): Expression | undefined {
  const isPlus = ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.PlusToken;
  return isPlus ? operation(spanOf(node), "number", [readExpression(node.operand)]) : undefined;
}

function readLeaf(node: TS.Expression): Expression | undefined {
  if (ts.isIdentifier(node)) {
    return node.text === "undefined" ? literal(node, undefined) : nameOf(node);
  }
  if (ts.isStringLiteralLike(node)) return literal(node, node.text);
  if (ts.isNumericLiteral(node)) return literal(node, Number(node.text));
  if (ts.isRegularExpressionLiteral(node)) {
    const slash = node.text.lastIndexOf("/");
    const [source, flags] = [node.text.slice(1, slash), node.text.slice(slash + 1)];
    return { kind: "pattern", ...spanOf(node), source, flags };
  }
  switch (node.kind) {
    case ts.SyntaxKind.TrueKeyword:
      return literal(node, true);
    case ts.SyntaxKind.FalseKeyword:
      return literal(node, false);
    case ts.SyntaxKind.NullKeyword:
      return literal(node, null);
    case ts.SyntaxKind.ThisKeyword:
      return isRebound(node) ? other(node) : { kind: "self", ...spanOf(node) };
    default:
      return undefined;
  }
}

/** Inside a class, a plain function or an object's method has a `this` that is not the class. */
function isRebound(node: TS.Node): boolean {
  const binder = ts.findAncestor(
    node,
    (above) => ts.isClassLike(above) || (ts.isFunctionLike(above) && !ts.isArrowFunction(above)),
  );
  if (!binder || ts.isClassLike(binder) || ts.isClassLike(binder.parent)) return false;
  return ts.findAncestor(binder, ts.isClassLike) !== undefined;
}

/** `this.constructor.x` is the field `x`, unless an instance may have another of that name. */
function ownClassIn({ expression, name }: TS.PropertyAccessExpression): Expression | undefined {
  let inner: TS.Expression = expression;
  while (ts.isParenthesizedExpression(inner) || ts.isAsExpression(inner)) inner = inner.expression;
  if (!ts.isPropertyAccessExpression(inner) || inner.name.text !== "constructor") return undefined;
  const self = readExpression(inner.expression);
  const owner = self.kind === "self" && ts.findAncestor(inner, ts.isClassLike);
  if (!owner || owner.getText().includes(`this.${name.text}`)) return undefined;
  const isHidden = owner.members.some(
    (member) =>
      member.name?.getText() === name.text &&
      !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static),
  );
  return isHidden ? undefined : { ...self, ...spanOf(expression) };
}

function readCompound(node: TS.Expression): Expression | undefined {
  const span = spanOf(node);
  if (ts.isPropertyAccessExpression(node)) {
    const object = ownClassIn(node) ?? readExpression(node.expression);
    const key = literal(node.name, node.name.text);
    return { kind: "access", ...span, object, key, notation: "dot" };
  }
  if (ts.isElementAccessExpression(node)) {
    const [object, key] = [
      readExpression(node.expression),
      readExpression(node.argumentExpression),
    ];
    return { kind: "access", ...span, object, key, notation: "index" };
  }
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const [callee, args] = [readExpression(node.expression), node.arguments?.map(readItem) ?? []];
    return { kind: "call", ...span, callee, args, types: node.typeArguments?.map(readType) };
  }
  if (ts.isTaggedTemplateExpression(node)) {
    const [callee, args] = [readExpression(node.tag), [readExpression(node.template)]];
    return { kind: "call", ...span, callee, args, types: node.typeArguments?.map(readType) };
  }
  if (ts.isObjectLiteralExpression(node)) {
    return {
      kind: "record",
      ...span,
      members: node.properties.map(readMember),
      notation: "literal",
    };
  }
  if (ts.isArrayLiteralExpression(node)) {
    return { kind: "list", ...span, items: node.elements.map(readItem) };
  }
  if (ts.isTemplateExpression(node)) {
    const text = (part: TS.TemplateLiteralLikeNode): Expression[] =>
      part.text ? [literal(part, part.text)] : [];
    const rest = node.templateSpans.flatMap((part) => [
      readExpression(part.expression),
      ...text(part.literal),
    ]);
    return { kind: "template", ...span, parts: [...text(node.head), ...rest] };
  }
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return readFunction(node);
  return ts.isClassExpression(node) ? readClass(node) : undefined;
}

function readWrapper(node: TS.Expression): Wrapper | undefined {
  const wrap = (inner: TS.Expression, role?: Wrapper["role"], type?: TS.TypeNode): Wrapper => ({
    kind: "wrapper",
    ...spanOf(node),
    value: readExpression(inner),
    role,
    type: type && readType(type),
  });
  if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) {
    return wrap(node.expression);
  }
  if (ts.isAwaitExpression(node)) return wrap(node.expression, "await");
  if (ts.isSatisfiesExpression(node)) return wrap(node.expression, "check", node.type);
  if (!ts.isAssertionExpression(node)) return undefined;
  if (ts.isConstTypeReference(node.type)) return wrap(node.expression, "const");
  return wrap(node.expression, "cast", node.type);
}

function readOperation(node: TS.Expression): Expression | undefined {
  const span = spanOf(node);
  if (ts.isBinaryExpression(node)) {
    const operator = OPERATORS.get(node.operatorToken.getText());
    if (!operator) return undefined;
    const [left, right] = [readExpression(node.left), readExpression(node.right)];
    return { kind: "binary", ...span, operator, left, right };
  }
  if (ts.isConditionalExpression(node)) {
    const test = readExpression(node.condition);
    const [whenTrue, whenFalse] = [readExpression(node.whenTrue), readExpression(node.whenFalse)];
    return { kind: "conditional", ...span, test, whenTrue, whenFalse };
  }
  if (ts.isTypeOfExpression(node)) {
    const end = span.start + "typeof".length;
    const callee = { kind: "name", start: span.start, end, name: "typeof" } as const;
    return { kind: "call", ...span, callee, args: [readExpression(node.expression)] };
  }
  if (ts.isVoidExpression(node) && ts.isNumericLiteral(node.expression)) {
    return literal(node, undefined);
  }
  if (!ts.isPrefixUnaryExpression(node)) return undefined;
  if (node.operator === ts.SyntaxKind.ExclamationToken) {
    return { kind: "not", ...span, value: readExpression(node.operand) };
  }
  if (node.operator === ts.SyntaxKind.MinusToken && ts.isNumericLiteral(node.operand)) {
    return literal(node, -Number(node.operand.text));
  }
  return undefined;
}

function readItem(node: TS.Expression): Expression | Spread {
  if (!ts.isSpreadElement(node)) return readExpression(node);
  return { kind: "spread", ...spanOf(node), value: readExpression(node.expression) };
}

export function readKey(name: TS.PropertyName): Expression {
  if (ts.isComputedPropertyName(name)) return readExpression(name.expression);
  return literal(name, propertyName(name));
}

function readMember(node: TS.ObjectLiteralElementLike): Member {
  const span = spanOf(node);
  if (ts.isSpreadAssignment(node)) {
    return { kind: "spread", ...span, value: readExpression(node.expression) };
  }
  const entry = { kind: "entry", ...span, key: readKey(node.name) } as const;
  if (ts.isPropertyAssignment(node)) return { ...entry, value: readExpression(node.initializer) };
  if (ts.isShorthandPropertyAssignment(node)) {
    return { ...entry, value: nameOf(node.name), shorthand: true };
  }
  const method = readFunction(node);
  return { ...entry, value: ts.isSetAccessor(node) ? other(node, [method]) : method };
}

/** The expressions and types inside syntax that has no form of its own, JSX above all. */
function partsOf(node: TS.Node): Node[] {
  if (ts.isMetaProperty(node) || ts.isJsxClosingElement(node)) return [];
  return childNodes(node).flatMap((child): Node[] => {
    if (ts.isJsxAttribute(node) && (child === node.name || isOneLineString(child))) return [];
    if (ts.isJsxOpeningLikeElement(node) && child === node.tagName) {
      if (/^[a-z][^.]*$/.test(child.getText())) return [];
    }
    if (ts.isExpression(child)) return [readExpression(child)];
    return ts.isTypeNode(child) ? [readType(child)] : partsOf(child);
  });
}

/** A JSX attribute's quotes say nothing about the quotes that the file's code uses. */
function isOneLineString(node: TS.Node): boolean {
  return ts.isStringLiteral(node) && !node.text.includes("\n");
}
