/** Pairs a run's findings with the baseline's entries, one to one. */

import type { Finding } from "../results.js";
import { groupBy } from "../util/group-by.js";
import type { Entry } from "./file.js";

const keyOf = ({ file, rule, fingerprint }: Entry): string => [file, rule, fingerprint].join("\0");

/** `current` has the entry that each finding would get today. Gives the old entry of each that has one. */
export function matchEntries(current: Map<Finding, Entry>, entries: Entry[]): Map<Finding, Entry> {
  const unused = groupBy(entries, keyOf);
  const matches = new Map<Finding, Entry>();
  // Of several like findings, the new one is that whose surroundings no entry knows.
  const passes: ((old: Entry, now: Entry) => boolean)[] = [
    (old, now) => old.severity === now.severity && old.context === now.context,
    (old, now) => old.severity === now.severity,
    (old) => old.severity === "error",
  ];
  for (const fits of passes) {
    for (const [finding, now] of current) {
      if (matches.has(finding)) continue;
      const alike: Entry[] = unused.get(keyOf(now)) ?? [];
      const index = alike.findIndex((old) => fits(old, now));
      const [old] = index < 0 ? [] : alike.splice(index, 1);
      if (old) matches.set(finding, old);
    }
  }
  return matches;
}
