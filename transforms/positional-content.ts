// https://platform.claude.com/docs/en/build-with-claude/thinking

import { claudeMembers } from "../src/rewrite/models.js";
import { positionalReads } from "../src/scanner/replies/by-request.js";
import type { Rule } from "../src/engine/rule.js";
import { namesOf } from "../src/util/wording.js";

export const positionalContent: Rule = {
  name: "positional-content",
  severity: "warning",
  summary: "A reply's blocks are taken by position, though it may have no thinking block",
  fix: undefined,
  check({ site, uses, verdict }) {
    const thinksAdaptively =
      site.setting.type === "adaptive" || !!verdict?.edits.length || verdict?.readsByPosition;
    if (!thinksAdaptively) return [];
    return uses.flatMap(({ request, models }) => {
      const members = claudeMembers(models.members);
      if (!models.open && !members.length) return [];
      const model = namesOf(members, "or");
      return positionalReads(request).map(({ node, index }) => ({
        node,
        message: `With adaptive thinking ${model} may or may not start its reply with a thinking block, so block ${index} may be of another type or missing. Pick blocks by their type.`,
      }));
    });
  },
};
