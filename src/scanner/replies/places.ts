/** Where a value gets to, whole. */

import { type Flow, flowOf } from "../../analysis/forward/flow.js";
import type { Step } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { ANY_ITEM, type KeyPath } from "../../analysis/paths.js";
import type { Expression, Node, Variable } from "../../languages/core/forms.js";
import { enclosing, walk, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { gathers } from "./transport.js";

export type Holder = Expression | Variable;

interface Places {
  /** The expressions that may be the value, each with the parentheses and casts around it. */
  whole: Expression[];
  /** The names that destructuring gives to its parts, and the keys that lead to each. */
  parts: { variable: Variable; keys: string[] }[];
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

/** Goes on where a route ends in a wait for several replies, or in the unpacking of its result. */
function flowsFrom(start: Expression, path: KeyPath = [], seen = new Set<Node>()): Flow[] {
  if (seen.has(start)) return [];
  seen.add(start);
  const flow = flowOf(start, "near", path);
  const onward = flow.routes.flatMap(({ steps }) =>
    steps.slice(-1).flatMap(({ node, path: held }) => {
      const call = node.parent?.kind === "spread" ? node.parent.parent : node.parent;
      if (gathers(call)) return flowsFrom(call, [ANY_ITEM], seen);
      return (held[0] === ANY_ITEM ? targetsOf(node) : [])
        .flatMap((target) => bindingOf(target)?.references ?? [])
        .flatMap((use) => flowsFrom(use, held.slice(1), seen));
    }),
  );
  return [flow, ...onward];
}

export const placesOf = memo((holder: Holder): Places => {
  const starts = holder.kind === "variable" ? (bindingOf(holder)?.references ?? []) : [holder];
  const flows = starts.flatMap((start) => flowsFrom(start));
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
  return { whole: [...new Set(whole)], parts };
});
