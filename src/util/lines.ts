import { countWhile } from "./count-while.js";

export interface Position {
  line: number;
  column: number;
}

/** Returns a function from an offset in the text to its line and column, each from 1. */
export function positionsIn(text: string): (offset: number) => Position {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [
      text.startsWith("\uFEFF") ? 1 : 0,
      ...Array.from(text.matchAll(/\n|\r(?!\n)/g), ({ index }) => index + 1),
    ];
    const line = Math.max(
      1,
      countWhile(starts, (start) => start <= offset),
    );
    return { line, column: Math.max(0, offset - (starts[line - 1] ?? 0)) + 1 };
  };
}

/** The lines that those positions count, without a BOM or their endings. */
export function linesOf(text: string): string[] {
  return text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
}

export const lineEndingOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export function inLineEndingsOf(sample: string, text: string): string {
  return text.replace(/\r?\n/g, lineEndingOf(sample));
}
