import type { Rule } from "../src/engine/rule.js";

export const staleGuard: Rule = {
  name: "stale-guard",
  severity: "error",
  summary: "Your own test of the model still sends a budget to a model that rejects it",
  fix: undefined,
  check({ verdict }) {
    if (verdict?.rule !== "stale-guard" || !verdict.missed) return [];
    return [
      {
        message: `This test of the model still sends a thinking budget to ${verdict.missed.join(", ")}, which gets HTTP 400. Test for the old models (4.5 and earlier) instead, so that every later one gets adaptive thinking.`,
      },
    ];
  },
};
