/** What the trial of one way shows. */

import { ownerOf } from "../../analysis/evaluate/run/scope.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { type Probe, probeSets, rejectsBudget } from "./ids.js";
import { Reach, type Trial } from "./trial.js";

export type GuardVerdict =
  /** No adaptive arm, or a choice that has nothing to do with the model: an ordinary site. */
  | {
      kind: "none";
      /** It has a test of the model, which some model that gets the setting never meets. */
      isEscaped?: true;
    }
  /** `sparesDeprecated`: it keeps a budget for 4.6 on purpose. */
  | { kind: "right" | "generated"; reason: string; sparesDeprecated: boolean }
  | { kind: "unverified"; reason: string; test: Node }
  /** With `onlyFuture`, it is right for every model of the map, and `missed` are ids to come. */
  | { kind: "stale"; missed: string[]; onlyFuture: boolean; test: Node; sparesDeprecated: boolean };

export const NO_GUARD: GuardVerdict = { kind: "none" };

/** The probes in the spelling that the tests are written for: the first that they tell apart. */
export function probesFor(trial: Trial): Probe[] | undefined {
  const { catalogue } = trial.subjects;
  const parts = trial.gates.flatMap((test) => [...trial.read(test).parts]);
  const tellsApart = (probes: Probe[]): boolean =>
    new Set(probes.map(({ id }) => trial.manual(id))).size > 1;
  const [plain = [], ...others] = probeSets(catalogue);
  // Another spelling is tried only if a part of it is named that the API's ids do not have.
  const foreign = parts
    .map((part) => part.replaceAll(/[\^$]/g, ""))
    .filter((part) => !plain.some(({ id }) => id.includes(part)));
  const named = others.filter((probes) =>
    probes.some(({ id }) =>
      foreign.some(
        (part) => id.includes(part) || (/anthropic/.test(part) && id.includes("anthropic")),
      ),
    ),
  );
  const sets = [plain, ...named];
  return (
    sets.find((probes) => tellsApart(probes.filter(({ model }) => model))) ?? sets.find(tellsApart)
  );
}

/** One id for each model. */
export function idsOf(probes: Probe[]): string[] {
  return probes
    .filter(({ model }, at) => probes.findIndex((other) => other.model === model) === at)
    .map(({ id }) => id);
}

function unverified(trial: Trial, known?: Probe[]): GuardVerdict {
  const blind = trial.forks.find((test) => trial.read(test).blind);
  if (blind)
    return { kind: "unverified", reason: "its test of the model cannot be evaluated", test: blind };
  const mode = trial.forks.find((test) => trial.read(test).mode);
  // Whatever the mode, no model of the set takes this arm.
  if (!mode || (known?.length && known.every(rejectsBudget))) return NO_GUARD;
  return {
    kind: "unverified",
    reason: "configuration chooses this budget or adaptive thinking",
    test: mode,
  };
}

/** The test to point at: the last that names ids, among those in the first function that has one. */
function mainTest(trial: Trial): Expression | undefined {
  const { guards, forks } = trial;
  const naming = guards.filter((test) => trial.read(test).parts.size);
  const choices = [naming.filter((test) => forks.includes(test)), naming, guards].find(
    ({ length }) => length,
  );
  return choices?.findLast((test) => ownerOf(test) === ownerOf(choices[0] ?? test));
}

/** The ids that get the budget however the parts of the tests that are not understood turn out. */
function surelyMissed(trial: Trial, known?: Probe[]): Probe[] {
  const spellings = known ? [known] : probeSets(trial.subjects.catalogue);
  const getsBudget = (probe: Probe | undefined): boolean =>
    !!probe && rejectsBudget(probe) && trial.alwaysGetsManual(probe.id);
  const [plain = []] = spellings;
  const current = (probe: Probe): boolean => !!known || !probe.model?.inferred;
  const isStale = plain.some(
    (probe, at) => current(probe) && spellings.every((probes) => getsBudget(probes[at])),
  );
  return isStale ? plain.filter((probe) => current(probe) && getsBudget(probe)) : [];
}

/** `known` is the closed set of the site's models, if there is one. */
export function verdictOf(trial: Trial, known?: Probe[]): GuardVerdict {
  const verdict = evaluated(trial, known);
  if (verdict.kind !== "unverified" || !trial.guards.length) return verdict;
  const missed = idsOf(surelyMissed(trial, known));
  return missed.length
    ? { kind: "stale", missed, onlyFuture: false, test: verdict.test, sparesDeprecated: false }
    : verdict;
}

function evaluated(trial: Trial, known?: Probe[]): GuardVerdict {
  const test = mainTest(trial);
  if (!test) return unverified(trial, known);
  const parts = trial.guards.flatMap((one) => [...trial.read(one).parts]);
  const telling = probesFor(trial);
  const fallback = unverified(trial, known);

  const probes = telling ?? probeSets(trial.subjects.catalogue)[0] ?? [];
  // A test that sends a budget to every id is stale, if for some it is the id that decides.
  const isDecided = (): boolean =>
    parts.length > 0 && probes.some(({ id }) => trial.alwaysGetsManual(id));
  // An adaptive setting takes its place for each of its models.
  const isReplaced = trial.way.overwrites.length > 0 && !!known?.some(rejectsBudget);
  if (isReplaced && known?.every(({ id }) => trial.manual(id) === Reach.never))
    return { kind: "right", reason: "none of its models gets the budget", sparesDeprecated: false };
  if (!telling && (fallback !== NO_GUARD || !isDecided())) return fallback;
  const top = Math.max(...probes.map(({ id }) => trial.manual(id)));
  if (top === Reach.never) return NO_GUARD;
  const deprecated = (known ?? probes).filter(
    ({ id, model }) => model?.enabled === "deprecated" && trial.manual(id) === top,
  );
  const rejecting = (known ?? probes).filter(rejectsBudget);
  const isSure = top > Reach.unknown || fallback === NO_GUARD;
  const missed = isSure ? rejecting.filter(({ id }) => trial.manual(id) >= top) : [];
  if (missed.length) {
    const current = missed.filter(({ model }) => known || !model?.inferred);
    const isNamed = ({ id }: Probe): boolean =>
      [...trial.read(test).parts].some((part) => /4[-.]6/.test(part) && id.includes(part));
    return {
      kind: "stale",
      missed: idsOf(current.length ? current : missed),
      onlyFuture: !current.length,
      test,
      sparesDeprecated: deprecated.some(isNamed),
    };
  }
  if (rejecting.some(({ id }) => trial.manual(id) > Reach.never)) return fallback;

  const sparesDeprecated = deprecated.length > 0;
  const scope = known
    ? "none of its models that reject one"
    : "no model that rejects one, future versions included";
  return {
    kind: "right",
    reason: `its test of the model sends a budget to ${scope}`,
    sparesDeprecated,
  };
}
