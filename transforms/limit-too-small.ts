// https://platform.claude.com/docs/en/build-with-claude/thinking

import type { Problem, Rule } from "../src/engine/rule.js";
import { modeOf, modelsThat } from "../src/rewrite/sent.js";
import { casesOf, thinkingCases } from "../src/scanner/requests/cases.js";
import { constantsAt, fixedAt, keyNodeOf } from "../src/scanner/requests/values.js";
import { doing } from "../src/util/wording.js";

const ROOM_TO_THINK = 1024;

export const limitTooSmall: Rule = {
  name: "limit-too-small",
  severity: "note",
  summary: "The output limit may be used up by thinking that the model does by default",
  fix: undefined,
  checkRequest: (request, plan) =>
    (request.dialect.limit ?? [])
      .flatMap((path) => casesOf(request, path))
      .flatMap(({ source, request: own }): Problem[] => {
        const [limit, another] = constantsAt(source) ?? [];
        if (typeof limit !== "number" || another !== undefined || limit >= ROOM_TO_THINK) return [];
        const members = modelsThat(
          own,
          plan,
          (model) =>
            model.noThinkingField === "adaptive" &&
            thinkingCases(own).some((one) => modeOf(one, model, plan) === "adaptive"),
        );
        const message = `${doing(members, "thinks")} by default, which may use up these ${limit} tokens.`;
        const isLow = fixedAt(own, [own.dialect.effort])?.value === "low";
        const help = `Raise the limit to ${ROOM_TO_THINK} or more${isLow ? "" : ', or set the effort to "low"'}.`;
        return members.length ? [{ node: keyNodeOf(source), message, help }] : [];
      }),
};
