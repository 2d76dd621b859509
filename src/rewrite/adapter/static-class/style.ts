/** Makes a generated class look like the file beside it. */

import type { Splice } from "../../../languages/core/edits.js";
import type { Span } from "../../../languages/core/forms.js";
import { lineEndingOf } from "../../../util/lines.js";

const TEMPLATE_INDENT = 4;

/** Google's style, which indents by two, and most others. A file with a longer line has no limit. */
const widthsFor = (unit: string): number[] => (unit === "  " ? [100, 120] : [120]);

function indentUnitOf(text: string): string {
  // The first line under an opening brace at the margin.
  return (
    /^\S.*(?<=\{)\s*\n([ \t]+)[^\s*]|^\{\s*\n([ \t]+)\S/m.exec(text)?.slice(1).join("") ?? "    "
  );
}

export function inStyleOf(neighbour: string, code: string): string {
  const unit = indentUnitOf(neighbour);
  return code
    .replace(/^(?: {4})+/gm, (spaces) => unit.repeat(spaces.length / TEMPLATE_INDENT))
    .replaceAll("\n", lineEndingOf(neighbour));
}

/** The notice that opens a file, with the blank lines after it. Builds often insist on one. */
export function licenceOf(text: string): string {
  const opening = /^\uFEFF?((?:\/\*[^]*?\*\/|\/\/.*(?:\r?\n\/\/.*)*)(?:\r?\n)+)/.exec(text)?.[1];
  const isNotice =
    opening && /copyright|licen[cs]e/i.test(opening) && !/\.(cs|java)\b/.test(opening);
  return isNotice ? opening : "";
}

/** A new line for code that is about to grow past its file's width, if it can start one. */
export function lineBreakBefore(
  code: Span,
  text: string,
  growth: number,
  levels: number,
): Splice | undefined {
  const lines = text.split(/\r?\n/);
  const width =
    widthsFor(indentUnitOf(text)).find((limit) => lines.every((line) => line.length <= limit)) ??
    Infinity;
  const before = text.slice(text.lastIndexOf("\n", code.start) + 1, code.start);
  const rest = /.*/.exec(text.slice(code.start))?.[0] ?? "";
  const gap = /[(,=]( *)$/.exec(before)?.[1];
  const isOneLine = rest.length >= code.end - code.start;
  if (gap === undefined || !isOneLine || before.length + rest.length + growth <= width)
    return undefined;
  const indentation = /^\s*/.exec(before)?.[0] + indentUnitOf(text).repeat(levels);
  return {
    start: code.start - gap.length,
    end: code.start,
    text: lineEndingOf(text) + indentation,
  };
}
