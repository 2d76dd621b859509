/** Reads how a file is laid out, so that new code can follow it. */

import { memo } from "../../../util/memo.js";
import type { Node, RecordForm, List } from "../forms.js";
import type { Module } from "../language.js";
import { keyOf, walk } from "../tree.js";
import { columnsOf } from "./doc.js";
import type { Grammar } from "./grammar.js";
import { type SourceText, sourceTextOf } from "./source-text.js";

export interface Style {
  lineEnding: string;
  indentUnit: string;
  width: number;
  quote: '"' | "'";
  /** Keys have quotes even where they need none. */
  quotedKeys: boolean;
  /** `{ a: 1 }` rather than `{a: 1}`. */
  padded: boolean;
  /** After the last item of a list that has an item per line. */
  trailingCommas: boolean;
  semicolons: boolean;
}

const PRETTIER: Style = {
  lineEnding: "\n",
  indentUnit: "  ",
  width: 80,
  quote: '"',
  quotedKeys: false,
  padded: true,
  trailingCommas: true,
  semicolons: true,
};

const USUAL_WIDTHS = [100, 120];

type Vote = <Trait extends keyof Style>(trait: Trait, value: Style[Trait]) => void;

/** A file is spelt once for each wrap that is tried in it. */
const fileStyles = memo((_: Module) => new Map<string, Style>());

export class Styles {
  private readonly known = new Map<Node, Style>();
  private readonly file: Style;

  constructor(
    private readonly module: Module,
    private readonly source: SourceText,
    private readonly grammar: Grammar,
  ) {
    const key = JSON.stringify([grammar.style, grammar.quotes, grammar.blocks]);
    this.file = fileStyles(module).get(key) ?? this.ofFile();
    fileStyles(module).set(key, this.file);
  }

  private ofFile(): Style {
    const { module, source, grammar } = this;
    const defaults = { ...PRETTIER, ...grammar.style };
    const lines = elect((vote) => voteOnLines(source, vote));
    const width = widthOf(source.text, defaults.width);
    return { ...defaults, ...lines, width, ...this.shownBy(module.body) };
  }

  /** Each trait as the nearest record or statement that shows it has it, else as the file does. */
  at(node: Node | undefined): Style {
    if (!node || node === this.module.body) return this.file;
    if (node.kind !== "record" && node.parent?.kind !== "block") return this.at(node.parent);
    const style = this.known.get(node) ?? { ...this.at(node.parent), ...this.shownBy(node) };
    this.known.set(node, style);
    return style;
  }

  private shownBy(root: Node): Partial<Style> {
    return elect((vote) => walk(root, (node) => this.voteOn(node, vote)));
  }

  private voteOn(node: Node, vote: Vote): void {
    const { text } = this.source;
    if (node.kind === "literal") {
      const quote = (this.grammar.quotes ?? ['"', "'"]).find((mark) => mark === text[node.start]);
      // Quotes or escapes inside a string may have forced its choice.
      const free = !/["'\\]/.test(text.slice(node.start + 1, node.end - 1));
      if (quote && free) vote("quote", quote);
    } else if (node.kind === "list" || (node.kind === "record" && node.notation === "literal")) {
      this.voteOnBrackets(node, vote);
    } else if (node.kind === "entry" && !node.shorthand) {
      const inLiteral = node.parent?.kind === "record" && node.parent.notation === "literal";
      if (inLiteral && /^\w+$/.test(keyOf(node) ?? "")) {
        vote("quotedKeys", /["']/.test(text.charAt(node.key.start)));
      }
    } else if (this.takesSemicolon(node)) {
      vote("semicolons", text[node.end - 1] === ";" || text[node.end] === ";");
    }
  }

  private voteOnBrackets(node: RecordForm | List, vote: Vote): void {
    const { source } = this;
    const items = node.kind === "list" ? node.items : node.members;
    const last = items.at(-1);
    if (!last || last.end >= node.end) return;
    if (source.startsLine(node.end - 1)) {
      const hasComma = source.text[source.tokenAfter(last.end)] === ",";
      // Black leaves it out when all the items fit on one line.
      const isOneRow = source.sameLine(items[0]?.start ?? 0, last.start);
      if (hasComma || !isOneRow || this.grammar.blocks !== "indent")
        vote("trailingCommas", hasComma);
    } else if (node.kind === "record") {
      vote("padded", source.text[node.end - 2] === " ");
    }
  }

  private takesSemicolon(node: Node): boolean {
    if (node.parent?.kind !== "block" || node.parent.bare) return false;
    if (this.source.endOfLineAfter(node.end) === undefined) return false;
    if (node.kind === "return") return !node.implicit;
    const simple = ["declaration", "assignment", "evaluation", "imports"].includes(node.kind);
    return simple && this.source.text[node.end - 1] !== "}";
  }
}

export function fileStyle(module: Module, grammar: Grammar): Style {
  return new Styles(module, sourceTextOf(module), grammar).at(module.body);
}

/** The value with the most votes for each trait that has any. */
function elect(poll: (vote: Vote) => void): Partial<Style> {
  const counts = new Map<string, number>();
  const leads = new Map<string, number>();
  const winners: Partial<Style> = {};
  poll((trait, value) => {
    const ballot = `${trait}:${value}`;
    const count = (counts.get(ballot) ?? 0) + 1;
    counts.set(ballot, count);
    if (count <= (leads.get(trait) ?? 0)) return;
    leads.set(trait, count);
    winners[trait] = value;
  });
  return winners;
}

function voteOnLines({ text }: SourceText, vote: Vote): void {
  let opener: string | undefined;
  for (const row of text.split(/(?<=\n)/)) {
    if (row.endsWith("\n")) vote("lineEnding", row.endsWith("\r\n") ? "\r\n" : "\n");
    const content = row.trim();
    if (!content) continue;
    const indentation = /^[ \t]*/.exec(row)?.[0] ?? "";
    if (opener !== undefined && indentation.length > opener.length) {
      vote("indentUnit", indentation.includes("\t") ? "\t" : indentation.slice(opener.length));
    }
    const opens = /[{[(:]/.test(content.slice(-1)) || /^(def|if|class|module) /.test(content);
    opener = opens && !/^(\*|\/\*)/.test(content) ? indentation : undefined;
  }
}

/** Comments and long strings say nothing about the width, since formatters do not break them. */
export function widthOf(text: string, least: number): number {
  let width = least;
  for (const row of text.split(/\r?\n/)) {
    const fitting = [least, ...USUAL_WIDTHS].find((usual) => usual >= columnsOf(row));
    if (!fitting || fitting <= width) continue;
    const hasLongString = row.match(/"[^"]*"|'[^']*'|`[^`]*`?/g)?.some((it) => it.length > 40);
    const isCode = /[=({[]/.test(row) && !/\/\/|#|^\s*\/?\*/.test(row);
    if (isCode && !hasLongString) width = fitting;
  }
  return width;
}
