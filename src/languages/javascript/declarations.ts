/** Functions, classes, enums, namespaces and types, as statements. */

import type { Entry, Expression, RecordForm, Statement } from "../core/forms.js";
import { readClass } from "./classes.js";
import { type TS, ts } from "./compiler.js";
import { readExpression, readKey } from "./expressions.js";
import { readFunction } from "./functions.js";
import { hasModifier, isExported, literal, mention, nameOf, other } from "./nodes.js";
import { spanOf, statementSpan } from "./nodes.js";
import { readStatements } from "./statements.js";
import { readMembers, readType, typesIn } from "./types.js";
import { variable } from "./variables.js";

export function readDeclaration(node: TS.Node): Statement[] | undefined {
  if (ts.isFunctionDeclaration(node)) {
    const value = readFunction(node);
    return node.body ? declare(node, node.name, value) : mention(node, [value]);
  }
  if (ts.isClassDeclaration(node)) return declare(node, node.name, readClass(node));
  if (ts.isEnumDeclaration(node)) return declare(node, node.name, readEnum(node));
  if (ts.isModuleDeclaration(node)) return readNamespace(node);
  if (!ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node)) return undefined;
  const type = ts.isTypeAliasDeclaration(node)
    ? readType(node.type)
    : readMembers(node, node.heritageClauses?.flatMap((clause) => clause.types) ?? []);
  return [
    { kind: "type-declaration", ...statementSpan(node), name: node.name.text, type },
    ...mention(node, node.typeParameters?.flatMap(typesIn) ?? []),
  ];
}

function declare(node: TS.Node, name: TS.Identifier | undefined, value: Expression): Statement[] {
  const span = spanOf(node);
  const byDefault = (it: Expression): Statement => ({
    kind: "export",
    ...span,
    name: "default",
    value: it,
  });
  if (!name) return [byDefault(value)];
  const declaration: Statement = {
    kind: "declaration",
    ...span,
    variables: [variable(name, name.text)],
    value,
    constant: true,
    hoisted: value.kind === "function",
    exported: isExported(node) || ts.isModuleDeclaration(node.parent),
  };
  const isDefault = hasModifier(node, ts.SyntaxKind.DefaultKeyword);
  return isDefault ? [declaration, byDefault(nameOf(name))] : [declaration];
}

function readEnum(node: TS.EnumDeclaration): RecordForm {
  let next: number | undefined = 0;
  const members = node.members.map((member): Entry => {
    const counted = next === undefined ? other(member) : literal(member, next);
    const value = member.initializer ? readExpression(member.initializer) : counted;
    next =
      value.kind === "literal" && typeof value.value === "number" ? value.value + 1 : undefined;
    return { kind: "entry", ...spanOf(member), key: readKey(member.name), value };
  });
  return { kind: "record", ...spanOf(node), members, notation: "literal" };
}

/** A namespace is what it compiles to: a function, called at once, that returns its exports. */
function readNamespace(node: TS.ModuleDeclaration): Statement[] {
  if (!node.body) return [];
  const span = spanOf(node.body);
  const statements = readStatements(
    ts.isModuleBlock(node.body) ? node.body.statements : [node.body],
  );
  if (!ts.isIdentifier(node.name) || node.flags & ts.NodeFlags.GlobalAugmentation) {
    return [{ kind: "block", ...spanOf(node), statements }];
  }
  const members = statements
    .flatMap((it) => (it.kind === "declaration" && it.exported ? it.variables : []))
    .map(({ start, end, name }): Entry => ({
      kind: "entry",
      start,
      end,
      key: { kind: "literal", start, end, value: name },
      value: { kind: "name", start, end, name },
    }));
  const close = { start: span.end - 1, end: span.end };
  const value = { kind: "record", ...close, members, notation: "builder" } as const;
  statements.push({ kind: "return", ...close, value, implicit: true });
  const body = { kind: "block", ...span, statements } as const;
  const callee: Expression = { kind: "function", ...span, parameters: [], body };
  return declare(node, node.name, { kind: "call", ...span, callee, args: [] });
}
