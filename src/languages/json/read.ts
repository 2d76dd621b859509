/** Reads JSON with comments, several values in a row, or members without their braces. */

import type { Expression, Member, Span, Statement, Syntax } from "../core/forms.js";
import * as build from "../core/tree-sitter/build.js";
import { isPlaceholder } from "./placeholder.js";
import { type Token, Tokens } from "./tokens.js";

const DELIMITERS = new Set([",", "}", "]", ""]);
const NUMBER = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;
const KEYWORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

function isOmitted(text: string): boolean {
  return text === "..." || text === "…" || isPlaceholder(text);
}

/** Text that is not JSON is an unknown value, and an error too unless `tolerates` accepts it. */
export function readJson(text: string, tolerates?: (foreign: string) => boolean): Syntax {
  return new JsonReader(text, (foreign) => isOmitted(foreign) || !!tolerates?.(foreign)).read();
}

/** An object of jq: whatever is not JSON is an expression, and `$name` alone is a member of that name. */
export const readJqObject = (text: string): Syntax => new JsonReader(text, () => true, true).read();

export function documentOf(value: Expression): Statement {
  return { kind: "export", ...build.span(value), name: "default", value };
}

class JsonReader {
  readonly #errors: Span[] = [];
  readonly #tokens: Tokens;

  constructor(
    private readonly text: string,
    private readonly tolerates: (foreign: string) => boolean,
    private readonly hasShorthands = false,
  ) {
    this.#tokens = new Tokens(text);
  }

  read(): Syntax {
    const tokens = this.#tokens;
    const documents: Statement[] = [];
    while (tokens.next.text !== "") {
      if (tokens.atKey()) documents.push(documentOf(this.#fragment()));
      else if (/^[{[]/.test(tokens.next.text)) documents.push(documentOf(this.#value()));
      else if (!tokens.takeIf(",")) documents.push(documentOf(this.#scalar(tokens.take())));
    }
    const body = build.block({ start: 0, end: this.text.length }, documents);
    return { body, comments: tokens.comments, errors: this.#errors };
  }

  #fragment(): Expression {
    const { start } = this.#tokens.next;
    const members: Member[] = [];
    do {
      members.push(this.#member(true));
    } while (this.#tokens.takeIf(",") && this.#tokens.atKey());
    return build.record({ start, end: members.at(-1)?.end ?? start }, members);
  }

  #value(): Expression {
    const { start, text } = this.#tokens.next;
    if (DELIMITERS.has(text) || this.text.startsWith("{{", start)) {
      return this.#skipFrom(start);
    }
    const first = this.#tokens.take();
    if (text === "{") {
      const members = this.#sequence(first, "}", () => this.#member());
      return build.record({ start, end: this.#tokens.end }, members);
    }
    if (text === "[") {
      const items = this.#sequence(first, "]", () => this.#delimitedValue());
      return build.list({ start, end: this.#tokens.end }, items);
    }
    return this.#scalar(first);
  }

  /** A value that runs on past its end, such as `${N}` or `$n | tonumber`, is not JSON. */
  #delimitedValue(): Expression {
    const errorCount = this.#errors.length;
    const value = this.#value();
    if (DELIMITERS.has(this.#tokens.next.text)) return value;
    this.#errors.length = errorCount;
    return this.#skipFrom(value.start);
  }

  #sequence<Item>(open: Token, close: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (this.#tokens.next.text !== close && this.#tokens.next.text !== "") {
      items.push(readItem());
      if (!this.#tokens.takeIf(",")) break;
    }
    if (!this.#tokens.takeIf(close)) {
      this.#errors.push({ start: open.start, end: this.#tokens.end });
    }
    return items;
  }

  #member(inFragment = false): Member {
    const tokens = this.#tokens;
    if (!tokens.atKey()) {
      const unknown = this.#skipFrom(tokens.next.start);
      const [, name] = /^\$(\w+)$/.exec(this.text.slice(unknown.start, unknown.end)) ?? [];
      return name && this.hasShorthands
        ? { ...build.entry(unknown, build.literal(unknown, name), unknown), shorthand: true }
        : build.spread(unknown, unknown);
    }
    const token = tokens.take();
    tokens.take();
    const key = token.text.startsWith('"') ? this.#scalar(token) : build.literal(token, token.text);
    const value = inFragment ? this.#value() : this.#delimitedValue();
    return build.entry(build.between(key, value), key, value);
  }

  #scalar(token: Token): Expression {
    const { text, string } = token;
    if (string !== undefined) {
      return isPlaceholder(string) ? build.other(token) : build.literal(token, string);
    }
    if (NUMBER.test(text)) return build.literal(token, Number(text));
    return KEYWORDS.has(text) ? build.literal(token, KEYWORDS.get(text)) : this.#foreign(token);
  }

  /** Takes everything up to the comma or bracket that ends the present member or item. */
  #skipFrom(start: number): Expression {
    const tokens = this.#tokens;
    let depth = 0;
    while (tokens.next.text !== "" && (depth > 0 || !DELIMITERS.has(tokens.next.text))) {
      const { text } = tokens.take();
      if (text === "{" || text === "[") depth++;
      else if (text === "}" || text === "]") depth--;
    }
    return this.#foreign({ start, end: Math.max(start, tokens.end) });
  }

  #foreign({ start, end }: Span): Expression {
    if (start === end) this.#errors.push({ start: start - 1, end });
    else if (!this.tolerates(this.text.slice(start, end))) this.#errors.push({ start, end });
    return build.other({ start, end });
  }
}
