/** `a, b = pair`, which readers leave as assignments of values that mean an item of the pair. */

import type { Assignment, Expression, Node } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { itemUnpacked } from "../languages/core/meanings.js";
import { walk } from "../languages/core/tree.js";
import { groupBy } from "../util/group-by.js";
import { memo } from "../util/memo.js";
import type { Step } from "./forward/route.js";
import { moduleOf } from "./names/program.js";
import { ANY_ITEM } from "./paths.js";

const unpackingsIn = memo(({ body }: Module) => {
  const found: { assignment: Assignment; whole: Expression; position: number }[] = [];
  walk(body, (assignment) => {
    if (assignment.kind !== "assignment") return;
    const item = itemUnpacked(assignment.value);
    if (item) found.push({ assignment, ...item });
  });
  return groupBy(found, ({ whole }): Node => whole);
});

/** The value's position in the list that the steps end at, if it has come here as it was written. */
function positionOn(steps: Step[]): number | undefined {
  const depth = steps.at(-1)?.path.length ?? 0;
  const made = steps.findLastIndex(({ path }) => path.length < depth) + 1;
  const [item, list] = [steps[made - 1]?.node, steps[made]?.node];
  if (list?.kind !== "list" || list.items.some(({ kind }) => kind === "spread")) return undefined;
  // It is only returned and awaited, so nothing can reorder it.
  const isAsWritten = steps
    .slice(made, -1)
    .every(({ node }) => /^(wrapper|return|conditional)$/.test(node.parent?.kind ?? ""));
  const position = list.items.findIndex((one) => one === item);
  return isAsWritten && position >= 0 ? position : undefined;
}

/** The assignment that takes the value out of the list which the steps end at. */
export function unpackingAfter(steps: Step[]): Assignment | undefined {
  const last = steps.at(-1);
  if (last?.node.parent?.kind !== "other" || last.path[0] !== ANY_ITEM) return undefined;
  const position = positionOn(steps);
  const [only, another] = (unpackingsIn(moduleOf(last.node)).get(last.node) ?? []).filter(
    (one) => one.position === position,
  );
  return another ? undefined : only?.assignment;
}
