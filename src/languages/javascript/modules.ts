/** Imports and exports, in ES and CommonJS form. */

import type { Export, Import, Imports, Statement } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { readExpression } from "./expressions.js";
import { isExported, nameOf, present, propertyName, spanOf, statementSpan } from "./nodes.js";
import { entity } from "./types.js";
import { variable } from "./variables.js";

export function readModuleSyntax(node: TS.Node): Statement[] | undefined {
  if (ts.isImportDeclaration(node)) {
    return [imports(node, node.moduleSpecifier, importedNames(node.importClause))];
  }
  if (ts.isImportEqualsDeclaration(node)) return [readImportEquals(node)];
  if (ts.isExportDeclaration(node)) return readExports(node);
  if (ts.isExportAssignment(node)) {
    return [exported(node, node.isExportEquals ? "*" : "default", node.expression)];
  }
  if (ts.isVariableStatement(node)) return readRequire(node);
  return ts.isExpressionStatement(node) ? readCommonExport(node) : undefined;
}

function imports(node: TS.Node, specifier: TS.Expression, names: Import[]): Imports {
  const module = ts.isStringLiteralLike(specifier) ? specifier.text : "";
  return { kind: "imports", ...statementSpan(node), module, names };
}

function imported(node: TS.Node, name: string, local?: string): Import {
  return { kind: "import", ...spanOf(node), imported: name, local };
}

function specified(node: TS.ImportSpecifier | TS.ExportSpecifier): Import {
  return imported(node, (node.propertyName ?? node.name).text, node.name.text);
}

function exported(node: TS.Node, name: string, value: TS.Expression): Export {
  return { kind: "export", ...statementSpan(node), name, value: readExpression(value) };
}

function importedNames(clause: TS.ImportClause | undefined): Import[] {
  const { name, namedBindings: rest } = clause ?? {};
  const first = name ? [imported(name, "default", name.text)] : [];
  if (!rest) return first;
  if (ts.isNamespaceImport(rest)) return [...first, imported(rest, "*", rest.name.text)];
  return [...first, ...rest.elements.map(specified)];
}

function readImportEquals(node: TS.ImportEqualsDeclaration): Statement {
  const { name, moduleReference: reference } = node;
  if (ts.isExternalModuleReference(reference)) {
    return imports(node, reference.expression, [imported(name, "*", name.text)]);
  }
  return {
    kind: "declaration",
    ...statementSpan(node),
    variables: [variable(name, name.text)],
    value: entity(reference),
    constant: true,
    exported: isExported(node),
  };
}

function readExports(node: TS.ExportDeclaration): Statement[] {
  const { exportClause: clause, moduleSpecifier: from } = node;
  const elements = clause && ts.isNamedExports(clause) ? clause.elements : undefined;
  if (from) {
    const local = clause && ts.isNamespaceExport(clause) ? clause.name.text : undefined;
    const names = elements?.map(specified) ?? [imported(clause ?? node, "*", local)];
    return [{ ...imports(node, from, names), reexport: true }];
  }
  return (elements ?? []).map((element) => ({
    kind: "export",
    ...statementSpan(node),
    name: element.name.text,
    value: nameOf(element.propertyName ?? element.name),
  }));
}

/** `const … = require("m")` and `const … = await import("m")`, where the names are plain. */
function readRequire(node: TS.VariableStatement): Statement[] | undefined {
  const { declarations, flags } = node.declarationList;
  const [only] = declarations;
  if (!only?.initializer || only.type || declarations.length > 1) return undefined;
  if (isExported(node) || (flags & ts.NodeFlags.BlockScoped) === Number(ts.NodeFlags.Let)) {
    return undefined;
  }
  const { name, initializer } = only;
  const access = ts.isPropertyAccessExpression(initializer) ? initializer : undefined;
  const specifier = loadedModule(access?.expression ?? initializer);
  if (!specifier) return undefined;
  if (ts.isIdentifier(name)) {
    return [imports(node, specifier, [imported(name, access?.name.text ?? "*", name.text)])];
  }
  if (access || !ts.isObjectBindingPattern(name)) return undefined;
  const names = name.elements.map((element) => {
    const key = propertyName(element.propertyName ?? element.name);
    if (key === undefined || element.initializer || element.dotDotDotToken) return undefined;
    return ts.isIdentifier(element.name) ? imported(element, key, element.name.text) : undefined;
  });
  return names.includes(undefined) ? undefined : [imports(node, specifier, present(names))];
}

function loadedModule(node: TS.Expression): TS.Expression | undefined {
  if (ts.isParenthesizedExpression(node)) return loadedModule(node.expression);
  const call = ts.isAwaitExpression(node) ? node.expression : node;
  if (!ts.isCallExpression(call) || call.arguments.length !== 1) return undefined;
  const loads = call.expression.getText() === (call === node ? "require" : "import");
  return loads ? call.arguments.find(ts.isStringLiteralLike) : undefined;
}

function readCommonExport(node: TS.ExpressionStatement): Statement[] | undefined {
  const { expression } = node;
  if (!ts.isSourceFile(node.parent) || !ts.isBinaryExpression(expression)) return undefined;
  if (expression.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return undefined;
  const target = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/.exec(
    expression.left.getText(),
  );
  return target ? [exported(node, target[1] ?? "*", expression.right)] : undefined;
}
