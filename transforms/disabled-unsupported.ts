// https://platform.claude.com/docs/en/build-with-claude/thinking

import type { Problem, Rule } from "../src/engine/rule.js";
import { adaptiveSnippet } from "../src/engine/snippet.js";
import type { Model } from "../src/models/catalogue.js";
import { thinkLeast } from "../src/rewrite/in-place/repairs.js";
import { editsOrObstacles } from "../src/rewrite/obstacle.js";
import type { Plan } from "../src/rewrite/plan.js";
import { isAllOf, modelsThat, rejectionOf, throughAdapter } from "../src/rewrite/sent.js";
import { type ThinkingCase, thinkingCases } from "../src/scanner/requests/cases.js";
import { fixedAt } from "../src/scanner/requests/values.js";
import { siteOf } from "../src/scanner/sites/sites.js";
import { doing, rejecting } from "../src/util/wording.js";

function check({ type, setting, key, request }: ThinkingCase, plan: Plan): Problem[] {
  if (!setting || !key || (type !== "disabled" && type !== "between_tools")) return [];
  const supportOf = (model: Model): Model["disabled"] =>
    type === "disabled" ? model.disabled : model.betweenTools;
  const effort = fixedAt(request, [request.dialect.effort])?.value;
  const isHigh = effort === "xhigh" || effort === "max";
  const capped = isHigh
    ? modelsThat(request, plan, (model) => supportOf(model) === "up-to-high")
    : [];
  if (capped.length) {
    const message = `${doing(capped, "rejects")} thinking of type "${type}" at the effort "${effort}".`;
    return [
      {
        node: key,
        message,
        help: 'Lower the effort to "high".',
        rejectedBy: capped.map(({ model }) => model.id),
      },
    ];
  }

  const rejects = (model: Model): boolean => supportOf(model) === "rejected";
  const isHandled =
    type === "disabled" && (plan.isAdapted(request) || request.dialect.convertsBudget);
  const rejection = isHandled ? undefined : rejectionOf(request, plan, rejects);
  if (!rejection) return [];
  const { known, rejectedBy } = rejection;
  const canThink = known.every(({ model }) => model.adaptive === "ok");
  const isSure = isAllOf(known, request, plan);
  const problem = {
    node: key,
    message: `${rejecting(known, "Models that always think")} thinking of type "${type}".`,
    help: canThink
      ? `${isSure ? "Write" : "For those models only, write"}:\n${adaptiveSnippet(request.dialect, { effort: "low" }, key)}`
      : 'Write type "disabled".',
    rejectedBy,
  };
  if (!canThink) return [problem];
  const { run } = plan;
  const inPlace = editsOrObstacles(() =>
    thinkLeast(siteOf(setting, run.policy.catalogue), rejects, run),
  );
  if (inPlace.edits) return [{ ...problem, ...inPlace }];
  if (type === "disabled") return [{ ...problem, ...throughAdapter(request, rejection, plan) }];
  return [{ ...problem, ...inPlace, severity: rejection.severity }];
}

export const disabledUnsupported: Rule = {
  name: "disabled-unsupported",
  severity: "error",
  summary: "Thinking is disabled or between_tools where the model rejects that",
  fix: "makes it adaptive, at the effort low",
  checkRequest: (request, plan) => thinkingCases(request).flatMap((one) => check(one, plan)),
};
