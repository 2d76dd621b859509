/** Existing code as a document that breaks at its brackets, as Ruff and Black break it. */

import { ifBroken, softline } from "../../core/printing/doc.js";
import { group, hardline, indent, join, line, type Doc } from "../../core/printing/index.js";

interface Brackets {
  open: string;
  tokens: Token[];
  close: string;
  /** A last comma keeps each item on its line, so these stay as they are written. */
  rows?: string[];
}

export type Token = string | Brackets;

const STRING = /\w*(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source;
const TOKEN = new RegExp(
  String.raw`${STRING}|#.*|\s+(?:if|else|for) |, |[ \t]*\r?\n\s*|\w+|[^]`,
  "g",
);

const isBreak = (token?: Token): boolean => typeof token === "string" && /^\s*\n\s*$/.test(token);

/** Brackets that do not close in the code are plain tokens. Strings must each be on one line. */
export function tokensOf(code: string): Token[] {
  const outer: { open: string; at: number; tokens: Token[] }[] = [];
  let tokens: Token[] = [];
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    const opened = /^[)\]}]$/.test(token) ? outer.pop() : undefined;
    if (opened) {
      const keepsRows = isBreak(tokens[0]) && tokens.at(-2) === "," && isBreak(tokens.at(-1));
      const rows = keepsRows ? rowsOf(code.slice(opened.at + 1, index)) : undefined;
      const inner = {
        open: opened.open,
        tokens: rows ? [] : onOneLine(tokens),
        close: token,
        rows,
      };
      tokens = [...opened.tokens, inner];
    } else if (/^[([{]$/.test(token)) {
      outer.push({ open: token, at: index, tokens });
      tokens = [];
    } else tokens.push(token.replace(/^\s+(?=if |else |for )/, " "));
  }
  return [...outer.flatMap((opened) => [...opened.tokens, opened.open]), ...tokens];
}

function rowsOf(inner: string): string[] {
  const rows = inner.split(/\r?\n/).slice(1, -1);
  const [margin = ""] = /^[ \t]*/.exec(rows[0] ?? "") ?? [];
  return rows.map((row) => (row.startsWith(margin) ? row.slice(margin.length) : row.trimStart()));
}

/** Drops the line breaks that only brackets, commas and dots call for. */
function onOneLine(tokens: Token[]): Token[] {
  return tokens.flatMap((token, index) => {
    if (token === "," && isBreak(tokens[index + 1]) && index + 2 < tokens.length) return [", "];
    const isEdge = index === 0 || index === tokens.length - 1;
    const isLayout = isEdge || tokens[index - 1] === "," || tokens[index + 1] === ".";
    return isBreak(token) && isLayout ? [] : [token];
  });
}

/** Whether no comment, and no line break of another kind, is left among them. */
export function isPlain(tokens: Token[]): boolean {
  return tokens.every((token) =>
    typeof token === "string" ? !/^#|\n/.test(token) : isPlain(token.tokens),
  );
}

export function tokensDoc(tokens: Token[]): Doc {
  return tokens.map(tokenDoc);
}

function tokenDoc(token: Token, index: number, siblings: Token[]): Doc {
  if (typeof token === "string") return token;
  const { open, tokens, close, rows } = token;
  if (rows) return group([open, indent([hardline, join(hardline, rows)]), hardline, close]);
  if (tokens.length === 0) return open + close;
  const previous = siblings[index - 1] ?? "";
  const isTrailer = open !== "{" && (typeof previous !== "string" || /\w$/.test(previous));
  // Arguments may share one line between their brackets, and a collection's items may not.
  const items = isTrailer ? group(itemsDoc(tokens)) : itemsDoc(tokens);
  return group([open, indent([softline, items]), softline, close]);
}

export function itemsDoc(tokens: Token[]): Doc {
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
  const links = isChain(tokens) ? linksOf(tokens) : [];
  return group(
    tokens.map((token, index) => {
      if (links.includes(index)) return [softline, "."];
      return breaksBefore(token) ? [line, token.trimStart()] : tokenDoc(token, index, tokens);
    }),
  );
}

/** The dots that follow a call or a subscript. */
function linksOf(tokens: Token[]): number[] {
  return [...tokens.keys()].filter(
    (at) => tokens[at] === "." && typeof tokens[at - 1] === "object",
  );
}

/** One that is too long gets parentheses, and a line for each link. */
export function isChain(tokens: Token[]): boolean {
  return linksOf(tokens).length > 1 && /^(await )?[\w.([]+$/.test(outlineOf(tokens));
}

/** The text, with each pair of brackets as the opening one alone. */
export function outlineOf(tokens: Token[]): string {
  return tokens.map((token) => (typeof token === "string" ? token : token.open)).join("");
}
