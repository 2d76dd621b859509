/** The part of following a value forwards that goes into calls and out of functions. */

import type { Call, Expression, FunctionForm } from "../../languages/core/forms.js";
import { unwrap, wrapped } from "../../languages/core/tree.js";
import {
  MERGING_METHODS,
  callOf,
  convertedValue,
  dottedName,
  keywordArguments,
  lookupOf,
  mergesIntoFirst,
  methodCall,
  partsOf,
  plainArguments,
  takesItem,
} from "../idioms.js";
import {
  bindingCalling,
  calleeOf,
  candidatesOf,
  functionsAt,
  listCalling,
  parameterFor,
  parameterName,
  takesKeywordsAsRecord,
  visitsItems,
} from "../names/calls.js";
import { dataClassOf } from "../names/data-classes.js";
import { importBehind } from "../names/imports.js";
import { mayCallOther } from "../names/overrides.js";
import { programOf } from "../names/program.js";
import { ANY_ITEM, type KeyPath, isSameKey, keyFrom } from "../paths.js";
import { indirectCallersOf } from "./callers.js";
import { arrive } from "./flow.js";
import { type PartialRoute, calling, finish, isSerialised, touch, typed } from "./progress.js";
import { intoTarget, intoVariables, usesBeyond } from "./variables.js";

const COMPARING =
  /(^|\.)(assert\w*|to(Strict)?Equal|toMatchObject|toHaveBeen\w+With|\w*[dD]eep\w*Equal|isEqual)$/;

/** Methods whose result holds the same values under the same keys. */
const KEEPING = /^(filter|slice|json|finalMessage|get_final_message|freeze|decode|toString)$/;
/** Methods that hand on nothing of what their object holds. What they write is followed apart. */
const SEALED =
  /^(keys|has|has_?[kK]ey\??|key\?|contains_?key|hasOwnProperty|includes|size|count|clear|push|append|add|insert|unshift|set|starts_?with|ends_?with|(to)?lower(case)?)$/i;
/** Methods that may give back what they take out of their object. */
const TAKING = /^(pop|delete|remove)$/i;

/** Whether the call's result is used, and may hold the value. */
function mayTakeOut(call: Call, [held]: KeyPath): boolean {
  const [given] = plainArguments(call);
  const key = given && keyFrom(given);
  const isOtherKey = typeof key === "string" && typeof held === "string" && !isSameKey(key, held);
  return held !== undefined && !isOtherKey && wrapped(call).parent?.kind !== "evaluation";
}

export function throughMethod(
  call: Call,
  name: string,
  path: KeyPath,
  partial: PartialRoute,
): void {
  const [callback] = plainArguments(call);
  const iterates = callback?.kind === "function" && !!listCalling(callback) && path.length > 0;
  // One that is given by name may be other functions too, so the value escapes as well.
  const named = !iterates && callback && path[0] === ANY_ITEM && visitsItems(name);
  const visitors = iterates ? [callback] : named ? functionsAt(callback) : [];
  for (const { parameters } of visitors)
    intoVariables(parameters[0]?.variables ?? [], path.slice(1), partial);

  // The promise may have other listeners, so the value escapes too.
  if (name === "then" && callback?.kind === "function")
    intoVariables(callback.parameters[0]?.variables ?? [], path, partial);

  if (name === "find" || (takesItem(name) && path[0] === ANY_ITEM))
    arrive({ node: call, path: path.slice(1) }, partial);
  else if (KEEPING.test(name)) arrive({ node: call, path }, partial);
  else if (name === "values" && path.length)
    arrive({ node: call, path: [ANY_ITEM, ...path.slice(1)] }, partial);
  else if (MERGING_METHODS.test(name)) touch(partial, call, {}, path, true);
  else if (name === "includes" && isSerialised(partial)) finish(partial, { kind: "compared" });
  else if (TAKING.test(name) ? mayTakeOut(call, path) : !iterates && !SEALED.test(name))
    finish(partial, { kind: "escape" });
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
  if (mergesIntoFirst(call) && first && unwrap(first).kind !== "record") {
    if (first !== argument) return intoTarget(first, call, path, partial);
    touch(partial, call, {}, path, true);
  }
  if (method && first) {
    // Text has no keys to merge, so its `update` is a hash's.
    if (MERGING_METHODS.test(method.name) && args.length === 1 && !isSerialised(partial))
      return intoTarget(method.object, call, path, partial);
    if (/^(push|append|add)$/i.test(method.name))
      return intoTarget(method.object, call, [ANY_ITEM, ...path], partial);
    if (/^(set|setdefault)$/.test(method.name) && args[1] === argument) {
      return intoTarget(method.object, call, path, partial, keyFrom(first));
    }
  }
  const extendsText = name === "append" && first === argument && isSerialised(partial);
  const passes =
    extendsText || partsOf(call)?.includes(argument) || convertedValue(call) === argument;
  if (passes || lookupOf(call)?.fallback === argument) return arrive({ node: call, path }, partial);
  if (name === "Object.values" && path.length)
    return arrive({ node: call, path: [ANY_ITEM, ...path.slice(1)] }, partial);
  if (lookupOf(call)?.key === argument) return void partial.flow.inspections.push(argument);
  intoCallee(call, argument, path, partial);
}

