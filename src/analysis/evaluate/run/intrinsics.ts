/** The operations that readers name where a language has syntax of its own for them. */

import type { Expression } from "../../../languages/core/forms.js";
import type { Intrinsic } from "../../../languages/core/meanings.js";
import { order } from "../library/operators.js";
import { search } from "../library/patterns.js";
import { toNumber } from "../library/strings.js";
import {
  Match,
  Pattern,
  RAISED,
  Range,
  Results,
  Symbolic,
  UNKNOWN,
  type Value,
} from "../values.js";
import { callMethod } from "./calls.js";
import { valueOf } from "./expressions.js";
import { member } from "./members.js";
import type { Scope } from "./scope.js";

function range([from, to, inclusive]: Value[]): Value {
  const isBound = (value: Value): value is number | undefined =>
    value === undefined || typeof value === "number";
  if (!isBound(from) || !isBound(to)) return UNKNOWN;
  return new Range(from, inclusive && to !== undefined ? to + 1 || undefined : to);
}

/** A call's later result, or whether a map has the key that is read. */
function laterResult(first: Expression, place: number, scope: Scope): Value {
  if (first.kind === "access")
    return callMethod(valueOf(first.object, scope), "includes", [valueOf(first.key, scope)], scope);
  const value = valueOf(first, scope);
  if (value instanceof Results) return value.values[place];
  // A type assertion of a known value is taken to hold.
  return value instanceof Symbolic
    ? scope.path.derive(`result ${place}`, [value])
    : first.kind === "wrapper" || null;
}

function fits(value: Value, label: Value, scope: Scope): Value {
  const { path } = scope;
  if (Array.isArray(label)) return label.some((one) => path.holds(fits(value, one, scope)));
  if (!(label instanceof Pattern)) return path.equal(value, label);
  const found = path.attempt("matches", [value, label], ([text]) => search(label, text));
  if (found instanceof Match) path.lastMatch = found;
  return found;
}

export function applyIntrinsic(name: Intrinsic, operands: Expression[], scope: Scope): Value {
  const { path } = scope;
  const [written, place] = operands;
  if (name === "result" && written && place)
    return laterResult(written, Number(valueOf(place, scope)), scope);
  const values = operands.map((operand) => valueOf(operand, scope));
  const [first, second] = values;
  switch (name) {
    case "item": {
      const isShort = Array.isArray(first) && Number(second) >= first.length;
      if (isShort && path.semantics.notANumber === undefined) throw RAISED;
      return member(first, second, scope);
    }
    case "range":
      return path.attempt(name, values, range);
    case "compare":
      return path.attempt(name, values, ([a, b]) => order(a, b) ?? UNKNOWN);
    case "number":
      return path.attempt(name, values, ([text]) => toNumber(text, false, path));
    case "fits":
      return fits(first, second, scope);
    case "method":
      return typeof first === "string" ? ([object]) => callMethod(object, first, [], scope) : first;
    case "keys":
      return callMethod(first, "keys", [], scope);
    case "loop-key":
      return scope.loopKey;
    default:
      return scope.self ?? new Symbolic("self");
  }
}
