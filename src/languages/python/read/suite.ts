import type { Block } from "../../core/forms.js";
import type { SyntaxNode } from "../../core/tree-sitter/index.js";
import type { Read } from "./context.js";

/** The statements after a colon. Those on the colon's own line are a `bare` block. */
export function readSuite(node: SyntaxNode, read: Read): Block {
  const block = read.block(node);
  const beforeOnLine = node.source.slice(node.source.lastIndexOf("\n", node.start) + 1, node.start);
  // A bare block is written anew from its forms, which `pass` and `global` do not have.
  const isComplete = block.statements.length === node.named.length;
  return isComplete && beforeOnLine.trimEnd().endsWith(":") ? { ...block, bare: true } : block;
}

export function suiteOf(owner: SyntaxNode, read: Read, field = "body"): Block {
  const node = owner.child(field);
  return node ? readSuite(node, read) : read.body(owner, field);
}
