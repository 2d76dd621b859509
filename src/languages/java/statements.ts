import { readAssignment } from "../core/c-family/expressions.js";
import { commonStatements, readScoped, readTry, variableOf } from "../core/c-family/statements.js";
import type { Imports, Statement } from "../core/forms.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { readNewChild, readSetters } from "./builders.js";
import { readClass, readMethod, readVariables } from "./declarations.js";
import { readSwitch } from "./switches.js";
import { argumentsOf, methodOf } from "./trees.js";
import { optionalType } from "./types.js";

function readImport(node: SyntaxNode): Imports {
  const path = node.named[0] ?? node;
  const isWildcard = node.find("asterisk") !== undefined;
  const last = isWildcard ? undefined : path.child("name");
  const module = (last ? path.child("scope") : path)?.text ?? "";
  const name = { kind: "import", imported: last?.text ?? "*", local: last?.text } as const;
  return {
    kind: "imports",
    ...build.span(node),
    module,
    names: [{ ...name, ...build.span(path) }],
  };
}

function readExpressionStatement(node: SyntaxNode, read: Reader): Statement | Statement[] {
  const setters = readSetters(node, read);
  if (setters) return setters;
  const [value] = node.named;
  if (value?.type === "assignment_expression") return readAssignment(value, read, node);
  if (value?.type === "switch_expression") return readSwitch(value, read);
  const [key, other] = value && methodOf(value) === "remove" ? argumentsOf(value) : [];
  if (value?.child("object") && key?.type === "string_literal" && !other) {
    const target = build.index(value, read.field(value, "object"), read.expression(key));
    return { kind: "deletion", ...build.span(node), target };
  }
  return build.evaluation(node, read.inner(node));
}

/** `var child = parent.putObject("key");` declares an object and then stores it. */
function readLocals(node: SyntaxNode, read: Reader): Statement[] {
  const [declarator, other] = node.all("declarator");
  const [name, written] = [declarator?.child("name"), declarator?.child("value")];
  const child = !other && written && readNewChild(written, read);
  if (!child || !name) return readVariables(node, read);
  const type = optionalType(node.child("type"));
  const end = { start: node.end - 1, end: node.end };
  return [
    build.declaration({ start: node.start, end: end.start }, [variableOf(name)], {
      value: child.value,
      type,
      partial: true,
    }),
    build.assignment(end, child.target, build.name(end, name.text), {
      setter: true,
      partial: true,
    }),
  ];
}

function readAttempt(node: SyntaxNode, read: Reader): Statement {
  const attempt = readTry(node, read, "catch_formal_parameter");
  const resources = node.child("resources");
  return resources ? build.block(node, [...read.statementsIn(resources), attempt]) : attempt;
}

const inline = (node: SyntaxNode, read: Reader) => read.statementsIn(node);

export const statements: Handlers<Statement | Statement[]> = {
  ...commonStatements,
  package_declaration: () => [],
  import_declaration: readImport,
  class_declaration: readClass,
  interface_declaration: readClass,
  enum_declaration: readClass,
  record_declaration: readClass,
  enum_body_declarations: inline,
  static_initializer: inline,
  method_declaration: readMethod,
  constructor_declaration: readMethod,
  compact_constructor_declaration: readMethod,
  field_declaration: readVariables,
  constant_declaration: readVariables,
  local_variable_declaration: readLocals,
  expression_statement: readExpressionStatement,
  switch_expression: readSwitch,
  try_statement: readAttempt,
  try_with_resources_statement: readAttempt,
  synchronized_statement: readScoped,
  resource: (node, read) =>
    node.child("name") &&
    build.declaration(node, node.all("name").map(variableOf), {
      value: read.field(node, "value"),
      type: optionalType(node.child("type")),
      constant: true,
      partial: true,
    }),
  enhanced_for_statement: (node, read) =>
    build.loop(node, read.body(node), {
      variables: node.all("name").map(variableOf),
      over: read.field(node, "value"),
      header: read.nodes(node.all("type")),
    }),
};
