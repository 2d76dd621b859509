import { Unspellable } from "../edits.js";
import type { Expression } from "../forms.js";
import { someBelow } from "../tree.js";

/**
 * Refuses to copy an expression whose text does not say all of it, such as the test of a `case`
 * arm, whose subject is written elsewhere.
 */
export function requireStandalone(expression: Expression): void {
  const { start, end } = expression;
  if (someBelow(expression, (part) => part.start < start || part.end > end)) {
    throw new Unspellable("part of the code to copy is written elsewhere");
  }
}
