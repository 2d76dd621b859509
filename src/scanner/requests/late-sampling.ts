/** The sampling values that a library adds to a request after the place where it counts as sent. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { statementOf } from "../../analysis/control.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { withinSteps } from "../../analysis/fuel.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { originsOf } from "../../analysis/names/origin.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import type { Expression } from "../../languages/core/forms.js";
import { SAMPLING_KEYS } from "../../models/sampling.js";
import { OTHER_VENDOR } from "../../project/vendors.js";
import type { Run } from "../run.js";
import { sendOn } from "../sends/find.js";
import { makesObject } from "../sends/later-models.js";
import { entryOf } from "../sites/settings.js";
import { type Request, isWritten, written } from "./request.js";
import { type Hazard, unseenAround } from "./unseen.js";
import { constantsAt } from "./values.js";

const STEPS = 10_000;

const FRAMEWORK = /langchain|langgraph|pydantic_ai|strands/;

const mayBeNumber = (value: Expression): boolean =>
  trace(value, [], NEARBY).some(
    ({ state, node }) =>
      state === "unknown" || (node.kind === "literal" && typeof node.value === "number"),
  );

const isFrameworks = (object: Expression): boolean =>
  originsOf(object).some((one) => one.kind === "library" && FRAMEWORK.test(one.module));

/** It ends in a call of the framework's that is no send, and so was judged nowhere. */
const goesToFramework = (value: Expression): boolean =>
  flowOf(value, "near").routes.some(
    (route) =>
      route.end.kind === "argument" &&
      !isIdle(route) &&
      !sendOn(route) &&
      isFrameworks(route.end.call.callee),
  );

/** `model.temperature = 1`, and `model.update_config(temperature=1)`. */
function reachesObject(key: Expression): boolean {
  const { parent } = key;
  if (!parent || OTHER_VENDOR.test(textOf(statementOf(key)))) return false;
  if (parent.kind === "entry") return mayBeNumber(parent.value) && goesToFramework(parent.value);
  if (parent.kind !== "access" || bindingOf(parent)) return false;
  const value = assignmentTo(parent)?.value;
  const isOwnRecord = trace(parent.object, [], NEARBY).every(({ state }) => state === "value");
  return !!value && mayBeNumber(value) && !isOwnRecord;
}

const ON_OBJECTS: Hazard = {
  words: /\b(?:temperature|top_?[pk])\b/i,
  isOpenTo: ({ send }) => !!send && makesObject(send),
  isUnseen: (key) => !!withinSteps(STEPS, () => reachesObject(key)),
};

/** A proxy's callers name a deployment in place of a model, and their keys go over its own. */
function sampledByCallers(deployment: Request, { survey }: Run): Expression[] {
  const { file, program } = homeOf(deployment.root);
  if (written(deployment, ["litellm_params", "additional_drop_params"]).some(isWritten)) return [];
  const names = written(deployment, ["model_name"]).flatMap((one) => constantsAt(one) ?? []);
  const isOwn = (model: Expression): boolean =>
    trace(model, [], NEARBY).some(
      ({ node }) => node.kind === "literal" && names.includes(node.value),
    );
  return survey
    .samplingFiles(file.path)
    .flatMap((path) => program.open(path)?.modules ?? [])
    .flatMap(({ body }) => body.nodes?.filter((node) => node.kind === "record") ?? [])
    .flatMap((record) => {
      const model = entryOf(record, "model")?.value;
      const sampled = model ? SAMPLING_KEYS.flatMap((key) => entryOf(record, key) ?? []) : [];
      return sampled
        .filter(({ value }) =>
          withinSteps(STEPS, () => model && mayBeNumber(value) && isOwn(model)),
        )
        .map(({ key }) => key);
    });
}

export function lateSampling(request: Request, run: Run): Expression[] {
  const isProxys = !!request.dialect.knownReader && !!moduleOf(request.root).language.data;
  return isProxys ? sampledByCallers(request, run) : unseenAround(request, [ON_OBJECTS], run);
}
