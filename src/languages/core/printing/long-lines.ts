/** Breaks the lines that a new conditional has made too long. */

import type { Splice } from "../edits.js";
import type { Node, Span } from "../forms.js";
import type { Module } from "../language.js";
import { enclosing, link, walk } from "../tree.js";
import { columnsOf, indent, render } from "./doc.js";
import type { Grammar } from "./grammar.js";
import { LineDoc } from "./line-doc.js";
import { branchIndent } from "./logic.js";
import { SourceText } from "./source-text.js";
import { applySplices } from "./splices.js";
import type { Style } from "./style.js";

/** A splice, and where its text is once all are applied. */
type Placed = Splice & { now: Span };

/** Several edits may share a line, so it is laid out from the edited code, read anew. */
export function breakLongLines(
  module: Module,
  splices: Splice[],
  grammar: Grammar,
  style: Style,
): Splice[] {
  const text = applySplices(module.text, splices);
  const placed = place(splices);
  const mark = grammar.conditional === "if-else" ? /\sif / : /\s\? /;
  const spans = placed.filter((splice) => mark.test(splice.text)).map(({ now }) => now);
  const rows = longLines(new SourceText(text, []), spans, style.width);
  if (rows.size === 0) return splices;

  const { body, comments } = module.language.read(text, module.path);
  link(body);
  const source = new SourceText(text, comments);
  const breaks: Splice[] = [];
  walk(body, (node) => {
    if (node.kind !== "conditional" || enclosing(node, "template")) return;
    for (const part of [node.test, node.whenTrue, node.whenFalse]) {
      const lineStart = source.lineStart(part.start);
      if (!source.sameLine(part.start, part.end) || !rows.delete(lineStart)) continue;
      const row = codeOfLine(source, lineStart);
      const indentation = source.indentationAt(lineStart);
      const doc = new LineDoc(source, grammar, style, row).of(around(node, row));
      const isBranch = /^[?:] /.test(source.of(row));
      const page = { ...style, indentation, column: columnsOf(indentation), reserve: 0 };
      breaks.push({ ...row, text: render(indent(doc, isBranch ? branchIndent(style) : ""), page) });
    }
  });
  return composed(placed, breaks, text);
}

/** The starts of the lines that the spans touch and that pass the width. */
export function longLines(source: SourceText, spans: Span[], width: number): Set<number> {
  const starts = new Set<number>();
  for (const span of spans) {
    for (
      let start = source.lineStart(span.start);
      start < span.end;
      start = source.nextLine(start)
    ) {
      if (columnsOf(source.of({ start, end: source.lineEnd(start) })) > width) starts.add(start);
    }
  }
  return starts;
}

export function place(splices: Splice[]): Placed[] {
  let shift = 0;
  return splices.map((splice) => {
    const start = splice.start + shift;
    shift += splice.text.length - (splice.end - splice.start);
    return { ...splice, now: { start, end: start + splice.text.length } };
  });
}

/** The line without its indentation and a comment at its end. */
function codeOfLine(source: SourceText, lineStart: number): Span {
  return {
    start: source.blanksAfter(lineStart),
    end: source.tokenBefore(source.lineEnd(lineStart)),
  };
}

/** The nearest node that reaches beyond the row, or else the row's statement. */
function around(node: Node, row: Span): Node {
  const { parent } = node;
  const isBeyond = node.start < row.start && node.end > row.end;
  return isBeyond || !parent || parent.kind === "block" ? node : around(parent, row);
}

/** Splices of the original text that make both the first edits and `breaks`, which edit `text`. */
export function composed(first: Placed[], breaks: Splice[], text: string): Splice[] {
  type Part = { now: Span; growth: number; later?: Splice };
  const parts: Part[] = [
    ...first.map(({ now, start, end }) => ({ now, growth: now.end - now.start - (end - start) })),
    ...breaks.map((later) => ({ now: later, growth: 0, later })),
  ].sort((a, b) => a.now.start - b.now.start);

  const runs: (Span & { growth: number; later: Splice[] })[] = [];
  for (const { now, growth, later } of parts) {
    let run = runs.at(-1);
    if (!run || now.start > run.end) {
      runs.push((run = { start: now.start, end: now.end, growth: 0, later: [] }));
    }
    run.end = Math.max(run.end, now.end);
    run.growth += growth;
    if (later)
      run.later.push({ ...later, start: later.start - run.start, end: later.end - run.start });
  }
  let shift = 0;
  return runs.map(({ start, end, growth, later }) => ({
    start: start - shift,
    end: end - (shift += growth),
    text: applySplices(text.slice(start, end), later),
  }));
}
