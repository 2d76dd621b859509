/** The padding that gofmt gives to the columns of neighbouring lines. */

import type { Splice } from "../core/edits.js";
import type { Span } from "../core/forms.js";
import { SourceText } from "../core/printing/source-text.js";
import type { Parse, SyntaxNode } from "../core/tree-sitter/index.js";

const TABLES = /^(literal_value|statement_list|const_declaration|var_spec_list)$/;
/** Keys up to this long always share a column; longer ones only with keys of a like length. */
const SHORT_KEY = 40;
const LENGTH_RATIO = 2.5;

interface Row extends Span {
  /** Where each cell starts, with a comment's last. */
  cells: number[];
  /** The number of cells of code. Rows line up only with rows of their own shape. */
  shape: number;
  keyLength?: number;
  /** More items follow on its line, which ends the section. */
  isCrowded: boolean;
}

function cellsOf(item: SyntaxNode): (SyntaxNode | undefined)[] {
  if (item.type === "keyed_element") return [item, item.child("value")];
  return item.type.endsWith("_spec") ? [item, item.child("type"), item.find("=")] : [item];
}

function rowsOf(table: SyntaxNode, source: SourceText): Row[] {
  const items = table.named;
  return items.flatMap((item, index) => {
    if (!source.startsLine(item.start) || !source.sameLine(item.start, item.end)) return [];
    const code = cellsOf(item).flatMap((cell) => cell?.start ?? []);
    const end = source.lineEnd(item.end);
    const comment = source.commentsIn(item.end, end).at(-1);
    const trailing = comment && source.blanksAfter(comment.end) === end ? [comment.start] : [];
    const key = item.child("key");
    return {
      start: source.lineStart(item.start),
      end,
      cells: [...code, ...trailing],
      shape: code.length,
      keyLength: key && key.end - key.start,
      isCrowded: (items[index + 1]?.start ?? Infinity) < end,
    };
  });
}

function continues(section: Row[], row: Row, source: SourceText): boolean {
  const last = section.at(-1);
  if (!last || last.isCrowded || last.shape !== row.shape) return false;
  if (source.nextLine(last.end) !== row.start) return false;
  if (!row.keyLength || Math.max(row.keyLength, last.keyLength ?? 0) <= SHORT_KEY) return true;
  const logs = section.reduce((sum, { keyLength = 1 }) => sum + Math.log(keyLength), 0);
  const ratio = row.keyLength / Math.exp(logs / section.length);
  return ratio > 1 / LENGTH_RATIO && ratio < LENGTH_RATIO;
}

function runsOf(rows: Row[], belongs: (run: Row[], row: Row) => boolean): Row[][] {
  const runs: Row[][] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && belongs(run, row)) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** A column is as wide as its widest cell, over the consecutive rows that have a cell after it. */
function padColumn(section: Row[], column: number, source: SourceText): Splice[] {
  const goesOn = (row: Row | undefined) => row?.cells[column + 1] !== undefined;
  return runsOf(section, (run, row) => goesOn(run.at(-1)) && goesOn(row)).flatMap((run) => {
    const gaps = run.filter(goesOn).map(({ cells }) => {
      const end = cells[column + 1] ?? 0;
      const start = source.blanksBefore(end);
      return { start, end, width: Array.from(source.text.slice(cells[column], start)).length };
    });
    const widest = gaps.reduce((most, { width }) => Math.max(most, width), 0);
    return gaps
      .map(({ start, end, width }) => ({ start, end, text: " ".repeat(widest - width + 1) }))
      .filter((gap) => gap.text !== source.of(gap));
  });
}

/** The corrections to the sections of lines that are in or beside the spans, which are sorted. */
export function misalignments(text: string, spans: Span[], parse: Parse): Splice[] {
  const { root, comments } = parse(text);
  const source = new SourceText(text, comments);
  const near = new Uint8Array(text.length + 1);
  for (const { start, end } of spans) {
    const above = source.lineStart(Math.max(0, source.lineStart(start) - 1));
    near.fill(1, above, source.nextLine(end) + 1);
  }

  const splices: Splice[] = [];
  const visit = (node: SyntaxNode): void => {
    const rows = TABLES.test(node.type) ? rowsOf(node, source) : [];
    for (const section of runsOf(rows, (run, row) => continues(run, row, source))) {
      if (!section.some(({ start }) => near[start])) continue;
      for (const column of [0, 1, 2]) splices.push(...padColumn(section, column, source));
    }
    node.children.forEach(visit);
  };
  visit(root);
  return splices;
}
