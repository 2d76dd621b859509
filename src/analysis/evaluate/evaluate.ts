/** Works out what an expression comes to, where that is certain, without running the user's code. */

import type { Binary, Constant, Expression, Node } from "../../languages/core/forms.js";
import { enclosing, keyOf, unwrap } from "../../languages/core/tree.js";
import { type Source, traceStrictly } from "../backward/trace.js";
import { type Context, cachedIn, framesOf, localIn } from "../context.js";
import { type Condition, conditionsOf } from "../control.js";
import { limitedTo, spendFuel, withinSteps } from "../fuel.js";
import { lookupOf } from "../idioms.js";
import { bindingOf, soleValueOf } from "../names/bindings.js";
import { ANY_ITEM } from "../paths.js";
import { computeCall, computeReturn } from "./calls.js";
import { looksAt } from "./dependence.js";
import { aliasedBy, identityOf } from "./identity.js";
import { memberAt, operatorAt, truthAt } from "./standard.js";
import { Pattern, UNKNOWN, type Value, isConstant } from "./values.js";

export function evaluate(expression: Expression, context: Context): Value {
  const node = unwrap(expression);
  return node.kind === "literal" ? node.value : valueIn(node, context);
}

const valueIn = cachedIn<Expression, Value>(
  (node, context) => {
    spendFuel();
    const { supposed, equals } = context;
    const identity = supposed || equals?.size ? identityOf(node, context) : "";
    return supposed?.get(identity) ?? equals?.get(identity) ?? compute(node, context);
  },
  () => UNKNOWN,
);

function compute(node: Expression, context: Context): Value {
  switch (node.kind) {
    case "pattern":
      return new Pattern(node.source, node.flags);
    case "template": {
      const parts = node.parts.map((part) => evaluate(part, context));
      return parts.every((part) => typeof part === "string" || typeof part === "number")
        ? parts.join("")
        : UNKNOWN;
    }
    case "not": {
      const truth = truthOf(node.value, context);
      return truth === undefined ? UNKNOWN : !truth;
    }
    case "binary":
      return computeBinary(node, context);
    case "conditional": {
      const truth = truthOf(node.test, context);
      return truth === undefined
        ? UNKNOWN
        : evaluate(truth ? node.whenTrue : node.whenFalse, context);
    }
    case "call":
      return computeCall(node, context);
    case "name":
    case "access":
      return computeReference(node, context);
    default:
      return UNKNOWN;
  }
}

export function computeReference(node: Expression, context: Context): Value {
  const variable = bindingOf(node)?.definitions[0];
  if (variable && context.items?.has(variable)) return context.items.get(variable);
  // What a class works out from its model, it works out once.
  const derived = context.supposed && soleValueOf(node);
  if (derived)
    return derived.kind === "function"
      ? computeReturn(derived, context)
      : evaluate(derived, context);
  const alias = aliasedBy(node, context);
  if (alias && unwrap(alias.node).kind !== "literal") return evaluate(alias.node, alias.context);
  const sources = traceStrictly(node, [], context);
  if (sources.some(isSwitch)) return UNKNOWN;
  const traced = agreed(sources.map(valueOf));
  const lookup = traced === UNKNOWN && !bindingOf(node) ? lookupOf(node) : undefined;
  return lookup
    ? memberAt(node, evaluate(lookup.object, context), evaluate(lookup.key, context))
    : traced;
}

/** A top-level flag is there to be flipped, so neither of its positions can be relied on. */
function isSwitch({ state, node, trail }: Source): boolean {
  const flag = state === "absent" || (node.kind === "literal" && typeof node.value === "boolean");
  const chosen = trail.map(lookupOf).some((lookup) => lookup && keyOf(lookup) === undefined);
  return flag && !chosen && !enclosing(node, "function");
}

function valueOf({ state, node, rest, context }: Source): Value {
  const computed =
    state === "value" || (state === "unknown" && node.kind === "call" && !rest.length);
  if (computed) return evaluate(node as Expression, context);
  return state === "absent" ? undefined : UNKNOWN;
}

export function agreed([first, ...rest]: Value[]): Value {
  return rest.every((value) => value === first) ? first : UNKNOWN;
}

function computeBinary(node: Binary, context: Context): Value {
  const { operator, left, right } = node;
  if (operator === "and" || operator === "or") {
    const truth = truthOf(left, context);
    if (truth === undefined) return UNKNOWN;
    return evaluate(truth === (operator === "and") ? right : left, context);
  }
  const first = evaluate(left, context);
  if (operator === "coalesce") return first ?? evaluate(right, context);
  if (operator === "in") return contains(right, first, context);
  const second = evaluate(right, context);
  const isEquality = operator === "==" || operator === "!=";
  if (isEquality && first === UNKNOWN && cannotBe(left, second, context)) return operator === "!=";
  return operatorAt(node, operator, first, second);
}

/** A value that is not known may still be known to differ from this one. */
function cannotBe(expression: Expression, value: Value, context: Context): boolean {
  if ((value ?? null) === null) return truthOf(expression, context) === true;
  if (!context.supposed || typeof value !== "string") return false;
  return constantsOf(expression, context)?.includes(value) === false;
}

