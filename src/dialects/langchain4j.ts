/** https://docs.langchain4j.dev/integrations/language-models/anthropic */

import type { Code, Edit } from "../languages/core/edits.js";
import type { Expression } from "../languages/core/forms.js";
import { literalValue } from "../languages/core/tree.js";
import type { Dialect, OptionSpelling } from "./dialect.js";
import { samplingKeys } from "./messages.js";
import { doubtAt, optionGiven, optionKeys, optionsBeside, replaceOption } from "./options.js";
import { verbatim } from "./typed.js";

const text = (value: string): Code => ({ kind: "value", value });
const MAP_OF = verbatim("Map.of", [{ module: "java.util", name: "Map" }]);
const mapOf = (key: string, value: Code): Code => ({
  kind: "call",
  callee: MAP_OF,
  args: [text(key), value],
});

/** The `"enabled"` that is set beside the budget. */
function typeBeside(budget: Expression): Expression | undefined {
  const option = optionGiven(budget, /^thinkingBudgetTokens$/);
  const [type, another] = option ? optionsBeside(option, "thinkingType") : [];
  return type && !another && literalValue(type.value) === "enabled" ? type.value : undefined;
}

const anthropic: OptionSpelling = {
  read(node, module) {
    const option = optionGiven(node, /^thinkingBudgetTokens$/);
    if (!option || !/dev\.langchain4j\.model\.(vertexai\.)?anthropic/.test(module.text))
      return undefined;
    const display = optionsBeside(option, "thinkingDisplay")[0]?.value;
    return { type: "enabled", node, budget: node, display, hasOtherKeys: !typeBeside(node) };
  },
  effort: text,
  rewrite({ node }, effort, display) {
    const type = typeBeside(node);
    const options: [string, Code][] = [];
    if (display) options.push(["thinkingDisplay", text(display)]);
    if (effort) options.push(["customParameters", mapOf("output_config", mapOf("effort", effort))]);
    const retyped: Edit[] = type ? [{ kind: "replace", node: type, code: text("adaptive") }] : [];
    return [...retyped, replaceOption(node, options)];
  },
  advice:
    'For Claude 4.6 and later, set thinkingType("adaptive") and no budget, and give output_config.effort in customParameters.',
};

const bedrock: OptionSpelling = {
  read(node, module) {
    const isOption =
      optionGiven(node, /^enableReasoning$/) &&
      module.text.includes("dev.langchain4j.model.bedrock");
    return isOption ? { type: "enabled", node, budget: node } : undefined;
  },
  effort: text,
  rewrite: ({ node }, effort = { kind: "value", value: null }) => [
    replaceOption(node, [["enableAdaptiveReasoning", effort]]),
  ],
  advice: 'For Claude 4.6 and later, call enableAdaptiveReasoning("medium") instead.',
};

const DEFAULTS = "defaultRequestParameters";

/** A request's own parameters replace the model's, one by one. */
const OTHER_MODEL = String.raw`Request(Parameters)?\s*\.builder\(\)[^;]*\.modelName\(`;

const common = { name: "LangChain4j", languages: ["java"] } satisfies Partial<Dialect>;

export const LANGCHAIN4J_DIALECTS: Dialect[] = [
  {
    ...common,
    ...optionKeys("thinkingBudgetTokens"),
    types: /(^|\.)Anthropic(Streaming)?ChatModel(Builder)?$/,
    // A JSON schema is sent in an `output_config` of its own, beside the custom one.
    overriddenBy: new RegExp(
      String.raw`${OTHER_MODEL}|\.responseFormat\(|RESPONSE_FORMAT_JSON_SCHEMA`,
    ),
    model: [["modelName"]],
    limit: [["maxTokens"]],
    sampling: samplingKeys([]),
    doubts: [
      doubtAt(["customParameters"], "the effort belongs in its customParameters"),
      doubtAt([DEFAULTS], "its default request parameters may name another model or setting"),
    ],
    library: {
      ecosystem: "maven",
      name: "dev.langchain4j:langchain4j-anthropic",
      since: { adaptive: ["1.7.1"], display: ["1.14.0"] },
    },
    typed: anthropic,
  },
  {
    ...common,
    ...optionKeys(DEFAULTS, "enableReasoning"),
    types: /(^|\.)Bedrock(Streaming)?ChatModel$/,
    overriddenBy: new RegExp(OTHER_MODEL),
    model: [["modelId"]],
    sampling: samplingKeys([DEFAULTS]),
    doubts: [
      doubtAt(
        ["returnThinking"],
        "it returns the thinking text, which enableAdaptiveReasoning leaves blank",
      ),
    ],
    library: {
      ecosystem: "maven",
      name: "dev.langchain4j:langchain4j-bedrock",
      since: { adaptive: ["1.17.0"] },
    },
    typed: bedrock,
  },
];
