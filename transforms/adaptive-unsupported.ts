// https://platform.claude.com/docs/en/build-with-claude/thinking-troubleshooting

import type { Problem, Rule } from "../src/engine/rule.js";
import { modelsThat } from "../src/rewrite/sent.js";
import { thinkingCases } from "../src/scanner/requests/cases.js";
import { isManual } from "../src/scanner/sites/settings.js";
import { doing } from "../src/util/wording.js";

export const adaptiveUnsupported: Rule = {
  name: "adaptive-unsupported",
  severity: "error",
  summary: "Adaptive thinking is sent to a model that has only manual thinking",
  fix: undefined,
  checkRequest(request, plan) {
    const cases = thinkingCases(request);
    // Code that can also send a budget has a reason of its own for choosing between the two.
    const isChosen = cases.some(({ setting }) => {
      const guard = setting && isManual(setting) ? plan.assessmentOf(setting)?.guard : undefined;
      return guard && guard.kind !== "none";
    });
    return (isChosen ? [] : cases).flatMap(({ type, key, request: own }): Problem[] => {
      const members =
        type === "adaptive" ? modelsThat(own, plan, ({ adaptive }) => adaptive === "rejected") : [];
      if (!key || !members.length) return [];
      return [
        {
          node: key,
          message: `${doing(members, "rejects")} adaptive thinking.`,
          help: 'Write thinking of type "enabled" with a budget, or move to Claude 4.6 or later.',
          rejectedBy: members.map(({ model }) => model.id),
        },
      ];
    });
  },
};
