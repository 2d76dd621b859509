/** Code that stands in a page with a margin before each line: a fence, or a script in HTML. */

import type { Splice } from "./edits.js";
import { Excerpt, joinTouching, type Piece } from "./excerpt.js";
import type { Span } from "./forms.js";
import type { Language, Region } from "./language.js";

const PROMPT = "$ ";
const BLANK = /^\r?(\n|$)/;

export interface Lines extends Span {
  /** Each with its line ending. */
  lines: Piece[];
}

export function linesOf(page: string, { start, end }: Span): Piece[] {
  return Array.from(page.slice(start, end).matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: text, index }) => ({
    start: start + index,
    end: start + index + text.length,
    text,
  }));
}

export function withoutMargin({ start, end, text }: Piece, width: number): Piece {
  return { start: start + width, end, text: text.slice(width) };
}

/** The code, without the margin that its lines share. */
export function dedentedRegion(
  page: string,
  block: Lines,
  language: Language,
  path: string,
): Region {
  const filled = block.lines.filter((line) => line.text.trim() !== "");
  const width = filled.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const hasPrompts = language.commands && filled[0]?.text.startsWith(PROMPT, width);
  const lines = block.lines.map((line) => {
    const prompt = hasPrompts && line.text.startsWith(PROMPT, width) ? PROMPT.length : 0;
    return withoutMargin(line, Math.min(width, indentOf(line)) + prompt);
  });
  const code = new Excerpt(block, lines);
  const first = filled[0]?.start ?? block.start;
  const margin = page.slice(page.lastIndexOf("\n", first - 1) + 1, first + width);

  return {
    language,
    path,
    text: code.text,
    toFileOffset: (offset) => code.before(offset),
    toFileSplices: (splices) =>
      joinTouching(splices).map((splice) => withMargin(splice, code, margin)),
  };
}

function indentOf({ text }: Piece): number {
  return text.search(/[^ \t]|$/);
}

/** Every line that the splice starts gets the margin; a line that it leaves whole keeps its own. */
function withMargin({ start, end, text }: Splice, code: Excerpt, margin: string): Splice {
  const startsLine = (offset: number) => offset === 0 || code.text[offset - 1] === "\n";
  const lines = text.split("\n");
  const last = lines.length - 1;
  const wasBlank = (offset: number) => BLANK.test(code.text.slice(offset, offset + 2));
  const isBlank = (index: number) =>
    BLANK.test(lines[index] ?? "") && (index < last || wasBlank(end));
  const keepsNextLine = lines[last] === "" && (last > 0 || startsLine(start)) && startsLine(end);
  // Inside one line of code, the margin and any prompt before it stay as they are.
  const rewritesMargin =
    startsLine(start) && (last > 0 || keepsNextLine || wasBlank(start) || isBlank(0));

  const written = lines.map((line, index) => {
    if ((index === 0 && !rewritesMargin) || (index === last && keepsNextLine)) return line;
    return (isBlank(index) ? margin.trimEnd() : margin) + line;
  });
  return {
    start: rewritesMargin ? code.after(start - 1) : code.before(start),
    end: keepsNextLine ? code.after(end - 1) : code.before(end),
    text: written.join("\n"),
  };
}
