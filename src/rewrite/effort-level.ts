/** The one level that a budget stands for, and how it is written. */

import type { Code } from "../languages/core/edits.js";
import { wrapped } from "../languages/core/tree.js";
import { type Effort, effortForBudget, lowerTo } from "../models/effort.js";
import { moduleOf } from "../analysis/names/program.js";
import { conditionsOn } from "../analysis/forward/route.js";
import { entryOf } from "../scanner/sites/settings.js";
import { Declined, type Use } from "./assessment.js";
import { type Attachment, isInline } from "./attachment.js";
import { value } from "../edits/code.js";
import { type Option, labelFrom, optionsOf } from "./levels.js";

/** Whether the user keeps the literal type of `"enabled"` by hand, as new strings must then too. */
export function needsExactStrings({ sites }: Pick<Attachment, "sites">): boolean {
  return sites.some(({ setting: { record, node } }) => {
    const type = entryOf(record, "type")?.value;
    return type?.kind === "wrapper" || wrapped(node) !== node;
  });
}

export function levelCode(level: Effort, attachment: Attachment): Code {
  const [{ setting }] = attachment.sites;
  const { typed, record, node } = setting;
  if (typed) return typed.spelling.effort(level, typed.setting, moduleOf(node));
  return value(
    level,
    entryOf(record, "type")?.value,
    needsExactStrings(attachment) || !isInline(attachment),
  );
}

export function optionsFor({ site, request }: Use, { dialect }: Attachment): Option[] {
  const { budget } = site.setting;
  if (!budget) {
    if (!dialect.defaultBudget)
      throw new Declined("it has no budget to choose an effort from; pass --effort");
    return [{ amount: dialect.defaultBudget, parameters: [] }];
  }
  const label = labelFrom(conditionsOn(request.route), request.context);
  return optionsOf(budget, request.context).map((option) => ({
    ...label,
    ...option,
    ...(!option.level && label),
  }));
}

export function constantLevel(options: Option[], { models, run }: Attachment): Effort | undefined {
  const levelOf = ({ level, amount }: Option): Effort | undefined => {
    if (level || amount === undefined) return level;
    return effortForBudget(amount, models, run.policy.effortThresholds);
  };
  const levels = options.map(levelOf).map((level) => level && lowerTo(level, models));
  return new Set(levels).size === 1 ? levels[0] : undefined;
}

export function describeLevel(
  options: Option[],
  level: Effort,
  { models, run }: Attachment,
): string {
  const { amount = 0, level: own } = options[0] ?? {};
  if (own) return `effort ${level}, the level that the budget was chosen from`;
  const amounts = [
    ...new Set(options.map((option) => String(option.amount).replace(/\B(?=(\d{3})+$)/g, ","))),
  ].join(" or ");
  const lowered = effortForBudget(amount, models, run.policy.effortThresholds) !== level;
  return `effort ${level} for a budget of ${amounts}${lowered ? ", the highest that every possible model has" : ""}`;
}
