/** What a type checker makes of a budget's expression when it is written at another place. */

import type { Expression, Node } from "../languages/core/forms.js";
import { someBelow, unwrap } from "../languages/core/tree.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { NOWHERE, framesOf } from "../analysis/context.js";
import { conditionsOf } from "../analysis/control.js";
import { dependsOn } from "../analysis/evaluate/dependence.js";
import { rootOf } from "../analysis/forward/variables.js";
import { conditionsOn } from "../analysis/forward/route.js";
import { type Source, trace } from "../analysis/backward/trace.js";
import { declaredShapes, isDeclaredNumber, isOptionalParameter } from "../analysis/names/types.js";
import type { Use } from "./assessment.js";
import { type Attachment, isInline } from "./attachment.js";
import { isReference } from "./nodes.js";
import { isTypeChecked } from "./traits.js";

function isDeclaredOptional(one: Source): boolean {
  if (one.state !== "unknown") return false;
  if (isOptionalParameter(one)) return true;
  return !!declaredShapes(one)?.some(({ kind }) => kind === "literal");
}

function isNumber(one: Source): boolean {
  if (one.state === "value")
    return one.node.kind !== "literal" || typeof one.node.value === "number";
  return !isDeclaredOptional(one) && isDeclaredNumber(one);
}

/** Whether the budget may be a number only under a test that is around the setting, and not the place. */
export function losesNarrowing(budget: Expression, place: Node, attachment: Attachment): boolean {
  const { slot } = attachment;
  // A helper's conditions are repeated beside its call; a variable is only asked what it holds.
  if (!isTypeChecked(slot) || isInline(attachment) || !isReference(unwrap(slot.value)))
    return false;
  const kept = new Set(conditionsOf(place));
  const lost = conditionsOf(budget).filter((one) => !kept.has(one));
  return someBelow(budget, (part) => {
    if (!isReference(part) || part.parent?.kind === "access") return false;
    const variable = rootOf(part)?.binding;
    const isTested = lost.some(({ test }) => someBelow(test, (one) => bindingOf(one) === variable));
    const isNested =
      part.kind === "access" && unwrap(part.object).kind === "access" && !bindingOf(part.object);
    return !!variable && isTested && (isNested || !trace(part, [], NOWHERE).every(isNumber));
  });
}

/** A raw body takes a budget that may be missing, where a type checker lets the helper take none. */
export function mayLackBudget({ site, request }: Use): boolean {
  const { budget } = site.setting;
  if (!budget || request.confirmed || !isReference(budget)) return false;
  const context = framesOf(request.context);
  const tested = conditionsOn(request.route).some(({ test }) =>
    dependsOn(test, [{ node: budget, context }], context),
  );
  if (tested) return false;
  const sources = trace(budget, [], context);
  return sources.some(isDeclaredOptional) && !sources.some(({ state }) => state === "value");
}
