/** Follows a reply from its send to the code that takes single blocks from it. */

import { dirname } from "node:path";
import {
  callOf,
  callOn,
  dottedName,
  isReceiver,
  isBuiltinMethod,
  lookupOf,
  lookupOn,
  methodCall,
  plainArguments,
} from "../../analysis/idioms.js";
import { type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { evidentConstants } from "../../analysis/evaluate/evaluate.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { isIdle } from "../../analysis/ownership.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import {
  bindingNaming,
  calleeOf,
  functionsAt,
  listCalling,
  outsideUsesOf,
  possibleCallsOf,
} from "../../analysis/names/calls.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { methodsNamed } from "../../analysis/names/methods.js";
import { type Origin, originsOf } from "../../analysis/names/origin.js";
import { homeOf, moduleOf, programOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Call, Expression, FunctionForm, Node, Variable } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, isWithin, keyOf, walk } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { memo } from "../../util/memo.js";
import { sendsIn } from "../sends/find.js";
import { memberOn } from "./members.js";
import { destructured, indexed, type Pick, skipped, takenFrom, unpacked } from "./picks.js";
import { type Holder, partsMatched, placesBehind, placesOf } from "./places.js";
import { callbackIn, decodingIn, leadsToBlocks, parsesJson, responseBehind } from "./transport.js";

export interface Contents {
  /** The expressions that may be the list of blocks. */
  lists: Expression[];
  picks: Pick[];
}

/** A batch is answered by a later call, whose items each hold a reply as `result.message`. */
function batchResultsOf(call: Call): Expression[] {
  // By its text, since the adapter may be wrapped around any part of it.
  if (!/\.batches\b/i.test(textOf(call.callee))) return [];
  const messages = accessesNamed(moduleOf(call), "message");
  return messages.filter((access) => dottedName(access).endsWith(".result.message"));
}

/** Go's and Java's streams are added up in an object of the caller's, which is or holds the reply. */
function accumulatorsOf(call: Call): Expression[] {
  if (!dottedName(call.callee).endsWith("Streaming")) return [];
  return ["Accumulate", "accumulate"]
    .flatMap((name) => accessesNamed(moduleOf(call), name))
    .filter((access) => isWithin(access, scopeAround(call)))
    .flatMap((access) => bindingOf(lookupOf(access)?.object ?? access)?.references ?? []);
}

function usesFilledBy(decoder: Call): Expression[] {
  const decoded = decodingIn(decoder)?.into;
  return (decoded && bindingOf(decoded)?.references) || [];
}

/** A call may only hand over the body. The reply is then what its function, or a helper, goes on to decode. */
function decodedAfter(call: Call): Expression[] {
  const scope = scopeAround(call);
  const own = sendsIn(moduleOf(call)).filter(({ node }) => isWithin(node, scope));
  if (own.length > 1 || own[0]?.dialects[0].adapter !== "body") return [];
  const later = callsIn(scope).filter(({ end }) => end > call.end);
  const helpers = later
    .flatMap((one) => [one, ...plainArguments(one)])
    .flatMap((one) => (one.kind === "call" ? (calleeOf(one) ?? []) : functionsAt(one)));
  return [...later, ...helpers.flatMap(callsIn)].flatMap((one) =>
    parsesJson(one) ? [one] : usesFilledBy(one),
  );
}

function callsIn(code: Node): Call[] {
  const calls: Call[] = [];
  walk(code, (node) => node.kind === "call" && calls.push(node));
  return calls;
}

const STEPS = 20_000;

