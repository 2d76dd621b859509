/** The Vercel AI SDK. It drops sampling values itself while thinking is on. */

import { someBelow } from "../languages/core/tree.js";
import type { Library } from "../project/pins/index.js";
import type { Dialect, Path } from "./dialect.js";
import {
  APPLICATION_PROFILE,
  DEFAULTS_OF_CALLS,
  FALLBACKS_OF_GATEWAY,
  fallbacksAt,
} from "./doubts.js";
import { samplingKeys } from "./messages.js";

/** Each may give a step another model, which gets the call's options too. */
export const STEP_CALLBACKS = ["prepareStep", "experimental_prepareStep", "prepareCall"];
const STEP_PATHS = STEP_CALLBACKS.map((key) => [key]);

/** A module that makes models, and the exports that do. */
export interface Provider {
  module: string;
  exports: string[];
  /** What its models send: a Messages body, a Converse body, or the call's own options. */
  kind: "messages" | "converse" | "gateway";
}

export const PROVIDERS: Provider[] = [
  { module: "@ai-sdk/anthropic", exports: ["anthropic", "createAnthropic"], kind: "messages" },
  {
    module: "@ai-sdk/google-vertex/anthropic",
    exports: ["vertexAnthropic", "createVertexAnthropic"],
    kind: "messages",
  },
  {
    module: "@ai-sdk/google-vertex/anthropic/edge",
    exports: ["vertexAnthropic", "createVertexAnthropic"],
    kind: "messages",
  },
  {
    module: "@ai-sdk/amazon-bedrock/anthropic",
    exports: ["bedrockAnthropic", "createBedrockAnthropic"],
    kind: "messages",
  },
  {
    module: "@ai-sdk/amazon-bedrock",
    exports: ["bedrock", "amazonBedrock", "createAmazonBedrock"],
    kind: "converse",
  },
  { module: "@ai-sdk/gateway", exports: ["gateway", "createGateway"], kind: "gateway" },
  { module: "ai", exports: ["gateway", "createGateway"], kind: "gateway" },
];

/** The options by which Bedrock's provider takes a budget. */
export const BEDROCK_KEYS = ["reasoningConfig", "additionalModelRequestFields"];

function release(provider: string, ...versions: string[]): Library {
  return { ecosystem: "npm", name: `@ai-sdk/${provider}`, since: { adaptive: versions } };
}

/** The first releases that leave sampling values out for a model. The first row that fits its id counts. */
const DROPS_SAMPLING: [RegExp, Library][] = [
  [/anthropic\.claude/, release("amazon-bedrock", "5.0.93")],
  [/^claude-opus-4-7/, release("anthropic", "2.0.75", "3.0.70")],
  [/^claude-opus-4-8/, release("anthropic", "2.0.80", "3.0.81")],
  [/^claude-fable-5/, release("anthropic", "2.0.81", "3.0.82")],
  [/^claude-sonnet-5/, release("anthropic", "2.0.85", "3.0.91", "4.0.4")],
  [/^claude-/, release("anthropic", "2.0.90", "3.0.101", "4.0.19")],
];

const common = {
  languages: ["javascript"],
  receivers: /(^|\.)((generate|stream)(Text|Object)|ToolLoopAgent|Experimental_Agent)$/,
  importedFrom: /^ai$|\/ai$/,
  standalone: true,
  adapter: "ai-sdk",
  budgetKeys: ["budgetTokens"],
  model: [["model"], ["modelId"]],
  modelObjectKey: "modelId",
  limit: [["maxOutputTokens"], ["maxTokens"]],
  addsBudgetToLimit: true,
  sampling: samplingKeys(),
  samplingUnlessKnown: { keys: samplingKeys([]), knownSince: DROPS_SAMPLING },
  toolChoiceUnlessKnown: ["toolChoice"],
  messages: ["messages"],
  samplesByDefault: {
    key: "temperature",
    before: { ecosystem: "npm", name: "ai", since: { adaptive: ["5.0.0"] } },
  },
} satisfies Partial<Dialect>;

