/** One line of existing code as a document that can break around its conditionals. */

import type { Node, Span } from "../forms.js";
import { childrenOf, enclosing, someBelow } from "../tree.js";
import { bracketed, type Doc, hardline, join } from "./doc.js";
import type { Grammar } from "./grammar.js";
import { areNeighbours } from "./lists.js";
import { conditionalDoc, hanging, logicalDoc, parenthesizedIfBroken } from "./logic.js";
import { spanOf } from "./slots.js";
import type { SourceText } from "./source-text.js";
import type { Style } from "./style.js";

/** A document that stands for a span of the text. */
type Piece = Span & { doc: Doc };

const holds = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export class LineDoc {
  /** Lines break only inside brackets, as in Python. */
  private readonly needsBrackets: boolean;

  constructor(
    private readonly source: SourceText,
    private readonly grammar: Grammar,
    private readonly style: Style,
    private readonly row: Span,
  ) {
    this.needsBrackets = grammar.blocks === "indent";
  }

  of(root: Node): Doc {
    return this.filled(this.row, this.piecesIn(root));
  }

  /** The span's text, with the pieces in place of what they stand for. */
  private filled({ start, end }: Span, pieces: Piece[]): Doc {
    const docs: Doc[] = [];
    let at = start;
    for (const piece of pieces.toSorted((a, b) => a.start - b.start)) {
      if (piece.start < at || piece.end > end) continue;
      docs.push(this.source.text.slice(at, piece.start), piece.doc);
      at = piece.end;
    }
    return [...docs, this.source.text.slice(at, end)];
  }

  private docOf(node: Node): Doc {
    return this.filled(node, this.piecesIn(node));
  }

  private piecesIn(node: Node | undefined): Piece[] {
    const { row } = this;
    if (!node || node.end <= row.start || node.start >= row.end) return [];
    if (node.kind === "template") return [];
    const own = holds(row, node) ? this.whole(node) : this.sharedRow(node);
    const inner = childrenOf(node).filter((child) => !own || (child && !holds(own, child)));
    return [...(own ? [own] : []), ...inner.flatMap((child) => this.piecesIn(child))];
  }

  private whole(node: Node): Piece | undefined {
    const { source, grammar } = this;
    const { start, end } = node;
    const isConcerned =
      enclosing(node, "conditional") ?? someBelow(node, ({ kind }) => kind === "conditional");
    if (!isConcerned || source.commentsIn(start, end).length > 0) return undefined;
    if (node.kind === "conditional") return this.conditional(node);
    if (node.kind === "binary" && (node.operator === "and" || node.operator === "or")) {
      const operator = source.text.slice(node.left.end, node.right.start).trim();
      const isTest = node.parent?.kind === "conditional" || node.parent?.kind === "binary";
      if (!isTest || !enclosing(node, "conditional")) return undefined;
      if (operator !== grammar.operators?.[node.operator]) return undefined;
      const doc = logicalDoc(this.docOf(node.left), operator, this.docOf(node.right), grammar);
      return { start, end, doc };
    }
    return this.list(node);
  }

  private conditional(node: Extract<Node, { kind: "conditional" }>): Piece | undefined {
    const { source, grammar } = this;
    const { start, end, parent } = node;
    const parts = [node.test, node.whenTrue, node.whenFalse];
    // Other syntax is read as a conditional too, so the text must be what would be printed.
    const [test, yes, no] = parts.map((part) => source.of(part));
    const written = [`${test} ? ${yes} : ${no}`, `${yes} if ${test} else ${no}`];
    if (!written.includes(source.of(node))) return undefined;
    const doc = conditionalDoc(
      parts.map((part) => this.docOf(part)),
      grammar,
      this.style,
    );
    if (this.needsBrackets) {
      return source.text[start - 1] === "(" && source.text[end] === ")"
        ? { start: start - 1, end: end + 1, doc: bracketed("(", [doc], ")") }
        : { start, end, doc: parenthesizedIfBroken(doc) };
    }
    const hangs = parent?.kind === "entry" && node.test.kind === "binary";
    return hangs
      ? { start: source.blanksBefore(start), end, doc: hanging(doc) }
      : { start, end, doc };
  }

  private list(node: Node): Piece | undefined {
    const { source, style } = this;
    const items = this.itemsOf(node);
    const last = items.at(-1);
    if (!last) return undefined;
    const start = source.blanksBefore(spanOf(items).start) - 1;
    const end = source.blanksAfter(last.end) + 1;
    const [open, close] = [source.text.charAt(start), source.text.charAt(end - 1)];
    if (!["{}", "[]", "()"].includes(open + close) || !holds(node, { start, end }))
      return undefined;
    const isCall = node.kind === "call";
    // Prettier keeps a last argument's brace on the line of the call.
    if (isCall && !this.needsBrackets && ["record", "list", "function"].includes(last.kind)) {
      return undefined;
    }
    // A generator that is a call's only argument cannot take a comma.
    const mayBeGenerator =
      isCall && this.needsBrackets && items.length === 1 && last.kind !== "entry";
    const doc = bracketed(
      open,
      items.map((item) => this.docOf(item)),
      close,
      {
        padded: source.text[start + 1] === " ",
        trailingComma: style.trailingCommas && !mayBeGenerator,
      },
    );
    return { start, end, doc };
  }

  /** Items that have the row to themselves, in a list whose brackets are on other lines. */
  private sharedRow(node: Node): Piece | undefined {
    const { source, row } = this;
    const items = this.itemsOf(node).filter((item) => holds(row, item));
    const { start, end } = spanOf(items);
    if (start !== row.start || source.commentsIn(start, end).length > 0) return undefined;
    // A tuple without brackets cannot go on in another line.
    if (items.length < 2 || (node.kind === "list" && this.itemsOf(node)[0]?.start === node.start))
      return undefined;
    const next = source.tokenAfter(end);
    const lacksComma = this.style.trailingCommas && next === node.end - 1 && next > row.end;
    const rows = join(
      [",", hardline],
      items.map((item) => this.docOf(item)),
    );
    return { start, end, doc: [rows, lacksComma ? "," : ""] };
  }

  /** None, unless commas alone separate them. */
  private itemsOf(node: Node): Node[] {
    const inCall = (argument: Node): Node[] =>
      argument.kind === "record" && argument.notation === "arguments"
        ? argument.members
        : [argument];
    let items: Node[] = [];
    if (node.kind === "call") items = node.args.flatMap(inCall).sort((a, b) => a.start - b.start);
    else if (node.kind === "list") items = node.items;
    else if (node.kind === "record" && node.notation !== "builder") items = node.members;
    const areListed = items.every((item, index) => {
      const next = items[index + 1];
      return !next || areNeighbours(this.source, item, next);
    });
    return areListed ? items : [];
  }
}
