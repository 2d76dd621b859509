/** Tells a guard's own model from another that gets the same setting. */

import { modelExpressions } from "../models/model-set.js";
import type { ScannedSite } from "../sites/sites.js";
import { probeFor, rejectsBudget } from "./ids.js";
import type { Trial } from "./trial.js";

/**
 * Whether the setting also goes to a model that the tests are evidently not about: a fixed id
 * that rejects it, or a second variable where they read the first.
 */
export function servesUntestedModel({ requests }: ScannedSite, trials: Trial[]): boolean {
  const subjects = trials[0]?.subjects;
  if (!subjects) return false;
  const tested = new Set(
    trials.flatMap((trial) => trial.guards.flatMap((test) => [...trial.read(test).inputs])),
  );
  const models = requests.flatMap(modelExpressions).map(({ node }) => subjects.read(node));
  const untested = models.filter(({ inputs }) => ![...inputs].some((input) => tested.has(input)));
  return untested.some(({ constant }) =>
    typeof constant === "string"
      ? rejectsBudget(probeFor(constant, subjects.catalogue))
      : untested.length < models.length,
  );
}