/** Into the parameter that takes the argument, if the function is in view. */
function intoCallee(call: Call, argument: Expression, path: KeyPath, partial: PartialRoute): void {
  if (programOf(call).externals.isStandIn(call)) return finish(partial, { kind: "argument", call });
  const isForeign = partial.flow.local && !!importBehind(call.callee);
  partial.flow.leavesFile ||= isForeign;
  const callee = isForeign ? undefined : calleeOf(call);
  const fields = callee || isForeign ? undefined : dataClassOf(call)?.fields;
  const field = fields?.[call.args.indexOf(argument)];
  if (fields && argument === keywordArguments(call)) return arrive({ node: call, path }, partial);
  if (field) return arrive({ node: call, path: [field, ...path], holder: call }, partial);
  if (callee?.body.statements.length) return intoFunction(callee, call, argument, path, partial);
  if (COMPARING.test(dottedName(call.callee))) return finish(partial, { kind: "compared" });
  finish(partial, { kind: "argument", call });
  // A method of either of two classes is not all that the call may be, but it is in view.
  for (const one of isForeign || callee ? [] : candidatesOf(call))
    if (one.kind === "function") intoFunction(one, call, argument, path, partial);
}

function intoFunction(
  callee: FunctionForm,
  call: Call,
  argument: Expression,
  path: KeyPath,
  partial: PartialRoute,
): void {
  if (callee.decorators?.length || mayCallOther(call)) finish(partial, { kind: "escape" });

  const keywords =
    argument.kind === "record" &&
    argument.notation === "arguments" &&
    !takesKeywordsAsRecord(callee)
      ? callee.parameters
      : [];
  const own = keywords.find((one) => !one.collects && parameterName(one) === path[0]);
  const parameter = own ?? parameterFor(callee, call, argument) ?? keywords.at(-1);
  if (!parameter || parameter.collects === "positional")
    return finish(partial, { kind: "argument", call });
  // Keywords whose keys are not known may go to any parameter.
  if (keywords.length && !own && path.length && !parameter.collects)
    return finish(partial, { kind: "argument", call });
  if (keywords.length && !path.length) finish(partial, { kind: "escape" });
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
    if (methodCall(outer)?.name === "then") return arrive({ node: outer, path }, partial);
    if (unwrap(outer.callee) === callee)
      return arrive({ node: outer, path }, calling(partial, callee, outer));
  }

  const binding = bindingCalling(callee);
  const outside = binding && usesBeyond(binding, partial);
  const uses = [...(binding?.references ?? []), ...(outside?.nodes ?? [])].map(wrapped);
  let escapes = !outside?.complete || !!callee.decorators?.length;
  for (const use of uses) {
    const call = callOf(use);
    if (callee.getter) arrive({ node: use, path }, partial);
    else if (call) arrive({ node: call, path }, calling(partial, callee, call));
    else escapes = true;
  }
  for (const call of escapes && !partial.flow.local ? indirectCallersOf(callee) : [])
    arrive({ node: call, path }, calling(partial, callee, call));
  if (escapes) finish(partial, { kind: "escape" });
  else if (!uses.length) finish(partial, { kind: "unread" });
}
