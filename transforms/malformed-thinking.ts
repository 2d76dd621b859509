import type { Problem, Rule } from "../src/engine/rule.js";
import { keyOf } from "../src/languages/core/tree.js";
import { effortKeys } from "../src/rewrite/in-place/attachment.js";
import { moveEffortOut } from "../src/rewrite/in-place/repairs.js";
import { editsOrObstacles } from "../src/rewrite/obstacle.js";
import { currentModels } from "../src/rewrite/sent.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { thinkingCases } from "../src/scanner/requests/cases.js";
import { entryOf } from "../src/scanner/sites/settings.js";
import { siteOf } from "../src/scanner/sites/sites.js";
import { listed } from "../src/util/wording.js";

export const malformedThinking: Rule = {
  name: "malformed-thinking",
  severity: "error",
  summary: "An adaptive setting holds a budget or the effort, or between_tools holds another key",
  fix: "moves it to the effort",
  checkRequest: (request, { run }) =>
    thinkingCases(request).flatMap(({ type, setting, key, request: own }): Problem[] => {
      const refused = {
        adaptive: ["effort", "budget_tokens"],
        between_tools: ["display", "budget_tokens", "block_binding"],
      };
      if (
        !setting ||
        !key ||
        (type !== "adaptive" && type !== "between_tools") ||
        own.dialect.unconfirmed
      )
        return [];
      const misplaced = refused[type].flatMap((name) => entryOf(setting.record, name) ?? []);
      const { open, members } = misplaced.length
        ? modelsOf(own, run)
        : { open: false, members: [] };
      const known = claudeMembers(members).map(({ model }) => model);
      if (!open && !known.length) return [];

      const { catalogue } = run.policy;
      const keys = listed(misplaced.map((entry) => keyOf(entry) ?? ""));
      const problem = {
        node: key,
        message: `Thinking of type "${type}" takes no ${keys}.`,
        rejectedBy: (open ? currentModels(catalogue) : known).map(({ id }) => id),
      };
      if (type === "between_tools") return [{ ...problem, help: `Leave out ${keys}.` }];
      const fix = editsOrObstacles(() => moveEffortOut(siteOf(setting, catalogue), misplaced, run));
      return [{ ...problem, help: `Write ${effortKeys(own.dialect).join(".")} instead.`, ...fix }];
    }),
};
