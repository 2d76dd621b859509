/** Go does not compile a function that leaves a variable unread. */

import { withoutPartialRemovals } from "../core/c-family/grammar.js";
import { droppedBy } from "../core/c-family/leftovers.js";
import { type Edit, type Splice, Unspellable } from "../core/edits.js";
import type { Node, Variable } from "../core/forms.js";
import type { Module } from "../core/language.js";
import { childrenOf } from "../core/tree.js";

/** Each local variable with the offsets where it is read. */
function readsOfLocals(module: Module): Map<Variable, number[]> {
  const reads = new Map<Variable, number[]>();
  const scopes: Map<string, Variable>[] = [];
  const visit = (node: Node | undefined): void => {
    if (!node) return;
    if (node.kind === "name") {
      const isTarget = node.parent?.kind === "assignment" && node.parent.target === node;
      const variable = scopes.findLast((scope) => scope.has(node.name))?.get(node.name);
      if (variable && !isTarget) reads.get(variable)?.push(node.start);
    }
    const isScope = node.kind === "block" || node.kind === "loop" || node.kind === "function";
    if (isScope) scopes.push(new Map());
    if (node.kind === "declaration") [node.value, ...node.variables].forEach(visit);
    else childrenOf(node).forEach(visit);
    if (isScope) scopes.pop();

    if (node.kind !== "variable") return;
    scopes.at(-1)?.set(node.name, node);
    const owner = node.parent;
    const isLocal = owner?.kind === "declaration" && !owner.constant && !owner.exported;
    if (isLocal || owner?.kind === "loop") reads.set(node, []);
  };
  visit(module.body);
  return reads;
}

/** The `:=` must still declare something once this variable is `_`. */
function canBeBlank(declaration: Node | undefined, unread: Set<Variable>): boolean {
  if (declaration?.kind !== "declaration" || declaration.parent?.kind !== "block") return false;
  return declaration.parent.statements.some(
    (other) =>
      other.kind === "declaration" &&
      other.start === declaration.start &&
      other.variables.some((variable) => variable.name !== "_" && !unread.has(variable)),
  );
}

/** One of several variables in a statement becomes `_`. Any other must be removed by an edit. */
export function settleUnread(module: Module, all: Edit[]): { edits: Edit[]; blanks: Splice[] } {
  const edits = withoutPartialRemovals(all);
  const isDropped = droppedBy(module, edits);
  const unread = new Set<Variable>();
  for (const [variable, reads] of readsOfLocals(module)) {
    if (reads.length > 0 && reads.every(isDropped) && !isDropped(variable.start)) {
      unread.add(variable);
    }
  }
  const blanks = [...unread].map(({ start, end, name, parent }) => {
    if (canBeBlank(parent, unread)) return { start, end, text: "_" };
    throw new Unspellable(`Go would not compile with the variable ${name} left unused`);
  });
  return { edits, blanks };
}
