/** What code expects to find at the position that it reads. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { type Condition, areExclusive, conditionsOf } from "../../analysis/control.js";
import { hasFallback, isAsserted } from "../../analysis/failing.js";
import { textOf } from "../../analysis/names/program.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import type { Send } from "../sends/send.js";
import { type BlockKind, type BlockUse, servesAnyBlock, staysInView } from "./block-uses.js";
import { type UsedPick, countsBlocks } from "./either-order.js";

/** Each place that takes one block. There are several where a test of its type repeats it. */
export type Group = [UsedPick, ...UsedPick[]];

/** What the code was written for, where that is plain: the first text block, the thinking, or all after that. */
export type Meaning = "text" | "thinking" | "rest";

/** Showing the thinking when there is some is fine. Failing when there is none is not. */
function allowsForNoThinking(group: Group, uses: BlockUse[]): boolean {
  const ofSomeKind = uses.filter(({ kind }) => kind);
  const tests = ofSomeKind.filter(({ does, kind }) => does === "test" && kind === "thinking");
  if (!tests.length) {
    const hasDefault = ({ kind, node }: BlockUse): boolean =>
      kind === "thinking" && hasFallback(node);
    return ofSomeKind.length > 0 && ofSomeKind.every(hasDefault) && group.every(staysInView);
  }
  const isEnforced = ({ test, enforced }: Condition): boolean =>
    !!enforced && tests.some((use) => isWithin(use.node, test));
  return (
    !tests.some(({ node }) => isAsserted(node)) &&
    !uses.some(({ kind, node }) => kind === "text" || conditionsOf(node).some(isEnforced))
  );
}

/** Nothing, if the code works whatever kind of block is there. */
export function wantedBy(group: Group): BlockKind | undefined {
  const [{ index, unpacked, skips }] = group;
  const uses = group.flatMap((pick) => pick.uses);
  const has = (kind: BlockKind): boolean => uses.some((use) => use.kind === kind);
  if (index === 0 && !skips && allowsForNoThinking(group, uses)) return undefined;
  if (has("thinking")) return has("text") ? "other" : "thinking";
  if (has("other")) return "other";
  if (has("text")) return "text";
  const isFree = index === 0 && !skips && !(unpacked && uses.length > 0);
  return isFree && group.every(servesAnyBlock) ? undefined : "other";
}

function mayHave({ root }: Send, path: readonly string[]): boolean {
  return !root || trace(root, path, NOWHERE).some(({ state }) => state !== "absent");
}

/** Block 1 is the first text unless block 0 is read as text too, or a server's tool came first. */
function followsThinking(send: Send, node: Node, picks: UsedPick[]): boolean {
  const isAlsoText = ({ index, uses, node: first }: UsedPick): boolean =>
    index === 0 && uses.some(({ kind }) => kind === "text") && !areExclusive(first, node);
  if (picks.some(isAlsoText)) return false;
  return mayHave(send, send.dialects[0].thinking) || !mayHave(send, ["tools"]);
}

/** A turn in which a tool is forced has no thinking. */
export function forcesTool({ root, dialects: [{ toolChoice }] }: Send): boolean {
  if (!root || !toolChoice) return false;
  const isForcing = ({ node, state }: { node: Node; state: string }): boolean =>
    state === "value" && /\b(any|tool)\b|OfTool|ChoiceTool/.test(textOf(node));
  return trace(root, toolChoice, NOWHERE).every(isForcing);
}

export function meaningOf(
  group: Group,
  wants: BlockKind,
  lists: Expression[],
  picks: UsedPick[],
  send: Send | undefined,
): Meaning | undefined {
  const [{ node, index, skips, content }] = group;
  const uses = group.flatMap((pick) => pick.uses);
  const isNear = (other: Node): boolean => inSameFunction(other, node);
  if (
    uses.some(({ does }) => does === "write") ||
    lists.some((list) => isNear(list) && countsBlocks(list))
  )
    return undefined;
  if (skips)
    return content && send && mayHave(send, send.dialects[0].thinking) ? "rest" : undefined;
  if (picks.some((one) => one.skips && isNear(one.node))) return undefined;
  if (wants === "thinking")
    return index === 0 && group.every(staysInView) && uses.every(({ does }) => does !== "test")
      ? "thinking"
      : undefined;
  const isFirst = index === 0 || (index === 1 && !!send && followsThinking(send, node, picks));
  return wants === "text" && isFirst ? "text" : undefined;
}
