/** What each send needs of the template, and the call that wraps it. */

import { trace } from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { flowOf } from "../../../analysis/forward/flow.js";
import type { Route } from "../../../analysis/forward/route.js";
import { callOf, dottedName, isSerialiser } from "../../../analysis/idioms.js";
import { bindingOf } from "../../../analysis/names/bindings.js";
import { textOf } from "../../../analysis/names/program.js";
import { isIdle } from "../../../analysis/ownership.js";
import type { AdapterPart } from "../../../dialects/dialect.js";
import { LITELLM_ROUTER } from "../../../dialects/frameworks.js";
import { call, source, verbatim } from "../../../edits/code.js";
import type { Edit, Needed } from "../../../languages/core/edits.js";
import type { Expression } from "../../../languages/core/forms.js";
import { enclosing, keyOf, wrapped } from "../../../languages/core/tree.js";
import type { Send } from "../../../scanner/sends/send.js";
import { oldPin } from "../pins.js";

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

export const partOf = ({ dialects: [usual] }: Send): AdapterPart | undefined => usual.adapter;

export function functionFor(send: Send): string | undefined {
  const part = partOf(send);
  return part && FUNCTIONS[part];
}

export const isRouters = ({ dialects: [usual] }: Send): boolean => usual === LITELLM_ROUTER;

/** It has no option for the effort. */
export const isOldChatAnthropic = ({ node, dialects: [{ adapter, library }] }: Send): boolean =>
  adapter === "langchain" && dottedName(node).endsWith("ChatAnthropic") && !!oldPin(library, node);

export function partsFor(send: Send): string[] {
  const part = partOf(send) ?? "";
  const name = dottedName(send.node);
  const isHandedOn = part !== "body" && !callOf(wrapped(send.node));
  const extras = {
    batches: part === "sdk" && /\bbatches\b/.test(name),
    json: part === "body" && mayBeText(send),
    deployments: isRouters(send),
    "old-langchain": isOldChatAnthropic(send),
    // The SDK's `create` and `stream`, and all of boto3, are plain functions to begin with.
    async: isHandedOn && /(\b|_)(acompletion|acreate|count_tokens|parse|run)(\b|_)/.test(name),
  };
  return [part, ...Object.entries(extras).flatMap(([flag, isOn]) => (isOn ? [flag] : []))];
}

function mayBeText({ node }: Send): boolean {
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
export function withTwins(send: Send): Send[] {
  const { node } = send;
  const uses = partOf(send) === "body" ? (bindingOf(node)?.references ?? []) : [];
  const isTwin = (use: Expression): boolean =>
    use !== node &&
    enclosing(use, "function") === enclosing(node, "function") &&
    use.parent?.kind === "call" &&
    isSerialiser(use.parent) &&
    !flowOf(use.parent, "near").routes.every(isIdleText);
  return [send, ...uses.filter(isTwin).map((use) => ({ ...send, node: use }))];
}

/** Its length is a harmless read, but may be sent as a header. */
function isIdleText(route: Route): boolean {
  const { end } = route;
  return isIdle(route) && !(end.kind === "argument" && dottedName(end.call.callee) === "len");
}

export function wrapOf(send: Send, name: string, needs: Needed[]): Edit {
  const { node, model } = send;
  const apart = partOf(send) === "body" && model ? [verbatim(textOf(model))] : [];
  const code = call({ kind: "verbatim", text: name, needs }, source(node), ...apart);
  return { kind: "replace", node, code };
}
