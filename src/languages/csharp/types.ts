import type { TypeForm } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";

export const MAP_TYPE = /(^|\.)(\w*Dictionary|JsonObject|JObject|ExpandoObject|Hashtable)$/;

/** The name without its type arguments or its `?`. */
export function typeNameOf(node: SyntaxNode): string {
  return node.text.replace(/[<?].*$/s, "");
}

function readType(node: SyntaxNode): TypeForm {
  const [inner] = node.named;
  if (inner && node.type === "nullable_type") return readType(inner);
  if (node.type === "array_type" || node.type === "tuple_type") {
    const parts = node.named.map((part) => part.child("type") ?? part);
    return build.typeOfShape(node, "other", parts.map(readType));
  }
  const name = typeNameOf(node);
  const args = (node.child("name") ?? node).find("type_argument_list")?.named.map(readType) ?? [];
  const isOpen = name === "object" || name === "dynamic" || MAP_TYPE.test(name);
  return isOpen ? build.typeOfShape(node, "open", args) : build.typeReference(node, name, args);
}

/** `var` declares no type. */
export function optionalType(node: SyntaxNode | undefined): TypeForm | undefined {
  return node && node.type !== "implicit_type" ? readType(node) : undefined;
}

const FUNCTIONS =
  /^(method_declaration|local_function_statement|property_declaration)$|^(lambda|anonymous_method)_/;

/** Each of these gives its arms the type that it must have itself. */
const PASSES_TYPE =
  /^((conditional|parenthesized|binary|switch)_expression|switch_expression_arm)$/;

/** The type that `new()` builds, where the declaration or the function around it says. */
export function targetTypeOf(node: SyntaxNode): SyntaxNode | undefined {
  let above = node.parent;
  while (above && PASSES_TYPE.test(above.type)) above = above.parent;
  if (above?.type === "variable_declarator") return above.parent?.child("type");
  // A member is taken to be named after its type, as most are.
  const isMember = above?.parent?.type === "initializer_expression";
  if (isMember && above?.child("left")?.type === "identifier") return above.child("left");
  if (
    !/^(return_statement|arrow_expression_clause|property_declaration)$/.test(above?.type ?? "")
  ) {
    return undefined;
  }
  while (above && !FUNCTIONS.test(above.type)) above = above.parent;
  const type = above?.child("returns") ?? above?.child("type");
  const isTask = type && /^(Value)?Task$/.test(typeNameOf(type));
  return isTask ? type.find("type_argument_list")?.named[0] : type;
}
