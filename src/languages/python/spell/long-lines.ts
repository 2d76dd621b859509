/** Lays out again the code that a new call has made too long, or has left in needless brackets. */

import type { Splice } from "../../core/edits.js";
import type { Span } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { columnsOf, render } from "../../core/printing/doc.js";
import { parenthesizedIfBroken, type Doc } from "../../core/printing/index.js";
import { composed, longLines, place } from "../../core/printing/long-lines.js";
import { SourceText, sourceTextOf } from "../../core/printing/source-text.js";
import { applySplices } from "../../core/printing/splices.js";
import type { Style } from "../../core/printing/style.js";
import { overlaps, walk } from "../../core/tree.js";
import { toolingOf } from "../tooling.js";
import {
  isChain,
  isPlain,
  itemsDoc,
  outlineOf,
  type Token,
  tokensDoc,
  tokensOf,
} from "./brackets.js";
import { styleOf } from "./style.js";

/** What precedes a statement's value, which may have parentheses of its own. */
const LEAD = /^(return |(async )?with |[\w.]+(: [\w.]+)? = )/;
const ONE_CALL = /^(await )?[\w.(]+( as \w+)?$/;
/** A checker's comment, which a formatter does not count. */
const PRAGMA = /^\s*# *(type|noqa|pyright|pylint|ty):?\b/;

/** `holdsCall` tells the splices that write such a call. */
export function layOutCalls(
  module: Module,
  splices: Splice[],
  holdsCall: (splice: Splice) => boolean,
): Splice[] {
  const style = styleOf(module);
  const text = applySplices(module.text, splices);
  const placed = place(splices);
  const before = sourceTextOf(module);
  // A line that was too long already shows that nobody keeps the width, unless a formatter is set.
  const keepsWidth = ({ start }: Span): boolean =>
    fits(before, start, style) || toolingOf(module).width !== undefined;
  const calls = placed.filter((one) => holdsCall(one) && keepsWidth(one));
  const spans = calls.map(({ now }) => now);
  const isOdd = (call: (typeof calls)[number]): boolean =>
    call.text.includes("\n") || followsParenthesis(before, call.start);
  const isLong = longLines(new SourceText(text, []), spans, style.width).size > 0;
  if (!isLong && !calls.some(isOdd)) return splices;

  const layout = new Layout(module, text, style);
  const changes: Splice[] = [];
  for (const span of spans) {
    const whole = layout.ofStatement(span);
    const found = whole ? [whole] : layout.ofLines(span);
    const isNew = (one: Splice): boolean => !changes.some((other) => overlaps(one, other));
    changes.push(...found.filter((one) => isNew(one) && layout.keepsStrings(one)));
  }
  return composed(placed, changes, text);
}

function followsParenthesis(source: SourceText, offset: number): boolean {
  const lineStart = source.lineStart(offset);
  const above = source.of({ start: source.lineStart(lineStart - 1), end: lineStart });
  const opensLine = /^\s*(await )?$/.test(source.of({ start: lineStart, end: offset }));
  return opensLine && LEAD.test(above.trim()) && above.trimEnd().endsWith(" (");
}

function fits(source: SourceText, offset: number, { width }: Style): boolean {
  const [start, lineEnd] = [source.lineStart(offset), source.lineEnd(offset)];
  const codeEnd = source.tokenBefore(lineEnd);
  const end = PRAGMA.test(source.of({ start: codeEnd, end: lineEnd })) ? codeEnd : lineEnd;
  return columnsOf(source.of({ start, end })) <= width;
}

class Layout {
  private readonly source: SourceText;
  private readonly strings: Span[] = [];

  constructor(
    { language, path }: Module,
    text: string,
    private readonly style: Style,
  ) {
    const { body, comments } = language.read(text, path);
    this.source = new SourceText(text, comments);
    walk(body, (node) => /^(literal|template)$/.test(node.kind) && this.strings.push(node));
    this.strings.push(...comments);
  }

  /** The whole statement, where the call opens it and its layout has to change. */
  ofStatement(call: Span): Splice | undefined {
    const { source } = this;
    const isInside = followsParenthesis(source, call.start);
    const lineStart = source.lineStart(isInside ? source.lineStart(call.start) - 1 : call.start);
    const start = source.blanksAfter(lineStart);
    const isSettled = fits(source, call.start, this.style) && source.sameLine(call.start, call.end);
    if (/[([{,\\]/.test(this.tokenBefore(start)) || (isSettled && !isInside)) return undefined;

    const span = { start, end: this.endOfStatement(start) };
    const lead = LEAD.exec(source.of(span))?.[0] ?? "";
    const written = tokensOf(source.of(span).slice(lead.length));
    const colon = written.at(-1) === ":" ? written.splice(-1) : [];
    const [only, more] = written;
    const isBracketed = typeof only === "object" && only.open === "(" && !only.rows && !more;
    const tokens = lead && isBracketed ? only.tokens : written;
    const outline = outlineOf(tokens);
    const isOneValue = !/[,=;:]| for /.test(outline.replace(/[=!<>]=/g, ""));
    const isLoose = isOneValue && (tokens.includes(" else ") || isChain(tokens));
    const needsBrackets = tokens !== written && !isLoose && !ONE_CALL.test(outline);
    if (needsBrackets || !isPlain(tokens) || this.hasLongString(span)) return undefined;

    const opening = source.indentationAt(start) + lead + outline.slice(0, outline.indexOf("(") + 1);
    const hangs = lead && isOneValue && (isLoose || columnsOf(opening) > this.style.width);
    const value = hangs ? parenthesizedIfBroken(itemsDoc(tokens)) : tokensDoc(tokens);
    return this.splice(span, [lead, value, tokensDoc(colon)]);
  }

  ofLines(call: Span): Splice[] {
    const { source, style } = this;
    return [...longLines(source, [call], style.width)].flatMap((lineStart) => {
      const end = source.tokenBefore(source.lineEnd(lineStart));
      const row = { start: source.blanksAfter(lineStart), end };
      if (row.start >= end || fits(source, end, style) || this.hasLongString(row)) return [];
      const tokens = tokensOf(source.of(row));
      const next = source.text.charAt(source.tokenAfter(end));
      const isWhole = !tokens.some(
        (token) => typeof token === "string" && /^[()[\]{}]/.test(token),
      );
      const isArguments = isWhole && /[\w)\]]\($/.test(this.textBefore(row.start)) && next === ")";
      return [this.splice(row, isArguments ? itemsDoc(tokens) : tokensDoc(tokens))];
    });
  }

  /** An f-string may hold its own kind of quotes, which misleads the tokens. */
  keepsStrings(change: Splice): boolean {
    return this.strings.every(
      (one) => !overlaps(one, change) || change.text.includes(this.source.of(one)),
    );
  }

  private splice({ start, end }: Span, doc: Doc): Splice {
    const { source } = this;
    const indentation = source.indentationAt(start);
    const comment = source.of({ start: end, end: source.lineEnd(end) });
    const isPragma = PRAGMA.test(comment);
    const reserve = isPragma ? 0 : comment.length;
    const text = render(doc, {
      ...this.style,
      indentation,
      column: columnsOf(indentation),
      reserve,
    });
    if (!isPragma || !source.sameLine(start, end)) return { start, end, text };
    // A checker looks for its comment on the line where the call starts.
    return { start, end: end + comment.length, text: text.replace(/$/m, () => comment) };
  }

  /** The end of the first line at which every bracket has closed. */
  private endOfStatement(start: number): number {
    const { source } = this;
    let end = source.lineEnd(start);
    const isOpen = (token: Token): boolean => token === "(" || token === "[" || token === "{";
    while (end < source.text.length && tokensOf(source.of({ start, end })).some(isOpen)) {
      end = source.lineEnd(source.nextLine(end));
    }
    return source.tokenBefore(end);
  }

  private hasLongString(span: Span): boolean {
    const { source } = this;
    const isLong = (one: Span): boolean =>
      overlaps(one, span) && !source.sameLine(one.start, one.end);
    return /"""|'''|\\\r?$/m.test(source.of(span)) || this.strings.some(isLong);
  }

  private textBefore(offset: number): string {
    const end = this.source.tokenBefore(offset);
    return this.source.of({ start: Math.max(0, end - 2), end });
  }

  private tokenBefore(offset: number): string {
    return this.textBefore(offset).slice(-1);
  }
}
