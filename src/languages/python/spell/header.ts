/** The top of a file, where imports and helpers go. */

import { Unspellable } from "../../core/edits.js";
import type { Imports, Span, Statement } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { hardline, type Addition, type Doc, type Printer } from "../../core/printing/index.js";
import { overlaps, someBelow } from "../../core/tree.js";
import { CELL_BREAK } from "../cells.js";
import { outlineOf } from "./outline.js";

/** Comments that mean something only above all code of a file or a cell. */
const FILE_COMMENT =
  /^#(!|.*coding[:=]|\s*(type|mypy|pyright|pylint|ruff|flake8):|\s*(\/\/\/|\||%%|export))/;

export interface Header {
  /** The module's own import statements that run before any definition and any edited code. */
  imports: Imports[];
  /** The same in unbroken runs, each of which an import sorter would see as one. */
  runs: Imports[][];
  /** The last of them, or an `if` or `try` around imports that follows it. */
  last?: Statement;
  first?: Statement;
}

/** `uses` are the places of the new code. Where a notebook exports one, only exported cells count. */
export function headerOf(module: Module, uses: Span[]): Header {
  const { broken } = outlineOf(module);
  const firstUse = firstOf(uses);
  const { exported = [] } = module;
  const isExported = (span: Span): boolean => exported.some((cell) => overlaps(cell, span));
  const onlyExported = uses.some(isExported);
  const sound = module.body.statements.filter(
    (statement) =>
      statement.start <= firstUse &&
      !broken.some((span) => overlaps(span, statement)) &&
      (!onlyExported || isExported(statement)),
  );
  const end = sound.findIndex((statement) => statement.end > firstUse || isDefinition(statement));
  const header = end < 0 ? sound : sound.slice(0, end);
  const imports = header.filter((statement) => statement.kind === "imports");
  const runs: Imports[][] = [];
  header.forEach((statement, index) => {
    if (statement.kind !== "imports") return;
    if (header[index - 1]?.kind === "imports") runs.at(-1)?.push(statement);
    else runs.push([statement]);
  });
  return {
    imports,
    runs,
    last: header.findLast((statement) => someBelow(statement, ({ kind }) => kind === "imports")),
    first: sound[0],
  };
}

export function firstOf(spans: Span[]): number {
  return spans.reduce((least, { start }) => Math.min(least, start), Infinity);
}

function isDefinition(statement: Statement): boolean {
  return statement.kind === "declaration" && statement.value !== undefined;
}

/** Puts lines above all statements, but below the docstring and the file's own comments. */
export function atTop({ first }: Header, doc: Doc, blankLines: number, printer: Printer): Addition {
  if (!first) throw new Unspellable("no code that is sure to run comes before this");
  const gap = Array.from({ length: isDefinition(first) ? 2 : blankLines }, () => hardline);
  const { source } = printer;
  let start = first.start;
  while (start > source.lineStart(0)) {
    const [comment] = source.commentsIn(source.lineStart(start - 1), start);
    const isAttached =
      comment && source.startsLine(comment.start) && source.text[comment.start] === "#";
    if (!isAttached || FILE_COMMENT.test(source.of(comment))) break;
    start = source.lineStart(comment.start);
  }
  return start === first.start
    ? { kind: "lines", side: "before", statement: first, doc: [doc, gap] }
    : { kind: "splice", splice: printer.splice({ start, end: start }, [doc, gap, hardline]) };
}

/** What makes the blank lines after the statement two. */
export function blankLinesMissing({ end }: Statement, { source }: Printer): Doc {
  const lineEnd = source.endOfLineAfter(end) ?? end;
  const next = source.spaceAfter(lineEnd);
  const isLast = next === source.text.length || source.text.startsWith(CELL_BREAK, next);
  const present = source.of({ start: lineEnd, end: next }).split("\n").length - 2;
  return Array.from({ length: isLast ? 0 : 2 - present }, () => hardline);
}

/** The place for a new cell between the header and the uses, if a notebook has one. */
export function cellAfter(
  { last }: Header,
  uses: Span[],
  { text, exported }: Module,
): Span | undefined {
  const end = last ? text.indexOf(CELL_BREAK, last.end) : -1;
  // A new cell would not be exported with the others.
  const isApart = end >= 0 && end < firstOf(uses) && !exported?.length;
  return isApart ? { start: end, end } : undefined;
}
