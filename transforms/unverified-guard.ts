import type { Rule } from "../src/engine/rule.js";

export const unverifiedGuard: Rule = {
  name: "unverified-guard",
  severity: "note",
  summary: "Your own choice between a budget and adaptive thinking is taken on trust",
  fix: undefined,
  checkSite({ site, guard }, { run }) {
    if (guard.kind !== "unverified") return [];
    return [
      {
        node: site.anchor,
        message: "Your own choice of this thinking budget is taken on trust.",
        help: `Check that the test at ${run.locate(guard.test)} picks adaptive thinking for every model from Claude 4.7 on. It was not checked, since ${guard.reason}.`,
      },
    ];
  },
};
