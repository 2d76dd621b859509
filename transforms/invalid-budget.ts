// https://platform.claude.com/docs/en/build-with-claude/extended-thinking

import { isNothing } from "../src/analysis/backward/trace.js";
import { constantsOf } from "../src/analysis/evaluate/evaluate.js";
import { moduleOf } from "../src/analysis/names/program.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { SMALLEST_BUDGET } from "../src/rewrite/levels/options.js";
import { modelsThat } from "../src/rewrite/sent.js";
import { betaSources } from "../src/scanner/requests/betas.js";
import { fixedAt } from "../src/scanner/requests/values.js";
import { doing } from "../src/util/wording.js";

export const invalidBudget: Rule = {
  name: "invalid-budget",
  severity: "error",
  summary: "A budget that stays is under 1,024, or is not under max_tokens",
  fix: undefined,
  checkSite({ site: { setting, anchor }, uses, verdict }, plan) {
    const { budget, node } = setting;
    if (verdict.outcome !== "kept" || !budget) return [];
    return uses.flatMap(({ request }): Problem[] => {
      const [amount, ...more] = constantsOf(budget, request.context) ?? [];
      if (typeof amount !== "number" || more.length || request.dialect.convertsBudget) return [];
      const isAdapted = plan.isAdapted(request);
      const members = modelsThat(
        request,
        plan,
        ({ enabled, adaptive }) => enabled !== "rejected" && !(isAdapted && adaptive === "ok"),
      );
      if (!members.length) return [];
      const rejects = `${doing(members, "rejects")} a thinking budget of ${amount}`;
      const problem = { node: anchor, rejectedBy: members.map(({ model }) => model.id) };
      if (amount < SMALLEST_BUDGET)
        return [{ ...problem, message: `${rejects}.`, help: `Write ${SMALLEST_BUDGET} or more.` }];

      const limit = request.dialect.addsBudgetToLimit
        ? undefined
        : fixedAt(request, request.dialect.limit)?.value;
      if (typeof limit !== "number" || amount < limit) return [];
      const mayInterleave =
        /interleaved/i.test(moduleOf(node).text) || !betaSources(request).every(isNothing);
      const message = `${rejects}, which is not under the limit of ${limit}.`;
      return mayInterleave
        ? []
        : [{ ...problem, message, help: "Lower the budget or raise the limit." }];
    });
  },
};
