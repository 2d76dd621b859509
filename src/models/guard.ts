/** The run-time test of `--guard`, in the syntax that JavaScript and Python share. */

import { escapePattern } from "../util/escape-pattern.js";
import { parseId } from "./id.js";
import type { Model } from "./model.js";

/** An id gets adaptive thinking when it matches `accept` and not `reject`, ignoring case. */
export interface GuardPatterns {
  accept: string;
  reject: string;
}

/** Accepts any versioned Claude id, and rejects every version up to the last manual-only one. */
export function patternsOfMap(models: Model[]): GuardPatterns {
  const old = models.filter((model) => model.adaptive === "rejected");
  const last = Math.max(...old.map((model) => model.version));
  const major = Math.floor(last / 100);
  const unversioned = models
    .filter((model) => model.adaptive === "ok" && parseId(model.id)?.label)
    .map((model) => model.id.replace("claude-", ""));

  const versioned = String.raw`([a-z]+-)?1?\d\b`;
  const older = [
    String.raw`[0-${major - 1}]\b`,
    // The last manual-only major version: alone, with an old minor or none, or with a date or size.
    `${major}$|${major}[^-.]`,
    String.raw`${major}.[0-${last % 100}]?(\D|$)`,
    String.raw`${major}.\d\d\w`,
  ];
  return {
    accept: `claude-(${[versioned, "[a-z]+-latest", ...unversioned].join("|")})`,
    reject: `claude-[a-z]*-?(${older.join("|")})`,
  };
}

export interface Verdict {
  id: string;
  adaptive: boolean;
  /** The verdict holds for every platform's spelling of the id. */
  everySpelling: boolean;
}

/** Adds the config's ids, where the patterns would judge them wrongly. */
export function withVerdicts(patterns: GuardPatterns, verdicts: Verdict[]): GuardPatterns {
  const matches = (pattern: string, { id }: Verdict) => new RegExp(pattern, "i").test(id);
  const accepted = (verdict: Verdict) => matches(patterns.accept, verdict);
  const rejected = (verdict: Verdict) => matches(patterns.reject, verdict);
  const those = (test: (verdict: Verdict) => boolean) => verdicts.filter(test).map(patternOf);

  const toAccept = those((verdict) => verdict.adaptive && !accepted(verdict));
  const toReject = those((verdict) => !verdict.adaptive && accepted(verdict) && !rejected(verdict));
  // Only a lookahead can take an id off the list of old models.
  const toSpare = those((verdict) => verdict.adaptive && rejected(verdict));
  const sparing = toSpare.length > 0 ? `^(?!.*(${toSpare.join("|")})).*` : "";
  return {
    accept: [patterns.accept, ...toAccept].join("|"),
    reject: [sparing + patterns.reject, ...toReject].join("|"),
  };
}

function patternOf({ id, everySpelling }: Verdict): string {
  if (!everySpelling) return `^${escapePattern(id)}$`;
  return id.replace(/(?<=\d)-(?=\d)/, "[-.]") + String.raw`([-.](\d\d\w|\D)|[^-.\d]|$)`;
}
