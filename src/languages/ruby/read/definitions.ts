import type {
  Block,
  Declaration,
  Expression,
  FunctionForm,
  Parameter,
  Statement,
} from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { newScope, type Read, type RubyHandlers, within } from "./context.js";
import { readRescuable } from "./statements.js";

const VISIBILITY = /^(private|protected|public|module_function|private_class_method)$/;

export const definitions: RubyHandlers<Statement | Statement[]> = {
  method: declareMethod,
  singleton_method: declareMethod,
  class: declareClass,
  module: declareClass,
  singleton_class: readMembers,
};

function declare(node: SyntaxNode, name: SyntaxNode, value: Expression): Declaration {
  const variable = build.variable(name, name.text === "initialize" ? "constructor" : name.text);
  return build.declaration(node, [variable], { value, hoisted: true, exported: !isPrivate(node) });
}

/** A module's private methods are called by the classes that include it. */
function isPrivate(method: SyntaxNode): boolean {
  const call = method.parent?.type === "argument_list" ? method.parent.parent : undefined;
  const body = (call ?? method).parent;
  if (method.type !== "method" || body?.parent?.type !== "class") return false;
  const section = body.children.findLast(
    (line) => line.start < method.start && line.type === "identifier" && VISIBILITY.test(line.text),
  );
  return (call?.child("method") ?? section)?.text === "private";
}

function declareMethod(node: SyntaxNode, read: Read): Declaration {
  return declare(node, node.child("name") ?? node, readCallable(node, read));
}

function declareClass(node: SyntaxNode, read: Read): Declaration {
  const path = node.child("name") ?? node;
  const statements = readMembers(node, read);
  const heritage = [
    ...node.all("superclass").map((base) => read.inner(base)),
    ...statements.flatMap((statement) => mixinOf(statement) ?? []),
  ];
  const members = statements.filter((statement) => !mixinOf(statement));
  return declare(node, path.child("name") ?? path, {
    kind: "class",
    ...build.span(node),
    heritage,
    members,
  });
}

/** The module in `include Name` and its like. */
function mixinOf(statement: Statement): Expression | undefined {
  if (statement.kind !== "evaluation" || statement.value.kind !== "call") return undefined;
  const { callee, args } = statement.value;
  const mixes = callee.kind === "name" && /^(include|extend)$/.test(callee.name);
  const [only, another] = args;
  return mixes && !another && (only?.kind === "name" || only?.kind === "access") ? only : undefined;
}

function readMembers(node: SyntaxNode, read: Read): Statement[] {
  return within(read, newScope(), () => read.body(node).statements);
}

/** `private def …`, and `attr_reader` and its like as the methods that they define. */
export function readMacro(call: SyntaxNode, read: Read): Statement[] | undefined {
  const macro = call.child("receiver") ? "" : (call.child("method")?.text ?? "");
  const args = call.child("arguments")?.named ?? [];
  if (VISIBILITY.test(macro) && args[0]?.type.endsWith("method")) return read.statement(args[0]);
  const areNames = args.every(({ type }) => type === "simple_symbol");
  if (!/^attr_(reader|writer|accessor)$/.test(macro) || !areNames) return undefined;

  return args.flatMap((symbol) => {
    const name = symbol.text.slice(1);
    const field = { ...build.span(symbol), text: `@${name}` };
    const value = build.func(
      symbol,
      [],
      build.expressionBody(build.dot(symbol, build.self(symbol), field)),
    );
    const shared = { exported: true, partial: true };
    const reader = build.declaration(call, [build.variable(symbol, name)], { value, ...shared });
    const writable = build.declaration(call, [build.variable(symbol, field.text)], shared);
    return [macro === "attr_writer" ? [] : reader, macro === "attr_reader" ? [] : writable].flat();
  });
}

/** A method, a block or a lambda. */
export function readCallable(node: SyntaxNode, read: Read, givesLastValue = true): FunctionForm {
  const scope = newScope(node.type.endsWith("method") ? undefined : read.context.scope);
  return within(read, scope, () => {
    const list = node.child("parameters")?.named ?? [];
    const parameters = list.map((parameter) => readParameter(parameter, read));
    const lines = (node.type === "lambda" ? node.child("body") : node)?.child("body");
    let body = build.block({ start: node.end, end: node.end }, []);
    if (lines && /^(body_statement|block_body)$/.test(lines.type))
      body = readRescuable(lines, read);
    else if (lines) body = build.expressionBody(read.expression(lines));
    if (givesLastValue && node.child("name")?.text !== "initialize") returnLastValue(body);
    const outerNames = [...scope.outerNames];
    return build.func(node, parameters, body, outerNames.length > 0 ? { outerNames } : {});
  });
}

function readParameter(node: SyntaxNode, read: Read): Parameter {
  const namesIn = (part: SyntaxNode): SyntaxNode[] => {
    if (part.type === "identifier") return [part];
    return part.type === "destructured_parameter" ? part.named.flatMap(namesIn) : part.all("name");
  };
  const variables = namesIn(node).map((name, place) => {
    read.context.scope.locals.add(name.text);
    const isPart = node.type === "destructured_parameter";
    return { ...build.variable(name, name.text), ...(isPart && { path: [String(place)] }) };
  });
  return build.parameter(node, variables, {
    fallback: read.optional(node.child("value")),
    ...(/^(splat|forward)_/.test(node.type) && { collects: "positional" }),
    ...(node.type === "hash_splat_parameter" && { collects: "named" }),
  });
}

/** A function's value is that of the last statement that it runs. */
function returnLastValue(block: Block | undefined): void {
  const last = block?.statements.at(-1);
  if (!block || !last) return;
  const returning = (at: Statement | Expression, value: Expression): Statement => ({
    ...build.returnStatement(at, value),
    implicit: true,
  });
  if (last.kind === "evaluation") block.statements.splice(-1, 1, returning(last, last.value));
  else if (last.kind === "block") returnLastValue(last);
  else if (last.kind === "if") [last.whenTrue, last.whenFalse].forEach(returnLastValue);
  else if (last.kind === "attempt") [last.body, ...last.handlers].forEach(returnLastValue);
  else if (last.kind === "assignment") {
    // As in `@client ||= …`, the value is what the target then holds.
    const { target } = last;
    const end = { start: last.end, end: last.end };
    const isField =
      target.kind === "access" && target.object.kind === "self" && target.key.kind === "literal";
    const value = isField
      ? { ...target, ...end, object: build.self(end), key: { ...target.key, ...end } }
      : build.other(end);
    block.statements.push(returning(value, target.kind === "name" ? { ...target, ...end } : value));
  }
}
