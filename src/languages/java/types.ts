import type { TypeForm } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";

export const MAP_TYPE = /^(java\.util\.)?(\w*Map|JSONObject|JsonObject|ObjectNode)$/;

/** The name without its type arguments. */
export function typeNameOf(node: SyntaxNode | undefined): string {
  return node?.text.replace(/<.*$/s, "") ?? "";
}

function readType(node: SyntaxNode): TypeForm {
  const name = typeNameOf(node);
  const args = node.find("type_arguments")?.named.map(readType) ?? [];
  if (name === "Object" || MAP_TYPE.test(name)) {
    // The reference keeps the name of the imported map visible.
    return build.typeOfShape(node, "open", [build.typeReference(node, name), ...args]);
  }
  if (node.type === "array_type" || node.type === "wildcard") {
    return build.typeOfShape(node, "other", node.named.map(readType));
  }
  return build.typeReference(node, name, args);
}

/** `var` declares no type. */
export function optionalType(node: SyntaxNode | undefined): TypeForm | undefined {
  return node && node.text !== "var" ? readType(node) : undefined;
}
