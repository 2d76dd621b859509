/** Phrases that messages share. */

import { groupBy } from "./group-by.js";

const MOST_NAMED = 6;
const MOST_IN_HEADLINE = 2;

export function listed(names: string[], joiner = "and", most = MOST_NAMED): string {
  const unique = [...new Set(names)];
  const shown =
    unique.length > most
      ? [...unique.slice(0, most - 1), `${unique.length - most + 1} more`]
      : unique;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`
    : (shown[0] ?? "");
}

/** "a rejects", or "a and b reject". */
export function doing(
  members: { id: string }[],
  singular: string,
  plural = singular.replace(/s\b/, ""),
): string {
  const ids = [...new Set(members.map(({ id }) => id))];
  return `${listed(ids, "and", MOST_IN_HEADLINE)} ${ids.length > 1 ? plural : singular}`;
}

/** Each is `file:line`. A file is named once: "a.py:3, 9 and b.py:4". */
export function listedPlaces(places: string[], most?: number): string {
  const fileOf = (place: string): string => place.replace(/\d+$/, "");
  const lineOf = (place: string): string => place.slice(fileOf(place).length);
  const files = [...groupBy(new Set(places), fileOf)].map(
    ([file, own]) =>
      file +
      own
        .map(lineOf)
        .sort((a, b) => Number(a) - Number(b))
        .join(", "),
  );
  return listed(files, "and", most).replace(/ and \d+ more$/, "$& files");
}

export const CHOSEN_AT_RUN_TIME = "the model is chosen at run time";

export const unreadBudget = (cause: string): string =>
  `This looks like a thinking budget, but ${cause}.`;

/** "a rejects", or for a model that is only known at run time, "`otherwise` reject". */
export function rejecting(members: { id: string }[], otherwise: string): string {
  return members.length ? doing(members, "rejects") : `${otherwise} reject`;
}
