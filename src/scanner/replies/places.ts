/** Where a value gets to, whole. */

import { flowOf } from "../../analysis/forward/flow.js";
import type { Step } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import type { Expression, Variable } from "../../languages/core/forms.js";
import { wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";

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

export const placesOf = memo((holder: Holder): Places => {
  const starts = holder.kind === "variable" ? (bindingOf(holder)?.references ?? []) : [holder];
  const flows = starts.map((start) => flowOf(start, "near"));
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
