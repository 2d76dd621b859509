/** Text lifted out of a host text, such as a fence or a quoted word, and the way back. */

import type { Splice } from "./edits.js";
import type { Span } from "./forms.js";

/** A stretch of the host and the text that it stands for: itself, or what an escape means. */
export interface Piece extends Span {
  text: string;
}

export class Excerpt<Part extends Piece = Piece> {
  readonly text: string;
  readonly pieces: Part[];
  readonly #offsets: number[] = [];

  /** `host` is the stretch that the pieces come from. */
  constructor(
    readonly host: Span,
    pieces: Part[],
  ) {
    this.pieces = pieces.filter((piece) => piece.text !== "");
    let text = "";
    for (const piece of this.pieces) {
      this.#offsets.push(text.length);
      text += piece.text;
    }
    this.text = text;
  }

  pieceAt(offset: number): Part | undefined {
    return this.#locate(offset)?.piece;
  }

  /** The host's offset just before the character at this offset. */
  before(offset: number): number {
    const found = this.#locate(offset);
    if (!found) return this.after(this.text.length - 1);
    return found.piece.start + (isVerbatim(found.piece) ? found.within : 0);
  }

  /** The host's offset just after the character at this offset. */
  after(offset: number): number {
    const found = this.#locate(offset);
    if (!found) return this.host.start;
    return isVerbatim(found.piece) ? found.piece.start + found.within + 1 : found.piece.end;
  }

  toHost({ start, end }: Span): Span {
    const hostStart = this.before(start);
    return { start: hostStart, end: end > start ? this.after(end - 1) : hostStart };
  }

  #locate(offset: number): { piece: Part; within: number } | undefined {
    if (offset < 0 || offset >= this.text.length) return undefined;
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#offsets[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { piece: this.pieces[low]!, within: offset - this.#offsets[low]! };
  }
}

function isVerbatim({ start, end, text }: Piece): boolean {
  return text.length === end - start;
}

/**
 * Sorts splices and makes one of those that touch, which could otherwise both claim the quote or
 * the margin between them in the host. Insertions at one offset keep their order.
 */
export function joinTouching(splices: Splice[]): Splice[] {
  const joined: Splice[] = [];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (last?.end === splice.start) {
      last.end = splice.end;
      last.text += splice.text;
    } else joined.push({ ...splice });
  }
  return joined;
}
