/** Decodes the words of a script, and reads what the shell expands inside them. */

import type { Expression, Span, Statement } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import { decodeHeredoc, decodeWord, type Expand, matchAt } from "./decode.js";
import type { Positionals } from "./positionals.js";
import type { Quoting, ShellText } from "./text.js";
import { plainValueOf, valueOf, type Notes } from "./values.js";

const EXPANSIONS = new Set([
  "expansion",
  "command_substitution",
  "process_substitution",
  "arithmetic_expansion",
]);
const SIMPLE = /\$(?:([A-Za-z_]\w*|\d)|[@*#?$!-])|\$\{(\w+)\}/y;
/** A name, perhaps a subscript, and the end or the operator of a default. */
const PARAMETER = /^\$\{(\w+)(?:\[([^[\]@*]+)\])?(?:\}$|:?([-=?]))/;
/** The extent of an expansion that the grammar dropped, nested one level deep at most. */
const DROPPED = /\$\{(?:[^{}]|\{[^{}]*\})*\}|\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`/y;

/** The script being read. */
export interface Script {
  notes: Notes;
  /** What the commands inside a substitution print. */
  outputOf(substitution: SyntaxNode): Expression;
  /** Adds a statement to the present block. */
  add(statement: Statement): void;
}

export class Words {
  /** The expansions met in the statement being read. */
  #expansions: Expression[] = [];

  /** Those of the function being read. */
  positionals?: Positionals;

  constructor(private readonly script: Script) {}

  /** Gives the expansions that reading met, so that none of their names need be lost. */
  expansionsDuring(read: () => void): Expression[] {
    const outer = this.#expansions;
    const met: Expression[] = (this.#expansions = []);
    read();
    this.#expansions = outer;
    return met;
  }

  /** `at` is the word's span, where it is only a part of the node. */
  text(word: SyntaxNode, at: Span = word): ShellText {
    return decodeWord(word.source, at, this.#expanderIn(word));
  }

  heredoc(redirect: SyntaxNode): ShellText | undefined {
    return decodeHeredoc(redirect, this.#expanderIn(redirect.find("heredoc_body") ?? redirect));
  }

  value(word: SyntaxNode): Expression {
    return valueOf(this.text(word), this.script.notes);
  }

  #expanderIn(root: SyntaxNode): Expand {
    const { source } = root;
    const nodes = new Map<number, SyntaxNode>();
    const collect = (node: SyntaxNode): void => {
      // Inside quotes, the grammar counts the spaces before an expansion as part of it.
      const start = node.end - node.text.trimStart().length;
      if (EXPANSIONS.has(node.type)) nodes.set(start, node);
      if (!node.type.endsWith("_substitution")) node.children.forEach(collect);
    };
    collect(root);

    const read: Expand = (start, quoting) => {
      const simple = matchAt(SIMPLE, source, start);
      if (simple) {
        const at = { start, end: start + simple[0].length };
        const name = simple[1] ?? simple[2];
        return { end: at.end, value: name ? this.#variable(at, name) : build.other(at) };
      }
      const node = nodes.get(start);
      const end = node?.end ?? start + (matchAt(DROPPED, source, start)?.[0].length ?? 0);
      if (end <= start) return undefined;
      if (node?.type.endsWith("_substitution")) return { end, value: this.script.outputOf(node) };
      return { end, value: this.#parameter(root, { start, end }, quoting, expand) };
    };
    const expand: Expand = (start, quoting) => {
      const expansion = read(start, quoting);
      if (expansion) this.#expansions.push(expansion.value);
      return expansion;
    };
    return expand;
  }

  #variable(at: Span, name: string): Expression {
    if (!/^\d/.test(name)) return build.name(at, name);
    return this.positionals?.read(at, Number(name)) ?? build.other(at);
  }

  /** A subscript is a word in an associative array, and arithmetic in any other. */
  key(node: SyntaxNode, array: string, at: Span, expand = this.#expanderIn(node)): Expression {
    const { source } = node;
    const isWord =
      isAssociative(source, array) || /^(\d+|\$\w+)$/.test(source.slice(at.start, at.end));
    return isWord ? plainValueOf(decodeWord(source, at, expand)) : unknownReading(source, at);
  }

  #parameter(root: SyntaxNode, at: Span, quoting: Quoting, expand: Expand): Expression {
    const { source } = root;
    const [head, name, key, operator] = PARAMETER.exec(source.slice(at.start, at.end)) ?? [];
    if (!head || !name || (key && operator === "=")) return unknownReading(source, at);
    let own = this.#variable(at, name);
    if (key) {
      const start = at.start + head.indexOf("[") + 1;
      own = build.index(at, own, this.key(root, name, { start, end: start + key.length }, expand));
    }
    if (!operator || operator === "?") return own;
    const rest = { start: at.start + head.length, end: at.end - 1 };
    const outside = quoting === "bare" ? "bare" : "double";
    const fallback = plainValueOf(decodeWord(source, rest, expand, outside));
    const value = build.binary(at, "coalesce", own, fallback);
    if (operator === "-" || /^\d/.test(name)) return value;
    this.script.add(build.assignment(at, build.name(at, name), value));
    return build.name(at, name);
  }
}

export const isAssociative = (source: string, name: string): boolean =>
  new RegExp(String.raw`\b(declare|local|typeset|readonly)( +-\w+)* +-\w*A.*\s${name}\b`).test(
    source,
  );

/** The array whose items the word stands for. */
export const arrayIn = (word: string): string | undefined =>
  /^"?\$\{(\w+)\[@\]\}"?$/.exec(word)?.[1];

/** Whether the shell may make several words of it, or none. */
export const maySplit = (word: string): boolean =>
  /\$\{?(\w+\[)?@/.test(word) ||
  /[$`*?{]/.test(word.replace(/"(?:[^"\\]|\\.)*"|'[^']*'|^\[.*?\]=/gs, ""));

/** An unknown value that may read any name written in it, as arithmetic does without a `$`. */
export function unknownReading(source: string, at: Span): Expression {
  const names = [...source.slice(at.start, at.end).matchAll(/[A-Za-z_]\w*/g)].map((match) => {
    const start = at.start + match.index;
    return build.name({ start, end: start + match[0].length }, match[0]);
  });
  return build.other(at, names);
}
