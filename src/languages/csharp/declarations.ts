import { basesIn, classDeclaration } from "../core/c-family/classes.js";
import { functionBody, opaqueDeclaration, variableOf } from "../core/c-family/statements.js";
import type { Declaration, FunctionForm, Parameter, Statement } from "../core/forms.js";
import { meaning } from "../core/meanings.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { optionalType } from "./types.js";

function has(node: SyntaxNode | undefined, ...modifiers: string[]): boolean {
  return node?.filter("modifier").some(({ text }) => modifiers.includes(text)) ?? false;
}

/** Members are private by default, but a partial class goes on in other files. */
function isExported(node: SyntaxNode): boolean {
  if (has(node, "public", "protected", "internal")) return true;
  if (node.type.startsWith("local_")) return false;
  let owner = node.parent;
  while (owner && !owner.type.endsWith("_declaration")) owner = owner.parent;
  const isCalledFromOutside = node.find("attribute_list", "explicit_interface_specifier");
  return !!isCalledFromOutside || has(owner, "partial") || owner?.type === "interface_declaration";
}

/** The constructor of a partial class may be in another file. */
const isSetElsewhere = (member: SyntaxNode): boolean =>
  has(member.parent?.parent, "partial") && !has(member, "static");

/** `node` is a statement or a field, or the bare list of variables in a `for` or a `using`. */
export function readVariables(node: SyntaxNode, read: Reader): Declaration[] {
  const list = node.find("variable_declaration") ?? node;
  const declarators = list.filter("variable_declarator");
  return declarators.map((declarator) => {
    const tuple = declarator.find("tuple_pattern");
    const value = read.optional(declarator.find("=") && declarator.named.at(-1));
    return build.declaration(node, (tuple ?? declarator).all("name").map(variableOf), {
      value: tuple && value ? meaning(build.other(value, [value]), value) : value,
      type: optionalType(list.child("type")),
      constant: has(node, "const") || (has(node, "readonly") && !isSetElsewhere(node)),
      exported: list !== node && isExported(node),
      partial: declarators.length > 1 || list === node || node.find("using") !== undefined,
    });
  });
}

function readParameters(list: SyntaxNode | undefined, read: Reader): Parameter[] {
  if (!list) return [];
  if (list.type === "implicit_parameter") return [build.parameter(list, [variableOf(list)])];
  const parameters = list.filter("parameter").map((node) =>
    build.parameter(node, node.all("name").map(variableOf), {
      type: optionalType(node.child("type")),
      fallback: read.optional(node.find("=") && node.named.at(-1)),
    }),
  );
  // The grammar puts a `params` parameter directly in the list.
  const rest = list
    .all("name")
    .map((name) => build.parameter(name, [variableOf(name)], { collects: "positional" }));
  return [...parameters, ...rest];
}

export function readFunction(node: SyntaxNode, read: Reader): FunctionForm {
  const attributes = node.filter("attribute_list").map((list) => read.other(list));
  const body = functionBody(node, read);
  const delegated = node.find("constructor_initializer");
  if (delegated) body.statements.unshift(build.evaluation(delegated, read.other(delegated)));
  return build.func(node, readParameters(node.child("parameters"), read), body, {
    returnType: optionalType(node.child("returns") ?? node.child("type")),
    decorators: attributes.length > 0 ? attributes : undefined,
  });
}

export function readMethod(node: SyntaxNode, read: Reader): Declaration {
  const name = node.child("name") ?? node;
  const isConstructor = node.type === "constructor_declaration";
  return build.declaration(
    node,
    [build.variable(name, isConstructor ? "constructor" : name.text)],
    {
      value: node.child("body") ? readFunction(node, read) : read.other(node),
      constant: true,
      hoisted: true,
      exported: isConstructor || isExported(node),
    },
  );
}

/** One that only computes its value is a getter; one with no code is a field. */
export function readProperty(node: SyntaxNode, read: Reader): Declaration {
  const accessors = node.child("accessors")?.named ?? [];
  const coded = accessors.filter((accessor) => accessor.child("body"));
  const isOverridable = has(node, "virtual", "abstract", "override");
  const isReadOnly = accessors.length <= 1 && !isOverridable;

  let value = read.optional(node.child("value"));
  if (value && accessors.length === 0) {
    value = build.func(value, [], build.expressionBody(value), { getter: true });
  }
  const functions = coded.map((accessor) => readFunction(accessor, read));
  const [getter] = functions;
  if (getter && isReadOnly && !value) value = { ...getter, getter: true };
  else if (getter || isOverridable)
    value = build.other(node, [...functions, ...(value ? [value] : [])]);

  return build.declaration(node, node.all("name").map(variableOf), {
    value,
    type: optionalType(node.child("type")),
    constant: isReadOnly && (value?.kind === "function" || !isSetElsewhere(node)),
    exported: isExported(node),
  });
}

export function readClass(node: SyntaxNode, read: Reader): Statement {
  const heritage = node
    .filter("attribute_list", "base_list")
    .flatMap((part) => basesIn(part, read));
  const parameters = node.find("parameter_list")?.filter("parameter") ?? [];
  const captured = parameters.flatMap((parameter) => {
    const value = build.other(parameter, read.nodes(parameter.named.filter(({ field }) => !field)));
    return parameter.all("name").map((name) => opaqueDeclaration(name, { value, exported: true }));
  });
  const body = node.child("body");
  const members = [...captured, ...(body ? read.statementsIn(body) : [])];
  return classDeclaration(node, heritage, members, has(node, "partial"));
}
