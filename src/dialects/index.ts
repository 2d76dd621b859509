import type { LanguageName } from "../languages/core/language.js";
import { memoByText } from "../util/memo.js";
import { AI_SDK_DIALECTS } from "./ai-sdk.js";
import { BEDROCK_DIALECTS } from "./bedrock.js";
import { CSHARP_DIALECTS } from "./csharp.js";
import type { Dialect } from "./dialect.js";
import { FRAMEWORK_DIALECTS } from "./frameworks.js";
import { GO_DIALECTS } from "./go.js";
import { JAVA_DIALECTS } from "./java.js";
import { LANGCHAIN4J_DIALECTS } from "./langchain4j.js";
import { MESSAGES_DIALECTS, OWN_SETTINGS } from "./messages.js";
import { OPENROUTER_DIALECTS } from "./openrouter.js";
import { PHP_DIALECTS } from "./php.js";
import { RUBY_LLM } from "./ruby-llm.js";
import { RUBY_DIALECTS } from "./ruby.js";
import { SHELL_DIALECTS } from "./shell.js";
import { SPRING_DIALECTS } from "./spring.js";

/** A library's usual way to take a setting comes before its others. */
const DIALECTS: Dialect[] = [
  ...GO_DIALECTS,
  ...JAVA_DIALECTS,
  ...LANGCHAIN4J_DIALECTS,
  ...SPRING_DIALECTS,
  ...CSHARP_DIALECTS,
  ...PHP_DIALECTS,
  ...RUBY_DIALECTS,
  RUBY_LLM,
  ...SHELL_DIALECTS,
  ...AI_SDK_DIALECTS,
  ...FRAMEWORK_DIALECTS,
  ...BEDROCK_DIALECTS,
  ...MESSAGES_DIALECTS,
  ...OPENROUTER_DIALECTS,
  OWN_SETTINGS,
];

export const dialectsFor: (language: LanguageName) => Dialect[] = memoByText((language) =>
  DIALECTS.filter(({ languages }) => !languages || languages.some((one) => one === language)),
);

const RECEIVER_NAME =
  /^(a?create(_?stream(ing|ed)?)?|new(toolrunner)?(streaming)?|stream(_raw)?|parse|count_?tokens|tool_?runner|converse.*|invoke_?model.*|(generate|stream)(text|object)|\w*agent(options)?|(azure)?chat(anthropic|bedrock|openai).*|init_?chat_?model|(batch_|a)?completion(_with_retries)?|(bedrock|anthropic)\w*model|run(_sync|_stream)?|iter|query|with_thinking|with_?structured_?output|AsIChatClient|wrapLanguageModel)$/i;

/** Names that are common in any other case, or in any other language. */
const PYTHON_RECEIVERS = new Set(["LLM", "bind"]);

/** Whether it is the last name of any receiver, which spares most calls a closer look. */
export const isReceiverName = (name: string, language: () => LanguageName): boolean =>
  RECEIVER_NAME.test(name) || (PYTHON_RECEIVERS.has(name) && language() === "python");
