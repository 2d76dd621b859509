/** `--target-model`: which model a request moves to, and under what id. */

import { distance } from "fastest-levenshtein";
import type { Catalogue } from "./catalogue.js";
import { modelKey, parseId } from "./id.js";
import { InvalidModel, type Model } from "./model.js";
import { hasKnownSuffix, respell, type Respelt } from "./platform.js";

export { InvalidModel } from "./model.js";

const LATEST = "latest";

/** A destination is an id as the user wrote it, or `latest`. */
export interface Targets {
  pairs: { from: string; to: string }[];
  /** For the models that no pair names. */
  otherwise?: string;
}

/** Each spec is `NEW`, `OLD=NEW` or `latest`. */
export function parseTargets(specs: string[], catalogue: Catalogue): Targets {
  const targets: Targets = { pairs: [] };
  for (const spec of specs) {
    const split = spec.indexOf("=");
    const from = split < 0 ? undefined : spec.slice(0, split).trim();
    const to = spec.slice(split + 1).trim();
    if (from !== undefined) claudeModel(from, catalogue);
    if (to !== LATEST) claudeModel(to, catalogue);

    const earlier =
      from === undefined ? targets.otherwise : targets.pairs.find((pair) => pair.from === from)?.to;
    if (earlier !== undefined && earlier !== to) {
      throw new InvalidModel(`${earlier} and ${to} cannot both be the target of the same requests`);
    }
    if (from === undefined) targets.otherwise = to;
    else targets.pairs.push({ from, to });
  }
  return targets;
}

/** Throws `InvalidModel` unless the id is a well-spelt Claude id or is named in the config. */
export function checkModelId(id: string, catalogue: Catalogue): void {
  if (!catalogue.isConfigured(id)) claudeModel(id, catalogue);
}

function claudeModel(id: string, catalogue: Catalogue): Model {
  const identity = catalogue.identify(id);
  if (identity.kind === "claude") {
    const { model } = identity;
    if (catalogue.isConfigured(id)) return model;
    if (hasKnownSuffix(id) && isPlausible(model, catalogue)) return model;
  }
  throw new InvalidModel(
    `${JSON.stringify(id)} is not a known Claude model; the nearest is ${catalogue.nearest(id)}`,
  );
}

/** It has a row, or it could be a release that came after the map. */
function isPlausible(model: Model, { models }: Catalogue): boolean {
  if (models.includes(model)) return true;
  if (!model.inferred || model.family === "") return false;
  if (model.version !== Infinity && model.version % 100 >= 20) return false;
  const newest = models.find((known) => known.family === model.family);
  if (newest) return model.version > newest.version;
  return models.every((known) => distance(known.family, model.family) > 2);
}

/** The id that takes this one's place, or `undefined` when it stays. */
export function retarget(id: string, targets: Targets, catalogue: Catalogue): Respelt | undefined {
  const identity = catalogue.identify(id);
  if (identity.kind !== "claude") return undefined;
  const old = identity.model;

  const isPlain = (text: string) => parseId(text)?.prefix === "" && !text.includes("@");
  const exact = targets.pairs.find(({ from }) => from.toLowerCase() === id.toLowerCase());
  const pair =
    exact ?? targets.pairs.find(({ from }) => isPlain(from) && modelKey(from) === modelKey(old.id));
  const to = pair?.to ?? targets.otherwise;
  if (to === undefined) return undefined;
  // Both ids are spelt out, so the user has chosen the platform's spelling.
  if (exact && to !== LATEST && (!isPlain(to) || !parseId(id))) return { id: to };

  const model =
    to === LATEST
      ? catalogue.models.find((known) => known.family === old.family && known.status === "active")
      : claudeModel(to, catalogue);
  if (!model) return old.inferred ? undefined : { refused: `${old.id} has no active successor` };
  if (model.id === old.id) return undefined;
  if (model.version < old.version && (!pair || to === LATEST)) return undefined;
  return respell(id, model);
}

/** The id that `latest` would put in this one's place. */
export function successorOf(id: string, catalogue: Catalogue): string | undefined {
  const next = retarget(id, { pairs: [], otherwise: LATEST }, catalogue);
  return next && "id" in next ? next.id : undefined;
}
