/** Operators and standard functions, on values that are known. */

import type { Constant, Operator } from "../../languages/core/forms.js";
import type { LanguageName } from "../../languages/core/language.js";
import { type RegularExpression, usingPattern } from "./patterns.js";

export const UNKNOWN = Symbol("unknown");

export type Value = Constant | typeof UNKNOWN | RegularExpression | Value[];

const isPattern = (value: Value): value is RegularExpression =>
  typeof value === "object" && value !== null && "pattern" in value;

export function isTruthy(value: Value): boolean | undefined {
  return value === UNKNOWN || (Array.isArray(value) && !value.length) ? undefined : Boolean(value);
}

export function applyOperator(
  operator: Operator,
  a: Value,
  b: Value,
  language: LanguageName,
): Value {
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  if (operator === "==" || operator === "!=")
    return ((a ?? null) === (b ?? null)) === (operator === "==");
  if (operator === "matches") return isPattern(b) ? search(b, a) : UNKNOWN;
  if (operator === "+" && typeof a === "string" && typeof b === "string") return a + b;
  if (typeof a !== "number" || typeof b !== "number") return UNKNOWN;
  const exactDivision = language === "javascript" || language === "python" || language === "php";
  const results: Partial<Record<Operator, Value>> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "/": exactDivision ? a / b : Math.trunc(a / b),
    "//": Math.floor(a / b),
    "**": a ** b,
    "<<": a * 2 ** b,
    "<": a < b,
    "<=": a <= b,
    ">": a > b,
    ">=": a >= b,
  };
  return results[operator] ?? UNKNOWN;
}

export function memberOf(object: Value, key: Value): Value {
  if (!Array.isArray(object)) return UNKNOWN;
  if (typeof key === "number") return object.at(key);
  return key === "length" ? object.length : UNKNOWN;
}

/** The groups of the first match, or `null`. Python's `match` and `fullmatch` are anchored. */
function search({ pattern, flags }: RegularExpression, text: Value, method = "search"): Value {
  if (typeof text !== "string") return UNKNOWN;
  const groups = usingPattern({ pattern, flags }, (expression) => {
    const end = method === "fullmatch" ? "$" : "";
    const anchored = method.endsWith("match")
      ? new RegExp(`^(?:${expression.source})${end}`, expression.flags)
      : expression;
    const found = anchored.exec(text);
    return found && [...found];
  });
  return groups === undefined ? UNKNOWN : groups;
}

function replace(text: string, target: Value, replacement: Value, all: boolean): Value {
  if (typeof replacement !== "string" || /[$\\]/.test(replacement)) return UNKNOWN;
  if (typeof target === "string") {
    // `replace` means one occurrence in JavaScript and all of them in Python.
    const once = text.replace(target, replacement);
    const everywhere = text.replaceAll(target, replacement);
    return all || once === everywhere ? everywhere : UNKNOWN;
  }
  const replaced = isPattern(target)
    ? usingPattern(target, (expression) => text.replace(expression, replacement))
    : undefined;
  return replaced ?? UNKNOWN;
}

/** With a count it is Python's: JavaScript's count means something else, and is rarely used. */
function split(text: string, separator: string, count: Value, name: string): Value {
  const parts = text.split(separator);
  if (count === undefined || (typeof count === "number" && count >= parts.length)) return parts;
  if (typeof count !== "number") return UNKNOWN;
  const cut = name === "rsplit" ? parts.length - count : count;
  const [head, tail] = [parts.slice(0, cut), parts.slice(cut)];
  return name === "rsplit" ? [head.join(separator), ...tail] : [...head, tail.join(separator)];
}

