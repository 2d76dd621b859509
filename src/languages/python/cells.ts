import type { Span } from "../core/forms.js";
import type { Parse, Parsed } from "../core/tree-sitter/parser.js";
import { SyntaxNode } from "../core/tree-sitter/syntax-node.js";

/** The line between two cells of a notebook: a comment that nobody would type. */
export const CELL_BREAK = "#\x1e\n";

export function cellsOf(text: string): Span[] {
  let next = 0;
  return text.split(CELL_BREAK).map(({ length }) => {
    const start = next;
    next += length + CELL_BREAK.length;
    return { start, end: start + length };
  });
}

/**
 * The root's children are the cells, each a `module`; a plain file is one cell. They are parsed
 * apart, so that an open bracket in one cannot swallow the next.
 */
export function parseCells(text: string, parse: Parse): Parsed {
  const cells = cellsOf(text).map((cell) => parse(text, cell));
  const root = new SyntaxNode("cells", true, undefined, 0, text.length, undefined, text);
  for (const cell of cells) root.children.push(cell.root);
  return {
    root,
    comments: cells.flatMap((cell) => cell.comments),
    errors: cells.flatMap((cell) => cell.errors),
  };
}
