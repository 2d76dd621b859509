/** Where each kind of send is wrapped, and what stands in the way. */

import { dottedName } from "../../../analysis/idioms.js";
import { textOf } from "../../../analysis/names/program.js";
import type { AdapterPart } from "../../../dialects/dialect.js";
import type { Expression } from "../../../languages/core/forms.js";
import { unwrap } from "../../../languages/core/tree.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import type { AdapterOptions } from "../contract.js";
import { aiSdkWraps } from "./ai-sdk.js";
import { bodyWraps } from "./bodies.js";
import { langChainWraps } from "./langchain.js";
import { type Step, wrapRequest } from "./step.js";

const STEPS: Partial<Record<AdapterPart, (send: Send, options: AdapterOptions) => Step[]>> = {
  sdk: sdkWraps,
  body: bodyWraps,
  converse: (send) => [wrapRequest(send, "adaptConverse", ["converse"])],
  "invoke-model": (send) => [wrapRequest(send, "adaptInvokeModel", ["invoke-model"])],
  "ai-sdk": aiSdkWraps,
  langchain: langChainWraps,
};

export function stepsFor(send: Send, options: AdapterOptions): Step[] {
  const [{ adapter, name }] = send.dialects;
  const steps = adapter && STEPS[adapter];
  return (
    steps?.(send, options) ?? [
      { code: "no-adapter", message: `no adapter knows ${name}`, at: send.node },
    ]
  );
}

const TOOL_RUNNER: Obstacle = {
  code: "model-switches",
  message: "a tool runner may be given another model after the adapter has run",
  help: "Choose the thinking setting by the model wherever the runner's model is set.",
};

/** Wrapping the resource changes one line, and leaves the request's types as they are checked. */
function sdkWraps(send: Send): Step[] {
  const method = unwrap(send.node);
  if (/(^|\.)toolRunner$/.test(dottedName(method))) return [{ ...TOOL_RUNNER, at: method }];
  if (method.kind !== "access" || isOptionalChain(method)) {
    return [wrapRequest(send, "adaptRequest", ["body"])];
  }
  return [{ node: method.object, through: "adapted", parts: ["sdk"] }];
}

/** A call around a part of such a chain would end it early. */
function isOptionalChain(node: Expression): boolean {
  const before =
    node.kind === "access" ? node.object : node.kind === "call" ? node.callee : undefined;
  if (!before) return false;
  return /^\s*\?\./.test(textOf(node).slice(before.end - node.start)) || isOptionalChain(before);
}
