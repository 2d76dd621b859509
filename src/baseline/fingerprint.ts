/** Knows a finding again after its lines have moved or a formatter has run. */

import { createRequire } from "node:module";
import type { Finding } from "../results.js";
import { linesOf } from "../util/lines.js";
import { valueEnd } from "../util/value-end.js";

const HASH_DIGITS = 16;
const CONTEXT_LINES = 4;
const CONTEXT_COLUMNS = 200;

interface Fingerprint {
  /** Of the key that the finding points at, with its value. */
  fingerprint: string;
  /** Of the lines around it. */
  context: string;
}

/** White space, the kind of quote and a trailing comma are a formatter's to choose. */
function hash(lines: string[]): string {
  const code = lines
    .join("")
    .replace(/\s+/g, "")
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}])/g, "");
  // A run with no finding is spared this module.
  const crypto = createRequire(import.meta.url)("node:crypto") as typeof import("node:crypto");
  return crypto.createHash("sha256").update(code).digest("hex").slice(0, HASH_DIGITS);
}

/** Returns a function for the findings of this text. */
export function fingerprintsIn(text: string): (finding: Finding) => Fingerprint {
  const lines = linesOf(text);
  return ({ line, column, ...finding }) => {
    const keyEnd = { line: finding.endLine, column: finding.endColumn };
    const { line: endLine, column: endColumn } = valueEnd(lines, keyEnd);
    const own = lines
      .slice(line - 1, endLine)
      .map((whole, index) =>
        whole.slice(
          index === 0 ? column - 1 : 0,
          line + index === endLine ? endColumn - 1 : undefined,
        ),
      );
    const around = lines.slice(Math.max(0, line - 1 - CONTEXT_LINES), endLine + CONTEXT_LINES);
    return {
      fingerprint: hash(own),
      context: hash(around.map((one) => one.slice(0, CONTEXT_COLUMNS))),
    };
  };
}
