/** Finds the calls of a function that is used as a value: handed on, put in a record, or exported with no name. */

import type { Call, FunctionForm } from "../../languages/core/forms.js";
import { wrapped } from "../../languages/core/tree.js";
import { withFreshFuel, withinSteps } from "../fuel.js";
import { callOf } from "../idioms.js";
import { bindingCalling } from "../names/calls.js";
import { flowOf } from "./flow.js";

const STEPS = 2000;

const found = new WeakMap<FunctionForm, Call[]>();

/** There may be others. */
export function indirectCallersOf(callee: FunctionForm): Call[] {
  const known = found.get(callee);
  if (known) return known;
  // Following it may ask for its callers again.
  found.set(callee, []);
  const uses = bindingCalling(callee)?.references ?? [callee];
  const search = (): Call[] =>
    uses
      .filter((use) => !callOf(wrapped(use)))
      .flatMap((use) => flowOf(use, "near").routes)
      .flatMap(({ end, steps }) =>
        end.kind === "called" && !steps.at(-1)?.path.length ? [end.call] : [],
      );
  const calls = [...new Set(withFreshFuel(() => withinSteps(STEPS, search)))];
  found.set(callee, calls);
  return calls;
}
