/** Chooses the effort that stands for a budget: one level, or code that picks one at run time. */

import { trace } from "../../analysis/backward/trace.js";
import { type Placed, identityOf } from "../../analysis/evaluate/identity.js";
import { moduleOf } from "../../analysis/names/program.js";
import { declaredShapes } from "../../analysis/names/types.js";
import { isPure } from "../../analysis/purity.js";
import { choose, source, value } from "../../edits/code.js";
import { isTypeChecked, writesLogic } from "../../edits/traits.js";
import type { Code, Helper } from "../../languages/core/edits.js";
import { isWithin, wrapped } from "../../languages/core/tree.js";
import {
  EFFORTS,
  type Effort,
  effortForBudget,
  effortSteps,
  isEffort,
  lowerTo,
} from "../../models/effort.js";
import { type Setting, entryOf } from "../../scanner/sites/settings.js";
import { type Option, budgetOptions } from "../levels/options.js";
import { decline } from "../obstacle.js";
import { type Attachment, isInline, omittedIn } from "./attachment.js";
import { express } from "./express.js";

export interface EffortChoice {
  /** Where it is one level. */
  level?: Effort;
  why: string;
  /** It holds within the slot's statement, and where it is one level, anywhere. */
  code: Code;
}

/** Whether the user keeps the literal type of `"enabled"` by hand, as new strings must then too. */
export function needsExactStrings({ record, node }: Setting): boolean {
  return entryOf(record, "type")?.value.kind === "wrapper" || wrapped(node) !== node;
}

export function levelCode(level: Effort, attachment: Attachment): Code {
  const { setting } = attachment.site;
  const { typed, record, node } = setting;
  if (typed?.spelling.effort) return typed.spelling.effort(level, typed.setting, moduleOf(node));
  const exact = needsExactStrings(setting) || !isInline(attachment);
  return value(level, entryOf(record, "type")?.value, exact);
}

function soleLevel(options: Option[], { models, run }: Attachment): Effort | undefined {
  const levels = options.map(({ level, amount }) => {
    const derived =
      amount === undefined
        ? undefined
        : effortForBudget(amount, models, run.policy.effortThresholds);
    const chosen = level ?? derived;
    return chosen && lowerTo(chosen, models);
  });
  return new Set(levels).size === 1 ? levels[0] : undefined;
}

function describeLevel(options: Option[], level: Effort, { models, run }: Attachment): string {
  const { amount = 0, level: own } = options[0] ?? {};
  if (own) return `effort ${level}, the level that the budget was chosen from`;
  const amounts = new Set(
    options.map((one) => String(one.amount).replace(/\B(?=(\d{3})+$)/g, ",")),
  );
  const lowered = effortForBudget(amount, models, run.policy.effortThresholds) !== level;
  return `effort ${level} for a budget of ${[...amounts].join(" or ")}${lowered ? ", the highest that can be sent" : ""}`;
}

export function chooseEffort(attachment: Attachment): EffortChoice {
  const { uses, slot, run, models, site } = attachment;
  const fixed = (level: Effort, why: string): EffortChoice => ({
    level,
    why,
    code: levelCode(level, attachment),
  });
  const given = run.policy.effort && lowerTo(run.policy.effort, models);
  if (given) return fixed(given, `effort ${given}, as given`);

  const options = uses.flatMap(({ request }) => budgetOptions(site.setting, request));
  // A parameter of the function that makes the request stays in use, for callers yet to come.
  const isPassedIn = options.some(({ parameters }) =>
    parameters.some(({ parent }) => parent && isWithin(slot, parent)),
  );
  const level = isPassedIn && writesLogic(slot) ? undefined : soleLevel(options, attachment);
  if (level) return fixed(level, describeLevel(options, level, attachment));
  if (!writesLogic(slot) || !isInline(attachment))
    decline(
      "effort-unplaced",
      "its budget is only known at run time",
      site.setting.budget,
      "Choose a level with --effort.",
    );
  return options.some((option) => option.level)
    ? {
        why: "effort from the level that the budget was chosen from",
        code: fromLevel(options, attachment),
      }
    : { why: "effort computed from the budget at run time", code: fromBudget(attachment) };
}

function fromBudget({ site, models, run }: Attachment): Code {
  const { budget, node } = site.setting;
  if (!budget || !isPure(budget))
    decline("effort-unplaced", "its budget cannot be worked out twice", budget ?? node);
  const helper: Helper = {
    shape: "steps",
    name: "effortForBudget",
    parameter: "budget",
    comment: "The effort level that stands in for a thinking budget.",
    ...effortSteps(models, run.policy.effortThresholds),
  };
  return { kind: "helper", helper, argument: source(budget) };
}

/** The strings that a type checker knows the subject to be among, if it knows. */
function declaredStrings({ node, context }: Placed): unknown[] | undefined {
  const shapes = trace(node, [], { ...context, frames: new Map() }).flatMap((one) =>
    one.state === "unknown" ? (declaredShapes(one) ?? [undefined]) : [],
  );
  return shapes.length && shapes.every((shape) => shape?.kind === "literal")
    ? shapes.map((shape) => shape.value)
    : undefined;
}

const USUAL_LEVELS: Effort[] = ["low", "medium", "high"];

/** The user's own level, which wins over one derived from the budget. */
function fromLevel(options: Option[], attachment: Attachment): Code {
  const { slot, site, models } = attachment;
  const offered = EFFORTS.filter((level) => lowerTo(level, models) === level);
  const subjects = options.flatMap(({ level, subject }) => (level ? [subject] : []));
  const names = new Set(subjects.map((one) => one && identityOf(one.node, one.context)));
  const subject = names.size === 1 ? subjects[0] : undefined;
  const reached = subject && express(subject, slot);
  if (!reached)
    decline(
      "effort-unplaced",
      "the level that its budget was chosen from is out of reach",
      site.setting.budget,
    );

  const code = source(reached.node);
  const declared = declaredStrings(reached);
  if (declared?.every((one) => isEffort(one) && offered.includes(one))) return code;
  const named = offered.filter((level) => options.some((option) => option.level === level));
  const rest = options.filter(({ level }) => !level || !offered.includes(level));
  const isChecked = isTypeChecked(slot) || omittedIn(slot.parent, attachment);
  if (!rest.length)
    return isChecked ? { kind: "assert-one-of", value: code, options: named } : code;

  // The last level is often left to an `else`.
  const other = soleLevel(rest, attachment);
  const otherwise = other
    ? levelCode(other === "xhigh" ? "high" : other, attachment)
    : fromBudget(attachment);
  // A type checker refuses a comparison with a level that the subject's type lacks.
  const comparable = offered.filter(
    (level) => declared?.includes(level) ?? (named.includes(level) || USUAL_LEVELS.includes(level)),
  );
  const tested = named.length < 2 || (!declared && isTypeChecked(slot)) ? named : comparable;
  return choose({ kind: "one-of", value: code, options: tested }, code, otherwise);
}
