/** Follows a value backwards, from where it is used to everywhere that it may come from. */

import { enclosing } from "../../languages/core/tree.js";
import { programOf } from "../names/program.js";
import type {
  Assignment,
  Binary,
  Entry,
  Expression,
  Node,
  Other,
} from "../../languages/core/forms.js";
import { itemUnpacked } from "../../languages/core/meanings.js";
import { memo } from "../../util/memo.js";
import { bindingOf } from "../names/bindings.js";
import { sharedBindingOf } from "../names/namespaces.js";
import { targetIn } from "../names/calls.js";
import type { Context } from "../context.js";
import { evidentConstants, evidentTruth } from "../evaluate/evaluate.js";
import { spendFuel } from "../fuel.js";
import { type Lookup, dottedName, isReceiver, lookupOf, looselyCopied } from "../idioms.js";
import { isSameList } from "../../util/same-list.js";
import { ANY_ITEM, type Key, type KeyPath, keyFrom } from "../paths.js";
import { traceBinding } from "./bindings.js";
import { followCall, followMember, followReceiver, followReturns } from "./calls.js";
import { followList, followMerged, followRecord } from "./records.js";

/** One place that a value may come from. */
export interface Source {
  /** `absent`: nothing is there. `unknown`: the trail ends at `node`, whose value is not in view. */
  state: "value" | "absent" | "unknown";
  node: Node;
  /** The keys that were still to be read from `node`. */
  rest: KeyPath;
  context: Context;
  /** The nodes passed on the way, nearest the use first. */
  trail: Node[];
}

export interface Query {
  path: KeyPath;
  context: Context;
  trail: Node[];
  /** Stop at the expression written under the last key, without asking what it holds. */
  shallow?: boolean;
  /** Also find values that a later write replaces. */
  exhaustive?: boolean;
  /** One unknown source settles the question, so those that are merely possible too do not matter. */
  strict?: boolean;
  /** A value that several calls pass in is a source for each, since they differ in what comes with it. */
  eachCaller?: boolean;
}

const DEEPEST = 150;
const LONGEST_PATH = 8;
const MOST_SOURCES = 200;
/** Where many sources could not settle the question anyway. */
const FEW_SOURCES = 5;

/** Where the value under `path` in the expression may come from. */
export function trace(expression: Expression, path: KeyPath, context: Context): Source[] {
  return follow(expression, { path, context, trail: [] });
}

/** Like `trace`, for a caller that needs every source to be known. */
export function traceStrictly(expression: Expression, path: KeyPath, context: Context): Source[] {
  return follow(expression, { path, context, trail: [], strict: true });
}

/** Like `trace`, but each value is the expression as it is written under the last key. */
export function traceWritten(
  expression: Expression,
  path: KeyPath,
  context: Context,
  exhaustive = false,
): Source[] {
  return follow(expression, { path, context, trail: [], shallow: true, exhaustive });
}

/** Like `traceWritten`, with a source for each call that passes the value in. */
export function traceEachWay(expression: Expression, path: KeyPath, context: Context): Source[] {
  return follow(expression, { path, context, trail: [], shallow: true, eachCaller: true });
}

/** The entry, assignment or call that writes a source of `traceWritten` under its key. */
export function providerOf({ node }: Source): Entry | Assignment | undefined {
  const { parent } = node;
  const provides = parent?.kind === "entry" || parent?.kind === "assignment";
  return provides && parent.value === node ? parent : undefined;
}

export function ending(state: Source["state"], node: Node, query: Query): Source[] {
  return [{ state, node, rest: query.path, context: query.context, trail: query.trail }];
}

export function passing(node: Node, query: Query, path = query.path): Query {
  const { context, trail, shallow, exhaustive, strict, eachCaller } = query;
  return { path, context, trail: [...trail, node], shallow, exhaustive, strict, eachCaller };
}

const followed = memo((_: Context) => memo((_node: Node) => new Map<string, Source[]>()));
/** A letter for each combination of a query's flags. */
const MANNERS = "abcdefghijklmnop";
let depth = 0;

