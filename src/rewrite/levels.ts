/** Finds the user's own level, where a budget was chosen from one named low, medium or high. */

import type { Expression, Node } from "../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../languages/core/tree.js";
import type { Effort } from "../models/effort.js";
import type { Context } from "../analysis/context.js";
import { type Condition, conditionsOf } from "../analysis/control.js";
import { evaluate } from "../analysis/evaluate/evaluate.js";
import type { Placed } from "../analysis/evaluate/identity.js";
import { dottedName, lookupOf, plainArguments } from "../analysis/idioms.js";
import { UNKNOWN } from "../analysis/evaluate/values.js";
import { consequences } from "../analysis/forward/route.js";
import { type Source, isNothing, trace } from "../analysis/backward/trace.js";

export const LEVELS: Effort[] = ["low", "medium", "high"];

/** One value that a budget may have. */
export interface Option {
  amount?: number;
  level?: Effort;
  /** What holds that level at run time, when it is spelt as the API spells it. */
  subject?: Placed;
  /** The parameters that it passes through. */
  parameters: Node[];
}

type Label = Pick<Option, "level" | "subject">;

function levelNamed(name: unknown): Effort | undefined {
  return LEVELS.find((level) => typeof name === "string" && name.toLowerCase() === level);
}

export function labelFrom(conditions: Condition[], context: Context): Label | undefined {
  for (const { test, holds } of conditions.flatMap(consequences).reverse()) {
    if (test.kind !== "binary" || test.operator !== (holds ? "==" : "!=")) continue;
    for (const [subject, named] of [
      [test.left, test.right],
      [test.right, test.left],
    ] as const) {
      const spelt = literalValue(named);
      const level = levelNamed(
        spelt ??
          (unwrap(named).kind === "access" ? dottedName(named).split(".").at(-1) : undefined),
      );
      if (level)
        return { level, subject: spelt === level ? { node: subject, context } : undefined };
    }
  }
  return undefined;
}

function labelOf({ node, trail, context }: Source): Label | undefined {
  const row = trail.findLast((step) => step.kind === "entry" && levelNamed(keyOf(step)));
  if (row?.kind === "entry") {
    const lookups = trail.slice(0, trail.indexOf(row)).flatMap((step) => lookupOf(step) ?? []);
    const [computed, ...more] = lookups.filter((lookup) => keyOf(lookup) === undefined);
    const level = levelNamed(keyOf(row));
    const spelt = computed && !more.length && keyOf(row) === level;
    return { level, subject: spelt ? { node: computed.key, context } : undefined };
  }
  return labelFrom(
    [...trail.filter(({ kind }) => kind === "assignment" || kind === "return"), node].flatMap(
      conditionsOf,
    ),
    context,
  );
}

/** A budget below the API's minimum is how code says that thinking is off. */
export const SMALLEST_BUDGET = 1024;

export function optionsOf(budget: Expression, context: Context, depth = 0): Option[] {
  const options = trace(budget, [], context)
    .filter((source) => !isNothing(source))
    .flatMap((source): Option[] => {
      const { node, trail } = source;
      const parameters = trail.flatMap((step) =>
        step.kind === "variable" && step.parent?.kind === "parameter" ? [step.parent] : [],
      );
      const known = source.rest.length ? UNKNOWN : evaluate(node as Expression, source.context);
      const label = labelOf(source);
      // A level that is only clamped is still that level.
      const clamps =
        !label &&
        depth < 3 &&
        node.kind === "call" &&
        /^(Math\.)?(min|max)$/.test(dottedName(node.callee));
      const inner = clamps
        ? plainArguments(node).map((part) => optionsOf(part, source.context, depth + 1))
        : [];
      const levelled = inner.find((part) => part.some(({ subject }) => subject));
      if (levelled)
        return levelled.map((option) => (option.level ? option : { ...option, amount: undefined }));
      return [{ amount: typeof known === "number" ? known : undefined, ...label, parameters }];
    });
  const on = options.filter(({ amount }) => amount === undefined || amount >= SMALLEST_BUDGET);
  return on.length ? on : options;
}
