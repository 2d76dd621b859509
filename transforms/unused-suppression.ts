import type { Rule } from "../src/engine/rule.js";

/** The engine raises it, once it knows what each comment has silenced. */
export const unusedSuppression: Rule = {
  name: "unused-suppression",
  severity: "note",
  summary: "A suppression comment silences nothing",
  fix: undefined,
};
