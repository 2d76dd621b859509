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
