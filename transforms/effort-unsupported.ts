// https://platform.claude.com/docs/en/build-with-claude/effort

import { unwrap } from "../src/languages/core/tree.js";
import { isEffort, lowerTo } from "../src/models/effort.js";
import { providerOf } from "../src/analysis/backward/trace.js";
import { claudeUses, fixedAt, modelsThat } from "../src/scanner/certainty.js";
import { value } from "../src/edits/code.js";
import { claudeMembers, takesAdaptive } from "../src/rewrite/models.js";
import { isEditable } from "../src/rewrite/ownership.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

export const effortUnsupported: Rule = {
  name: "effort-unsupported",
  severity: "error",
  summary: "The effort is a level that the model lacks",
  fix: "lowers it to the nearest level",
  check: (site) =>
    claudeUses(site).flatMap((use): Problem[] => {
      const { request, models } = use;
      const effort = fixedAt(request, request.dialect.effort);
      const level = effort?.value;
      if (!effort || !isEffort(level)) return [];
      const lacking = modelsThat(use, ({ effortLevels }) => !effortLevels.includes(level));
      if (!lacking.length) return [];

      const lower = lowerTo(
        level,
        claudeMembers(models.members).map(({ model }) => model),
      );
      const none = lacking.some(({ model }) => !model.effortLevels.length);
      const message = `${doing(lacking, "rejects")} the effort "${level}" with HTTP 400. ${none ? "Leave the effort out." : `Write "${lower}".`}`;
      const provider = providerOf(effort.source);
      const node = provider && unwrap(provider.value);
      const safe =
        !models.open &&
        models.members.every(takesAdaptive) &&
        node?.kind === "literal" &&
        isEditable(provider, site);
      return [
        {
          message,
          edits: safe ? [{ kind: "replace", node, code: value(lower, node) }] : undefined,
        },
      ];
    }),
};
