/** The standard-library calls through which values pass, under one meaning for every language. */

import type { Call, Expression, Node, Other, RecordForm } from "../languages/core/forms.js";
import { keyOf, unwrap } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import { isJsonTree } from "./json-trees.js";
import { bindingOf, valueOfDefinition } from "./names/bindings.js";
import { targetOf } from "./names/calls.js";
import { moduleOf, programOf, textOf } from "./names/program.js";

const SERIALISERS =
  /(^|\.)(JSON\.(stringify|generate|pretty_generate|dump)|[ou]?r?json\.dumps|(wp_)?json_encode|(json|sonic|jsoniter)\.Marshal(Indent|(To)?String)?|(Oj|MultiJson)\.dump|(Json|JSON)\.encode|Utils\.jsonEncode|JSONUtil\.toJsonStr|JsonSerializer\.Serialize(ToUtf8Bytes)?|JsonConvert\.SerializeObject|writeValueAs(String|Bytes)|JSON\.toJSONString|\w*([gG]son|GSON)\w*\.toJson)$/;
const COPIERS =
  /(^|\.)(Promise\.(all|resolve)|(safeS|s)tructuredClone|Object\.freeze|copy\.copy|deepcopy|cloneDeep|MappingProxyType|Buffer\.from|bytes\.New(Reader|Buffer)|(String|ByteArray)Content|StringEntity|MemoryStream|GenerateMemoryStreamFromString|JsonContent\.Create|UTF8\.GetBytes|SdkBytes\.from(Utf8String|ByteArray)|TextEncoder\.encode|textEncoder\.encode|encoder\.encode|array_filter|Arr\.whereNotNull|JSON\.parse|json\.loads|strings\.NewReader)$/;
const COPYING_METHODS =
  /^(copy|encode|getBytes|dup|deep_dup|compact(_blank)?|to_h|(deep_)?(symbolize|stringify)_keys|build|toBuilder)$/;
const ENCODING = /utf|ascii|latin|encoding|charset|errors=/i;
export const MERGING_METHODS = /^(update|(deep_)?merge!|putAll|extend|addAll|AddRange)$/;
export const APPENDING_METHODS = /^(push|append(left)?|prepend|add|unshift|insert|splice)$/i;
const MERGERS = /^(dict|Object\.assign|array_merge|array_replace)$/;
const COLLECTIONS = /^(Set|set|frozenset|list|tuple|Array\.from|(List|Set)\.of)$/;
const CONVERSIONS = /^(str|String|string|int|Number|float|parseInt)$/;

/** `client.messages().create` is `client.messages.create`. A part with no name is empty. */
export function dottedName(node: Node): string {
  if (node.kind === "wrapper") return dottedName(node.value);
  if (node.kind === "name") return node.name;
  if (node.kind === "self") return "self";
  if (node.kind === "call") return dottedName(node.callee);
  return node.kind === "access" ? `${dottedName(node.object)}.${keyOf(node) ?? ""}` : "";
}

/** The value of a method's named receiver, as in Go. */
export const isReceiver = (node: Node): node is Other =>
  node.kind === "other" && dottedName(node.means ?? node) === "receiver";

/** For a message: as its language writes it, unless it has arguments or line breaks. */
export function shownName(node: Node): string {
  const text = textOf(node);
  return /^[\w$@.?:>-]+$/.test(text) ? text : dottedName(node);
}

interface MethodCall {
  object: Expression;
  name: string;
  args: Expression[];
}

/** A spread argument has no fixed position, so it and those after it are left out. */
export function plainArguments(call: Call): Expression[] {
  const spread = call.args.findIndex((argument) => argument.kind === "spread");
  return (spread < 0 ? call.args : call.args.slice(0, spread)) as Expression[];
}

export function methodCall(node: Node): MethodCall | undefined {
  if (node.kind !== "call") return undefined;
  const callee = unwrap(node.callee);
  const name = callee.kind === "access" ? keyOf(callee) : undefined;
  if (callee.kind !== "access" || name === undefined) return undefined;
  return { object: callee.object, name, args: plainArguments(node) };
}

const BUILTIN_METHODS =
  /^(get|set|has|includes|indexOf|starts[wW]ith|ends[wW]ith|to(Lower|Upper)Case|lower|upper|trim|strip|replace|split|slice|join|test|match|some|every|map|filter|reduce|forEach|keys|values|items|entries|toString|push|append|extend|pop|update|setdefault|copy|then|catch|log|debug|info|warn|warning|error)$/;

/** A method of a string, a collection or a logger, which is not worth looking for in the project. */
export function isBuiltinMethod(call: Call): boolean {
  const method = methodCall(call);
  return !!method && BUILTIN_METHODS.test(method.name) && unwrap(method.object).kind !== "self";
}

export function keywordArguments(call: Call): RecordForm | undefined {
  const last = call.args.at(-1);
  return last?.kind === "record" && last.notation === "arguments" ? last : undefined;
}

export function isSerialiser(call: Call): boolean {
  return SERIALISERS.test(dottedName(call.callee)) || serialisesItself(call);
}

function serialisesItself(call: Call): boolean {
  const { name = "", object } = methodCall(call) ?? {};
  // A project's own may give a record, for its HTTP client to serialise.
  if (name === "to_json") return call.parent?.kind !== "entry" || keyOf(call.parent) !== "json";
  if (/^(ToJsonString|toJSONString)$/.test(name)) return true;
  return /^[tT]o(Pretty)?String$/.test(name) && !!object && isJsonTree(object);
}

