// https://platform.claude.com/docs/en/build-with-claude/effort

import { type Source, providerOf } from "../src/analysis/backward/trace.js";
import { lookupOf } from "../src/analysis/idioms.js";
import { value } from "../src/edits/code.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import type { Expression } from "../src/languages/core/forms.js";
import { unwrap } from "../src/languages/core/tree.js";
import { type Effort, isEffort, lowerTo } from "../src/models/effort.js";
import { mayEdit } from "../src/rewrite/in-place/proof.js";
import type { Plan } from "../src/rewrite/plan.js";
import { isAllOf, isChosenByAlias, modelsThat } from "../src/rewrite/sent.js";
import { claudeMembers, modelsOf, takesAdaptive } from "../src/scanner/models/models.js";
import { type Case, casesOf } from "../src/scanner/requests/cases.js";
import { destinationsOf } from "../src/scanner/requests/destinations.js";
import { maySwitchModel } from "../src/scanner/requests/doubts.js";
import { constantsIfSent, keyNodeOf } from "../src/scanner/requests/values.js";
import { doing } from "../src/util/wording.js";

/** Its one level, or those of a table. Other code with several may choose one that the model has. */
function levelsAt(source: Source): Effort[] {
  const levels = constantsIfSent(source) ?? [];
  const isFromTable = !!lookupOf(unwrap(source.node as Expression));
  return levels.length === 1 || isFromTable ? [...new Set(levels)].filter(isEffort) : [];
}

function check({ source, request }: Case, level: Effort, isSole: boolean, plan: Plan): Problem[] {
  const lacking = modelsThat(request, plan, ({ effortLevels }) => !effortLevels.includes(level));
  if (!lacking.length || isChosenByAlias(request)) return [];
  // The row may be one for another of its models.
  if (!isSole && !isAllOf(lacking, request, plan)) return [];

  const lower = lowerTo(
    level,
    claudeMembers(modelsOf(request, plan.run).members).map(({ model }) => model),
  );
  const provider = providerOf(source);
  const node = provider && unwrap(provider.value);
  const isSafe = (one: typeof request): boolean => {
    const { open, members } = modelsOf(one, plan.run);
    return (
      !open &&
      !maySwitchModel(one, plan.run) &&
      members.every(
        (member) => takesAdaptive(member) && !member.model?.effortLevels.includes(level),
      )
    );
  };
  const isFixable =
    node?.kind === "literal" &&
    mayEdit(request, plan.run) &&
    !!destinationsOf(node, [request])?.every(isSafe);
  return [
    {
      node: keyNodeOf(source),
      message: `${doing(lacking, "rejects")} the effort "${level}".`,
      help: lacking.some(({ model }) => !model.effortLevels.length)
        ? "Leave the effort out."
        : `Write "${lower}".`,
      rejectedBy: lacking.map(({ model }) => model.id),
      edits: isFixable ? [{ kind: "replace", node, code: value(lower, node) }] : undefined,
    },
  ];
}

export const effortUnsupported: Rule = {
  name: "effort-unsupported",
  severity: "error",
  summary: "The effort is a level that the model lacks",
  fix: "lowers it to the nearest level",
  checkRequest: (request, plan) =>
    casesOf(request, request.dialect.effort).flatMap((one) =>
      levelsAt(one.source).flatMap((level, _, all) => check(one, level, all.length === 1, plan)),
    ),
};
