/** Decides from the text alone whether a file is worth parsing. Most files stop here. */

import { OTHER_VENDOR } from "./vendors.js";

const ANY_WORD = /thinking|budget|adaptive|between_tools|reasoning/i;

const MANUAL_NAME =
  /budget[_-]?tokens|enabledThinking|(?:with_|\b)thinking[( ][^)]{0,80}\bbudget:|ThinkingConfig(?:Param)?\W?(?:Of)?Enabled|\bOfEnabled\b|--thinking\b/i;

const OTHER_NAME =
  /ThinkingConfig(?:Param)?\W?(?:Of)?(?:Adaptive|Disabled|BetweenTools)|\bOf(?:Adaptive|Disabled|BetweenTools)\b|adaptive-thinking-(?:ignore|model)|type\W{1,9}(?:adaptive|between_tools)\b/i;

// A type may be written far from its key, in a constant or a conditional, so they match apart.
const KEY =
  /thinking(?:_?config)?\\*["'\]]*\s{0,40}[:=(,})]|thinking\.type ?=[^=]|reasoning_?config/i;
const ENABLED = /(?:["'`:]|type:\s{1,40})enabled\b/;
const OTHER_TYPE = /(?:["'`:]|type:\s{1,40})(?:adaptive|disabled|between_tools)\b/;

const CLAUDE_ID = /claude[-_.]?(?:[a-z]{1,12}[-_.]?)?(?:\d|latest|preview)/i;

/** A budget in the words of LangChain4j, Spring AI or OpenRouter. */
const OWN_WORDS =
  /\.(?:enableReasoning|thinkingEnabled)\(\s*[^\s)]|ThinkingType\.ENABLED|\breasoning\W[^{}[\n]{0,40}[{[(\n][^{}]{0,200}?\bmax_?tokens/i;

function isManual(text: string): boolean {
  if (OWN_WORDS.test(text) && ABOUT_CLAUDE.test(text)) return true;
  return MANUAL_NAME.test(text) || (ENABLED.test(text) && KEY.test(text));
}

export function mentionsManualThinking(text: string): boolean {
  return ANY_WORD.test(text) && isManual(text);
}

const SEND =
  /messages(?:\(?\))?\s*(?:\.|->)\s*(?:create|stream|new|parse|count_?tokens|tool_?runner|batches|with_)|client\.(?:beta\.)?messages[;\r\n]|v1\/messages|(?:post|request|\bdo\w*)\([^(){]{0,60}["'/]messages["'],|anthropic[-_]version|converse(?:_?stream)?(?:command)?\s*[(,)]|invoke_?model|Chat(?:Anthropic|Bedrock)|init_?chat_?model|litellm(?:[._]\w|\w*\(|\w* import)|import litellm|router\.a?completion\(|pydantic_ai|from strands|(?:from|import|require)[\s("']{1,3}@?anthropic\b/i;

/** A file that imports its client and its model may name neither. */
const ABOUT_CLAUDE =
  /anthropic|claude|bedrock|litellm|v1\/messages|messages(?:\(?\))?\s*(?:\.|->)\s*(?:create|stream|parse)\b/i;

/** What a model may reject, or a reply that is read by position. */
const RISKY_KEY =
  /temperature|top_?[pk]\b|tool_?choice|structured_?output|["':.]assistant\b|(?:Assistant|AI)Message|["']ai["'],|RoleAssistant|effort|_202[45]\d{4}\b|content\W{0,4}(?:\[\d|(?:get|at)\(\d|first)|max_?\w*tokens\W{1,5}\d{1,3}\b/i;

/** Ids of models that have been retired, or soon will be, are all of Claude 4.5 and older. */
const OLD_ID =
  /claude[-_.]?(?:[123]|instant|v[12]|(?:[a-z]+[-_.]?)?4(?![-_.]?[6-9])|mythos.preview)/i;

/** The model is written out, and nothing is spread into a request from elsewhere. */
const isPlain = (text: string): boolean =>
  CLAUDE_ID.test(text) && !/\*\*\w|[{,]\s*\.\.\./.test(text);

/** Its reply may start with thinking. */
const thinksByDefault = (text: string): boolean =>
  /claude-[a-z]+-[5-9]/i.test(text) &&
  /messages(?:\(\))?\W{1,3}(?:create|stream|new)|v1\/messages|converse|invoke_?model/i.test(text);

const AI_SDK_NAME = /(?:generate|stream)(?:text|object)\b|ToolLoopAgent|Experimental_Agent/i;
const AI_SDK_IMPORT = /["'/]ai["']/;

export const mentionsSend = (text: string): boolean =>
  SEND.test(text) || (AI_SDK_IMPORT.test(text) && AI_SDK_NAME.test(text));

/** A use of the AI SDK that is neither an import nor a call with its options written out. */
const AI_SDK_IN_PART =
  /(?:(?:generate|stream)(?:text|object)|ToolLoopAgent|Experimental_Agent)\b(?!\(\{|[\w\s,]*\} from)/i;
const OPEN_OPTIONS =
  /\.\.\.[\w(]|\]\s*:|thinking|reasoningConfig|RequestFields|providerOptions(?!: \{)|(?:anthropic|bedrock)\W?:|[{,]\s*(?:anthropic|(?:amazon)?bedrock)\s*[,}](?![\w\s,}]*from)/i;

/** Whether a send in the text could take its thinking setting from code that is out of view. */
export const mayTakeSetting = (text: string): boolean =>
  SEND.test(text) || (mentionsSend(text) && (AI_SDK_IN_PART.test(text) || OPEN_OPTIONS.test(text)));

/** Libraries whose requests are judged, though no adapter knows them. */
const OTHER_CLIENT =
  /(?:Anthropic|Bedrock)(?:Streaming)?Chat(?:Model|Options)|crewai|chat\.completions|ChatOpenAI/;

/** The requests that go through a name for `client.messages` may be in any file. */
export const storesResource = (text: string): boolean =>
  /(?:[cC]lient|[aA]nthropic(?:\(\))?)\.(?:beta\.)?messages[;\r\n]/.test(text);

/** Any library may send these two. */
const SAMPLED = /(?:temperature|top_?[pk])[^\n\d;]{0,60}\d/i;
const NEW_ID = /claude-[a-z]+-(?:4[-.][7-9]|[5-9])\b/i;

/** A file may import its URL and its model, and name no vendor at all. */
const maySampleUnnamedModel = (text: string): boolean =>
  /\b(?:temperature|top_?[pk])["']?(?: ?[:=] ?[\d(]|,)/i.test(text) &&
  ((/\bmax_tokens\b/.test(text) &&
    /\bmessages\b/.test(text) &&
    /\b(?:post|fetch)[(<]/i.test(text)) ||
    /init_?chat_?model|pydantic_ai/i.test(text) ||
    (AI_SDK_IMPORT.test(text) && AI_SDK_NAME.test(text)));

/** An agent, a router or a model's id may come from another file. */
const samplesImportedObject = (text: string): boolean =>
  /model_settings|router\.a?completion\(|init_?chat_?model\(/i.test(text) &&
  /temperature|top_[pk]\b/.test(text);

function mayBeRejected(text: string): boolean {
  if (samplesImportedObject(text)) return true;
  if (storesResource(text) || /\.with_?structured_?output\(/i.test(text)) return true;
  if (!ABOUT_CLAUDE.test(text)) return maySampleUnnamedModel(text) && !OTHER_VENDOR.test(text);
  if (maySampleUnnamedModel(text)) return true;
  if (text.includes("AsIChatClient") || (NEW_ID.test(text) && SAMPLED.test(text))) return true;
  if (!mentionsSend(text) && !(OTHER_CLIENT.test(text) && CLAUDE_ID.test(text))) return false;
  return RISKY_KEY.test(text) || OLD_ID.test(text) || !isPlain(text) || thinksByDefault(text);
}

/** What the adapter takes out of a request that has no thinking. */
export const mentionsRejectableKey = (text: string): boolean =>
  /temperature|top_?[pk]\b|disabled/i.test(text);

/** A whole line of comment, unless it speaks to this tool. */
const COMMENT = /^[ \t]*(?:\/\/|[*#] )(?!.*adaptive-thinking-).*/gm;

export function passesGate(text: string): boolean {
  const passes = (part: string): boolean => mentionsThinking(part) || mayBeRejected(part);
  return passes(text) && (mentionsManualThinking(text) || passes(text.replace(COMMENT, "")));
}

function mentionsThinking(text: string): boolean {
  if (!ANY_WORD.test(text)) return false;
  return isManual(text) || OTHER_NAME.test(text) || (OTHER_TYPE.test(text) && KEY.test(text));
}

/** JSON makes no call, and has each value beside its key. Tokenisers and price lists have every word. */
export const mayBeRequestAsJson = (text: string): boolean =>
  /budget_?tokens|type\W{1,9}(?:enabled|adaptive|disabled|between_tools)\b|"reasoning"\s*:\s*\{|litellm_params/i.test(
    text,
  );

export function mentionsClaudeId(text: string): boolean {
  return CLAUDE_ID.test(text);
}