export const contentsOf = memo((call: Call): Contents => {
  const direct: Pick[] = [];
  const responses = new Set<Holder>([call, ...batchResultsOf(call), ...accumulatorsOf(call)]);
  const lists = new Set<Holder>();
  const lostIn = new Set<Call>();
  const lose = (taker: Call): void => {
    lostIn.add(taker);
    responses.add(taker);
  };
  const take = (holder: Holder, keys: string[]): void => {
    const end = keys.findIndex((key) => !leadsToBlocks(key));
    const isList = /^content(_?blocks)?$/i.test(keys.at(end < 0 ? -1 : end - 1) ?? "");
    if (end < 0) responses.add(holder);
    if (end < 0 && isList) lists.add(holder);
    if (end > 0 && isList) direct.push(...destructured(holder, keys.slice(end)));
  };
  const enter = (callback: FunctionForm, above: string[] = []): void => {
    for (const variable of callback.parameters[0]?.variables ?? [])
      take(variable, [...above, ...(variable.path ?? [])]);
  };

  const follow = (response: Holder): void => {
    const { whole, parts, takers } =
      response.kind === "call" && lostIn.has(response)
        ? placesBehind(response)
        : placesOf(response);
    for (const taker of lists.has(response) ? [] : takers) {
      lose(taker);
      if (!responseBehind(taker)) for (const reader of readersByName(taker)) enter(reader);
    }
    for (const { variable, keys } of parts) take(variable, keys);
    for (const place of whole) {
      // Whatever is handed a function that returns the response is likely to give it back.
      const action = place.parent?.kind === "return" ? enclosing(place, "function") : undefined;
      for (const runner of action && !listCalling(action) ? runnersOf(action) : [])
        if (lists.has(response) && callbackIn(runner)) take(runner, ["content"]);
        else lose(runner);
      for (const distant of action ? callsByName(action) : []) responses.add(distant);
      for (const { node, keys } of partsMatched(place)) take(node, keys);
      const lookup = lookupOn(place);
      const member = memberOn(place);
      if (member) take(member.node, member.key.split("."));
      const next = callOn(place) ?? place.parent;
      if (next?.kind === "call") for (const keys of pathsIn(next)) take(next, keys);
      if (next?.kind !== "call" || lookup) continue;
      const method = methodCall(next);
      if (responseBehind(next) === place) take(next, method?.name === "content" ? ["content"] : []);
      if (method?.object === place && /^a?batch$/.test(method.name)) lose(next);
      // A method that is not in view may give the response back, as a check of its status does.
      if (method?.object === place && !method.args.length && !lists.has(response)) take(next, []);
      if (method?.object === place) {
        for (const callback of callbacksOf(next))
          enter(callback, lists.has(response) ? ["content"] : []);
        if (textOf(callbackIn(next) ?? next).endsWith("::content")) take(next, ["content"]);
        for (const receiver of methodsCalledBy(next).flatMap(receiversIn))
          take(receiver, lists.has(response) ? ["content"] : []);
      }
      for (const use of usesFilledBy(next)) responses.add(use);
    }
  };

  // A set's iterator also visits what is added on the way, so a cut-off loses the farthest reads.
  const followAll = (): void =>
    withFreshFuel(() => withinSteps(STEPS, () => responses.forEach(follow)));
  followAll();
  if (!lists.size && !direct.length) {
    responses.clear();
    for (const decoded of decodedAfter(call)) responses.add(decoded);
    followAll();
  }
  return contentsIn(lists.size ? [...lists] : unclaimedLists(call), direct);
});

/** `get(reply, "content[0].text")`, a JSON pointer, and the like. */
function pathsIn(call: Call): string[][] {
  return plainArguments(call)
    .flatMap((argument) => evidentConstants(argument, NOWHERE) ?? [])
    .map(String)
    .sort()
    .filter((path) => /^[$./]*(\w+[./])*content[./[]\d+\]?([./]\w+)*$/.test(path))
    .map((path) => path.match(/\w+/g) ?? []);
}

export function contentsIn(holders: Holder[], direct: Pick[] = []): Contents {
  const places = holders.map(placesOf);
  const lists = [...new Set(places.flatMap(({ whole }) => whole))];
  const unfixable = lists.flatMap((list) => takenFrom(list).map((pick) => ({ list, pick })));
  // Nothing searches a list that is taken apart, of which a reader may make a copy for each pattern.
  const isTakenApart = (one: Expression): boolean =>
    unfixable.some(
      ({ list }) => list.top === one.top && list.start === one.start && list.end === one.end,
    );
  const all = [...direct, ...unfixable.map(({ pick }) => pick)];
  const picks = places.flatMap(({ whole, parts }) => [
    ...parts.flatMap(({ variable, keys }) => destructured(variable, keys)),
    ...whole.flatMap((content) => skipped(content) ?? indexed(content) ?? unpacked(content)),
  ]);
  return {
    lists: lists.filter((list) => !isTakenApart(list)),
    picks: [...new Map([...all, ...picks].map((pick) => [pick.node, pick])).values()],
  };
}

export const picksFrom = (lists: Expression[]): Pick[] =>
  contentsIn(lists).picks.filter(({ index }) => index >= 0);

/** For a request that is sent out of view. Any list has a block 0, but block 1 speaks of thinking. */
export function contentsBeside(request: Node): Contents {
  const hasSecond = /content\W{0,4}\[1\]/i.test(moduleOf(request).text);
  const found = contentsIn(hasSecond ? unexplainedLists(request) : []);
  return found.picks.some(({ index }) => index === 1) ? found : contentsIn([]);
}

/** Where no read of the reply was found, any unexplained `content` beside a sole send may be it. */
function unclaimedLists(call: Call): Expression[] {
  // These only hand over the body, and the reply comes from another call.
  const answersElsewhere = /^curl_|\.(write|end|Encode|request)$/.test(dottedName(call));
  const isDropped = !answersElsewhere && flowOf(call, "near").routes.every(isIdle);
  return isDropped || sendsIn(moduleOf(call)).length > 1 ? [] : unexplainedLists(call);
}

