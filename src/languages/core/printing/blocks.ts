/** Edits to the statements of one block. */

import { type Edit, type Splice, type StatementCode, Unspellable } from "../edits.js";
import type { Block, ClassForm, Span, Statement } from "../forms.js";
import { overlaps } from "../tree.js";
import { clearLines } from "./clear-lines.js";
import { commentDocs } from "./comments.js";
import { type Doc, hardline, indent, join } from "./doc.js";
import type { Addition } from "./grammar.js";
import type { Printer, Workspace } from "./printer.js";
import { emptiedRuns, isChanged, isEmptied, settled, type Slot } from "./slots.js";
import { slotsFor, spanOf } from "./slots.js";
import type { SourceText } from "./source-text.js";
import { deletion } from "./splices.js";

const NEXT_LINE = /@ts-(expect-error|ignore)|-next-line|-ignore\b/;
const CLAUSE = /^(?:elif|elsif|elseif|else|case|when)\s+[^\s=.]|^default\s*:/;

export class BlockEditor {
  private readonly source: SourceText;
  private readonly statements: Statement[];
  private readonly slots: Map<Span, Slot<Statement>>;
  private readonly tangled = new Set<Statement>();
  /** Statements whose end-of-line comment has gone with them to their new place. */
  private readonly commentMoved = new Set<Statement>();

  constructor(
    private readonly workspace: Workspace,
    private readonly owner: Block | ClassForm,
  ) {
    this.source = workspace.source;
    const statements = owner.kind === "block" ? owner.statements : owner.members;
    this.statements = statements.toSorted((a, b) => a.start - b.start);
    this.slots = slotsFor(this.statements);
    this.statements.forEach((statement, index) => {
      const next = this.statements[index + 1];
      if (next && overlaps(statement, next)) this.tangled.add(statement).add(next);
    });
  }

  spell(edits: (Edit | Addition)[]): Splice[] {
    // Imports and helpers come before any statement that an edit puts at the same place.
    for (const edit of edits) if (edit.kind === "lines") this.addLines(edit);
    for (const edit of edits) {
      if (edit.kind === "insert") {
        this.slotOf(edit.statement, edit.side)[edit.side].push(...this.print(edit));
      } else if (edit.kind === "replace-statement") {
        this.slotOf(edit.statement).instead = this.print(edit);
      } else if (edit.kind === "remove") {
        this.slotOf(edit.node as Statement).instead = [];
      }
    }
    const slots = [...this.slots.values()].map(settled);
    const { emptyBlock } = this.workspace.grammar;
    if (emptyBlock && this.owner.parent && slots.every(isEmptied)) {
      slots[0]?.instead?.push(emptyBlock);
    }
    if (this.owner.kind === "block" && this.owner.bare) return this.rewriteBare(slots);
    const runs = emptiedRuns(slots, (a, b) => this.source.spaceAfter(a.end) === b.start);
    return [
      ...slots.flatMap((slot) => (isChanged(slot) && !isEmptied(slot) ? this.write(slot) : [])),
      ...runs.flatMap((run) => this.remove(run)),
    ];
  }

  private slotOf(statement: Statement, side?: "before" | "after"): Slot<Statement> {
    const slot = this.slots.get(statement);
    const precedesValue = side === "before" && this.workspace.grammar.blocks === "end";
    const isPart =
      statement.start < this.owner.start ||
      (this.tangled.has(statement) && !side) ||
      ("partial" in statement && statement.partial) ||
      (statement.kind === "return" && statement.implicit && !precedesValue) ||
      CLAUSE.test(this.source.text.slice(statement.start, statement.start + 12));
    if (!slot || isPart) throw new Unspellable("the code to change is not a statement of its own");
    return slot;
  }

  private addLines(addition: Extract<Addition, { kind: "lines" }>): void {
    const { source } = this;
    const { statement, side, doc, blankLines = 0 } = addition;
    const slot = this.slots.get(statement);
    if (!slot) throw new Unspellable("there is no place for a new declaration");
    const blanks = (count: number): Doc => Array.from({ length: count }, () => hardline);
    const index = this.statements.indexOf(statement);
    // On its far side, the blank lines that are there already count.
    const lineEnd = source.endOfLineAfter(statement.end) ?? statement.end;
    const far =
      side === "after"
        ? { start: lineEnd, end: source.spaceAfter(lineEnd) }
        : { start: source.spaceBefore(statement.start), end: statement.start };
    const isEdge = side === "after" ? far.end === source.text.length : index === 0;
    const missing = isEdge ? 0 : blankLines - (source.of(far).split("\n").length - 2);
    const [near, rest] = [blanks(blankLines), blanks(blankLines && missing)];
    slot[side].push(side === "after" ? [near, doc, rest] : [rest, doc, near]);
  }

  private print(edit: Extract<Edit, { kind: "insert" | "replace-statement" }>): Doc[] {
    const { statement } = edit;
    const printer = this.workspace.printerAt(statement);
    const holds = (code: StatementCode): boolean =>
      code.kind === "if"
        ? [...code.whenTrue, ...code.whenFalse].some(holds)
        : code.kind === "source" && code.node === statement;
    if (edit.kind === "replace-statement" && edit.code.some(holds)) {
      this.commentMoved.add(statement);
      this.workspace.carryComment(statement);
    }
    return edit.code.map((code) => printer.statement(code));
  }

  /** The statement, and its end-of-line comment if that has moved. */
  private replaced(statement: Statement): Span {
    const lineEnd = this.commentMoved.has(statement) && this.source.endOfLineAfter(statement.end);
    return { start: statement.start, end: lineEnd || statement.end };
  }

