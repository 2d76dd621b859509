/** Adds and removes the options of a command, with their line continuations. */

import { type MemberCode, type Splice, Unspellable } from "../core/edits.js";
import type { Member, Span } from "../core/forms.js";
import type { SourceText } from "../core/printing/source-text.js";
import { deletion, insertion } from "../core/printing/splices.js";
import { flowValue } from "../yaml/write.js";
import { type Option, origins } from "./origin.js";
import { quoteWord } from "./quote.js";

/** Takes the option with the blanks and continuations before it. */
export function removeOption(source: SourceText, { start, end, previousEnd }: Option): Splice {
  const gap = /(?:[ \t]|\\\r?\n)*$/.exec(source.text.slice(previousEnd, start))?.[0] ?? "";
  return deletion(start - gap.length, end);
}

/** Each new flag gets a line of its own if the one before it has one. */
export function addFlags(source: SourceText, after: Span, flags: string[]): Splice {
  const lineStart = source.lineStart(after.start);
  const lineEnding = source.text.slice(source.lineEnd(lineStart - 1), lineStart);
  const separator = source.startsLine(after.start)
    ? ` \\${lineEnding}${source.indentationAt(after.start)}`
    : " ";
  return insertion(after.end, flags.map((flag) => separator + flag).join(""));
}

/** A record is written as JSON where the flag `beside` it is, and otherwise as YAML. */
export function flagsFor(members: MemberCode[], prefix: string, beside?: Member): string[] {
  const origin = beside && origins.get(beside.value);
  const isJson = origin?.kind === "embedded" && origin.document.module.language.name === "json";
  const quote = isJson ? '"' : "";
  return members.map((member) => {
    if (member.kind !== "entry") throw new Unspellable("a flag would have to move");
    const { key, value } = member;
    const text =
      value.kind === "value"
        ? String(value.value)
        : flowValue(value, { text: "", quote, keyQuote: quote, padded: false });
    return `${prefix}${key.replaceAll("_", "-")} ${quoteWord(text)}`;
  });
}
