/** The two promises, from the documented rules alone: it uses none of the product. */

import { isDeepStrictEqual } from "node:util";
import {
  ALWAYS_THINKING,
  isAdaptiveOnly,
  isManual,
  rejections,
  rejectsSampling,
  type Request,
  takesAdaptive,
} from "./api.js";
import {
  BOTH,
  FOREIGN,
  type Input,
  NEWEST,
  OLD,
  optionsOf,
  type Plan,
  testsModel,
} from "./plan.js";

/** What one call of a project sent, what it returned, and the error that ended it. */
export interface Run {
  sent: Request[];
  result?: unknown;
  error: string | null;
}

/** One call, before and after the migration. */
export interface Trial {
  input: Input;
  was: Run;
  is: Run;
}

const SAMPLING = ["temperature", "top_p", "top_k"];
const OBSOLETE = ["interleaved-thinking-2025-05-14", "effort-2025-11-24"];

/** For each key that may differ from the old request's, the values that it may have. */
type Allowed = Record<string, unknown[]>;

function efforts(old: Request, model: string, { flags, budget: { from } }: Plan): string[] {
  const chosen = old.output_config?.effort ?? flags.effort;
  const budget = old.thinking!.budget_tokens!;
  const ownLevel =
    from === "level" && !old.output_config?.effort && { 3000: "low", 8000: "high" }[budget];
  const byBudget = () => {
    if (budget <= 2048) return ["low"];
    if (budget < 10_000) return ["medium"];
    return budget <= 32_000 || model === BOTH ? ["high"] : ["high", "xhigh"];
  };
  return [...(chosen ? [chosen] : byBudget()), ...(ownLevel ? [ownLevel] : [])];
}

const withEffort = (old: Request, levels: string[]) =>
  levels.map((effort) => ({ effort, ...old.output_config }));

function madeAdaptive(old: Request, model: string, plan: Plan): Allowed {
  const { budget_tokens: _, ...rest } = old.thinking!;
  // A summary is the default on 4.6.
  const added = model === BOTH ? ["summarized", undefined] : ["summarized"];
  const displays = rest.display || !plan.flags.display ? [rest.display] : added;
  return {
    thinking: displays.map((display) => ({
      ...rest,
      type: "adaptive",
      ...(display && { display }),
    })),
    output_config: withEffort(old, efforts(old, model, plan)),
    temperature: [undefined],
    top_k: [undefined],
    top_p: model === BOTH ? [old.top_p, undefined] : [undefined],
  };
}

/** As near to no thinking as the model comes. */
function madeQuiet(old: Request, model: string): Allowed {
  if (!ALWAYS_THINKING.includes(model)) return { thinking: [{ type: "disabled" }] };
  const display = old.thinking?.display;
  const thinking = [
    { type: "adaptive" },
    ...(display ? [{ type: "adaptive", display }] : []),
    ...(old.thinking ? [] : [undefined]),
  ];
  return { thinking, output_config: withEffort(old, ["low"]) };
}

/** Each way in which the request may have changed, now that it goes to `model`. */
function alternatives(old: Request, now: Request, model: string, plan: Plan): Allowed[] {
  const mayGo = (key: string) => isAdaptiveOnly(model) || rejectsSampling({ ...old, model }, key);
  const current = (betas: string[] = []) => betas.filter((beta) => !OBSOLETE.includes(beta));
  const losesOnlyObsolete =
    isDeepStrictEqual(current(old.betas), current(now.betas)) &&
    (now.betas ?? []).every((beta) => old.betas?.includes(beta));
  const same: Allowed = {
    model: [model],
    ...Object.fromEntries(SAMPLING.filter(mayGo).map((key) => [key, [old[key], undefined]])),
    // Only a budget needs them, and only an old model's effort.
    ...(losesOnlyObsolete && !isManual(now) && { betas: [now.betas] }),
  };
  if (!takesAdaptive(model)) return [same];
  const hasBudget = isManual(old) && old.thinking!.budget_tokens !== 0;
  if (hasBudget) return [same, { ...same, ...madeAdaptive(old, model, plan) }];
  const isOff = old.thinking ? old.thinking.type !== "adaptive" : model !== old.model;
  if (!isOff) return [same];
  const quiet: Allowed = { ...same, ...madeQuiet(old, model) };
  // Where thinking cannot be turned off, a budget of 0 is simply the smallest.
  const isLeast = isManual(old) && ALWAYS_THINKING.includes(model);
  const least = isLeast && {
    ...same,
    ...madeAdaptive(old, model, plan),
    output_config: quiet.output_config,
  };
  return least ? [same, quiet, least] : [same, quiet];
}

