/** The ways in which code, or a framework on its behalf, forces a tool apart from the request's own keys. */

import { originsOf } from "../../analysis/names/origin.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Expression } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import { oldPinAt } from "../pins.js";
import { isSendsCall } from "../sends/find.js";
import { stepCallbacksOf } from "../sends/model-objects.js";
import { thinkingCases } from "./cases.js";
import { type Request, isWritten, written } from "./request.js";
import { type Hazard, getsOutOfView, takesUnseen } from "./unseen.js";

const isOtherVendors = (node: Expression): boolean =>
  node.kind === "call" &&
  originsOf(node.callee).every(
    (one) => one.kind === "library" && /openai|google|ollama|mistral|groq/.test(one.module),
  );

function thinksSometimes(request: Request): boolean {
  const types = new Set(thinkingCases(request).map(({ type }) => type));
  return types.has("absent") && (types.has("enabled") || types.has("adaptive"));
}

const isOwn = (node: Expression, { root }: Request): boolean => node === root;

export const FORCED_TOOLS: Hazard[] = [
  {
    words: /\btool_choice\W{1,30}(?:dict\()?type\W{1,9}(?:any|tool)\b/,
    reach: "files that name it",
    isOpenTo: (request) =>
      !!request.dialect.toolChoice && takesUnseen(request, request.dialect.toolChoice),
    isUnseen: (node) => !isSendsCall(node) && getsOutOfView(node),
  },
  // Beside a thinking setting, LangChain lets the model choose.
  {
    words:
      /\.with_?structured_?output\((?![^]{0,200}json_?schema["'])|\.bind_?tools\([^]{0,300}?tool_?choice\W{1,4}(?!auto|none)\w|\btoolStrategy\(|\btool_choice["']?\s*[:=]\s*["'](?!auto|none)\w/i,
    isOpenTo: (request) =>
      request.dialect.adapter === "langchain" &&
      (!written(request, request.dialect.thinking).every(isWritten) || thinksSometimes(request)),
    isUnseen: (node, request) =>
      (!isSendsCall(node) || thinksSometimes(request)) && !isOtherVendors(node),
  },
  // The installed release may be older than the model that a request moves to.
  {
    words: /\b(?:output|result)_type=(?!str\b|(?:\w+\.)*(?:Native|Prompted|Text)Output\b)/,
    isOpenTo: (request, run) =>
      request.dialect.adapter === "pydantic-ai" && run.movedIds(request).length > 0,
    isUnseen: () => true,
  },
  {
    words: /\btoolChoice\W+(?:required|type\W+tool)\b/,
    isOpenTo: (request, run) =>
      run.movedIds(request).length > 0 && stepCallbacksOf(request.root, request.context).length > 0,
    isUnseen: (node, { root, context }) =>
      stepCallbacksOf(root, context).some(
        (step) => step.state === "unknown" || isWithin(node, step.node),
      ),
  },
  {
    words: /\bstructuredOutputMode\W+jsonTool\b/,
    isOpenTo: ({ dialect, send }) =>
      !!send?.call && !!dialect.forcesToolForSchema?.asked.test(textOf(send.call)),
    isUnseen: (node, request) =>
      written(request, ["providerOptions", "anthropic", "structuredOutputMode"]).some((one) =>
        isWithin(one.node, node),
      ),
  },
  // The Java SDK's short form.
  {
    words: /\.toolToolChoice\(/,
    isOpenTo: () => true,
    isUnseen: (node, { root }) => inSameFunction(node, root),
  },
  // Instructor patches a client.
  {
    words: /\bresponse_model=/,
    isOpenTo: (request) => !/Mode\.\w*JSON/.test(moduleOf(request.root).text),
    isUnseen: isOwn,
  },
  // LiteLLM, for a model that its release does not know. The effort `xhigh` came with Claude 4.7.
  {
    words: /\bresponse_format=/,
    isOpenTo: ({ dialect: { adapter, library }, root }) =>
      adapter === "litellm" && !!oldPinAt(root, library, "xhigh"),
    isUnseen: isOwn,
  },
];
