// https://platform.claude.com/docs/en/build-with-claude/thinking

import type { Source } from "../src/analysis/backward/trace.js";
import { warily } from "../src/analysis/context.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import type { Model } from "../src/models/catalogue.js";
import { SAMPLING_KEYS, type SamplingKey, refusesSampling } from "../src/models/sampling.js";
import { oldPinAt } from "../src/scanner/pins.js";
import { alwaysRefusesSampling } from "../src/rewrite/in-place/sampling.js";
import type { Examined, Plan } from "../src/rewrite/plan.js";
import {
  type Sampled,
  armsOf,
  isDeletedFor,
  mayBeRejected,
  removal,
  samplingIn,
} from "../src/rewrite/sampled.js";
import { isAllOf, modeOf, modelsThat, rejectionOf, throughAdapter } from "../src/rewrite/sent.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { hasUnclaimedKey } from "../src/scanner/models/unclaimed.js";
import { type ThinkingCase, thinkingCases } from "../src/scanner/requests/cases.js";
import { maySwitchModel } from "../src/scanner/requests/doubts.js";
import { lateSampling } from "../src/scanner/requests/late-sampling.js";
import { type Request, written } from "../src/scanner/requests/request.js";
import {
  clientDefaultsOf,
  holdsSomething,
  isOutOfView,
  keyNodeOf,
} from "../src/scanner/requests/values.js";
import { samplingRefuser } from "../src/scanner/requests/versions.js";
import { doing, rejecting } from "../src/util/wording.js";

const leaveOut = (key: SamplingKey, source: Source): Pick<Problem, "node" | "help"> => ({
  node: keyNodeOf(source),
  help: `Leave ${key} out.`,
});

/** From Claude 4.7 on, with thinking or without. */
function checkAnyPath(sampled: Sampled, plan: Plan, isSent: (id: string) => boolean): Problem[] {
  const { key, source, request } = sampled;
  // Together, these two are refused even at their defaults.
  const isPaired =
    key === "top_p" &&
    request.dialect.sampling.temperature.some((path) =>
      written(request, path).every(holdsSomething),
    );
  const fails = (model: Model, id: string): boolean =>
    refusesSampling(model) &&
    isSent(id) &&
    (isPaired || mayBeRejected(sampled, model)) &&
    !isDeletedFor(sampled, id, plan);
  const rejection = armsOf(sampled)
    .map((arm) => rejectionOf(arm, plan, fails))
    .find(Boolean);
  if (!rejection) return [];
  const { known, rejectedBy } = rejection;
  const message = `${rejecting(known, "Claude 4.7 and later")} ${key}${isPaired ? " beside temperature" : ""}.`;
  // Without this value, one from out of view might be sent.
  const isAll = !written(request, sampled.path, true).some(isOutOfView);
  const mustLose = (one: Request): boolean => alwaysRefusesSampling(one, plan.run);
  const edits = isAll ? removal(sampled, plan, mustLose) : undefined;
  return [
    {
      ...leaveOut(key, source),
      ...(!isAllOf(known, request, plan) && { help: `Leave ${key} out for Claude 4.7 and later.` }),
      message,
      rejectedBy,
      ...(edits ? { edits } : throughAdapter(request, rejection, plan)),
    },
  ];
}

/** Another file fills the key in, or the request takes keys from out of view and some code writes this one. */
function checkUnclaimed(request: Request, plan: Plan, seen: Sampled[] = []): Problem[] {
  const wary = { ...request, context: warily(request.context) };
  const mayArrive = (key: SamplingKey): boolean => {
    const [plain = [], sources = []] = [request, wary].map((one) =>
      request.dialect.sampling[key].flatMap((path) => written(one, path)),
    );
    return (
      clientDefaultsOf(request, key).length > 0 ||
      (!plain.some(holdsSomething) && sources.some(holdsSomething)) ||
      (sources.some(isOutOfView) && hasUnclaimedKey(key, request, plan.run))
    );
  };
  // Any other site has its say on the send, now and in later runs.
  const isRewritten = ({ site }: Examined): boolean =>
    plan.assessmentOf(site.setting)?.verdict.outcome === "migrated";
  const isOwn =
    !!request.send &&
    !plan.isAdapted(request) &&
    plan.sitesSharingModel(request).every(isRewritten);
  const isSeen = (key: SamplingKey): boolean => seen.some((one) => one.key === key);
  const key = isOwn ? SAMPLING_KEYS.find((one) => !isSeen(one) && mayArrive(one)) : undefined;
  const rejection = key && rejectionOf(request, plan, refusesSampling);
  if (!rejection) return [];
  return [
    {
      node: request.root,
      message: `${rejecting(rejection.known, "Claude 4.7 and later")} ${key}, which other code may pass in here.`,
      help: `Leave ${key} out for Claude 4.7 and later.`,
      rejectedBy: rejection.rejectedBy,
      ...throughAdapter(request, { ...rejection, known: [] }, plan),
    },
  ];
}

/** No adapter sees these, since they come after it. */
function checkLate(request: Request, plan: Plan): Problem[] {
  const known = request.dialect.unconfirmed ? [] : modelsThat(request, plan, refusesSampling);
  return (known.length ? lateSampling(request, plan.run) : []).map((node) => ({
    node,
    message: `This may be added to a request, and ${rejecting(known, "")} it.`,
    help: "Leave it out for Claude 4.7 and later.",
    severity: "warning",
    rejectedBy: known.map(({ model }) => model.id),
  }));
}

const mayNotThink = (request: Request): boolean =>
  thinkingCases(request).some(({ type }) => type === "absent" || type === "disabled");

