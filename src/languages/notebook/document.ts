/** Finds the source strings of a notebook's code cells, with their places in the file. */

import { printParseErrorCode, visit, type JSONPath } from "jsonc-parser";
import type { Span } from "../core/forms.js";
import { Unreadable } from "../core/language.js";

/** A JSON string. The span leaves out its quotes. */
export interface Piece extends Span {
  value: string;
}

export interface SourceCell {
  pieces: Piece[];
  /** Where the list opens, if the source is a list of lines and not one string. */
  listStart?: number;
  /** Its metadata tells nbdev to export it. */
  isMarked?: boolean;
  /** The cell's object in the file. */
  span: Span;
}

const LANGUAGE_KEYS = new Set(["metadata.kernelspec.language", "metadata.language_info.name"]);
/** Coconut is a superset of Python, and plain Python is often saved under its kernel. */
const RUNS_PYTHON = /^(i?python|coconut|$)/i;

export function codeCellsOf(file: string): SourceCell[] {
  let cells: (SourceCell & { isCode?: boolean })[] | undefined;
  const open: number[] = [];
  const cellAt = ([top, position]: JSONPath) =>
    top === "cells" && typeof position === "number" ? cells?.[position] : undefined;

  visit(
    file.replace(/^\uFEFF/, " "),
    {
      onArrayBegin(offset, _length, _line, _column, pathOf) {
        const path = pathOf();
        const cell = cellAt(path);
        if (path.length === 1 && path[0] === "cells") cells = [];
        else if (cell && path.length === 3 && path[2] === "source") cell.listStart = offset;
      },
      onObjectBegin(offset, _length, _line, _column, pathOf) {
        const [top, position] = pathOf();
        if (cells && top === "cells" && typeof position === "number")
          cells[position] ??= { pieces: [], span: { start: offset, end: offset } };
        open.push(offset);
      },
      onObjectEnd(offset) {
        const span = cells?.at(-1)?.span;
        if (open.pop() === span?.start && span) span.end = offset + 1;
      },
      onLiteralValue(value: unknown, offset, length, _line, _column, pathOf) {
        if (typeof value !== "string" && value !== true) return;
        const path = pathOf();
        const cell = cellAt(path);
        if (cell && path[3] === "nbdev" && /^export[is]?$/.test(String(path[4])))
          cell.isMarked = true;
        if (value === true) return;
        if (cell && path[2] === "cell_type") cell.isCode = value === "code";
        else if (cell && path[2] === "source") {
          cell.pieces.push({ start: offset + 1, end: offset + length - 1, value });
        } else if (!cell && LANGUAGE_KEYS.has(path.join(".")) && !RUNS_PYTHON.test(value)) {
          throw new Unreadable(`the notebook's language is ${value}, not Python`);
        }
      },
      onError(code, _offset, _length, line) {
        const cause = `${printParseErrorCode(code)} on line ${line + 1}`;
        throw new Unreadable(`the notebook is not valid JSON (${cause})`);
      },
    },
    { disallowComments: true },
  );

  if (!cells) throw new Unreadable("the notebook has no list of cells, as format 4 requires");
  return cells.filter((cell) => cell.isCode && cell.pieces.length > 0);
}
