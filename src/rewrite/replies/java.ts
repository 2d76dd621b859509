/** The first text block in Java. */

import { moduleOf } from "../../analysis/names/program.js";
import { phrase, source, verbatim } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import { type TextPick, itemName, replace } from "./read.js";
import { again, eachPick } from "./searches.js";

/** Jackson's search goes to any depth, and so could end in a tool's input. */
function inJacksonTree(pick: TextPick): Edit | undefined {
  const { text } = moduleOf(pick.node);
  const [use, other] = pick.uses;
  if (!use || other || use.does !== "read" || !text.includes("jackson.databind")) return undefined;
  const steps = text.slice(pick.content.end, use.node.end);
  const [, getter] = /^\s*\.(?:get|path)\([01]\)\s*\.(get|path)\("text"\)$/.exec(steps) ?? [];
  if (!getter || /\btools\b(?!\.jackson)/.test(text)) return undefined;
  const from = pick.content.end + steps.indexOf(".");
  const search = `.${getter === "get" ? "findValue" : "findPath"}("text")`;
  return { kind: "splice", node: moduleOf(pick.node).body, from, to: use.node.end, text: search };
}

export const inJava = eachPick((pick, { form }) => {
  if (form === "json") return inJacksonTree(pick);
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
