/** The first text block in C#. */

import { moduleOf, programOf, textOf } from "../../analysis/names/program.js";
import { isPure } from "../../analysis/purity.js";
import { phrase, source, verbatim } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing } from "../../languages/core/tree.js";
import type { BlockUse } from "../../scanner/replies/block-uses.js";
import { lineEndingOf } from "../../util/lines.js";
import { type TextPick, type TextRead, allOrNone, itemName, replace } from "./read.js";
import { type Writer, again, eachPick } from "./searches.js";

/** The `using` for LINQ, where the file shows no sign of having it. */
function linqFor({ body, text }: Module): Edit[] {
  if (
    /using System\.Linq;|\.(First|Last)(OrDefault)?\(|\.(Select|Where)\(\w+ =>|\.OfType</.test(text)
  )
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

/** The project's class for a block may insist on a text or on having no other member, or its text may be no string. */
function mayRefuseThinking(read: Node): boolean {
  const module = moduleOf(read);
  const strict =
    /\b(required|JsonRequired|Required\.Always)\b[^;{]*\b[tT]ext\b|MemberHandling\.(Error|Disallow)|RespectRequired|\bstruct\b[^;}]*\bText\b|(public |[(,] ?)(?!string\b)[\w<>.]+\?? Text\s*[{;,)=]/;
  return (
    strict.test(module.text) || programOf(read).mentioning("ext", module, strict)?.length !== 0
  );
}

/** The test of a block, and the step that makes its list enumerable, by what JSON was decoded into. */
function decodedAs(
  pick: TextPick,
  { types }: TextRead,
): { test: string; view: string } | undefined {
  const { text } = moduleOf(pick.node);
  const block = itemName(pick);
  const reads = pick.uses.filter(({ does }) => does === "read");
  const members = new Set(
    reads.map(({ place, node }) => text.slice(place.end, node.end).replace(/^[?!]/, "")),
  );
  const [member = "", another] = members;
  // A lambda cannot be given to a dynamic value.
  if (another || [text, ...types.map(textOf)].some((code) => /\bdynamic\b/.test(code)))
    return undefined;
  if (/^\.[tT]ext$/.test(member))
    return mayRefuseThinking(pick.node)
      ? undefined
      : { test: `!string.IsNullOrEmpty(${block}${member})`, view: "" };
  const [isNode, isToken] = [/\bJsonNode\.Parse\(/, /\bJObject\.Parse\(/].map((one) =>
    one.test(text),
  );
  if (member !== '["text"]' || isNode === isToken) return undefined;
  return isNode
    ? { test: `${block}?["text"] != null`, view: "AsArray()." }
    : { test: `${block}["text"] != null`, view: "" };
}

/** Where no block has a text, the code gets the block that it got before. */
function inDecoded(pick: TextPick, read: TextRead): Edit | undefined {
  const { test, view } = decodedAs(pick, read) ?? {};
  const { node, content, uses } = pick;
  if (!test || uses.length !== 1 || !isPure(content) || enclosing(node, "template"))
    return undefined;
  const { text } = moduleOf(node);
  const [list, step] = [textOf(content), text.slice(content.end, node.end)];
  // Parentheses end a chain, where a `?` in it spared the next step.
  if (textOf(node).includes("?") && text[node.end] !== "?") return undefined;
  const search = `${step.startsWith("?") ? "?." : "."}${view}FirstOrDefault(${itemName(pick)} => ${test})`;
  return replace(node, verbatim(`(${list}${search} ?? ${list}${step.replace(/\d+/, "0")})`));
}

const withLinq = eachPick((pick, read) => {
  const { form, isTyped } = read;
  const block = itemName(pick);
  const list = source(pick.content);

  if (form === "json") {
    if (!textOf(pick.content).endsWith('GetProperty("content")')) return inDecoded(pick, read);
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
