// https://platform.claude.com/docs/en/build-with-claude/extended-thinking

import { constantsOf } from "../src/analysis/evaluate/evaluate.js";
import { moduleOf } from "../src/analysis/names/program.js";
import { isNothing } from "../src/analysis/backward/trace.js";
import { claudeUses, firstFixed, modelsThat } from "../src/scanner/certainty.js";
import { betaSources } from "../src/rewrite/beta-sources.js";
import { SMALLEST_BUDGET } from "../src/rewrite/levels.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

export const invalidBudget: Rule = {
  name: "invalid-budget",
  severity: "error",
  summary: "A budget that stays is under 1,024, or is not under max_tokens",
  fix: undefined,
  check(site) {
    const { budget, node } = site.site.setting;
    if (site.verdict?.outcome !== "kept" || !budget) return [];
    return claudeUses(site).flatMap((use): Problem[] => {
      const { request } = use;
      const [amount, ...more] = constantsOf(budget, request.context) ?? [];
      const members = modelsThat(use, ({ enabled }) => enabled !== "rejected");
      if (typeof amount !== "number" || more.length || !members.length) return [];
      const rejects = `${doing(members, "rejects")} a thinking budget of ${amount}`;
      if (amount < SMALLEST_BUDGET)
        return [{ message: `${rejects} with HTTP 400. Write ${SMALLEST_BUDGET} or more.` }];

      const limit = request.dialect.addsBudgetToLimit
        ? undefined
        : firstFixed(request, request.dialect.limit)?.value;
      if (typeof limit !== "number" || amount < limit) return [];
      const mayInterleave =
        /interleaved/i.test(moduleOf(node).text) || !betaSources(request).every(isNothing);
      if (mayInterleave) return [];
      return [
        {
          message: `${rejects} with HTTP 400, since it is not under the output limit of ${limit}. Lower the budget or raise the limit.`,
        },
      ];
    });
  },
};
