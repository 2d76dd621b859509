/** A Python notebook: its code cells, in order, are one region. */

import { Unspellable, type Splice } from "../core/edits.js";
import type { Format, Language, Region } from "../core/language.js";
import { CELL_BREAK } from "../python/cells.js";
import { Cell } from "./cell.js";
import { codeCellsOf } from "./document.js";
import { escaperLike } from "./escapes.js";

let python: Language | undefined;

export const notebook: Format = {
  async prepare() {
    const { loadPython } = await import("../python/index.js");
    python ??= await loadPython();
  },

  regions(file, path) {
    if (!python) throw new Error("A notebook was read before it was prepared");
    return [regionOf(file, path, python)];
  },

  unread: (file) =>
    codeCellsOf(file).flatMap((json) => {
      const cell = new Cell(file, json);
      return cell.magics.map(({ start, end }) => ({
        start: cell.toFileOffset(start),
        end: cell.toFileOffset(end),
      }));
    }),
};

function regionOf(file: string, path: string, language: Language): Region {
  const sources = codeCellsOf(file);
  let next = 0;
  const placed = sources.map((json) => {
    const cell = new Cell(file, json);
    const start = next;
    next += cell.code.length + CELL_BREAK.length;
    return { cell, start };
  });
  const placeOf = (offset: number) => placed.findLast(({ start }) => start <= offset);

  return {
    language,
    path: `${path}.py`,
    text: placed.map(({ cell }) => cell.code).join(CELL_BREAK),

    toFileOffset(offset) {
      const place = placeOf(offset);
      return place ? place.cell.toFileOffset(offset - place.start) : 0;
    },

    toFileSplices(splices) {
      const byCell = new Map<Cell, Splice[]>();
      for (const { start, end, text } of splices.toSorted(
        (a, b) => a.start - b.start || a.end - b.end,
      )) {
        const place = placeOf(start);
        if (!place || end > place.start + place.cell.code.length) {
          throw new Unspellable("the edit would reach beyond its cell");
        }
        const ofCell = byCell.get(place.cell) ?? [];
        ofCell.push({ start: start - place.start, end: end - place.start, text });
        byCell.set(place.cell, ofCell);
      }
      const escape = escaperLike(
        file,
        sources.flatMap(({ pieces }) => pieces),
      );
      return [...byCell].flatMap(([cell, ofCell]) => cell.toFileSplices(ofCell, escape));
    },
  };
}
