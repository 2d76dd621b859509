/** The first text block in PHP. */

import { ancestry } from "../../analysis/control.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { phrase, source, value } from "../../edits/code.js";
import type { Node } from "../../languages/core/forms.js";
import { asksForType, choiceIn, directUse, itemName, replace, testsIn } from "./read.js";
import { again, eachPick } from "./searches.js";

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

export const inPhp = eachPick((each, read) => {
  const pick = choiceIn(read) ? read.picks[0] : each;
  const { node, content } = pick;
  // A string's braces hold no call.
  if (isInPhpString(node)) return undefined;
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

  const block = itemName(pick, ["$block", "$item", "$part"]);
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
