import type { LanguageName } from "../languages/core/language.js";
import { AI_SDK_DIALECTS } from "./ai-sdk.js";
import { BEDROCK_DIALECTS } from "./bedrock.js";
import { CSHARP_DIALECTS } from "./csharp.js";
import type { Dialect } from "./dialect.js";
import { FRAMEWORK_DIALECTS } from "./frameworks.js";
import { GO_DIALECTS } from "./go.js";
import { JAVA_DIALECTS } from "./java.js";
import { MESSAGES_DIALECTS, OWN_SETTINGS } from "./messages.js";
import { PHP_DIALECTS } from "./php.js";
import { RUBY_DIALECTS } from "./ruby.js";
import { SHELL_DIALECTS } from "./shell.js";

/** Where several fit a request, the longest path to `thinking` wins, and then the earliest here. */
const DIALECTS: Dialect[] = [
  ...GO_DIALECTS,
  ...JAVA_DIALECTS,
  ...CSHARP_DIALECTS,
  ...PHP_DIALECTS,
  ...RUBY_DIALECTS,
  ...SHELL_DIALECTS,
  ...AI_SDK_DIALECTS,
  ...FRAMEWORK_DIALECTS,
  ...BEDROCK_DIALECTS,
  ...MESSAGES_DIALECTS,
  OWN_SETTINGS,
].sort((a, b) => b.thinking.length - a.thinking.length);

export function dialectsFor(language: LanguageName): Dialect[] {
  return DIALECTS.filter(({ languages }) => !languages || languages.includes(language));
}
