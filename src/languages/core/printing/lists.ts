/** Edits to items that commas separate. */

import { type Splice, Unspellable } from "../edits.js";
import type { Node, Span } from "../forms.js";
import { clearLines } from "./clear-lines.js";
import { type Doc, hardline, indent, join } from "./doc.js";
import type { Printer, Workspace } from "./printer.js";
import { emptiedRuns, isChanged, isEmptied, type Slot, spanOf } from "./slots.js";
import type { SourceText } from "./source-text.js";
import { deletion, insertion } from "./splices.js";

function commaAfter(source: SourceText, item: Span): number | undefined {
  const next = source.tokenAfter(item.end);
  return source.text[next] === "," ? next : undefined;
}

export function areNeighbours(source: SourceText, first: Span, second: Span): boolean {
  const comma = commaAfter(source, first);
  return comma !== undefined && source.tokenAfter(comma + 1) === second.start;
}

/** Writes the first items between empty brackets. */
export function fillEmptyList(printer: Printer, owner: Node, docs: Doc[]): Splice {
  const { source, style } = printer;
  const close = owner.end - 1;
  const open = source.tokenBefore(close);
  const brackets = source.text.charAt(open - 1) + source.text.charAt(close);
  if (!["{}", "[]", "()"].includes(brackets)) {
    throw new Unspellable("there are no brackets to write the new setting in");
  }
  const inside = { start: source.spaceBefore(close), end: close };
  if (source.sameLine(open, close)) {
    const space = inside.start > open ? " " : "";
    if (brackets === "()") return printer.splice(inside, [space, join(", ", docs)]);
    const laidOut = printer.splice({ start: open - 1, end: owner.end }, printer.record(docs));
    return {
      ...inside,
      text: laidOut.text.slice(laidOut.text.indexOf(brackets.charAt(0)) + 1, -1),
    };
  }
  const rows = [hardline, join([",", hardline], docs), style.trailingCommas ? "," : ""];
  const indentation = source.indentationAt(close);
  return printer.splice(inside, [indent(rows), hardline], { indentation });
}

export class ListEditor {
  private readonly source: SourceText;
  private readonly hasTrailingComma: boolean;

  constructor(
    private readonly workspace: Workspace,
    private readonly printer: Printer,
    private readonly slots: Slot<Node>[],
  ) {
    this.source = workspace.source;
    this.hasTrailingComma = commaAfter(this.source, this.whole()) !== undefined;
  }

  splices(): Splice[] {
    const { slots, source } = this;
    const last = slots.findLast((slot) => !isEmptied(slot));
    const emptied = last ? undefined : this.emptyBrackets();
    if (emptied) return [emptied];
    const sharingLines = emptiedRuns(
      slots,
      (first, second) =>
        source.sameLine(first.end, second.start) &&
        source.commentsIn(first.end, second.start).length === 0,
    );
    const runs: Node[][] = [];
    for (const run of sharingLines) {
      const previous = runs.at(-1);
      if (previous && this.areStacked(spanOf(previous), spanOf(run))) previous.push(...run);
      else runs.push(run);
    }
    return [
      ...slots.flatMap((slot) => (isEmptied(slot) ? [] : this.write(slot, slot === last))),
      ...runs.flatMap((run) => this.remove(run)),
    ];
  }

  /** Both have their lines to themselves, with nothing but blank lines between them. */
  private areStacked(upper: Span, lower: Span): boolean {
    const { source } = this;
    return (
      source.startsLine(upper.start) &&
      source.endOfLineAfter(this.endWithComma(lower)) !== undefined &&
      areNeighbours(source, upper, lower) &&
      source.commentsIn(upper.end, lower.start).length === 0
    );
  }

  private whole(): Span {
    return spanOf(this.slots.map((slot) => slot.item));
  }

  private endWithComma(item: Span): number {
    const comma = commaAfter(this.source, item);
    if (comma === undefined) return item.end;
    if (!this.source.sameLine(item.end, comma)) {
      throw new Unspellable("the commas of this list start its lines");
    }
    return comma + 1;
  }

