// https://platform.claude.com/docs/en/build-with-claude/thinking

import { type Source, providerOf } from "../src/analysis/backward/trace.js";
import type { Path } from "../src/dialects/dialect.js";
import { findOrphan } from "../src/edits/leftovers.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import type { Edit } from "../src/languages/core/edits.js";
import type { Model } from "../src/models/catalogue.js";
import {
  SAMPLING_KEYS,
  type SamplingKey,
  refusesSampling,
  rejectsSampling,
} from "../src/models/sampling.js";
import {
  alwaysRefusesSampling,
  isOwnField,
  removableWrite,
} from "../src/rewrite/in-place/sampling.js";
import type { Plan } from "../src/rewrite/plan.js";
import { isAllOf, modeOf, modelsThat, rejectionOf, throughAdapter } from "../src/rewrite/sent.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { isSetBesideModel } from "../src/scanner/models/settings.js";
import {
  type Case,
  type ThinkingCase,
  casesOf,
  narrowedTo,
  thinkingCases,
} from "../src/scanner/requests/cases.js";
import { destinationsOf } from "../src/scanner/requests/destinations.js";
import { type Request, written } from "../src/scanner/requests/request.js";
import {
  constantsIfSent,
  holdsSomething,
  isOutOfView,
  keyNodeOf,
} from "../src/scanner/requests/values.js";
import { samplingRefuser } from "../src/scanner/requests/versions.js";
import { doing, rejecting } from "../src/util/wording.js";

interface Sampled extends Case {
  key: SamplingKey;
  path: Path;
}

function samplingIn(request: Request, plan: Plan, keys = request.dialect.sampling): Sampled[] {
  const isLeft = ({ source }: Case): boolean =>
    !plan.takesOut(providerOf(source) ?? source.node) && !plan.takesOut(source.node);
  // A value that an edit takes out may have hidden an earlier one.
  const beneathEdits = (own: Request, path: Path): Case[] => {
    const cases = casesOf(own, path);
    if (cases.every(isLeft)) return cases;
    const hidden = written(own, path, true).filter(
      (one) => holdsSomething(one) && !cases.some(({ source }) => source.node === one.node),
    );
    return [...cases, ...hidden.map((source) => ({ source, request: narrowedTo(own, source) }))];
  };
  const inSettings = (key: SamplingKey, path: Path): Case[] =>
    written(request, path)
      .filter((source) => isSetBesideModel(source, key, plan.run))
      .map((source) => ({ source, request }));
  return SAMPLING_KEYS.flatMap((key) =>
    keys[key].flatMap((path) =>
      [...beneathEdits(request, path), ...inSettings(key, path)]
        .filter(isLeft)
        .map((one) => ({ ...one, key, path })),
    ),
  );
}

/** Removes every write of the key, if each goes only to requests that must not have it. */
function removal(
  { request, path }: Sampled,
  mustLose: (request: Request) => boolean,
): Edit[] | undefined {
  const writes = written(request, path, true).filter(holdsSomething).map(removableWrite);
  const isOwn = writes.every(
    (write) =>
      write &&
      !isOwnField(write, request) &&
      destinationsOf(write.value, [request])?.every(mustLose),
  );
  const edits = writes.flatMap((node): Edit[] => (node ? [{ kind: "remove", node }] : []));
  return isOwn && !findOrphan(edits) ? edits : undefined;
}

function mayBeRejected({ key, source }: Sampled, model: Model): boolean {
  const amounts = source.state === "value" ? constantsIfSent(source) : undefined;
  if (!amounts) return refusesSampling(model);
  return amounts.some(
    (amount) => typeof amount === "number" && rejectsSampling(model, key, amount),
  );
}

const leaveOut = (key: SamplingKey, source: Source): Pick<Problem, "node" | "help"> => ({
  node: keyNodeOf(source),
  help: `Leave ${key} out.`,
});

