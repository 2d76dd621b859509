import { opaqueDeclaration, variableOf } from "../core/c-family/statements.js";
import type { Declaration, FunctionForm, Parameter } from "../core/forms.js";
import { operation } from "../core/meanings.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { optionalType } from "./types.js";

function readParameters(list: SyntaxNode | undefined): Parameter[] {
  return (list?.named ?? []).flatMap((group) => {
    const collects = group.type === "variadic_parameter_declaration" ? "positional" : undefined;
    const names = group.all("name").map((name) => [variableOf(name)]);
    return (names.length > 0 ? names : [[]]).map((variables) =>
      build.parameter(group, variables, { type: optionalType(group.child("type")), collects }),
    );
  });
}

function resultsOf(node: SyntaxNode): Parameter[] {
  const result = node.child("result");
  if (result?.type === "parameter_list") return readParameters(result);
  return result ? [build.parameter(result, [], { type: optionalType(result) })] : [];
}

/** The receiver and the named results are declared at the start of the body. */
export function readFunction(node: SyntaxNode, read: Reader): FunctionForm {
  const receiver = receiverOf(node);
  const locals: Declaration[] = resultsOf(node)
    .filter(({ variables }) => variables.length > 0)
    .map((result) =>
      build.declaration(result, result.variables, { type: result.type, partial: true }),
    );
  if (receiver?.name) {
    const value = operation(receiver.name, "receiver");
    locals.unshift(opaqueDeclaration(receiver.name, { value, type: optionalType(receiver.type) }));
  }
  const body = read.body(node);
  body.statements.unshift(...locals);

  // Callers see the first result; the other results' types only need to stay visible.
  const [returnType, ...others] = resultsOf(node).flatMap(({ type }) => type ?? []);
  const [first] = others;
  if (first) body.statements.unshift(build.evaluation(first, build.other(first, others)));
  return build.func(node, readParameters(node.child("parameters")), body, {
    returnType,
    ...(receiver && { receiver: /\w+/.exec(receiver.type?.text ?? "")?.[0] ?? "" }),
  });
}

function receiverOf(node: SyntaxNode) {
  const receiver = node.child("receiver")?.named[0];
  return receiver && { name: receiver.child("name"), type: receiver.child("type") };
}

export function readNamedFunction(node: SyntaxNode, read: Reader): Declaration | undefined {
  const name = node.child("name");
  if (!name) return undefined;
  const details = { value: readFunction(node, read), constant: true, hoisted: true };
  return build.declaration(node, [variableOf(name)], details);
}

/** The names that a bare `return` gives back. */
export function namedResults(statement: SyntaxNode): string[] {
  let owner = statement.parent;
  while (owner && !owner.child("parameters")) owner = owner.parent;
  const groups = owner?.child("result")?.named ?? [];
  return groups
    .flatMap((group) => (group.type === "parameter_declaration" ? group.all("name") : []))
    .map(({ text }) => text);
}
