import { countWhile } from "../../../util/count-while.js";
import { memo } from "../../../util/memo.js";
import type { Span } from "../forms.js";
import type { Module } from "../language.js";

const isBlank = (character?: string): boolean => character === " " || character === "\t";
const isSpace = (character?: string): boolean =>
  isBlank(character) || character === "\n" || character === "\r";

/** A text's lines, white space and comments, by offset. */
export class SourceText {
  private readonly comments: Span[];
  private readonly commentEnds = new Map<number, number>();
  private readonly commentStarts = new Map<number, number>();
  private readonly lineStarts: number[];

  constructor(
    readonly text: string,
    comments: readonly Span[],
  ) {
    // Some parsers count the line ending as part of a comment.
    this.comments = comments
      .map(({ start, end }) => ({ start, end: this.spaceBefore(end) }))
      .sort((a, b) => a.start - b.start);
    for (const { start, end } of this.comments) {
      if (end <= start) continue;
      this.commentEnds.set(start, end);
      this.commentStarts.set(end, start);
    }
    this.lineStarts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (const match of text.matchAll(/\n/g)) this.lineStarts.push(match.index + 1);
  }

  of(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  lineStart(offset: number): number {
    return this.lineStarts[this.lineOf(offset)] ?? 0;
  }

  /** Where the next line starts, or the text ends. */
  nextLine(offset: number): number {
    return this.lineStarts[this.lineOf(offset) + 1] ?? this.text.length;
  }

  /** Where the line ends, before its line ending. */
  lineEnd(offset: number): number {
    const next = this.nextLine(offset);
    if (this.text[next - 1] !== "\n" || next <= offset) return next;
    return next - (this.text[next - 2] === "\r" ? 2 : 1);
  }

  sameLine(from: number, to: number): boolean {
    return this.lineOf(from) === this.lineOf(to);
  }

  indentationAt(offset: number): string {
    const start = this.lineStart(offset);
    return this.text.slice(start, this.blanksAfter(start));
  }

  startsLine(offset: number): boolean {
    return this.blanksBefore(offset) <= this.lineStart(offset);
  }

  /** The end of the line and of its comments, unless code follows the offset on that line. */
  endOfLineAfter(offset: number): number | undefined {
    let at = this.blanksAfter(offset);
    for (let end = this.commentEnds.get(at); end; end = this.commentEnds.get(at)) {
      at = this.blanksAfter(end);
    }
    return at >= this.lineEnd(at) ? at : undefined;
  }

  /** Skips spaces and tabs. */
  blanksAfter(offset: number): number {
    while (isBlank(this.text[offset])) offset++;
    return offset;
  }

  blanksBefore(offset: number): number {
    while (isBlank(this.text[offset - 1])) offset--;
    return offset;
  }

  /** Skips line endings too. */
  spaceAfter(offset: number): number {
    while (isSpace(this.text[offset])) offset++;
    return offset;
  }

  spaceBefore(offset: number): number {
    while (isSpace(this.text[offset - 1])) offset--;
    return offset;
  }

  /** Skips comments too, to the start of the next token. */
  tokenAfter(offset: number): number {
    let at = this.spaceAfter(offset);
    for (let end = this.commentEnds.get(at); end; end = this.commentEnds.get(at)) {
      at = this.spaceAfter(end);
    }
    return at;
  }

  /** The end of the previous token. */
  tokenBefore(offset: number): number {
    let at = this.spaceBefore(offset);
    while (this.commentStarts.has(at)) at = this.spaceBefore(this.commentStarts.get(at) ?? 0);
    return at;
  }

  commentsIn(start: number, end: number): Span[] {
    const countBefore = (offset: number): number =>
      countWhile(this.comments, (comment) => comment.start < offset);
    return this.comments.slice(countBefore(start), countBefore(end));
  }

  private lineOf(offset: number): number {
    return Math.max(0, countWhile(this.lineStarts, (start) => start <= offset) - 1);
  }
}

export const sourceTextOf = memo(({ text, comments }: Module) => new SourceText(text, comments));
