/** The ids that a test is tried on, and what makes a constant look like one. */

import { delimited } from "../../analysis/evaluate/library/implementations.js";
import { search } from "../../analysis/evaluate/library/patterns.js";
import { Match, Pattern, type Value } from "../../analysis/evaluate/values.js";
import { type Catalogue, type Model, isSdkConstant } from "../../models/catalogue.js";
import { canonicalId } from "../../models/id.js";
import { memo } from "../../util/memo.js";

export interface Probe {
  /** As the test is given it. */
  id: string;
  /** Absent for an id that is not Claude's. */
  model?: Model;
}

export function rejectsBudget({ model }: Probe): boolean {
  return model?.enabled === "rejected" && model.adaptive === "ok";
}

export function probeFor(written: string, catalogue: Catalogue): Probe {
  const identity = catalogue.identify(written);
  if (identity.kind !== "claude") return { id: written };
  const { model } = identity;
  const dated = /\d{8}/.test(written) ? model.datedIds[0] : undefined;
  return { id: isSdkConstant(written) ? (dated ?? model.id) : written, model };
}

/** The next minor and major versions of each family that has a model which rejects a budget. */
function futureIds({ models }: Catalogue): string[] {
  const latest = models[0]?.version ?? 0;
  const nextMajor = (Math.floor(latest / 100) + 1) * 100;
  const families = new Set(
    models.filter((model) => rejectsBudget({ id: "", model })).map(({ family }) => family),
  );
  return [nextMajor, latest + 1].flatMap((version) =>
    [...families]
      .filter(Boolean)
      .map((family) => canonicalId({ family, version, prefix: "", name: "", suffix: "" })),
  );
}

const dotted = (id: string): string => id.replace(/(?<=-\d)-(?=\d(-|$))/, ".");

/** A project's tests are written for one platform's or router's ids. The API's come first. */
const SPELLINGS: ((id: string, model: Model) => string)[] = [
  (id) => id,
  (id) => `anthropic/${id}`,
  (id, { bedrockIds }) => bedrockIds[0]?.replace(/^global\./, "") ?? `anthropic.${id}`,
  (id, { bedrockIds }) => `us.${bedrockIds[0]?.replace(/^global\./, "") ?? `anthropic.${id}`}`,
  (id, { bedrockIds }) => `global.${bedrockIds[0]?.replace(/^global\./, "") ?? `anthropic.${id}`}`,
  (id) => `bedrock/anthropic.${id}`,
  dotted,
  (id) => `anthropic/${dotted(id)}`,
  (id) => `anthropic:${id}`,
];

/** For each spelling, every model that thinks, those to come, and another vendor's. */
export const probeSets = memo((catalogue: Catalogue): Probe[][] => {
  const thinking = catalogue.models.filter(
    ({ enabled, adaptive }) => enabled !== "rejected" || adaptive === "ok",
  );
  const ids = [...thinking.flatMap((model) => catalogue.apiIds(model)), ...futureIds(catalogue)];
  const probes = ids.map((id) => probeFor(id, catalogue));
  return SPELLINGS.map((spell) => [
    ...probes.map(({ id, model }) => ({ id: model ? spell(id, model) : id, model })),
    { id: "glm-9" },
  ]);
});

const vocabulary = memo((catalogue: Catalogue) => {
  const families = new Set(catalogue.models.map(({ family }) => family).filter(Boolean));
  const ids = catalogue.models.flatMap((model) => catalogue.spellings(model));
  return {
    words: new RegExp(["claude", ...families].join("|"), "i"),
    ids: [...ids, ...ids.map(dotted)],
  };
});

/** Whether a text or a pattern is a part of Claude ids, or takes a version from them. */
export function isPartOfId(known: Value, whole: boolean, catalogue: Catalogue): boolean {
  const { words, ids } = vocabulary(catalogue);
  const source = known instanceof Pattern ? known.source : known;
  if (typeof source !== "string") return false;
  // What equals a word such as "claude" is a provider or a family, and not an id.
  if (words.test(source)) return !whole || /\d|preview|latest/.test(source);
  if (whole) return false;
  if (/\d[-.]\d|-\d/.test(source) && ids.some((id) => id.includes(source))) return true;
  const pattern = known instanceof Pattern ? known : (delimited(source) ?? new Pattern(source));
  const isVersion =
    /\d|\\d/.test(source) &&
    /[\\[(|]/.test(source) &&
    source.replaceAll(/\w-\w\]/g, "").includes("-");
  return isVersion && ids.some((id) => search(pattern, id) instanceof Match);
}
