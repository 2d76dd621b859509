/** Reads calls, `new` and initialisers. */

import { unknownWrite } from "../core/c-family/expressions.js";
import type { Entry, Expression, Member, Span, Spread } from "../core/forms.js";
import { meaning } from "../core/meanings.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { MAP_TYPE, targetTypeOf, typeNameOf } from "./types.js";

function keyNamed(name: SyntaxNode): Expression {
  return build.literal(name, name.text.replace(/^@/, ""));
}

export function readArgument(node: SyntaxNode, read: Reader): Expression {
  const written = node.named.at(-1) ?? node;
  const value = written === node ? build.other(node) : read.expression(written);
  return node.find("out", "ref") && value.kind !== "other" ? unknownWrite(value) : value;
}

export function callWith(
  at: Span,
  callee: Expression,
  list: SyntaxNode | undefined,
  read: Reader,
): Expression {
  const positional: Expression[] = [];
  const named: Entry[] = [];
  for (const argument of list?.named ?? []) {
    const name = argument.child("name");
    const value = readArgument(argument, read);
    if (name) named.push(build.entry(argument, keyNamed(name), value));
    else positional.push(value);
  }
  return build.call(at, callee, positional, named);
}

/** `Key = value`, `["key"] = value`, or a dictionary's `{ "key", value }`. */
function readEntry(node: SyntaxNode, read: Reader): Entry | undefined {
  const [key, value, extra] = node.named;
  if (!key || !value || extra) return undefined;
  if (node.type === "initializer_expression") {
    return build.entry(node, read.expression(key), read.expression(value));
  }
  if (node.type !== "assignment_expression" && node.type !== "with_initializer") return undefined;
  const index = key.type === "identifier" ? undefined : (key.named[0] ?? key);
  return build.entry(node, index ? itemOf(index, read) : keyNamed(key), read.expression(value));
}

function isEntry({ type, named }: SyntaxNode): boolean {
  return (
    type === "assignment_expression" || (type === "initializer_expression" && named.length === 2)
  );
}

function itemOf(node: SyntaxNode, read: Reader): Expression {
  let item = node;
  while (/^(argument|collection_element|expression_element)$/.test(item.type) && item.named[0]) {
    item = item.named[0];
  }
  return read.expression(item);
}

/** The grammar takes `[a, ..b]` for an indexer wherever it could be one. */
export function readCollection(node: SyntaxNode, read: Reader, at: Span = node): Expression {
  const written = node.named.filter(({ start, end }) => start < end);
  const items = written.map((item): Expression | Spread => {
    if (!item.text.startsWith("..")) return itemOf(item, read);
    const spread = item.named[0] ?? item;
    return build.spread(item, read.inner(spread));
  });
  return build.list(at, items);
}

export function readInitializer(node: SyntaxNode, read: Reader): Expression {
  const isRecord = node.named.length > 0 && node.named.every(isEntry);
  return isRecord ? build.record(node, entriesOf(node.named, read)) : readCollection(node, read);
}

function entriesOf(items: SyntaxNode[], read: Reader): Member[] {
  return items.map((item) => readEntry(item, read) ?? build.spread(item, read.other(item)));
}

export function readNew(node: SyntaxNode, read: Reader): Expression {
  const type = node.child("type") ?? targetTypeOf(node);
  const typeName = type && typeNameOf(type);
  const isMap = MAP_TYPE.test(typeName ?? "");
  const list = node.find("argument_list");
  const initializer = node.find("initializer_expression");
  const hasArguments = list !== undefined && list.named.length > 0;
  const constructor = () => {
    const at = build.between(node, list ?? node);
    const place = node.child("type") ?? node.children[0] ?? node;
    return callWith(at, typeName ? build.name(place, typeName) : build.other(place), list, read);
  };

  if (!initializer) return isMap && !hasArguments ? build.record(node, []) : constructor();
  if (!initializer.named.every(isEntry)) {
    if (!hasArguments) return readCollection(initializer, read, node);
    const items = readCollection(initializer, read);
    const comparesOnly = /^\(\s*StringComparer\.\w+\s*\)$/.test(list.text);
    return meaning(build.other(node, [constructor(), items]), comparesOnly ? items : undefined);
  }
  const entries = entriesOf(initializer.named, read);
  const members = hasArguments ? overlaid(constructor(), initializer, entries) : entries;
  const isIndexed = initializer.named.some(({ text }) => /^[[{]/.test(text));
  return build.record(node, members, "literal", isMap || isIndexed ? undefined : typeName);
}

/** The base stands outside the braces, so the braces are a record of their own, spread over it. */
function overlaid(base: Expression, braces: Span, entries: Member[]): Member[] {
  return [build.spread(base, base), build.spread(braces, build.record(braces, entries))];
}

export function readWith(node: SyntaxNode, read: Reader): Expression | undefined {
  const [base, ...changes] = node.named;
  const open = node.find("{");
  if (!base || !open) return undefined;
  const braces = build.between(open, node);
  return build.record(node, overlaid(read.expression(base), braces, entriesOf(changes, read)));
}

/** The grammar gives `new { a = 1, b }` as a flat run of names, `=` and values. */
export function readAnonymous(node: SyntaxNode, read: Reader): Expression {
  const members = node.children.flatMap((child, index): Member[] => {
    if (!child.isNamed || node.children[index + 1]?.type === "=") return [];
    const value = read.expression(child);
    const name = node.children[index - 1]?.type === "=" ? node.children[index - 2] : undefined;
    if (name) return [build.entry(build.between(name, child), keyNamed(name), value)];
    const key = keyNamed(child.child("name") ?? child);
    return [{ ...build.entry(child, key, value), shorthand: true }];
  });
  return build.record(node, members);
}
