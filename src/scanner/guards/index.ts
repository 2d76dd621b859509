/** Judges the tests of the model that users have written around a manual setting. */

import { callersOf } from "../../analysis/names/calls.js";
import type { Call, FunctionForm } from "../../languages/core/forms.js";
import type { Run } from "../run.js";
import type { ScannedSite } from "../sites/sites.js";
import { isDoubtful, reachesUntestedModel } from "./doubts.js";
import { isBehindGeneratedTest } from "./generated.js";
import { type Probe, probeFor } from "./ids.js";
import { Subjects } from "./subjects.js";
import { Trial } from "./trial.js";
import { trialsOf } from "./trials.js";
import { type GuardVerdict, NO_GUARD, verdictOf } from "./verdict.js";

export { gatesLeavingOutCurrent } from "./gates.js";
export { maySpeakOfModel } from "./subjects.js";
export { holdsFor } from "./holds.js";
export type { GuardVerdict } from "./verdict.js";

const GENERATED: GuardVerdict = {
  kind: "generated",
  reason: "it is the arm of a generated test for models that take a budget",
  sparesDeprecated: false,
};

const MOST_CALLERS = 4;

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
  if (isBehindGeneratedTest(trial.way)) return GENERATED;
  const verdict = trial.subjects.untilSettled(() => verdictOf(trial, known));
  const isOpen = trial.forks.length > 0 && !trial.guards.length;
  return (isOpen && verdictWithCallers(trial, known)) || verdict;
}

/** `knownIds` is the closed set of the site's models, if there is one. */
export function judgeGuard(site: ScannedSite, run: Run, knownIds?: string[]): GuardVerdict {
  const { catalogue } = run.policy;
  const known = knownIds?.map((id) => probeFor(id, catalogue));
  // An id that says nothing of its model may stand for any.
  const closed = knownIds?.every((id) => catalogue.identify(id).kind !== "opaque")
    ? known
    : undefined;
  const verdicts: GuardVerdict[] = [];
  const trials = trialsOf(catalogue)(site);
  for (const trial of trials) {
    const verdict = judgeWay(trial, closed);
    if (verdict.kind === "stale" && !verdict.onlyFuture) return verdict;
    verdicts.push(verdict);
  }
  const worst = (["stale", "none", "unverified", "right", "generated"] as const).flatMap((kind) =>
    verdicts.filter((verdict) => verdict.kind === kind),
  );
  const [verdict = NO_GUARD] = worst;
  const clears = verdict.kind !== "none" && verdict.kind !== "stale";
  if (clears && reachesUntestedModel(site, trials, run)) return { kind: "none", isEscaped: true };
  return verdict.kind === "right" && isDoubtful(site, trials) ? NO_GUARD : verdict;
}
