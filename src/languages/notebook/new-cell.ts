import { createHash } from "node:crypto";
import type { Splice } from "../core/edits.js";
import type { SourceCell } from "./document.js";

/** A code cell that has not been run, laid out like the one that it follows. */
export function cellAfter(
  { span }: SourceCell,
  code: string,
  file: string,
  escape: (text: string) => string,
): Splice {
  const model = file.slice(span.start, span.end);
  const [, inner = "", indentation = ""] = /^\{(\s*\n([ \t]*))?/.exec(model) ?? [];
  const outer = /\s*(?=\}$)/.exec(model)?.[0] ?? "";
  const unit = indentation.slice(outer.replace(/^[^]*\n/, "").length);
  const lines = code.trimEnd().split(/(?<=\n)/);
  const source = lines.map((line) => `${inner}${unit}"${escape(line)}"`).join(",");
  // Format 4.5 requires an id, and earlier ones forbid it.
  const hasIds = Number(/"nbformat_minor":\s*(\d+)/.exec(file)?.[1]) >= 5;
  const id = createHash("sha256").update(code).digest("hex").slice(0, 8);
  const members = [
    '"cell_type": "code"',
    '"execution_count": null',
    ...(hasIds ? [`"id": "${id}"`] : []),
    '"metadata": {}',
    '"outputs": []',
    `"source": [${source}${inner}]`,
  ];
  const before = /\s*$/.exec(file.slice(Math.max(0, span.start - 80), span.start))?.[0] ?? "";
  const text = `,${before}{${members.map((member) => inner + member).join(",")}${outer}}`;
  return { start: span.end, end: span.end, text };
}
