import type { Rule } from "../src/engine/rule.js";
import { ADAPTIVE_FORM } from "../src/util/wording.js";

export function notAnalysedMessage(cause: string): string {
  return `This looks like manual thinking, but ${cause}. If it goes to Claude 4.7 or later it gets HTTP 400: write ${ADAPTIVE_FORM} instead.`;
}

export const notAnalysed: Rule = {
  name: "not-analysed",
  severity: "warning",
  summary: "Something looks like manual thinking and was not understood",
  fix: undefined,
  check: ({ verdict }) =>
    verdict?.rule === "not-analysed" ? [{ message: notAnalysedMessage(verdict.reason) }] : [],
};
