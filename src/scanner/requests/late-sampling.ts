/** The sampling values that a library adds to a request after the place where it counts as sent. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY, NOWHERE } from "../../analysis/context.js";
import { ancestry } from "../../analysis/control.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName, methodCall, plainArguments } from "../../analysis/idioms.js";
import { assignmentTo } from "../../analysis/names/bindings.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { SAMPLING_KEYS } from "../../models/sampling.js";
import type { Run } from "../run.js";
import { sendOn } from "../sends/find.js";
import { makesObject } from "../sends/later-models.js";
import type { Send } from "../sends/send.js";
import { entryOf } from "../sites/settings.js";
import { type Request, isWritten, written } from "./request.js";
import { type Hazard, unseenAround } from "./unseen.js";
import { constantsAt } from "./values.js";

const STEPS = 10_000;

const FRAMEWORK = /langchain|pydantic_ai|strands/;

/** A parameter that is named for a model, and has no type or one that Claude's may have. */
const MAY_BE_CLAUDES =
  /^\w*(llm|model|chat|agent)\w*(: *(Base\w+|Agent\b.*|\w*(Anthropic|Bedrock)\w*))?$/i;

const mayBeNumber = (value: Expression): boolean =>
  trace(value, [], NEARBY).some(
    ({ state, node }) =>
      state === "unknown" || (node.kind === "literal" && typeof node.value === "number"),
  );

/** The object that the send makes, or one that is handed in beside its framework. */
const mayBeObjectOf = ({ call }: Send, object: Node): boolean =>
  trace(object as Expression, [], NOWHERE).some(
    ({ node, rest }) =>
      node === call ||
      (node.kind === "parameter" &&
        !rest.length &&
        FRAMEWORK.test(moduleOf(node).text) &&
        MAY_BE_CLAUDES.test(textOf(node))),
  );

/** `model.temperature = 1`, `model.update_config(temperature=1)`, and a function that is given both. */
function reachesObject({ parent }: Expression, send: Send): boolean {
  if (parent?.kind === "access") {
    const value = parent.notation === "dot" ? assignmentTo(parent)?.value : undefined;
    return !!value && mayBeNumber(value) && mayBeObjectOf(send, parent.object);
  }
  if (parent?.kind !== "entry" || !mayBeNumber(parent.value)) return false;
  return flowOf(parent.value, "near").routes.some((route) => {
    const call =
      route.end.kind === "argument" && !isIdle(route) && !sendOn(route) && route.end.call;
    const given = call ? [methodCall(call)?.object ?? [], plainArguments(call)].flat() : [];
    return given.some((one) => mayBeObjectOf(send, one));
  });
}

/** A client's hook, and LiteLLM's defaults for a provider, apply to every request. */
const FOR_ALL_REQUESTS =
  /\binterceptors\.request\.use$|\bmiddlewareStack\.add$|\bevents\.register$|^litellm\.\w*(Anthropic|Converse)\w*Config$/;

function isForAllRequests(key: Expression): boolean {
  const { parent } = key;
  const value =
    parent?.kind === "entry"
      ? parent.value
      : parent?.kind === "access" && assignmentTo(parent)?.value;
  return (
    !!value &&
    mayBeNumber(value) &&
    ancestry(key).some((node) => node.kind === "call" && FOR_ALL_REQUESTS.test(dottedName(node)))
  );
}

const words = /\b(?:temperature|top_?[pk])\b/i;

const LATE_VALUES: Hazard[] = [
  {
    words,
    isOpenTo: ({ send }) => !!send && makesObject(send),
    isUnseen: (key, { send }) => !!send && !!withinSteps(STEPS, () => reachesObject(key, send)),
  },
  {
    words,
    files: /interceptors\.request|middlewareStack|events\.register|litellm\.\w+Config\(/,
    reach: "package",
    isOpenTo: ({ dialect: { adapter = "" } }) =>
      /^(body|converse|invoke-model|litellm)$/.test(adapter),
    isUnseen: (key) => !!withinSteps(STEPS, () => isForAllRequests(key)),
  },
];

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
  return isProxys ? sampledByCallers(request, run) : unseenAround(request, LATE_VALUES, run);
}
