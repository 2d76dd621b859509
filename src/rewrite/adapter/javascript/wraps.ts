/** Where each kind of send is wrapped, and what stands in the way. */

import { textOf } from "../../../analysis/names/program.js";
import type { AdapterPart } from "../../../dialects/dialect.js";
import type { Expression } from "../../../languages/core/forms.js";
import { unwrap } from "../../../languages/core/tree.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { AdapterOptions, Step } from "../contract.js";
import { batchParts, unknownSend } from "../steps.js";
import { aiSdkWraps } from "./ai-sdk.js";
import { bodyWraps, wrapBody, wrapRequest } from "./bodies.js";
import { fallbackObstacles } from "./fallbacks.js";
import { langChainWraps } from "./langchain.js";

const STEPS: Partial<Record<AdapterPart, (send: Send) => Step[]>> = {
  sdk: sdkWraps,
  body: bodyWraps,
  converse: (send) => [wrapRequest(send, "adaptConverse", ["converse"])],
  "invoke-model": (send) => [wrapRequest(send, "adaptInvokeModel", ["invoke-model"])],
  "ai-sdk": aiSdkWraps,
  langchain: langChainWraps,
};

export function stepsOf(send: Send, options: AdapterOptions): Step[] {
  const [{ adapter }] = send.dialects;
  const steps = (adapter && STEPS[adapter]) ?? unknownSend;
  return [...fallbackObstacles(send, options), ...steps(send)];
}

/** Wrapping the resource changes one line, and leaves the request's types as they are checked. */
function sdkWraps(send: Send): Step[] {
  const method = unwrap(send.node);
  if (method.kind !== "access" || isOptionalChain(method)) {
    return [wrapBody(send)];
  }
  return [{ node: method.object, name: "adapted", parts: ["sdk", ...batchParts(send)] }];
}

/** A call around a part of such a chain would end it early. */
function isOptionalChain(node: Expression): boolean {
  const before =
    node.kind === "access" ? node.object : node.kind === "call" ? node.callee : undefined;
  if (!before) return false;
  return /^\s*\?\./.test(textOf(node).slice(before.end - node.start)) || isOptionalChain(before);
}
