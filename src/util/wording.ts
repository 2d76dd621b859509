/** Phrases that messages share. */

const MOST_NAMED = 6;

export function listed(names: string[], joiner = "and"): string {
  const unique = [...new Set(names)];
  const shown =
    unique.length > MOST_NAMED
      ? [...unique.slice(0, MOST_NAMED - 1), `${unique.length - MOST_NAMED + 1} more`]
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
  return `${listed(ids)} ${ids.length > 1 ? plural : singular}`;
}

export const ADAPTIVE_FORM = 'thinking of type "adaptive" with output_config.effort';

export function namesOf(members: { id: string }[], joiner?: string): string {
  const ids = members.map(({ id }) => id);
  return listed(ids, joiner) || "Claude";
}

export const NOT_ANALYSED = {
  message: "This looks like a thinking budget, and was not understood.",
  help: `From Claude 4.7 on a budget gets HTTP 400. Write ${ADAPTIVE_FORM} there.`,
};

/** "a rejects", or for a model that is only known at run time, "`otherwise` rejects". */
export function rejecting(members: { id: string }[], otherwise: string): string {
  return members.length ? doing(members, "rejects") : `${otherwise} rejects`;
}
