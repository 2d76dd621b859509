/** Standard functions, by their dotted names. */

import { escapePattern } from "../../../util/escape-pattern.js";
import {
  type Host,
  Pattern,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
  isNullish,
  itemsIn,
} from "../values.js";
import { keyFor } from "./collections.js";
import {
  type Standard,
  asMethod,
  byKey,
  compareVersions,
  isText,
  matchesGlob,
  next,
  onItems,
  onNumbers,
  preg,
  scan,
  toTable,
  tryNumber,
  typeOf,
  versionOf,
  withPatternAt,
} from "./implementations.js";
import { merged } from "./operators.js";
import { toNumber } from "./strings.js";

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
  [/^(sorted|max|min)$/, byKey],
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

  [/^(fnmatch\.)?fnmatch(case)?$/, matchesGlob],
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
