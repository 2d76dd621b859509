/** Finds the user's own level, where a budget was chosen under one named `low` to `max`. */

import type { Source } from "../../analysis/backward/trace.js";
import type { Context } from "../../analysis/context.js";
import { type Condition, conditionsOf } from "../../analysis/control.js";
import type { Placed } from "../../analysis/evaluate/identity.js";
import { consequences } from "../../analysis/forward/route.js";
import { dottedName, lookupOf } from "../../analysis/idioms.js";
import type { Expression } from "../../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../../languages/core/tree.js";
import { EFFORTS, type Effort } from "../../models/effort.js";

export interface Label {
  level?: Effort;
  /** What holds that level at run time, when it is spelt as the API spells it. */
  subject?: Placed;
}

/** `Level.HIGH`, `EFFORT_HIGH`, `llm.ReasoningEffortHigh`, `ExtraHigh`. */
const CONSTANT =
  /(?:\.|(?:effort|level|reasoning|thinking)_?)(low|medium|high|(?:x|extra)_?high|max)$/i;

function levelNamed(written: Expression): Effort | undefined {
  const spelt = literalValue(written);
  const name = typeof spelt === "string" ? spelt : CONSTANT.exec(dottedName(written))?.[1];
  return EFFORTS.find((level) => name?.toLowerCase().replace(/^(x|extra)[-_]?/, "x") === level);
}

function labelFor(named: Expression, subject: Placed | undefined): Label | undefined {
  const level = levelNamed(named);
  return level && { level, subject: literalValue(named) === level ? subject : undefined };
}

/** Where several levels share a budget, it stands for the highest that is not above `high`. */
function shared(labels: (Label | undefined)[]): Label | undefined {
  const named = EFFORTS.flatMap((level) => labels.filter((label) => label?.level === level));
  return (
    named.findLast((label) => label?.level === "high" || label?.level === "medium") ?? named[0]
  );
}

function labelIn(written: Expression, holds: boolean, context: Context): Label | undefined {
  const test = unwrap(written);
  if (test.kind !== "binary") return undefined;
  const { operator, left, right } = test;
  if (operator === (holds ? "==" : "!="))
    return labelFor(right, { node: left, context }) ?? labelFor(left, { node: right, context });
  if (holds && operator === "or")
    return shared([left, right].map((side) => labelIn(side, holds, context)));
  const list = unwrap(right);
  if (!holds || operator !== "in" || list.kind !== "list") return undefined;
  const labels = list.items.map((item) =>
    item.kind === "spread" ? undefined : labelFor(item, { node: left, context }),
  );
  // A list of all the levels only checks that there is one.
  const spans = (["low", "high"] as const).every((level) =>
    labels.some((one) => one?.level === level),
  );
  return spans ? undefined : shared(labels);
}

export function labelFrom(conditions: Condition[], context: Context): Label | undefined {
  return conditions
    .flatMap(consequences)
    .map(({ test, holds }) => labelIn(test, holds, context))
    .findLast(Boolean);
}

export function labelOf({ node, trail, context }: Source): Label | undefined {
  // `max` alone is as often a limit as a level.
  const row = trail.findLast(
    (step) =>
      step.kind === "entry" &&
      levelNamed(step.key) &&
      step.parent?.kind === "record" &&
      (keyOf(step) !== "max" ||
        step.parent.members.some(
          (other) => other !== step && other.kind === "entry" && levelNamed(other.key),
        )),
  );
  if (row?.kind === "entry") {
    const lookups = trail.slice(0, trail.indexOf(row)).flatMap((step) => lookupOf(step) ?? []);
    const [computed, ...more] = lookups.filter((lookup) => keyOf(lookup) === undefined);
    return labelFor(
      row.key,
      computed && !more.length ? { node: computed.key, context } : undefined,
    );
  }
  const steps = trail.filter(({ kind }) => kind === "assignment" || kind === "return");
  return labelFrom([...steps, node].flatMap(conditionsOf), context);
}
