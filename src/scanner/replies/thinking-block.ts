/** Supposes that a block is a thinking block, and sees whether the code that gets it fails. */

import { trace } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { type Condition, conditionsOf } from "../../analysis/control.js";
import { allHold } from "../../analysis/evaluate/evaluate.js";
import { identityOf } from "../../analysis/evaluate/identity.js";
import { isDereferenced } from "../../analysis/failing.js";
import { callOf, lookupOn } from "../../analysis/idioms.js";
import { listAppendedBy } from "../../analysis/list-order.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { calleeOf } from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { isWithin, keyOf, someBelow, wrapped } from "../../languages/core/tree.js";
import { groupBy } from "../../util/group-by.js";
import { supposing } from "../models/narrowing.js";
import { useAt } from "./block-uses.js";
import { looksAt } from "./either-order.js";
import { filterOf, iterationOf, quantifierOf } from "./iterations.js";
import { placesOf } from "./places.js";

/** Elsewhere a missing member joins as nothing, and only a further step from it throws. */
export const throwsWithoutText = (node: Node): boolean =>
  !!moduleOf(node).language.semantics?.missingThrows;

/** In JavaScript that puts the word "undefined" into the text, and in PHP it warns. */
const isJoined = ({ parent }: Node): boolean =>
  parent?.kind === "template" || (!!parent && "operator" in parent && parent.operator === "+");

/** A function that is given it shows the word too, or throws. A list that collects it is mostly joined. */
const isGiven = (read: Expression): boolean => {
  const { parent } = wrapped(read);
  return (
    parent?.kind === "call" &&
    parent.callee !== read &&
    !listAppendedBy(parent) &&
    !calleeOf(parent)
  );
};

/** The API refuses a text block that has no text. */
const makesTextBlock = ({ parent }: Node): boolean =>
  parent?.kind === "entry" && !!parent.parent && /\btype\W+text\b/.test(textOf(parent.parent));

/** A missing text throws, shows as a word, or spoils a block. */
export const needsText = (read: Expression): boolean =>
  throwsWithoutText(read) ||
  makesTextBlock(read) ||
  (/^(javascript|php)$/.test(moduleOf(read).language.name) &&
    (isJoined(read) || isGiven(read) || isDereferenced(read)));

const typeReads = (uses: Expression[]): Expression[] =>
  uses
    .flatMap((use) => lookupOn(use) ?? [])
    .flatMap((read) => (keyOf(read) === "type" ? [read.node] : []));

/** Its `type` is "thinking", and `isinstance` and the like hold for no other kind. */
function asThinking(uses: Expression[]): Context {
  const types = typeReads(uses).map((node) => ({ node, context: NOWHERE }));
  const facts = uses
    .map(useAt)
    .flatMap(({ does, node, kind }): [string, boolean][] =>
      does === "test" && node.kind === "call" && !calleeOf(node) && kind !== "thinking"
        ? [[identityOf(node, NOWHERE), false]]
        : [],
    );
  return { ...supposing(NOWHERE, types, "thinking"), facts: new Map(facts) };
}

/** The reads of what a thinking block lacks. */
const missingReads = (uses: Expression[]): Node[] =>
  uses
    .flatMap((use) => lookupOn(use) ?? [])
    .filter(
      (read) =>
        read.node.kind === "access" &&
        (/^(input|name)$/.test(keyOf(read) ?? "") ||
          (keyOf(read) === "text" && needsText(read.node))),
    )
    .map(({ node }) => node);

const testsOn = (node: Node, scope: Node): Condition[] =>
  conditionsOf(node).filter(({ test }) => isWithin(test, scope));

/** `handlers[block.type]`, where the table has no row for thinking. */
function picksMissingRow(type: Expression, scope: Node): boolean {
  const row = type.parent?.kind === "access" && type.parent.key === type ? type.parent : undefined;
  return (
    !!row &&
    (throwsWithoutText(row) || !!callOf(row)) &&
    !testsOn(row, scope).length &&
    !assignmentTo(row) &&
    trace(row.object, ["thinking"], NOWHERE).every(({ state }) => state === "absent")
  );
}

/** Whether its tests of a block's kind lead a thinking block to a throw, or to the code for another kind. */
function failsOnThinking(uses: Expression[], scope: Node): boolean {
  const types = typeReads(uses);
  if (types.some((type) => picksMissingRow(type, scope))) return true;
  const [context, missing] = [asThinking(uses), missingReads(uses)];
  const fails = (node: Node): boolean =>
    (node.kind === "jump" && node.leaves === "function") || missing.includes(node);
  const others = uses.filter((use) => keyOf(lookupOn(use) ?? { key: use }) !== "type");
  // A test that cannot be told keeps it out only if it looks at more than the block's type.
  const isReached = (node: Node): boolean => {
    const tests = testsOn(node, scope);
    const truths = tests.map((test) => allHold([test], context));
    const mayPass = ({ test }: Condition, at: number): boolean =>
      truths[at] ?? !looksAt(test, new Set(others));
    return truths.includes(true) && tests.every(mayPass);
  };
  return (
    types.length + context.facts.size > 0 &&
    someBelow(scope, (node) => fails(node) && isReached(node))
  );
}

/** The same in the loop, or in any helper that it gives the block to. */
export function failsAnywhere(uses: Expression[], loop: Node): boolean {
  const byScope = groupBy(uses, (use) => (isWithin(use, loop) ? loop : scopeAround(use)));
  return [...byScope].some(([scope, own]) => failsOnThinking(own, scope));
}

/** Whether a filter lets a thinking block through, to code that takes it for another kind. */
export function failsPastFilter(list: Expression): boolean {
  const filter = filterOf(list);
  if (!filter) return false;
  const uses = bindingOf(filter.item)?.references ?? [];
  const tests = filter.tests.map((test) => ({ test, holds: true }));
  if (!allHold(tests, asThinking(uses))) return false;
  const failsIn = (blocks: Expression[], scope: Node): boolean => {
    const context = asThinking(blocks);
    return missingReads(blocks).some((read) => allHold(testsOn(read, scope), context));
  };
  return (
    failsIn(uses, filter.scope) ||
    (filter.kept ? placesOf(filter.kept).whole : []).some((kept) => {
      const { item, scope } = iterationOf(kept) ?? {};
      const block = item ?? lookupOn(kept)?.node;
      return !!block && failsIn(placesOf(block).whole, scope ?? block);
    })
  );
}

/** Whether a thinking block alone decides a question about all blocks that does not ask for it. */
export function swaysAnswer(list: Expression): boolean {
  const { item, test, decisive } = quantifierOf(list) ?? {};
  if (!item || !test || /thinking|reasoning/i.test(textOf(test))) return false;
  return !!allHold([{ test, holds: !!decisive }], asThinking(bindingOf(item)?.references ?? []));
}
