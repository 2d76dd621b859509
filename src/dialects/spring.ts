/** https://docs.spring.io/spring-ai/reference/api/chat/anthropic-chat.html */

import type { Code } from "../languages/core/edits.js";
import type { Expression } from "../languages/core/forms.js";
import type { Dialect, OptionSpelling, TypedSetting } from "./dialect.js";
import { JAVA_SDK_SPELLING } from "./java.js";
import { samplingKeys } from "./messages.js";
import { NO_SAMPLING, doubtAt, nameOf, optionGiven, optionKeys, replaceOption } from "./options.js";
import { lastName, verbatim } from "./typed.js";

function constant(owner: string, name: string): Code {
  return verbatim(`${owner}.${name}`, [{ module: "com.anthropic.models.messages", name: owner }]);
}

const since2: OptionSpelling = {
  read(node, { text }) {
    const isOption =
      optionGiven(node, /^thinkingEnabled$/) && text.includes("springframework.ai.anthropic");
    // With a display as well, its value is the list of both.
    const isPair = node.kind === "other";
    return isOption
      ? { type: "enabled", node, budget: isPair ? undefined : node, hasOtherKeys: isPair }
      : undefined;
  },
  effort: (level) => constant("OutputConfig", `Effort.${level.toUpperCase()}`),
  rewrite({ node }, effort, display) {
    const shown = display
      ? constant("ThinkingConfigAdaptive", `Display.${display.toUpperCase()}`)
      : verbatim("");
    const options: [string, Code][] = [["thinkingAdaptive", shown]];
    return [replaceOption(node, effort ? [...options, ["effort", effort]] : options)];
  },
  advice: "For Claude 4.6 and later, call thinkingAdaptive() and effort() instead.",
};

/** `.thinking(ThinkingType.ENABLED, n)`, and the record `ThinkingConfig` of the same two. */
function readPair(node: Expression): TypedSetting | undefined {
  const isPair = node.kind === "other" && optionGiven(node, /^thinking$/);
  const isRecord = node.kind === "call" && lastName(node.callee) === "ThinkingConfig";
  const [type, budget] = isPair ? node.children : isRecord ? node.args : [];
  const isEnabled =
    (type?.kind === "access" || type?.kind === "name") && lastName(type) === "ENABLED";
  return isEnabled && budget ? { type: "enabled", node, budget: budget as Expression } : undefined;
}

const NO_ADAPTIVE = "Spring AI 1 cannot send adaptive thinking";

const before2: OptionSpelling = {
  read: (node, { text }) =>
    text.includes("springframework.ai.anthropic") ? readPair(node) : undefined,
  advice:
    "For Claude 4.7 and later, move to Spring AI 2, and call thinkingAdaptive() and effort().",
};

/** The properties of Spring AI 1, and of LangChain4j's starters, in any spelling that Spring binds. */
const properties: OptionSpelling = {
  read(node, { text }) {
    // The key comes first, since this is asked of every value in a file.
    if (!optionGiven(node, /^thinking/i)) return undefined;
    if (!/^\W*(spring|langchain4j|quarkus)[.:]/m.test(text) || !/anthropic/i.test(text))
      return undefined;
    const isBudget = optionGiven(node, /^thinking[-_]?budget[-_]?tokens$/i);
    const members = node.kind === "record" && optionGiven(node, /^thinking$/) ? node.members : [];
    const isOff = members.some(
      ({ value }) => value.kind === "literal" && /^(disabled|adaptive)$/i.test(String(value.value)),
    );
    const budget = isBudget
      ? node
      : members.find((one) => /^budget[-_]?tokens$/i.test(nameOf(one) ?? ""))?.value;
    return budget && !isOff ? { type: "enabled", node, budget } : undefined;
  },
  advice:
    "For Claude 4.7 and later, take the budget out, and set adaptive thinking and an effort where the model is built.",
};

const options = {
  name: "Spring AI",
  languages: ["java"],
  types: /(^|\.)AnthropicChatOptions(\.Builder)?$/,
  // A call's own options replace the defaults, one by one.
  overriddenBy: /ChatOptions\s*\.builder\(\)(?![^;]*\.thinking)[^;]*\.model\(/,
  model: [["model"]],
  limit: [["maxTokens"]],
  sampling: samplingKeys([]),
} satisfies Partial<Dialect>;

export const SPRING_DIALECTS: Dialect[] = [
  {
    ...options,
    ...optionKeys("thinkingEnabled"),
    otherEfforts: [["effort"]],
    doubts: [doubtAt(["outputConfig"], "its outputConfig and a new effort could undo each other")],
    typed: since2,
  },
  {
    ...options,
    ...optionKeys("thinking"),
    effort: ["outputConfig", "effort"],
    otherEfforts: [["effort"]],
    typed: JAVA_SDK_SPELLING,
  },
  { ...options, ...optionKeys("thinking"), unconfirmed: NO_ADAPTIVE, typed: before2 },
  ...["thinking", "thinking-budget-tokens"].map((key): Dialect => ({
    ...optionKeys(key),
    name: "Spring's properties",
    languages: ["yaml", "properties"],
    standalone: true,
    model: [["model"], ["model-name"]],
    sampling: NO_SAMPLING,
    unconfirmed: "no property sets an effort",
    typed: properties,
  })),
];
