/**
 * Takes the quotes and escapes off words and heredocs. It works from the characters, because the
 * grammar drops some of the expansions in a heredoc.
 */

import type { Expression, Span } from "../core/forms.js";
import type { SyntaxNode } from "../core/tree-sitter/index.js";
import { HOLE, type Quoting, type ShellPiece, ShellText } from "./text.js";

/** Reads the expansion that starts at an offset, if one does. */
export type Expand = (
  start: number,
  quoting: Quoting,
) => { end: number; value: Expression } | undefined;

const PLAIN: Record<Quoting, RegExp> = {
  bare: /[^\\$`'"<>]+|[^]/y,
  single: /[^']+/y,
  double: /[^\\$`"]+|[^]/y,
  ansi: /[^\\']+|[^]/y,
  heredoc: /[^\\$`\n]+|[^]/y,
  verbatim: /[^\n]+|[^]/y,
};

const ESCAPES: Partial<Record<Quoting, RegExp>> = {
  bare: /\\(\r\n|[^])/y,
  double: /\\(\r?\n|[\\$`"])/y,
  heredoc: /\\(\r?\n|[\\$`])/y,
  ansi: /\\([abeEfnrtv\\'"?]|[0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4})/y,
};

const CONTROL_LETTERS = "abeEfnrtv";
const CONTROL_CHARACTERS = "\x07\b\x1b\x1b\f\n\r\t\v";

/** The quotes around a stretch of a word. */
export const QUOTES: Partial<Record<Quoting, { open: string; close: string }>> = {
  single: { open: "'", close: "'" },
  double: { open: '"', close: '"' },
  ansi: { open: "$'", close: "'" },
};

/** `outside` is the quoting where the word starts, which differs for the default of `${X:-…}`. */
export function decodeWord(
  source: string,
  at: Span,
  expand: Expand,
  outside: Quoting = "bare",
): ShellText {
  const pieces: ShellPiece[] = [];
  let quoting = outside;
  for (let offset = at.start; offset < at.end;) {
    const turn = quoteAt(source, offset, quoting, outside);
    if (turn) {
      quoting = turn.quoting;
      offset += turn.length;
    } else {
      const piece = pieceAt(source, { start: offset, end: at.end }, quoting, expand);
      pieces.push(piece);
      offset = piece.end;
    }
  }
  return new ShellText(at, pieces);
}

/** `undefined` where the grammar did not find its extent. */
export function decodeHeredoc(redirect: SyntaxNode, expand: Expand): ShellText | undefined {
  const { source } = redirect;
  const [body, delimiter] = [redirect.find("heredoc_body"), redirect.find("heredoc_end")];
  if (!body || !delimiter?.text || redirect.find("ERROR")) return undefined;
  const lineStart = (offset: number) => source.lastIndexOf("\n", offset - 1) + 1;
  const at = { start: lineStart(body.start), end: lineStart(delimiter.start) };
  const quoting = /['"\\]/.test(redirect.find("heredoc_start")?.text ?? "")
    ? "verbatim"
    : "heredoc";
  const marginAt = (offset: number) =>
    redirect.find("<<-") && source[offset - 1] === "\n"
      ? (matchAt(/\t*/y, source, offset)?.[0] ?? "")
      : "";

  const pieces: ShellPiece[] = [];
  for (let offset = at.start; offset < at.end;) {
    const start = offset + marginAt(offset).length;
    const piece = pieceAt(source, { start, end: at.end }, quoting, expand);
    pieces.push(piece);
    offset = piece.end;
  }
  return new ShellText(at, pieces, marginAt(at.start));
}

export function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

function quoteAt(
  source: string,
  offset: number,
  quoting: Quoting,
  outside: Quoting,
): { quoting: Quoting; length: number } | undefined {
  if (source[offset] === QUOTES[quoting]?.close) return { quoting: outside, length: 1 };
  if (quoting !== "bare") return undefined;
  if (source[offset] === "'") return { quoting: "single", length: 1 };
  if (source[offset] === '"') return { quoting: "double", length: 1 };
  return source.startsWith("$'", offset) ? { quoting: "ansi", length: 2 } : undefined;
}

function pieceAt(
  source: string,
  { start, end }: Span,
  quoting: Quoting,
  expand: Expand,
): ShellPiece {
  const escapes = ESCAPES[quoting];
  const [escape, escaped] = (escapes && matchAt(escapes, source, start)) ?? [];
  if (escape && escaped) {
    return { start, end: start + escape.length, quoting, text: meaningOf(escaped, quoting) };
  }
  const expands = quoting === "bare" || quoting === "double" || quoting === "heredoc";
  const expansion = expands ? expand(start, quoting) : undefined;
  if (expansion) {
    return { start, end: expansion.end, quoting, text: HOLE, expansion: expansion.value };
  }
  const text = matchAt(PLAIN[quoting], source.slice(start, end), 0)?.[0] ?? source.charAt(start);
  return { start, end: start + text.length, quoting, text };
}

function meaningOf(escaped: string, quoting: Quoting): string {
  if (quoting !== "ansi") return escaped.endsWith("\n") ? "" : escaped;
  if (/^[xu]/.test(escaped)) return String.fromCharCode(parseInt(escaped.slice(1), 16));
  if (/^\d/.test(escaped)) return String.fromCharCode(parseInt(escaped, 8));
  return CONTROL_CHARACTERS[CONTROL_LETTERS.indexOf(escaped)] ?? escaped;
}
