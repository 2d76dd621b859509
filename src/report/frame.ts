/** The code that a finding points at, cut to fit, with the columns to put carets under. */

import type { Finding } from "../results.js";
import { valueEnd } from "../util/value-end.js";
import { widthOf } from "./columns.js";
import { visible } from "./plain.js";

export const MOST_LINES = 5;
/** Tabs become spaces, since a terminal's tab stops would part the carets from their code. */
const TAB = "    ";

interface FrameLine {
  /** `undefined` stands for lines that are left out. */
  number: number | undefined;
  text: string;
  /** The carets, with the spaces before them. */
  carets: string;
}

type Parts = [before: string, marked: string, after: string];

const shown = (text: string): string => visible(text).replaceAll("\t", TAB);

/** As much of the text's start or end as fits, with an ellipsis for the rest. */
function clip(text: string, width: number, keep: "start" | "end"): string {
  if (widthOf(text) <= width) return text;
  const chars = Array.from(text);
  if (keep === "end") chars.reverse();
  let room = width - 1;
  const kept = chars.filter((char) => (room -= widthOf(char)) >= 0);
  return keep === "start" ? `${kept.join("")}…` : `…${kept.reverse().join("")}`;
}

/** The marked part gets the room first, but some of what leads up to it always shows. */
function fit([before, marked, after]: Parts, width: number): Omit<FrameLine, "number"> {
  const wanted = widthOf(marked) + Math.min(widthOf(after), Math.floor(width / 2));
  const lead = clip(before, Math.max(Math.floor(width / 4), width - wanted), "end");
  const room = width - widthOf(lead);
  const carets = "^".repeat(Math.max(1, Math.min(widthOf(marked), room)));
  return {
    text: (lead + clip(marked + after, room, "start")).trimEnd(),
    carets: " ".repeat(widthOf(lead)) + carets,
  };
}

/** Empty for a finding about a file as a whole. */
export function frameOf(finding: Finding, lines: string[], width: number): FrameLine[] {
  const { line, column, endLine, endColumn } = finding;
  const own = lines.slice(line - 1, valueEnd(lines, { line: endLine, column: endColumn }).line);
  if (own.join("").trim() === "" || (line === endLine && endColumn === 1)) return [];

  // A line may be megabytes long.
  const reach = 4 * width;
  const rows = own.map((text, index) => {
    const start = index === 0 ? column - 1 : text.length - text.trimStart().length;
    const end = index === 0 && line === endLine ? endColumn - 1 : text.trimEnd().length;
    const parts: Parts = [
      shown(text.slice(Math.max(0, start - reach), start)),
      shown(text.slice(start, Math.min(end, start + reach))),
      shown(text.slice(end, end + reach)),
    ];
    return { number: line + index, parts };
  });
  const indent = rows.reduce((least, { parts }) => {
    const start = parts.join("").search(/\S/);
    return start < 0 ? least : Math.min(least, start, parts[0].length);
  }, Infinity);

  const frame = rows.map(({ number, parts: [before, marked, after] }, index): FrameLine => {
    const { text, carets } = fit([before.slice(indent), marked, after], width);
    return { number, text, carets: index === 0 ? carets : "" };
  });
  const gap = { number: undefined, text: "", carets: "" };
  return frame.length > MOST_LINES ? [...frame.slice(0, MOST_LINES - 1), gap] : frame;
}
