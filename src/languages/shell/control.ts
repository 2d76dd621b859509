/** Reads `if`, `case`, loops and functions. */

import type { Block, Expression, Span, Statement } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import { globTest } from "./conditions.js";
import { Positionals } from "./positionals.js";
import { arrayIn, unknownReading, type Words } from "./words.js";

export interface BlockReader {
  words: Words;
  add(statement: Statement): void;
  /** Reads a node into the present block. */
  statement(node: SyntaxNode): void;
  block(at: Span, nodes: SyntaxNode[]): Block;
  /** A block of the statements that `read` adds. */
  collect(at: Span, read: () => void): Block;
  /** Adds code that may not run, or whose assignments may not outlast it, as in a subshell. */
  perhaps(block: Block): void;
  /** The last of the commands decides. */
  condition(commands: SyntaxNode[], at: Span): Expression;
}

/** `node` is an `if` or an `elif`, and the clauses are those after it. */
export function readIf(reader: BlockReader, node: SyntaxNode, [next, ...rest]: SyntaxNode[]): void {
  const { end: bodyStart } = node.find("then") ?? node;
  const own = node.named.filter(({ type }) => !type.endsWith("_clause"));
  const [header, body] = [
    own.filter(({ end }) => end <= bodyStart),
    own.filter(({ end }) => end > bodyStart),
  ];
  const test = reader.condition(header, node);
  const whenTrue = reader.block({ start: bodyStart, end: next?.start ?? node.end }, body);
  let whenFalse: Block | undefined;
  if (next?.type === "else_clause") whenFalse = reader.block(next, next.named);
  else if (next) {
    whenFalse = reader.collect(build.between(next, rest.at(-1) ?? next), () =>
      readIf(reader, next, rest),
    );
  }
  const end = Math.max(node.end, whenFalse?.end ?? 0);
  reader.add(build.ifStatement({ start: node.start, end }, test, whenTrue, whenFalse));
}

export function readCase(reader: BlockReader, node: SyntaxNode): void {
  const subject = node.child("value");
  const items = node.filter("case_item");
  const bodyOf = (item: SyntaxNode) =>
    reader.block(
      item,
      item.named.filter(({ field }) => field !== "value"),
    );
  if (!subject || items.some((item) => item.child("fallthrough"))) {
    if (subject) reader.words.text(subject);
    return items.forEach((item) => reader.perhaps(bodyOf(item)));
  }
  const arms = items.map((item) => ({
    test: caseTest(reader.words, subject, item),
    body: bodyOf(item),
  }));
  const chain = arms.reduceRight<Block | undefined>((whenFalse, { test, body }) => {
    const at = { start: body.start, end: node.end };
    return test ? build.block(at, [build.ifStatement(at, test, body, whenFalse)]) : body;
  }, undefined);
  chain?.statements.forEach((statement) => reader.add(statement));
}

/** `undefined` for the arm that takes everything. */
function caseTest(words: Words, subject: SyntaxNode, item: SyntaxNode): Expression | undefined {
  // The grammar may split one pattern into several nodes.
  const patterns: Span[] = [];
  for (const node of item.all("value")) {
    const last = patterns.at(-1);
    if (last?.end === node.start) last.end = node.end;
    else patterns.push(build.span(node));
  }
  if (patterns.some(({ start, end }) => item.source.slice(start, end) === "*")) return undefined;
  // Each test reads the subject again, but a command in it runs only once.
  const subjectValue = () =>
    /\$\(|`/.test(subject.text) ? unknownReading(subject.source, subject) : words.value(subject);
  const [first = build.other(item), ...rest] = patterns.map((at) =>
    globTest(at, subjectValue(), words.text(item, at)),
  );
  return rest.reduce(
    (either, test) => build.binary(build.between(either, test), "or", either, test),
    first,
  );
}

/** Any one of the words, unless the shell may split or expand them into others. */
function itemOf(at: Span, header: SyntaxNode[], words: Words): Expression {
  const array = header.length === 1 && arrayIn(header[0]?.text ?? "");
  if (array) return build.index(at, build.name(header[0] ?? at, array), build.other(at));
  const values = header.map((word) => words.value(word));
  const arePlain = header.length > 0 && header.every(({ text }) => /^["'\w.:/@-]+$/.test(text));
  return arePlain
    ? build.index(at, build.list(at, values), build.other(at))
    : build.other(at, values);
}

export function readLoop(reader: BlockReader, node: SyntaxNode): void {
  const [variable, group] = [node.child("variable"), node.child("body")];
  const header = node.named.filter((child) => child !== group && child !== variable);
  // The variable is an ordinary one, which outlasts the loop.
  const item = variable && itemOf(variable, header, reader.words);
  const body = reader.collect(node, () => {
    if (item) reader.add(build.assignment(variable, build.name(variable, variable.text), item));
    else header.forEach((child) => reader.statement(child));
    group?.named.forEach((child) => reader.statement(child));
  });
  reader.add(build.loop(node, body));
}

/** A function that only prints a record gives that record to whoever takes its output. */
function returningOutput(body: Block): Block {
  const [last, ...earlier] = body.statements.toReversed();
  const isSole = earlier.every(
    (one) => one.kind === "assignment" || (one.kind === "evaluation" && one.value.kind === "other"),
  );
  if (last?.kind !== "evaluation" || !isSole || last.value.kind !== "record") return body;
  return build.block(body, [...earlier.toReversed(), build.returnStatement(last, last.value)]);
}

export function readFunction(reader: BlockReader, node: SyntaxNode): void {
  const [name, group] = [node.child("name") ?? node, node.child("body")];
  const outer = reader.words.positionals;
  const positionals = (reader.words.positionals = new Positionals(group ?? node));
  const body = returningOutput(reader.block(group ?? node, group ? [group] : []));
  reader.words.positionals = outer;
  const value = positionals.functionOf(node, body);
  const variables = [build.variable(name, `${name.text}()`)];
  reader.add(build.declaration(node, variables, { value, hoisted: true, exported: true }));
}
