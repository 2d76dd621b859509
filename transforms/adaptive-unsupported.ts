// https://platform.claude.com/docs/en/build-with-claude/thinking-troubleshooting

import type { Condition } from "../src/analysis/control.js";
import { conditionsOn } from "../src/analysis/forward/route.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import type { Catalogue, Model } from "../src/models/catalogue.js";
import { isChosenByAlias, modelsThat } from "../src/rewrite/sent.js";
import { holdsFor } from "../src/scanner/guards/index.js";
import { thinkingCases } from "../src/scanner/requests/cases.js";
import type { Request } from "../src/scanner/requests/request.js";
import { isManual } from "../src/scanner/sites/settings.js";
import { doing } from "../src/util/wording.js";

/** The id alone passes each test that leads here and not to a budget, and there is such a test. */
function isChosenFor(own: Request, manual: Request[], id: string, catalogue: Catalogue): boolean {
  const isShared = ({ test, holds }: Condition): boolean =>
    manual.every(({ route }) =>
      conditionsOn(route).some((other) => other.test === test && other.holds === holds),
    );
  const tests = conditionsOn(own.route).filter((one) => !isShared(one));
  return (
    tests.length > 0 && tests.every(({ test, holds }) => holdsFor(test, id, catalogue) === holds)
  );
}

export const adaptiveUnsupported: Rule = {
  name: "adaptive-unsupported",
  severity: "error",
  summary: "Adaptive thinking is sent to a model that has only manual thinking",
  fix: undefined,
  checkRequest(request, plan) {
    const cases = thinkingCases(request);
    // Code that can also send a budget is wrong only where its tests are seen to choose adaptive.
    const guarded = cases.filter(({ setting }) => {
      const guard = setting && isManual(setting) ? plan.assessmentOf(setting)?.guard : undefined;
      return guard && guard.kind !== "none" && guard.kind !== "generated";
    });
    const manual = guarded.map((one) => one.request);
    return cases.flatMap(({ type, key, request: own }): Problem[] => {
      const rejects = ({ adaptive }: Model, id: string): boolean =>
        adaptive === "rejected" &&
        (!manual.length || isChosenFor(own, manual, id, plan.run.policy.catalogue));
      const members = type === "adaptive" ? modelsThat(own, plan, rejects) : [];
      if (!key || !members.length || isChosenByAlias(own)) return [];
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
