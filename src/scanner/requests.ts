/** Recognises the requests that a thinking setting ends up in. */

import type { Dialect, Path } from "../dialects/dialect.js";
import { dialectsFor } from "../dialects/index.js";
import { groupBy } from "../util/group-by.js";
import type { Call, Expression, FunctionForm, Node } from "../languages/core/forms.js";
import { enclosing, keyOf } from "../languages/core/tree.js";
import type { Catalogue } from "../models/catalogue.js";
import type { Context } from "../analysis/context.js";
import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { rootOf } from "../analysis/forward/variables.js";
import { plainArguments } from "../analysis/idioms.js";
import { type KeyPath, isSameKey } from "../analysis/paths.js";
import { moduleOf } from "../analysis/names/program.js";
import { isBystander, receives } from "./receivers.js";
import { type Route, type Step, contextOn } from "../analysis/forward/route.js";
import { type Setting, entryOf } from "./sites/settings.js";
import { type Source, trace, traceWritten } from "../analysis/backward/trace.js";

export interface Request {
  dialect: Dialect;
  /** The whole request, at the last place where it is seen. */
  root: Expression;
  /** The entry, assignment or call that puts the setting under the `thinking` key. */
  slot: Node;
  /** The route as far as the root. */
  route: Route;
  /** In it, this request is known to carry the setting. */
  context: Context;
  /** A call or a type of the dialect's library receives it. */
  confirmed: boolean;
  /** The call that it is given to, known or not. */
  receiver?: Call;
  /** Code in view takes the setting out of the request again, so it may drop any new key. */
  dismantled: boolean;
}

/** Where a key of the request is written. `exhaustive` includes writes that later ones replace. */
export function written({ root, context }: Request, path: KeyPath, exhaustive = false): Source[] {
  return traceWritten(root, path, context, exhaustive);
}

export function isWritten({ state }: Source): boolean {
  return state === "value";
}

/** The sources of the first of the paths that the request is seen to set. */
function firstWritten(request: Request, paths: Path[]): Source[] {
  const all = paths.map((path) => written(request, path));
  return all.find((sources) => sources.some(isWritten)) ?? all[0] ?? [];
}

/** Where the request's model is written: under a key, or as an argument of its receiver. */
export function modelSources(request: Request): Source[] {
  const { dialect, receiver, root, context } = request;
  const paths = moduleOf(root).language.data ? [...dialect.model, ["id"]] : dialect.model;
  const sources = firstWritten(request, paths);
  const argument =
    receiver && dialect.modelArgument !== undefined
      ? plainArguments(receiver)[dialect.modelArgument]
      : undefined;
  const positional = argument && argument !== root && !sources.some(isWritten);
  return positional ? traceWritten(argument, [], context) : sources;
}

/** Where a raw request goes, with a line break for each part that is not known. */
export function urlsOf({ receiver, context }: Request): string[] {
  const [first] = receiver ? plainArguments(receiver) : [];
  const sources = first ? trace(first, first.kind === "record" ? ["url"] : [], context) : [];
  return sources.map(({ node, context: inner }) => {
    const parts = node.kind === "template" ? node.parts : [node as Expression];
    return parts.map((part) => constantsOf(part, inner)?.join("\n") ?? "\n").join("");
  });
}

function leadsTo({ path }: Step, thinking: Path, setting: Setting): boolean {
  const own = setting.typed?.setting.key;
  return (
    path.length === thinking.length &&
    thinking.every(
      (key, at) =>
        key === "*" ||
        isSameKey(key, path[at]) ||
        (at === path.length - 1 && isSameKey(own, path[at])),
    )
  );
}

function speaks(dialect: Dialect, { typed, record }: Setting): boolean {
  if (typed) return dialect.typed === typed.spelling || !!dialect.unconfirmed;
  const budget = entryOf(record, "budget_tokens");
  return !budget || dialect.budgetKeys.includes(keyOf(budget) ?? "");
}

