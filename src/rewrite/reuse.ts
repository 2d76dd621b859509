/** Requests built on an object that outlives the call, and so keeps what an earlier call put there. */

import type { Expression, Node } from "../languages/core/forms.js";
import { enclosing, isWithin, someBelow, unwrap } from "../languages/core/tree.js";
import {
  type Binding,
  type Definition,
  bindingOf,
  valueOfDefinition,
} from "../analysis/names/bindings.js";
import { bindingNaming } from "../analysis/names/calls.js";
import { ancestry } from "../analysis/control.js";
import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { flowOf } from "../analysis/forward/flow.js";
import { outlives } from "../analysis/forward/variables.js";
import { mergedInto } from "../analysis/idioms.js";
import { modelExpressions } from "../scanner/models/model-set.js";
import { isOverridden } from "../analysis/names/overrides.js";
import type { Request } from "../scanner/requests.js";
import type { Route } from "../analysis/forward/route.js";
import { writesInto } from "../analysis/backward/writes.js";
import { isReference } from "./nodes.js";
import { stepsFromSlot } from "./routes.js";

export const USED_AGAIN =
  "its object is used again, and holds what an earlier call put there; build the request afresh each time and run again";

const isMerge = (node: Node): boolean => node.kind === "call" && !!mergedInto(node);

/** An entry that is merged into an object which is used again stays there when it is next left out. */
export function staysBehind(node: Node, reach?: "local"): boolean {
  const isMergedToLast = ({ steps }: Route): boolean => {
    const at = steps.findIndex(({ node: { parent } }) => parent && ancestry(parent).some(isMerge));
    return at >= 0 && steps.slice(at + 1).some(({ lasting }) => lasting);
  };
  return node.kind === "entry" && flowOf(node.value, reach).routes.some(isMergedToLast);
}

/** Whether the request is built on a longer-lived object that it changes under a local name. */
export function keepsEarlierCalls({ route }: Request): boolean {
  const names = route.steps.flatMap(({ node }): Node[] =>
    node.kind === "record"
      ? node.members.flatMap((member) => (member.kind === "spread" ? [member.value] : []))
      : [node],
  );
  return names.some((name) => {
    const binding = bindingOf(name);
    const [first] = binding?.definitions ?? [];
    if (!binding || !first || binding.field || !outlives(binding, first)) return false;
    return binding.references.some((use) => writesInto(use).length > 0);
  });
}

/** The variables and fields in which the setting waits for a later call. */
export function storesOf(request: Request): (Binding | undefined)[] {
  return stepsFromSlot(request).flatMap(({ node, lasting }) => (lasting ? [bindingOf(node)] : []));
}

function mayBeGivenAgain(node: Node, { context }: Request): boolean {
  const definitions = bindingOf(node)?.definitions ?? [];
  const values = definitions.filter(({ parent }) => parent?.kind !== "declaration" || parent.value);
  const isComputed = (definition: Node): boolean =>
    !!enclosing(definition, "function") && !constantsOf(node as Expression, context);
  const isRepeated = ({ parent }: Node): boolean =>
    parent?.kind === "loop" ||
    parent?.kind === "parameter" ||
    !!(parent && enclosing(parent, "loop"));
  return values.length > 1 || values.some(isComputed) || definitions.some(isRepeated);
}

/** Whether one run of a constructor gives the object both its setting and its model, for good. */
function isConstructedWith(model: Node, request: Request): boolean {
  const { slot } = request;
  const home = enclosing(slot, "function");
  if (!home || bindingNaming(home)?.name !== "constructor" || enclosing(slot, "loop")) return false;
  const isSetThere = (binding: Binding | undefined): boolean =>
    !!binding?.field &&
    binding.definitions.every(
      (one) => isWithin(one, home) || (one.parent?.kind === "declaration" && !one.parent.value),
    );
  const field = bindingOf(model);
  const isFixed = isWithin(model, home) || (!!field && isSetThere(field) && !isOverridden(field));
  const isFresh = (definition: Definition): boolean => {
    const value = valueOfDefinition(definition);
    if (!value || !isReference(unwrap(value))) return true;
    // `**kwargs` is a new object at each call.
    const parameter = bindingOf(unwrap(value))?.definitions[0]?.parent;
    return parameter?.kind === "parameter" && !!parameter.collects;
  };
  return (
    isFixed &&
    storesOf(request).every((store) => isSetThere(store) && store?.definitions.every(isFresh))
  );
}

/** Whether a choice made once would stay in the request after its model has changed. */
export function outlastsItsModel(request: Request): boolean {
  if (!storesOf(request).length) return false;
  const { slot } = request;
  const [model, ...others] = modelExpressions(request).map(({ node }) => node);
  if (!model || others.length) return others.length > 0;
  // A record that holds both is replaced whole.
  const isBeside = slot.kind === "entry" && !!slot.parent && isWithin(model, slot.parent);
  return (
    !isBeside &&
    !isConstructedWith(model, request) &&
    someBelow(model, (node) => mayBeGivenAgain(node, request))
  );
}
