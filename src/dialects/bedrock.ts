/** Bedrock's Converse API, and the libraries that wrap it. */

import type { Dialect, Path } from "./dialect.js";
import { messagesKeys, samplingKeys } from "./messages.js";

/** The Messages keys lie in `fields`. The sampling keys lie there or in `settings`. */
export function converseKeys(fields: Path, settings: Path[]): Omit<Dialect, "name" | "model"> {
  return {
    thinking: [...fields, "thinking"],
    budgetKeys: ["budget_tokens"],
    effort: [...fields, "output_config", "effort"],
    limit: settings.map((place) => [...place, "max_tokens"]),
    sampling: samplingKeys(...settings, fields),
    betas: [[...fields, "anthropic_beta"]],
  };
}

const FIELDS = ["additionalModelRequestFields"];

const converse: Dialect = {
  ...converseKeys(FIELDS, [["inferenceConfig"], []]),
  name: "Bedrock Converse",
  receivers: /(^|\.)(converse(_?stream)?|Converse(Stream)?Command)$/i,
  standalone: true,
  adapter: "converse",
  model: [["modelId"], ["model"]],
  marks: [FIELDS],
  toolChoice: ["toolConfig", "toolChoice"],
  messages: ["messages"],
  assistant: /ConversationRole\.?Assistant$/i,
};

export const BEDROCK_DIALECTS: Dialect[] = [
  converse,
  { ...converse, thinking: [...FIELDS, "reasoning_config"] },
  {
    ...converse,
    name: "LangChain",
    receivers: /(^|\.)(ChatBedrockConverse|init_?chat_?model)$/i,
    standalone: false,
    adapter: "langchain",
    modelArgument: 0,
  },
  {
    ...messagesKeys("body"),
    name: "Bedrock InvokeModel",
    receivers: /(^|\.)invoke_?model(_?with_?response_?stream)?(Command|Async)?$/i,
    adapter: "invoke-model",
    model: [["modelId"]],
  },
  {
    ...converseKeys(["additional_request_fields"], [[]]),
    name: "Strands",
    languages: ["python"],
    receivers: /(^|\.)BedrockModel$/,
    importedFrom: /^strands\b/,
    adapter: "strands",
    model: [["model_id"]],
  },
];
