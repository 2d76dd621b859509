/** What a request sends, and to which models, once the sites' edits are made. */

import { dependsOn, inputsOf } from "../analysis/evaluate/dependence.js";
import { allHold } from "../analysis/evaluate/evaluate.js";
import { type Condition, isLogical } from "../analysis/control.js";
import { conditionsOn, consequences, framesOn } from "../analysis/forward/route.js";
import { withinSteps } from "../analysis/fuel.js";
import { moduleOf, textOf } from "../analysis/names/program.js";
import type { Node } from "../languages/core/forms.js";
import type { Path } from "../dialects/dialect.js";
import type { Catalogue, Model } from "../models/catalogue.js";
import { modelExpressions } from "../scanner/models/model-set.js";
import { type ClaudeMember, claudeMembers, modelsOf } from "../scanner/models/models.js";
import { STEPS_TO_PROBE, supposing } from "../scanner/models/narrowing.js";
import { areAllWritten, unclaimedModels } from "../scanner/models/unclaimed.js";
import { type Case, type ThinkingCase, thinkingCases } from "../scanner/requests/cases.js";
import { type Request, isWritten, requestOf, written } from "../scanner/requests/request.js";
import { isManual } from "../scanner/sites/settings.js";
import { obstaclesToAdapting } from "./adapt.js";
import type { Obstacle } from "./obstacle.js";
import type { Plan } from "./plan.js";
import type { Send } from "../scanner/sends/send.js";
import { holdsFor, maySpeakOfModel } from "../scanner/guards/index.js";

/** `unsettled` is a budget that has a finding of its own. */
type Mode = "off" | "disabled" | "between_tools" | "manual" | "adaptive" | "unsettled" | "unknown";

export function modeOf({ type, setting, request }: ThinkingCase, model: Model, plan: Plan): Mode {
  const isAdapted = plan.isAdapted(request);
  if (type === "absent") return model.noThinkingField;
  if (type === "disabled" && isAdapted && model.disabled === "rejected") return "adaptive";
  if (type !== "enabled" && type !== "varying") return type;
  const { outcome, code } = plan.assessmentOf(setting)?.verdict ?? {};
  const converts =
    isAdapted || outcome === "migrated" || outcome === "guarded" || code === "library-converts";
  if (converts && model.adaptive === "ok") return "adaptive";
  return converts || outcome === "kept" ? "manual" : "unsettled";
}

/** Whether the case may still send a budget to some model. */
export function staysManual({ type, setting, key, request }: ThinkingCase, plan: Plan): boolean {
  if (!setting || !isManual(setting)) return type === "unknown";
  const rewritten = plan.assessmentOf(setting)?.verdict.adaptiveAt ?? [];
  return !rewritten.some((slot) => slot === key?.parent) || !!request.dialect.foreign;
}

export const currentModels = ({ models }: Catalogue): Model[] =>
  models.filter(({ status, adaptive }) => status === "active" && adaptive === "ok");

/** A key that has the model in it tells whether a request was made before, whatever its model. */
const isOfCache = (test: Condition["test"]): boolean =>
  !maySpeakOfModel(test) || /cache|memo|seen|done|exists/i.test(textOf(test));

/** Those of the ids that get past the tests on the request's way. A test of the model that cannot be evaluated stops all, unless they are all that there are. */
function reaching<Member extends { id: string }>(
  request: Request,
  members: Member[],
  catalogue: Catalogue,
  areAll = false,
): Member[] {
  const context = framesOn(request.route);
  const subjects = modelExpressions(request);
  const tests = conditionsOn(request.route)
    .flatMap((one) => consequences(one).map((part) => ({ ...part, enforced: one.enforced })))
    .filter(({ test }) => test.kind !== "not" && dependsOn(test, subjects, context));
  if (!tests.length) return members;
  // The parts of a compound test are among the tests too, or else may go either way.
  const isOpen = ({ test, enforced }: Condition): boolean =>
    areAll || !!enforced || (test.kind === "binary" && isLogical(test)) || isOfCache(test);
  const isMet = ({ test, holds }: Condition, id: string): boolean | undefined => {
    const outcome = holdsFor(test, id, catalogue);
    return outcome === undefined ? undefined : outcome === holds;
  };
  const passes = ({ id }: Member): boolean =>
    tests.every(
      (one) => allHold([one], supposing(context, subjects, id)) ?? isMet(one, id) ?? isOpen(one),
    );
  return withinSteps(STEPS_TO_PROBE, () => members.filter(passes)) ?? (areAll ? members : []);
}

/** The models in view that get the request and fail the test. */
export function modelsThat(
  request: Request,
  plan: Plan,
  fails: (model: Model, id: string) => boolean,
): ClaudeMember[] {
  const { dialect } = request;
  const { members, open } = modelsOf(request, plan.run);
  const failing = claudeMembers(members).filter(
    ({ model, id }) => (!dialect.unconfirmed || !!dialect.passesOn?.test(id)) && fails(model, id),
  );
  const areAll = !open && failing.length === members.length;
  return failing.length ? reaching(request, failing, plan.run.policy.catalogue, areAll) : [];
}

