import { unescaped } from "../../core/c-family/expressions.js";
import type { Expression } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import type { Read } from "./context.js";

const UNESCAPED = /^(:?'|%[qsiw])/;

/** A string, a quoted symbol, a word of `%w[]`, or strings side by side. */
export function readString(node: SyntaxNode, read: Read): Expression {
  const pieces = node.type === "chained_string" ? node.named : [node];
  return build.template(
    node,
    pieces.flatMap((piece) => partsOf(piece, read)),
  );
}

function partsOf(string: SyntaxNode, read: Read): Expression[] {
  const quoted = string.type.startsWith("bare_") ? (string.parent ?? string) : string;
  const isRaw = UNESCAPED.test(quoted.children[0]?.text ?? "");
  return string.named.map((part) => {
    if (part.type === "interpolation") return read.inner(part);
    const raw = part.text.replace(/\\([\\'])/g, "$1");
    return build.literal(part, isRaw ? raw : unescaped(part.text));
  });
}

export function readRegex(node: SyntaxNode): Expression | undefined {
  const flags = /[a-z]*$/.exec(node.children.at(-1)?.text ?? "")?.[0] ?? "";
  if (node.find("interpolation") || flags.includes("x")) return undefined;
  const source = node.named.map((part) => part.text).join("");
  return { kind: "pattern", ...build.span(node), source, flags: flags.includes("i") ? "i" : "" };
}

/** The body lies outside the marker's span, so only the names in it are read. */
export function readHeredoc(marker: SyntaxNode, read: Read): Expression {
  const holes = read.context.heredocs.get(marker)?.filter("interpolation") ?? [];
  return build.other(
    marker,
    holes.map((hole) => read.inner(hole)),
  );
}
