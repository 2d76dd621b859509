// https://platform.claude.com/docs/en/build-with-claude/thinking-troubleshooting

import { framesOn } from "../src/analysis/forward/route.js";
import { entryOf } from "../src/scanner/sites/settings.js";
import { trace } from "../src/analysis/backward/trace.js";
import { claudeUses, modelsThat } from "../src/scanner/certainty.js";
import type { Use } from "../src/rewrite/assessment.js";
import type { Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

/** Code that can also send a budget has a reason of its own for choosing between the two. */
function hasManualArm({ request: { root, dialect, route } }: Use): boolean {
  return trace(root, dialect.thinking, framesOn(route)).some(
    ({ node }) =>
      node.kind === "record" &&
      entryOf(node, "budget_tokens") &&
      !route.steps.some((step) => step.node === node),
  );
}

export const adaptiveUnsupported: Rule = {
  name: "adaptive-unsupported",
  severity: "error",
  summary: "Adaptive thinking is sent to a model that has only manual thinking",
  fix: undefined,
  check(site) {
    if (site.site.setting.type !== "adaptive") return [];
    const members = claudeUses(site).flatMap((use) => {
      const failing = modelsThat(use, ({ adaptive }) => adaptive === "rejected");
      return failing.length && !hasManualArm(use) ? failing : [];
    });
    if (!members.length) return [];
    return [
      {
        message: `${doing(members, "rejects")} adaptive thinking with HTTP 400. Write thinking of type "enabled" with a budget, or move to Claude 4.6 or later.`,
      },
    ];
  },
};
