/** The choice of an effort level for a thinking budget. Anthropic publishes no such mapping. */

import type { Step } from "../languages/core/edits.js";
import { modelKey } from "./id.js";
import type { Model } from "./model.js";

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

export function isEffort(value: unknown): value is Effort {
  return EFFORTS.includes(value as Effort);
}

/** The largest budget of each level. A larger one is `xhigh`. */
interface Limits {
  low: number;
  medium: number;
  high: number;
}

export interface EffortThresholds extends Limits {
  /** By model id, in any spelling. */
  models?: Record<string, Partial<Limits>>;
}

export const DEFAULT_THRESHOLDS: EffortThresholds = { low: 2048, medium: 9999, high: 32000 };

/** The highest of the models' limits, which gives the lowest of their efforts. */
export function limitOf(
  level: keyof Limits,
  models: Model[],
  thresholds: EffortThresholds,
): number {
  const overrides = Object.entries(thresholds.models ?? {});
  const limits = models.map((model) => {
    const own = overrides.find(([id]) => modelKey(id) === modelKey(model.id))?.[1];
    return own?.[level] ?? thresholds[level];
  });
  return limits.length > 0 ? Math.max(...limits) : thresholds[level];
}

/** The level for the budget, which the models may lack: see `lowerTo`. */
export function effortForBudget(
  budget: number,
  models: Model[],
  thresholds: EffortThresholds,
): Effort {
  const levels = ["low", "medium", "high"] as const;
  return levels.find((level) => budget <= limitOf(level, models, thresholds)) ?? "xhigh";
}

/** The highest level at or below `effort` that every model has. One with no levels is ignored. */
export function lowerTo(effort: Effort, models: Model[]): Effort {
  const lists = models.map((model) => model.effortLevels).filter((levels) => levels.length > 0);
  const candidates = EFFORTS.slice(0, EFFORTS.indexOf(effort) + 1);
  return candidates.findLast((level) => lists.every((list) => list.includes(level))) ?? "low";
}

/** The same mapping for a budget that is known only at run time, `high` at most. */
export function effortSteps(
  models: Model[],
  thresholds: EffortThresholds,
): { steps: Step[]; otherwise: Effort } {
  const otherwise = lowerTo("high", models);
  const steps: Step[] = [];
  let covered = -Infinity;
  for (const level of ["low", "medium"] as const) {
    const limit = limitOf(level, models, thresholds);
    const result = lowerTo(level, models);
    if (limit <= covered || result === otherwise) continue;
    covered = limit;
    // `< 10000` reads better than `<= 9999`.
    const belowRound = (limit + 1) % 100 === 0 || (limit + 1) % 1024 === 0;
    steps.push(
      belowRound ? { operator: "<", limit: limit + 1, result } : { operator: "<=", limit, result },
    );
  }
  return { steps, otherwise };
}