function requestIn(dialect: Dialect, route: Route, setting: Setting): Request | undefined {
  const last = route.steps.findLastIndex((step) => leadsTo(step, dialect.thinking, setting));
  const root = route.steps[last]?.node;
  const steps = route.steps.slice(0, last + 1);
  const slot = steps.findLast(({ holder, path }) => holder && path.length === 1)?.holder;
  if (!root || !slot || !speaks(dialect, setting)) return undefined;

  const receiver = route.end.kind === "argument" ? route.end.call : undefined;
  const builds = ({ node }: { node: Node }): boolean =>
    node.kind === "record" && !!dialect.types?.test(node.typeName ?? "");
  const declares = route.types.some(
    ({ type }) => type.shape === "reference" && dialect.typed && dialect.types?.test(type.name),
  );
  const confirmed = (!!receiver && receives(dialect, receiver)) || steps.some(builds) || declares;
  if (!confirmed && !dialect.standalone) return undefined;
  const dismantled = route.steps.slice(last).some(({ path }) => !path.length);
  const context = contextOn({ steps, calls: route.calls });
  return {
    dialect,
    root,
    slot,
    route: { ...route, steps },
    context,
    confirmed,
    receiver,
    dismantled,
  };
}

/** The function whose parameter is the request that the setting is written into, if there is one. */
export function fillerOf({ slot }: Request): FunctionForm | undefined {
  const root = slot.kind === "assignment" ? rootOf(slot.target) : undefined;
  const { parent } = (root?.binding.definitions.length === 1 && root.binding.definitions[0]) || {};
  return parent?.kind === "parameter" && !parent.collects && !root?.binding.field
    ? enclosing(parent, "function")
    : undefined;
}

/** Whether a table's key names a model. */
export function isModelKey(key: string, catalogue: Catalogue): boolean {
  return /\d/.test(key) && catalogue.identify(key).kind !== "opaque";
}

export function requestOn(
  route: Route,
  setting: Setting,
  catalogue: Catalogue,
): Request | undefined {
  const final = route.steps.at(-1)?.node ?? setting.node;
  const candidates = dialectsFor(moduleOf(final).language.name)
    .toSorted((a, b) => b.thinking.length - a.thinking.length)
    .flatMap((dialect) => requestIn(dialect, route, setting) ?? []);
  const keyed = route.steps.some(
    ({ path: [key] }) => typeof key === "string" && isModelKey(key, catalogue),
  );
  const stands = (request: Request): boolean =>
    modelSources(request).some(isWritten) ||
    (!request.dialect.unconfirmed && urlsOf(request).some((url) => url.includes("/v1/messages"))) ||
    !!request.dialect.marks?.some((path) => written(request, path).some(isWritten));
  const request =
    candidates.find(({ confirmed }) => confirmed) ??
    candidates.find(stands) ??
    (keyed ? candidates[0] : undefined);
  return request && keyed ? { ...request, route } : request;
}

/** Each id that is written for the request, or the place that it comes from. */
function namedModels(request: Request): unknown[] {
  return modelSources(request)
    .filter(isWritten)
    .map(({ node }) => (node.kind === "literal" ? node.value : node));
}

/** As in `{ ...request, model }`. */
function isCopyWithModel({ route, root, dialect }: Request): boolean {
  const key = dialect.model[0]?.[0];
  const isCopy = route.steps.at(-2)?.node.parent?.kind === "spread";
  return isCopy && root.kind === "record" && typeof key === "string" && !!entryOf(root, key);
}

/** Drops what only looks like a request because the real one is logged or passed around too. */
export function realRequests(requests: Request[]): Request[] {
  const rank = (request: Request): number => {
    if (request.confirmed || request.dismantled) return 3;
    if (!request.receiver) return 1;
    return isBystander(request.receiver) ? 0 : 2;
  };
  return [...groupBy(requests, ({ slot }) => slot).values()].flatMap((group) => {
    const highest = Math.max(...group.map(rank));
    const best = group.filter((request) => rank(request) === highest);
    if (best.length === group.length) return group;
    // A copy that names a model of its own is a request, wherever it goes.
    const known = new Set(best.flatMap(namedModels));
    const isOther = (request: Request): boolean =>
      rank(request) > 0 &&
      isCopyWithModel(request) &&
      namedModels(request).some((id) => !known.has(id));
    return group.filter((request) => best.includes(request) || isOther(request));
  });
}