  private emptyBrackets(): Splice | undefined {
    const { source } = this;
    const whole = this.whole();
    const start = source.tokenBefore(whole.start);
    const end = source.tokenAfter(this.endWithComma(whole));
    const bracketed = /[([{]/.test(source.text.charAt(start - 1));
    const clear = source.commentsIn(start, end).length === 0;
    return bracketed && clear ? deletion(start, end) : undefined;
  }

  /** The indentation for a new line beside the item, if the list has an item per line there. */
  private ownLine(item: Span): string | undefined {
    const { source, slots } = this;
    if (source.startsLine(item.start)) {
      const next = source.tokenAfter(this.endWithComma(item));
      const shared = source.sameLine(item.end, next) && !/[)\]}]/.test(source.text.charAt(next));
      return shared ? undefined : source.indentationAt(item.start);
    }
    // The first item may share the opening bracket's line, with the others aligned under it.
    const [first, second] = slots;
    const aligned = first?.item === item && second && source.startsLine(second.item.start);
    return aligned ? source.indentationAt(second.item.start) : undefined;
  }

  private write(slot: Slot<Node>, isLast: boolean): Splice[] {
    const { source, printer } = this;
    const { item } = slot;
    const comma = commaAfter(source, item);
    const needsComma = !isLast || this.hasTrailingComma;
    const dropComma = comma !== undefined && !needsComma ? [deletion(comma, comma + 1)] : [];
    if (!isChanged(slot)) return dropComma;

    const indentation = this.ownLine(item);
    const layout = { indentation, flat: indentation === undefined };
    const separator = layout.flat ? ", " : [",", hardline];
    const at = (offset: number): Span => ({ start: offset, end: offset });
    const [head, ...rest] = slot.instead ?? [];
    const after = [...rest, ...slot.after];
    const splices = head === undefined ? [] : this.workspace.rescue(item);
    if (slot.before.length > 0) {
      const before = slot.before.map((doc) => [doc, separator]);
      splices.push(printer.splice(at(item.start), before, layout));
    }
    if (head !== undefined) splices.push(printer.splice(item, head, layout));
    if (after.length === 0) return [...splices, ...dropComma];

    const lineEnd = layout.flat ? undefined : source.endOfLineAfter(this.endWithComma(item));
    if (lineEnd === undefined) {
      const added = after.map((doc) => [separator, doc]);
      return [...splices, printer.splice(at(item.end), added, layout), ...dropComma];
    }
    if (comma === undefined) splices.push(insertion(item.end, ","));
    const rows = [hardline, join(separator, after), needsComma ? "," : ""];
    return [...splices, printer.splice(at(lineEnd), rows, layout)];
  }

  private remove(run: Node[]): Splice[] {
    const { source, workspace } = this;
    const { start, end: itemsEnd } = spanOf(run);
    const end = this.endWithComma({ start, end: itemsEnd });
    const lineEnd = source.endOfLineAfter(end);
    if (source.startsLine(start) && lineEnd !== undefined) {
      const comments = [
        ...run.flatMap((item) => workspace.lostComments(item)),
        ...source.commentsIn(itemsEnd, lineEnd),
      ];
      const { slots } = this;
      const edges = { first: run[0] === slots[0]?.item, last: run.at(-1) === slots.at(-1)?.item };
      return [clearLines(this.printer, { start, end: lineEnd }, comments, edges)];
    }

    const rescued = run.flatMap((item) => workspace.rescue(item));
    const kept = source.commentsIn(itemsEnd, end).map((comment) => `${source.of(comment)} `);
    if (lineEnd === undefined && end > itemsEnd && run.at(-1) !== this.slots.at(-1)?.item) {
      return [...rescued, { start, end: source.blanksAfter(end), text: kept.join("") }];
    }
    // A closing bracket moves up to the item before, unless a comment or a removal is in the way.
    const previous = this.slots[this.slots.findIndex((slot) => slot.item === run[0]) - 1];
    const joins =
      previous &&
      !isEmptied(previous) &&
      rescued.length === 0 &&
      source.spaceBefore(start) === source.tokenBefore(start);
    const stays = source.startsLine(start) ? start : source.blanksBefore(start);
    const text = kept.map((comment) => ` ${comment.trimEnd()}`).join("");
    return [...rescued, { start: joins ? source.spaceBefore(start) : stays, end, text }];
  }
}
