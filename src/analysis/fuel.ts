/** Bounds the work spent on one site, since tangled code can make tracing explode. */

/** For each stage of a site's analysis. A setting that many requests share earns more. */
const STEPS = 300_000;
const STEPS_PER_ROUTE = 1000;
const MOST_PAID_ROUTES = 2000;

export class TooTangled extends Error {}

/** Made once: it is thrown often, and an error's stack is slow to record. */
const EXHAUSTED = new TooTangled("its values pass through too much code to follow");

let remaining = STEPS;
const paidFor = new Set<unknown>();

export function refuel(routes = 0): void {
  paidFor.clear();
  remaining = STEPS + Math.min(routes, MOST_PAID_ROUTES) * STEPS_PER_ROUTE;
}

export function spendFuel(steps = 1): void {
  remaining -= steps;
  if (remaining < 0) throw EXHAUSTED;
}

/** For work whose result is kept. Each stage pays again, so that no verdict depends on another. */
export function spendFuelOnce(work: unknown, steps: number): void {
  spendFuel(paidFor.has(work) ? 1 : steps);
  paidFor.add(work);
}

/** For a question that may go unanswered: gives `undefined` once it has taken this many steps. */
export function withinSteps<Result>(steps: number, answer: () => Result): Result | undefined {
  const reserve = Math.max(0, remaining - steps);
  remaining -= reserve;
  try {
    return answer();
  } catch (error) {
    if (error !== EXHAUSTED || !reserve) throw error;
    return undefined;
  } finally {
    remaining += reserve;
  }
}

/** For a question that has a safe answer without it: gives `undefined` once the stage's steps are spent. */
export function unlessTangled<Result>(answer: () => Result): Result | undefined {
  try {
    return answer();
  } catch (error) {
    if (error !== EXHAUSTED) throw error;
    return undefined;
  }
}

/** The first try may run out only because nothing is known yet. */
const MOST_TRIES = 2;

/** `withinSteps`, for a question that is asked in many forms: if some run out, the rest would too. */
export function limitedTo(
  steps: number,
): <Result>(subject: object, answer: () => Result) => Result | undefined {
  const failures = new WeakMap<object, number>();
  return (subject, answer) => {
    const failed = failures.get(subject) ?? 0;
    if (failed >= MOST_TRIES) return undefined;
    const answered = withinSteps(steps, () => ({ result: answer() }));
    if (!answered) failures.set(subject, failed + 1);
    return answered?.result;
  };
}

/** For work whose result is kept: it has steps of its own, and costs its caller none. */
export function withFreshFuel<Result>(work: (refill: () => void) => Result): Result {
  const before = remaining;
  remaining = STEPS;
  try {
    return work(() => (remaining = STEPS));
  } finally {
    remaining = before;
  }
}

/** Why an analysis stopped, as a clause for the report. */
export function causeOfFailure(error: unknown): string {
  if (error instanceof TooTangled) return error.message;
  if (error instanceof RangeError && /call stack/.test(error.message))
    return "the code is nested too deeply";
  return `its analysis failed (${error instanceof Error ? error.message : String(error)})`;
}
