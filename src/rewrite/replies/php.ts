/** The first text block in PHP. */

import { ancestry } from "../../analysis/control.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { phrase, source, value } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import { lineEndingOf } from "../../util/lines.js";
import {
  type TextPick,
  type TextRead,
  allOrNone,
  asksForType,
  choiceIn,
  directUse,
  isShielded,
  itemName,
  replace,
  statementBefore,
  testsIn,
  variableName,
} from "./read.js";
import { type Writer, again, eachPick } from "./searches.js";

const ITEM_NAMES = ["$block", "$item", "$part"];

/** PHP lets any part of a chain be missing under `??`, `isset` and `empty`. */
function mayBeMissing(node: Node): boolean {
  const chain = ancestry(node).find(({ parent }) => parent?.kind !== "access");
  const { parent } = chain ?? node;
  if (parent?.kind === "call") return /^(isset|empty)$/.test(dottedName(parent.callee));
  return parent?.kind === "binary" && parent.operator === "coalesce" && parent.left === chain;
}

const isInPhpString = (node: Node): boolean =>
  ancestry(node).some(
    (part) => /^(template|other)$/.test(part.kind) && /^("|<<<)/.test(textOf(part)),
  );

/** A string's braces hold no call, so the text gets a name above it. */
function namedAbove(read: TextRead, pick: TextPick): Edit[] | undefined {
  const alone: TextRead = { ...read, picks: [pick] };
  const [statement, use] = [statementBefore(alone), directUse(pick)];
  const isText = use?.does === "read" && /(->text|['"]text['"]\])$/.test(textOf(use.node));
  if (!statement || !isText || testsIn(read).length || isShielded(alone, statement))
    return undefined;
  const { text, body } = moduleOf(statement);
  const name = variableName("$text", statement, pick.node);
  const { start } = statement;
  const next = lineEndingOf(text) + text.slice(text.lastIndexOf("\n", start) + 1, start);
  const [list, block] = [textOf(pick.content), itemName(pick, ITEM_NAMES)];
  // An SDK's block may give its members through a getter, which `array_column` does not see.
  const first = textOf(use.node).endsWith("]")
    ? `array_column(${list}, 'text')[0]`
    : `array_values(array_filter(${list}, fn (${block}) => property_exists(${block}, 'text')))[0]->text`;
  const line = `${name} = ${first};${next}`;
  return [
    { kind: "splice", node: body, from: start, to: start, text: line },
    { kind: "splice", node: body, from: use.node.start, to: use.node.end, text: name },
  ];
}

export const inPhp: Writer = (read) =>
  allOrNone(
    read.picks.map((pick) =>
      isInPhpString(pick.node) ? namedAbove(read, pick) : inPlace(read, [pick]),
    ),
  );

const inPlace = eachPick((each, read) => {
  const pick = choiceIn(read) ? read.picks[0] : each;
  const { node, content } = pick;
  const list = phrase(source(content), mayBeMissing(node) ? " ?? []" : "");
  const use = directUse(pick);
  const isArray = pick.uses.some(({ place }) => moduleOf(node).text[place.end] === "[");
  if (
    isArray &&
    !choiceIn(read) &&
    use?.does === "read" &&
    /['"]text['"]\]$/.test(textOf(use.node))
  )
    return replace(use.node, phrase("array_column(", list, ", ", value("text"), ")[0]"));

  const block = itemName(pick, ITEM_NAMES);
  const test = isArray
    ? phrase(`isset(${block}[`, value("text"), "])")
    : asksForType(read)
      ? phrase(`${block}->type === `, value("text"))
      : phrase(`property_exists(${block}, `, value("text"), ")");
  const found = phrase("array_values(array_filter(", list, `, fn (${block}) => `, test, "))[0]");
  if (!testsIn(read).length) return replace(node, found);
  const choice = choiceIn(read);
  if (choice) {
    const text = phrase(found, isArray ? phrase("[", value("text"), "]") : "->text");
    return replace(choice.whole, phrase(text, " ?? ", source(choice.otherwise)));
  }
  const same = again(pick);
  const missing = mayBeMissing(node) ? " ?? null" : "";
  return same ? replace(node, phrase("(", found, ` ?? ${same}[0]${missing})`)) : undefined;
});
