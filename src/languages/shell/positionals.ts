/** A function's `$1`, `$2` and so on, as its parameters. */

import type { Block, Expression, FunctionForm, Span } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";

const SHIFT = /^shift(?: +(\d+))?$/;
const RENUMBERS = /\b(shift|eval)\b|\bset +(--?\s|[^-+])/;
/** All that may read an argument, by its number or not. */
const READS = /\$\{?[#!]?[1-9@*]|\$\{!|\b(getopts|eval|source)\b|^\s*\. |\bfor +\w+\s*(;|do\b)/gm;

export class Positionals {
  #count = 0;
  /** Where those that have been read as parameters start. */
  readonly #known = new Set<number>();

  constructor(private readonly group: SyntaxNode) {}

  /** `undefined` where it is not certain which argument has that number. */
  read(at: Span, number: number): Expression | undefined {
    let position = number;
    for (const { text, start } of this.group.named) {
      if (start > at.start) break;
      const shift = SHIFT.exec(text);
      if (shift) position += Number(shift[1] ?? 1);
      else if (RENUMBERS.test(text)) return undefined;
    }
    if (number === 0 || position > 9) return undefined;
    this.#count = Math.max(this.#count, position);
    this.#known.add(at.start);
    return build.name(at, `$${position}`);
  }

  functionOf(node: SyntaxNode, body: Block): FunctionForm {
    const { start, text } = this.group;
    const at = { start, end: start };
    const names = Array.from({ length: this.#count }, (_, place) => `$${place + 1}`);
    const parameters = names.map((name) => build.parameter(at, [build.variable(at, name)]));
    if ([...text.matchAll(READS)].some(({ index }) => !this.#known.has(start + index))) {
      // Any of its arguments may get out of view.
      parameters.push(build.parameter(at, [build.variable(at, "$@")], { collects: "positional" }));
      const all = [...names, "$@"].map((name) => build.name(at, name));
      body.statements.unshift(build.evaluation(at, build.other(at, all)));
    }
    return build.func(node, parameters, body);
  }
}
