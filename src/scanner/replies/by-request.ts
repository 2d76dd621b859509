/** Finds code that takes a reply's blocks by position. */

import type { Expression, Node } from "../../languages/core/forms.js";
import { childrenOf } from "../../languages/core/tree.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { statementOf } from "../../analysis/control.js";
import { type Touch, flowOf } from "../../analysis/forward/flow.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Request } from "../requests.js";

/** The keys that are read from a value, in its own file. */
function readsOf(node: Node): Touch[] {
  const uses =
    node.kind === "variable" ? (bindingOf(node)?.references ?? []) : [node as Expression];
  return uses
    .flatMap((use) => flowOf(use, "local").touches)
    .filter(({ path, writes }) => !path.length && !writes);
}

/** `a, b = value`, which needs exactly as many items as it has names. */
function isUnpacking(node: Node): boolean {
  return (
    childrenOf(statementOf(node))
      .flatMap((part) => (part ? [part, ...childrenOf(part)] : []))
      .filter((part) => part?.kind === "assignment").length > 1
  );
}

interface PositionalRead {
  node: Node;
  index: number;
  /** It counts on the first block being thinking, as it always was with a budget. */
  expectsThinking: boolean;
}

export function positionalReads({ receiver }: Request): PositionalRead[] {
  const contents = receiver ? readsOf(receiver).filter(({ key }) => isSameKey(key, "content")) : [];
  const blocks = contents
    .flatMap(({ node }) => readsOf(node))
    .filter(({ key }) => typeof key === "string" && /^\d+$/.test(key));
  const unpacked = contents.find(
    ({ node }) => node.parent?.kind === "other" && isUnpacking(node.parent),
  );
  if (unpacked) return [{ node: unpacked.node, index: 1, expectsThinking: true }];
  const reads = blocks.map(({ node, key }) => ({
    node,
    index: Number(key),
    keys: readsOf(node).map((touch) => touch.key),
  }));
  // Code that looks at a block's type is ready for either kind.
  if (reads.some(({ index, keys }) => index === 0 && keys.includes("type"))) return [];
  return reads
    .filter(({ index, keys }) => index > 0 || keys.length > 0)
    .map(({ node, index, keys }) => ({
      node,
      index,
      expectsThinking: index > 0 || !keys.includes("text"),
    }));
}
