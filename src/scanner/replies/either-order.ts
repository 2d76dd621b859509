/** Recognises code that is ready for a reply with or without a thinking block. */

import { ancestry, conditionsOf, statementOf } from "../../analysis/control.js";
import { consequences } from "../../analysis/forward/route.js";
import { callOn, dottedName, lookupOn, methodCall } from "../../analysis/idioms.js";
import { bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { textOf } from "../../analysis/names/program.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Binary, Expression, Node } from "../../languages/core/forms.js";
import { keyOf, literalValue, someBelow } from "../../languages/core/tree.js";
import type { BlockUse } from "./block-uses.js";
import { viewOf } from "./members.js";
import type { Pick } from "./picks.js";

export interface UsedPick extends Pick {
  uses: BlockUse[];
}

const textReads = ({ uses }: UsedPick): Node[] =>
  uses.flatMap(({ does, kind, node }) => (does === "read" && kind === "text" ? [node] : []));

/** Whether the test looks at one of the nodes, itself or through a variable. */
export function looksAt(test: Node, nodes: Set<Node>): boolean {
  const holds = (value: Node | undefined): boolean =>
    !!value && someBelow(value, (node) => nodes.has(node));
  return someBelow(
    test,
    (node) => nodes.has(node) || !!bindingOf(node)?.definitions.map(valueOfDefinition).some(holds),
  );
}

/** Whether the node runs only after a look at the reply, or once something else has failed. */
function isAlternative(node: Node, reply: Set<Node>): boolean {
  const isHandler = (part: Node): boolean =>
    part.parent?.kind === "attempt" && part !== part.parent.body;
  return (
    ancestry(node).some(isHandler) ||
    conditionsOf(node).some(({ test, enforced }) => !enforced && looksAt(test, reply))
  );
}

/** Whether it takes more than a look at the reply for the node to run in place of the other. */
function hangsOnRequest(node: Node, other: Node, reply: Set<Node>): boolean {
  return conditionsOf(node)
    .filter((own) =>
      conditionsOf(other).some(({ test, holds }) => test === own.test && holds !== own.holds),
    )
    .flatMap(consequences)
    .some(({ test }) => !looksAt(test, reply));
}

/** A loop over the list, or a call that goes through it. */
export function isSearch(list: Expression): boolean {
  const { parent } = list;
  if (parent?.kind === "loop" || parent?.kind === "other") return true;
  const view = viewOf(list);
  if (view) return isSearch(view);
  const call = callOn(list) ?? parent;
  return (
    call?.kind === "call" &&
    (call.args.some(({ kind }) => kind === "function") || methodCall(call)?.name === "stream")
  );
}

/** The comparison of the list's length with a number, and that number. */
export function lengthTestOf(list: Expression): { test: Binary; length: number } | undefined {
  const lookup = lookupOn(list);
  const node = lookup?.node ?? callOn(list) ?? list.parent;
  const name = lookup ? keyOf(lookup) : node?.kind === "call" && dottedName(node.callee);
  const test = node?.parent;
  if (!/(^|\.)(len|length|size|count)$/i.test(name || "") || test?.kind !== "binary") return;
  const length = literalValue(test.left === node ? test.right : test.left);
  return typeof length === "number" ? { test, length } : undefined;
}

/** A test for more than an empty list, which a reply without thinking would answer otherwise. */
export function countsBlocks(list: Expression): boolean {
  const { test, length = 0 } = lengthTestOf(list) ?? {};
  const isOfEmptiness = length === 1 && (test?.operator === "<" || test?.operator === ">=");
  return length > 0 && !isOfEmptiness;
}

function isOnlyBlock(node: Node, lists: Expression[]): boolean {
  const tests = lists.flatMap((list) => lengthTestOf(list) ?? []);
  const isSole = (part: Node): boolean =>
    tests.some(({ test, length }) => test === part && length === 1 && test.operator === "==");
  return conditionsOf(node).some(({ test, holds }) => holds && someBelow(test, isSole));
}

export function takesEitherOrder(pick: UsedPick, all: UsedPick[], lists: Expression[]): boolean {
  const near = all.filter((other) => inSameFunction(other.node, pick.node));
  const reply = new Set<Node>([
    ...lists,
    ...near.flatMap(({ uses }) => uses.map(({ place }) => place)),
  ]);
  // A test of the block itself comes after its position is chosen.
  const isTested = (one: UsedPick): boolean =>
    one !== pick && one.index >= 0 && one.uses.some(({ does }) => does === "test");
  const looksAround = lists.some(countsBlocks) || near.some(isTested);
  const mayFollowReply = (): boolean =>
    pick.node.kind !== "access" || looksAt(pick.node.key, reply);
  if (pick.computed && looksAround && mayFollowReply()) return true;
  if (near.some(({ skips, node }) => skips && isAlternative(node, reply))) return true;
  const readsAt = (first: boolean): Node[] =>
    near.filter(({ index }) => (index === 0) === first).flatMap(textReads);
  // Where one read serves both positions, the choice is made where the block is taken.
  const readsText = (first: boolean): Node[] =>
    near
      .filter(({ index }) => (index === 0) === first)
      .flatMap((one) =>
        textReads(one).map((read) => (readsAt(!first).includes(read) ? one.node : read)),
      );
  const [early, late] = [readsText(true), readsText(false)];
  const triesBoth = early.length > 0 && late.length > 0;
  const isChosenByReply =
    [...early, ...late].some((node) => isAlternative(node, reply)) &&
    !late.every((node) => early.some((other) => hangsOnRequest(node, other, reply)));
  if (triesBoth && isChosenByReply) return true;

  const isFallback = lists.some((list) => {
    if (!isSearch(list) || list === pick.content || list.start > pick.node.start) return false;
    const statement = statementOf(list);
    if (!/text/i.test(textOf(statement)) || !inSameFunction(list, pick.node)) return false;
    const own = statementOf(pick.node);
    const leavesWithIt =
      statement.kind === "loop" && someBelow(statement, ({ kind }) => kind === "return");
    return (
      own === statement || leavesWithIt || conditionsOf(own).length > conditionsOf(statement).length
    );
  });
  const readsOthers = lists.some(isSearch) || all.some(({ index }) => index !== 0);
  return isFallback || (pick.index === 0 && readsOthers && isOnlyBlock(pick.node, lists));
}
