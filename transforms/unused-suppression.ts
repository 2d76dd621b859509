import type { Rule } from "../src/engine/rule.js";

export function unusedSuppressionMessage(rules: string[]): string {
  const what = rules.length ? `${rules.join(" or ")} finding` : "finding";
  return `This comment silences no ${what}. Remove it, or put it on the line of the thinking key or the line above.`;
}

export const unusedSuppression: Rule = {
  name: "unused-suppression",
  severity: "note",
  summary: "A suppression comment silences nothing",
  fix: undefined,
};
