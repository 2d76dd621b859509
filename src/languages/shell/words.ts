/** Decodes the words of a script, and reads what the shell expands inside them. */

import type { Expression, Span, Statement } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import { decodeHeredoc, decodeWord, type Expand, matchAt } from "./decode.js";
import type { Quoting, ShellText } from "./text.js";
import { plainValueOf, valueOf, type Notes } from "./values.js";

const EXPANSIONS = new Set([
  "expansion",
  "command_substitution",
  "process_substitution",
  "arithmetic_expansion",
]);
const SIMPLE = /\$(?:([A-Za-z_]\w*)|[\d@*#?$!-])|\$\{([A-Za-z_]\w*)\}/y;
const WITH_DEFAULT = /^\$\{(?:([A-Za-z_]\w*)|\d+):?([-=?])/;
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
        return { end: at.end, value: name ? build.name(at, name) : build.other(at) };
      }
      const node = nodes.get(start);
      const end = node?.end ?? start + (matchAt(DROPPED, source, start)?.[0].length ?? 0);
      if (end <= start) return undefined;
      if (node?.type.endsWith("_substitution")) return { end, value: this.script.outputOf(node) };
      return { end, value: this.#parameter(source, { start, end }, quoting, expand) };
    };
    const expand: Expand = (start, quoting) => {
      const expansion = read(start, quoting);
      if (expansion) this.#expansions.push(expansion.value);
      return expansion;
    };
    return expand;
  }

  #parameter(source: string, at: Span, quoting: Quoting, expand: Expand): Expression {
    const [head, name, operator] = WITH_DEFAULT.exec(source.slice(at.start, at.end)) ?? [];
    if (!head || operator === "?") {
      return name ? build.name(at, name) : unknownReading(source, at);
    }
    const rest = { start: at.start + head.length, end: at.end - 1 };
    const outside = quoting === "bare" ? "bare" : "double";
    const fallback = plainValueOf(decodeWord(source, rest, expand, outside));
    const value = build.binary(
      at,
      "coalesce",
      name ? build.name(at, name) : build.other(at),
      fallback,
    );
    if (operator === "-" || !name) return value;
    this.script.add(build.assignment(at, build.name(at, name), value));
    return build.name(at, name);
  }
}

/** An unknown value that may read any name written in it, as arithmetic does without a `$`. */
export function unknownReading(source: string, at: Span): Expression {
  const names = [...source.slice(at.start, at.end).matchAll(/[A-Za-z_]\w*/g)].map((match) => {
    const start = at.start + match.index;
    return build.name({ start, end: start + match[0].length }, match[0]);
  });
  return build.other(at, names);
}
