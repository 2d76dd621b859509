/** The standard library, for an evaluation that must be certain and so guesses nothing. */

import type { Node, Operator } from "../../languages/core/forms.js";
import { moduleOf } from "../names/program.js";
import { standardFunction } from "./library/functions.js";
import { applyMethod, memberOf } from "./library/methods.js";
import { applyOperator } from "./library/operators.js";
import { type Host, RAISED, Results, UNKNOWN, type Value, isNullish, isTruthy } from "./values.js";

function hostAt(node: Node): Host {
  const { semantics = {} } = moduleOf(node).language;
  return { semantics, holds: (value) => !!isTruthy(value, semantics), equal: (a, b) => a === b };
}

export function truthAt(node: Node, value: Value): boolean | undefined {
  return isTruthy(value, hostAt(node).semantics);
}

export function operatorAt(node: Node, operator: Operator, a: Value, b: Value): Value {
  // Languages differ in how they mix texts and numbers.
  const mixes =
    [a, b].some((one) => typeof one === "string") && [a, b].some((one) => typeof one === "number");
  return mixes ? UNKNOWN : applyOperator(operator, a, b, hostAt(node).semantics);
}

export function memberAt(node: Node, object: Value, key: Value): Value {
  return isNullish(object) ? UNKNOWN : memberOf(object, key, hostAt(node));
}

/** `name` is the callee's dotted name, and `object` the value before its last dot. */
export function callAt(node: Node, name: string, object: Value, args: Value[]): Value {
  if (args.includes(UNKNOWN) || isNullish(object)) return UNKNOWN;
  const method = name.slice(name.lastIndexOf(".") + 1);
  try {
    const result =
      object === UNKNOWN
        ? (standardFunction(name) ?? (() => UNKNOWN))(args, hostAt(node))
        : applyMethod(Array.isArray(object) ? [...object] : object, method, args, hostAt(node));
    return result instanceof Results ? result.values[0] : result;
  } catch (error) {
    if (error !== RAISED) throw error;
    return UNKNOWN;
  }
}