/** The items of a list or set, when every one is known. */
export function itemsOf(collection: Expression, context: Context): Value[] | undefined {
  const [only, ...more] = traceStrictly(collection, [], context);
  const isList = only?.node.kind === "list" || only?.node.kind === "binary";
  if (only?.state !== "value" || more.length || !isList) {
    const computed = evaluate(collection, context);
    return Array.isArray(computed) ? computed : undefined;
  }
  const items = traceStrictly(collection, [ANY_ITEM], context)
    .filter(({ state }) => state !== "absent")
    .map(valueOf);
  return items.includes(UNKNOWN) ? undefined : items;
}

export function contains(collection: Expression, item: Value, context: Context): Value {
  if (item === UNKNOWN) return UNKNOWN;
  const text = evaluate(collection, context);
  if (typeof text === "string") return typeof item === "string" ? text.includes(item) : UNKNOWN;
  const items = itemsOf(collection, context);
  if (items) return items.includes(item);
  if (typeof item !== "string") return UNKNOWN;
  const sources = traceStrictly(collection, [item], context);
  const hasKey = ({ state, rest }: Source): Value => {
    if (state === "value" || !rest.length) return true;
    return state === "absent" ? false : UNKNOWN;
  };
  return agreed(sources.map(hasKey));
}

export function truthOf(expression: Expression, context: Context): boolean | undefined {
  return truthIn(unwrap(expression), context);
}

const truthIn = cachedIn(findTruth, () => undefined);

function findTruth(node: Expression, context: Context): boolean | undefined {
  const fact = context.facts.size ? context.facts.get(identityOf(node, context)) : undefined;
  if (fact !== undefined) return fact;
  if (node.kind === "binary" && (node.operator === "and" || node.operator === "or")) {
    const decisive = node.operator === "or";
    const left = evidentTruth(node.left, context);
    const right = left === decisive ? left : evidentTruth(node.right, context);
    if (right === decisive) return decisive;
    return left === undefined ? undefined : right;
  }
  const value = evaluate(node, context);
  if (value !== UNKNOWN) return truthAt(node, value);
  const alias = aliasedBy(node, context);
  if (alias) return truthOf(alias.node, alias.context);
  const isFilled = ({ state, node: found }: Source): boolean =>
    state === "value" &&
    found.kind === "record" &&
    found.members.some(({ kind }) => kind === "entry");
  const sources = traceStrictly(node, [], context);
  return sources.length && sources.every(isFilled) ? true : undefined;
}

/** For one test, or one computed key. */
const STEPS_TO_DECIDE = 2500;
const deciding = limitedTo(STEPS_TO_DECIDE);

/** Nearly every test that a glance decides, it decides at once. */
const STEPS_FOR_A_GLANCE = 30;
const MOST_LOOKS_IN_VAIN = 3;
const looksInVain = new WeakMap<Expression, number>();

function glanceAt(test: Expression, context: Context): boolean | undefined {
  const atOnce = withinSteps(STEPS_FOR_A_GLANCE, () => ({ truth: truthOf(test, context) }));
  const looks = looksInVain.get(test) ?? 0;
  if (atOnce || looks >= MOST_LOOKS_IN_VAIN) return atOnce?.truth;
  const truth = withinSteps(STEPS_TO_DECIDE, () => truthOf(test, context));
  if (truth === undefined) looksInVain.set(test, looks + 1);
  return truth;
}

/**
 * The test's truth, where that is evident. Most tests on a value's way have nothing to do with it,
 * so each gets only a glance, unless it is about what is supposed.
 */
export const evidentTruth = cachedIn(
  (test: Expression, context): boolean | undefined => {
    const { supposed, items } = context;
    const matters = !!items || (supposed && looksAt(test, supposed, framesOf(context)));
    return matters
      ? deciding(test, () => truthOf(test, context))
      : glanceAt(test, localIn(context));
  },
  () => undefined,
);

export function evidentConstants(expression: Expression, context: Context): Constant[] | undefined {
  return withinSteps(STEPS_TO_DECIDE, () => constantsOf(expression, context));
}

/** `undefined` when some cannot be told and none fails. */
export function allHold(conditions: Condition[], context: Context): boolean | undefined {
  let result: boolean | undefined = true;
  for (const { test, holds } of conditions) {
    const truth = evidentTruth(test, context);
    if (truth === !holds) return false;
    if (truth === undefined) result = undefined;
  }
  return result;
}

/** False when the node is sure not to run. */
export function canRun(node: Node, context: Context): boolean {
  // With nothing known, a test can only be constant, and code that is switched off may come back.
  const informed = context.facts.size || context.supposed?.size || context.frames.size;
  return !informed || context.running.has(node) || allHold(conditionsOf(node), context) !== false;
}

/** Every value that the expression may have, when all are known. */
export function constantsOf(expression: Expression, context: Context): Constant[] | undefined {
  const single = evaluate(expression, context);

  const values =
    single === UNKNOWN ? traceStrictly(expression, [], context).map(valueOf) : [single];
  const constants = values.filter(isConstant);
  return values.length && constants.length === values.length ? [...new Set(constants)] : undefined;
}
