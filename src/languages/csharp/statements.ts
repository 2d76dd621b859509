import { readAssignment } from "../core/c-family/expressions.js";
import {
  commonStatements,
  opaqueDeclaration,
  readScoped,
  readTry,
  variableOf,
} from "../core/c-family/statements.js";
import type { Imports, Statement } from "../core/forms.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { keyOf } from "../core/tree.js";
import { readClass, readMethod, readProperty, readVariables } from "./declarations.js";
import { readSwitch } from "./switches.js";

function readUsing(node: SyntaxNode): Imports {
  const module = node.named.at(-1)?.text.replace(/^global::/, "") ?? "";
  const local = node.child("name")?.text;
  const name = { kind: "import", ...build.span(node), imported: "*", local } as const;
  return { kind: "imports", ...build.span(node), module, names: [name] };
}

/** `map.Add("key", value);` and `map.Remove("key");` are writes like the indexer's. */
function readExpressionStatement(node: SyntaxNode, read: Reader): Statement {
  const [written] = node.named;
  if (written?.type === "assignment_expression") return readAssignment(written, read, node);
  const call = read.inner(node);
  if (call.kind !== "call" || call.callee.kind !== "access") return build.evaluation(node, call);

  const [key, value] = call.args;
  if (key?.kind === "literal" && typeof key.value === "string") {
    const target = build.index(build.between(call, key), call.callee.object, key);
    const method = `${keyOf(call.callee)}/${call.args.length}`;
    if (method === "Remove/1") return { kind: "deletion", ...build.span(node), target };
    if (method === "Add/2" && value && value.kind !== "spread") {
      return build.assignment(node, target, value, { setter: true });
    }
  }
  return build.evaluation(node, call);
}

function readForeach(node: SyntaxNode, read: Reader): Statement {
  const left = node.child("left");
  const body = read.body(node);
  if (left?.type === "tuple_pattern") {
    body.statements.unshift(...left.all("name").map((name) => opaqueDeclaration(name)));
  }
  const variables = left?.type === "identifier" ? [variableOf(left)] : [];
  return build.loop(node, body, { variables, over: read.field(node, "right") });
}

/** Either side of `#if` may be compiled. Among members there is no flow, so both sides are there. */
function readDirective(node: SyntaxNode, read: Reader): Statement[] {
  const own = node.named.filter(({ field }) => !field).flatMap((child) => read.statement(child));
  const alternative = node.child("alternative");
  const rest = alternative ? readDirective(alternative, read) : [];
  const declares = [...own, ...rest].some(
    ({ kind }) => kind === "declaration" || kind === "imports",
  );
  if (declares || node.type === "preproc_else") return [...own, ...rest];
  const [whenTrue, whenFalse] = [build.block(node, own), build.block(alternative ?? node, rest)];
  return [
    build.ifStatement(node, build.other(node.child("condition") ?? node), whenTrue, whenFalse),
  ];
}

const nothing = () => [];

export const statements: Handlers<Statement | Statement[]> = {
  ...commonStatements,
  using_directive: readUsing,
  global_statement: (node, read) => read.statementsIn(node),
  namespace_declaration: (node, read) =>
    node.all("body").flatMap((body) => read.statementsIn(body)),
  file_scoped_namespace_declaration: nothing,
  preproc_region: nothing,
  preproc_endregion: nothing,
  preproc_pragma: nothing,
  preproc_nullable: nothing,
  preproc_if: readDirective,
  class_declaration: readClass,
  struct_declaration: readClass,
  record_declaration: readClass,
  interface_declaration: readClass,
  enum_declaration: readClass,
  method_declaration: readMethod,
  constructor_declaration: readMethod,
  local_function_statement: readMethod,
  property_declaration: readProperty,
  field_declaration: readVariables,
  local_declaration_statement: readVariables,
  variable_declaration: readVariables,
  expression_statement: readExpressionStatement,
  foreach_statement: readForeach,
  switch_statement: readSwitch,
  try_statement: (node, read) => readTry(node, read, "catch_declaration"),
  using_statement: readScoped,
  lock_statement: readScoped,
};
