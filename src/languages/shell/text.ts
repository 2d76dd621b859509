/** The text that a word or a heredoc stands for, once quotes and escapes are gone. */

import { Excerpt, type Piece } from "../core/excerpt.js";
import type { Expression, Span } from "../core/forms.js";

/** Stands where the shell expands something. Unicode never assigns it, and YAML accepts it. */
export const HOLE = "\uFDD1";

/** `heredoc` expands variables; `verbatim` is a heredoc whose delimiter is quoted. */
export type Quoting = "bare" | "single" | "double" | "ansi" | "heredoc" | "verbatim";

export interface ShellPiece extends Piece {
  quoting: Quoting;
  /** What the shell expands here; the piece's text is then a hole. */
  expansion?: Expression;
}

export class ShellText extends Excerpt<ShellPiece> {
  /** `margin` holds the tabs that `<<-` strips from each line. */
  constructor(
    host: Span,
    pieces: ShellPiece[],
    readonly margin = "",
  ) {
    super({ start: host.start, end: host.end }, pieces);
  }

  expansionsIn({ start, end }: Span): Expression[] {
    const holes = this.text.slice(start, end).matchAll(new RegExp(HOLE, "g"));
    return [...holes].flatMap(({ index }) => this.pieceAt(start + index)?.expansion ?? []);
  }

  /** The rest of the text after a prefix such as `--data=`. */
  from(offset: number): ShellText {
    const start = this.before(offset);
    const pieces = this.pieces
      .filter((piece) => piece.end > start)
      .map((piece) =>
        piece.start < start
          ? { ...piece, start, text: piece.text.slice(start - piece.start) }
          : piece,
      );
    return new ShellText({ start, end: this.host.end }, pieces, this.margin);
  }
}
