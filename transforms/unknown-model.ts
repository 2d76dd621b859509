import { remedy } from "../src/rewrite/verdicts.js";
import type { Rule } from "../src/engine/rule.js";

export const unknownModel: Rule = {
  name: "unknown-model",
  severity: "warning",
  summary: "A thinking budget is sent to a model that is only known at run time",
  fix: "with --guard or --assume-model",
  check({ verdict, uses }) {
    if (verdict?.rule !== "unknown-model") return [];
    const origin = uses[0]?.models.origin ?? "nowhere in view";
    const message = `The model comes from ${origin}; if it is Claude 4.7 or later, a thinking budget gets HTTP 400. ${remedy(verdict)}`;
    return [{ message, edits: verdict.edits }];
  },
};
