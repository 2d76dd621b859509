/**
 * The first text block in Python. A reply without text raises IndexError, as an empty one always
 * did: the StopIteration of a bare `next` would end a caller's `map` in silence.
 */

import { lookupOf } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isPure } from "../../analysis/purity.js";
import { call, not, phrase, source, value, verbatim } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import { enclosing, keyOf } from "../../languages/core/tree.js";
import type { BlockUse } from "../../scanner/replies/block-uses.js";
import {
  type TextPick,
  type TextRead,
  allOrNone,
  choiceIn,
  directUse,
  holdsForText,
  isBehindTest,
  isExcused,
  itemName,
  replace,
  testsIn,
} from "./read.js";

export function inPython(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  if (first.node.end <= first.content.start) return undefined;
  const choice = choiceIn(read);
  if (!choice) return allOrNone(read.picks.map((pick) => inPlace(read, pick)));
  const search = searchFor(read, first);
  return written(choice.whole, search.next(search.text, source(choice.otherwise)));
}

function inPlace(read: TextRead, pick: TextPick): Edit[] | undefined {
  const { node, content } = pick;
  const search = searchFor(read, pick);
  const use = directUse(pick);
  if (isBehindTest(node, read, false)) return [];
  if (use?.does === "test") {
    const any = phrase("any", search.over("(", search.test, ")", false));
    const isNegated = !holdsForText(use) || /\bnot\s+in\b/.test(textOf(use.node));
    const whole = use.node.parent?.kind === "not" && use.node.parent.start === use.node.start;
    return written(whole ? (use.node.parent as Node) : use.node, isNegated ? not(any) : any);
  }
  const lookup = use?.place === node && !isExcused(node) ? lookupOf(use.node) : undefined;
  if (use && lookup && keyOf(lookup) === "text") {
    const missing = lookup.fallback ? source(lookup.fallback) : value(null);
    const isLenient = use.node.kind === "call";
    return written(
      use.node,
      isLenient ? search.next(search.text, missing) : search.first(search.text),
    );
  }
  // A test or a cast of the block needs its type to stay the union of all blocks.
  const isPlain = pick.uses.every(({ does, place }) => does !== "test" && place.kind !== "wrapper");
  const isStrict = pick.uses.every((one) => one.does !== "read" || one.node.kind !== "call");
  const isExpected = pick.uses.some(({ place }) => isExcused(place));
  if (isPlain && isStrict && !isExpected) return written(node, search.first(search.block));
  const same = verbatim(`${textOf(content)}[0]`);
  return isPure(content) ? written(node, search.next(search.block, same)) : undefined;
}

function searchFor(read: TextRead, pick: TextPick) {
  const name = itemName(pick);
  const isDict =
    read.form !== "sdk" ||
    read.picks.some(({ uses }) => uses.some(({ node }) => /['"]text['"]\]$/.test(textOf(node))));
  const block = verbatim(name);
  const text = isDict ? phrase(name, "[", value("text"), "]") : verbatim(`${name}.text`);
  const [own] = testsIn(read);
  const usual = isDict
    ? phrase(value("text"), " in ", name)
    : phrase(name, ".type == ", value("text"));
  const test = (own && restated(own, name)) ?? usual;
  const over = (open: string, item: Code, close: string, filtered = true): Code => ({
    kind: "clauses",
    open,
    clauses: [
      item,
      phrase(`for ${name} in `, source(pick.content)),
      ...(filtered ? [phrase("if ", test)] : []),
    ],
    close,
  });
  return {
    block,
    text,
    test,
    over,
    first: (item: Code): Code => phrase(over("[", item, "]"), "[0]"),
    next: (item: Code, otherwise: Code): Code =>
      call(verbatim("next"), over("(", item, ")"), otherwise),
  };
}

/** The user's own `isinstance` or `hasattr`, whose class would otherwise be an unused import. */
function restated({ node, place }: BlockUse, name: string): Code | undefined {
  if (node.kind !== "call" || enclosing(place, "template")) return undefined;
  const { text } = moduleOf(node);
  return verbatim(text.slice(node.start, place.start) + name + text.slice(place.end, node.end));
}

/** Code in an f-string has other quotes than the string, and a line with an excuse stays one. */
function written(node: Node, code: Code): Edit[] | undefined {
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
  if (code.kind === "clauses") return [code.open, ...joined(code.clauses, " "), code.close];
  if (code.kind === "call") return [code.callee, "(", ...joined(code.args, ", "), ")"];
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
