import type { Assignment, ClassForm, Declaration, Expression, Statement } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { readExpression, readKey } from "./expressions.js";
import { readDecorators, readFunction } from "./functions.js";
import { hasModifier, literal, mention, nameOf, present, propertyName } from "./nodes.js";
import { spanOf, statementSpan } from "./nodes.js";
import { readBlock } from "./statements.js";
import { readType, typesIn } from "./types.js";
import { variable } from "./variables.js";

export function readClass(node: TS.ClassLikeDeclaration): ClassForm {
  const heritage = readDecorators(node);
  const mentions = (node.typeParameters ?? []).flatMap((it) => mention(it, typesIn(it)));
  for (const clause of node.heritageClauses ?? []) {
    const isBase = clause.token === ts.SyntaxKind.ExtendsKeyword;
    for (const type of clause.types) {
      if (isBase) heritage.push(readExpression(type.expression));
      mentions.push(...mention(type, (isBase ? (type.typeArguments ?? []) : [type]).map(readType)));
    }
  }
  const members = [...mentions, ...node.members.flatMap(readClassMember)];
  return { kind: "class", ...spanOf(node), heritage, members };
}

function readClassMember(node: TS.ClassElement): Statement[] {
  if (ts.isClassStaticBlockDeclaration(node)) return [readBlock(node.body)];
  if (ts.isPropertyDeclaration(node)) return readField(node);
  if (ts.isConstructorDeclaration(node) && node.body) return readConstructor(node);
  if (!ts.isMethodDeclaration(node) && !ts.isAccessor(node)) return mention(node, typesIn(node));
  const value = readFunction(node);
  const name = propertyName(node.name);
  if (name === undefined) return mention(node, [readKey(node.name), value]);
  if (!node.body || ts.isSetAccessor(node)) return mention(node, [value]);
  return [{ ...member(node, name, value), constant: true }];
}

function member(node: TS.NamedDeclaration, name: string, value?: Expression): Declaration {
  return {
    kind: "declaration",
    ...statementSpan(node),
    variables: [variable(node.name ?? node, name)],
    value,
    constant: hasModifier(node, ts.SyntaxKind.ReadonlyKeyword),
    exported: !name.startsWith("#") && !hasModifier(node, ts.SyntaxKind.PrivateKeyword),
  };
}

function readField(node: TS.PropertyDeclaration): Statement[] {
  const value = node.initializer && readExpression(node.initializer);
  const type = node.type && readType(node.type);
  const decorators = readDecorators(node);
  const name = propertyName(node.name);
  if (name === undefined) {
    return mention(node, present([...decorators, readKey(node.name), type, value]));
  }
  // A decorator may inject the value, whatever the modifiers say.
  const injected = decorators.length > 0 && { constant: false, exported: true };
  return [...mention(node, decorators), { ...member(node, name, value), type, ...injected }];
}

function readConstructor(node: TS.ConstructorDeclaration): Statement[] {
  const value = readFunction(node);
  const fields: Declaration[] = [];
  const assignments: Assignment[] = [];
  for (const parameter of node.parameters) {
    if (!ts.isParameterPropertyDeclaration(parameter, node)) continue;
    const { name, type } = parameter;
    if (!ts.isIdentifier(name)) continue;
    const span = spanOf(name);
    const [object, key] = [{ kind: "self", ...span } as const, literal(name, name.text)];
    const target = { kind: "access", ...span, object, key, notation: "dot" } as const;
    fields.push({ ...member(parameter, name.text), type: type && readType(type), partial: true });
    assignments.push({ kind: "assignment", ...span, target, value: nameOf(name) });
  }
  value.body.statements.unshift(...assignments);
  return [...fields, { ...member(node, "constructor", value), constant: true }];
}
