/** Which names a file has free for what new code imports. */

import type { Needed } from "../../core/edits.js";
import type { Node } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { outlineOf } from "./outline.js";

/** The name for a new import: its own, or a private one where that means something else. */
export function localNameFor(module: Module, needed: Needed): string {
  const name = needed.name === "*" ? needed.module : needed.name;
  let local = name;
  for (let count = 1; !meansOnly(module, local, needed); count++) {
    local = count === 1 ? `_${name}` : `_${name}_${count}`;
  }
  return local;
}

/** Whether the name, in every scope, is either unused or the import of what is needed. */
export function meansOnly(
  module: Module,
  name: string,
  needed: Needed,
  removed: ReadonlySet<Node> = new Set(),
): boolean {
  const { bindings, imports } = outlineOf(module);
  const bound = bindings.get(name)?.filter((node) => !removed.has(node));
  if (bound) return bound.every((node) => brings(node, needed));
  const mayComeByStar = imports.some(
    (statement) =>
      statement.module !== needed.module && statement.names.some(({ local }) => !local),
  );
  return !mayComeByStar || !mentions(module, name);
}

export function mentions({ text }: Module, name: string): boolean {
  return new RegExp(String.raw`(?<![\w'])${name}\b`).test(text);
}

export function isSame(a: Needed, b: Needed): boolean {
  const home = ({ module }: Needed): string =>
    module.replace(/^(typing_extensions|collections\.abc)$/, "typing");
  return home(a) === home(b) && a.name === b.name;
}

export function brings(node: Node, needed: Needed): boolean {
  if (node.kind !== "import" || !node.local || node.parent?.kind !== "imports") return false;
  return isSame({ module: node.parent.module, name: node.imported }, needed);
}
