/** Questions about the route that takes a setting through its slot to a request. */

import type { Node } from "../languages/core/forms.js";
import { type Condition, conditionsOf, statementOf } from "../analysis/control.js";
import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { isBystander } from "../scanner/receivers.js";
import type { Request } from "../scanner/requests.js";
import { type Route, conditionsOn } from "../analysis/forward/route.js";
import { inSameFunction } from "./nodes.js";

type Steps = Route["steps"];

function slotIndex({ route, slot }: Request): number {
  return route.steps.findLastIndex(({ holder }) => holder === slot);
}

export function stepsBeforeSlot(request: Request): Steps {
  return request.route.steps.slice(0, slotIndex(request));
}

export function stepsFromSlot(request: Request): Steps {
  return request.route.steps.slice(slotIndex(request));
}

export function passesThrough({ steps }: Pick<Route, "steps">, slot: Node): boolean {
  return steps.some(({ holder }) => holder === slot);
}

/** The route from the slot on, without the calls that only bring the setting there. */
export function routeFromSlot(request: Request): Pick<Route, "steps" | "calls"> {
  const before = stepsBeforeSlot(request);
  const brings = (call: Node): boolean =>
    before.some(({ node }) => node === call || node.parent === call);
  return {
    steps: stepsFromSlot(request),
    calls: new Map([...request.route.calls].filter(([, call]) => !brings(call))),
  };
}

/** The conditions under which a request that is sent anyway carries the setting. */
export function conditionsBeyondRequest({ root, route }: Request): Condition[] {
  const atRoot = new Set(conditionsOf(root));
  return conditionsOn(route).filter((one) => !one.enforced && !atRoot.has(one));
}

/** The conditions on the route, less those that stand around the request and not around its slot. */
export function conditionsForSlot(
  { root, slot }: Request,
  route: Pick<Route, "steps" | "calls">,
): Condition[] {
  const atRoot = new Set(conditionsOf(root));
  const atSlot = new Set(conditionsOf(slot));
  return conditionsOn(route).filter((one) => atSlot.has(one) || !atRoot.has(one));
}

/** Whether the route leads to the request, or to this node on its way, by the same calls. */
export function leadsInto(route: Route, request: Request, goal: Node = request.root): boolean {
  const sameCalls = [...request.route.calls].every(
    ([callee, call]) => !isAround(goal, callee) || route.calls.get(callee) === call,
  );
  return sameCalls && route.steps.some(({ node }) => node === goal);
}

/** Whether the setting is in one row of a table or list, and the place serves the other rows too. */
export function servesOtherRows(place: Node, request: Request): boolean {
  const { slot, context } = request;
  const steps = stepsFromSlot(request);
  const pick = steps.find(({ chosenBy, path }, at) => {
    if (chosenBy) return constantsOf(chosenBy.subject, context)?.length !== 1;
    const held = steps[at - 1]?.path ?? [];
    return path.length < held.length && typeof held[0] !== "string";
  });
  if (!pick || statementOf(place) === statementOf(slot)) return false;
  return slot.kind !== "assignment" || !inSameFunction(place, slot) || place.end > pick.node.start;
}

function isAround(node: Node, callee: Node): boolean {
  return node.start >= callee.start && node.end <= callee.end;
}

export function isIdle({ end }: Route): boolean {
  return end.kind === "unused" || (end.kind === "argument" && isBystander(end.call));
}