/** From Claude 4.7 on, with thinking or without. */
function checkAnyPath(sampled: Sampled, plan: Plan): Problem[] {
  const { key, source, request } = sampled;
  // Together, these two are refused even at their defaults.
  const isPaired =
    key === "top_p" &&
    request.dialect.sampling.temperature.some((path) =>
      written(request, path).every(holdsSomething),
    );
  const rejection = rejectionOf(
    request,
    plan,
    (model) => refusesSampling(model) && (isPaired || mayBeRejected(sampled, model)),
  );
  if (!rejection) return [];
  const { known, rejectedBy } = rejection;
  const message = `${rejecting(known, "Claude 4.7 and later")} ${key}${isPaired ? " beside temperature" : ""}.`;
  // Without this value, one from out of view might be sent.
  const isAll = !written(request, sampled.path, true).some(isOutOfView);
  const edits = isAll ? removal(sampled, (one) => alwaysRefusesSampling(one, plan.run)) : undefined;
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

/** Up to Claude 4.6, only while thinking is on. */
function checkWithThinking(thinking: ThinkingCase, plan: Plan): Problem[] {
  const isOn = (model: Model): boolean => {
    const mode = modeOf(thinking, model, plan);
    // The adapter takes them out of what it makes adaptive.
    return mode === "manual" || (mode === "adaptive" && thinking.type === "adaptive");
  };
  return samplingIn(thinking.request, plan).flatMap((sampled): Problem[] => {
    const { key, source, request } = sampled;
    const rejects = (model: Model): boolean =>
      !refusesSampling(model) && isOn(model) && mayBeRejected(sampled, model);
    const members = modelsThat(request, plan, rejects);
    if (!members.length) return [];
    const mustLose = (one: Request): boolean => {
      const { open, members: all } = modelsOf(one, plan.run);
      return (
        !open &&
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
        edits: removal(sampled, mustLose),
      },
    ];
  });
}

/** The newest SDKs and API version refuse these keys on every model. */
function checkVersion(sampled: Sampled, plan: Plan): Problem[] {
  const { key, source, request, path } = sampled;
  const { project, policy } = plan.run;
  const refuser = samplingRefuser(request, path, project);
  const { open, members } = refuser ? modelsOf(request, plan.run) : { open: false, members: [] };
  const known = claudeMembers(members).map(({ model }) => model);
  if (!open && !known.length) return [];
  const rejectedBy = (
    open ? policy.catalogue.models.filter(({ status }) => status !== "retired") : known
  ).map(({ id }) => id);
  const edits = removal(sampled, (one) => !!samplingRefuser(one, path, project));
  return [
    {
      ...leaveOut(key, source),
      message: `${refuser} refuses ${key} on every model.`,
      rejectedBy,
      edits,
    },
  ];
}

export const samplingUnsupported: Rule = {
  name: "sampling-unsupported",
  severity: "error",
  summary: "temperature, top_p or top_k is sent where it is rejected",
  fix: "removes it, or adapts its send",
  checkRequest(request, plan) {
    // The installed release may be older than the model that a request moves to.
    const isMoving = plan.run.movedIds(request).length > 0;
    const all = samplingIn(
      request,
      plan,
      isMoving ? request.dialect.samplingUnlessKnown : undefined,
    );
    if (!all.length) return [];
    const refused = all.flatMap((one) => checkVersion(one, plan));
    if (refused.length) return refused;
    // A site that is left says all that there is to say of its request.
    const isLeftToSite = ({ request: own }: Sampled): boolean =>
      thinkingCases(own).every(
        ({ setting }) => plan.assessmentOf(setting)?.verdict.outcome === "needs-review",
      );
    const exposed = plan.isAdapted(request) ? [] : all.filter((one) => !isLeftToSite(one));
    return [
      ...exposed.flatMap((one) => checkAnyPath(one, plan)),
      ...thinkingCases(request).flatMap((one) => (one.setting ? checkWithThinking(one, plan) : [])),
    ];
  },
};
