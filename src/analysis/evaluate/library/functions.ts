/** Standard functions, by their dotted names. Each is given arguments that are known. */

import { escapePattern } from "../../../util/escape-pattern.js";
import {
  type Host,
  Match,
  Pattern,
  RAISED,
  Results,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
  isNullish,
  itemsIn,
  numberIn,
} from "../values.js";
import { keyFor } from "./collections.js";
import { applyMethod } from "./methods.js";
import { merged, order } from "./operators.js";
import { patternFrom, replacePattern, search } from "./patterns.js";
import { toNumber } from "./strings.js";

/** `name` is the last part of the function's name. */
type Standard = (args: Value[], host: Host, name: string) => Value;

/** The function is a method of the argument at `place`. */
const asMethod =
  (method?: string, place = 0): Standard =>
  (args, host, name) =>
    applyMethod(
      args[place],
      method ?? name.replace(/^(mb_)?(str|array)_?(to)?/, ""),
      args.toSpliced(place, 1),
      host,
    );

function onItems(use: (items: Value[], host: Host, rest: Value[]) => Value): Standard {
  return ([list, ...rest], host) => {
    const items = itemsIn(list, host.semantics);
    return items ? use(items, host, rest) : UNKNOWN;
  };
}

const onNumbers: Standard = (args, _, name) => {
  const numbers = args.flat().map(numberIn);
  if (!numbers.length || !numbers.every((one) => one !== undefined)) return UNKNOWN;
  const operation: (...values: number[]) => number = Math[name.toLowerCase() as "min"];
  return operation(...numbers);
};

const tryNumber: Standard = ([text], _, name) => {
  const number = numberIn(text);
  const isNumber =
    number !== undefined && (/Float|TryParse/.test(name) || Number.isInteger(number));
  return new Results(
    name === "TryParse" ? [isNumber, number ?? 0] : [number ?? 0, isNumber ? null : "error"],
  );
};

/** `re.search(pattern, text)`, and in C#, `Regex.IsMatch(text, pattern)`. */
const withPatternAt =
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

const preg: Standard = ([written, second, third], _, name) => {
  const pattern = delimited(written);
  if (!pattern) return UNKNOWN;
  if (name === "preg_replace") return replacePattern(pattern, third, second, true);
  const found = search(pattern, second);
  return found === UNKNOWN ? found : new Results([found ? 1 : 0, found ?? []]);
};

/** Go's `Sscanf`, for `%d` and `%s` among plain text. */
const scan: Standard = ([text, format]) => {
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

function versionOf(text: Value): Value {
  const parts = keyFor(text)?.split(/[.,]/).map(numberIn);
  return parts?.every((part) => part !== undefined) ? [...parts, 0, 0].slice(0, 3) : UNKNOWN;
}

const compareVersions: Standard = ([a, b, operator], host) => {
  const difference = order(versionOf(a), versionOf(b));
  if (difference === undefined || operator === undefined) return difference ?? UNKNOWN;
  const accepted = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1], "==": [0] };
  const [, signs] = Object.entries(accepted).find(([one]) => host.equal(one, operator)) ?? [];
  return signs?.includes(difference) ?? UNKNOWN;
};

const toTable = onItems((pairs) =>
  pairs.every((pair): pair is Value[] => Array.isArray(pair))
    ? pairs.reduce((table, [key, value]) => table.set(keyFor(key) ?? "", value), new Table())
    : UNKNOWN,
);

const next = onItems((items, _, fallback) => {
  if (!items.length && !fallback.length) throw RAISED;
  return [...items, ...fallback][0];
});

const typeOf: Standard = ([value]) => (value === null ? "object" : typeof value);
const isText: Standard = ([value]) => typeof value === "string";

