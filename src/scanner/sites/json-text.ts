/** Tells a string of JSON from prose, in any language. */

import type { Span } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { overlaps } from "../../languages/core/tree.js";
import { isInAdapter } from "../sends/adapted.js";

const OPENING = /^(?:<<[^\n]*\n|%[qQ]?[^\w\s]|[a-zA-Z$@]{0,4}(?:"{3,}|'{3}|["'`]))/;
const HEREDOC = /<<[~-]?(["']?)([A-Za-z_]\w*)\1/g;
const HOLES = /\{\s*[\w$.][^{}]*\}|<%.*?%>|\$\w+|%(?:\(\w+\)|[\d$[\]]*)[a-z]|\\[nrt]/g;
/** No word comes before the first quote, but for the end of a value or a key that another piece began. */
const OPENS_AS_JSON = /^(?:[^\p{L}"'`]|true|false|null)*["']|^[\w.-]+\\*["']+\s*[,:]/u;

/** Ruby's lies outside the node that stands for it. */
function heredocAround(text: string, { start, end }: Span): Span | undefined {
  const opening = [...text.slice(0, start).matchAll(HEREDOC)].at(-1);
  if (!opening) return undefined;
  const { index, 2: marker } = opening;
  const body = text.slice(index, start);
  const isOpen = body.includes("\n") && !new RegExp(`\\n\\s*${marker}\\b`).test(body);
  return isOpen ? { start: index, end } : undefined;
}

/**
 * The string that the words are in, if it is JSON or a piece of it, and not prose that quotes some.
 * It goes by the source's characters, since a reader may make nothing of a string.
 */
export function jsonTextAround({ text, body, comments }: Module, words: Span): Span | undefined {
  if (comments.some((comment) => overlaps(comment, words))) return undefined;
  const inner = body.nodes?.findLast(({ start, end }) => start <= words.start && end >= words.end);
  const node = inner?.parent?.kind === "template" ? inner.parent : inner;
  if (node && isInAdapter(node)) return undefined;
  const isString = node && /^(literal|template|other)$/.test(node.kind);
  const string = isString ? node : heredocAround(text, words);
  const written = string ? text.slice(string.start, words.end) : "";
  const isJson =
    OPENING.test(written) && OPENS_AS_JSON.test(written.replace(OPENING, "").replace(HOLES, ""));
  return isJson && string ? { start: string.start, end: string.end } : undefined;
}