function unexplainedLists(send: Node): Expression[] {
  const mayBeReply = ({ state, node }: Source): boolean =>
    node === send ||
    (state === "unknown" &&
      (node.kind !== "call" || !node.args.length || !!responseBehind(node) || !!decodingIn(node)));
  const isOfConversation = (list: Expression): boolean => /\bmessages\[/i.test(textOf(list));
  const own = moduleOf(send);
  // A Go package often keeps the reply's type and its methods in a file of their own.
  const beside = own.language.detachedMethods
    ? readersAround(send).filter(({ path }) => dirname(path) === dirname(own.path))
    : [];
  return [...new Set([own, ...beside])]
    .flatMap(contentReadsIn)
    .filter((list) => !isOfConversation(list) && trace(list, [], NOWHERE).some(mayBeReply));
}

const contentReadsIn = (module: Module): Expression[] =>
  ["content", "Content"].flatMap((name) => accessesNamed(module, name));

/** What a key's or a variable's name shows to be a list of blocks. */
export function listsNamedIn(module: Module): Expression[] {
  const lists = contentReadsIn(module);
  walk(module.body, (node) => {
    const object = methodCall(node)?.object;
    const member = object && memberOn(object);
    if (member?.key === "content" && member.node.kind !== "variable") lists.push(member.node);
    const isGetter = node.kind === "call" && !node.args.length;
    if ((node.kind === "name" || isGetter) && /(content|blocks)$/i.test(dottedName(node)))
      lists.push(node);
  });
  return lists;
}

/** The blocks that patterns take from a key of that name. */
export function picksNamedIn({ body }: Module): Pick[] {
  return (body.nodes ?? []).flatMap((node) => {
    const keys = node.kind === "variable" ? (node.path ?? []) : [];
    const at = keys.indexOf("content");
    return at < 0 ? [] : destructured(node as Variable, keys.slice(at + 1));
  });
}

function runnersOf(action: FunctionForm): Call[] {
  return [action, ...(bindingNaming(action)?.references ?? [])].flatMap((use) =>
    use.parent?.kind === "call" && !callOf(use) ? [use.parent] : [],
  );
}

const takesBlock = (text: string): boolean =>
  /content\W{0,4}\[(?:[01]|\w*i(?:nde|d)x)\]/i.test(text);

const readsBlocks = (text: string): boolean =>
  takesBlock(text) ||
  /\b(of|in) \S*\bcontent\b|\bcontent\W{1,3}(map|forEach|each|slice|1:)/.test(text);

/** The files around the node, its own included, that take a block by its position or pass the test. */
function readerFiles(node: Node, test = takesBlock): string[] {
  const { program, file, module } = homeOf(node);
  const extensions = extensionsOf(module.language.name);
  return program.project.filesPassing(test, extensions, file.path, "packages");
}

const readersAround = (node: Node): Module[] =>
  readerFiles(node).flatMap((path) => programOf(node).open(path)?.modules ?? []);

/** A method with a common name is not followed into other files, but any call of that name may be it. */
const callsByName = memo((method: FunctionForm): Call[] => {
  const binding = bindingNaming(method);
  if (binding?.name === "__call__")
    return readersAround(method)
      .flatMap((module) => accessesNamed(module, "content"))
      .flatMap((list) => trace(lookupOf(list)?.object ?? list, [], NOWHERE))
      .flatMap(({ trail }) => trail.filter((step) => step.kind === "call"))
      .filter((call) => calleeOf(call) === method);
  if (!binding?.field || outsideUsesOf(binding).complete) return [];
  return readerFiles(method, readsBlocks).length ? (possibleCallsOf(method) ?? []) : [];
});

/** Likewise a method that is not found, as an abstract one or a table's, may be any of its name. */
const readersByName = memo((call: Call): FunctionForm[] => {
  const name = methodCall(call)?.name;
  if (!name || isBuiltinMethod(call) || originsOf(call.callee).some(isOutside)) return [];
  return readersAround(call)
    .flatMap((module) => accessesNamed(module, "content"))
    .flatMap((list) => enclosing(list, "function") ?? [])
    .filter((reader) => {
      const { parent } = reader;
      return name === (parent?.kind === "entry" ? keyOf(parent) : bindingNaming(reader)?.name);
    });
});

const isOutside = ({ kind }: Origin): boolean => kind === "library" || kind === "global";

/** Where the reply's type is not in view, as behind a type parameter, its method may be any of that name. */
function methodsCalledBy(call: Call): FunctionForm[] {
  const callee = calleeOf(call);
  return callee ? [callee] : methodsNamed(methodCall(call)?.name ?? "", call);
}

function receiversIn({ body }: FunctionForm): Holder[] {
  const found: Holder[] = [];
  walk(body, (node) => {
    if (node.kind === "self" || isReceiver(node)) found.push(node);
  });
  return found;
}

function callbacksOf(call: Call): FunctionForm[] {
  const callback = callbackIn(call);
  return callback ? functionsAt(callback) : [];
}
