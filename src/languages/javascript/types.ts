import type { Expression, TypeField, TypeForm } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { readExpression } from "./expressions.js";
import { childNodes, literal, nameOf, propertyName, spanOf } from "./nodes.js";

export function readType(node: TS.TypeNode): TypeForm {
  const form = { kind: "type", ...spanOf(node) } as const;
  const reference = (name: string, args: readonly TS.TypeNode[] = []): TypeForm => ({
    ...form,
    shape: name === "Record" ? "open" : "reference",
    name,
    args: args.map(readType),
  });
  const { SyntaxKind } = ts;

  if (ts.isParenthesizedTypeNode(node)) return readType(node.type);
  if (ts.isTypeReferenceNode(node)) return reference(node.typeName.getText(), node.typeArguments);
  if (ts.isExpressionWithTypeArguments(node)) {
    return reference(node.expression.getText(), node.typeArguments);
  }
  if (ts.isArrayTypeNode(node)) return reference("Array", [node.elementType]);
  if (ts.isTypeOperatorNode(node)) {
    const isKeyof = node.operator === SyntaxKind.KeyOfKeyword;
    return isKeyof ? reference("keyof", [node.type]) : readType(node.type);
  }
  if (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node)) {
    const shape = ts.isUnionTypeNode(node) ? "union" : "intersection";
    return { ...form, shape, args: node.types.map(readType) };
  }
  if (ts.isIndexedAccessTypeNode(node)) {
    return { ...form, shape: "indexed", args: [node.objectType, node.indexType].map(readType) };
  }
  if (ts.isTypeLiteralNode(node)) return readMembers(node, []);
  if (ts.isTypeQueryNode(node) && !node.typeArguments) return query(node, entity(node.exprName));
  if (ts.isLiteralTypeNode(node)) {
    const value = readExpression(node.literal);
    if (value.kind === "literal") return { ...form, shape: "literal", value: value.value };
  }
  switch (node.kind) {
    case SyntaxKind.UndefinedKeyword:
      return { ...form, shape: "literal", value: undefined };
    case SyntaxKind.AnyKeyword:
    case SyntaxKind.UnknownKeyword:
    case SyntaxKind.ObjectKeyword:
      return { ...form, shape: "open", args: [] };
    default:
      return ts.isToken(node)
        ? reference(node.getText())
        : { ...form, shape: "other", args: typesIn(node) };
  }
}

/** The members of an interface or a type literal, together with the types that it extends. */
export function readMembers(
  node: TS.InterfaceDeclaration | TS.TypeLiteralNode,
  bases: readonly TS.TypeNode[],
): TypeForm {
  const fields: TypeField[] = [];
  const parts = bases.map(readType);
  for (const member of node.members) {
    const form = { kind: "type", ...spanOf(member) } as const;
    const name = member.name && propertyName(member.name);
    if (ts.isIndexSignatureDeclaration(member)) {
      parts.push({ ...form, shape: "open", args: typesIn(member) });
    } else if (name === undefined) {
      parts.push({ ...form, shape: "other", args: typesIn(member) });
    } else {
      const type: TypeForm =
        ts.isPropertySignature(member) && member.type
          ? readType(member.type)
          : { ...form, shape: "other", args: typesIn(member) };
      fields.push({ name, type, optional: member.questionToken !== undefined });
    }
  }
  const form = { kind: "type", ...spanOf(node) } as const;
  if (fields.length > 0 || parts.length === 0) parts.push({ ...form, shape: "record", fields });
  const [only] = parts;
  return only && parts.length === 1 ? only : { ...form, shape: "intersection", args: parts };
}

/** The outermost types below a node. */
export function typesIn(node: TS.Node): TypeForm[] {
  return childNodes(node).flatMap((child) => {
    if (ts.isComputedPropertyName(child)) return [query(child, readExpression(child.expression))];
    if (ts.isTypeQueryNode(node) && child === node.exprName) {
      return [query(child, entity(node.exprName))];
    }
    return ts.isTypeNode(child) ? [readType(child)] : typesIn(child);
  });
}

function query(node: TS.Node, value: Expression): TypeForm {
  return { kind: "type", ...spanOf(node), shape: "query", value };
}

export function entity(name: TS.EntityName): Expression {
  if (ts.isIdentifier(name)) return nameOf(name);
  const key = literal(name.right, name.right.text);
  return { kind: "access", ...spanOf(name), object: entity(name.left), key, notation: "dot" };
}
