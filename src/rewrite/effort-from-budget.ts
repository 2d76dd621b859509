/** Code that works the effort out from the budget at run time. */

import type { Code, Helper } from "../languages/core/edits.js";
import type { Expression, Node } from "../languages/core/forms.js";
import { isWithin } from "../languages/core/tree.js";
import { effortSteps } from "../models/effort.js";
import { type Condition, ancestry, areExclusive } from "../analysis/control.js";
import { conditionsOn } from "../analysis/forward/route.js";
import { trace } from "../analysis/backward/trace.js";
import { Declined, attempt } from "./assessment.js";
import { type Attachment, isDirect, isInline } from "./attachment.js";
import { losesNarrowing, mayLackBudget } from "./budget-types.js";
import { choose, source, value } from "../edits/code.js";
import { constantLevel, levelCode, optionsFor } from "./effort-level.js";
import { express, expressConditions } from "./express.js";
import { isLoopOrTry } from "./nodes.js";
import { isNonEmpty } from "../util/non-empty.js";
import { stepsBeforeSlot } from "./routes.js";
import { isTypeChecked } from "./traits.js";

/** Reads the budget from the setting itself, where its own expression is out of reach. */
export type BudgetReader = (place: Node) => Code;

const MOST_RUNGS = 4;

/** Whether a rung ends with this test, under nothing but conditions that are given. */
function rulesOut(rung: Condition[], test: Expression, given: Condition[]): boolean {
  const isGiven = (outer: Condition): boolean =>
    given.some((one) => one.test === outer.test && one.holds === outer.holds);
  return rung.at(-1)?.test === test && rung.slice(0, -1).every(isGiven);
}

/** `a ? "low" : "high"`, for a ladder of sites whose budgets are each one level. */
function ladder(place: Node, attachment: Attachment): Code | undefined {
  const { uses, sites, slot, context } = attachment;
  if (sites.length > MOST_RUNGS) return undefined;
  const order = trace(slot.value, [], context).map(({ node }) => node);
  const exclusive = sites.every((a) =>
    sites.every((b) => a === b || areExclusive(a.setting.node, b.setting.node)),
  );
  // A later assignment replaces an earlier one, so it is asked about first.
  const rungs = sites
    .toSorted((a, b) =>
      exclusive ? 0 : order.indexOf(a.setting.node) - order.indexOf(b.setting.node),
    )
    .flatMap((site) => {
      const own = uses.filter((use) => use.site === site);
      if (!isNonEmpty(own)) return [];
      const [{ request }] = own;
      const plain = !ancestry(site.setting.node).some(
        (node) => isLoopOrTry(node) && !isWithin(slot, node),
      );
      const level = plain
        ? constantLevel(
            own.flatMap((use) => optionsFor(use, attachment)),
            attachment,
          )
        : undefined;
      return {
        level,
        request,
        conditions: conditionsOn({ steps: stepsBeforeSlot(request), calls: new Map() }),
      };
    });
  return attempt(() =>
    rungs.reduceRight<Code | undefined>((otherwise, { level, request, conditions: all }, at) => {
      // What the rungs above have ruled out needs no saying again.
      const above = rungs.slice(0, at).map(({ conditions }) => conditions);
      const conditions = all.filter(({ test }) => !above.some((rung) => rulesOut(rung, test, all)));
      if (!level) throw new Declined("a rung has no one level");
      const code = levelCode(level, attachment);
      return otherwise
        ? choose(expressConditions(conditions, place, request.context), code, otherwise)
        : code;
    }, undefined),
  );
}

/** The budget of the slot's only site, written at the place. */
export function budgetAt(place: Node, attachment: Attachment): Code | undefined {
  const { sites, uses, slot } = attachment;
  const budget = sites.length === 1 ? sites[0].setting.budget : undefined;
  if (!budget || losesNarrowing(budget, place, attachment)) return undefined;
  return (
    express({ node: budget, context: uses[0].request.context }, place) ??
    (place === slot && isInline(attachment) && !attachment.dialect.addsBudgetToLimit
      ? source(budget)
      : undefined)
  );
}

export function fromBudget(place: Node, attachment: Attachment, readBudget?: BudgetReader): Code {
  const { sites, models, run } = attachment;
  const rungs = sites.length > 1 && !readBudget ? ladder(place, attachment) : undefined;
  if (rungs) return rungs;
  const argument =
    readBudget && !isDirect(attachment) ? readBudget(place) : budgetAt(place, attachment);
  if (!argument)
    throw new Declined(
      "its budget is only known at run time, and is out of reach where effort must be set; pass --effort",
    );
  const helper: Helper = {
    shape: "steps",
    name: "effortForBudget",
    parameter: "budget",
    comment: "The effort level that stands in for a thinking budget.",
    ...effortSteps(models, run.policy.effortThresholds),
  };
  const optional = isTypeChecked(attachment.slot) && attachment.uses.some(mayLackBudget);
  const sure: Code = optional
    ? { kind: "binary", operator: "coalesce", left: argument, right: value(0) }
    : argument;
  return { kind: "helper", helper, argument: sure };
}
