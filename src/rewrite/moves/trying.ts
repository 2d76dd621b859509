/** Tries the code at a use of an id on the old one and on the new. */

import { type Context, NOWHERE } from "../../analysis/context.js";
import { conditionsOf, isLogical } from "../../analysis/control.js";
import { allHold, evaluate, evidentTruth } from "../../analysis/evaluate/evaluate.js";
import { UNKNOWN } from "../../analysis/evaluate/values.js";
import { withinSteps } from "../../analysis/fuel.js";
import { callOn, methodCall } from "../../analysis/idioms.js";
import { moduleOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { someBelow } from "../../languages/core/tree.js";
import { supposing } from "../../scanner/models/narrowing.js";
import { targetsOf } from "../../scanner/replies/places.js";
import type { Ids } from "./tables.js";

const withId = (use: Expression, id: string): Context =>
  supposing(NOWHERE, [{ node: use, context: NOWHERE }], id);

/** The call or the operation that the value goes into first, or the part of it that is taken. */
function operationOn(value: Expression): Expression | undefined {
  const node = callOn(value) ?? value.parent;
  const isOperation =
    node?.kind === "call" ||
    (node?.kind === "binary" && !isLogical(node)) ||
    (node?.kind === "access" && node.object === value);
  return isOperation ? node : undefined;
}

/** A test that holds for the old id and not for the new, and is not just about the family. */
export function passesOnlyOld(use: Expression, { from, to }: Ids): boolean {
  const test = operationOn(use);
  if (!test || (test.kind === "binary" && test.operator === "!=")) return false;
  const holds = (id: string): boolean | undefined => evidentTruth(test, withId(use, id));
  return holds(from) === true && holds(to) === false && !holds(from.replaceAll(/\d/g, "9"));
}

const STEPS_TO_DERIVE = 2000;

/** The texts that code cuts from the id, such as its family, each with what it is before and after the move. */
export function derivedFrom(use: Expression, ids: Ids): { node: Expression; ids: Ids }[] {
  const derived: ReturnType<typeof derivedFrom> = [];
  for (let node = operationOn(use); node; node = operationOn(node)) {
    const made = node;
    const [from, to] = [ids.from, ids.to].map((id) =>
      withinSteps(STEPS_TO_DERIVE, () => evaluate(made, withId(use, id))),
    );
    if (from === UNKNOWN || from === undefined) break;
    if (typeof from === "string" && typeof to === "string" && from !== to)
      derived.push({ node, ids: { ...ids, from, to, isListedInData: false } });
  }
  return derived;
}

/** With the new id in its place, and not with the old, the function around it is sure to throw. */
export function leadsToThrow(use: Expression, { from, to }: Ids): boolean {
  const owner = use.kind === "name" ? scopeAround(use) : undefined;
  const reaches = (jump: Node, id: string): boolean | undefined =>
    allHold(conditionsOf(jump), withId(use, id));
  const isThrow = (node: Node): boolean =>
    node.kind === "jump" && node.leaves === "function" && node.start > use.start;
  return (
    !!owner &&
    someBelow(
      owner,
      (node) => isThrow(node) && !!reaches(node, to) && reaches(node, from) === false,
    )
  );
}

/** Its parts are unpacked or matched, and the new id has other parts. */
export function isTakenApart(use: Expression, { from, to }: Ids): boolean {
  const call = callOn(use);
  if (!call || methodCall(call)?.name !== "split") return false;
  const isMatched = /\b(match|case) $/.test(
    moduleOf(call).text.slice(Math.max(0, call.start - 8), call.start),
  );
  const isUnpacked =
    targetsOf(call).length > 0 && !!moduleOf(call).language.semantics?.missingThrows;
  return isMatched || (isUnpacked && to.split("-").length !== from.split("-").length);
}
