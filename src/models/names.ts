/** Short names for sets of models, which leave none of them out. */

import { groupBy } from "../util/group-by.js";
import { listed } from "../util/wording.js";
import type { Catalogue, Model } from "./catalogue.js";

/** More than this many are named by their versions. */
const MOST_IDS = 2;

/** Newest first. */
export const unretired = ({ models }: Catalogue): Model[] =>
  models.filter(({ status }) => status !== "retired");

const versionOf = ({ version }: Model): string =>
  `${Math.floor(version / 100)}${version % 100 === 0 ? "" : `.${version % 100}`}`;

/** Oldest first. */
const versionsOf = (models: Model[]): string[] => [...new Set(models.map(versionOf))].reverse();

function byFamily(models: Model[]): string[] {
  const families = groupBy(models, ({ family }) =>
    family.replace(/^./, (one) => one.toUpperCase()),
  );
  return [...families].map(([family, members]) => `${family} ${versionsOf(members).join("/")}`);
}

/** Such as "Claude 4.7 and later", or "Opus 5.5/5.6 and Sonnet 5.6". */
export function nameModels(ids: string[], catalogue: Catalogue): string {
  const all = unretired(catalogue);
  const members = all.filter(({ id }) => ids.includes(id));
  if (members.length <= MOST_IDS) return listed(ids);
  if (members.length === all.length) return "every current model";

  const lacking = all.filter((model) => !members.includes(model)).map(({ version }) => version);
  const newest = members.filter(({ version }) => version > Math.max(...lacking));
  const newer = newest.length > MOST_IDS ? newest : [];
  const rest = members.filter((model) => !newer.includes(model));
  const names = [
    ...byFamily(rest.filter(({ family }) => family !== "")),
    ...rest.filter(({ family }) => family === "").map(({ id }) => id),
    // What the map does not have yet is among the later ones.
    ...(newer.length ? [`Claude ${versionsOf(newer)[0]} and later`] : []),
    ...ids.filter((id) => !newer.length && !members.some((model) => model.id === id)),
  ];
  return names.join(", ");
}

/** What to say after the id of a model that is no longer active. */
export function fate({ status, retiredOn, retiresOn, deprecatedOn }: Model): string {
  if (status === "retired") return `was retired${retiredOn ? ` on ${retiredOn}` : ""}`;
  if (retiresOn) return `retires on ${retiresOn}`;
  return `was deprecated${deprecatedOn ? ` on ${deprecatedOn}` : ""} and will be retired`;
}
