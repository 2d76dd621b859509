/** The way from a known value to its standard members, under one meaning for every language. */

import {
  Flags,
  type Host,
  Match,
  Pattern,
  Range,
  Table,
  UNKNOWN,
  type Value,
  isNullish,
} from "../values.js";
import { keyFor, listMethod, tableMethod } from "./collections.js";
import { order } from "./operators.js";
import { groupOf, matchMethod, patternMethod } from "./patterns.js";
import { stringMethod } from "./strings.js";

/** `startsWith`, `StartsWith` and `start_with?` differ by little more than this. */
const plain = (name: string): string => name.toLowerCase().replaceAll(/[_?!]/g, "");

/** The option that a library's constant stands for, if it is one. */
export function flagsNamed(dotted: string): Flags | undefined {
  const [, owner, name = ""] =
    /^(re|regex|Regexp|Pattern|RegexOptions|String\w+|Locale|CultureInfo)\.([A-Z]\w*)$/.exec(
      dotted,
    ) ?? [];
  if (!owner) return undefined;
  if (/^I$|ignorecase|insensitive/i.test(name)) return new Flags("i");
  if (/^(X|VERBOSE|EXTENDED|COMMENTS)$/.test(name)) return new Flags("x");
  return /^(re|regex|Regexp|Pattern)$/.test(owner) && /[a-z]/.test(name)
    ? undefined
    : new Flags("");
}

/** An optional that is empty, or a chain such as `a?.b()` that stops here. */
function nothingMethod(name: string, [first]: Value[]): Value {
  if (/^(nil|blank|isempty|isnullorempty|isnullorwhitespace)$/.test(name)) return true;
  if (name === "toi") return 0;
  return name === "orelse" ? first : undefined;
}

export function applyMethod(receiver: Value, written: string, given: Value[], host: Host): Value {
  const name = plain(written);
  const args = given.filter((argument) => !(argument instanceof Flags));
  if (isNullish(receiver)) return nothingMethod(name, args);
  if (name === "nil" || name === "ispresent") return name !== "nil";
  if (typeof receiver === "string") {
    const folds =
      /ignorecase|fold$/.test(name) || given.some((one) => one instanceof Flags && one.letters);
    const fold = (one: Value): Value =>
      folds && typeof one === "string" ? one.toLowerCase() : one;
    return stringMethod(fold(receiver) as string, name, args.map(fold), host);
  }
  if (Array.isArray(receiver)) return listMethod(receiver, name, args, host);
  if (receiver instanceof Table) return tableMethod(receiver, name, args, host);
  if (receiver instanceof Pattern) return patternMethod(receiver, name, args, host);
  if (receiver instanceof Match) {
    const result = matchMethod(receiver, name, args);
    return result === UNKNOWN ? listMethod([...receiver.groups], name, args, host) : result;
  }
  if (name === "compareto") return order(receiver, args[0]) ?? UNKNOWN;
  return /^(toi|orelse)$/.test(name) ? receiver : UNKNOWN;
}

function indexOf(whole: string | Value[], key: Value, host: Host): Value {
  if (typeof key === "number") return whole.at(key);
  if (key instanceof Range) return whole.slice(key.from, key.to);
  return key instanceof Pattern ? applyMethod(whole, "slice", [key], host) : UNKNOWN;
}

function matchMember(match: Match, key: Value): Value {
  const name = typeof key === "string" ? plain(key) : "";
  if (name === "groups") return match;
  if (name === "success") return match.groups.length > 0;
  if (name === "value") return match.groups[0];
  return name === "captures" ? match.groups.slice(1) : groupOf(match, key);
}

/** `object[key]`, or `object.key` where that is a property and no method. */
export function memberOf(object: Value, key: Value, host: Host): Value {
  if (isNullish(object)) return undefined;
  if (object instanceof Match) return matchMember(object, key);
  if (object instanceof Table) {
    const text = keyFor(key);
    return text === undefined ? UNKNOWN : object.get(text);
  }
  if (typeof object !== "string" && !Array.isArray(object)) return UNKNOWN;
  if (typeof key !== "string") return indexOf(object, key, host);
  return /^(length|size|count|value|success|flatten|uniq)$/i.test(key)
    ? applyMethod(object, key, [], host)
    : UNKNOWN;
}
