/** The Messages API's own keys, as the official SDKs and raw HTTP bodies spell them. */

import type { Code } from "../languages/core/edits.js";
import type { Module } from "../languages/core/language.js";
import type { Library } from "../project/pins/index.js";
import type { Dialect, Path } from "./dialect.js";
import { CAMEL_CASE, CHAT_COMPLETIONS, FALLBACKS_OF_BODY, fallbacksAt } from "./doubts.js";

const BETA_HEADER: Path = ["headers", "anthropic-beta"];

type Keys = Omit<Dialect, "name">;

/** The keys of a Messages body that lies under `at`. */
export function messagesKeys(...at: string[]): Keys {
  return {
    thinking: [...at, "thinking"],
    budgetKeys: ["budget_tokens"],
    model: [[...at, "model"]],
    effort: [...at, "output_config", "effort"],
    limit: [[...at, "max_tokens"]],
    sampling: samplingKeys(at),
    betas: [
      [...at, "betas"],
      [...at, "anthropic_beta"],
      BETA_HEADER,
      ["extra_headers", "anthropic-beta"],
    ],
    toolChoice: [...at, "tool_choice"],
    messages: [...at, "messages"],
    tools: [...at, "tools"],
  };
}

/** The sampling keys, which may lie in any of these places. */
export function samplingKeys(...places: Path[]): Dialect["sampling"] {
  const under = (key: string): Path[] => places.map((place) => [...place, key]);
  return { temperature: under("temperature"), top_p: under("top_p"), top_k: under("top_k") };
}

/** Keyword arguments whose `thinking` lies in a record of extra keys that is sent as it is. */
export function passedThrough(key: string): Keys {
  return {
    ...messagesKeys(),
    thinking: [key, "thinking"],
    effort: [key, "output_config", "effort"],
    otherEfforts: [["output_config", "effort"]],
    limit: [["max_tokens"], [key, "max_tokens"]],
    sampling: samplingKeys([], [key]),
  };
}

const SDK_CALL =
  /(^|\.)_?messages(_?(api|client|resource|service))?\.(batches\.)?(with_\w+_response\.)?(create|stream|parse|count_?tokens|tool_?runner)$/i;

/** A call's client may be a field, so the constructors that set default headers are named too. */
export const SDK_CLIENT =
  /(^|\.)(Async)?Anthropic(Bedrock\w*|Vertex|Foundry|A[wW][sS])?$|^default$/;
export const CLIENT_BETAS: Path = ["default_headers", "anthropic-beta"];

/** In the name of a client's class or method. */
export const CLOUD_NAME = /bedrock|vertex|foundry/i;
/** Bedrock's ids tell themselves from the API's. */
export const CLOUD_CLIENT = /Anthropic(Vertex|Foundry)/;

const NPM_SDK: Library = {
  ecosystem: "npm",
  name: "@anthropic-ai/sdk",
  since: { adaptive: ["0.73.0"], display: ["0.79.0"], xhigh: ["0.90.0"] },
};

export const PYPI_SDK: Library = {
  ecosystem: "pypi",
  name: "anthropic",
  since: { adaptive: ["0.78.0"], effort: ["0.77.0"], display: ["0.85.0"], xhigh: ["0.96.0"] },
};

/** Only where the file imports the SDK at its top, since some import it lazily on purpose. */
function omit({ body }: Module): Code | undefined {
  const imports = body.statements.filter(
    (one) => one.kind === "imports" && one.module === "anthropic",
  );
  const names = imports.flatMap((one) => (one.kind === "imports" ? one.names : []));
  const whole = names.find(({ imported }) => imported === "*")?.local;
  if (whole) return { kind: "verbatim", text: `${whole}.omit` };
  const needs = [{ module: "anthropic", name: "omit" }];
  return names.length ? { kind: "verbatim", text: "omit", needs } : undefined;
}

/** A body for the Messages API, or for a cloud's version of it, which has its model in the URL. */
export const HTTP_BODY: Dialect = {
  ...messagesKeys(),
  name: "a raw HTTP body",
  standalone: true,
  adapter: "body",
  marks: [["anthropic_version"]],
  doubts: [CHAT_COMPLETIONS, CAMEL_CASE, fallbacksAt(...FALLBACKS_OF_BODY)],
};

const javascriptSdk = {
  name: "the Anthropic SDK",
  languages: ["javascript"],
  receivers: SDK_CALL,
  cloud: CLOUD_CLIENT,
  adapter: "sdk",
} satisfies Partial<Dialect>;
const pythonSdk = { ...javascriptSdk, languages: ["python"] } satisfies Partial<Dialect>;

const OPENAI_CALL = /(^|\.)(chat\.completions\.(create|stream|parse)|(Azure)?ChatOpenAI)$/;

export const MESSAGES_DIALECTS: Dialect[] = [
  { ...messagesKeys(), ...javascriptSdk, library: NPM_SDK, refusesSamplingSince: "1.0.0" },
  {
    ...messagesKeys(),
    ...pythonSdk,
    library: PYPI_SDK,
    refusesSamplingSince: "1.0.0",
    otherEfforts: [["extra_body", "output_config", "effort"]],
    sampling: samplingKeys([], ["extra_body"]),
    omitted: omit,
  },
  { ...passedThrough("extra_body"), ...pythonSdk, standalone: true },
  ...[messagesKeys(), passedThrough("extra_body")].map((keys) => ({
    ...keys,
    name: "the OpenAI client",
    receivers: OPENAI_CALL,
    unconfirmed: CHAT_COMPLETIONS.reason,
    // Gateways, which may drop what a model rejects, put a vendor before the id.
    passesOn: /^claude-/,
  })),
  HTTP_BODY,
];

/** A record with a model beside its thinking, whose keys are no client's. */
export const OWN_SETTINGS: Dialect = {
  ...messagesKeys(),
  name: "the project's own settings",
  standalone: true,
  budgetKeys: ["budget_tokens", "budgetTokens", "BudgetTokens"],
  model: [["model"], ["model_id"], ["model_name"]],
  unconfirmed: "its keys are not those of a known client, so effort may have no place in it",
};
