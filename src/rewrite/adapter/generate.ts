/**
 * Writes an adapter from its template. Besides the directives of template.ts, a template has the
 * comment `template:header` above all that depends on a choice, and may use:
 *
 *     flags    each part; `display`; `fixed-effort`; `max`; `aliases`, when that table has rows
 *     values   `adaptiveSince`, `samplingRejectedSince` (4.6 is 406); `lowLimit` and `mediumLimit`,
 *              the largest budgets of those levels; `maxFrom`, the smallest of `max`;
 *              `effort`, the fixed level, or else `high`
 *     tables   `aliases` (an id, the id to read in its place); `lastToDisable` (a family, a version)
 */

import { createHash } from "node:crypto";
import { ADAPTER_END, ADAPTER_FORMAT, ADAPTER_START } from "../../dialects/adapter.js";
import type { Policy } from "../../policy.js";
import { type ChoiceOptions, type Choices, choicesFor, printChoices } from "./choices.js";
import { fill, type Value } from "./template.js";
import { versionFacts } from "./versions.js";

/** How a language makes the adapter for one place. */
export interface Blueprint {
  template: string;
  /** Flags and values that follow from the place, and so are not recorded in the header. */
  flags?: string[];
  values?: Record<string, Value>;
  /** It shares its file with the project's code, so a comment marks its end. */
  inline?: boolean;
  /** Puts the filled template in the project's style. It must leave comments' words alone. */
  finish?: (text: string) => string;
}

/** As many words as the narrowest usual line holds. */
const HEADER_LINE = /\S.{0,70}(?= |$)/g;
const HEADER_DIRECTIVE = /^([ \t]*(?:\/\/|#)) template:header(\r?\n)/m;

/** A new adapter with these parts, as the run's options have it. */
export function newAdapter(blueprint: Blueprint, parts: string[], options: ChoiceOptions): string {
  return generate(blueprint, choicesFor(parts, options), options.policy);
}

export function generate(blueprint: Blueprint, choices: Choices, policy: Policy): string {
  const facts = versionFacts(policy.catalogue);
  const flags = new Set([...choices.parts, ...(blueprint.flags ?? [])]);
  if (choices.display) flags.add("display");
  if (choices.maxFrom) flags.add("max");
  if (choices.effort) flags.add("fixed-effort");
  if (facts.aliases.length > 0) flags.add("aliases");
  const filled = fill(blueprint.template, {
    flags,
    values: {
      adaptiveSince: choices.sparesDeprecated ? facts.budgetRejectedSince : facts.adaptiveSince,
      samplingRejectedSince: facts.samplingRejectedSince,
      lowLimit: choices.limits[0],
      mediumLimit: choices.limits[1],
      maxFrom: choices.maxFrom ?? 0,
      effort: choices.effort ?? "high",
      ...blueprint.values,
    },
    tables: { aliases: facts.aliases, lastToDisable: facts.lastToDisable },
  });

  const text = blueprint.finish?.(filled) ?? filled;
  const directive = HEADER_DIRECTIVE.exec(text);
  if (!directive) throw new Error("The template has no template:header");
  const [line, comment, lineEnding] = directive;
  const body = text.slice(directive.index + line.length);
  return [
    text.slice(0, directive.index),
    `${comment} ${ADAPTER_START}${ADAPTER_FORMAT}, checksum ${checksumOf(body)}${lineEnding}`,
    ...(`made for (${printChoices(choices)})`.match(HEADER_LINE) ?? []).map(
      (words) => `${comment} ${words}${lineEnding}`,
    ),
    body,
    blueprint.inline ? `${lineEnding}${comment} ${ADAPTER_END}${lineEnding}` : "",
  ].join("");
}

/** It skips all that a formatter adds, drops or moves: spaces, quotes, brackets, comment marks. */
export function checksumOf(code: string): string {
  const essence = code.replace(/[\s"'`(){},;|\\/#*]/g, "");
  return createHash("sha256").update(essence).digest("hex").slice(0, 8);
}
