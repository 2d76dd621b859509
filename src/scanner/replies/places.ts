/** Where a value gets to, whole. */

import { type Flow, flowOf } from "../../analysis/forward/flow.js";
import type { Route, Step } from "../../analysis/forward/route.js";
import { dottedName, lookupOf } from "../../analysis/idioms.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { calleeOf, parameterFor } from "../../analysis/names/calls.js";
import { overridesOf } from "../../analysis/names/overrides.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import { ANY_ITEM, type KeyPath } from "../../analysis/paths.js";
import type {
  Assignment,
  Call,
  Expression,
  Name,
  Node,
  Variable,
} from "../../languages/core/forms.js";
import { enclosing, walk, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";

export type Holder = Expression | Variable;

interface Places {
  /** The expressions that may be the value, each with the parentheses and casts around it. */
  whole: Expression[];
  /** The names that destructuring gives to its parts, and the keys that lead to each. */
  parts: { variable: Variable; keys: string[] }[];
  /** The calls that are given it, or a list of it, and were not followed. */
  takers: Call[];
  /** Code that is not in view may use it. */
  isLost: boolean;
}

/** What is left of a list, or is made of several, has its items in other positions. */
function isIntact(steps: Step[]): boolean {
  return !steps.slice(1).some(({ node, path }) => {
    if (path.length) return false;
    if (node.kind === "binary") return node.operator === "+";
    if (node.kind === "list") return node.items.length > 1;
    return node.kind === "call" && /(^|[._])(filter|slice)$/.test(dottedName(node.callee));
  });
}

/** The names that `a, b = list` gives values to, which readers leave as assignments of unknown ones. */
export function targetsOf(list: Expression): Expression[] {
  const first = list.parent?.kind === "other" ? enclosing(list, "assignment") : undefined;
  if (!first?.parent || first.value !== list.parent) return [];
  if (first.value.start !== list.start || first.value.end !== list.end) return [];
  const targets: Expression[] = [];
  walk(first.parent, (node) => {
    if (node.kind === "assignment" && node.start === first.start) targets.push(node.target);
  });
  return targets;
}

/** Goes on where a route ends in the unpacking of a list that holds the value. */
function flowsFrom(start: Expression, path: KeyPath = [], seen = new Set<Node>()): Flow[] {
  if (seen.has(start)) return [];
  seen.add(start);
  const flow = flowOf(start, "near", path);
  const onward = flow.routes.flatMap(({ steps }) =>
    steps
      .slice(-1)
      .flatMap(({ node, path: held }) =>
        (held[0] === ANY_ITEM ? targetsOf(node) : [])
          .flatMap((target) => bindingOf(target)?.references ?? [])
          .flatMap((use) => flowsFrom(use, held.slice(1), seen)),
      ),
  );
  const overriding = flow.routes
    .flatMap(usesInOverrides)
    .flatMap(({ node, path: held }) => flowsFrom(node, held, seen));
  return [flow, ...onward, ...overriding];
}

/** A route ends at a method that subclasses replace, and each of theirs gets the value too. */
function usesInOverrides({ steps }: Route): Step[] {
  const last = steps.at(-1);
  const call = last?.node.parent?.kind === "call" ? last.node.parent : undefined;
  const callee = call && calleeOf(call);
  if (!last || !callee) return [];
  return overridesOf(callee)
    .flatMap((override) => parameterFor(override, call, last.node)?.variables.slice(0, 1) ?? [])
    .flatMap((variable) => bindingOf(variable)?.references ?? [])
    .map((node) => ({ node, path: last.path }));
}

const isCapture = (node: Node): node is Variable | (Name & { parent: Assignment }) =>
  node.kind === "variable" || (node.kind === "name" && assignmentTo(node) !== undefined);

/** What patterns take from the value. One that does more than name its part has its words as a last key. */
export function partsMatched(subject: Expression): { node: Holder; keys: string[] }[] {
  const { text, body } = moduleOf(subject);
  return (subject.takes ?? []).flatMap(({ start, end, path }) => {
    const words = text.slice(start, end);
    const inside = body.nodes?.filter((node) => node.start >= start && node.end <= end) ?? [];
    const name = /^(var )?\$?\w+$/.test(words) ? inside.find(isCapture) : undefined;
    const node = name ?? inside.find((one) => one.kind === "name" || one.kind === "literal");
    return node ? [{ node, keys: name ? path : [...path, words] }] : [];
  });
}

export const placesOf = memo((holder: Holder): Places => {
  const starts = isCapture(holder) ? (bindingOf(holder)?.references ?? []) : [holder];
  const places = placesOn(starts.flatMap((start) => flowsFrom(start)));
  // A flow does not stop at a start that is only written into.
  const whole = [...starts.map(wrapped), ...places.whole];
  return { ...places, whole: [...new Set([...whole, ...whole.flatMap(assignedInPlace)])] };
});

/** `(name := value)` is the value too. */
function assignedInPlace({ parent }: Expression): Expression[] {
  const whole = parent?.kind === "assignment" ? parent.parent : undefined;
  return whole?.kind === "other" && whole.children.length === 1 ? [wrapped(whole)] : [];
}

/** A call that is not in view may give back what it was given, a list of it, or a list of pairs. */
export const placesBehind = memo((call: Call): Places =>
  placesOn([[], [ANY_ITEM], [ANY_ITEM, ANY_ITEM]].flatMap((path) => flowsFrom(call, path))),
);

function takerOf(route: Route): Call[] {
  const { node, path = [] } = route.steps.at(-1) ?? {};
  const call = node?.parent?.kind === "spread" ? node.parent.parent : node?.parent;
  const isBare = path.every((key) => key === ANY_ITEM);
  return call?.kind === "call" && isBare && !isIdle(route) ? [call] : [];
}

/** A script's variable is public too, and no one else's business. */
function leavesView(route: Route): boolean {
  const { end, steps } = route;
  if (end.kind === "unread") return steps.at(-1)?.node.parent?.kind === "return";
  const isRead = end.kind === "compared" || (end.kind === "argument" && !!lookupOf(end.call));
  return !isRead && !isIdle(route);
}

function placesOn(flows: Flow[]): Places {
  const steps = flows.flatMap(({ arrivals }) =>
    [...arrivals.values()].flatMap(({ steps: way }) => (isIntact(way) ? way.slice(-1) : [])),
  );
  const parts = flows
    .flatMap(({ touches }) => touches.filter((touch) => isIntact(touch.steps)))
    .flatMap(({ node, key, path }) =>
      node.kind === "variable" && node.path && typeof key === "string" && !path.length
        ? [{ variable: node, keys: node.path.slice(node.path.indexOf(key)) }]
        : [],
    );
  const whole = steps.filter(({ path }) => !path.length).map(({ node }) => wrapped(node));
  const takers = flows.flatMap(({ routes }) => routes.flatMap(takerOf));
  const isLost = flows.some(({ routes }) => routes.some(leavesView));
  return { whole: [...new Set(whole)], parts, takers, isLost };
}
