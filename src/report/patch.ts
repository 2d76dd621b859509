import { isChanged, type RunResult } from "../api/run.js";
import type { FileResult } from "../results.js";
import { type Hunk, hunksBetween } from "./diff.js";

const CONTEXT_LINES = 3;

/** As git writes a name: quoted if it must be, and ended by a tab if it has a space. */
function header(path: string): string {
  const escaped = path.replace(/["\\\p{Cc}\p{Bidi_Control}]/gu, (char) =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join(""),
  );
  if (escaped !== path) return `"${escaped}"`;
  return path.includes(" ") ? `${path}\t` : path;
}

function range(start: number, end: number): string {
  return `${end > start ? start + 1 : start},${end - start}`;
}

function hunkText(hunk: Hunk, spell: (line: string) => string): string {
  const ranges = `-${range(hunk.oldStart, hunk.oldEnd)} +${range(hunk.newStart, hunk.newEnd)}`;
  return `@@ ${ranges} @@\n${hunk.lines.map(({ sign, text }) => sign + spell(text)).join("")}`;
}

function exactLine(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n\\ No newline at end of file\n`;
}

/** It has no `diff --git` line, which would make git read its paths from the repository's root. */
export function unifiedDiff({ file, before, after, added }: FileResult, spell = exactLine): string {
  const hunks = hunksBetween(before, after, CONTEXT_LINES).map((hunk) => hunkText(hunk, spell));
  return `--- ${added ? "/dev/null" : header(`a/${file}`)}\n+++ ${header(`b/${file}`)}\n${hunks.join("")}`;
}

export function render(run: RunResult): string {
  return run.files
    .filter(isChanged)
    .map((file) => unifiedDiff(file))
    .join("");
}
