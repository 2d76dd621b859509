/** Where a value gets to, whole. */

import { flowOf } from "../../analysis/forward/flow.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import type { Expression, Variable } from "../../languages/core/forms.js";
import { wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";

export type Holder = Expression | Variable;

export interface Places {
  /** The expressions that may be the value, each with the parentheses and casts around it. */
  whole: Expression[];
  /** The names that destructuring gives to its parts, and the keys that lead to each. */
  parts: { variable: Variable; keys: string[] }[];
}

export const placesOf = memo((holder: Holder): Places => {
  const starts = holder.kind === "variable" ? (bindingOf(holder)?.references ?? []) : [holder];
  const flows = starts.map((start) => flowOf(start));
  const steps = flows.flatMap(({ arrivals }) =>
    [...arrivals.values()].flatMap((route) => route.steps.slice(-1)),
  );
  const parts = flows
    .flatMap(({ touches }) => touches)
    .flatMap(({ node, key, path }) =>
      node.kind === "variable" && node.path && typeof key === "string" && !path.length
        ? [{ variable: node, keys: node.path.slice(node.path.indexOf(key)) }]
        : [],
    );
  const whole = steps.filter(({ path }) => !path.length).map(({ node }) => wrapped(node));
  return { whole: [...new Set(whole)], parts };
});
