/** The client libraries' typed dicts: called with keyword arguments, each gives a plain record. */
export const PLAIN_CONSTRUCTORS =
  /(^|\.)((Beta)?(MessageCreateParams\w*|MessageCountTokensParams|OutputConfigParam|ThinkingConfig(Enabled|Adaptive|Disabled)(Param)?)|(Anthropic|Bedrock)?ModelSettings|((Beta)?OutputConfig|(Message(Create|CountTokens))?Params)\.(with|new))$/;

/** The SDKs' ways to give a string or a number their own type. */
export const CONVERSIONS =
  /(^|\.)(Model|AnthropicBeta)\.of$|^anthropic\.(Model|AnthropicBeta|Float|Int)$/;

/** The SDKs' names for a keyword argument that is left out. */
export const OMITTED = /(^|\.)(NOT_GIVEN|not_given|omit|Omit|NotGiven)$/;

/** The adaptive twin of an SDK type that holds only manual settings. */
export function adaptiveTwin(name: string): string | undefined {
  const manual = /(ThinkingConfig)Enabled(Param)?$/;
  return manual.test(name) ? name.replace(manual, "$1Adaptive$2") : undefined;
}
