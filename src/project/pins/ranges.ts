/** Every package manager's version constraints, as semver ranges. */

import validRange from "semver/ranges/valid.js";

export interface Constraint {
  /** As the file has it. */
  text: string;
  range: string;
  /** The file that gives the version, where the manifest only refers to it. */
  file?: string;
}

const ANY = "*";
const LONGEST_CONSTRAINT = 200;
const COMPARISON = /(~>|~=|[<>=!]=?=?|[~^])?\s*v?(\d+(?:\.\d+)*)(\.[*x+])?[\w.+-]*/y;

/**
 * Reads a constraint in the notation of PEP 440, Poetry, Composer or RubyGems, or a bare version.
 * One that it cannot read admits any version.
 */
export function constraint(text: string): Constraint {
  if (text.length > LONGEST_CONSTRAINT) return { text, range: ANY };
  return { text, range: validRange(text.split(/\|\|?/).map(allOf).join("||")) ?? ANY };
}

export function npmConstraint(text: string): Constraint {
  return { text, range: (text.length > LONGEST_CONSTRAINT ? null : validRange(text)) ?? ANY };
}

function allOf(text: string): string {
  const comparisons: string[] = [];
  for (let rest = text.trim(); rest !== "";) {
    COMPARISON.lastIndex = 0;
    const match = COMPARISON.exec(rest);
    if (!match?.[2]) return ANY;
    comparisons.push(comparison(match[1] ?? "=", match[2].split(".").map(Number), !!match[3]));
    rest = rest.slice(match[0].length).replace(/^[\s,]+/, "");
  }
  return comparisons.join(" ");
}

function comparison(operator: string, numbers: number[], wildcard: boolean): string {
  const given = numbers.slice(0, 3).join(".");
  const full = [...numbers, 0, 0].slice(0, 3).join(".");
  if (operator.startsWith("!")) return ANY;
  if (operator === "^" || operator === "~") return operator + given;
  if (operator.startsWith("=")) return wildcard ? given : full;
  if (!operator.startsWith("~")) return operator + full;
  // A compatible release lets only the last given number grow.
  return numbers.length > 2 ? `~${full}` : `>=${full} <${(numbers[0] ?? 0) + 1}.0.0`;
}
