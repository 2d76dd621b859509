/** The `adaptive-thinking-…` comments of a text. */

import type { Span } from "../languages/core/forms.js";
import { groupBy } from "../util/group-by.js";
import { type Position, positionsIn } from "../util/lines.js";

interface Directive extends Span {
  kind: "ignore" | "model";
  /** Rule names, none meaning every rule; or model ids. */
  names: string[];
  /** The line that it speaks of. */
  line: number;
  used: boolean;
}

const OPENER = String.raw`(?:\/\/|\/\*|#|--|<!--|;|\*)`;
const DIRECTIVE = new RegExp(
  String.raw`${OPENER}[ \t]*adaptive-thinking-(ignore|model)(?![\w-])([^\r\n]*)`,
  "g",
);
const IGNORE_FILE = new RegExp(String.raw`${OPENER}[ \t]*adaptive-thinking-ignore-file(?![\w-])`);
const COMMENT_LINE = new RegExp(String.raw`^[ \t{]*${OPENER}`);

export function ignoresWholeFile(text: string): boolean {
  return text.includes("adaptive-thinking-ignore-file") && IGNORE_FILE.test(text);
}

function namesIn(kind: Directive["kind"], rest: string): string[] {
  const body = rest.replace(/\s*(\*\/|-->).*/, "");
  const list = kind === "model" ? body.replace(/^\s*:/, "") : body.replace(/(:|\s--\s).*/, "");
  return list.split(/[\s,]+/).filter(Boolean);
}

export class Directives {
  readonly all: Directive[];
  readonly #byLine: Map<number, Directive[]>;
  readonly #position: (offset: number) => Position;

  constructor(text: string) {
    this.#position = positionsIn(text);
    const lines = text.includes("adaptive-thinking-") ? text.split("\n") : [];
    this.all = Array.from(
      lines.length ? text.matchAll(DIRECTIVE) : [],
      ({ 0: whole, 1: word, 2: rest = "", index }) => {
        const kind = word as Directive["kind"];
        let { line } = this.#position(index);
        // On a line of its own it speaks of the next line of code.
        while (COMMENT_LINE.test(lines[line - 1] ?? "") && !/\*\/\s*\w/.test(lines[line - 1] ?? ""))
          line++;
        return {
          kind,
          names: namesIn(kind, rest),
          line,
          start: index,
          end: index + whole.length,
          used: false,
        };
      },
    );
    this.#byLine = groupBy(this.all, ({ line }) => line);
  }

  #at(offset: number, kind: Directive["kind"]): Directive[] {
    const near = this.all.length ? this.#byLine.get(this.#position(offset).line) : undefined;
    return near?.filter((directive) => directive.kind === kind) ?? [];
  }

  models(offset: number): string[] | undefined {
    const ids = this.#at(offset, "model").flatMap(({ names }) => names);
    return ids.length ? ids : undefined;
  }

  ignoring(offset: number, rule: string): Directive[] {
    return this.#at(offset, "ignore").filter(({ names }) => !names.length || names.includes(rule));
  }
}
