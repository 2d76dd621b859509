// https://platform.claude.com/docs/en/build-with-claude/extended-thinking

import type { Rule } from "../src/engine/rule.js";
import { budgetProblem } from "../src/engine/site-problem.js";
import { claudeMembers, membersOf, takesAdaptive } from "../src/scanner/models/models.js";
import { doing, listed } from "../src/util/wording.js";

export const manualThinking: Rule = {
  name: "manual-thinking",
  severity: "error",
  summary: "A thinking budget is sent to a model that takes adaptive thinking",
  fix: "rewrites the request, or adapts its send",
  checkSite(site, plan) {
    if (site.verdict.rule !== "manual-thinking") return [];
    const current = claudeMembers(membersOf(site.uses)).filter(takesAdaptive);
    const rejecting = current.filter(({ model }) => model.enabled === "rejected");
    const problem = budgetProblem(site, plan);
    const ignoring = site.uses.find(({ request }) => request.dialect.dropsBudget)?.request.dialect;
    if (rejecting.length && ignoring) {
      const message = `${ignoring.name} ignores a thinking budget for ${listed(rejecting.map(({ id }) => id))}.`;
      return [{ ...problem, message, severity: "warning" }];
    }
    if (rejecting.length)
      return [{ ...problem, message: `${doing(rejecting, "rejects")} a thinking budget.` }];
    const message = `${doing(current, "has", "have")} deprecated the thinking budget.`;
    return [{ ...problem, message, severity: "warning" }];
  },
};
