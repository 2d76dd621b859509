/** What each send needs of the template, and the call that wraps it. */

import { isNothing, trace } from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { flowOf } from "../../../analysis/forward/flow.js";
import type { Route } from "../../../analysis/forward/route.js";
import {
  callOf,
  callOn,
  dottedName,
  isSerialiser,
  keywordArguments,
} from "../../../analysis/idioms.js";
import { bindingOf } from "../../../analysis/names/bindings.js";
import { isIdle } from "../../../analysis/ownership.js";
import { homeFunctionOf } from "../../../analysis/places.js";
import type { AdapterPart } from "../../../dialects/dialect.js";
import type { Expression } from "../../../languages/core/forms.js";
import { keyOf, wrapped } from "../../../languages/core/tree.js";
import { serialiserOf } from "../../../scanner/sends/http.js";
import type { Send } from "../../../scanner/sends/send.js";
import { entryOf } from "../../../scanner/sites/settings.js";
import type { Step } from "../contract.js";
import { batchParts, isRepeatableAt, modelOutOfReach, unknownSend } from "../steps.js";
import { isOldChatAnthropic, isRouters, partOf } from "./obstacles/common.js";
import { obstaclesOfLibrary } from "./obstacles/index.js";

const FUNCTIONS: Partial<Record<AdapterPart, string>> = {
  sdk: "adapted",
  body: "adapt_body",
  converse: "adapted_converse",
  "invoke-model": "adapted_invoke_model",
  langchain: "adapted_langchain",
  litellm: "adapted_litellm",
  "pydantic-ai": "adapted_pydantic_ai",
  strands: "adapted_strands",
};

function partsFor(send: Send): string[] {
  const part = partOf(send) ?? "";
  const name = dottedName(send.node);
  const isHandedOn = part !== "body" && !callOf(wrapped(send.node));
  const extras = {
    batches: part === "sdk" && batchParts(send).length > 0,
    json: part === "body" && mayBeText(send),
    deployments: isRouters(send),
    "old-langchain": isOldChatAnthropic(send),
    // The SDK's `create` and `stream`, and all of boto3, are plain functions to begin with.
    async: isHandedOn && /(\b|_)(acompletion|acreate|count_tokens|parse|run)(\b|_)/.test(name),
  };
  return [part, ...Object.entries(extras).flatMap(([flag, isOn]) => (isOn ? [flag] : []))];
}

/** The adapter reads plain dicts. Where a serialiser may be given an object, its text is adapted. */
function wrappedPart(body: Expression): Expression {
  const serialiser = serialiserOf(body);
  const options = serialiser && keywordArguments(serialiser);
  const readsObjects = ["default", "cls"].some((key) => entryOf(options, key));
  const isPlain = (path: string[]): boolean =>
    trace(body, path, NOWHERE).every((one) => one.node.kind === "record" || isNothing(one));

  if (serialiser && serialiser === callOn(body)) return serialiser;
  return serialiser && readsObjects && ![[], ["thinking"], ["output_config"]].every(isPlain)
    ? serialiser
    : body;
}

function mayBeText({ node }: Send): boolean {
  if (wrappedPart(node) !== node) return true;
  const { parent } = wrapped(node);
  if (parent?.kind === "call" && isSerialiser(parent)) return false;
  if (parent?.kind === "entry" && keyOf(parent) === "json") return false;
  return trace(node, [], NOWHERE).some(
    (one) =>
      one.node.kind !== "record" ||
      one.trail.some((step) => step.kind === "call" && isSerialiser(step)),
  );
}

/** A body is also serialised to be signed or measured, and must then be the one that is sent. */
function withTwins(send: Send): Expression[] {
  const { node } = send;
  const uses = partOf(send) === "body" ? (bindingOf(node)?.references ?? []) : [];
  const isTwin = (use: Expression): boolean =>
    use !== node &&
    homeFunctionOf(use) === homeFunctionOf(node) &&
    use.parent?.kind === "call" &&
    isSerialiser(use.parent) &&
    !flowOf(use.parent, "near").routes.every(isIdleText);
  return [node, ...uses.filter(isTwin)].map(wrappedPart);
}

/** Its length is a harmless read, but may be sent as a header. */
function isIdleText(route: Route): boolean {
  const { end } = route;
  return isIdle(route) && !(end.kind === "argument" && dottedName(end.call.callee) === "len");
}

export function stepsOf(send: Send): Step[] {
  const part = partOf(send);
  const name = part && FUNCTIONS[part];
  if (!name) return unknownSend(send);
  const parts = partsFor(send);
  const model = part === "body" ? send.model : undefined;
  const wraps = withTwins(send).map((node): Step =>
    model && !isRepeatableAt(model, node) ? modelOutOfReach(model) : { node, name, parts, model },
  );
  return [...obstaclesOfLibrary(send), ...wraps];
}
