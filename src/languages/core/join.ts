/** Several stretches of a file that share one scope, as one text. */

import { groupBy } from "../../util/group-by.js";
import { Unspellable } from "./edits.js";
import type { Region } from "./language.js";

export type Part = Pick<Region, "text" | "toFileOffset" | "toFileSplices">;

/** `noun` is what a message calls a part. */
export function joinParts(parts: Part[], separator: string, noun: string): Part {
  let next = 0;
  const placed = parts.map((part) => {
    const start = next;
    next += part.text.length + separator.length;
    return { part, start };
  });
  const placeOf = (offset: number) => placed.findLast(({ start }) => start <= offset);

  return {
    text: parts.map(({ text }) => text).join(separator),

    toFileOffset(offset) {
      const place = placeOf(offset);
      return place ? place.part.toFileOffset(offset - place.start) : 0;
    },

    toFileSplices(splices) {
      const sorted = splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
      return [...groupBy(sorted, ({ start }) => placeOf(start))].flatMap(([place, own]) => {
        if (!place || own.some(({ end }) => end > place.start + place.part.text.length)) {
          throw new Unspellable(`the edit would reach beyond its ${noun}`);
        }
        const shift = place.start;
        return place.part.toFileSplices(
          own.map(({ start, end, text }) => ({ start: start - shift, end: end - shift, text })),
        );
      });
    },
  };
}
