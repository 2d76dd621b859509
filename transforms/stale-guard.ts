import type { Problem, Rule } from "../src/engine/rule.js";
import { budgetProblem } from "../src/engine/site-problem.js";
import { nameModels } from "../src/models/names.js";
import { gatesLeavingOutCurrent } from "../src/scanner/guards/index.js";
import { isOpenBeforeTests, needOfAll } from "../src/scanner/models/models.js";

/** Matches every spelling of Claude 4.5 and earlier. That list, unlike the other, never grows. */
export const NEEDS_A_BUDGET = String.raw`claude-(3|4-[a-z]|\w+-4([-.][015]\b|[-@]2025|$))`;

export const staleGuard: Rule = {
  name: "stale-guard",
  severity: "error",
  summary: "Your own test of the model still sends a budget to a model that rejects it",
  fix: "adapts its send",
  checkSite(site, plan): Problem[] {
    const { guard, verdict } = site;
    const { run } = plan;
    const { catalogue } = run.policy;
    // The setting is seen to get to current models, whatever its tests are about.
    const isFixed = !site.uses.some(({ models }) => isOpenBeforeTests(models));
    const isReached =
      verdict.edit === "rewrite" ||
      (isFixed && guard.kind === "none" && needOfAll(site.uses) === "rewrite");
    const gates = (isReached ? [] : gatesLeavingOutCurrent(site.site, catalogue)).map(
      ({ test, missed }): Problem => ({
        node: test,
        severity: "warning",
        message: `This test does not turn thinking on for ${nameModels(missed, catalogue)}.`,
        help: `Turn it on for every Claude id but those that cannot think. Send a budget to the ids that match this, and adaptive thinking to the rest:\n${NEEDS_A_BUDGET}`,
      }),
    );
    if (guard.kind !== "stale" || verdict.rule !== "stale-guard") return gates;

    const { missed, onlyFuture, test } = guard;
    const fault = onlyFuture
      ? "is right today, but lists the new models"
      : "leaves out newer models";
    const stale: Problem = {
      ...budgetProblem(site, plan),
      message: onlyFuture
        ? `Your model test will send this budget to a future ${missed[0]}.`
        : `Your model test sends this budget to ${nameModels(missed, catalogue)}.`,
      help: `The test at ${run.locate(test)} ${fault}. Test for the old ones instead, and send a budget only to the ids that match:\n${NEEDS_A_BUDGET}`,
      rejectedBy: onlyFuture ? [] : missed,
      ...(onlyFuture && { severity: "warning" }),
    };
    return [stale, ...gates];
  },
};
