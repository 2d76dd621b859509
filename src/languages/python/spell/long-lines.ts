/** Breaks the lines that a new call has made too long, at their brackets, as Ruff and Black do. */

import type { Splice } from "../../core/edits.js";
import type { Span } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { columnsOf, ifBroken, render, softline } from "../../core/printing/doc.js";
import { group, indent, join, line, type Doc } from "../../core/printing/index.js";
import { parenthesizedIfBroken } from "../../core/printing/index.js";
import { composed, longLines, place } from "../../core/printing/long-lines.js";
import { SourceText } from "../../core/printing/source-text.js";
import { applySplices } from "../../core/printing/splices.js";
import type { Style } from "../../core/printing/style.js";
import { walk } from "../../core/tree.js";

/** A piece of text, or brackets that open and close on the line. */
type Token = string | { open: string; tokens: Token[]; close: string };

const TOKEN = /\w*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|, ?| (?:if|else|for) |lambda\b|\w+|./g;
/** What precedes a statement's value, which may get parentheses of its own. */
const LEAD = /^(return |[\w.]+(: [\w.]+)? = )/;

/** `marks` tells the splices that hold such a call. */
export function breakAtBrackets(
  module: Module,
  splices: Splice[],
  marks: (splice: Splice) => boolean,
  style: Style,
): Splice[] {
  const text = applySplices(module.text, splices);
  const placed = place(splices);
  const before = new SourceText(module.text, []);
  // Where a line was too long already, no formatter keeps the width.
  const didFit = ({ start }: Span): boolean =>
    columnsOf(module.text.slice(before.lineStart(start), before.lineEnd(start))) <= style.width;
  const spans = placed.filter((splice) => marks(splice) && didFit(splice)).map(({ now }) => now);
  const starts = longLines(new SourceText(text, []), spans, style.width);
  if (starts.size === 0) return splices;

  const { body, comments } = module.language.read(text, module.path);
  const source = new SourceText(text, comments);
  const strings = [...comments];
  walk(body, (node) => (node.kind === "literal" || node.kind === "template") && strings.push(node));
  const breaks = [...starts].flatMap((lineStart): Splice[] => {
    const end = source.tokenBefore(source.lineEnd(lineStart));
    const row = { start: source.blanksAfter(lineStart), end };
    const crosses = (span: Span): boolean =>
      span.start < row.end && span.end > row.start && !source.sameLine(span.start, span.end);
    if (row.start >= end || strings.some(crosses) || /"""|'''|\\$/.test(source.of(row))) return [];
    const indentation = source.indentationAt(lineStart);
    const reserve = source.lineEnd(lineStart) - end;
    const isPragma = /# *(type|noqa|pyright|pylint)/.test(text.slice(end, end + reserve));
    // A checker's comment speaks of its own line, and a formatter does not count it.
    if (isPragma && columnsOf(indentation + source.of(row)) <= style.width) return [];
    const page = { ...style, indentation, column: columnsOf(indentation), reserve };
    return [{ ...row, text: render(rowDoc(source, row), page) }];
  });
  return composed(placed, breaks, text);
}

function rowDoc(source: SourceText, row: Span): Doc {
  const previous = source.text.charAt(source.tokenBefore(row.start) - 1);
  const code = source.of(row);
  const lead = /[([{,]/.test(previous) ? "" : (LEAD.exec(code)?.[0] ?? "");
  const tokens = tokensOf(code.slice(lead.length));
  if (lead && tokens.includes(" else ")) return [lead, parenthesizedIfBroken(itemDoc(tokens))];

  const fillsBrackets =
    /[([{]/.test(previous) && /[)\]}]/.test(source.text.charAt(source.tokenAfter(row.end)));
  const isWhole = !tokens.some((token) => typeof token === "string" && /^[()[\]{}]$/.test(token));
  return fillsBrackets && isWhole ? itemsDoc(tokens) : [lead, tokens.map(tokenDoc)];
}

function tokensOf(code: string): Token[] {
  const outer: { open: string; tokens: Token[] }[] = [];
  let tokens: Token[] = [];
  for (const [token] of code.matchAll(TOKEN)) {
    const opened = /^[)\]}]$/.test(token) ? outer.pop() : undefined;
    if (opened) tokens = [...opened.tokens, { open: opened.open, tokens, close: token }];
    else if (/^[([{]$/.test(token)) tokens = (outer.push({ open: token, tokens }), []);
    else tokens.push(token);
  }
  return [...outer.flatMap((opened) => [...opened.tokens, opened.open]), ...tokens];
}

function tokenDoc(token: Token, index: number, siblings: Token[]): Doc {
  if (typeof token === "string") return token;
  const { open, tokens, close } = token;
  if (tokens.length === 0) return open + close;
  const previous = siblings[index - 1] ?? "";
  const isTrailer = open !== "{" && (typeof previous !== "string" || /\w$/.test(previous));
  // Arguments may share one line between their brackets, and a collection's items may not.
  const items = isTrailer ? group(itemsDoc(tokens)) : itemsDoc(tokens);
  return group([open, indent([softline, items]), softline, close]);
}

function itemsDoc(tokens: Token[]): Doc {
  const items: Token[][] = [[]];
  const hasOwnCommas = tokens.includes(" for ") || tokens.includes("lambda");
  for (const token of tokens) {
    if (token === ", " && !hasOwnCommas) items.push([]);
    else items.at(-1)?.push(token);
  }
  const lacksComma = items.length > 1 && tokens.at(-1) !== ",";
  return [join([",", line], items.map(itemDoc)), lacksComma ? ifBroken(",") : ""];
}

function itemDoc(tokens: Token[]): Doc {
  const breaksBefore = (token: Token): token is string =>
    token === " if " || token === " else " || token === " for ";
  return group(
    tokens.map((token, index) =>
      breaksBefore(token) ? [line, token.trimStart()] : tokenDoc(token, index, tokens),
    ),
  );
}
