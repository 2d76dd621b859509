/** Chooses the effort that stands for a budget: one level, or code that picks one at run time. */

import type { Code } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import { isWithin, literalValue, unwrap } from "../languages/core/tree.js";
import { type Effort, isEffort, lowerTo } from "../models/effort.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { type Placed, identityOf } from "../analysis/evaluate/identity.js";
import { trace } from "../analysis/backward/trace.js";
import { declaredShapes } from "../analysis/names/types.js";
import { Declined } from "./assessment.js";
import { type Attachment, omittedIn } from "./attachment.js";
import { choose } from "../edits/code.js";
import { type BudgetReader, fromBudget } from "./effort-from-budget.js";
import { constantLevel, describeLevel, levelCode, optionsFor } from "./effort-level.js";
import { express } from "./express.js";
import { LEVELS, type Option } from "./levels.js";
import { isTypeChecked, writesLogic } from "./traits.js";

export interface EffortChoice {
  /** Where it is one level. */
  level?: Effort;
  why: string;
  at(place: Node): Code;
}

export function chooseEffort(attachment: Attachment, readBudget?: BudgetReader): EffortChoice {
  const { uses, slot, run, models } = attachment;
  const fixed = (level: Effort, why: string): EffortChoice => ({
    level,
    why,
    at: () => levelCode(level, attachment),
  });
  if (run.policy.effort) {
    const level = lowerTo(run.policy.effort, models);
    return fixed(level, `effort ${level}, from --effort`);
  }

  const options = uses.flatMap((use) => optionsFor(use, attachment));

  // A parameter of the function that makes the request stays in use, for callers yet to come.
  const passedIn = options.some(({ parameters }) =>
    parameters.some(({ parent }) => parent && isWithin(slot, parent)),
  );
  const chosenInSteps = uses.some(
    ({ site: { setting } }) =>
      setting.budget &&
      (bindingOf(unwrap(setting.budget))?.definitions.length ?? 0) > 1 &&
      options.length > 1,
  );
  const level =
    (passedIn || chosenInSteps) && writesLogic(slot)
      ? undefined
      : constantLevel(options, attachment);
  if (level) return fixed(level, describeLevel(options, level, attachment));
  if (!writesLogic(slot))
    throw new Declined("its budget is only known at run time; pass --effort to choose a level");

  const subject = sharedSubject(options);
  const ownLevel = subject && express(subject, slot);
  return {
    why: ownLevel
      ? "effort from the level that the budget was chosen from"
      : "effort computed from the budget at run time",
    at: (place) =>
      (subject && fromLevel(subject, options, place, attachment, readBudget)) ??
      fromBudget(place, attachment, readBudget),
  };
}

/** An effort that the user has written, only in the wrong place. */
export function givenEffort(placed: Placed, attachment: Attachment): EffortChoice {
  const written = literalValue(placed.node);
  const level = isEffort(written) ? lowerTo(written, attachment.models) : undefined;
  const at = (place: Node): Code => {
    const code = level ? levelCode(level, attachment) : express(placed, place);
    if (!code) throw new Declined("the effort is out of reach where it must be set");
    return code;
  };
  return { level, why: "the effort that is already chosen", at };
}

function sharedSubject(options: Option[]): Placed | undefined {
  const subjects = options.flatMap(({ level, subject }) => (level ? [subject] : []));
  const names = new Set(
    subjects.map((subject) => subject && identityOf(subject.node, subject.context)),
  );
  return names.size === 1 ? subjects[0] : undefined;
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

/** A type checker refuses a comparison with a level that the subject's type lacks. */
function comparableLevels(declared: unknown[] | undefined, named: Effort[], place: Node): Effort[] {
  if (declared) return LEVELS.filter((level) => declared.includes(level));
  return isTypeChecked(place) ? named : LEVELS;
}

function fromLevel(
  subject: Placed,
  options: Option[],
  place: Node,
  attachment: Attachment,
  readBudget?: BudgetReader,
): Code | undefined {
  const code = express(subject, place);
  if (!code) return undefined;
  const declared = declaredStrings(subject);
  const named = LEVELS.filter((level) => options.some((option) => option.level === level));
  if (declared?.every((one) => isEffort(one) && LEVELS.includes(one))) return code;
  const rest = options.filter(({ level }) => !level);
  const checked = isTypeChecked(place) || omittedIn(place.parent, attachment);
  if (!rest.length) return checked ? { kind: "assert-one-of", value: code, options: named } : code;

  // The last level is often left to an `else`.
  const constant = constantLevel(rest, attachment);
  const otherwise = constant
    ? levelCode(constant === "xhigh" ? "high" : constant, attachment)
    : fromBudget(place, attachment, readBudget);
  const tested = named.length > 1 ? comparableLevels(declared, named, place) : named;
  return choose({ kind: "one-of", value: code, options: tested }, code, otherwise);
}
