/** Knows the tests that this tool has written, in any release and however they were formatted. */

import { type Condition, conditionsOf } from "../../analysis/control.js";
import { consequences } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { targetOf } from "../../analysis/names/calls.js";
import { textOf } from "../../analysis/names/program.js";
import type { Expression } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import type { Way } from "./ways.js";

const NAME = /supports_?adaptive_?thinking/i;

/** How every generated test has read a major version. Users give their own the same name. */
const MARK = String.raw`1?\d`;

/** `before` are the conditions on the way, which a test may repeat ahead of the helper's call. */
function isGenerated(written: Expression, before: Condition[]): boolean {
  // A branch that tests more than once keeps the answer in a variable.
  const [only, another] = bindingOf(written)?.definitions ?? [];
  const stored = only && !another ? valueOfDefinition(only) : undefined;
  const test = unwrap(stored ?? written);
  if (test.kind === "binary" && test.operator === "and") {
    const isKnown = (part: Condition): boolean =>
      before.some((one) => one.holds === part.holds && textOf(one.test) === textOf(part.test));
    const own = consequences({ test: test.left, holds: true }).filter(
      (part) => consequences(part).length === 1,
    );
    return own.every(isKnown) && isGenerated(test.right, before);
  }
  const helper = test.kind === "call" && NAME.test(dottedName(test)) && targetOf(test);
  return !!helper && textOf(helper).includes(MARK);
}

export function isBehindGeneratedTest({ nodes }: Way): boolean {
  const all = nodes.flatMap(conditionsOf).flatMap(consequences);
  return all.some(({ test, holds }) => !holds && isGenerated(test, all));
}
