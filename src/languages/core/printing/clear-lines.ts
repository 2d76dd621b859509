import type { Splice } from "../edits.js";
import type { Span } from "../forms.js";
import { commentDocs } from "./comments.js";
import { hardline, join } from "./doc.js";
import type { Printer } from "./printer.js";
import { deletion } from "./splices.js";

/**
 * Removes code that has its lines to itself, leaving only the comments. Blank lines go with it
 * where they would be doubled, or stranded at one of the `edges` of its list or block.
 */
export function clearLines(
  printer: Printer,
  span: Span,
  comments: Span[],
  edges: { first: boolean; last: boolean },
): Splice {
  const { source } = printer;
  if (comments.length > 0)
    return printer.splice(span, join(hardline, commentDocs(source, comments)));

  const { start, end } = span;
  const [top, bottom] = [source.lineStart(start), source.nextLine(end)];
  const [previous, next] = [source.spaceBefore(start), source.spaceAfter(end)];
  const above = previous > source.lineStart(0) ? source.nextLine(previous) : source.lineStart(0);
  const below = next < source.text.length ? source.lineStart(next) : next;
  if (bottom === end) return deletion(Math.min(source.lineEnd(previous), top), bottom);
  if (edges.last && source.tokenAfter(end) === next) return deletion(above, bottom);
  // Without a gap, a doc comment would come to describe what follows.
  const followsDoc = /^\s*\/?\*.*\/$/.test(source.text.slice(source.lineStart(previous), previous));
  if (followsDoc && above === top && below === bottom) return deletion(top, end);

  const count = (from: number, to: number): number =>
    source.text.slice(from, to).split("\n").length;
  const opens = edges.first && source.tokenBefore(start) === previous;
  const keepsAbove = opens || count(above, top) >= count(bottom, below);
  return keepsAbove ? deletion(top, below) : deletion(above, bottom);
}
