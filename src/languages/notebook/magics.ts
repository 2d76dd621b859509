/** IPython's own syntax, which is not Python. */

import type { Span } from "../core/forms.js";

interface Blanked {
  /** As long as the source, with every other character in its place. */
  code: string;
  magics: Span[];
}

const CELL_MAGIC = /^\s*%%(\w*)/;
/** These run the rest of their cell as ordinary code, among the notebook's own names. */
const RUNS_PYTHON = new Set(["time", "capture", "prun"]);

const COMMAND = String.raw`(?:[%!?]|(?:pip|conda) +install\b)(?:\\\r?\n|.)*`;
const HELP = String.raw`[\w.*]+\?\??[ \t]*$`;
const CAPTURE = String.raw`[\w., ]+=[ \t]*(?=[%!])`;
const MAGIC_LINE = new RegExp(String.raw`([ \t]*(?:${CAPTURE})?)(${COMMAND}|${HELP})`, "my");

const TOKEN = new RegExp(
  [
    ...['"""', "'''"].map((quotes) => String.raw`${quotes}(?:\\[^]|[^\\])*?(?:${quotes}|$)`),
    ...['"', "'"].map((quote) => String.raw`${quote}(?:\\\r?[^]|[^\\\n${quote}])*${quote}?`),
    String.raw`#.*|\\\r?\n|[()[\]{}\n]`,
  ].join("|"),
  "g",
);

export function blankMagics(source: string): Blanked {
  const cellMagic = CELL_MAGIC.exec(source)?.[1];
  if (cellMagic !== undefined && !RUNS_PYTHON.has(cellMagic)) {
    return { code: blank(source), magics: [{ start: 0, end: source.length }] };
  }

  const magics: Span[] = [];
  let code = "";
  for (let line = 0; line < source.length; line = nextStatement(source, line)) {
    MAGIC_LINE.lastIndex = line;
    const [, before, magic] = MAGIC_LINE.exec(source) ?? [];
    if (before === undefined || magic === undefined) continue;
    const start = line + before.length;
    // A block needs a statement and an assignment a value: `_` is one that nothing is known about.
    const standIn = before === "" ? "" : "_";
    code += source.slice(code.length, start) + standIn + blank(magic.slice(standIn.length));
    magics.push({ start, end: code.length });
    line = code.length;
  }
  return { code: code + source.slice(code.length), magics };
}

/** Makes each line a `#!` comment, which edits neither take for a blank line nor write above. */
function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, ({ length }) => "#".padEnd(length, "!"));
}

/** The start of the next line that is not inside brackets or a string. */
function nextStatement(source: string, from: number): number {
  let depth = 0;
  TOKEN.lastIndex = from;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const [token] = match;
    if (token === "\n" && depth <= 0) return TOKEN.lastIndex;
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
  }
  return source.length;
}