const FUNCTIONS: [RegExp, Standard][] = [
  [
    /^(strings|slices|unicode|Str|StringUtils|[sS]tring|Character|char)\.(?!valueOf|[fF]ormat|[jJ]oin)\w+$/,
    asMethod(),
  ],
  [
    /^(str_(contains|starts_with|ends_with)|(mb_)?str(tolower|len)|trim|substr|array_(keys|values|filter|any|all|find|slice))$/,
    asMethod(),
  ],
  [/^(Object|maps)\.([kK]eys|values|entries)$|^Arrays\.stream$/, asMethod()],
  [/^(len|count)$/, ([value], host) => itemsIn(value, host.semantics)?.length ?? UNKNOWN],
  [/^(Object\.hasOwn|hasattr)$/, asMethod("has")],
  [/^array_key_exists$/, asMethod("has", 1)],
  [/^explode$/, asMethod("split", 1)],
  [/^(map|array_map)$/, asMethod("map", 1)],
  [/^filter$/, asMethod("filter", 1)],
  [/^str_replace$/, asMethod("replace", 2)],
  [/^(is_numeric|ctype_digit)$/, asMethod("isdigit")],
  [
    /^stri?pos$/,
    (args, host) => ((at) => (at === -1 ? false : at))(asMethod("indexOf")(args, host, "")),
  ],
  [/^end$/, asMethod("last")],
  [/^append$/, onItems((items, _, added) => [...items, ...added])],

  [
    /^(re|regex|regexp|Pattern|Regexp)\.\w*([cC]ompile|search|match|matches|MatchString|sub|split|findall|new)$|^Regex$/,
    withPatternAt(0),
  ],
  [/^Regex\.(IsMatch|Match|Replace|Split)$/, withPatternAt(1)],
  [
    /^RegExp$/,
    ([source, flags]) =>
      typeof source === "string" ? new Pattern(source, keyFor(flags)) : UNKNOWN,
  ],
  [
    /^(re|Regexp?)\.[eE]scape$/,
    ([text]) => (typeof text === "string" ? escapePattern(text) : UNKNOWN),
  ],
  [/^preg_(match|replace)$/, preg],
  [/^fmt\.Sscanf$/, scan],
  [/(^|\.)Version(\.(new|Parse))?$|(^|\.)version\.parse$/, (args) => versionOf(args)],
  [/^version_compare$/, compareVersions],

  [
    /^(int|intval|Integer|(Number\.)?parseInt|Integer\.(parseInt|valueOf)|(int|Int32)\.Parse|Convert\.ToInt32)$/,
    ([value], host) => toNumber(value, true, host),
  ],
  [
    /^(float|floatval|Number|(Number\.)?parseFloat|Double\.parseDouble|double\.Parse)$/,
    ([value], host) => toNumber(value, false, host),
  ],
  [/^strconv\.(Atoi|ParseU?[iI]nt|ParseFloat)$|^(int|Int32|double)\.TryParse$/, tryNumber],
  [/^((Math|math)\.)?([mM]in|[mM]ax|[fF]loor|[cC]eil|[rR]ound)$/, onNumbers],
  [
    /^(Number\.)?is(NaN|Finite|Integer)$/,
    ([value], _, name) => Number.isFinite(value) !== (name === "isNaN"),
  ],
  [
    /^(str|String|string|strval|String\.valueOf)$/,
    ([value]) => (isConstant(value) ? String(value) : UNKNOWN),
  ],
  [/^(bool|Boolean)$/, ([value], host) => host.holds(value)],
  [/^empty$/, ([value], host) => !host.holds(value)],
  [/^isset$/, (args) => !args.some(isNullish)],
  [/^typeof$/, typeOf],
  [/^is_string$/, isText],
  [/^Objects\.equals$/, ([a, b], host) => host.equal(a, b)],

  [/^any$/, onItems((items, host) => items.some((item) => host.holds(item)))],
  [/^all$/, onItems((items, host) => items.every((item) => host.holds(item)))],
  [/^next$/, next],
  [/^enumerate$/, onItems((items) => items.map((item, at) => [at, item]))],
  [
    /^(Set|set|frozenset|list|tuple|iter|Array\.from|Set\.new|HashSet|ArrayList|(List|Set)\.copyOf)$/,
    onItems((items) => [...items]),
  ],
  [/^(Stream|List|Set)\.of$/, (args) => args],
  [/^(Map|Object\.fromEntries)$/, toTable],
  [
    /^(dict|Object\.assign|array_merge)$/,
    (args) => (args.every((one) => one instanceof Table) ? merged(args) : UNKNOWN),
  ],
  [
    /^(Object\.freeze|(\w+\.)?MappingProxyType|Collections\.unmodifiable\w+|Objects\.requireNonNull)$/,
    ([value]) => value,
  ],
];

const found = new Map<string, Standard | undefined>();

export function standardFunction(
  dotted: string,
): ((args: Value[], host: Host) => Value) | undefined {
  if (!found.has(dotted)) found.set(dotted, FUNCTIONS.find(([names]) => names.test(dotted))?.[1]);
  const standard = found.get(dotted);
  return (
    standard && ((args, host) => standard(args, host, dotted.slice(dotted.lastIndexOf(".") + 1)))
  );
}
