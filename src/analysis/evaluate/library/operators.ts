/** Operators, on values that are known. */

import type { Operator } from "../../../languages/core/forms.js";
import type { Semantics } from "../../../languages/core/language.js";
import {
  Flags,
  Pattern,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
  isNullish,
  numberIn,
} from "../values.js";
import { search } from "./patterns.js";

/** Below, at or above zero, as `<=>` gives. Lists compare item by item. */
export function order(a: Value, b: Value): number | undefined {
  if (Array.isArray(a) && Array.isArray(b)) {
    for (const [at, item] of a.slice(0, b.length).entries()) {
      const difference = order(item, b[at]);
      if (difference !== 0) return difference;
    }
    return Math.sign(a.length - b.length);
  }
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return Math.sign(x - y);
  if (typeof a === "string" && typeof b === "string") return Number(a > b) - Number(a < b);
  // JavaScript compares a missing group with a number, and gets false.
  return isConstant(a) && isConstant(b) ? NaN : undefined;
}

export function areEqual(a: Value, b: Value): boolean | undefined {
  if (Array.isArray(a) && Array.isArray(b)) {
    const difference = order(a, b);
    return difference === undefined ? undefined : difference === 0;
  }
  // Readers drop casts, so a number may still be a text.
  if (typeof a === "number" || typeof b === "number") return numberIn(a) === numberIn(b);
  return a === b || (isNullish(a) && isNullish(b));
}

function arithmetic(operator: Operator, a: number, b: number, semantics: Semantics): Value {
  const results: Partial<Record<Operator, Value>> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "/": semantics.wholeDivision && Number.isInteger(a + b) ? Math.trunc(a / b) : a / b,
    "//": Math.floor(a / b),
    "**": a ** b,
    "<<": a * 2 ** b,
  };
  return results[operator] ?? UNKNOWN;
}

function combined(operator: Operator, a: Value, b: Value): Value {
  if (Array.isArray(a) && operator === "<<") return [...a, b];
  if (operator !== "+" && operator !== "|") return UNKNOWN;
  if (Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
  if (a instanceof Flags && b instanceof Flags) return new Flags(a.letters + b.letters);
  if (a instanceof Table && b instanceof Table) return merged([a, b]);
  return operator === "+" ? joined([a, b], "") : UNKNOWN;
}

export function joined(parts: Value[], separator: string): Value {
  const areTexts = parts.every((part) => typeof part === "string" || typeof part === "number");
  return areTexts ? parts.join(separator) : UNKNOWN;
}

export function merged(tables: Table[]): Table {
  const whole = new Table();
  for (const { entries, more } of tables) {
    for (const [key, entry] of entries) whole.entries.set(key, entry);
    whole.more = more ?? whole.more;
  }
  return whole;
}

export function applyOperator(operator: Operator, a: Value, b: Value, semantics: Semantics): Value {
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  if (operator === "==" || operator === "!=") {
    const equal = areEqual(a, b);
    return equal === undefined ? UNKNOWN : equal === (operator === "==");
  }
  if (operator === "matches") return b instanceof Pattern ? search(b, a) : UNKNOWN;
  if (/^[<>]=?$/.test(operator)) {
    const difference = order(a, b);
    if (difference === undefined) return UNKNOWN;
    return difference === 0
      ? operator.endsWith("=")
      : difference === (operator[0] === "<" ? -1 : 1);
  }
  const [x, y] = [numberIn(a), numberIn(b)];
  const joinsTexts = operator === "+" && typeof a === "string" && typeof b === "string";
  return x === undefined || y === undefined || joinsTexts
    ? combined(operator, a, b)
    : arithmetic(operator, x, y, semantics);
}
