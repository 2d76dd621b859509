/** The adapter sees only a budget, so it is given the limits that tell the project's levels apart. */

import { NOWHERE } from "../../analysis/context.js";
import { conditionsOf } from "../../analysis/control.js";
import { refuel, withinSteps } from "../../analysis/fuel.js";
import type { Expression } from "../../languages/core/forms.js";
import { wrapped } from "../../languages/core/tree.js";
import type { Effort, EffortThresholds } from "../../models/effort.js";
import type { Assessment } from "../assessment.js";
import { labelFrom } from "./labels.js";
import { type Option, SMALLEST_BUDGET, budgetOptions, optionsOf } from "./options.js";

const STEPS_PER_SITE = 50_000;

function writtenAt(budget: Expression): Option[] {
  const label = labelFrom(conditionsOf(budget), NOWHERE);
  return optionsOf(budget, NOWHERE).map((one) => (one.level ? one : { ...one, ...label }));
}

function optionsAt({ site: { setting, flow }, uses }: Assessment): Option[] {
  const later = flow.touches.flatMap(({ node, key, writes, path }) => {
    const parent = node.kind === "access" ? wrapped(node).parent : undefined;
    const setsBudget = writes && !path.length && typeof key === "string" && /budget/i.test(key);
    return setsBudget && parent?.kind === "assignment" ? writtenAt(parent.value) : [];
  });
  const own = uses.flatMap(({ request }) => budgetOptions(setting, request));
  const isSeen = own.some(({ level }) => level);
  return [...later, ...(isSeen || !setting.budget ? own : writtenAt(setting.budget))];
}

/** With `exact`, each of the project's levels keeps its name. Otherwise none becomes a lower one, where its budget is known. */
export function thresholdsFor(
  sites: Assessment[],
  defaults: EffortThresholds,
  knowsMax = false,
): { thresholds: EffortThresholds; maxFrom?: number; exact: boolean } {
  const options = sites
    .flatMap((site) => (refuel(), withinSteps(STEPS_PER_SITE, () => optionsAt(site)) ?? []))
    .filter(({ level, amount = SMALLEST_BUDGET }) => level && amount >= SMALLEST_BUDGET);
  const budgetsOf = (...levels: Effort[]): number[] =>
    options.flatMap(({ level, amount, usual }) =>
      level && levels.includes(level) ? (amount ?? usual ?? []) : [],
    );
  const [lows, mediums, highs] = [
    budgetsOf("low"),
    budgetsOf("medium"),
    budgetsOf("high", "xhigh", "max"),
  ];
  const limit = (own: number[], above: number[], usual: number): number =>
    Math.min(own.length ? Math.max(...own) : usual, Math.min(...above) - 1);
  const low = limit(lows, [...mediums, ...highs], defaults.low);
  const medium = Math.max(low, limit(mediums, highs, defaults.medium));

  const isKnown = options.every(({ amount }) => amount !== undefined);
  const areApart = lows.every((one) => one <= low) && mediums.every((one) => one <= medium);
  // Claude 4.6 has `max` but no `xhigh`. A budget that is clamped to a limit may be any level's.
  const smallestMax = Math.min(...budgetsOf("max"));
  const isTop = budgetsOf("low", "medium", "high", "xhigh").every((one) => one < smallestMax);
  const maxFrom = knowsMax && isKnown && isTop && smallestMax < Infinity ? smallestMax : undefined;
  const losesTop = options.some(({ level }) => level === "xhigh" || (level === "max" && !maxFrom));
  return {
    thresholds: { ...defaults, low, medium },
    maxFrom,
    exact: isKnown && areApart && !losesTop,
  };
}
