/** One code cell: its text, and the way between that text and the JSON that holds it. */

import { Unspellable, type Splice } from "../core/edits.js";
import type { Span } from "../core/forms.js";
import { overlaps } from "../core/tree.js";
import type { SourceCell } from "./document.js";
import { blankMagics } from "./magics.js";

export class Cell {
  /** The source with its magics blanked, and a line end after it that the file does not have. */
  readonly code: string;
  readonly magics: Span[];
  readonly #source: string;
  #fileOffsets: number[] | undefined;

  constructor(
    private readonly file: string,
    private readonly json: SourceCell,
  ) {
    this.#source = json.pieces.map((piece) => piece.value).join("");
    const { code, magics } = blankMagics(this.#source);
    this.code = `${code}\n`;
    this.magics = magics;
  }

  /** Where the character at this offset is written; past the last one, the closing quote. */
  toFileOffset(offset: number): number {
    this.#fileOffsets ??= this.#mapOffsets();
    return this.#fileOffsets[offset] ?? this.json.pieces.at(-1)?.end ?? 0;
  }

  /** The splices are in order, and count from the start of `code`. */
  toFileSplices(splices: Splice[], escape: (text: string) => string): Splice[] {
    return keepEnding(`${this.#source}\n`, splices).map((splice) => {
      const { start, end, text } = splice;
      if (this.magics.some((magic) => overlaps(splice, magic))) {
        throw new Unspellable("the edit would reach into an IPython command");
      }
      const written = text.split(/(?<=\n)/).map((line) => {
        return escape(line) + (line.endsWith("\n") ? this.#lineSeparator() : "");
      });
      return {
        start: this.toFileOffset(start),
        end: this.toFileOffset(end),
        text: written.join(""),
      };
    });
  }

  /** An escape stands for one UTF-16 unit, so a surrogate pair needs no care of its own. */
  #mapOffsets(): number[] {
    const { file } = this;
    const offsets: number[] = [];
    for (const { start, end } of this.json.pieces) {
      for (let at = start; at < end; at += file[at] !== "\\" ? 1 : file[at + 1] === "u" ? 6 : 2) {
        offsets.push(at);
      }
    }
    return offsets;
  }

  /** What closes one line's string and opens the next. */
  #lineSeparator(): string {
    const { listStart, pieces } = this.json;
    const [first, second] = pieces;
    if (listStart === undefined || !first) return "";
    if (second) return this.file.slice(first.end, second.start);
    return `",${this.file.slice(listStart + 1, first.start)}`;
  }
}

/**
 * Code is edited as lines that each have a line end, which a cell's last line lacks. This joins
 * the splices at the end into one that leaves the cell ending as it did.
 */
function keepEnding(text: string, splices: Splice[]): Splice[] {
  const end = skipLineEnds(text, text.length);
  const rest = [...splices];
  let start = text.length;
  let tail = "";
  for (;;) {
    const isEmpty = skipLineEnds(tail, tail.length) === 0;
    const reach = isEmpty ? skipLineEnds(text, start) : Math.min(start, end);
    const last = rest.at(-1);
    if (!last || last.end < reach) {
      tail = text.slice(reach, start) + tail;
      tail = tail.slice(0, skipLineEnds(tail, tail.length));
      return reach === end && tail === "" ? rest : [...rest, { start: reach, end, text: tail }];
    }
    tail = last.text + text.slice(last.end, start) + tail;
    start = last.start;
    rest.pop();
  }
}

function skipLineEnds(text: string, from: number): number {
  let offset = from;
  while (text[offset - 1] === "\n" || text[offset - 1] === "\r") offset--;
  return offset;
}
