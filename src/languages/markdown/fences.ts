import type { Piece } from "../core/excerpt.js";
import { type Lines, linesOf, withoutMargin } from "../core/margins.js";

/**
 * Its span runs from the line after the opening marker to the line of the closing one. Its lines
 * are without the markers of the block quotes around it.
 */
export interface Fence extends Lines {
  /** The first word of its info string, in lower case. */
  name: string;
  closed: boolean;
}

interface OpenFence {
  fence: Fence;
  marker: string;
  quoteMarkers: RegExp;
  indent: number;
}

const OPENING =
  /^\uFEFF?((?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*)(`{3,}(?=[^`]*$)|~{3,})[ \t{.]*([\w#+-]*)/;
const CLOSING = /^([ \t]*)(`{3,}|~{3,})\s*$/;
/** A marker indented further than this past the opening one is code. */
const CLOSING_SLACK = 3;

/** A fence may be indented by any amount, since MDX and nested lists both do that. */
export function fencesIn(page: string): Fence[] {
  const fences: Fence[] = [];
  let open: OpenFence | undefined;
  for (const line of linesOf(page, { start: 0, end: page.length })) {
    const quoteMarkers = open?.quoteMarkers.exec(line.text)?.[0];
    if (open && quoteMarkers !== undefined) {
      const code = withoutMargin(line, quoteMarkers.length);
      if (closes(open, code.text)) {
        open.fence.closed = true;
        open = undefined;
      } else {
        open.fence.lines.push(code);
        open.fence.end = line.end;
      }
    } else {
      open = opening(line);
      if (open) fences.push(open.fence);
    }
  }
  return fences;
}

function opening({ text, end }: Piece): OpenFence | undefined {
  const [, margin = "", marker, name = ""] = OPENING.exec(text) ?? [];
  if (!marker) return undefined;
  const quotes = margin.split(">");
  return {
    fence: { start: end, end, name: name.toLowerCase(), lines: [], closed: false },
    marker,
    quoteMarkers: new RegExp(`^(?:[ \\t]*>){${quotes.length - 1}}`),
    indent: quotes.at(-1)?.length ?? 0,
  };
}

function closes(open: OpenFence, line: string): boolean {
  const [, indent = "", marker = ""] = CLOSING.exec(line) ?? [];
  return marker.startsWith(open.marker) && indent.length <= open.indent + CLOSING_SLACK;
}
