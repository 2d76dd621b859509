import { keywordArguments } from "../analysis/idioms.js";
import type { Externals } from "../analysis/names/program.js";
import { DEFAULT_SETTINGS } from "../dialects/ai-sdk.js";
import { CONVERSIONS, OMITTED, PLAIN_CONSTRUCTORS } from "../dialects/constructors.js";
import { adaptedBy } from "./sends/adapted.js";
import { isOwnFetch } from "./sends/http.js";
import { entryOf } from "./sites/settings.js";

/** What the analysis is told about Claude's libraries. */
export const EXTERNALS: Externals = {
  makesRecord: (name, call) =>
    PLAIN_CONSTRUCTORS.test(name) ||
    DEFAULT_SETTINGS.test(name) ||
    // One request of a batch. Other libraries have a `Request` too.
    (/(^|\.)Request$/.test(name) && !!entryOf(keywordArguments(call), "custom_id")),
  libraries: {
    javascript: /^(@anthropic-ai\/(\w+-)?sdk|ai|@ai-sdk\/[\w-]+|@langchain\/\w+)($|\/)/,
    python: /^anthropic($|\.)/,
  },
  clientCalls: /\.(messages|batches|completions|responses)\.\w+$/i,
  answers:
    /\.messages\.\w+$|(^|\.)(converse\w*|invoke_?model\w*|(generate|stream)(Text|Object)|a?completion|post|urlopen)$|^fetch$/i,
  conversions: CONVERSIONS,
  omitted: OMITTED,
  passedThrough: adaptedBy,
  isStandIn: isOwnFetch,
};
