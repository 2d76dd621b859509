import type { Problem, Rule } from "../src/engine/rule.js";
import { budgetProblem } from "../src/engine/site-problem.js";
import { nameModels } from "../src/models/names.js";
import { gatesLeavingOutCurrent } from "../src/scanner/guards/index.js";

const HELP =
  "Test for the old models, 4.5 and earlier, so that each later one gets adaptive thinking.";

export const staleGuard: Rule = {
  name: "stale-guard",
  severity: "error",
  summary: "Your own test of the model still sends a budget to a model that rejects it",
  fix: "adapts its send",
  checkSite(site, plan): Problem[] {
    const { guard, verdict } = site;
    const { catalogue } = plan.run.policy;
    if (guard.kind === "stale" && verdict.rule === "stale-guard") {
      const message = `Your test of the model still sends this budget to ${nameModels(guard.missed, catalogue)}.`;
      return [{ ...budgetProblem(site, plan), message, help: HELP, rejectedBy: guard.missed }];
    }
    return gatesLeavingOutCurrent(site.site, catalogue).map(({ test, missed }) => ({
      node: test,
      severity: "warning",
      message: `This test leaves thinking off for ${nameModels(missed, catalogue)}.`,
      help: "Test for the models that cannot think instead, so that each later one can.",
    }));
  },
};
