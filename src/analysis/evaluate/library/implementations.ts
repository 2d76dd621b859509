/** What the longer standard functions do. Each is given arguments that are known. */

import { escapePattern } from "../../../util/escape-pattern.js";
import {
  type Host,
  Match,
  Pattern,
  RAISED,
  Results,
  Symbolic,
  Table,
  UNKNOWN,
  type Value,
  itemsIn,
  numberIn,
} from "../values.js";
import { keyFor } from "./collections.js";
import { applyMethod, memberOf } from "./methods.js";
import { order } from "./operators.js";
import { isFound, patternFrom, replacePattern, search } from "./patterns.js";

/** `name` is the last part of the function's name. */
export type Standard = (args: Value[], host: Host, name: string) => Value;

/** The function is a method of the argument at `place`. */
export const asMethod =
  (method?: string, place = 0): Standard =>
  (args, host, name) =>
    applyMethod(
      args[place],
      method ?? name.replace(/^(mb_)?(str|array)_?(to)?/, ""),
      args.toSpliced(place, 1),
      host,
    );

export function onItems(use: (items: Value[], host: Host, rest: Value[]) => Value): Standard {
  return ([list, ...rest], host) => {
    const items = itemsIn(list, host.semantics);
    return items ? use(items, host, rest) : UNKNOWN;
  };
}

export const onNumbers: Standard = (args, _, name) => {
  const numbers = args.flat().map(numberIn);
  if (!numbers.length || !numbers.every((one) => one !== undefined)) return UNKNOWN;
  const operation: (...values: number[]) => number = Math[name.toLowerCase() as "min"];
  return operation(...numbers);
};

export const tryNumber: Standard = ([text], _, name) => {
  const number = numberIn(text);
  const isNumber =
    number !== undefined && (/Float|TryParse/.test(name) || Number.isInteger(number));
  return new Results(
    name === "TryParse" ? [isNumber, number ?? 0] : [number ?? 0, isNumber ? null : "error"],
  );
};

/** `re.search(pattern, text)`, and in C#, `Regex.IsMatch(text, pattern)`. */
export const withPatternAt =
  (place: number): Standard =>
  (args, host, name) => {
    const pattern = patternFrom(args[place], args);
    if (!pattern) return UNKNOWN;
    if (/compile$|^Regexp?$|^new$/i.test(name)) return pattern;
    return applyMethod(
      pattern,
      name === "matches" ? "fullmatch" : name,
      args.toSpliced(place, 1),
      host,
    );
  };

/** PHP writes a pattern between delimiters. */
export function delimited(text: Value): Pattern | undefined {
  const [, , source, flags] =
    (typeof text === "string" && /^([/#~@!%])(.*)\1([a-zA-Z]*)$/s.exec(text)) || [];
  return source === undefined ? undefined : new Pattern(source, flags);
}

export const preg: Standard = ([written, second, third], _, name) => {
  const pattern = delimited(written);
  if (!pattern) return UNKNOWN;
  if (name === "preg_replace") return replacePattern(pattern, third, second, true);
  const found = search(pattern, second);
  return found === UNKNOWN ? found : new Results([found ? 1 : 0, found ?? []]);
};

/** Go's `Sscanf`, for `%d` and `%s` among plain text. */
export const scan: Standard = ([text, format]) => {
  if (typeof text !== "string" || typeof format !== "string") return UNKNOWN;
  const pieces = format
    .split(/(?<=%[ds])/)
    .map((piece) => escapePattern(piece).replace("%d", "(\\d+)").replace("%s", "(\\S+)"));
  const found = search(
    new Pattern(pieces.reduceRight((rest, piece) => `(?:${piece}${rest})?`, "")),
    text,
    "start",
  );
  if (!(found instanceof Match)) return UNKNOWN;
  const groups = found.groups.slice(1);
  const count = groups.filter(Boolean).length;
  return new Results([
    count,
    count === groups.length ? null : "error",
    ...groups.map((group) => numberIn(group) ?? group ?? 0),
  ]);
};

export function versionOf(text: Value): Value {
  const parts = keyFor(text)?.split(/[.,]/).map(numberIn);
  return parts?.every((part) => part !== undefined) ? [...parts, 0, 0].slice(0, 3) : UNKNOWN;
}

export const compareVersions: Standard = ([a, b, operator], host) => {
  const difference = order(versionOf(a), versionOf(b));
  if (difference === undefined || operator === undefined) return difference ?? UNKNOWN;
  const accepted = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1], "==": [0] };
  const [, signs] = Object.entries(accepted).find(([one]) => host.equal(one, operator)) ?? [];
  return signs?.includes(difference) ?? UNKNOWN;
};

export const toTable = onItems((pairs) =>
  pairs.every((pair): pair is Value[] => Array.isArray(pair))
    ? pairs.reduce((table, [key, value]) => table.set(keyFor(key) ?? "", value), new Table())
    : UNKNOWN,
);

export const next = onItems((items, _, fallback) => {
  if (!items.length && !fallback.length) throw RAISED;
  return [...items, ...fallback][0];
});

/** Python's `sorted`, and its `max` and `min` with a key. */
export const byKey: Standard = (args, host, name) => {
  const [list, options] = args;
  if (name !== "sorted" && !(options instanceof Table)) return onNumbers(args, host, name);
  const [key, reverse] = ["key", "reverse"].map((one): Value =>
    options instanceof Table ? options.get(one) : undefined,
  );
  const rank = (item: Value): Value =>
    typeof key === "function"
      ? key([item])
      : key instanceof Symbolic && key.text === "len"
        ? memberOf(item, "length", host)
        : key
          ? UNKNOWN
          : item;
  const ranked = itemsIn(list, host.semantics)?.map((item): [Value, Value] => [rank(item), item]);
  if (!ranked || ranked.some(([one]) => order(one, one) === undefined)) return UNKNOWN;
  const sign = reverse === true || name === "max" ? -1 : 1;
  const sorted = ranked
    .sort(([a], [b]) => sign * (order(a, b) ?? 0))
    .map(([, item]): Value => item);
  return name === "sorted"
    ? sorted
    : sorted.length
      ? sorted[0]
      : options instanceof Table
        ? options.get("default")
        : UNKNOWN;
};

export const matchesGlob: Standard = ([text, glob]) => {
  if (typeof glob !== "string") return UNKNOWN;
  const source = glob.replaceAll(/\[[^\]]+\]|[^]/g, (part) =>
    part.length > 1
      ? part.replace("[!", "[^")
      : ({ "*": ".*", "?": "." }[part] ?? escapePattern(part)),
  );
  return isFound(search(new Pattern(source), text, "both"));
};

export const typeOf: Standard = ([value]) => (value === null ? "object" : typeof value);
export const isText: Standard = ([value]) => typeof value === "string";
