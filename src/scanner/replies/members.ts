/** The steps into a reply's parts, however a library for JSON spells them. */

import { callOn, lookupOn, methodCall, plainArguments } from "../../analysis/idioms.js";
import { calleeOf } from "../../analysis/names/calls.js";
import type { Call, Expression, Node, Variable } from "../../languages/core/forms.js";
import { keyOf, walk } from "../../languages/core/tree.js";

export interface Member {
  /** Empty where it is computed. */
  key: string;
  /** What holds the part. */
  node: Expression | Variable;
}

/** C#'s `out var part`. */
function declaredIn(argument: Node | undefined): Variable | undefined {
  let variable: Variable | undefined;
  if (argument?.kind === "other")
    walk(argument, (node) => node.kind === "variable" && (variable ??= node));
  return variable;
}

/** A library's method that is given a constant takes the part of that name, as `getAsJsonArray("content")` does. */
export function memberOn(object: Expression): Member | undefined {
  const lookup = lookupOn(object);
  if (lookup) return { key: keyOf(lookup) ?? "", node: lookup.node };
  const call = callOn(object);
  const [first, second] = call ? plainArguments(call) : [];
  const key = first && keyOf({ key: first });
  if (!call || key === undefined || calleeOf(call)) return undefined;
  return { key, node: declaredIn(second) ?? call };
}

const VIEWS =
  /^((get)?as_?(json)?(object|array|node|map)|to_?(object|map|dict|h)|model_dump|dict|deepCopy|get|orElseThrow)$/i;

/** The call that gives the same part in another form, as `getAsJsonObject()` does. */
export function viewOf(part: Expression): Call | undefined {
  const call = callOn(part);
  return call && !call.args.length && VIEWS.test(methodCall(call)?.name ?? "") ? call : undefined;
}