function bedrock(provider: string): Dialect {
  const thinking = ["providerOptions", provider, "reasoningConfig"];
  return {
    ...common,
    name: "the AI SDK's Bedrock provider",
    thinking,
    effort: [...thinking, "maxReasoningEffort"],
    limitWhenUnset: 4096,
    doubts: [APPLICATION_PROFILE, fallbacksAt(...STEP_PATHS)],
    betas: [["providerOptions", provider, "anthropicBeta"]],
    library: {
      ecosystem: "npm",
      name: "@ai-sdk/amazon-bedrock",
      since: { adaptive: ["3.0.76", "4.0.50"], display: ["4.0.96"], xhigh: ["4.0.96"] },
    },
  };
}

/** The ids for which a release of the Anthropic provider turns a budget into adaptive thinking. */
export function convertedBy(from: (version: string) => boolean): RegExp | undefined {
  if (from("4.0.113")) return /claude-(opus|sonnet|haiku|fable)-(4-[78]|5)/;
  const converts =
    from("4.0.75") || (from("3.0.128") && !from("4.0.0")) || (from("2.0.109") && !from("3.0.0"));
  return converts ? /claude-(fable-5|[a-z]+-5-5)/ : undefined;
}

const anthropic: Dialect = {
  ...common,
  name: "the AI SDK",
  thinking: ["providerOptions", "anthropic", "thinking"],
  effort: ["providerOptions", "anthropic", "effort"],
  defaultBudget: 1024,
  freesToolChoiceFor: /(opus|sonnet)-5-5|fable-5-[12]/,
  forcesToolForSchema: {
    asked: /^(\w+\.)?(generate|stream)Object\b|\bOutput\.(object|array|choice)\(/,
    before: [
      [/(opus|sonnet)-5-5|fable-5-1/, release("anthropic", "2.0.109", "3.0.101", "4.0.19")],
      [/^claude-/, release("anthropic", "3.0.101", "4.0.19")],
    ],
  },
  ignoresBudget: ({ id }, isAtLeast) => !!convertedBy(isAtLeast)?.test(id),
  doubts: [fallbacksAt(FALLBACKS_OF_GATEWAY, ...STEP_PATHS)],
  betas: [
    ["headers", "anthropic-beta"],
    ["providerOptions", "anthropic", "anthropicBeta"],
  ],
  library: {
    ecosystem: "npm",
    name: "@ai-sdk/anthropic",
    since: {
      adaptive: ["2.0.59", "3.0.37"],
      display: ["2.0.75", "3.0.70"],
      xhigh: ["2.0.75", "3.0.70"],
    },
  },
};

/** Its result stands for the record that it is given. */
export const DEFAULT_SETTINGS = /(^|\.)defaultSettingsMiddleware$/;

/** `wrapLanguageModel` gives these settings to each call of the model, so that model is what is adapted. */
function asDefaults(dialect: Dialect, ...middleware: Path): Dialect {
  const inside = (path: Path): Path => [...middleware, "settings", ...path];
  return {
    ...dialect,
    receivers: /(^|\.)wrapLanguageModel$/,
    isCalledAs: ({ parent }) =>
      !!parent &&
      someBelow(parent, (node) => node.kind === "name" && DEFAULT_SETTINGS.test(node.name)),
    standalone: false,
    model: [["model"]],
    thinking: inside(dialect.thinking),
    effort: inside(dialect.effort),
    limit: dialect.limit?.map(inside),
    betas: [],
    samplingUnlessKnown: { keys: samplingKeys(inside([])), knownSince: DROPS_SAMPLING },
    toolChoiceUnlessKnown: undefined,
    doubts: [DEFAULTS_OF_CALLS],
  };
}

const CLAUDES = [anthropic, bedrock("bedrock"), bedrock("amazonBedrock")];

const OTHER_VENDORS = ["fireworks", "moonshotai", "deepseek", "zai", "zhipu", "minimax", "alibaba"];

export const AI_SDK_DIALECTS: Dialect[] = [
  ...CLAUDES,
  ...CLAUDES.flatMap((one) => [asDefaults(one, "middleware"), asDefaults(one, "middleware", "*")]),
  ...OTHER_VENDORS.map((vendor) => ({
    ...anthropic,
    name: `the AI SDK's ${vendor} provider`,
    thinking: ["providerOptions", vendor, "thinking"],
    marks: [["providerOptions"]],
    foreign: true,
  })),
  {
    ...anthropic,
    thinking: ["providerOptions", "*", "thinking"],
    budgetKeys: ["budgetTokens", "budget_tokens"],
    unconfirmed: "this provider's spelling of effort is not known",
  },
];
