/** The capability map and the config, cut down to what generated code can tell from an id. */

import { type Catalogue, createCatalogue, type Model } from "../../models/catalogue.js";
import { modelKey, parseId } from "../../models/id.js";
import { memo } from "../../util/memo.js";

/** Versions are numbers: 4.6 is 406. */
interface VersionFacts {
  /** The first that takes adaptive thinking. */
  adaptiveSince: number;
  /** The first that rejects a budget. */
  budgetRejectedSince: number;
  /** The first that rejects sampling values. */
  samplingRejectedSince: number;
  /** The last of each family that takes `disabled`. A family that never did is absent. */
  lastToDisable: [family: string, version: number][];
  /** Ids in lower case that the config gives another meaning, each with an id that reads right. */
  aliases: [id: string, standIn: string][];
  /** Ids with no version that are as new as any, without their `claude-`. */
  unversioned: string[];
}

/** The stand-in for another vendor's model. */
const NOT_CLAUDE = "other";

/** What Bedrock puts before a model's id, in the profiles that most people use. */
const REGIONS = ["us.", "eu.", "apac.", "global."];

const takesAdaptive = (model: Model): boolean => model.adaptive === "ok";
const hasVersion = (model: Model): boolean => parseId(model.id)?.version !== undefined;

export const versionFacts = memo((catalogue: Catalogue): VersionFacts => {
  const map = createCatalogue();
  const adaptive = map.models.filter(takesAdaptive);
  const numbered = adaptive.filter(hasVersion);
  const since = (test: (model: Model) => boolean): number =>
    Math.min(...numbered.filter(test).map((model) => model.version));
  const disabling = numbered.filter((model) => model.disabled !== "rejected").toReversed();
  return {
    adaptiveSince: since(takesAdaptive),
    budgetRejectedSince: since((model) => model.enabled === "rejected"),
    samplingRejectedSince: since((model) => model.sampling === "non-default-rejected"),
    lastToDisable: [...new Map(disabling.map((model) => [model.family, model.version]))],
    aliases: aliasesOf(catalogue, map),
    unversioned: adaptive
      .filter((model) => !hasVersion(model))
      .map(({ id }) => id.replace("claude-", "")),
  };
});

function aliasesOf(catalogue: Catalogue, map: Catalogue): VersionFacts["aliases"] {
  const isName = (id: string): boolean => parseId(id) !== undefined && modelKey(id) === id;
  const ids = catalogue
    .configuredIds()
    .flatMap((id) => (isName(id) ? [id, `anthropic/${id}`, `anthropic.${id}`] : [id]))
    .flatMap((id) => [id, ...(id.startsWith("anthropic.") ? REGIONS.map((one) => one + id) : [])]);
  return [...new Set(ids)].flatMap((id): VersionFacts["aliases"] => {
    const meant = modelOf(id, catalogue);
    if (likeness(meant, modelOf(id, map)) === ALIKE) return [];
    const standIns = [meant && modelOf(meant.id, map), ...map.models.filter(hasVersion)];
    const [closest] = standIns.toSorted((a, b) => likeness(meant, b) - likeness(meant, a));
    return [[id, closest?.id ?? NOT_CLAUDE]];
  });
}

function modelOf(id: string, catalogue: Catalogue): Model | undefined {
  const identity = catalogue.identify(id);
  return identity.kind === "claude" ? identity.model : undefined;
}

/** What an adapter asks about a model, the weightiest first. */
const TRAITS: ((model: Model) => boolean)[] = [
  takesAdaptive,
  (model) => model.sampling === "non-default-rejected",
  (model) => model.disabled === "rejected",
];
const ALIKE = 2 ** TRAITS.length - 1;

function likeness(a: Model | undefined, b: Model | undefined): number {
  const has = (model: Model | undefined, trait: (typeof TRAITS)[number]): boolean =>
    model !== undefined && takesAdaptive(model) && trait(model);
  return TRAITS.reduce((sum, trait) => sum * 2 + Number(has(a, trait) === has(b, trait)), 0);
}