function wrongKeys(old: Request, now: Request, plan: Plan): string[] {
  const [move] = optionsOf(plan).targetModel ?? [];
  const mayMove = move === NEWEST ? old.model !== FOREIGN : move === `${old.model}=${NEWEST}`;
  const model = mayMove && now.model === NEWEST ? NEWEST : old.model;
  const faults = alternatives(old, now, model, plan).map((values) =>
    Object.keys({ ...old, ...now, ...values }).filter(
      (key) => !(values[key] ?? [old[key]]).some((value) => isDeepStrictEqual(value, now[key])),
    ),
  );
  return faults.toSorted((a, b) => a.length - b.length)[0];
}

const fault = (kind: string, input: Input, ...shown: unknown[]) =>
  [kind, `ask(${input.join(", ")})`, ...shown.map((one) => JSON.stringify(one))].join("\n");

/** An edit never breaks a request that worked, and changes a request only as documented. */
export function wrongEdit(plan: Plan, { input, was, is }: Trial) {
  if (was.error) return undefined;
  // The reply to a request that was rejected is read for the first time.
  const failsAnew = is.error && !(plan.reply && was.sent.some((old) => rejections(old).length > 0));
  if (failsAnew || was.sent.length !== is.sent.length)
    return fault("it runs differently", input, was, is);
  for (const [turn, old] of was.sent.entries()) {
    const now = is.sent[turn];
    if (!old.model || rejections(old).includes("a stray budget")) continue;
    const wrong = wrongKeys(old, now, plan);
    if (wrong.length > 0)
      return fault(`a request has a wrong ${wrong.join(", ")}`, input, old, now);
    const [broken] = rejections(old).length > 0 ? [] : rejections(now);
    if (broken) return fault(`a request that worked is rejected for ${broken}`, input, old, now);
  }
  const worked = was.result === "ok" && was.sent.every((old) => rejections(old).length === 0);
  return worked && is.result !== "ok"
    ? fault("the reply's text is lost", input, was, is)
    : undefined;
}

/** The request is put together in a way that no analysis is promised to follow. */
const isOutOfView = ({ route, holder, thinking, model }: Plan) =>
  ["overridden", "sieve", "hooks", "queue"].includes(route) ||
  holder === "subclass" ||
  holder === "module" ||
  thinking.from === "file" ||
  ["file", "subclass"].includes(model.from);

/** What only the caller can get right, and the tool says that it takes on trust. */
function isCallersFault(reason: string, request: Request, plan: Plan, [given]: Input) {
  const steps = [plan.thinking, ...plan.before, ...plan.after];
  const testsAnother = request.model !== given && steps.some(({ when }) => testsModel(when));
  // A budget of 0 for an old model, or what a model up to 4.6 refuses that only the caller names.
  const isOfOldModel =
    !isAdaptiveOnly(request.model) && (request.model === given || isOutOfView(plan));
  // A setting in a file is kept for the model beside it, unless the code is known to use a newer one.
  const isKeptInFile =
    plan.thinking.from === "file" && !takesAdaptive(plan.model.id) && request.model === given;
  const isOfBudget = reason === "no budget" && !isAdaptiveOnly(request.model);
  return testsAnother || isKeptInFile || isOfOldModel || isOfBudget || reason === "a stray budget";
}

/** Who chose the request's model at run time. An id may be both the caller's and the file's. */
const choosersOf = ({ model }: Request, plan: Plan, [given]: Input) => [
  ...(model === given ? ["caller"] : []),
  ...(plan.model.from === "file" && model === plan.model.id ? ["file"] : []),
];

/** Whether a budget may go to a model of this chooser's. */
function hasOpenSite(chooser: string, plan: Plan, trials: Trial[]) {
  const followsInput = trials.filter(({ input, was }) =>
    was.sent.some((old) => isManual(old) && choosersOf(old, plan, input).includes(chooser)),
  );
  // An id that the code names is also among those that it is given.
  const isNamed = ({ input: [given] }: Trial) =>
    plan.model.from !== "parameter" ||
    (given === OLD && JSON.stringify(plan).includes("old model"));
  return (
    new Set(followsInput.map(({ input: [given] }) => given)).size > 3 ||
    !followsInput.every(isNamed)
  );
}

/** For a project that `--check` passes: no request is rejected, unless one of the `notes` says so. */
export function falseAllClear(plan: Plan, trials: Trial[], notes: string[]) {
  // A model that is chosen at run time is judged only if a budget may go to it too.
  const judged = ["caller", "file"].filter((chooser) => hasOpenSite(chooser, plan, trials));
  for (const { input, was, is } of trials) {
    if (was.result === "ok" && is.result !== "ok")
      return fault("the check passes a read that fails", input, was, is);
    for (const request of is.sent) {
      const choosers = choosersOf(request, plan, input);
      const isJudged = choosers.some((chooser) => judged.includes(chooser));
      const isAdmitted = (reason: string) =>
        choosers.length > 0 && (!isJudged || notes.includes(`${reason}-unsupported`));
      const reason = rejections(request).find(
        (one) => !isAdmitted(one) && !isCallersFault(one, request, plan, input),
      );
      if (reason)
        return fault(`the check passes a request that is rejected for ${reason}`, input, request);
    }
  }
  return undefined;
}
