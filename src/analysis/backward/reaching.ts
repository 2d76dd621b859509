/** Which of the writes to a variable reach a given use. */

import type { Node } from "../../languages/core/forms.js";
import { enclosing, isWithin, someBelow } from "../../languages/core/tree.js";
import { countWhile } from "../../util/count-while.js";
import { memo } from "../../util/memo.js";
import { ancestry, areExclusive, exits, runsWithItsStatement, statementOf } from "../control.js";
import type { Binding } from "../names/bindings.js";
import { type KeyPath, mayMeet } from "../paths.js";
import { type Write, writesTo } from "./writes.js";

/** Tells the nodes that are known to run. */
type Running = Pick<ReadonlySet<Node>, "has">;

/** Whether the write happens whenever its block runs to the end. */
function isCertain({ at, node, through }: Write, running: Running): boolean {
  return (!through.length || running.has(node)) && runsWithItsStatement(at);
}

/** Whether the write is in a branch that leaves before it gets to the use. */
function isCutOff({ at }: Write, around: ReadonlySet<Node>): boolean {
  const skipsExit = (node: Node): boolean =>
    node.kind === "jump" && node.leaves === "loop" && node.start >= at.end;
  for (const node of ancestry(at)) {
    if (around.has(node)) return false;
    const caught = node.parent?.kind === "attempt" && node.parent.body === node;
    if (caught) return false;
    if (node.kind === "block" && exits(node, "function")) return !someBelow(node, skipsExit);
  }
  return false;
}

const FEW_WRITES = 16;
const writesByPath = memo((_: Write[]) => new Map<string, Write[]>());

/** A project's settings object may have thousands of writes, and few for any one key. */
function writesMeeting(writes: Write[], path: KeyPath): Write[] {
  const meeting = (): Write[] => writes.filter((write) => mayMeet(write.path, path));
  if (writes.length <= FEW_WRITES) return meeting();
  const name = JSON.stringify(path.map((key) => (typeof key === "string" ? key : null)));
  const known = writesByPath(writes);
  const found = known.get(name) ?? meeting();
  known.set(name, found);
  return found;
}

/**
 * Visits the writes that may decide `path` at a use, latest first. `visit` says whether the write
 * hides all earlier ones. A write that an earlier pass may have made too is visited again. Returns whether some write is sure to have done so.
 */
export function visitReaching(
  binding: Binding,
  path: KeyPath,
  use: Node,
  { running, localOnly }: { running: Running; localOnly?: boolean },
  visit: (write: Write, isFromEarlierPass?: boolean) => boolean,
): boolean {
  const all = writesTo(binding, path, localOnly);
  const [only] = all;
  if (all.length === 1 && only?.kind === "define") return visit(only);
  const writes = writesMeeting(all, path);
  const around = new Set(ancestry(use));
  const home = enclosing(use, "function");
  const isLocal = ({ at }: Write): boolean =>
    enclosing(at, "function") === home && at.parent?.kind !== "class";
  const sameFile = around.has(binding.module.body);
  const split = sameFile ? countWhile(writes, ({ at }) => at.end <= use.start) : 0;

  const settled = new Set<Node>();
  let decider: Write | undefined;
  for (let index = split - 1; index >= 0 && !decider; index--) {
    const write = writes[index] as Write;
    if (!isLocal(write) || ancestry(write.at).some((node) => settled.has(node))) continue;
    if (areExclusive(write.at, use) || isCutOff(write, around)) continue;
    if (visit(write) && decides(write, use, settled, around, running)) decider = write;
  }

  // What one pass of a loop or one call leaves is there for the next, unless each starts afresh.
  const outlivesCall = home && !isWithin(binding.scope, home);
  const pass = outlivesCall
    ? home
    : ancestry(use).findLast(
        (node) => node.kind === "loop" && enclosing(node, "function") === home,
      );
  const carried = pass && !(decider && isWithin(decider.at, pass)) ? pass : undefined;
  const local = !binding.field && binding.scope === (home ?? binding.module.body);
  if (decider && !carried && local && !hasDistantWrites(all)) return true;
  const others = writes.filter((write, index) => {
    if (!sameFile || !isLocal(write))
      return !decider || write.node.kind === "assignment" || write.kind !== "define";
    return carried
      ? isWithin(write.at, carried) && (carried === home || !isCutOff(write, around))
      : index >= split && write.kind === "define" && binding.definitions.length === 1;
  });
  const hidden = others.reverse().map((write) => visit(write, !!carried && isLocal(write)));
  return hidden.includes(true) || !!decider;
}

/** Whether a write that hides earlier ones is sure, with those settled so far, to precede the use. */
function decides(
  write: Write,
  use: Node,
  settled: Set<Node>,
  around: ReadonlySet<Node>,
  running: Running,
): boolean {
  const { at, node } = write;
  if (running.has(node)) return true;
  const declares = at.kind === "variable" || at.kind === "import";
  const certain = declares || isCertain(write, running);
  if (certain && settle(statementOf(at), settled, around, running)) return true;
  return declares && around.has(at.parent?.parent ?? use);
}

const hasDistantWrites = memo(
  (writes: Write[]): boolean => new Set(writes.map(({ at }) => enclosing(at, "function"))).size > 1,
);

/** Marks the blocks that are now sure to have written. True once that includes the use's own. */
function settle(
  statement: Node,
  settled: Set<Node>,
  around: ReadonlySet<Node>,
  running: Running,
): boolean {
  const block = statement.parent;
  if (block?.kind !== "block") return false;
  if (around.has(block)) return true;
  const owner = block.parent;
  if (owner?.kind === "attempt" || owner?.kind === "loop") return false;
  settled.add(block);
  if (owner?.kind === "block") return settle(block, settled, around, running);
  if (owner?.kind !== "if") return false;
  const other = block === owner.whenTrue ? owner.whenFalse : owner.whenTrue;
  const everyBranch = (other && (settled.has(other) || exits(other))) || running.has(block);
  return !!everyBranch && settle(owner, settled, around, running);
}