function keyName(key: Key): string {
  if (typeof key === "string") return key;
  return key === ANY_ITEM ? "[]" : `[${key.among?.join() ?? "?"}]`;
}

/** Each question is answered once. One that depends on its own answer is taken to be unknown. */
export function follow(node: Expression, query: Query): Source[] {
  spendFuel();
  const { path, context, trail, shallow, exhaustive, strict, eachCaller } = query;
  if (shallow && !path.length) return ending("value", node, query);
  if (depth > DEEPEST || path.length > LONGEST_PATH) return ending("unknown", node, query);

  const answers = followed(context)(node);
  let question = MANNERS[+!!shallow + 2 * +!!exhaustive + 4 * +!!strict + 8 * +!!eachCaller] ?? "";
  for (const key of path) question += `\n${keyName(key)}`;
  let sources = answers.get(question);
  if (!sources) {
    const fresh = { ...query, trail: [] };
    const unknown = ending("unknown", node, fresh);
    answers.set(question, unknown);
    depth++;
    try {
      const found = distinct(followOnce(node, fresh), eachCaller);
      const most =
        context.localOnly || (strict && found.some(({ state }) => state === "unknown"))
          ? FEW_SOURCES
          : MOST_SOURCES;
      sources = found.length > most ? [...found.slice(0, most), ...unknown] : found;
      answers.set(question, sources);
    } finally {
      if (!sources) answers.delete(question);
      depth--;
    }
  }
  spendFuel(sources.length >> 1);
  return trail.length
    ? sources.map(({ state, node: end, rest, context: own, trail: onward }) => ({
        state,
        node: end,
        rest,
        context: own,
        trail: trail.concat(onward),
      }))
    : sources;
}

const callsOn = ({ trail }: Source): Node[] => trail.filter(({ kind }) => kind === "call");

const writesOn = ({ trail }: Source): number =>
  trail.filter(({ kind }) => kind === "assignment").length;

/** For two that end at one node. */
function isSameSource(a: Source, b: Source, eachCaller: boolean): boolean {
  const isSameRest = (): boolean =>
    a.rest === b.rest || isSameList(a.rest.map(keyName), b.rest.map(keyName));
  if (a.state !== b.state || a.rest.length !== b.rest.length || !isSameRest()) return false;
  if (a.state !== "value") return true;
  // What a literal holds does not depend on the calls that lead to it.
  if (a.node.kind !== "literal" && a.context.frames !== b.context.frames) return false;
  return !eachCaller || isSameList(callsOn(a), callsOn(b));
}

function distinct(sources: Source[], eachCaller = false): Source[] {
  if (sources.length < 2) return sources;
  const seen = new Map<Node, Source[]>();
  // Of two ways from one value, that through fewer assignments is under fewer conditions.
  const ordered = eachCaller ? sources.toSorted((a, b) => writesOn(a) - writesOn(b)) : sources;
  const kept = ordered.filter((source) => {
    const twins = seen.get(source.node);
    if (!twins) return seen.set(source.node, [source]);
    return !twins.some((twin) => isSameSource(twin, source, eachCaller)) && twins.push(source);
  });
  return eachCaller ? sources.filter((source) => kept.includes(source)) : kept;
}

