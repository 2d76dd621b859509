/** Finds the user's own level, where a budget was chosen from one named low, medium or high. */

import type { Expression, Node } from "../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../languages/core/tree.js";
import { DEFAULT_THRESHOLDS, type Effort, type EffortThresholds } from "../models/effort.js";
import type { Request } from "../scanner/requests/request.js";
import type { Setting } from "../scanner/sites/settings.js";
import type { Assessment } from "./assessment.js";
import { type Context, NOWHERE } from "../analysis/context.js";
import { type Condition, conditionsOf } from "../analysis/control.js";
import { evaluate } from "../analysis/evaluate/evaluate.js";
import type { Placed } from "../analysis/evaluate/identity.js";
import { dottedName, lookupOf, plainArguments } from "../analysis/idioms.js";
import { UNKNOWN } from "../analysis/evaluate/values.js";
import { conditionsOn, consequences } from "../analysis/forward/route.js";
import { type Source, isNothing, trace } from "../analysis/backward/trace.js";

export const LEVELS: Effort[] = ["low", "medium", "high"];

/** One value that a budget may have. */
export interface Option {
  amount?: number;
  level?: Effort;
  /** What holds that level at run time, when it is spelt as the API spells it. */
  subject?: Placed;
  /** It is not known, but is sure to be above 0. */
  positive?: boolean;
  /** The parameters that it passes through. */
  parameters: Node[];
}

type Label = Pick<Option, "level" | "subject">;

function levelNamed(name: unknown): Effort | undefined {
  return LEVELS.find((level) => typeof name === "string" && name.toLowerCase() === level);
}

function labelFrom(conditions: Condition[], context: Context): Label | undefined {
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

/** What a budget is worked out from. A level that is only clamped or scaled is still that level. */
function operandsOf(node: Node): Expression[] {
  if (node.kind === "binary") return /^[-+*/]+$/.test(node.operator) ? [node.left, node.right] : [];
  const isArithmetic =
    node.kind === "call" &&
    /^((Math|math)\.)?(min|max|floor|ceil|round)$/i.test(dottedName(node.callee));
  return isArithmetic ? plainArguments(node) : [];
}

function optionsOf(budget: Expression, context: Context, depth = 0): Option[] {
  return trace(budget, [], context)
    .filter((source) => !isNothing(source))
    .flatMap((source): Option[] => {
      const { node, trail } = source;
      const parameters = trail.flatMap((step) =>
        step.kind === "variable" && step.parent?.kind === "parameter" ? [step.parent] : [],
      );
      const known = source.rest.length ? UNKNOWN : evaluate(node as Expression, source.context);
      const label = labelOf(source);
      const operands = label || depth > 3 ? [] : operandsOf(node);
      const inner = operands.map((part) => optionsOf(part, source.context, depth + 1));
      const levelled = inner.find((part) => part.some(({ subject }) => subject));
      const isClamp = node.kind === "call" && /(min|max)$/i.test(dottedName(node.callee));
      if (levelled)
        return levelled.map((one) => (one.level && isClamp ? one : { ...one, amount: undefined }));
      const isPositive = (part: Option[]): boolean =>
        part.every(({ amount = 0, positive }) => positive || amount > 0);
      const positive = /max$/i.test(dottedName(node))
        ? inner.some(isPositive)
        : inner.length > 0 && inner.every(isPositive);
      return [
        { amount: typeof known === "number" ? known : undefined, positive, ...label, parameters },
      ];
    });
}

/** The values that a setting's budget may have in a request. With `all`, also those that mean "off". */
export function budgetOptions({ budget }: Setting, request: Request, all = false): Option[] {
  if (!budget) return [{ amount: request.dialect.defaultBudget, parameters: [] }];
  const label = labelFrom(conditionsOn(request.route), request.context);
  const options = optionsOf(budget, request.context).map((one) =>
    one.level ? one : { ...one, ...label },
  );
  const on = options.filter(({ amount }) => amount === undefined || amount >= SMALLEST_BUDGET);
  return on.length && !all ? on : options;
}

/** The thresholds that give each of the project's levels its own name, where one table has them. */
export function levelTableOf(
  sites: Assessment[],
): Partial<EffortThresholds> | "untabled" | undefined {
  const options = sites.flatMap(({ site: { setting }, uses }) => {
    if (uses.length) return uses.flatMap(({ request }) => budgetOptions(setting, request));
    const label = labelFrom(conditionsOf(setting.node), NOWHERE);
    return setting.budget
      ? optionsOf(setting.budget, NOWHERE).map((one) => ({ ...label, ...one }))
      : [];
  });
  if (!options.some(({ level }) => level)) return undefined;
  const budgets = LEVELS.map(
    (level) => new Set(options.filter((one) => one.level === level).map(({ amount }) => amount)),
  );
  const [low, medium, high] = budgets.map((set) => (set.size === 1 ? [...set][0] : undefined));
  if (!low || !medium || !high || low >= medium || medium >= high) return "untabled";
  return { low, medium, high: Math.max(high, DEFAULT_THRESHOLDS.high) };
}
