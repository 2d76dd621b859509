import type { TypeField, TypeForm } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";

/** A pointer is read as what it points to. */
export function readType(node: SyntaxNode): TypeForm {
  switch (node.type) {
    case "type_identifier":
    case "qualified_type":
      if (node.text === "any") return build.typeOfShape(node, "open");
      return build.typeReference(node, node.text);
    case "pointer_type":
    case "parenthesized_type":
      return node.named[0] ? readType(node.named[0]) : build.typeOfShape(node, "other");
    case "map_type":
    case "interface_type":
      return build.typeOfShape(node, "open", node.named.map(readType));
    case "struct_type":
      return { kind: "type", ...build.span(node), shape: "record", fields: fieldsOf(node) };
    case "identifier":
      return {
        kind: "type",
        ...build.span(node),
        shape: "query",
        value: build.name(node, node.text),
      };
    default:
      return build.typeOfShape(node, "other", node.named.map(readType));
  }
}

function fieldsOf(struct: SyntaxNode): TypeField[] {
  const fields = struct.find("field_declaration_list")?.filter("field_declaration") ?? [];
  return fields.flatMap((field) => {
    const type = field.child("type");
    if (!type) return [];
    const names = field.all("name").map((name) => name.text);
    // An embedded field is named after its type.
    if (names.length === 0) names.push(type.text.replace(/^.*\./, ""));
    return names.map((name) => ({ name, type: readType(type) }));
  });
}

export function optionalType(node: SyntaxNode | undefined): TypeForm | undefined {
  return node && readType(node);
}
