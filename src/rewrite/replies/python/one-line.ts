/** Code in places where a line cannot break. */

import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { phrase } from "../../../edits/code.js";
import type { Code, Edit } from "../../../languages/core/edits.js";
import type { Node } from "../../../languages/core/forms.js";
import { enclosing } from "../../../languages/core/tree.js";
import { isExcused, replace } from "../read.js";

/** Code in an f-string has other quotes than the string, and a line with an excuse stays one. */
export function written(node: Node, code: Code): Edit[] | undefined {
  const template = enclosing(node, "template");
  if (!template && !isExcused(node)) return [replace(node, code)];
  const { body, text } = moduleOf(node);
  const opener =
    template && /^[^]*(?:^|\W)(?:r?f|fr)(['"])/i.exec(text.slice(template.start, node.start));
  if (template && enclosing(template, "template")) return undefined;
  const line = onOneLine(code, opener?.[1] === '"' ? "'" : '"');
  if (!template) return [replace(node, onOneLineAround(code))];
  return /\n/.test(line)
    ? undefined
    : [{ kind: "splice", node: body, from: node.start, to: node.end, text: line }];
}

/** The same code with no place to break. */
function onOneLineAround(code: Code): Code {
  return phrase(...partsOnOneLine(code));
}

function partsOnOneLine(code: string | Code): (string | Code)[] {
  const joined = (items: Code[], separator: string): (string | Code)[] =>
    items.flatMap((item, at) => [at ? separator : "", ...partsOnOneLine(item)]);
  if (typeof code === "string") return [code];
  if (code.kind === "phrase") return code.parts.flatMap(partsOnOneLine);
  if (code.kind === "clauses")
    return [code.open, ...joined(code.clauses, code.commas ? ", " : " "), code.close];
  return code.kind === "not" ? ["(not ", ...partsOnOneLine(code.value), ")"] : [code];
}

function onOneLine(code: Code, quote: string): string {
  const spell = (part: string | Code): string => {
    if (typeof part === "string") return part;
    if (part.kind === "value")
      return part.value === null ? "None" : `${quote}${part.value}${quote}`;
    return part.kind === "source" ? textOf(part.node) : part.kind === "verbatim" ? part.text : "\n";
  };
  return partsOnOneLine(code).map(spell).join("");
}
