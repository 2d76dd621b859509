/** The part of evaluating that works out calls: of the user's functions, and of standard ones. */

import type { Call, Expression, FunctionForm, Node, Return } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import { type Context, entering } from "../context.js";
import { ancestry, ancestryBelow, conditionsOf } from "../control.js";
import { dottedName, lookupOf, methodCall, partsOf, plainArguments } from "../idioms.js";
import { returnsOf, targetIn } from "../names/calls.js";
import {
  agreed,
  allHold,
  computeReference,
  contains,
  evaluate,
  itemsOf,
  truthOf,
} from "./evaluate.js";
import { flagsNamed } from "./library/methods.js";
import { callAt, truthAt } from "./standard.js";
import { UNKNOWN, type Value } from "./values.js";

export function computeCall(call: Call, context: Context): Value {
  const target = targetIn(call, context);
  if (target)
    return target.kind === "function"
      ? computeReturn(target, entering(context, target, call))
      : UNKNOWN;
  if (partsOf(call)) return UNKNOWN;
  if (lookupOf(call)) return computeReference(call, context);

  const name = dottedName(call.callee);
  const method = methodCall(call);
  const args = plainArguments(call);
  const [first] = args;
  const mapped = first && /^(any|all)$/.test(name) ? methodCall(unwrap(first)) : undefined;
  if (mapped?.name === "map")
    return quantify(name === "any", mapped.object, mapped.args[0], context);
  if (method && /^(some|every)$/.test(method.name))
    return quantify(method.name === "some", method.object, first, context);
  if (method && first && /^(includes|has|contains|include\?)$/i.test(method.name)) {
    return contains(method.object, evaluate(first, context), context);
  }
  if (name === "isinstance" && first && args[1] && dottedName(args[1]) === "str")
    return typeof evaluate(first, context) === "string" || UNKNOWN;
  const values = args.map((argument) => argumentValue(argument, context));
  return callAt(call, name, method ? evaluate(method.object, context) : UNKNOWN, values);
}

function argumentValue(argument: Expression, context: Context): Value {
  const value = flagsNamed(dottedName(argument)) ?? evaluate(argument, context);
  return value === UNKNOWN ? (itemsOf(argument, context) ?? UNKNOWN) : value;
}

function withItem(context: Context, variable: Node, item: Value): Context {
  return { ...context, items: new Map(context.items).set(variable, item) };
}

function quantify(
  some: boolean,
  list: Expression,
  callback: Expression | undefined,
  context: Context,
): Value {
  const items = itemsOf(list, context);
  const variable = callback?.kind === "function" ? callback.parameters[0]?.variables[0] : undefined;
  if (!items || !variable || callback?.kind !== "function") return UNKNOWN;
  const truths = items.map((item) =>
    truthAt(list, computeReturn(callback, withItem(context, variable, item))),
  );
  if (truths.includes(some)) return some;
  return truths.includes(undefined) ? UNKNOWN : !some;
}

/** The value of the first `return` that is sure to run, if none before it may. */
export function computeReturn(callee: FunctionForm, context: Context): Value {
  const possible: Value[] = [];
  for (const statement of returnsOf(callee)) {
    const passes = passesOver(statement, callee, context);
    if (!passes) return UNKNOWN;
    for (const pass of passes) {
      const own = conditionsOf(statement).slice(conditionsOf(callee).length);
      const taken = allHold(own, pass);
      if (taken === false) continue;
      possible.push(statement.value ? returned(statement.value, pass) : undefined);
      if (taken) return agreed(possible);
    }
  }
  if (possible.length && mayFallOff(callee, context)) possible.push(undefined);
  return agreed(possible);
}

function returned(value: Expression, context: Context): Value {
  const result = evaluate(value, context);
  const logical = unwrap(value).kind === "binary";
  return result === UNKNOWN && logical ? (truthOf(value, context) ?? UNKNOWN) : result;
}

/** A context for each pass of the loop around a statement, if its items are known. */
function passesOver(statement: Node, callee: Node, context: Context): Context[] | undefined {
  const within = ancestryBelow(statement, callee);
  const [loop, ...more] = within.filter((node) => node.kind === "loop");
  if (within.some(({ kind }) => kind === "attempt") || more.length) return undefined;
  if (!loop) return [context];
  const [variable] = loop.variables;
  const items = loop.over && loop.variables.length === 1 ? itemsOf(loop.over, context) : undefined;
  return variable && items?.map((item) => withItem(context, variable, item));
}

/** False when one of the function's `return`s is sure to run. */
export function mayFallOff(callee: FunctionForm, context: Context): boolean {
  const depth = conditionsOf(callee.body).length;
  const isCertain = (statement: Return): boolean =>
    !ancestry(statement).some(({ kind }) => kind === "loop") &&
    allHold(conditionsOf(statement).slice(depth), context) === true;
  return !returnsOf(callee).some(isCertain);
}
