/** What keeps a test that is right from clearing its site. */

import { ownerOf } from "../../analysis/evaluate/run/scope.js";
import { isFilledLater } from "../../analysis/evaluate/run/slice.js";
import { type Binding, bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { isOverridden } from "../../analysis/names/overrides.js";
import { unwrap } from "../../languages/core/tree.js";
import { modelExpressions } from "../models/model-set.js";
import type { ScannedSite } from "../sites/sites.js";
import { probeFor, rejectsBudget } from "./ids.js";
import type { Trial } from "./trial.js";

/**
 * Whether the setting also goes to a model that the tests are evidently not about: a fixed id
 * that rejects it, or a second variable where they read the first.
 */
function servesUntestedModel({ requests }: ScannedSite, trials: Trial[]): boolean {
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

/** The setting is kept in a field, and another method changes the model without it. */
function outlastsItsModel({ requests, setting }: ScannedSite): boolean {
  const maker = ownerOf(setting.node);
  return requests.some(
    (request) =>
      ownerOf(request.root) !== maker &&
      request.route.steps.some(({ node }) => bindingOf(node)?.field) &&
      modelExpressions(request).some(({ node }) => {
        const binding = bindingOf(unwrap(node));
        const writers = binding?.field
          ? binding.definitions.filter(({ kind }) => kind === "assignment").map(ownerOf)
          : [];
        return writers.includes(maker) && writers.some((writer) => writer !== maker);
      }),
  );
}

/** A subclass may answer otherwise, or other code may add to a list that was read. */
function mayChange(binding: Binding): boolean {
  const isMethod = binding.definitions.some((one) => valueOfDefinition(one)?.kind === "function");
  return binding.field ? isMethod && isOverridden(binding) : isFilledLater(binding);
}

export function isDoubtful(site: ScannedSite, trials: Trial[]): boolean {
  return (
    servesUntestedModel(site, trials) ||
    outlastsItsModel(site) ||
    [...(trials[0]?.subjects.relied ?? [])].some(mayChange)
  );
}
