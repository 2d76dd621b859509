/** What keeps a test that is right from clearing its site. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import type { Context } from "../../analysis/context.js";
import { dependsOn, inputsOf } from "../../analysis/evaluate/dependence.js";
import type { Placed } from "../../analysis/evaluate/identity.js";
import { ownerOf } from "../../analysis/evaluate/run/scope.js";
import { isFilledLater } from "../../analysis/evaluate/run/slice.js";
import { framesOn } from "../../analysis/forward/route.js";
import { type Binding, bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { isOverridden } from "../../analysis/names/overrides.js";
import { homeOf } from "../../analysis/names/program.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { literalValue, someBelow, unwrap } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { modelExpressions } from "../models/model-set.js";
import type { Run } from "../run.js";
import { presumedSends } from "../sites/lost.js";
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
  const guards = trials.flatMap((trial) => trial.guards);
  const models = requests.flatMap(modelExpressions);
  // A loop's variable has no input of its own, and is tested where a test names it.
  const isNamed = ({ node }: Placed): boolean => {
    const binding = bindingOf(node);
    const isOfLoop = binding?.definitions[0]?.parent?.kind === "loop";
    return (
      isOfLoop && guards.some((test) => someBelow(test, (part) => bindingOf(part) === binding))
    );
  };
  const untested = models
    .filter((model) => !isNamed(model))
    .map(({ node }) => subjects.read(node))
    .filter(({ inputs }) => ![...inputs].some((input) => tested.has(input)));
  return untested.some(({ constant }) =>
    typeof constant === "string"
      ? rejectsBudget(probeFor(constant, subjects.catalogue))
      : untested.length < models.length,
  );
}

/** Where the values come from that a test reads, less the constants that it compares them with. */
function originsOfSubjects(test: Expression, context: Context): Node[] {
  return inputsOf(test, context).flatMap(({ node, context: own }) => {
    const sources = node.kind === "name" ? trace(node, [], own) : [];
    return sources.some(({ state }) => state === "unknown") ? sources.map((one) => one.node) : [];
  });
}

/**
 * Whether one expression yields the tested model, and also another, as a loop over fallbacks does.
 * A move changes what works today, so there any source that the tests do not read counts.
 */
function mixesInUntestedModel({ requests }: ScannedSite, trials: Trial[], moves: boolean): boolean {
  const guards = [...new Set(trials.flatMap((trial) => trial.guards))];
  return requests.some((request) => {
    const frames = framesOn(request.route);
    // One value may get to the test and to the request under two names.
    const origins = new Set(guards.flatMap((test) => originsOfSubjects(test, frames)));
    const isTested = ({ node, trail, context }: Source): boolean => {
      if (origins.has(node)) return true;
      // An id that is looked up by the tested name stands for it.
      const steps = [node, ...trail].flatMap((step): Placed[] => {
        const held = step.kind === "access" ? [step, step.key] : [step];
        const named = held.filter((one) => one.kind === "name" || one.kind === "access");
        return named.map((one) => ({ node: one, context }));
      });
      return guards.some((test) => dependsOn(test, steps, frames));
    };
    const mayReject = ({ state, node }: Source): boolean => {
      if (node.kind !== "literal") return state === "unknown" && node.kind === "parameter";
      const { catalogue } = (trials[0] as Trial).subjects;
      return typeof node.value === "string" && rejectsBudget(probeFor(node.value, catalogue));
    };
    return modelExpressions(request).some(({ node, context }) => {
      const sources = trace(node, [], context);
      if (moves && guards.length && !sources.every(isTested)) return true;
      return (
        sources.length > 1 &&
        sources.some((one) => mayReject(one) && !isTested(one)) &&
        sources.some(isTested)
      );
    });
  });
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

/** An id after a spread, or assigned to a key. */
const putsIdOver = (text: string): boolean =>
  /(?:(?:\*\*|\.\.\.)\w+,\s*["']?model["']?\s*[:=]|[.["']model["'\]]*\s*=)\s*["'][^"'\n]*claude-/.test(
    text,
  );

/** A send that may get the setting by a lost route writes a model of its own, which rejects it. */
function mayMeetFixedModel(site: ScannedSite, run: Run): boolean {
  const rejects = ({ node }: Placed): boolean => {
    const id = literalValue(node);
    return typeof id === "string" && rejectsBudget(probeFor(id, run.policy.catalogue));
  };
  const { module, file } = homeOf(site.setting.node);
  // To find the sends may mean parsing a whole package.
  const isWorthSearching =
    site.escapes.length > 0 &&
    run.project.filesPassing(putsIdOver, extensionsOf(module.language.name), file.path, "packages")
      .length > 0;
  const presumed = isWorthSearching ? presumedSends(site, run).presumed : [];
  return presumed
    .flatMap(({ cases }) => cases)
    .some(({ request }) => modelExpressions(request).some(rejects));
}

export function reachesUntestedModel(site: ScannedSite, trials: Trial[], run: Run): boolean {
  const moves = site.requests.some((request) => run.movedIds(request).length);
  return (
    servesUntestedModel(site, trials) ||
    mixesInUntestedModel(site, trials, moves) ||
    mayMeetFixedModel(site, run)
  );
}

export function isDoubtful(site: ScannedSite, trials: Trial[]): boolean {
  return outlastsItsModel(site) || [...(trials[0]?.subjects.relied ?? [])].some(mayChange);
}
