/** What tracing leaves out, since it takes a search: the values of overrides. */

import { NOWHERE } from "../context.js";
import { bindingOf, fieldOf } from "../names/bindings.js";
import { descendantsOf } from "../names/relatives.js";
import { traceBinding } from "./bindings.js";
import { followReturns } from "./calls.js";
import type { Source } from "./trace.js";

/** What subclasses put in the place of a field or a method on the way. */
export function inSubclasses({ trail }: Source): Source[] {
  return trail.flatMap((step) => {
    const { field, scope, name = "" } = bindingOf(step.kind === "call" ? step.callee : step) ?? {};
    const heirs = field && scope?.kind === "class" ? descendantsOf(scope) : [];
    return (heirs ?? []).flatMap((heir) => {
      const own = fieldOf(heir, name);
      const query = { path: [], context: NOWHERE, trail: [] };
      const values = own?.definitions.length ? traceBinding(own, heir, query) : [];
      return values.flatMap((one) =>
        one.node.kind === "function" ? followReturns(one.node, query) : [one],
      );
    });
  });
}
