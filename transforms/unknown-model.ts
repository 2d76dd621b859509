import type { Rule } from "../src/engine/rule.js";
import { budgetProblem } from "../src/engine/site-problem.js";

export const unknownModel: Rule = {
  name: "unknown-model",
  severity: "warning",
  summary: "A thinking budget is sent to a model that is only known at run time",
  fix: "adds a test of the model, or adapts its send",
  checkSite(site, plan) {
    if (site.verdict.rule !== "unknown-model") return [];
    const { uses } = site;
    const isIgnored = uses.length > 0 && uses.every(({ request }) => request.dialect.dropsBudget);
    const message = `This thinking budget is ${isIgnored ? "ignored" : "rejected"} if the model is Claude 4.7 or later.`;
    return [{ ...budgetProblem(site, plan), message }];
  },
};
