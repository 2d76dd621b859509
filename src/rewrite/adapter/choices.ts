/** What a run decides about an adapter. Its header lists them, so that a later run keeps them. */

import {
  DEFAULT_THRESHOLDS,
  type Effort,
  isEffort,
  limitOf,
  lowerTo,
} from "../../models/effort.js";
import type { AdapterOptions } from "./contract.js";

export interface Choices {
  /** Each an `AdapterPart`, or a flag of the language's own that a send needs. */
  parts: string[];
  /** One level for every budget. */
  effort?: Effort;
  /** The largest budgets that are `low` and `medium`. Any larger one is `high`. */
  limits: [low: number, medium: number];
  /** The smallest budget that is `max`, if any is. */
  maxFrom?: number;
  display: boolean;
  sparesDeprecated: boolean;
}

export type ChoiceOptions = Omit<AdapterOptions, "project">;

const DEFAULT_LIMITS = [DEFAULT_THRESHOLDS.low, DEFAULT_THRESHOLDS.medium].join("/");

export function choicesFor(parts: string[], options: ChoiceOptions): Choices {
  const { policy, thresholds, maxFrom, sparesDeprecated } = options;
  const models = policy.catalogue.models.filter((model) => model.adaptive === "ok");
  return {
    parts: [...new Set(parts)].sort(),
    effort: policy.effort && lowerTo(policy.effort, models),
    limits: [limitOf("low", models, thresholds), limitOf("medium", models, thresholds)],
    maxFrom,
    display: policy.display,
    sparesDeprecated,
  };
}

export function printChoices({
  parts,
  effort,
  limits,
  maxFrom,
  display,
  sparesDeprecated,
}: Choices): string {
  return [
    ...parts,
    ...(effort ? [`effort=${effort}`] : []),
    ...(limits.join("/") === DEFAULT_LIMITS ? [] : [`limits=${limits.join("/")}`]),
    ...(maxFrom ? [`max=${maxFrom}`] : []),
    ...(display ? [] : ["no-display"]),
    ...(sparesDeprecated ? ["spares-4.6"] : []),
  ].join(", ");
}

export function readChoices(text: string): Choices {
  const words: string[] = text.match(/\w[\w=/.-]*/g) ?? [];
  const valueOf = (key: string): string | undefined =>
    words.find((word) => word.startsWith(`${key}=`))?.slice(key.length + 1);
  const effort = valueOf("effort");
  const [low = 0, medium = 0] = (valueOf("limits") ?? DEFAULT_LIMITS).split("/").map(Number);
  return {
    parts: words.filter((word) => !/=|^no-display$|^spares-/.test(word)),
    effort: isEffort(effort) ? effort : undefined,
    limits: [low, medium],
    maxFrom: Number(valueOf("max")) || undefined,
    display: !words.includes("no-display"),
    sparesDeprecated: words.includes("spares-4.6"),
  };
}
