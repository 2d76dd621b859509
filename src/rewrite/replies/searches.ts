/** The first text block in Java, C#, PHP and Ruby, where one expression can search a list. */

import { ancestry } from "../../analysis/control.js";
import { dottedName, lookupOf } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { phrase, source, value, verbatim } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing } from "../../languages/core/tree.js";
import type { BlockUse } from "../../scanner/replies/block-uses.js";
import { lineEndingOf } from "../../util/lines.js";
import {
  type TextPick,
  type TextRead,
  allOrNone,
  asksForType,
  choiceIn,
  directUse,
  isBehindTest,
  itemName,
  replace,
  testsIn,
} from "./read.js";

type Writer = (read: TextRead) => Edit[] | undefined;

/** Unpacking names its block before the list, and has no expression to replace. */
const eachPick =
  (write: (pick: TextPick, read: TextRead) => Edit | undefined): Writer =>
  (read) =>
    allOrNone(
      read.picks.map((pick) => {
        // Where there is no text block, the first one is still the one to look at.
        if (isBehindTest(pick.node, read, false)) return [];
        const edit = pick.node.end > pick.content.start ? write(pick, read) : undefined;
        return edit && [edit];
      }),
    );

/** The list's text, if it is a chain of members that may be evaluated twice. */
function again({ content }: TextPick): string | undefined {
  const text = textOf(content);
  return /^[@$]?\w+((\.|->|\?\.|&\.)\w+(\(\))?|\[(['":]\w+['"]?)\])*$/.test(text)
    ? text
    : undefined;
}

export const inJava = eachPick((pick, { form }) => {
  if (form === "json") return undefined;
  const block = itemName(pick);
  const test = form === "sdk" ? `${block}.isText()` : `${block}.text() != null`;
  const list = again(pick);
  const end = list ? `orElse(${list}.get(0))` : "get()";
  const { text } = moduleOf(pick.node);
  // A chain that goes on below shows how far its steps are indented.
  const lines = text.slice(text.lastIndexOf("\n", pick.node.start) + 1);
  const own = /^([ \t]*).*\r?\n\1([ \t]+)\./.exec(lines)?.[2];
  const step = `\n${own ?? (/^\t/m.test(text) ? "\t\t" : "    ")}.`;
  const search = [".stream()", `filter(${block} -> ${test})`, "findFirst()", end].join(step);
  return replace(pick.node, phrase(source(pick.content), verbatim(search)));
});

/** The `using` for LINQ, where the file shows no sign of having it. */
function linqFor({ body, text }: Module): Edit[] {
  if (/using System\.Linq;|\.(First|Last)(OrDefault)?\(|\.(Select|Where|OfType)[(<]/.test(text))
    return [];
  const usings = [...text.matchAll(/(?<=^\uFEFF?)using ([\w.]+);\r?\n/gm)];
  const earlier = usings.findLast(
    ([, name = ""]) => name.startsWith("System") && name < "System.Linq",
  );
  const at = earlier
    ? earlier.index + earlier[0].length
    : (usings[0]?.index ?? text.search(/[^\uFEFF]/));
  const line = `using System.Linq;${lineEndingOf(text)}`;
  return [{ kind: "splice", node: body, from: at, to: at, text: line }];
}

export const inCSharp: Writer = (read) =>
  allOrNone([withLinq(read), linqFor(moduleOf(read.picks[0].node))]);

/** `Create<T>` gives each block inside a class that has only these two members. */
const isOfStructuredBlock = ({ node }: BlockUse): boolean =>
  /\.(Parsed\(\)|ContentBlock)$/.test(textOf(node));

const withLinq = eachPick((pick, { form, isTyped }) => {
  const block = itemName(pick);
  const list = source(pick.content);

  if (form === "json") {
    if (!textOf(pick.content).endsWith('GetProperty("content")')) return undefined;
    const test = `${block} => ${block}.TryGetProperty("text", out _)`;
    const search = phrase(list, `.EnumerateArray().First(${test})`);
    return enclosing(pick.node, "template") ? undefined : replace(pick.node, search);
  }
  // A typed reply and its blocks convert to plain ones, so only a member shows which these are.
  if (isTyped && !pick.uses.some(isOfStructuredBlock)) return undefined;
  const inner = isTyped ? `${block}.ContentBlock` : block;
  const test = `${block} => ${inner}.${form === "sdk" ? "TryPickText(out _)" : "Text != null"}`;
  const after = moduleOf(pick.node).text.slice(pick.content.end, pick.node.end);
  const dot = after.startsWith("?") ? "?." : ".";
  const same = again(pick);
  const fallback = `${same}${/OrDefault/.test(after) ? after : after.replace(/\d+/, "0")}`;
  return replace(
    pick.node,
    same
      ? phrase("(", list, `${dot}FirstOrDefault(${test})`, ` ?? ${fallback})`)
      : phrase(list, `${dot}First(${test})`),
  );
});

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
