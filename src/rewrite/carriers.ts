/** The records that bring keys into a request from out of view. */

import type { Expression, Node } from "../languages/core/forms.js";
import { isWithin } from "../languages/core/tree.js";
import { type Source, isNothing, trace } from "../analysis/backward/trace.js";
import { declaredShapes, isOptionalParameter } from "../analysis/names/types.js";
import { isReference } from "./nodes.js";
import { recordNotation } from "./traits.js";

/** The record that a spread or a merge brings an unseen key from. */
export function carrierOf({ trail }: Source): Expression | undefined {
  const merge = trail.findLast(
    (step, at) =>
      (step.kind === "spread" || step.kind === "call") &&
      trail[at + 1] &&
      isWithin(trail[at + 1] as Node, step),
  );
  const carrier = merge && trail[trail.indexOf(merge) + 1];
  return carrier && isReference(carrier) && carrier.parent === merge ? carrier : undefined;
}

function isDeclaredPresent(source: Source): boolean {
  const optional = isOptionalParameter(source);
  return (
    !optional &&
    !!declaredShapes(source)?.every(({ kind }) => kind === "record" || kind === "named")
  );
}

/** A spread takes `undefined`, where reading a key does not. */
export function mayBeMissing(carrier: Expression, { context }: Source): boolean {
  if (recordNotation(carrier) !== "dot") return false;
  const isRest = (one: Source): boolean =>
    one.trail.some((step) => step.kind === "variable" && step.without);
  const optional = (one: Source): boolean =>
    isNothing(one) ||
    (one.state === "unknown" &&
      !isRest(one) &&
      !isDeclaredPresent(one) &&
      !(one.node.kind === "parameter" && one.node.fallback && !one.rest.length));
  return trace(carrier, [], context).some(optional);
}
