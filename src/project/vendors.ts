/** A text that names one of these may hold keys and ids that are not meant for Claude. */
export const OTHER_VENDOR = /openai|gpt-|gemini|ollama|chat\Wcompletions/i;
