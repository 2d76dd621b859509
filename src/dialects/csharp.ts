/** https://github.com/anthropics/anthropic-sdk-csharp */

import { importsOf } from "../languages/core/c-family/leftovers.js";
import type { Access, Expression } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { unwrap, walk } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import type { Dialect, TypedSetting, TypedSpelling } from "./dialect.js";
import { CLOUD_CLIENT } from "./messages.js";
import { NO_SAMPLING, optionKeys } from "./options.js";
import {
  capitalised,
  constructorName,
  displayFor,
  fieldsOf,
  lastName,
  onlyArgument,
  settingOf,
  TYPE_WORD,
  verbatim,
} from "./typed.js";

const STABLE = "Anthropic.Models.Messages";
const BETA = "Anthropic.Models.Beta.Messages";
const VARIANT = new RegExp(`^(.*[.:])?(Beta)?ThinkingConfig(${TYPE_WORD})$`);
/** The union's constructor, which as `new(…)` has the name of the member that it is assigned to. */
const UNION = /(^|[.:])(Beta)?Thinking(ConfigParam)?$/;

function readVariant(node: Expression): TypedSetting | undefined {
  const word = VARIANT.exec(constructorName(node))?.[3];
  if (!word) return undefined;
  const own = node.kind === "record" ? node.members : [];
  // `new T(…) { … }` is its initialiser spread over the constructor's result.
  const [call = node, braces] = own.flatMap((part) => (part.kind === "spread" ? part.value : []));
  const argument = onlyArgument(call);
  const named =
    argument?.kind === "record" && argument.notation === "arguments" && argument.members;
  const members = [...(named || []), ...(braces?.kind === "record" ? braces.members : own)];
  const setting = settingOf(node, word, fieldsOf(members));
  return named ? setting : { ...setting, budget: setting.budget ?? argument };
}

/** The variant inside the union's constructor, or the node itself. */
function variantIn(node: Expression): Expression {
  const argument = UNION.test(constructorName(node)) ? onlyArgument(node) : undefined;
  return argument ? unwrap(argument) : node;
}

function read(node: Expression): TypedSetting | undefined {
  const setting = readVariant(variantIn(node));
  return setting && { ...setting, node };
}

/** What a file has that bears on how a name is written in it. */
const scopeOf = memo((module: Module) => {
  const declared = new Set<string | undefined>();
  walk(module.body, (node) => {
    if (node.kind === "variable") declared.add(node.name);
    if (node.kind === "import") declared.add(node.local);
  });
  const plain = importsOf(module).filter(({ names }) => !names[0]?.local);
  return {
    declared,
    usings: new Set(plain.map((using) => using.module)),
    namesModel: /(?<![\w.:])Model\./.test(module.text),
    hasNamespace: /^\uFEFF?[ \t]*namespace\s/m.test(module.text),
  };
});

/**
 * Names a type of the setting's namespace. `Effort` and `Display` are in both of the SDK's, and a
 * beta request usually has the stable one in scope too, for `Model`.
 */
function namerFor(written: string, module: Module) {
  const [, qualifier, beta = ""] = VARIANT.exec(written) ?? [];
  const [own, other] = beta ? [BETA, STABLE] : [STABLE, BETA];
  const { declared, usings, namesModel, hasNamespace } = scopeOf(module);
  const isAliased = declared.has(written);
  const mayBeAmbiguous = usings.has(other) || (beta !== "" && (!usings.has(own) || namesModel));
  // Inside a namespace, `Anthropic` may mean one of the project's own.
  const mayBeShadowed = hasNamespace || declared.has("Anthropic");
  const inFull = `${mayBeShadowed ? "global::" : ""}${own}.`;

  const named = (name: string, isAmbiguous: boolean): string =>
    (qualifier ?? (isAmbiguous || isAliased || declared.has(name) ? inFull : "")) + name;
  return {
    type: (stem: string) => named(beta + stem, false),
    constant: (type: string, value: string) =>
      `${named(type, mayBeAmbiguous)}.${capitalised(value)}`,
  };
}