/** The values whose keys the call's result holds, the later ones winning. */
export const partsOf = memo((call: Call): Expression[] | undefined => {
  const name = dottedName(call.callee);
  const args = plainArguments(call);
  if (SERIALISERS.test(name) || COPIERS.test(name)) return args.slice(0, 1);
  if (MERGERS.test(name) || programOf(call).externals.makesRecord(name, call)) return args;
  const method = methodCall(call);
  if (method?.name === "merge" && !targetOf(call)) return [method.object, ...args];
  // One that is in view, or takes more than the name of an encoding, is the project's own.
  const isOwn =
    /^(build|encode)$/.test(method?.name ?? "") &&
    (args.some((one) => !ENCODING.test(textOf(one))) ||
      (!moduleOf(call).language.nominalTypes && !!targetOf(call)));
  const copies = method && !isOwn && (COPYING_METHODS.test(method.name) || serialisesItself(call));
  return copies ? [method.object] : undefined;
});

/** The records whose entries the value probably holds, as a dump, a filtered copy or a library's merge. */
export function looselyCopied(node: Node): Expression[] {
  if (node.kind !== "call") return node.kind === "other" && node.keeps ? [node.keeps] : [];
  const name = dottedName(node.callee);
  const args = plainArguments(node);
  const method = methodCall(node);
  if (/(^|\.)(asdict|vars|omitBy|pickBy|SimpleNamespace)$/.test(name)) return args.slice(0, 1);
  if (/^((_|lodash)\.)?(merge|deepmerge|defu|assign|defaults(Deep)?)$/.test(name)) return args;
  if (method && /^(model_dump(_json)?|_asdict)$/.test(method.name)) return [method.object];
  if (/^(filter|slice)$/.test(method?.name ?? "") && method && args.length === 1)
    return [method.object];
  // Each run of a list in turn.
  if (method && /^sp?lice$/.test(method.name) && args[0] && args[0].kind !== "literal")
    return [method.object];
  if (name === "filter") return args.slice(1);
  const kept = name === "Object.fromEntries" && args[0] ? methodCall(args[0]) : undefined;
  const entries = kept?.name === "filter" ? kept.object : undefined;
  const isEntries = entries?.kind === "call" && dottedName(entries.callee) === "Object.entries";
  return isEntries ? plainArguments(entries) : [];
}

/** `Object.assign(target, …)` and the utility libraries' versions of it. */
export function mergesIntoFirst(call: Call): boolean {
  return /^(Object\.assign|((_|lodash)\.)?(assign|merge|extend)(With)?)$/.test(
    dottedName(call.callee),
  );
}

/** The object that `Object.assign(object, …)` or `object.update(…)` changes. */
export function mergedInto(call: Call): Call["args"][number] | undefined {
  const method = methodCall(call);
  if (method && MERGING_METHODS.test(method.name) && !mergesIntoFirst(call)) return method.object;
  return mergesIntoFirst(call) ? call.args[0] : undefined;
}

/** The argument of a call that gives it back as the same number, string or items. */
export const convertedValue = memo((call: Call): Expression | undefined => {
  const name = dottedName(call.callee);
  const { externals } = programOf(call);
  const converts = [CONVERSIONS, COLLECTIONS, externals.conversions].some((one) => one.test(name));
  return converts ? plainArguments(call)[0] : externals.passedThrough(call);
});

/** Reading one key of an object. */
export interface Lookup {
  object: Expression;
  key: Expression;
  fallback?: Expression;
}

const GETTERS = /^(get|at|setdefault|getOrDefault)$/;

/** Its `get` takes a section and a key, and not a key and a fallback. */
const isIniFile = (object: Expression): boolean =>
  !!bindingOf(object)
    ?.definitions.map(valueOfDefinition)
    .some((value) => value && dottedName(value).endsWith("ConfigParser"));

/** The object, the key and the fallback, if the call reads a key. */
function lookupArguments(call: Call): Expression[] {
  const method = methodCall(call);
  // Anywhere but in Ruby, `fetch` sends a request.
  const isRubys = method?.name === "fetch" && moduleOf(call).language.name === "ruby";
  if (method && (isRubys || GETTERS.test(method.name)))
    return isIniFile(method.object) ? [] : [method.object, ...method.args];
  return dottedName(call.callee) === "getattr" ? plainArguments(call) : [];
}

/** `a.k`, `a[k]`, `a.get(k, fallback)`, `getattr(a, k)` and the like. */
export function lookupOf(node: Node): Lookup | undefined {
  if (node.kind === "access") return node;
  if (node.kind !== "call") return undefined;
  const [object, key, fallback] = lookupArguments(node);
  const keyed = key && !(key.kind === "record" && key.notation === "arguments");
  return object && keyed ? { object, key, fallback } : undefined;
}

/** The call whose callee the expression is. */
export function callOf(callee: Node): Call | undefined {
  const { parent } = callee;
  return parent?.kind === "call" && parent.callee === callee ? parent : undefined;
}

/** The call of a method on the expression, if that is how it is used. */
export function callOn(object: Expression): Call | undefined {
  const access = object.parent;
  return access?.kind === "access" && access.object === object ? callOf(access) : undefined;
}

/** The lookup that reads a key of the expression, if that is how it is used. */
export function lookupOn(object: Expression): (Lookup & { node: Expression }) | undefined {
  const node = callOn(object) ?? object.parent;
  const lookup = node && lookupOf(node);
  return lookup?.object === object ? { ...lookup, node: node as Expression } : undefined;
}

/** Whether a list's method of this name gives back one of its items. */
export const takesItem = (name: string): boolean => /^(pop|popleft|shift)$/.test(name);

export const isYield = (node: Node): boolean =>
  node.kind === "other" && /^\(?yield\b/.test(textOf(node));
