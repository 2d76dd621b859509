/** Runs the user's regular expressions, under a time limit so that none can hang the run. */

import { Script, createContext } from "node:vm";
import { Flags, type Host, Match, Pattern, Table, UNKNOWN, type Value } from "../values.js";

/** For all the uses of one pattern together. */
const MILLISECONDS = 1000;

/** Well above what a busy machine adds to a quick use. */
const QUICK = 250;

let runner: { script: Script; sandbox: { job?: () => unknown } } | undefined;
const timeSpent = new Map<string, number>();

/** Other languages' spellings, in JavaScript's. */
function compile({ source, flags }: Pattern): RegExp {
  const [, inline = "", rest = ""] = /^(?:\(\?([a-z]+)\))?(.*)$/s.exec(source) ?? [];
  const has = (flag: string): boolean => (flags + inline).includes(flag);
  const tight = has("x") ? rest.replaceAll(/(\\.|\[[^\]]*\])|\s+|#.*/g, "$1") : rest;
  const respelt = tight
    .replaceAll("(?P<", "(?<")
    .replaceAll("\\A", "^")
    .replaceAll(/\\[zZ]/g, "$");
  // JavaScript would accept these, with another meaning.
  if (/\[:\w+:\]|\\[pPhQK]/.test(respelt)) throw new SyntaxError(source);
  return new RegExp(respelt, ["i", "g"].filter(has).join(""));
}

/** Backtracking explodes only where repetitions are nested or many, or the text is long. */
function isHarmless({ source }: Pattern, text: string): boolean {
  const count = (pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  const isPlain = count(/[*+]|,\}/g) < 5 && count(/(?<!\()\?|\{|\|[^|]*\)/g) < 14;
  return text.length < 80 && isPlain && !/\)\s*[*+{]/.test(source);
}

/** `UNKNOWN` when the pattern is not valid, or takes too long. */
function using<Result>(
  pattern: Pattern,
  text: string,
  use: (compiled: RegExp) => Result,
): Result | typeof UNKNOWN {
  const spent = timeSpent.get(pattern.source) ?? 0;
  if (spent >= MILLISECONDS) return UNKNOWN;
  const started = performance.now();
  try {
    const compiled = compile(pattern);
    if (isHarmless(pattern, text)) return use(compiled);
    runner ??= { script: new Script("job()"), sandbox: createContext({}) };
    runner.sandbox.job = () => use(compiled);
    return runner.script.runInContext(runner.sandbox, { timeout: MILLISECONDS }) as Result;
  } catch {
    return UNKNOWN;
  } finally {
    // Quick uses are not counted, so that no number of them adds up to the limit.
    const taken = performance.now() - started;
    if (taken > QUICK) timeSpent.set(pattern.source, spent + taken);
  }
}

type Anchor = "start" | "both";

export function search(
  pattern: Pattern,
  text: Value,
  anchor?: Anchor,
): Match | null | typeof UNKNOWN {
  if (typeof text !== "string") return (text ?? null) === null ? null : UNKNOWN;
  return using(pattern, text, (compiled) => {
    const source = `^(?:${compiled.source})${anchor === "both" ? "$" : ""}`;
    const found = (anchor ? new RegExp(source, compiled.flags) : compiled).exec(text);
    return found && new Match(pattern, text, [...found], found.groups);
  });
}

export function isFound(found: ReturnType<typeof search>): Value {
  return found === UNKNOWN ? found : found !== null;
}

const everywhere = ({ source, flags }: Pattern): Pattern => new Pattern(source, `${flags}g`);

export function allMatches(pattern: Pattern, text: string): Value {
  return using(everywhere(pattern), text, (compiled) =>
    [...text.matchAll(compiled)].map((found) => new Match(pattern, text, [...found], found.groups)),
  );
}

/** For each match its text, or its groups if it has some. */
export function findAll(pattern: Pattern, text: string, withGroups: boolean): Value {
  return using(everywhere(pattern), text, (compiled) =>
    [...text.matchAll(compiled)].map(([whole, ...groups]) =>
      withGroups && groups.length ? groups : whole,
    ),
  );
}

export function replacePattern(
  pattern: Pattern,
  text: Value,
  replacement: Value,
  all: boolean,
): Value {
  if (typeof text !== "string" || typeof replacement !== "string") return UNKNOWN;
  const spelt = replacement.replaceAll(/\\(\d)|\$\{(\d)\}/g, "$$$1$2");
  return using(all ? everywhere(pattern) : pattern, text, (compiled) =>
    text.replace(compiled, spelt),
  );
}

export function splitByPattern(pattern: Pattern, text: Value): Value {
  return typeof text === "string"
    ? using(pattern, text, (compiled) => text.split(compiled))
    : UNKNOWN;
}

/** The pattern that a library makes of a text and its options. */
export function patternFrom(source: Value, options: Value[]): Pattern | undefined {
  if (typeof source !== "string") return source instanceof Pattern ? source : undefined;
  const given = options.flatMap((one): Value[] =>
    one instanceof Table ? [one.get("flags")] : [one],
  );
  return new Pattern(
    source,
    given.map((one) => (one instanceof Flags ? one.letters : "")).join(""),
  );
}

export function patternMethod(
  pattern: Pattern,
  name: string,
  [text, second]: Value[],
  { semantics }: Host,
): Value {
  if (/^(sub|replace(allstring)?)$/.test(name)) {
    const [subject, replacement]: Value[] = name === "sub" ? [second, text] : [text, second];
    return replacePattern(pattern, subject, replacement, true);
  }
  if (name === "split") return splitByPattern(pattern, text);
  if (name === "fullmatch") return search(pattern, text, "both");
  if (name === "match") return search(pattern, text, semantics.anchorsMatch ? "start" : undefined);
  if (typeof text === "string" && /^findall(string)?$/.test(name)) {
    const all = findAll(pattern, text, name === "findall");
    return Array.isArray(all)
      ? all.map((one) => (Array.isArray(one) && one.length === 1 ? one[0] : one))
      : all;
  }
  const found = search(pattern, text);
  if (found === UNKNOWN || name === "search" || name === "exec") return found;
  if (/^(test|ismatch|matchstring)$/.test(name)) return found !== null;
  if (name === "findstringsubmatch") return found && found.groups.map((group) => group ?? "");
  if (name === "findstring") return found?.groups[0] ?? "";
  return name === "matcher" && typeof text === "string"
    ? (found ?? new Match(pattern, text))
    : UNKNOWN;
}

export function groupOf({ groups, named }: Match, key: Value): Value {
  if (typeof key === "number") return groups[key];
  return typeof key === "string" ? (named[key] ?? groups[Number(key)]) : UNKNOWN;
}

export function matchMethod(match: Match, name: string, args: Value[]): Value {
  if (name === "group")
    return args.length > 1 ? args.map((key) => groupOf(match, key)) : groupOf(match, args[0] ?? 0);
  if (name === "groups" || name === "captures")
    return match.groups.slice(1).map((group) => group ?? args[0]);
  if (name === "find") return match.groups.length > 0;
  if (name !== "matches" && name !== "lookingat") return UNKNOWN;
  const found = search(match.pattern, match.text, name === "matches" ? "both" : "start");
  if (found instanceof Match) Object.assign(match, found);
  return isFound(found);
}
