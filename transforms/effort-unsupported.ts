// https://platform.claude.com/docs/en/build-with-claude/effort

import { isNothing, providerOf, type Source } from "../src/analysis/backward/trace.js";
import { type Condition, conditionsOf } from "../src/analysis/control.js";
import { dependsOn } from "../src/analysis/evaluate/dependence.js";
import { conditionsOn, framesOn } from "../src/analysis/forward/route.js";
import { lookupOf } from "../src/analysis/idioms.js";
import { bindingOf } from "../src/analysis/names/bindings.js";
import { value } from "../src/edits/code.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { unwrap } from "../src/languages/core/tree.js";
import { type Effort, isEffort, lowerTo } from "../src/models/effort.js";
import { mayEdit } from "../src/rewrite/in-place/proof.js";
import type { Plan } from "../src/rewrite/plan.js";
import { isAllOf, isChosenByAlias, modelsThat } from "../src/rewrite/sent.js";
import { maySpeakOfModel } from "../src/scanner/guards/index.js";
import { modelExpressions } from "../src/scanner/models/model-set.js";
import { claudeMembers, modelsOf, takesAdaptive } from "../src/scanner/models/models.js";
import { type Case, casesOf, narrowedTo } from "../src/scanner/requests/cases.js";
import { destinationsOf } from "../src/scanner/requests/destinations.js";
import { maySwitchModel } from "../src/scanner/requests/doubts.js";
import { keyNodeOf, valuesAt } from "../src/scanner/requests/values.js";
import { doing } from "../src/util/wording.js";

/** The tables, and the keys into them, that a value is read through. */
const lookupsOn = ({ trail }: Source): unknown[] =>
  trail.flatMap((step) => {
    const lookup = lookupOf(step);
    return lookup ? [lookup.object, lookup.key].flatMap((one) => bindingOf(one) ?? []) : [];
  });

/** Whether the level is picked by the model, or together with it, and so may be meant for another. */
function goesWithModel(level: Source, { source, request }: Case, plan: Plan): boolean {
  const { sources } = modelsOf(request, plan.run);
  const ofModel = sources.flatMap(({ trail }) => trail.flatMap((step) => bindingOf(step) ?? []));
  const subjects = modelExpressions(request);
  const keys = level.trail.flatMap((step) => lookupOf(step)?.key ?? []);
  // It may test another name for the model.
  const isUnrelated = ({ test }: Condition): boolean =>
    maySpeakOfModel(test) && !dependsOn(test, subjects, framesOn(request.route));
  return (
    [...conditionsOn(request.route), ...conditionsOf(source.node)].some(isUnrelated) ||
    lookupsOn(level).some((one) => [...ofModel, ...sources.flatMap(lookupsOn)].includes(one)) ||
    keys.some((key) => dependsOn(key, subjects, request.context))
  );
}

function check({ source, request }: Case, level: Effort, isForAll: boolean, plan: Plan): Problem[] {
  const lacking = modelsThat(request, plan, ({ effortLevels }) => !effortLevels.includes(level));
  if (!lacking.length || isChosenByAlias(request)) return [];
  if (!isForAll && !isAllOf(lacking, request, plan)) return [];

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

/** Each level that the key may hold, with the request on the way that gives it. */
function levelsOf({ source, request }: Case, plan: Plan): Problem[] {
  const values = valuesAt(source).filter((one) => !isNothing(one));
  return values.flatMap((one) => {
    const level = one.node.kind === "literal" ? one.node.value : undefined;
    if (!isEffort(level)) return [];
    const isSole = values.length === 1;
    const own = isSole ? request : narrowedTo(request, one);
    return check(
      { source, request: own },
      level,
      isSole || !goesWithModel(one, { source, request: own }, plan),
      plan,
    );
  });
}

export const effortUnsupported: Rule = {
  name: "effort-unsupported",
  severity: "error",
  summary: "The effort is a level that the model lacks",
  fix: "lowers it to the nearest level",
  checkRequest: (request, plan) =>
    casesOf(request, request.dialect.effort).flatMap((one) => levelsOf(one, plan)),
};
