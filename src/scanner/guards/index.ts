/** Judges the tests of the model that users have written around a manual setting. */

import { TooTangled, refuel } from "../../analysis/fuel.js";
import { callersOf } from "../../analysis/names/calls.js";
import type { Call, FunctionForm, Node } from "../../languages/core/forms.js";
import type { Catalogue } from "../../models/catalogue.js";
import { groupBy } from "../../util/group-by.js";
import { memo } from "../../util/memo.js";
import type { ScannedSite } from "../sites/sites.js";
import { type Probe, probeFor, rejectsBudget } from "./ids.js";
import { Subjects } from "./subjects.js";
import { Reach, Trial } from "./trial.js";
import { type GuardVerdict, NO_GUARD, idsOf, probesFor, verdictOf } from "./verdict.js";
import { waysOf } from "./ways.js";

export type { GuardVerdict } from "./verdict.js";

const MOST_CALLERS = 4;

const trialsOf = memo((catalogue: Catalogue) =>
  memo((site: ScannedSite): Trial[] => {
    const subjects = new Subjects(catalogue);
    try {
      refuel();
      const trials = waysOf(site).map((way) => new Trial(way, subjects));
      return [...groupBy(trials, ({ signature }) => signature).values()].map(([first]) => first);
    } catch (error) {
      if (!(error instanceof TooTangled)) throw error;
      return [];
    }
  }),
);

/** A test that reads only parameters may have been made by the callers. */
function verdictWithCallers(
  { way, subjects, forks }: Trial,
  known?: Probe[],
): GuardVerdict | undefined {
  let isWhole = true;
  const callsOf = (callee: FunctionForm): Call[] => {
    const onRoute = way.calls.get(callee);
    if (onRoute) return [onRoute];
    const { calls, closed } = callersOf(callee);
    isWhole &&= closed && calls.length <= MOST_CALLERS;
    return calls.slice(0, MOST_CALLERS);
  };
  const wider = new Subjects(subjects.catalogue, callsOf);
  for (const test of forks) wider.read(test);
  const seesAllCallers = isWhole;
  const trial = new Trial(way, wider);
  const verdict = wider.untilSettled(() => verdictOf(trial, known));
  return verdict.kind === "stale" || (verdict.kind === "right" && seesAllCallers)
    ? verdict
    : undefined;
}

function judgeWay(trial: Trial, known?: Probe[]): GuardVerdict {
  const verdict = trial.subjects.untilSettled(() => verdictOf(trial, known));
  const isOpen = trial.forks.length > 0 && !trial.guards.length;
  return (isOpen && verdictWithCallers(trial, known)) || verdict;
}

/** `knownIds` is the closed set of the site's models, if there is one. */
export function judgeGuard(
  site: ScannedSite,
  catalogue: Catalogue,
  knownIds?: string[],
): GuardVerdict {
  const known = knownIds?.map((id) => probeFor(id, catalogue));
  // An id that says nothing of its model may stand for any.
  const closed = knownIds?.every((id) => catalogue.identify(id).kind !== "opaque")
    ? known
    : undefined;
  const verdicts: GuardVerdict[] = [];
  for (const trial of trialsOf(catalogue)(site)) {
    const verdict = judgeWay(trial, closed);
    if (verdict.kind === "stale" && !verdict.onlyFuture) return verdict;
    verdicts.push(verdict);
  }
  const worst = (["stale", "none", "unverified", "right", "generated"] as const).flatMap((kind) =>
    verdicts.filter((verdict) => verdict.kind === kind),
  );
  return worst[0] ?? NO_GUARD;
}

/** The tests that turn thinking on for some Claude ids, and so leave out current ones. */
export function gatesLeavingOutCurrent(
  site: ScannedSite,
  catalogue: Catalogue,
): { test: Node; missed: string[] }[] {
  const trials = trialsOf(catalogue)(site);
  const gates = new Map<Node, string[]>();
  for (const trial of trials) {
    const naming = trial.gates.filter((test) => trial.read(test).parts.size);
    const probes = naming.length ? trial.subjects.untilSettled(() => probesFor(trial)) : undefined;
    const thinks = (id: string): boolean =>
      trials.some((one) => one.manual(id) > Reach.never || one.getsAdaptive(id));
    const current = (probes ?? []).filter(
      (probe) => rejectsBudget(probe) && probe.model?.status === "active" && !probe.model.inferred,
    );
    const missed = current.filter(({ id }) => !thinks(id));
    const test = naming.at(-1);
    if (test && missed.length && probes?.some(({ id, model }) => model && thinks(id)))
      gates.set(test, idsOf(missed));
  }
  return [...gates].map(([test, missed]) => ({ test, missed }));
}
