/** The sampling values that a request still sends once the sites are edited, and their removal. */

import { isNothing, providerOf } from "../analysis/backward/trace.js";
import { conditionsOf } from "../analysis/control.js";
import type { Path } from "../dialects/dialect.js";
import { findOrphan } from "../edits/leftovers.js";
import type { Edit } from "../languages/core/edits.js";
import type { Model } from "../models/catalogue.js";
import {
  SAMPLING_KEYS,
  type SamplingKey,
  refusesSampling,
  rejectsSampling,
} from "../models/sampling.js";
import { mayEdit } from "./in-place/proof.js";
import { isOwnField, removableWrite } from "./in-place/sampling.js";
import type { Plan } from "./plan.js";
import { holdsFor } from "../scanner/guards/index.js";
import { isSetBesideModel } from "../scanner/models/settings.js";
import { type Case, casesOf, narrowedTo } from "../scanner/requests/cases.js";
import { destinationsOf } from "../scanner/requests/destinations.js";
import { type Request, isWritten, written } from "../scanner/requests/request.js";
import { constantsIfSent, holdsSomething, valuesAt } from "../scanner/requests/values.js";
import { isAdapterCall } from "../scanner/sends/adapted.js";

export interface Sampled extends Case {
  key: SamplingKey;
  path: Path;
}

export function samplingIn(
  request: Request,
  plan: Plan,
  keys = request.dialect.sampling,
  form: "manual" | "adaptive" = "adaptive",
): Sampled[] {
  const isLeft = ({ source }: Case): boolean =>
    !plan.takesOut(providerOf(source) ?? source.node, form) && !plan.takesOut(source.node, form);
  // A body may be adapted where it is made, on its way to a send that others share.
  const wasAdapted = ({ source }: Case): boolean =>
    form === "adaptive" && source.trail.some(isAdapterCall);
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
        .filter((one) => isLeft(one) && !wasAdapted(one))
        .map((one) => ({ ...one, key, path })),
    ),
  );
}

/** The request for each value that a choice may give the key, as in `isOld(model) ? 0.2 : undefined`. */
export function armsOf({ source, request }: Sampled): Request[] {
  const values = isWritten(source) ? valuesAt(source) : [];
  const sent = values.filter((one) => !isNothing(one));
  return sent.length < values.length ? sent.map((one) => narrowedTo(request, one)) : [request];
}

/** Whether a test of the model takes the key out again for this id. */
export function isDeletedFor({ request, path }: Sampled, id: string, { run }: Plan): boolean {
  const deletions = written(request, path).filter(
    ({ state, node }) => state === "absent" && /^(deletion|call)$/.test(node.kind),
  );
  return deletions.some(({ node }) => {
    const own = conditionsOf(node).filter(
      ({ test }) => !conditionsOf(request.root).some((one) => one.test === test),
    );
    return (
      own.length > 0 &&
      own.every(({ test, holds }) => holdsFor(test, id, run.policy.catalogue) === holds)
    );
  });
}

/** Removes every write of the key, if each goes only to requests that must not have it. */
export function removal(
  { request, path }: Sampled,
  { run }: Plan,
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
  return isOwn && mayEdit(request, run) && !findOrphan(edits) ? edits : undefined;
}

export function mayBeRejected({ key, source }: Sampled, model: Model): boolean {
  const amounts = source.state === "value" ? constantsIfSent(source) : undefined;
  if (!amounts) return refusesSampling(model);
  return amounts.some(
    (amount) => typeof amount === "number" && rejectsSampling(model, key, amount),
  );
}
