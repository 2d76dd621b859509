import type { Block, Declaration, Expression, FunctionForm, Parameter } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { readAnnotation } from "./annotations.js";
import { isExported, lastName, within, type Read, type PythonScope } from "./context.js";
import { suiteOf } from "./suite.js";

const GETTERS = new Set(["property", "cached_property"]);
/** These change how a method is bound, and never call it themselves. */
const BINDERS = new Set([...GETTERS, "staticmethod", "classmethod"]);

/** The expressions of a definition's decorators. */
export function decoratorsOf(definition: SyntaxNode): SyntaxNode[] {
  const { parent } = definition;
  if (parent?.type !== "decorated_definition") return [];
  return parent.filter("decorator").flatMap((decorator) => decorator.named);
}

/** The statement that a definition is, with its decorators. */
export function statementOf(definition: SyntaxNode): SyntaxNode {
  return definition.parent?.type === "decorated_definition" ? definition.parent : definition;
}

export function declareDefinition(
  definition: SyntaxNode,
  name: SyntaxNode,
  value: Expression,
  read: Read,
): Declaration {
  const variable = build.variable(name, name.text === "__init__" ? "constructor" : name.text);
  const details = { value, hoisted: true, exported: isExported(name.text, read) };
  return build.declaration(statementOf(definition), [variable], details);
}

export function readFunction(node: SyntaxNode, read: Read): Declaration | undefined {
  const name = node.child("name");
  if (!name) return undefined;
  const decorators = decoratorsOf(node);
  const names = decorators.map((decorator) => lastName(decorator.text));
  const { kind } = read.context.scope;
  const isMethod = (kind === "class" || kind === "enum") && !names.includes("staticmethod");

  const value: FunctionForm = {
    ...readCallable(node, isMethod, read, () => suiteOf(node, read)),
    ...build.span(statementOf(node)),
    returnType: readAnnotation(node.child("return_type"), read),
  };
  const wrappers = decorators.filter((decorator) => !BINDERS.has(lastName(decorator.text)));
  if (wrappers.length > 0) value.decorators = wrappers.map((wrapper) => read.expression(wrapper));
  if (names.some((decorator) => GETTERS.has(decorator))) value.getter = true;
  return declareDefinition(node, name, value, read);
}

export function readLambda(node: SyntaxNode, read: Read): FunctionForm {
  return readCallable(node, false, read, () => build.expressionBody(read.field(node, "body")));
}

function readCallable(
  node: SyntaxNode,
  isMethod: boolean,
  read: Read,
  readBody: () => Block,
): FunctionForm {
  const parameters = (node.child("parameters")?.named ?? [])
    .filter((parameter) => !parameter.type.endsWith("_separator"))
    .map((parameter) => readParameter(parameter, read));

  let { receiver } = read.context.scope;
  if (isMethod) receiver = parameters[0]?.collects ? undefined : nameOf(parameters.shift());
  else if (parameters.some((parameter) => nameOf(parameter) === receiver)) receiver = undefined;

  const scope: PythonScope = { kind: "function", receiver, outerNames: [] };
  const body = within(read, scope, readBody);
  const { outerNames } = scope;
  return build.func(node, parameters, body, outerNames.length > 0 ? { outerNames } : {});
}

function nameOf(parameter: Parameter | undefined): string | undefined {
  return parameter?.variables[0]?.name;
}

function readParameter(node: SyntaxNode, read: Read): Parameter {
  let name = node;
  while (name.named[0]) name = name.named[0];
  const stars = node.source.slice(node.start, name.start).trim();
  return build.parameter(node, [build.variable(name, name.text)], {
    type: readAnnotation(node.child("type"), read),
    fallback: read.optional(node.child("value")),
    ...(stars === "*" && { collects: "positional" }),
    ...(stars === "**" && { collects: "named" }),
  });
}
