/** Requests that have a dialect's shape, and that its edit could still break. */

import type { Doubt, Path } from "./dialect.js";

export const CHAT_COMPLETIONS: Doubt = {
  code: "spelling-unconfirmed",
  elsewhere: true,
  reason: "the OpenAI-compatible endpoint does not document adaptive thinking or effort",
  applies: ({ urls }) => urls.some((url) => url.includes("/chat/completions")),
};

export const CAMEL_CASE: Doubt = {
  code: "spelling-unconfirmed",
  reason:
    "maxTokens is not a key of the API, and the call that takes it is not in view, so the key for effort is not known",
  applies: (request) => !request.confirmed && /^[mM]axT/.test(request.keyAt(["max_tokens"]) ?? ""),
};

/** Where a body, and the AI SDK's options, name the models that a gateway tries after the first. */
export const FALLBACKS_OF_BODY: Path[] = [["fallbacks"], ["fallback_models"], ["fallback_model"]];
export const FALLBACKS_OF_GATEWAY: Path = ["providerOptions", "gateway", "models"];

export function fallbacksAt(...paths: Path[]): Doubt {
  return {
    code: "model-switches",
    reason: "the library may send the same setting to another model",
    applies: (request) => paths.some((path) => request.keyAt(path)),
    modelsAt: paths,
  };
}

export const ROUTER_GROUP: Doubt = {
  code: "model-switches",
  reason: "a router's model is the name of a group, which may stand for any model",
  applies: () => true,
};

export const DEFAULTS_OF_CALLS: Doubt = {
  code: "limit-changes",
  reason: "the budget is added to the limits of calls that are not in view",
  applies: () => true,
};

export const OUTPUT_BY_FORCED_TOOL: Doubt = {
  code: "forces-tool",
  reason: "on Bedrock and Vertex, only a budget keeps response_format off a forced tool",
  applies: (request) =>
    !!request.keyAt(["response_format"]) &&
    (request.isModelOpen || request.modelIds.some((id) => !/^(anthropic\/|claude)/.test(id))),
};

/** `init_chat_model` picks the class by the provider, or failing that by how the id starts. */
export const OTHER_CHAT_CLASS: Doubt = {
  code: "spelling-unconfirmed",
  reason:
    "it goes to another class than ChatAnthropic, which may send the effort under a key that the API refuses",
  applies: (request) =>
    request.keyAt(["model_provider"])
      ? request.valuesAt(["model_provider"]).join() !== "anthropic"
      : request.modelIds.some((id) => /claude/i.test(id) && !/^(anthropic:|claude)/i.test(id)),
};

export const APPLICATION_PROFILE: Doubt = {
  code: "spelling-unconfirmed",
  reason:
    'only the budget tells the provider that this profile is Claude, so thinking would stop; set modelFamily: "anthropic" and edit it by hand',
  applies: ({ modelIds }) => modelIds.some((id) => id.includes(":application-inference-profile/")),
};
