/** LangChain, LiteLLM, Pydantic AI, the Claude Agent SDK and other frameworks. */

import { converseKeys } from "./bedrock.js";
import type { Dialect } from "./dialect.js";
import { fallbacksAt, OTHER_CHAT_CLASS, OUTPUT_BY_FORCED_TOOL, ROUTER_GROUP } from "./doubts.js";
import { messagesKeys, passedThrough, samplingKeys } from "./messages.js";
import { NO_SAMPLING, optionKeys } from "./options.js";

const langChain = {
  name: "LangChain",
  adapter: "langchain",
  receivers: /(^|\.)ChatAnthropic$/,
  model: [["model"], ["model_name"], ["model_id"]],
  modelArgument: 0,
  betas: [
    ["betas"],
    ["default_headers", "anthropic-beta"],
    ["clientOptions", "defaultHeaders", "anthropic-beta"],
  ],
  toolChoice: undefined,
} satisfies Partial<Dialect>;

const CHAT_ANTHROPIC: Dialect[] = [
  {
    ...messagesKeys(),
    ...langChain,
    languages: ["javascript"],
    effort: ["outputConfig", "effort"],
    sampling: samplingKeys([], ["invocationKwargs"]),
    samplesByDefault: {
      key: "top_k",
      before: { ecosystem: "npm", name: "@langchain/anthropic", since: { adaptive: ["1.0.0"] } },
    },
    library: {
      ecosystem: "npm",
      name: "@langchain/anthropic",
      since: { adaptive: ["1.3.15"], display: ["1.3.27"], xhigh: ["1.3.27"] },
    },
  },
  {
    ...messagesKeys(),
    ...langChain,
    languages: ["python"],
    effort: ["effort"],
    sampling: samplingKeys([], ["model_kwargs"]),
    otherEfforts: [
      ["reasoning_effort"],
      ["output_config", "effort"],
      ["model_kwargs", "output_config", "effort"],
    ],
    library: { ecosystem: "pypi", name: "langchain-anthropic", since: { adaptive: ["1.3.0"] } },
  },
];

const LANGCHAIN: Dialect[] = [
  ...CHAT_ANTHROPIC,
  ...CHAT_ANTHROPIC.map((dialect) => ({
    ...dialect,
    receivers: /(^|\.)init_?chat_?model$/i,
    doubts: [OTHER_CHAT_CLASS],
  })),
  {
    ...passedThrough("model_kwargs"),
    ...langChain,
    languages: ["python"],
    receivers: /(^|\.)(ChatAnthropic(Vertex)?|ChatBedrock)$/,
    otherEfforts: [["effort"], ["output_config", "effort"]],
  },
  {
    ...passedThrough("invocationKwargs"),
    ...langChain,
    languages: ["javascript"],
    otherEfforts: [["outputConfig", "effort"]],
  },
  {
    ...messagesKeys(),
    name: "LangChain's bind",
    languages: ["python"],
    receivers: /\.bind$/,
    chainedOn: /\b(ChatAnthropic|ChatBedrockConverse|init_chat_model)\)?$/,
    toolChoice: undefined,
    unconfirmed: "no adapter knows bind, and its key for the effort is not confirmed",
    passesOn: /claude/,
  },
  {
    ...optionKeys("thinking"),
    name: "LangChain",
    receivers: /\.with_?structured_?output$/i,
    chainedOn: /\b(ChatAnthropic|ChatBedrockConverse)\)*$/,
    model: [],
    sampling: NO_SAMPLING,
    // Beside a thinking setting, ChatAnthropic lets the model choose.
    forcesToolUnless:
      /json_?schema["']|prompt_prefill|supports_?tool_?choice|^(?![^]*additional_?model)[^]*\bthinking\b/i,
    unconfirmed: "it takes no setting",
    passesOn: /claude/,
  },
];

const liteLlmKeys = {
  name: "LiteLLM",
  adapter: "litellm",
  modelArgument: 0,
  otherEfforts: [["reasoning_effort"]],
  // 1.82.6 knows only Claude 4.6 to take adaptive thinking.
  effortAsBudget: {
    name: "reasoning_effort",
    at: ["reasoning_effort"],
    library: { ecosystem: "pypi", name: "litellm", since: { adaptive: ["1.83.0"] } },
  },
  limit: [["max_tokens"], ["max_completion_tokens"]],
  limitWhenUnset: 4096,
  doubts: [fallbacksAt(["fallbacks"], ["context_window_fallback_dict"]), OUTPUT_BY_FORCED_TOOL],
  // 1.82.6 is the oldest release that is known to pass `output_config` on, and it refuses `xhigh`.
  library: {
    ecosystem: "pypi",
    name: "litellm",
    since: { adaptive: ["1.82.6"], xhigh: ["1.83.0"] },
  },
} satisfies Partial<Dialect>;

export const LITELLM_ROUTER: Dialect = {
  ...messagesKeys(),
  ...liteLlmKeys,
  languages: ["python"],
  receivers: /(^|\.|_)[rR]outer\.a?completion$/,
  clientDefaults: ["default_litellm_params"],
  doubts: [ROUTER_GROUP],
};