/** Taking a key out would only bring back the library's own value. */
function checkLibraryDefault(request: Request, plan: Plan): Problem[] {
  const { key, before } = request.dialect.samplesByDefault ?? {};
  const pin = oldPinAt(request.root, before);
  const isExposed = pin && request.send && !plan.isAdapted(request) && mayNotThink(request);
  const rejection = isExposed && rejectionOf(request, plan, refusesSampling);
  if (!rejection) return [];
  return [
    {
      node: request.root,
      message: `${rejecting(rejection.known, "Claude 4.7 and later")} ${key}, which ${pin.library} ${pin.pinned} always sends.`,
      help: `Upgrade to ${pin.library} ${pin.needed} or later.`,
      rejectedBy: rejection.rejectedBy,
      ...throughAdapter(request, rejection, plan),
    },
  ];
}

/** Up to Claude 4.6, only while thinking is on. */
function checkWithThinking(thinking: ThinkingCase, plan: Plan): Problem[] {
  const isOn = (model: Model): boolean => {
    const mode = modeOf(thinking, model, plan);
    // The adapter takes them out of what it makes adaptive.
    return mode === "manual" || (mode === "adaptive" && thinking.type === "adaptive");
  };
  return samplingIn(thinking.request, plan, undefined, "manual").flatMap((sampled): Problem[] => {
    const { key, source, request } = sampled;
    const rejects = (model: Model): boolean =>
      !refusesSampling(model) && isOn(model) && mayBeRejected(sampled, model);
    const members = modelsThat(request, plan, rejects);
    if (!members.length) return [];
    const mustLose = (one: Request): boolean => {
      const { open, members: all } = modelsOf(one, plan.run);
      return (
        !open &&
        !maySwitchModel(one, plan.run) &&
        all.every(({ model }) => model && mayBeRejected(sampled, model)) &&
        thinkingCases(one).every(({ type }) => type === "adaptive")
      );
    };
    const message = `${doing(members, "rejects")} this ${key} beside thinking.`;
    return [
      {
        ...leaveOut(key, source),
        message,
        rejectedBy: members.map(({ model }) => model.id),
        edits: removal(sampled, plan, mustLose),
      },
    ];
  });
}

/** The newest SDKs and API version refuse these keys on every model. */
function checkVersion(sampled: Sampled, plan: Plan): Problem[] {
  const { key, source, request, path } = sampled;
  const { policy } = plan.run;
  const refuser = samplingRefuser(request, path);
  const { open, members } = refuser ? modelsOf(request, plan.run) : { open: false, members: [] };
  const known = claudeMembers(members).map(({ model }) => model);
  if (!open && !known.length) return [];
  const rejectedBy = (
    open ? policy.catalogue.models.filter(({ status }) => status !== "retired") : known
  ).map(({ id }) => id);
  const edits = removal(sampled, plan, (one) => !!samplingRefuser(one, path));
  return [
    {
      ...leaveOut(key, source),
      message: `${refuser} refuses ${key} on every model.`,
      rejectedBy,
      edits,
    },
  ];
}

/** The values that get past the library, and the ids for which they do. */
function passedOn(
  request: Request,
  plan: Plan,
): { all: Sampled[]; isSent: (id: string) => boolean } {
  const { samplingUnlessKnown: filtered } = request.dialect;
  // The installed release may be older than the model that a request moves to.
  if (!filtered || plan.run.movedIds(request).length)
    return { all: samplingIn(request, plan, filtered?.keys), isSent: () => true };
  const old = filtered.knownSince.filter(([, library]) => oldPinAt(request.root, library));
  return {
    all: old.length
      ? samplingIn(request, plan, filtered.keys).filter((one) => mayNotThink(one.request))
      : [],
    isSent: (id) => old.some((row) => row === filtered.knownSince.find(([ids]) => ids.test(id))),
  };
}

function checkOwn(request: Request, plan: Plan): Problem[] {
  const byDefault = checkLibraryDefault(request, plan);
  if (byDefault.length) return byDefault;
  const { all, isSent } = passedOn(request, plan);
  const besideThinking = (): Problem[] =>
    thinkingCases(request).flatMap((one) => (one.setting ? checkWithThinking(one, plan) : []));
  // A branch leaves its values to the models that keep a budget.
  const isBranched =
    !request.dialect.samplingUnlessKnown &&
    samplingIn(request, plan, undefined, "manual").length > 0;
  if (!all.length)
    return [...checkUnclaimed(request, plan), ...(isBranched ? besideThinking() : [])];
  const refused = all.flatMap((one) => checkVersion(one, plan));
  if (refused.length) return refused;
  // A site that is left says all that there is to say of its request.
  const isLeftToSite = ({ request: own }: Sampled): boolean =>
    thinkingCases(own).every(
      ({ setting }) => plan.assessmentOf(setting)?.verdict.outcome === "needs-review",
    );
  const exposed = plan.isAdapted(request) ? [] : all.filter((one) => !isLeftToSite(one));
  const inView = exposed.flatMap((one) => checkAnyPath(one, plan, isSent));
  const unclaimed = inView.every(({ edits }) => edits) ? checkUnclaimed(request, plan, all) : [];
  return [...inView, ...unclaimed, ...besideThinking()];
}

export const samplingUnsupported: Rule = {
  name: "sampling-unsupported",
  severity: "error",
  summary: "temperature, top_p or top_k is sent where it is rejected",
  fix: "removes it, or adapts its send",
  checkRequest: (request, plan) => [...checkOwn(request, plan), ...checkLate(request, plan)],
};
