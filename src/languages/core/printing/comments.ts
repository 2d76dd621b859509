import type { Span } from "../forms.js";
import { type Doc, hardline, join } from "./doc.js";
import type { SourceText } from "./source-text.js";

/** Lines of text without the indentation that they had, so that they take that of a new place. */
export function dedented(text: string, indentation: string): Doc {
  const [first = "", ...rest] = text.split(/\r?\n/);
  const strip = (row: string): string =>
    row.slice(Math.min(indentation.length, row.length - row.trimStart().length));
  return join(hardline, [first, ...rest.map(strip)]);
}

export function commentDocs(source: SourceText, comments: Span[]): Doc[] {
  return comments.map((comment) =>
    dedented(source.of(comment), source.indentationAt(comment.start)),
  );
}
