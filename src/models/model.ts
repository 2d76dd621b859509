import type { Effort } from "./effort.js";

/** What a model accepts. `rejected` is an HTTP 400, and `null` is unknown. */
interface Capabilities {
  /** Manual thinking: `{type: "enabled", budget_tokens}`. */
  enabled: "ok" | "deprecated" | "rejected";
  adaptive: "ok" | "rejected";
  /** `up-to-high`: rejected at effort `xhigh` and `max`. */
  disabled: "ok" | "up-to-high" | "rejected" | null;
  betweenTools: "ok" | "up-to-high" | "rejected";
  /** What a request without `thinking` gets. */
  noThinkingField: "adaptive" | "off";
  effortLevels: Effort[];
  defaultEffort: Effort | null;
  defaultDisplay: "omitted" | "summarized" | null;
  sampling: "ok" | "restricted-with-thinking" | "non-default-rejected";
  forcedToolChoice: "ok" | "not-with-manual" | "rejected";
  prefill: "ok" | "not-with-thinking" | "rejected";
  manualInterleaving: "beta-header" | "beta-header-deprecated" | "none" | "n/a" | null;
  priorTurnThinking: "kept" | "stripped" | "n/a";
  /** On Anthropic's own platforms. Bedrock and Google Cloud set their own dates. */
  status: "active" | "deprecated" | "retired";
  deprecatedOn: string | null;
  retiredOn: string | null;
  retiresOn: string | null;
}

/** A model's ids besides its own. An empty list or `null` means that none is known. */
interface Spellings {
  aliases: string[];
  datedIds: string[];
  bedrockIds: string[];
  /** The prefixes of its inference profiles on Bedrock, such as `us`. With `null`, any will do. */
  bedrockProfiles: string[] | null;
  vertexId: string | null;
}

/** One row of capabilities.json. */
export interface Row extends Capabilities, Spellings {
  id: string;
}

export interface Model extends Row {
  /** `opus`, `sonnet` and so on; empty when the id names none. */
  family: string;
  /** Orders models by age: 4.6 is 406. */
  version: number;
  /** The map has no row for it, so it is taken to be like the newest model. */
  inferred: boolean;
}

/** The config file's `models`: for each id, the id that it stands for, or a row of its own. */
export type ModelsConfig = Record<
  string,
  string | ({ like: string } & Partial<Capabilities & Spellings>)
>;

/** A model that the user named cannot be used. The message is one line. */
export class InvalidModel extends Error {}

/** The ids that Anthropic's API takes for the model. Before Claude 4 its own `id` is not one. */
export function apiIds(model: Model): string[] {
  const listed = [...model.datedIds, ...model.aliases];
  return model.version < 400 && listed.length > 0 ? listed : [model.id, ...listed];
}

export function spellings(model: Model): string[] {
  const vertex = model.vertexId === null ? [] : [model.vertexId];
  return [...new Set([...apiIds(model), ...model.bedrockIds, ...vertex])];
}
