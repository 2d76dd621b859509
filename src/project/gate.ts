/** Decides from the text alone whether a file is worth parsing. Most files stop here. */

const ANY_WORD = /thinking|budget|adaptive|between_tools|reasoning_?config/i;

const MANUAL_NAME =
  /budget[_-]?tokens|enabledThinking|ThinkingConfig(?:Param)?\W?(?:Of)?Enabled|\bOfEnabled\b|--thinking\b/i;

const OTHER_NAME =
  /ThinkingConfig(?:Param)?\W?(?:Of)?(?:Adaptive|Disabled|BetweenTools)|\bOf(?:Adaptive|Disabled|BetweenTools)\b|adaptive-thinking-(?:ignore|model)|type\W{1,9}(?:adaptive|between_tools)\b/i;

// A type may be written far from its key, in a constant or a conditional, so they match apart.
const KEY = /thinking(?:_?config)?\\*["'\]]*\s{0,40}[:=(,})]|reasoning_?config/i;
const ENABLED = /(?:["'`:]|type:\s{1,40})enabled\b/;
const OTHER_TYPE = /(?:["'`:]|type:\s{1,40})(?:adaptive|disabled|between_tools)\b/;

const CLAUDE_ID = /claude[-_.]?(?:[a-z]{1,12}[-_.]?)?(?:\d|latest|preview)/i;

function isManual(text: string): boolean {
  return MANUAL_NAME.test(text) || (ENABLED.test(text) && KEY.test(text));
}

export function mentionsManualThinking(text: string): boolean {
  return ANY_WORD.test(text) && isManual(text);
}

export function passesGate(text: string): boolean {
  if (!ANY_WORD.test(text)) return false;
  return isManual(text) || OTHER_NAME.test(text) || (OTHER_TYPE.test(text) && KEY.test(text));
}

export function mentionsClaudeId(text: string): boolean {
  return CLAUDE_ID.test(text);
}
