import { basesIn, classDeclaration } from "../core/c-family/classes.js";
import { functionBody, opaqueDeclaration, variableOf } from "../core/c-family/statements.js";
import type {
  Block,
  Declaration,
  Expression,
  FunctionForm,
  Parameter,
  Statement,
  Variable,
} from "../core/forms.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { walk } from "../core/tree.js";
import { readSetters } from "./builders.js";
import { optionalType } from "./types.js";

function annotationsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.find("modifiers")?.named ?? [];
}

function has(node: SyntaxNode, ...modifiers: string[]): boolean {
  return node.find("modifiers")?.find(...modifiers) !== undefined;
}

function isExported(node: SyntaxNode): boolean {
  if (node.parent?.type === "program") return has(node, "public", "protected");
  return node.type !== "local_variable_declaration" && !has(node, "private");
}

export function readVariables(node: SyntaxNode, read: Reader): Declaration[] {
  const declarators = node.all("declarator");
  const isField = node.type === "field_declaration";
  // Annotations on a field or its class can inject a value or generate a setter.
  const isInjected = isField && annotationsOf(node).length > 0 && !has(node, "static");
  const constant = (has(node, "final") && !isInjected) || node.type === "constant_declaration";
  const isOpen =
    isField && !constant && (isInjected || annotationsOf(node.parent?.parent).length > 0);
  return declarators.map((declarator) =>
    build.declaration(node, declarator.all("name").map(variableOf), {
      value: read.optional(declarator.child("value")),
      type: optionalType(node.child("type")),
      constant,
      exported: isExported(node) || isOpen,
      partial: declarators.length > 1,
    }),
  );
}

function readParameter(node: SyntaxNode): Parameter {
  const rest = node.find("variable_declarator");
  const name = (rest ?? node).child("name") ?? node;
  const type = optionalType(rest ? node.named.at(-2) : node.child("type"));
  return build.parameter(node, [variableOf(name)], { type, collects: rest && "positional" });
}

export function readFunction(node: SyntaxNode, read: Reader): FunctionForm {
  const list = node.child("parameters");
  const parameters = list?.type === "identifier" ? [list] : (list?.named ?? []);
  const annotations = annotationsOf(node).map((annotation) => read.other(annotation));
  const written = node.child("body");
  const setters = written && readSetters(written, read);
  const body = setters ? build.block(written, setters, true) : functionBody(node, read);
  const thrown = node.find("throws");
  if (thrown) body.statements.unshift(build.evaluation(thrown, read.other(thrown)));
  return build.func(node, parameters.map(readParameter), body, {
    returnType: optionalType(node.child("type")),
    decorators: annotations.length > 0 ? annotations : undefined,
  });
}

export function readMethod(node: SyntaxNode, read: Reader): Declaration {
  const name = node.child("name") ?? node;
  const isMethod = node.type === "method_declaration";
  return build.declaration(node, [build.variable(name, isMethod ? name.text : "constructor")], {
    value: node.child("body") ? readFunction(node, read) : read.other(node),
    constant: true,
    hoisted: true,
    exported: !isMethod || isExported(node),
  });
}

export function readClass(node: SyntaxNode, read: Reader): Statement {
  const body = node.child("body");
  const heritage = node.named
    .filter(({ field }) => field !== "name" && field !== "body")
    .flatMap((part) => basesIn(part, read))
    .filter((part) => part.kind !== "other" || part.children.length > 0);
  const components = (node.child("parameters")?.named ?? [])
    .flatMap((component) => component.all("name"))
    .map((name) => opaqueDeclaration(name, { exported: true }));
  return classDeclaration(node, heritage, [
    ...components,
    ...(body ? read.statementsIn(body) : []),
  ]);
}

export function readAnonymousClass(node: SyntaxNode, read: Reader): Expression {
  const base = node.parent?.child("type");
  const heritage = base ? basesIn(base, read) : [];
  return { kind: "class", ...build.span(node), heritage, members: read.statementsIn(node) };
}

/** Java keeps methods and variables apart, so a method that shares a name is called `name()`. */
export function separateMethods(body: Block): void {
  const methods = new Set<Variable>();
  const classes = new Set<Variable>();
  const variables = new Set<string>();
  walk(body, (node) => {
    const isMethod = node.kind === "declaration" && node.hoisted;
    if (isMethod) for (const variable of node.variables) methods.add(variable);
    // A call of a class's name makes an instance.
    if (node.kind === "declaration" && node.value?.kind === "class")
      for (const variable of node.variables) classes.add(variable);
    if (node.kind === "variable" && !methods.has(node) && !classes.has(node))
      variables.add(node.name);
  });
  const apart = (name: string) => (variables.has(name) ? `${name}()` : name);
  for (const method of methods) method.name = apart(method.name);
  walk(body, (node) => {
    if (node.kind !== "call") return;
    const { callee } = node;
    if (callee.kind === "name") callee.name = apart(callee.name);
    if (
      callee.kind === "access" &&
      callee.object.kind === "self" &&
      callee.key.kind === "literal"
    ) {
      callee.key.value = apart(String(callee.key.value));
    }
  });
}
