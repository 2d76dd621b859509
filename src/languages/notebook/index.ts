/** A Python notebook: its code cells, in order, are one region. */

import { joinParts, type Part } from "../core/join.js";
import type { Format, Language, Region } from "../core/language.js";
import { CELL_BREAK, cellsOf } from "../python/cells.js";
import { Cell } from "./cell.js";
import { codeCellsOf } from "./document.js";
import { escaperLike } from "./escapes.js";
import { cellAfter } from "./new-cell.js";

/** nbdev copies a cell with this comment into a module. */
const EXPORT_DIRECTIVE = /^#\s*(\|\s*export[is]?\b|export[is]?\s*$)/m;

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
  let escape: ReturnType<typeof escaperLike> | undefined;
  const escaper = () =>
    (escape ??= escaperLike(
      file,
      sources.flatMap(({ pieces }) => pieces),
    ));
  const cells = sources.map((json): Part => {
    const cell = new Cell(file, json);
    return {
      text: cell.code,
      toFileOffset: (offset) => cell.toFileOffset(offset),
      toFileSplices(splices) {
        const added = splices.filter(({ text }) => text.startsWith(CELL_BREAK));
        const edits = splices.filter((splice) => !added.includes(splice));
        return [
          ...(edits.length > 0 ? cell.toFileSplices(edits, escaper()) : []),
          ...added.map(({ text }) =>
            cellAfter(json, text.slice(CELL_BREAK.length), file, escaper()),
          ),
        ];
      },
    };
  });
  const joined = joinParts(cells, CELL_BREAK, "cell");
  const exported = cellsOf(joined.text).filter(
    ({ start, end }, at) =>
      sources[at]?.isMarked ?? EXPORT_DIRECTIVE.test(joined.text.slice(start, end)),
  );
  return { language, path: `${path}.py`, exported, ...joined };
}
