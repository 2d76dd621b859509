import type { Rule } from "../src/engine/rule.js";
import { budgetProblem } from "../src/engine/site-problem.js";
import { unreadBudget } from "../src/util/wording.js";

export const notAnalysed: Rule = {
  name: "not-analysed",
  severity: "warning",
  summary: "Something looks like manual thinking and was not understood",
  fix: undefined,
  checkSite(site, plan) {
    const { rule, code, reason, obstacles } = site.verdict;
    if (rule !== "not-analysed") return [];
    const message =
      code === "not-read" && !obstacles.length
        ? unreadBudget(reason)
        : "This thinking budget could not be followed to its request.";
    return [{ ...budgetProblem(site, plan), message }];
  },
};
