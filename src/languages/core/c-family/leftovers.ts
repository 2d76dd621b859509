/** What the edits take out of a file, and the imports that this leaves unused. */

import type { Edit } from "../edits.js";
import type { Imports, Node } from "../forms.js";
import type { Module } from "../language.js";
import { survey } from "../printing/survey.js";
import { childrenOf } from "../tree.js";

/** A comment, a string or a word. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\w+/g;

export function importsOf(module: Module): Imports[] {
  return module.body.statements.filter((statement) => statement.kind === "imports");
}

/** Tells whether the edits drop the text at an offset. Code that they move is not dropped. */
export function droppedBy(module: Module, edits: Edit[]): (offset: number) => boolean {
  const { removed, moved } = survey(edits);
  const dropped = new Uint8Array(module.text.length);
  const mark = (node: Node | undefined): void => {
    if (node && moved.has(node)) dropped.fill(0, node.start, node.end);
    else if (node) childrenOf(node).forEach(mark);
  };
  for (const node of removed) {
    // The calls of one chain statement share its span.
    const own = node.kind === "assignment" && node.setter ? node.value : node;
    dropped.fill(1, own.start, own.end);
  }
  removed.forEach(mark);
  return (offset) => dropped[offset] === 1;
}

/**
 * Removes exactly the imports whose last mention the edits drop. It goes by the text, because the
 * forms leave out names that mean nothing to a request: thrown types, bounds, links in doc comments.
 */
export function withImportsSettled(module: Module, edits: Edit[]): Edit[] {
  const others = edits.filter(
    (edit) =>
      edit.kind !== "remove" || (edit.node.kind !== "import" && edit.node.kind !== "imports"),
  );
  const imports = importsOf(module);
  const start = imports.at(-1)?.end;
  if (start === undefined) return others;

  const isDropped = droppedBy(module, others);
  const lost = new Set<string>();
  const kept = new Set(survey(others).needs.map(({ name }) => name));
  for (const { 0: token, index } of module.text.slice(start).matchAll(TOKEN)) {
    if (token.startsWith("/**")) {
      for (const [, linked = ""] of token.matchAll(/@(?:link\w*|see)\s+(\w+)/g)) kept.add(linked);
    } else (isDropped(start + index) ? lost : kept).add(token);
  }
  const unused = imports.filter(({ names }) =>
    names.every(({ local }) => local !== undefined && lost.has(local) && !kept.has(local)),
  );
  return [...others, ...unused.map((node): Edit => ({ kind: "remove", node }))];
}
