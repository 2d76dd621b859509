// https://platform.claude.com/docs/en/build-with-claude/extended-thinking

import { settledUses } from "../src/scanner/certainty.js";
import { obsoleteBetas } from "../src/rewrite/betas.js";
import { mayTakeAdaptive } from "../src/rewrite/models.js";
import type { Rule } from "../src/engine/rule.js";
import { listed, namesOf } from "../src/util/wording.js";

export const obsoleteBeta: Rule = {
  name: "obsolete-beta",
  severity: "warning",
  summary: "A beta header is left that only adaptive requests use",
  fix: "removes it",
  check(site) {
    if (site.site.setting.type !== "adaptive") return [];
    return settledUses(site)
      .filter(({ models }) => models.members.every(mayTakeAdaptive))
      .flatMap(({ request, models }) =>
        obsoleteBetas(request, (node) => site.adaptiveNodes.has(node)).map(({ names, edits }) => ({
          message: `${namesOf(models.members)} needs no ${listed(names, "or")} beta for adaptive thinking: the API ignores it, and some platforms reject it. Leave it out.`,
          edits,
        })),
      );
  },
};