function stringMethod(text: string, name: string, [first, second]: Value[]): Value {
  const affixes = Array.isArray(first) ? first : [first];
  const strings = affixes.every((affix) => typeof affix === "string") ? affixes : undefined;
  switch (name.toLowerCase().replaceAll(/[_?]/g, "")) {
    case "tolowercase":
    case "lower":
    case "casefold":
    case "downcase":
      return text.toLowerCase();
    case "trim":
    case "strip":
      return first === undefined ? text.trim() : UNKNOWN;
    case "startswith":
    case "startwith":
      return strings?.some((affix) => text.startsWith(affix)) ?? UNKNOWN;
    case "endswith":
    case "endwith":
      return strings?.some((affix) => text.endsWith(affix)) ?? UNKNOWN;
    case "indexof":
    case "find":
      return typeof first === "string" ? text.indexOf(first) : UNKNOWN;
    case "removeprefix":
      return typeof first === "string"
        ? text.slice(text.startsWith(first) ? first.length : 0)
        : UNKNOWN;
    case "split":
    case "rsplit":
      return typeof first === "string" ? split(text, first, second, name) : UNKNOWN;
    case "partition":
    case "rpartition": {
      const parts =
        typeof first === "string"
          ? split(text, first, 1, name.replace("partition", "split"))
          : UNKNOWN;
      if (!Array.isArray(parts)) return UNKNOWN;
      if (parts.length > 1) return [parts[0], first, parts[1]];
      return name === "partition" ? [text, "", ""] : ["", "", text];
    }
    case "match":
      return isPattern(first) ? search(first, text) : UNKNOWN;
    case "replace":
    case "replaceall":
      return replace(text, first, second, name === "replaceAll");
    default:
      return UNKNOWN;
  }
}

const SUBSTRING_TESTS = /^(strings\.(Contains|HasPrefix)|str_contains|str_starts_with)$/;

/** A function whose first argument is a string; `undefined` if it is none of these. */
function stringFunction(name: string, first: string, second: Value, third: Value): Value {
  const pattern = (flags: Value): RegularExpression => ({
    pattern: first,
    flags: typeof flags === "string" ? flags : "",
  });
  if (name === "RegExp" || name === "re.compile") return pattern(second);
  if (/^re\.(search|match|fullmatch)$/.test(name))
    return search(pattern(third), second, name.slice("re.".length));
  if (name === "re.sub" && typeof third === "string")
    return replace(third, pattern("g"), second, true);
  if (SUBSTRING_TESTS.test(name) && typeof second === "string")
    return /contains/i.test(name) ? first.includes(second) : first.startsWith(second);
  return /^(str|String|string)$/.test(name) ? first : undefined;
}

/** `name` is the callee's dotted name, and `object` the value before its last dot. */
export function applyBuiltin(name: string, object: Value, args: Value[]): Value {
  const method = name.slice(name.lastIndexOf(".") + 1);
  const [first, second, third] = args;
  if (typeof object === "string") return stringMethod(object, method, args);
  if (Array.isArray(object))
    return /^(group|at|pop)$/.test(method)
      ? memberOf(object, first ?? (method === "pop" ? -1 : 0))
      : UNKNOWN;
  if (isPattern(object)) {
    const found = search(object, first, method);
    return method === "test" && found !== UNKNOWN ? found !== null : found;
  }
  if (name === "isinstance") return typeof first === "string" && second === "str" ? true : UNKNOWN;
  if (args.includes(UNKNOWN)) return UNKNOWN;
  if (typeof first === "string") {
    const result = stringFunction(name, first, second, third);
    if (result !== undefined) return result;
  }
  if (name === "typeof") return first === null ? "object" : typeof first;
  if (/^(bool|Boolean)$/.test(name)) return isTruthy(first) ?? UNKNOWN;
  return arithmeticFunction(name, args);
}

function arithmeticFunction(name: string, args: Value[]): Value {
  const numbers = args.map((value) =>
    typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value,
  );
  if (!numbers.length || !numbers.every((value) => typeof value === "number")) return UNKNOWN;
  const [number = 0] = numbers;
  const arithmetic = /^((Math|math|Number)\.)?(\w+)$/.exec(name)?.[3]?.toLowerCase() ?? "";
  const results: Record<string, number> = {
    min: Math.min(...numbers),
    max: Math.max(...numbers),
    floor: Math.floor(number),
    ceil: Math.ceil(number),
    round: Math.round(number),
    int: Math.trunc(number),
    parseint: Math.trunc(number),
    number,
  };
  return Object.hasOwn(results, arithmetic) ? results[arithmetic] : UNKNOWN;
}
