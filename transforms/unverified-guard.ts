import type { Rule } from "../src/engine/rule.js";

export const unverifiedGuard: Rule = {
  name: "unverified-guard",
  severity: "note",
  summary: "Your own choice between a budget and adaptive thinking is taken on trust",
  fix: undefined,
  checkSite({ site, guard }) {
    if (guard.kind !== "unverified") return [];
    return [
      {
        node: site.anchor,
        message: `This budget is taken on trust: ${guard.reason}.`,
        help: "Check that no model from Claude 4.7 on can get it.",
      },
    ];
  },
};
