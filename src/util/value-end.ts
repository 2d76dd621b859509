import type { Position } from "./lines.js";

const MOST_LINES = 30;
const MOST_COLUMNS = 1000;

/**
 * Where the value ends that follows a key, going by brackets alone. That is good enough to show
 * the value or to know it again, in any language, and is never used to edit.
 */
export function valueEnd(lines: string[], keyEnd: Position): Position {
  let depth = 0;
  for (const [row, text] of lines.slice(keyEnd.line - 1, keyEnd.line + MOST_LINES).entries()) {
    const [line, from] = [keyEnd.line + row, row === 0 ? keyEnd.column - 1 : 0];
    const rest = text.slice(from, from + MOST_COLUMNS);
    for (const { 0: mark, index } of rest.matchAll(/[([{}\]),;]| #| \/\//g)) {
      if ("([{".includes(mark)) depth += 1;
      else if (depth === 0) return { line, column: from + index + 1 };
      else if (")]}".includes(mark)) depth -= 1;
    }
    if (depth === 0) return { line, column: from + rest.length + 1 };
  }
  return keyEnd;
}