function namerBeside(setting: TypedSetting, module: Module) {
  return namerFor(constructorName(variantIn(setting.node)), module);
}

const typed: TypedSpelling = {
  read,
  hiddenBy:
    /^(?![^]*\bnamespace Anthropic\.)[^]*\b(enum|class|record|struct) (Effort|Display|OutputConfig)\b/,
  adaptive(setting, asked, module) {
    const { type, constant } = namerBeside(setting, module);
    const display = displayFor(setting, asked);
    const rest = display ? ` { Display = ${constant("Display", display)} }` : "()";
    const variant = `new ${type("ThinkingConfigAdaptive")}${rest}`;
    const { node } = setting;
    if (variantIn(node) === node) return verbatim(variant);
    const opening = /^[^(]*/.exec(module.text.slice(node.start, node.end))?.[0];
    return verbatim(`${opening}(${variant})`);
  },
  effort: (level, setting, module) =>
    verbatim(namerBeside(setting, module).constant("Effort", level)),
  effortHolder(level, setting, module) {
    const { type, constant } = namerBeside(setting, module);
    return verbatim(`new ${type("OutputConfig")} { Effort = ${constant("Effort", level)} }`);
  },
  retype(name, module) {
    if (VARIANT.exec(name)?.[3] !== "Enabled") return undefined;
    return { name: namerFor(name, module).type("ThinkingConfigAdaptive") };
  },
};

const makerOf = ({ object }: Access): string =>
  object.kind === "call" ? lastName(object.callee) : "";

export const CSHARP_DIALECTS: Dialect[] = [
  {
    name: "Anthropic C# SDK",
    languages: ["csharp"],
    receivers:
      /(^|\.)Messages\.(Batches\.|WithRawResponse\.|WithOptions\.)*(Create|CreateStreaming|CountTokens)$/,
    types: /(^|[.:])(MessageCreateParams|MessageCountTokensParams|Params)$/,
    requestName: "parameters",
    adapter: "sdk",
    refusesSamplingSince: "13.0.0",
    thinking: ["Thinking"],
    budgetKeys: ["BudgetTokens"],
    model: [["Model"]],
    effort: ["OutputConfig", "Effort"],
    limit: [["MaxTokens"]],
    sampling: { temperature: [["Temperature"]], top_p: [["TopP"]], top_k: [["TopK"]] },
    betas: [["Betas"]],
    toolChoice: ["ToolChoice"],
    messages: ["Messages"],
    assistant: /Role\.Assistant$/,
    cloud: CLOUD_CLIENT,
    library: {
      ecosystem: "nuget",
      name: "Anthropic",
      since: { adaptive: ["12.4.0"], display: ["12.10.0"], xhigh: ["12.16.0"] },
    },
    typed,
  },
  {
    ...optionKeys("Thinking"),
    name: "Microsoft.Extensions.AI",
    languages: ["csharp"],
    receivers: /\.AsIChatClient$/,
    // Other vendors' clients have the same extension, on a part that is made for one model.
    isCalledAs: (receiver) =>
      receiver.kind === "access" && !/^Get\w+Client$/.test(makerOf(receiver)),
    cloud: CLOUD_CLIENT,
    model: [["defaultModelId"]],
    modelArgument: 0,
    sampling: NO_SAMPLING,
    unconfirmed: "its requests are built by the library",
    passesOn: /claude/i,
    effortAsBudget: {
      name: "ChatOptions.Reasoning",
      at: /\bnew ReasoningOptions\b|\bReasoning\s*(\?\?)?=\s*new\s*\(\)/,
      // 12.38 is the last release that is known to have only the budget.
      library: { ecosystem: "nuget", name: "Anthropic", since: { adaptive: ["12.39.0"] } },
      alsoWith: /[,(:]\s*AnthropicThinkingMode\.Extended(?<!\?[^;]*)/,
    },
  },
];
