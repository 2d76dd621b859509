/** Edits to maps and sequences that are laid out by indentation. */

import { type Edit, type MemberCode, type Splice, Unspellable } from "../core/edits.js";
import type { List, Node, RecordForm, Span } from "../core/forms.js";
import type { Printer } from "../core/printing/index.js";
import { deletion, insertion } from "../core/printing/splices.js";
import { unwrap } from "../core/tree.js";
import { blockMember, flowMember, styleNear } from "./write.js";

type Collection = RecordForm | List;

/** What becomes of one member or item. */
interface Row extends Span {
  before: string[];
  instead?: string[];
  after: string[];
}

export function isBlock(node: Node | undefined, text: string): node is Collection {
  if (node?.kind === "list") return text[node.start] === "-";
  return node?.kind === "record" && node.members.some(({ end }) => end === node.end);
}

export class BlockCollection {
  readonly #rows = new Map<Node, Row>();
  readonly #lineBreak: string;

  constructor(
    private readonly owner: Collection,
    private readonly printer: Printer,
  ) {
    const items: Node[] = owner.kind === "record" ? owner.members : owner.items;
    for (const item of items.toSorted((a, b) => a.start - b.start)) {
      const start = owner.kind === "list" ? printer.source.tokenBefore(item.start) - 1 : item.start;
      this.#rows.set(item, { start, end: item.end, before: [], after: [] });
    }
    this.#lineBreak = printer.style.lineEnding + " ".repeat(this.#columnOf(owner));
  }

  edit(edits: Edit[]): Splice[] {
    const [first] = this.#rows.keys();
    const added = new Set<string>();
    for (const edit of edits) {
      if (edit.kind === "remove") this.#rowOf(edit.node).instead = [];
      else if (edit.kind === "replace-member") {
        this.#rowOf(edit.member).instead = this.#lines(edit.members, edit.member);
      } else if (edit.kind === "add") {
        const fresh = edit.members.filter(
          (member) => member.kind !== "entry" || !added.has(member.key),
        );
        for (const member of fresh) if (member.kind === "entry") added.add(member.key);
        const lines = this.#lines(fresh, edit.after ?? this.owner);
        this.#rowOf(edit.after ?? first)[edit.after ? "after" : "before"].push(...lines);
      }
    }
    return this.#splices();
  }

  replaceMembers(members: MemberCode[]): Splice[] {
    const rows = [...this.#rows.values()];
    for (const row of rows) row.instead = [];
    rows[0]?.after.push(...this.#lines(members, this.owner));
    return this.#splices();
  }

  #rowOf(item: Node | undefined): Row {
    const row = item && this.#rows.get(item);
    const { source } = this.printer;
    // Only the dashes of sequences may come first on its line, and not a tag or a `?`.
    if (!row || !/^[ -]*$/.test(source.text.slice(source.lineStart(row.start), row.start))) {
      throw new Unspellable("the YAML to change does not start a line of its own");
    }
    return row;
  }

  #columnOf({ start }: Span): number {
    return start - this.printer.source.lineStart(start);
  }

  /** A new map is written as the one beside it is: in braces, or by indentation. */
  #lines(members: MemberCode[], beside: Node): string[] {
    const { source, style: layout } = this.printer;
    const style = styleNear(beside, source.text, layout.padded);
    const value = beside.kind === "entry" ? unwrap(beside.value) : undefined;
    if (value?.kind === "record" && !isBlock(value, source.text)) {
      return members.map((member) => flowMember(member, style));
    }
    const step = value?.kind === "record" ? this.#columnOf(value) - this.#columnOf(this.owner) : 0;
    const indentUnit = step > 0 ? " ".repeat(step) : layout.indentUnit.replace("\t", "  ");
    return members.flatMap((member) => blockMember(member, style, indentUnit));
  }

  #splices(): Splice[] {
    const { source } = this.printer;
    const rows = [...this.#rows.values()];
    if (
      rows.every((row) => row.instead?.length === 0 && row.before.length + row.after.length === 0)
    ) {
      return [this.#emptied()];
    }
    const splices: Splice[] = [];
    // A line that goes takes the break before it, unless it is the first or follows a dash.
    let leadingAt =
      source.startsLine(this.owner.start) && !source.sameLine(0, this.owner.start)
        ? -1
        : this.owner.start;
    for (const { start, end, before, instead, after } of rows) {
      const lineEnd = source.lineEnd(end);
      if (!instead) {
        splices.push(insertion(start, before.map((line) => line + this.#lineBreak).join("")));
        splices.push(insertion(lineEnd, after.map((line) => this.#lineBreak + line).join("")));
        continue;
      }
      const lines = [...before, ...this.#commentsIn(start, lineEnd), ...instead, ...after];
      if (lines.length > 0)
        splices.push({ start, end: lineEnd, text: lines.join(this.#lineBreak) });
      else if (start === leadingAt) {
        leadingAt = source.spaceAfter(lineEnd);
        splices.push(deletion(start, leadingAt));
      } else splices.push(deletion(source.lineEnd(source.lineStart(start) - 1), lineEnd));
    }
    return splices;
  }

  /** With nothing under it a key would be null, so it gets empty brackets. */
  #emptied(): Splice {
    const { source } = this.printer;
    const { owner } = this;
    const brackets = owner.kind === "record" ? "{}" : "[]";
    const start = source.tokenBefore(owner.start);
    const end = source.lineEnd(owner.end);
    const comments = this.#commentsIn(start, end).map((comment) => this.#lineBreak + comment);
    return { start, end, text: (start > 0 ? " " : "") + brackets + comments.join("") };
  }

  #commentsIn(start: number, end: number): string[] {
    const { source } = this.printer;
    return source.commentsIn(start, end).map((comment) => source.of(comment));
  }
}
