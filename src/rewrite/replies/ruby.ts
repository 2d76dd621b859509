/** The first text block in Ruby. */

import { lookupOf } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { phrase, source, verbatim } from "../../edits/code.js";
import { asksForType, directUse, itemName, replace, testsIn } from "./read.js";
import { again, eachPick } from "./searches.js";

export const inRuby = eachPick((pick, read) => {
  const { node, content } = pick;
  const { text } = moduleOf(node);
  const block = itemName(pick);
  const key = pick.uses
    .filter(({ does }) => does === "read")
    .map((use) => /(["']text["']|:text)(\]|\)|, [^()]*\))$/.exec(textOf(use.node))?.[1])
    .find(Boolean);
  const test = asksForType(read) ? "type == :text" : "respond_to?(:text)";
  const usual = read.form === "converse" ? "(&:text)" : ` { |${block}| ${block}.${test} }`;
  const isHash = !!key || pick.uses.some(({ place }) => text[place.end] === "[");
  const isObject = pick.uses.every(
    ({ does, node: use }) => does !== "read" || !textOf(use).endsWith(")"),
  );
  if (!key && (isHash || !isObject)) return undefined;
  const find = `find${isHash ? ` { |${block}| ${block}.key?(${key}) }` : usual}`;

  // One `dig` may go through the list, the block and its text.
  const isDug = /^(\s*,|&?\.dig\b)/.test(text.slice(content.end, node.end));
  const use = directUse(pick);
  if (isDug) {
    if (use?.does !== "read" || !textOf(use.node).endsWith(")")) return undefined;
    const list = textOf(content) + (text[content.end] === "," ? ")" : "");
    return replace(use.node, verbatim(`${list}&.${find}&.dig(${key})`));
  }
  const dot = text.startsWith("&.", content.end) ? "&." : ".";
  const found = phrase(source(content), dot, find);
  // A hash without the key gave nil, unless the read has a default.
  if (isHash && use?.does === "read" && !testsIn(read).length && !lookupOf(use.node)?.fallback)
    return replace(use.node, phrase(found, `&.dig(${key})`));
  // The list stays where it is, since the adapter may be wrapped around a part of it.
  if (!testsIn(read).length && !isHash)
    return {
      kind: "splice",
      node: moduleOf(node).body,
      from: content.end,
      to: node.end,
      text: dot + find,
    };
  const same = again(pick);
  if (!same) return undefined;
  const either = phrase(found, ` || ${same}${dot}first`);
  return replace(node, node.parent?.kind === "assignment" ? either : phrase("(", either, ")"));
});
