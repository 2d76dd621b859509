/** Requests that go to a library which no dialect knows. Only their model and sampling values can be told. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { originsOf } from "../../analysis/names/origin.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isHarmless } from "../../analysis/ownership.js";
import { ANY_ITEM, type KeyPath } from "../../analysis/paths.js";
import type { Call, Expression, Span } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { walk } from "../../languages/core/tree.js";
import type { Catalogue, Model } from "../../models/catalogue.js";
import { SAMPLING_KEYS, refusesSampling, rejectsSampling } from "../../models/sampling.js";
import { isSendsCall } from "../sends/find.js";

const STEPS = 3000;
/** A tracker or a database is given a model and a temperature too. */
const CLIENT_NAME = /anthropic|claude|bedrock|llm|\bLM$|chat|completion|model$|agent$/i;

export const isUnknownClient = (call: Call): boolean =>
  CLIENT_NAME.test(dottedName(call.callee)) &&
  !isHarmless(call) &&
  !isSendsCall(call) &&
  originsOf(call.callee).some(
    ({ kind }) => kind === "library" || (kind === "global" && moduleOf(call).language.nominalTypes),
  );

const literalsAt = (nodes: Expression[], path: KeyPath): unknown[] =>
  nodes
    .flatMap((node) => trace(node, path, NEARBY))
    .flatMap(({ state, node }) =>
      state === "value" && node.kind === "literal" ? [node.value] : [],
    );

const PLACES = [[], ["generation_kwargs"], ["model_kwargs"], ["params"], ["config"]];

export function rejectedKeyOf(call: Call, model: Model): string | undefined {
  const isRejected = (key: (typeof SAMPLING_KEYS)[number]): boolean =>
    PLACES.flatMap((place) => literalsAt(plainArguments(call), [...place, key])).some(
      (amount) => typeof amount === "number" && rejectsSampling(model, key, amount),
    );
  return refusesSampling(model) ? SAMPLING_KEYS.find(isRejected) : undefined;
}

function rejectionAt(call: Call, catalogue: Catalogue): string | undefined {
  const args = plainArguments(call);
  const paths = [[], ["model"], ["model_id"], ["model_name"], ["id"], ["models", ANY_ITEM]];
  for (const id of paths.flatMap((path) => literalsAt(args, path))) {
    const identity = typeof id === "string" && !/\s/.test(id) ? catalogue.identify(id) : undefined;
    const key = identity?.kind === "claude" && rejectedKeyOf(call, identity.model);
    if (key && isUnknownClient(call))
      return `This library is not known, so the request was not checked, and ${identity.model.id} rejects its ${key}.`;
  }
  return undefined;
}

export function sampledCalls(module: Module, catalogue: Catalogue): (Span & { message: string })[] {
  const found: ReturnType<typeof sampledCalls> = [];
  if (!/temperature|top_?[pk]\b/i.test(module.text)) return found;
  walk(module.body, (node) => {
    if (node.kind !== "call" || !CLIENT_NAME.test(dottedName(node.callee))) return;
    const message = withFreshFuel(() => withinSteps(STEPS, () => rejectionAt(node, catalogue)));
    if (message) found.push({ start: node.start, end: node.end, message });
  });
  return found;
}
