/** The values that a budget may have, each with the level that it was chosen from. */

import { isNothing, trace } from "../../analysis/backward/trace.js";
import type { Context } from "../../analysis/context.js";
import { evaluate } from "../../analysis/evaluate/evaluate.js";
import { UNKNOWN } from "../../analysis/evaluate/values.js";
import { conditionsOn } from "../../analysis/forward/route.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { literalValue } from "../../languages/core/tree.js";
import type { Request } from "../../scanner/requests/request.js";
import type { Setting } from "../../scanner/sites/settings.js";
import { type Label, labelFrom, labelOf } from "./labels.js";

export interface Option extends Label {
  amount?: number;
  /** What it is unless a limit that is not known cuts it short. */
  usual?: number;
  /** It is not known, but is sure to be above 0. */
  positive?: boolean;
  /** The parameters that it passes through. */
  parameters: Node[];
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

/** The sequence and the place that a name takes its value from, in `limit, budget = pair`. */
function unpackedBy(node: Node): Expression[] {
  const means = node.kind === "other" ? node.means : undefined;
  return means?.kind === "call" && dottedName(means) === "item" ? plainArguments(means) : [];
}

/** The one number in `min(8192, limit)`. */
function capIn(node: Node, inner: Option[][]): number | undefined {
  const amounts = inner.flatMap(([only, ...more]) =>
    more.length ? [] : (only?.amount ?? only?.usual ?? []),
  );
  return node.kind === "call" && /min$/i.test(dottedName(node)) && amounts.length
    ? Math.min(...amounts)
    : undefined;
}

export function optionsOf(
  budget: Expression,
  context: Context,
  depth = 0,
  path: string[] = [],
): Option[] {
  return trace(budget, path, context)
    .filter((source) => !isNothing(source))
    .flatMap((source): Option[] => {
      const { node, trail } = source;
      const [whole, place] = unpackedBy(node);
      if (whole && place && depth <= 3)
        return optionsOf(whole, source.context, depth + 1, [String(literalValue(place))]);
      const parameters = trail.flatMap((step) =>
        step.kind === "variable" && step.parent?.kind === "parameter" ? [step.parent] : [],
      );
      const known = source.rest.length ? UNKNOWN : evaluate(node as Expression, source.context);
      const label = labelOf(source);
      const operands = depth > 3 || (label && known !== UNKNOWN) ? [] : operandsOf(node);
      const inner = operands.map((part) => optionsOf(part, source.context, depth + 1));
      const levelled = label ? undefined : inner.find((part) => part.some(({ level }) => level));
      const keepsAmount = node.kind === "call";
      if (levelled)
        return levelled.map((one) =>
          one.level && keepsAmount ? one : { ...one, amount: undefined, usual: undefined },
        );
      const isPositive = (part: Option[]): boolean =>
        part.every(({ amount = 0, positive }) => positive || amount > 0);
      const positive = /max$/i.test(dottedName(node))
        ? inner.some(isPositive)
        : inner.length > 0 && inner.every(isPositive);
      const amount = typeof known === "number" ? known : undefined;
      return [{ amount, usual: capIn(node, inner), positive, ...label, parameters }];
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
