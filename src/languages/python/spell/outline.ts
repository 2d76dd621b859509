/** What new imports and helpers must know about the file that they join. */

import type { Imports, Node, Span } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { overlaps, walk } from "../../core/tree.js";
import { CELL_BREAK, cellsOf } from "../cells.js";

interface Outline {
  /** Everything that binds each name, in any scope. */
  bindings: Map<string, Node[]>;
  imports: Imports[];
  /** It has an annotation, so it may be type-checked. */
  isTyped: boolean;
  /** Code that may never run: syntax errors, and in a notebook the whole of their cells. */
  broken: Span[];
}

const outlines = new WeakMap<Module, Outline>();

export function outlineOf(module: Module): Outline {
  const outline = outlines.get(module) ?? survey(module);
  outlines.set(module, outline);
  return outline;
}

function survey(module: Module): Outline {
  const outline: Outline = {
    bindings: new Map(),
    imports: [],
    isTyped: false,
    broken: brokenIn(module),
  };
  walk(module.body, (node) => {
    if (node.kind === "type") outline.isTyped = true;
    if (node.kind === "imports") outline.imports.push(node);
    const name = nameBoundBy(node);
    if (name && !outline.bindings.get(name)?.push(node)) outline.bindings.set(name, [node]);
  });
  return outline;
}

function nameBoundBy(node: Node): string | undefined {
  if (node.kind === "variable" || node.kind === "type-declaration") return node.name;
  if (node.kind === "import") return node.local;
  const writes = node.kind === "assignment" || node.kind === "deletion";
  return writes && node.target.kind === "name" ? node.target.name : undefined;
}

function brokenIn({ text, errors }: Module): Span[] {
  if (!text.includes(CELL_BREAK)) return errors;
  return cellsOf(text).filter((cell) => errors.some((error) => overlaps(error, cell)));
}
