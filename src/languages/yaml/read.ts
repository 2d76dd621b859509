import {
  type CST,
  Composer,
  isAlias,
  isMap,
  isScalar,
  type Pair,
  type ParsedNode,
  Parser,
  type Scalar,
} from "yaml";
import type { Expression, Member, Span, Statement, Syntax } from "../core/forms.js";
import { Unreadable } from "../core/language.js";
import * as build from "../core/tree-sitter/build.js";
import { isPlaceholder } from "../json/placeholder.js";
import { documentOf } from "../json/read.js";

/** YAML 1.1 loaders, PyYAML among them, read this as a number. */
const GROUPED_DIGITS = /^[1-9]\d*(_\d+)+$/;

export function readYaml(text: string): Syntax {
  // The parser would count a byte order mark as indentation.
  const tokens = [...new Parser().parse(text.replace(/^\uFEFF/, "\n"))];
  const composer = new Composer({ uniqueKeys: false, schema: "core" });
  const reader = new YamlReader(text);
  const documents: Statement[] = [];
  const errors: Span[] = [];
  for (const document of composer.compose(tokens, true, text.length)) {
    for (const { code, pos } of document.errors) {
      if (code === "RESOURCE_EXHAUSTION") throw new Unreadable("the code is nested too deeply");
      const start = Math.max(0, Math.min(pos[0], text.length - 1));
      errors.push({ start, end: Math.max(pos[1], start + 1) });
    }
    if (document.contents) documents.push(documentOf(reader.node(document.contents)));
  }
  const body = build.block({ start: 0, end: text.length }, documents);
  return { body, comments: commentsIn(tokens), errors };
}

/** Comments can sit in a dozen kinds of field of the concrete tree, so this visits them all. */
function commentsIn(tokens: CST.Token[]): Span[] {
  const comments: Span[] = [];
  const pending: unknown[] = [tokens];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null) continue;
    const token = value as CST.Token;
    if (token.type === "comment") {
      comments.push({ start: token.offset, end: token.offset + token.source.trimEnd().length });
    } else for (const child of Object.values(value)) pending.push(child);
  }
  return comments.sort((a, b) => a.start - b.start);
}

class YamlReader {
  /** How many times each anchor has been defined so far. */
  readonly #definitions = new Map<string, number>();

  constructor(private readonly text: string) {}

  node(node: ParsedNode): Expression {
    if (!node.anchor) return this.#tagged(node);
    this.#definitions.set(node.anchor, (this.#definitions.get(node.anchor) ?? 0) + 1);
    const label = this.#labelOf(node.anchor);
    const value = this.#tagged(node);
    const start = this.text.lastIndexOf(`&${node.anchor}`, value.start);
    return { ...build.wrapper({ start, end: value.end }, value), label };
  }

  /** An anchor can be defined again, and an alias means the latest; a label is unique. */
  #labelOf(anchor: string): string {
    const count = this.#definitions.get(anchor) ?? 1;
    return count === 1 ? anchor : `${anchor} (${count})`;
  }

  /** The loader decides what `!Ref` or `!env` makes of a value. */
  #tagged(node: ParsedNode): Expression {
    const value = this.#content(node);
    if (!node.tag?.startsWith("!")) return value;
    const start = this.text.lastIndexOf(node.tag, value.start);
    return build.other({ start, end: value.end }, value.kind === "literal" ? [] : [value]);
  }

  #content(node: ParsedNode): Expression {
    const at = { start: node.range[0], end: node.range[1] };
    if (isAlias(node)) return build.name(at, this.#labelOf(node.source));
    if (isScalar(node)) return this.#scalar(node, at);
    if (node.flow && this.text.startsWith("{{", at.start)) return build.other(at);
    // A block collection's own range takes in the comments and blank lines after it.
    const through = (last?: Span) => (node.flow || !last ? at : build.between(at, last));
    if (isMap(node)) {
      const members = node.items.map((pair) => this.#member(pair));
      // A map's own keys override merged ones, wherever the merge is written.
      const merges = members.filter((member) => member.kind === "spread");
      const entries = members.filter((member) => member.kind === "entry");
      return build.record(through(members.at(-1)), [...merges, ...entries]);
    }
    const items = node.items.map((item) => (item.range ? this.node(item) : build.other(at)));
    return build.list(through(items.at(-1)), items);
  }

  #scalar({ value, type }: Scalar, { start, end }: Span): Expression {
    const finalBreak = /\r?\n$/.exec(this.text.slice(Math.max(start, end - 2), end));
    const at = { start, end: end - (finalBreak?.[0].length ?? 0) };
    if (typeof value === "string") {
      if (isPlaceholder(value)) return build.other(at);
      const isNumber = type === "PLAIN" && GROUPED_DIGITS.test(value);
      return build.literal(at, isNumber ? Number(value.replaceAll("_", "")) : value);
    }
    const isConstant = value === null || typeof value === "number" || typeof value === "boolean";
    return isConstant ? build.literal(at, value) : build.other(at);
  }

  #member(pair: Pair<ParsedNode, ParsedNode | null>): Member {
    const key = this.node(pair.key);
    const absent = { start: key.end, end: key.end };
    const value = pair.value ? this.node(pair.value) : build.literal(absent, null);
    const at = build.between(key, value);
    if (this.text.slice(key.start, key.end) !== "<<") return build.entry(at, key, value);
    if (value.kind !== "list") return build.spread(at, value);
    // Of several merged maps, the first wins.
    const maps = value.items.map((item) =>
      item.kind === "spread" ? item : build.spread(item, item),
    );
    return build.spread(at, build.record(value, maps.toReversed()));
  }
}