/** Whether a test on the way reads the project's own name for the model, by which the id is looked up. */
export function isChosenByAlias(request: Request): boolean {
  const context = framesOn(request.route);
  const subjects = modelExpressions(request);
  const aliases = subjects
    .flatMap((one) => inputsOf(one.node, one.context))
    .filter(
      ({ node }) => node.kind === "name" && /model/i.test(node.name) && isKeyOrArgument(node),
    );
  return conditionsOn(request.route).some(
    ({ test }) => dependsOn(test, aliases, context) && !dependsOn(test, subjects, context),
  );
}

function isKeyOrArgument(node: Node): boolean {
  const { parent } = node;
  return parent?.kind === "access"
    ? parent.key === node
    : parent?.kind === "call" && parent.callee !== node;
}

/** Whether the request goes to no other model than these. */
export function isAllOf(members: ClaudeMember[], request: Request, { run }: Plan): boolean {
  const models = modelsOf(request, run);
  return !models.open && models.members.every(({ id }) => members.some((one) => one.id === id));
}

interface Rejection {
  /** The models in view that reject it. With none, it is about the open part alone. */
  known: ClaudeMember[];
  rejectedBy: string[];
  /** With no fix, and where it is not the rule's own. */
  severity?: "warning" | "note";
}

/** One send may take each vendor's own body. Claude's has `messages`, and a limit. */
function isOthersBody(request: Request): boolean {
  const { dialect, send } = request;
  const lacks = (path: Path): boolean =>
    written(request, path).every(({ state }) => state === "absent");
  if (dialect.adapter === "invoke-model")
    return written(request, ["body", "prompt"]).some(isWritten) && lacks(dialect.messages ?? []);
  const whole = dialect.adapter === "body" && send ? requestOf(send) : undefined;
  return !!whole && lacks(["max_tokens"]) && written(whole, ["max_tokens"]).some(isWritten);
}

/** Who rejects the request. Its open part counts if it shares its model with a site, or an id is unclaimed. */
export function rejectionOf(
  request: Request,
  plan: Plan,
  fails: (model: Model, id: string) => boolean,
): Rejection | undefined {
  const known = modelsThat(request, plan, fails);
  const isShared = !request.dialect.unconfirmed && plan.sitesSharingModel(request).length > 0;
  const { catalogue } = plan.run.policy;
  const isFailing = (model: Model): boolean => fails(model, model.id);
  const failing = isShared
    ? currentModels(catalogue).filter(isFailing)
    : unclaimedModels(request, plan.run, isFailing);
  const possible = failing.length ? reaching(request, failing, catalogue) : [];
  const rejectedBy = [
    ...new Set([...known.map(({ model }) => model), ...possible].map(({ id }) => id)),
  ];
  // An id that no other request takes is most likely this one's, if it is in its file or there is no other.
  const isLikely = ({ id }: Model): boolean =>
    moduleOf(request.root).text.includes(id) || areAllWritten(request, plan.run, isFailing);
  const isMeant = !isShared && possible.some(isLikely);
  const severity = known.length ? undefined : isMeant ? "warning" : "note";
  return rejectedBy.length && !isOthersBody(request) ? { known, rejectedBy, severity } : undefined;
}

/** The fix by the adapter, and how grave the problem is with or without it. */
export function throughAdapter(
  request: Request,
  { known, severity: unfixed = "note" }: Rejection,
  plan: Plan,
): { adapts?: Send[]; obstacles: Obstacle[]; severity?: "warning" | "note" } {
  const adaptation = plan.adaptationOf(request);
  const sends = adaptation.sends.filter(({ adapted }) => !adapted);
  const obstacles = [
    ...adaptation.obstacles.filter(({ code }) => code !== "no-send"),
    ...sends.flatMap((send) => plan.barred.get(send) ?? obstaclesToAdapting(send, plan.run)),
  ];
  // What an earlier run guarded was settled then, and stays so.
  const sites = known.length ? [] : plan.sitesSharingModel(request);
  const isGuarded = sites.length > 0 && sites.every(({ guard }) => guard.kind === "generated");
  const hasFix = sends.length > 0 && !obstacles.length && !isGuarded;
  const severity = known.length ? undefined : hasFix ? "warning" : unfixed;
  return { adapts: hasFix && plan.run.guard ? sends : undefined, obstacles, severity };
}

interface Refusal {
  /** With thinking on or off. */
  always(model: Model): boolean;
  beside(model: Model, mode: Mode): boolean;
}

/** Each case of something that some models always reject, and others only beside thinking. */
export function rejectionsOnEachPath(
  request: Request,
  plan: Plan,
  find: (request: Request) => Case[],
  refusal: Refusal,
): (Case & Rejection & { isBesideThinking?: boolean })[] {
  const cases = find(request);
  const always = cases.flatMap((one) => {
    const rejection = rejectionOf(one.request, plan, (model) => refusal.always(model));
    return rejection ? [{ ...one, ...rejection }] : [];
  });
  const settings = cases.length ? thinkingCases(request).filter(({ setting }) => setting) : [];
  const beside = settings.flatMap((thinking) =>
    find(thinking.request).flatMap((one) => {
      const known = modelsThat(one.request, plan, (model) =>
        refusal.beside(model, modeOf(thinking, model, plan)),
      );
      const rejectedBy = known.map(({ model }) => model.id);
      return known.length ? [{ ...one, known, rejectedBy, isBesideThinking: true }] : [];
    }),
  );
  return [...always, ...beside];
}
