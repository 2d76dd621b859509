import type { Expression } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { invented } from "../invented.js";
import type { Read } from "./context.js";

const ESCAPE =
  /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[0-7]{1,3}|[^])/g;
const SIMPLE_ESCAPES = new Map(
  Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\n": "" }),
);

/** One string, or several side by side. Bytes are not text, so they have no neutral value. */
export function readString(node: SyntaxNode, read: Read): Expression {
  const pieces = node.type === "string" ? [node] : node.filter("string");
  if (pieces.some((piece) => prefixOf(piece).includes("b"))) return build.other(node);
  return build.template(
    node,
    pieces.flatMap((piece) => partsOf(piece, read)),
  );
}

function prefixOf(string: SyntaxNode): string {
  return string.find("string_start")?.text.toLowerCase() ?? "";
}

/** The text is cut from between the holes, as the grammar leaves some of it out of its nodes. */
function partsOf(string: SyntaxNode, read: Read): Expression[] {
  const prefix = prefixOf(string);
  const parts: Expression[] = [];
  let start = string.start + prefix.length;
  const addTextUpTo = (end: number): void => {
    if (start < end) parts.push(invented(readText(string.source, start, end, prefix)));
  };
  for (const hole of string.filter("interpolation")) {
    addTextUpTo(hole.start);
    parts.push(readHole(hole, read));
    start = hole.end;
  }
  addTextUpTo(string.end - prefix.replace(/^\w*/, "").length);
  return parts;
}

function readHole(hole: SyntaxNode, read: Read): Expression {
  const isFormatted = hole.find("=", "type_conversion", "format_specifier");
  return isFormatted ? read.other(hole) : read.field(hole, "expression");
}

function readText(source: string, start: number, end: number, prefix: string): Expression {
  let text = source.slice(start, end).replaceAll("\r\n", "\n");
  if (/[ft]/.test(prefix)) text = text.replace(/([{}])\1/g, "$1");
  if (prefix.includes("r")) return build.literal({ start, end }, text);
  // A character given by its Unicode name would need the whole table of names.
  if (text.includes("\\N{")) return build.other({ start, end });
  return build.literal({ start, end }, text.replace(ESCAPE, unescaped));
}

function unescaped(whole: string, code: string): string {
  if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8));
  if (code.length > 1) return String.fromCodePoint(parseInt(code.slice(1), 16));
  return SIMPLE_ESCAPES.get(code) ?? (`\\'"`.includes(code) ? code : whole);
}
