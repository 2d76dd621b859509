/** The part of following a value forwards that goes into calls and out of functions. */

import type { Call, Expression, FunctionForm } from "../../languages/core/forms.js";
import { someBelow, unwrap, wrapped } from "../../languages/core/tree.js";
import {
  bindingCalling,
  calleeOf,
  listCalling,
  parameterFor,
  parameterName,
} from "../names/calls.js";
import { statementOf } from "../control.js";
import { arrive } from "./flow.js";
import { intoTarget, intoVariables, usesBeyond } from "./variables.js";
import {
  MERGING_METHODS,
  callOf,
  convertedValue,
  dottedName,
  lookupOf,
  mergesIntoFirst,
  methodCall,
  partsOf,
  plainArguments,
} from "../idioms.js";
import { importBehind } from "../names/imports.js";
import { type PartialRoute, calling, finish, touch, typed } from "./progress.js";
import { ANY_ITEM, type KeyPath, keyFrom } from "../paths.js";
import { isBystander, isClientCall } from "../../scanner/receivers.js";
import { holdsThinking } from "../../scanner/sites/settings.js";

const COMPARING =
  /(^|\.)(assert\w*|to(Strict)?Equal|toMatchObject|toHaveBeen\w+With|\w*[dD]eep\w*Equal|isEqual)$/;

export function throughMethod(
  call: Call,
  name: string,
  path: KeyPath,
  partial: PartialRoute,
): void {
  const [callback] = plainArguments(call);
  if (callback?.kind === "function" && listCalling(callback) && path.length) {
    intoVariables(callback.parameters[0]?.variables ?? [], path.slice(1), partial);
  }
  if (!path.length && /^(get_?)?budget_?tokens$|^asEnabled$/i.test(name))
    touch(partial, call, name, path);
  else if (name === "find") arrive({ node: call, path: path.slice(1) }, partial);
  else if (/^(filter|slice|json|finalMessage|get_final_message)$/.test(name))
    arrive({ node: call, path }, partial);
  else if (/^(items|values|entries)$/.test(name))
    finish(partial, { kind: "escape", sifted: picksKeys(call) });
}

/** A loop over a record's entries that keeps only the keys on a list, or names the setting's key. */
function picksKeys(entries: Call): boolean {
  return someBelow(statementOf(entries), (node) => {
    if (node.kind === "literal")
      return typeof node.value === "string" && holdsThinking([node.value]);
    if (node.kind !== "binary" && node.kind !== "call") return false;
    const listed =
      node.kind === "binary"
        ? node.operator === "in"
        : /^(includes|has)$/.test(methodCall(node)?.name ?? "");
    return listed && wrapped(node).parent?.kind !== "not";
  });
}

export function intoCall(
  call: Call,
  argument: Expression,
  path: KeyPath,
  partial: PartialRoute,
): void {
  const name = dottedName(call.callee);
  const method = methodCall(call);
  const args = plainArguments(call);
  const [first] = args;
  if (mergesIntoFirst(call) && first && first !== argument && unwrap(first).kind !== "record") {
    return intoTarget(first, call, path, partial);
  }
  if (method && first && !isClientCall(call)) {
    if (MERGING_METHODS.test(method.name) && args.length === 1)
      return intoTarget(method.object, call, path, partial);
    if (/^(push|append|add)$/i.test(method.name))
      return intoTarget(method.object, call, [ANY_ITEM, ...path], partial);
    if (/^(set|setdefault)$/.test(method.name) && args[1] === argument) {
      return intoTarget(method.object, call, path, partial, keyFrom(first));
    }
  }
  const passes = partsOf(call)?.includes(argument) || convertedValue(call) === argument;
  if (passes || lookupOf(call)?.fallback === argument) return arrive({ node: call, path }, partial);
  if (COMPARING.test(name)) return finish(partial, { kind: "compared" });

  intoCallee(call, argument, path, partial);
}

/** Into the parameter that takes the argument, if the function is in view. */
function intoCallee(call: Call, argument: Expression, path: KeyPath, partial: PartialRoute): void {
  const isForeign = partial.flow.local && !isClientCall(call) && !!importBehind(call.callee);
  partial.flow.leavesFile ||= isForeign;
  const callee = isForeign || isBystander(call) || isClientCall(call) ? undefined : calleeOf(call);
  if (!callee?.body.statements.length) return finish(partial, { kind: "argument", call });

  const keywords =
    argument.kind === "record" && argument.notation === "arguments" ? callee.parameters : [];
  const own = keywords.find((one) => !one.collects && parameterName(one) === path[0]);
  const parameter = own ?? parameterFor(callee, call, argument) ?? keywords.at(-1);
  if (!parameter || parameter.collects === "positional")
    return finish(partial, { kind: "argument", call });
  const inner = own ? path.slice(1) : path;
  const entered = calling(partial, callee, call);
  intoVariables(
    parameter.variables,
    inner,
    parameter.collects ? entered : typed(entered, parameter.type, inner),
  );
}

export function outOfFunction(
  callee: FunctionForm | undefined,
  path: KeyPath,
  before: PartialRoute,
): void {
  if (!callee) return finish(before, { kind: "escape" });
  const partial = typed(before, callee.returnType, path);
  const known = partial.calls.get(callee);
  if (known) return arrive({ node: known, path }, partial);
  const outer = wrapped(callee).parent;
  if (outer?.kind === "call") {
    if (listCalling(callee)) return arrive({ node: outer, path: [ANY_ITEM, ...path] }, partial);
    if (unwrap(outer.callee) === callee)
      return arrive({ node: outer, path }, calling(partial, callee, outer));
  }

  const binding = bindingCalling(callee);
  const outside = binding && usesBeyond(binding, partial);
  const uses = [...(binding?.references ?? []), ...(outside?.nodes ?? [])].map(wrapped);
  let escapes = !outside?.complete || !uses.length;
  for (const use of uses) {
    const call = callOf(use);
    if (callee.getter) arrive({ node: use, path }, partial);
    else if (call) arrive({ node: call, path }, calling(partial, callee, call));
    else escapes = true;
  }
  if (escapes) finish(partial, { kind: "escape" });
}
