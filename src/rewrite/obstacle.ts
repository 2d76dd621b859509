import { TooTangled } from "../analysis/fuel.js";
import { type Edit, Unspellable } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import type { OldPin } from "../project/pins/index.js";
import type { ReasonCode } from "../reasons.js";

/** One thing that stands in the way of an edit. */
export interface Obstacle {
  code: ReasonCode;
  /** A clause with no place in it, such as "later code reads the budget". */
  message: string;
  at?: Node;
  /** A sentence on what to do about it. */
  help?: string;
  pin?: OldPin & { library: string };
}

/** Thrown where no safe edit is found. */
export class Declined extends Error {
  constructor(readonly obstacles: Obstacle[]) {
    super(obstacles[0]?.message);
  }
}

export function decline(code: ReasonCode, message: string, at?: Node, help?: string): never {
  throw new Declined([{ code, message, at, help }]);
}

/** The result, or all that stands in its way. */
export function attempt<Result>(make: () => Result): Result | Declined {
  try {
    return make();
  } catch (error) {
    if (error instanceof Declined) return error;
    if (error instanceof Unspellable)
      return new Declined([{ code: "unwritable", message: error.message }]);
    if (error instanceof TooTangled)
      return new Declined([{ code: "not-read", message: error.message }]);
    throw error;
  }
}

/** Takes every step, also after one is declined, so that all the obstacles are known at once. */
export function attemptAll(steps: (() => unknown)[]): void {
  const obstacles = steps.flatMap((step) => {
    const result = attempt(step);
    return result instanceof Declined ? result.obstacles : [];
  });
  if (obstacles.length) throw new Declined(obstacles);
}

export function editsOrObstacles(make: () => Edit[]): { edits?: Edit[]; obstacles?: Obstacle[] } {
  const result = attempt(make);
  return result instanceof Declined ? { obstacles: result.obstacles } : { edits: result };
}