const LITELLM: Dialect[] = [
  LITELLM_ROUTER,
  {
    ...messagesKeys(),
    ...liteLlmKeys,
    languages: ["python"],
    receivers: /(^|\.)(a?completion|a?create|batch_completion|a?completion_with_retries)$/,
    importedFrom: /^litellm\b/,
  },
  {
    ...messagesKeys(),
    ...liteLlmKeys,
    languages: ["python"],
    receivers: /(^|\.)_?litellm\.a?completion$/,
  },
  {
    ...messagesKeys("litellm_params"),
    name: "LiteLLM",
    standalone: true,
    knownReader: true,
    limitWhenUnset: liteLlmKeys.limitWhenUnset,
    otherEfforts: [["litellm_params", "reasoning_effort"]],
  },
];

function pydanticAi(settings: string): Dialect[] {
  const common = {
    name: "Pydantic AI",
    adapter: "pydantic-ai",
    importedFrom: /^pydantic_ai\b/,
    languages: ["python"],
    receivers: /(^|\.)(Agent|AnthropicModel|BedrockConverseModel|run|run_sync|run_stream|iter)$/,
    model: [["model"], ["model_name"]],
    modelArgument: 0,
    modelObjectKey: "model_name",
  } satisfies Partial<Dialect>;
  const own = /(^|\.)(Agent|AnthropicModel|BedrockConverseModel)$/;
  const anthropic: Dialect = {
    ...common,
    thinking: [settings, "anthropic_thinking"],
    budgetKeys: ["budget_tokens"],
    effort: [settings, "anthropic_effort"],
    limit: [[settings, "max_tokens"]],
    sampling: samplingKeys([settings]),
    betas: [
      [settings, "anthropic_betas"],
      [settings, "extra_headers", "anthropic-beta"],
    ],
    library: {
      ecosystem: "pypi",
      name: "pydantic-ai",
      since: { adaptive: ["1.56.0"], xhigh: ["1.84.0"] },
    },
  };
  return [
    { ...anthropic, receivers: own },
    // The first argument of `run` is the prompt.
    { ...anthropic, modelArgument: undefined, defaultsFrom: /\bAgent\)?(\[.*\])?\)?$/ },
    {
      ...common,
      ...converseKeys([settings, "bedrock_additional_model_requests_fields"], [[settings]]),
      receivers: own,
    },
  ];
}

const agentSdk = {
  name: "the Claude Agent SDK",
  convertsBudget: true,
  importedFrom: /claude[-_](agent[-_]sdk|code)/,
  sampling: samplingKeys(),
  betas: [],
} satisfies Partial<Dialect>;

const AGENT_SDK: Dialect[] = [
  {
    ...agentSdk,
    languages: ["javascript"],
    receivers: /(^|\.)query$/,
    thinking: ["options", "thinking"],
    budgetKeys: ["budgetTokens"],
    model: [["options", "model"]],
    effort: ["options", "effort"],
    doubts: [fallbacksAt(["options", "fallbackModel"])],
  },
  {
    ...agentSdk,
    languages: ["python"],
    receivers: /(^|\.)ClaudeAgentOptions$/,
    thinking: ["thinking"],
    budgetKeys: ["budget_tokens"],
    model: [["model"]],
    effort: ["effort"],
    doubts: [fallbacksAt(["fallback_model"])],
    library: {
      ecosystem: "pypi",
      name: "claude-agent-sdk",
      since: { adaptive: ["0.1.57"], display: ["0.1.65"], xhigh: ["0.1.74"] },
    },
  },
];

const STRANDS: Dialect = {
  ...passedThrough("params"),
  name: "Strands",
  languages: ["python"],
  receivers: /(^|\.)AnthropicModel$/,
  importedFrom: /^strands\b/,
  adapter: "strands",
  model: [["model_id"]],
  otherEfforts: [],
  sampling: samplingKeys(["params"]),
  betas: [["params", "extra_headers", "anthropic-beta"]],
  toolChoice: ["params", "tool_choice"],
};

const LLAMA_INDEX: Dialect = {
  ...messagesKeys(),
  name: "LlamaIndex",
  languages: ["python"],
  standalone: true,
  thinking: ["thinking_dict"],
  effort: ["additional_kwargs", "output_config", "effort"],
  unconfirmed: "LlamaIndex sends a temperature of its own unless thinking is manual",
};

const CREW_AI: Dialect = {
  ...messagesKeys(),
  name: "CrewAI",
  languages: ["python"],
  receivers: /(^|\.)LLM$/,
  importedFrom: /^crewai\b/,
  modelArgument: 0,
  unconfirmed: "CrewAI is not known to take an effort",
  passesOn: /^(?!openrouter)/,
};

export const FRAMEWORK_DIALECTS: Dialect[] = [
  STRANDS,
  LLAMA_INDEX,
  CREW_AI,
  ...LANGCHAIN,
  ...LITELLM,
  ...pydanticAi("model_settings"),
  ...pydanticAi("settings"),
  ...AGENT_SDK,
];

/** The names under which a framework's object takes its model. */
export const MODEL_KEYS = ["model", "model_id", "model_name"];
