/** The methods of strings. Names are in lower case, without underscores or a last `?`. */

import {
  type Host,
  Match,
  Pattern,
  RAISED,
  Results,
  UNKNOWN,
  type Value,
  numberIn,
} from "../values.js";
import { joined } from "./operators.js";
import {
  allMatches,
  findAll,
  groupOf,
  isFound,
  replacePattern,
  search,
  splitByPattern,
} from "./patterns.js";

export function toNumber(value: Value, whole: boolean, { semantics }: Host): Value {
  const { notANumber } = semantics;
  const lenient = notANumber !== undefined && typeof value === "string";
  const number = numberIn(lenient && whole ? /^\d+/.exec(value)?.[0] : value);
  if (number !== undefined) return whole ? Math.trunc(number) : number;
  if (notANumber === undefined) throw RAISED;
  return value === "" || value === null ? 0 : notANumber;
}

function split(
  text: string,
  separator: string,
  count: Value,
  name: string,
  { semantics }: Host,
): Value {
  const parts = text.split(separator);
  if (count === undefined || (typeof count === "number" && count < 0)) return parts;
  if (typeof count !== "number") return UNKNOWN;
  if (semantics.splitCounts === "kept") return parts.slice(0, count);
  const cuts = semantics.splitCounts ? count : count - 1;
  if (cuts >= parts.length - 1) return parts;
  const at = name === "rsplit" ? parts.length - cuts : cuts;
  const [head, tail] = [parts.slice(0, at), parts.slice(at)];
  return name === "rsplit" ? [head.join(separator), ...tail] : [...head, tail.join(separator)];
}

function partition(text: string, separator: string, last: boolean): [string, string, string] {
  const at = last ? text.lastIndexOf(separator) : text.indexOf(separator);
  if (at < 0) return last ? ["", "", text] : [text, "", ""];
  return [text.slice(0, at), separator, text.slice(at + separator.length)];
}

function withNoArgument(text: string, name: string, host: Host): Value {
  if (/^(to(locale)?lower(case|invariant)?|lower|casefold|downcase)$/.test(name))
    return text.toLowerCase();
  if (/^(toupper(case|invariant)?|upper|upcase)$/.test(name)) return text.toUpperCase();
  if (/^(trim(space)?|strip)$/.test(name)) return text.trim();
  if (/^(tostring|asstring|string|value|orelsethrow|get|presence)$/.test(name)) return text;
  if (/^(is)?(empty|blank|nullorempty|nullorwhitespace)$/.test(name)) return !text;
  if (/^(present|success)$/.test(name)) return text !== "";
  if (/^is(digit|numeric|decimal)$/.test(name)) return /^\d+$/.test(text);
  if (/^(isalpha|isletter)$/.test(name)) return /^[a-z]+$/i.test(text);
  if (/^(length|size|len)$/.test(name)) return text.length;
  return name === "toi" || name === "tof" ? toNumber(text, name === "toi", host) : UNKNOWN;
}

function withPattern(text: string, name: string, pattern: Pattern, second: Value): Value {
  if (/^(replace|replaceall|g?sub)$/.test(name))
    return replacePattern(pattern, text, second, /all|^g/.test(name));
  if (name === "split") return splitByPattern(pattern, text);
  if (name === "matchall") return allMatches(pattern, text);
  if (name === "scan") return findAll(pattern, text, true);
  const found = search(pattern, text, name === "startwith" ? "start" : undefined);
  if (name === "slice") return found instanceof Match ? groupOf(found, second ?? 0) : found;
  if (name !== "match") return name === "startwith" ? isFound(found) : UNKNOWN;
  return found instanceof Match && pattern.flags.includes("g")
    ? findAll(pattern, text, false)
    : found;
}

function withText(text: string, name: string, part: string, [second]: Value[], host: Host): Value {
  const withoutPrefix = text.slice(text.startsWith(part) ? part.length : 0);
  const from = typeof second === "number" ? second : undefined;
  if (/^(equals(ignorecase)?|equalfold|eql)$/.test(name)) return text === part;
  if (/^(indexof|find|index(byte|rune)?)$/.test(name)) {
    const at = text.indexOf(part, from);
    return at < 0 && host.semantics.falsy === "nothing" ? null : at;
  }
  if (/^(lastindex(of|byte)?|rfind)$/.test(name)) return text.lastIndexOf(part, from);
  if (/^(remove|trim|delete)prefix$/.test(name)) return withoutPrefix;
  if (/^(remove|trim|delete)suffix$/.test(name))
    return text.endsWith(part) ? text.slice(0, text.length - part.length) : text;
  if (/^(r?split|splitn)$/.test(name)) return split(text, part, second, name, host);
  if (/^r?partition$/.test(name)) return partition(text, part, name === "rpartition");
  if (name === "cutprefix") return new Results([withoutPrefix, text.startsWith(part)]);
  if (name === "cut") {
    const [before, , after] = partition(text, part, false);
    return new Results([before, after, text.includes(part)]);
  }
  if (name === "matches") return isFound(search(new Pattern(part), text, "both"));
  if (typeof second !== "string") return UNKNOWN;
  if (name === "tr") return part.length === 1 ? text.replaceAll(part, () => second) : UNKNOWN;
  const once = name === "sub" || (name === "replace" && host.semantics.replacesFirst);
  return /^(replace|replaceall|g?sub)$/.test(name)
    ? text[once ? "replace" : "replaceAll"](part, () => second)
    : UNKNOWN;
}

export function slice<Whole extends string | Value[]>(
  whole: Whole,
  from: Value,
  to: Value,
  byLength?: boolean,
): Value {
  if (typeof from !== "number" || (to !== undefined && typeof to !== "number")) return UNKNOWN;
  return byLength ? whole.slice(from).slice(0, to) : whole.slice(from, to);
}

export function stringMethod(text: string, name: string, args: Value[], host: Host): Value {
  const [first, second] = args;
  if (name === "orelse") return text;
  if (!args.length) return withNoArgument(text, name, host);
  if (first instanceof Pattern) return withPattern(text, name, first, second);
  if (name === "join" && Array.isArray(first)) return joined(first, text);

  const parts = args.flat();
  if (parts.every((part) => typeof part === "string")) {
    if (/^(starts?with|hasprefix)(any)?$/.test(name))
      return parts.some((part) => text.startsWith(part));
    if (/^(ends?with|hassuffix)(any)?$/.test(name))
      return parts.some((part) => text.endsWith(part));
    if (/^(contains(ignorecase)?|includes?)$/.test(name))
      return parts.some((part) => text.includes(part));
  }
  if (/^(slice|substring)$/.test(name))
    return slice(text, first, second, host.semantics.slicesByLength);
  if (name === "substr") return slice(text, first, second, true);
  if (/^(charat|at)$/.test(name) && typeof first === "number") return text.at(first);
  if (typeof first !== "string") return UNKNOWN;
  // Java's strings take some patterns as text.
  if (
    host.semantics.patternsAsText &&
    /^(split|replaceall|replacefirst)$/.test(name) &&
    typeof second !== "number"
  )
    return withPattern(text, name.replace("first", ""), new Pattern(first), second);
  return withText(text, name, first, args.slice(1), host);
}
