/** Reads TOML as a loader does: headers and dotted keys make records inside each other. */

import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Entry, Expression, RecordForm, Span, Syntax } from "../core/forms.js";
import * as build from "../core/tree-sitter/build.js";
import { isPlaceholder } from "../json/placeholder.js";
import { documentOf } from "../json/read.js";

type Key = AST.TOMLBare | AST.TOMLQuoted;

const spanOf = ({ range: [start, end] }: AST.HasLocs): Span => ({ start, end });
const nameOf = (key: Key): string => (key.type === "TOMLBare" ? key.name : key.value);

export function readToml(text: string): Syntax {
  const whole = { start: 0, end: text.length };
  try {
    const { body, comments } = parseTOML(text.replace(/^\uFEFF/, " "), { tomlVersion: "1.1" });
    const root = new TomlReader().fill(build.record(whole, []), body[0].body);
    return {
      body: build.block(whole, [documentOf(root)]),
      comments: comments.map(spanOf),
      errors: [],
    };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    // The parser stops at its first error, and gives no tree.
    return { body: build.block(whole, []), comments: [], errors: [whole] };
  }
}

class TomlReader {
  readonly #entries = new Map<RecordForm, Map<string, Entry>>();

  fill(record: RecordForm, items: (AST.TOMLKeyValue | AST.TOMLTable)[]): RecordForm {
    for (const item of items) {
      const at = spanOf(item);
      const { keys } = item.key;
      const parent = keys.slice(0, -1).reduce((outer, key) => this.#table(outer, key, at), record);
      const key = keys.at(-1) as Key;
      if (item.type === "TOMLKeyValue") this.#entry(parent, key, at, this.#value(item.value));
      else {
        const list =
          item.kind === "array" && this.#entry(parent, key, at, build.list(at, [])).value;
        if (list && list.kind === "list") list.items.push(build.record(at, []));
        this.fill(this.#table(parent, key, at), item.body);
      }
    }
    return record;
  }

  /** The record's entry for the key, which is made with `value` if there is none yet. */
  #entry(record: RecordForm, key: Key, at: Span, value: Expression): Entry {
    const entries = this.#entries.get(record) ?? new Map<string, Entry>();
    const known = entries.get(nameOf(key));
    if (known) return known;
    const entry = build.entry(at, build.literal(spanOf(key), nameOf(key)), value);
    this.#entries.set(record, entries.set(nameOf(key), entry));
    record.members.push(entry);
    return entry;
  }

  /** The table under the key, or the latest of an array of them. It grows to take in `at`. */
  #table(record: RecordForm, key: Key, at: Span): RecordForm {
    const entry = this.#entry(record, key, at, build.record(at, []));
    const { value } = entry;
    // The parser has refused a key that goes through any other value.
    const table = (value.kind === "list" ? value.items.at(-1) : value) as RecordForm;
    entry.end = value.end = table.end = at.end;
    return table;
  }

  #value(node: AST.TOMLContentNode): Expression {
    const at = spanOf(node);
    if (node.type === "TOMLInlineTable") return this.fill(build.record(at, []), node.body);
    if (node.type === "TOMLArray") {
      const items = node.elements.map((element) => this.#value(element));
      return build.list(at, items);
    }
    const { value } = node;
    const isUnknown = value instanceof Date || (typeof value === "string" && isPlaceholder(value));
    return isUnknown ? build.other(at) : build.literal(at, value);
  }
}