  private write(slot: Slot<Statement>): Splice[] {
    const { source, workspace } = this;
    const { item } = slot;
    const printer = workspace.printerAt(item);
    const lineEnd = source.endOfLineAfter(item.end);
    if (!source.startsLine(item.start) || lineEnd === undefined) return this.writeInline(slot);

    const layout = { indentation: source.indentationAt(item.start) };
    const [head, ...rest] = slot.instead ?? [];
    const lost = head === undefined ? [] : commentDocs(source, workspace.lostComments(item));
    const before = [...slot.before, ...lost].map((doc) => [doc, hardline]);
    const after = [...rest, ...slot.after].map((doc) => [hardline, doc]);
    const top = this.topOf(item);
    return [
      printer.splice({ start: top, end: top }, before, layout),
      ...(head === undefined ? [] : [printer.splice(this.replaced(item), head, layout)]),
      printer.splice({ start: lineEnd, end: lineEnd }, after, layout),
    ];
  }

  /** Where the statement starts, with a comment above it that speaks of the next line. */
  private topOf({ start }: Statement): number {
    const { source } = this;
    const [comment] = source.commentsIn(source.lineStart(source.lineStart(start) - 1), start);
    const isDirective =
      comment && source.startsLine(comment.start) && NEXT_LINE.test(source.of(comment));
    return isDirective ? comment.start : start;
  }

  /** For a statement that shares its line, as in `{ a; b; }`. */
  private writeInline({ item, before, instead, after }: Slot<Statement>): Splice[] {
    const printer = this.workspace.printerAt(item);
    const hasBraces = this.workspace.grammar.blocks === "braces";
    const ended = (doc: Doc): string => {
      const { text } = printer.splice(item, doc, { flat: true });
      if (!hasBraces && (text.includes("\n") || before.length + after.length > 0)) {
        throw new Unspellable("the statement shares its line with other code");
      }
      return hasBraces && !text.endsWith(";") && !text.startsWith("if ") ? `${text};` : text;
    };
    const closed = instead !== undefined || this.source.of(item).endsWith(";");
    const opening = before.map((doc) => `${ended(doc)} `).join("");
    const closing = after.map((doc) => ` ${ended(doc)}`).join("");
    const text = instead?.map(ended).join(hasBraces ? " " : "; ");
    return [
      ...(instead ? this.workspace.rescue(item) : []),
      { start: item.start, end: item.start, text: opening },
      ...(text === undefined ? [] : [{ ...this.replaced(item), text }]),
      { start: item.end, end: item.end, text: closing && (closed ? "" : ";") + closing },
    ];
  }

  private remove(run: Statement[]): Splice[] {
    const { source, workspace } = this;
    const { start, end } = spanOf(run);
    const lineEnd = source.endOfLineAfter(end);
    if (!source.startsLine(start) || lineEnd === undefined) {
      const next = source.blanksAfter(source.text[end] === ";" ? end + 1 : end);
      const cut = lineEnd ? deletion(source.blanksBefore(start), end) : deletion(start, next);
      return [...run.flatMap((statement) => workspace.rescue(statement)), cut];
    }
    const comments = [
      ...run.flatMap((statement) => workspace.lostComments(statement)),
      ...source.commentsIn(end, lineEnd),
    ];
    const printer = workspace.printerAt(run[0] ?? this.owner);
    const edges = {
      first: run[0] === this.statements[0],
      last: run.at(-1) === this.statements.at(-1),
    };
    return [clearLines(printer, { start, end: lineEnd }, comments, edges)];
  }

  /** A lone statement under an `if` becomes a real block, unless one statement replaces it. */
  private rewriteBare(slots: Slot<Statement>[]): Splice[] {
    const { source, workspace, owner } = this;
    const { blocks } = workspace.grammar;
    const printer = workspace.printerAt(this.statements[0] ?? owner);
    const whole = spanOf(this.statements);
    const docs = slots.flatMap(({ item, before, instead, after }) => [
      ...before,
      ...(instead ? commentDocs(source, workspace.lostComments(item)) : []),
      ...(instead ?? [this.keptInBare(item, printer)]),
      ...after,
    ]);
    const end = spanOf(this.statements.map((statement) => this.replaced(statement))).end;
    const alone = docs.length === 1 && printer.splice({ ...whole, end }, docs, { flat: true });
    if (alone && !alone.text.includes("\n")) return [alone];
    if (blocks !== "braces" && blocks !== "indent") {
      throw new Unspellable("the statement has no block to put more code in");
    }

    const start = source.tokenBefore(whole.start);
    const rows = [...commentDocs(source, source.commentsIn(start, whole.start)), ...docs];
    const body = rows.length > 0 ? indent([hardline, join(hardline, rows)]) : "";
    const layout = { indentation: source.indentationAt((owner.parent ?? owner).start) };
    if (blocks === "indent") return [printer.splice({ start, end }, body, layout)];
    const next = source.spaceAfter(end);
    const joinsElse = /^else\b/.test(source.text.slice(next, next + 5));
    const braced = [" {", body, body && hardline, joinsElse ? "} " : "}"];
    return [printer.splice({ start, end: joinsElse ? next : end }, braced, layout)];
  }

  private keptInBare(statement: Statement, printer: Printer): Doc {
    this.commentMoved.add(statement);
    this.workspace.carryComment(statement);
    return printer.moved(statement);
  }
}
