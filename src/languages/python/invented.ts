import type { Node } from "../core/forms.js";

const inventedNodes = new WeakSet<Node>();

/** Marks a form whose span is not its own source, so that it is never copied or replaced. */
export function invented<Form extends Node>(node: Form): Form {
  inventedNodes.add(node);
  return node;
}

export function isInvented(node: Node): boolean {
  return inventedNodes.has(node);
}
