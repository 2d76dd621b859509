/** https://github.com/anthropics/anthropic-sdk-go */

import type { Expression } from "../languages/core/forms.js";
import { keyOf, unwrap } from "../languages/core/tree.js";
import { BEDROCK_DIALECTS } from "./bedrock.js";
import type { Dialect, Path, TypedSetting, TypedSpelling } from "./dialect.js";
import {
  capitalised,
  constructorName,
  displayFor,
  fieldsOf,
  onlyArgument,
  settingOf,
  thinkingType,
  TYPE_WORD,
  verbatim,
} from "./typed.js";

const MODULE = "github.com/anthropics/anthropic-sdk-go";
const HELPER = /^(\w+\.)?(Beta)?ThinkingConfigParamOfEnabled$/;
const UNION = /^(\w+\.)?(Beta)?ThinkingConfigParamUnion$/;
const VARIANT = /^(\w+\.)?(Beta)?ThinkingConfigEnabledParam$/;
const VARIANT_KEY = new RegExp(`^Of(${TYPE_WORD})$`);

function read(node: Expression): TypedSetting | undefined {
  const name = constructorName(node);
  if (HELPER.test(name)) return { type: "enabled", node, budget: onlyArgument(node) };
  if (node.kind !== "record") return undefined;
  if (VARIANT.test(name)) {
    // The union's key, which is written elsewhere, would have to change with it.
    return { ...settingOf(node, "Enabled", fieldsOf(node.members)), hasOtherKeys: true };
  }

  const [entry, another] = UNION.test(name) ? node.members : [];
  const word = entry?.kind === "entry" && VARIANT_KEY.exec(keyOf(entry) ?? "")?.[1];
  if (!word) return undefined;
  const variant = unwrap(entry.value);
  if (variant.kind === "record" && !another)
    return settingOf(node, word, fieldsOf(variant.members));
  return { type: thinkingType(word), node, hasOtherKeys: true };
}

/** New names take the package's alias and the `Beta` from the constructor that they replace. */
function namesBeside(setting: TypedSetting) {
  const prefix = constructorName(setting.node).replace(/ThinkingConfig\w+$/, "");
  const needs = [{ module: MODULE, name: prefix.replace(/\..*/, "") }];
  return { prefix, code: (text: string) => verbatim(text, needs) };
}

const typed: TypedSpelling = {
  read,
  adaptive(setting, asked) {
    const { prefix, code } = namesBeside(setting);
    const display = displayFor(setting, asked);
    const config = `${prefix}ThinkingConfig`;
    const field = display ? `Display: ${config}AdaptiveDisplay${capitalised(display)}` : "";
    return code(`${config}ParamUnion{OfAdaptive: &${config}AdaptiveParam{${field}}}`);
  },
  effort(level, setting) {
    const { prefix, code } = namesBeside(setting);
    return code(`${prefix}OutputConfigEffort${capitalised(level)}`);
  },
  modelNamed: (id, node) => ({
    kind: "phrase",
    parts: [{ kind: "source", node }, `.Model("${id}")`],
  }),
  effortHolder(level, setting) {
    const { prefix, code } = namesBeside(setting);
    const config = `${prefix}OutputConfig`;
    return code(`${config}Param{Effort: ${config}Effort${capitalised(level)}}`);
  },
};

function sdk(receivers: RegExp, under: Path): Dialect {
  const at = (...keys: string[]): Path => [...under, ...keys];
  return {
    name: "Anthropic Go SDK",
    languages: ["go"],
    receivers,
    requestArgument: 1,
    adapter: "sdk",
    refusesSamplingSince: "2.0.0",
    thinking: at("Thinking"),
    budgetKeys: ["BudgetTokens"],
    model: [at("Model")],
    effort: at("OutputConfig", "Effort"),
    limit: [at("MaxTokens")],
    sampling: { temperature: [at("Temperature")], top_p: [at("TopP")], top_k: [at("TopK")] },
    betas: [at("Betas")],
    toolChoice: at("ToolChoice"),
    messages: at("Messages"),
    assistant: /RoleAssistant$|\.New(Beta)?AssistantMessage$/,
    library: {
      ecosystem: "go",
      name: MODULE,
      since: { adaptive: ["1.21.0"], display: ["1.27.0"], xhigh: ["1.37.0"] },
    },
    typed,
  };
}

export const GO_DIALECTS: Dialect[] = [
  {
    ...sdk(/(^|\.)Messages\.(Batches\.)?(New|NewStreaming|CountTokens)$/, []),
    methods: /^(New|NewStreaming|CountTokens)$/,
    types: /(^|\.)(Beta)?Message(NewParams|CountTokensParams|BatchNewParamsRequestParams)$/,
  },
  sdk(/(^|\.)Messages\.NewToolRunner(Streaming)?$/, ["BetaMessageNewParams"]),
  // Its methods take a context first.
  ...BEDROCK_DIALECTS.filter(
    ({ adapter }) => adapter === "converse" || adapter === "invoke-model",
  ).map((dialect): Dialect => ({ ...dialect, languages: ["go"], requestArgument: 1 })),
];
