/** The top of a file, where imports and helpers go. */

import { Unspellable } from "../../core/edits.js";
import type { Imports, Statement } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { hardline, type Addition, type Doc, type Printer } from "../../core/printing/index.js";
import { overlaps, someBelow } from "../../core/tree.js";
import { outlineOf } from "./outline.js";

/** Comments that mean something only above all code. */
const FILE_COMMENT = /^#(!|.*coding[:=]|\s*(type|mypy|pyright|pylint|ruff|flake8):|\s*\/\/\/)/;

export interface Header {
  /** The module's own import statements that run before any definition and any edited code. */
  imports: Imports[];
  /** The first run of them, which an import sorter would see as one. */
  firstImports: Imports[];
  /** The last of them, or an `if` or `try` around imports that follows it. */
  last?: Statement;
  first?: Statement;
}

export function headerOf(module: Module, firstUse: number): Header {
  const { broken } = outlineOf(module);
  const sound = module.body.statements.filter(
    (statement) => statement.start <= firstUse && !broken.some((span) => overlaps(span, statement)),
  );
  const end = sound.findIndex((statement) => statement.end > firstUse || isDefinition(statement));
  const header = end < 0 ? sound : sound.slice(0, end);
  const imports = header.filter((statement) => statement.kind === "imports");
  const offset = header.findIndex((statement) => statement.kind === "imports");
  return {
    imports,
    firstImports: imports.filter((statement, index) => header[offset + index] === statement),
    last: header.findLast((statement) => someBelow(statement, ({ kind }) => kind === "imports")),
    first: sound[0],
  };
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
