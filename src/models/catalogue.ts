/** The capability map, with the config's rows and aliases, and the way from an id to its row. */

import { closest } from "fastest-levenshtein";
import capabilities from "./capabilities.json" with { type: "json" };
import { isForeign } from "./foreign.js";
import { canonicalId, modelKey, type ParsedId, parseId } from "./id.js";
import {
  apiIds,
  InvalidModel,
  type Model,
  type ModelsConfig,
  type Row,
  spellings,
} from "./model.js";

export { isSdkConstant } from "./id.js";
export type { Model } from "./model.js";

/** `foreign` is evidently another vendor's; `opaque` could stand for anything, Claude included. */
type Identity = { kind: "claude"; model: Model } | { kind: "foreign" } | { kind: "opaque" };

export interface Catalogue {
  /** The day on which the map was last checked against its sources. */
  asOf: string;
  /** Newest first. */
  models: Model[];
  identify(id: string): Identity;
  /** The config file names this very id. */
  isConfigured(id: string): boolean;
  /** The ids that it names, in lower case. */
  configuredIds(): string[];
  /** Its API ids first, then other platforms'. */
  spellings(model: Model): string[];
  apiIds(model: Model): string[];
  /** The known id that is closest in spelling. */
  nearest(id: string): string;
}

/** What a model does not share with the one that it is like. */
const UNSHARED = {
  aliases: [],
  datedIds: [],
  bedrockIds: [],
  bedrockProfiles: null,
  vertexId: null,
  status: "active",
  deprecatedOn: null,
  retiredOn: null,
  retiresOn: null,
} satisfies Partial<Row>;

const LONGEST_COMPARED_ID = 200;

/** Throws `InvalidModel` when an entry of `extra` leads to no known model. */
export function createCatalogue(extra: ModelsConfig = {}): Catalogue {
  const mapped = modelsOfMap();
  const families = [...new Set(mapped.map((model) => model.family))];
  const rows = new Map(mapped.map((model) => [modelKey(model.id), model]));
  const configured = new Map<string, Identity>();

  function identify(id: string): Identity {
    const stated = configured.get(id.toLowerCase());
    if (stated) return stated;
    const parsed = parseId(id);
    if (!parsed) return { kind: isForeign(id, families) ? "foreign" : "opaque" };
    const model = rows.get(canonicalId(parsed)) ?? unlistedModel(parsed, mapped, families);
    return model ? { kind: "claude", model } : { kind: "opaque" };
  }

  function nearest(id: string): string {
    const name = parseId(id)?.name ?? id.slice(0, LONGEST_COMPARED_ID);
    const current = [...rows.values()].filter((model) => model.status !== "retired");
    const ofFamily = current.find((model) => model.family === name.toLowerCase());
    return ofFamily?.id ?? closest(name.toLowerCase(), current.flatMap(apiIds));
  }

  function unknown(id: string, other: string): InvalidModel {
    const [key, value] = [id, other].map((text) => JSON.stringify(text));
    return new InvalidModel(
      `models[${key}]: ${value} is not a known model; the nearest is ${nearest(other)}`,
    );
  }

  // Rows come first, so that an alias may stand for one.
  for (const [id, entry] of Object.entries(extra)) {
    if (typeof entry === "string") continue;
    const { like, ...fields } = entry;
    const base = identify(like);
    if (base.kind !== "claude" || !rows.has(modelKey(base.model.id))) throw unknown(id, like);
    const corrected = rows.get(modelKey(id)) === base.model;
    const model = { ...(corrected ? base.model : modelLike(base.model, id)), ...fields };
    rows.set(modelKey(id), model);
    for (const spelling of [id, ...spellings(model)]) {
      configured.set(spelling.toLowerCase(), { kind: "claude", model });
    }
  }
  for (const [id, entry] of Object.entries(extra)) {
    if (typeof entry !== "string") continue;
    const identity = identify(entry);
    if (identity.kind === "opaque") throw unknown(id, entry);
    configured.set(id.toLowerCase(), identity);
  }

  return {
    asOf: capabilities.asOf,
    models: [...rows.values()].sort((a, b) => b.version - a.version),
    identify,
    isConfigured: (id) => configured.has(id.toLowerCase()),
    configuredIds: () => [...configured.keys()],
    spellings,
    apiIds,
    nearest,
  };
}

/** Newest first. A row whose id has no version is as old as the row below it. */
function modelsOfMap(): Model[] {
  const models: Model[] = [];
  for (const row of (capabilities.models as Row[]).toReversed()) {
    const parsed = parseId(row.id);
    const version = parsed?.version ?? models[0]?.version ?? 0;
    models.unshift({ ...row, family: parsed?.family ?? "", version, inferred: false });
  }
  return models.sort((a, b) => b.version - a.version);
}

function modelLike(base: Model, id: string): Model {
  const parsed = parseId(id);
  const { family, version = base.version } = parsed ?? base;
  return { ...base, ...UNSHARED, id, family, version, inferred: false };
}

/** A model with no row is like the newest, or like its elders if those take manual thinking. */
function unlistedModel(parsed: ParsedId, mapped: Model[], families: string[]): Model | undefined {
  if (parsed.label === "preview") return undefined;
  const version = parsed.version ?? Infinity;
  const elderVersion = mapped.find((model) => model.version <= version)?.version;
  const elder = mapped.findLast((model) => model.version === elderVersion) ?? mapped.at(-1);
  const base = elder?.enabled === "rejected" && elder.adaptive === "ok" ? mapped[0] : elder;
  if (!base) return undefined;

  const model = { ...modelLike(base, canonicalId(parsed)), version };
  if (model.adaptive === "ok") return { ...model, inferred: true };
  // Old families are all known, so this is a name such as `claude-prod-2`.
  if (!["", "instant", ...families].includes(parsed.family)) return undefined;
  return { ...model, status: version < 400 ? "retired" : "active" };
}
