// https://platform.claude.com/docs/en/build-with-claude/thinking

import { claudeUses, firstFixed, modelsThat } from "../src/scanner/certainty.js";
import type { Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

export const disabledUnsupported: Rule = {
  name: "disabled-unsupported",
  severity: "error",
  summary: "Thinking is disabled or between_tools where the model rejects that",
  fix: undefined,
  check(site) {
    const { type } = site.site.setting;
    if (type !== "disabled" && type !== "between_tools") return [];
    return claudeUses(site).flatMap((use) => {
      const effort = firstFixed(use.request, [use.request.dialect.effort])?.value;
      const high = effort === "xhigh" || effort === "max";
      const support = type === "disabled" ? "disabled" : "betweenTools";
      const members = modelsThat(
        use,
        (model) => model[support] === "rejected" || (model[support] === "up-to-high" && high),
      );
      if (!members.length) return [];
      const capped = members.every(({ model }) => model[support] === "up-to-high");
      const instead = members.every(({ model }) => model.adaptive === "ok")
        ? 'Write type "adaptive" with the effort "low"'
        : 'Write type "disabled"';
      const rejected = `${doing(members, "rejects")} thinking of type "${type}"`;
      const message = capped
        ? `${rejected} at the effort "${String(effort)}" with HTTP 400. Lower the effort to "high".`
        : `${rejected} with HTTP 400. ${instead}.`;
      return [{ message }];
    });
  },
};
