import { unescaped } from "../../core/c-family/expressions.js";
import type { Expression } from "../../core/forms.js";
import { build, type Reader, type SyntaxNode } from "../../core/tree-sitter/index.js";

const TEXT = /^(string_content|escape_sequence|nowdoc_string)$/;

export function readSingleQuoted(node: SyntaxNode): Expression {
  const content = node.text.slice(node.text.indexOf("'") + 1, -1);
  return build.literal(node, content.replace(/\\([\\'])/g, "$1"));
}

export function readDoubleQuoted(node: SyntaxNode, read: Reader): Expression {
  const parts = node.named.map((part) => {
    if (part.type === "escape_sequence") return build.literal(part, unescaped(part.text));
    return TEXT.test(part.type) ? build.literal(part, part.text) : readHole(part, read);
  });
  return build.template(node, parts);
}

/** Its text depends on the closing marker's indentation, so only the names in it are read. */
export function readHeredoc(node: SyntaxNode, read: Reader): Expression {
  const holes = node.child("value")?.named.filter((part) => !TEXT.test(part.type)) ?? [];
  return build.other(
    node,
    holes.map((hole) => readHole(hole, read)),
  );
}

/** In a string, `${a}` is the variable `$a`. */
function readHole(hole: SyntaxNode, read: Reader): Expression {
  const name = hole.type === "dynamic_variable_name" ? hole.find("name") : undefined;
  return name ? build.name(hole, `$${name.text}`) : read.expression(hole);
}