function followOnce(node: Expression, query: Query): Source[] {
  const { path, context } = query;
  const own = bindingOf(node);
  const isForeign = !context.localOnly && (!own || own.definitions[0]?.kind === "import");
  const binding = (isForeign ? sharedBindingOf(node) : undefined) ?? own;
  if (binding && node.kind !== "wrapper") return traceBinding(binding, node, passing(node, query));
  const lookup = lookupOf(node);
  if (lookup && !(node.kind === "call" && targetIn(node, context)))
    return followLookup(lookup, passing(node, query));
  const copied = path.length && !query.strict ? looselyCopied(node) : [];
  if (copied.length && !(node.kind === "call" && targetIn(node, context))) {
    const sources = copied.flatMap((part) => follow(part, passing(node, query)));
    return [...sources, ...ending("unknown", node, query)];
  }

  switch (node.kind) {
    case "wrapper":
      return follow(node.value, node.type ? passing(node, query) : query);
    case "conditional": {
      const truth = evidentTruth(node.test, context);
      if (truth !== undefined) return follow(truth ? node.whenTrue : node.whenFalse, query);
      return [...follow(node.whenTrue, query), ...follow(node.whenFalse, query)];
    }
    case "binary":
      return followBinary(node, query);
    case "call":
      return followCall(node, query);
    case "record":
      return path.length ? followRecord(node, query) : ending("value", node, query);
    case "list":
      return path.length ? followList(node, query) : ending("value", node, query);
    case "class":
      return path.length ? followMember(node, node, query) : ending("value", node, query);
    case "function":
      return node.getter
        ? followReturns(node, query)
        : ending(path.length ? "unknown" : "value", node, query);
    case "literal":
      if (!path.length) return ending("value", node, query);
      return ending(node.value ? "unknown" : "absent", node, query);
    case "self": {
      // A method may hand its object on, as a builder's do.
      const owner = path.length ? enclosing(node, "class") : undefined;
      const members = owner ? followMember(owner, node, query) : [];
      return [...members, ...ending("unknown", node, query)];
    }
    case "other":
      return isReceiver(node) ? followReceiver(node, query) : followUnpacked(node, query);
    case "template":
    case "pattern":
    case "not":
      return ending(path.length ? "unknown" : "value", node, query);
    default:
      return ending("unknown", node, query);
  }
}

/** What is not read out of a list in view stays unknown here, where the name gets it. */
function followUnpacked(node: Other, query: Query): Source[] {
  const item = itemUnpacked(node);
  if (!item) return ending("unknown", node, query);
  const path = [String(item.position), ...query.path];
  const sources = follow(item.whole, passing(node, query, path));
  const items = sources.filter(({ rest }) => rest.length < path.length);
  return items.length && items.length === sources.length
    ? items
    : [...items, ...ending("unknown", node, query)];
}

/** Whether the source is nothing: a missing key, `undefined`, `null`, an SDK's `omit`. */
export function isNothing({ state, node, trail }: Source): boolean {
  const omitted =
    state === "unknown" &&
    [node, ...trail].some((step) => programOf(node).externals.omitted.test(dottedName(step)));
  return (
    omitted ||
    state === "absent" ||
    (state === "value" && node.kind === "literal" && (node.value ?? null) === null)
  );
}

function keyRead(key: Expression, context: Context): Key {
  const written = keyFrom(key);
  if (typeof written === "string") return written;
  const known = evidentConstants(key, context);
  return known?.length === 1 ? String(known[0]) : { ...written, among: known?.map(String) };
}

function followLookup({ object, key, fallback }: Lookup, query: Query): Source[] {
  const path = [keyRead(key, query.context), ...query.path];
  const sources = follow(object, { ...query, path });
  if (!fallback) return sources;
  const isMissing = ({ state, rest }: Source): boolean =>
    state !== "value" && rest.length > query.path.length;
  const present = sources.filter((source) => source.state !== "absent" || !isMissing(source));
  return sources.some(isMissing) ? [...present, ...follow(fallback, query)] : sources;
}

function followBinary(node: Binary, query: Query): Source[] {
  const { operator, left, right } = node;
  const { context, path } = query;
  if (operator === "and") {
    const truth = evidentTruth(left, context);
    if (truth === false) return path.length ? ending("absent", node, query) : follow(left, query);
    return [...follow(right, query), ...(truth ? [] : ending("absent", node, query))];
  }
  if (operator === "or" || operator === "coalesce") {
    const truth = evidentTruth(left, context);
    if (truth) return follow(left, query);
    const first = follow(left, query).filter(
      (source) => source.rest.length < path.length || !isNothing(source),
    );
    return truth === false && operator === "or"
      ? follow(right, query)
      : [...first, ...follow(right, query)];
  }
  if (!path.length) return ending("value", node, query);
  if (operator === "+") return [left, right].flatMap((part) => follow(part, query));
  return operator === "|"
    ? followMerged([left, right], node, query)
    : ending("unknown", node, query);
}
