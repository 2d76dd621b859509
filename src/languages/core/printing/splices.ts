import type { Splice } from "../edits.js";

/** Sorts splices. Insertions at one offset keep their order, and precede a replacement there. */
export function inOrder(splices: readonly Splice[]): Splice[] {
  return splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** Throws a `RangeError` when splices overlap or lie outside the text. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, text: inserted } of inOrder(splices)) {
    if (start < copied) throw new RangeError(`Splices overlap at offset ${start}`);
    if (end < start || end > text.length) {
      throw new RangeError(`The splice from ${start} to ${end} is outside the text`);
    }
    result += text.slice(copied, start) + inserted;
    copied = end;
  }
  return result + text.slice(copied);
}

export function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

export function deletion(start: number, end: number): Splice {
  return { start, end, text: "" };
}
