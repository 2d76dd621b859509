/** The part of tracing that goes into functions and classes. */

import { dirname } from "node:path";
import type {
  Call,
  ClassForm,
  Expression,
  FunctionForm,
  Node,
  Other,
} from "../../languages/core/forms.js";
import { enclosing, isWithin, keyOf, wrapped } from "../../languages/core/tree.js";
import { type Context, entering, mayEnter } from "../context.js";
import { exits } from "../control.js";
import { mayFallOff } from "../evaluate/calls.js";
import { canRun } from "../evaluate/evaluate.js";
import {
  convertedValue,
  dottedName,
  keywordArguments,
  methodCall,
  partsOf,
  plainArguments,
  takesItem,
} from "../idioms.js";
import { bindingOf, bindingsIn, fieldOf } from "../names/bindings.js";
import { candidatesOf, returnsOf, targetIn } from "../names/calls.js";
import { dataClassOf, isEnum } from "../names/data-classes.js";
import { moduleOf, programOf, textOf } from "../names/program.js";
import { otherPartsOf } from "../names/relatives.js";
import { methodAt } from "../names/methods.js";
import { mayCallOther } from "../names/overrides.js";
import { ANY_ITEM, isSameKey } from "../paths.js";
import { traceBinding } from "./bindings.js";
import { followMerged, mayLackKey, withKey } from "./records.js";
import { type Query, type Source, ending, follow, passing, traceStrictly } from "./trace.js";

export function followCall(call: Call, query: Query): Source[] {
  const { path } = query;
  const parts = partsOf(call);
  if (parts && !path.length) return ending("value", call, query);
  if (parts) {
    const spread = call.args.some(({ kind }) => kind === "spread");
    const sources = followMerged(parts, call, passing(call, query));
    return spread ? [...sources, ...ending("unknown", call, query)] : sources;
  }
  const converted = convertedValue(call);
  if (converted) return follow(converted, passing(call, query));

  if (dottedName(call.callee) === "Map" && path.length && path[0] !== ANY_ITEM)
    return followPairs(call, query);
  const method = methodCall(call);
  if (method?.name === "concat" && path[0] === ANY_ITEM)
    return followJoined(call, method.object, query);
  if (dottedName(call.callee) === "append" && path[0] === ANY_ITEM)
    return call.args.flatMap((part, at) =>
      part.kind === "spread"
        ? follow(part.value, passing(call, query))
        : follow(part, passing(call, query, at ? path.slice(1) : path)),
    );
  if (method?.name === "find")
    return follow(method.object, { ...query, path: [ANY_ITEM, ...path] });
  if (method && takesItem(method.name) && !method.args.length) {
    // The items in view are possible, but who else fills a queue is not known.
    const items = follow(method.object, { ...query, path: [ANY_ITEM, ...path] });
    return [...items.filter(({ state }) => state === "value"), ...ending("unknown", call, query)];
  }
  const maps = /^(map|flat_?map)$/i.test(method?.name ?? "") && path[0] === ANY_ITEM;
  const [mapper] = maps ? plainArguments(call) : [];
  if (mapper?.kind === "function")
    return followReturns(
      mapper,
      passing(call, query, method?.name === "map" ? path.slice(1) : path),
    );
  const target = targetIn(call, query.context);
  if (!target) return [...followEach(call, query), ...ending("unknown", call, query)];
  if (target.kind === "class" && isEnum(target)) return followEnum(target, call, query);
  if (target.kind === "class")
    return path.length ? followInstance(target, call, query) : ending("value", call, query);
  const sources = followReturns(target, {
    ...passing(call, query),
    context: entering(closureOf(target, call, query), target, call),
  });
  // A method that is found by its object's type has no override.
  const isAll = !query.context.wary || !!methodAt(call.callee) || !mayCallOther(call);
  return isAll ? sources : [...sources, ...ending("unknown", call, query)];
}

/** A function that another has made sees the arguments of the call that made it. */
function closureOf(callee: FunctionForm, call: Call, { context }: Query): Context {
  const maker = enclosing(callee, "function");
  if (!maker || isWithin(call, maker)) return context;
  const [only, other] = traceStrictly(call.callee, [], context);
  const made = only?.node === callee && !other ? only.context.frames.get(maker) : undefined;
  return made ? entering(context, maker, made.call) : context;
}

/** `list.concat(more)` takes lists of items, and single ones. */
function followJoined(call: Call, list: Expression, query: Query): Source[] {
  const items = passing(call, query);
  const itemsOf = (added: Expression): Source[] => {
    const wholes = follow(added, { ...passing(call, query, []), shallow: false });
    const singles = new Set(
      wholes.map(({ node }) => node).filter(({ kind }) => kind === "record" || kind === "literal"),
    );
    const isOfSingle = ({ node }: Source): boolean =>
      [...singles].some((one) => isWithin(node, one));
    const single = singles.size ? follow(added, passing(call, query, query.path.slice(1))) : [];
    const isOfList = ({ node }: Source): boolean =>
      node.kind === "list" && wholes.some((one) => one.node === node);
    return [
      ...single.filter((one) => !isOfList(one)),
      ...follow(added, items).filter((one) => !isOfSingle(one)),
    ];
  };
  const spread = call.args.some(({ kind }) => kind === "spread")
    ? ending("unknown", call, query)
    : [];
  return [...follow(list, items), ...plainArguments(call).flatMap(itemsOf), ...spread];
}

/** `new Map([[key, value]])`. Only the pairs that are written out are in view. */
function followPairs(call: Call, query: Query): Source[] {
  const [key, ...rest] = query.path;
  const [pairs] = plainArguments(call);
  const values = (pairs?.kind === "list" ? pairs.items : []).flatMap((pair) => {
    const [own, value] = pair.kind === "list" ? (pair.items as Expression[]) : [];
    const isOther = !own || (typeof key === "string" && keyOf({ key: own }) !== key);
    return value && !isOther ? follow(value, passing(call, query, rest)) : [];
  });
  return [...values, ...ending("unknown", call, query)];
}

/** `Model(text)` is the member whose value is that text. */
function followEnum(owner: ClassForm, call: Call, query: Query): Source[] {
  const [text] = plainArguments(call);
  const isValue = query.path.every((key) => key === "value");
  if (!text || !isValue) return followInstance(owner, call, query);
  const inner = passing(call, query, []);
  const given = follow(text, inner);
  const mayBeGiven = ({ node }: Source): boolean =>
    node.kind === "literal" &&
    given.some((one) => one.node.kind !== "literal" || one.node.value === node.value);
  const members = bindingsIn(owner).flatMap((member) => traceBinding(member, owner, inner));
  return [...given, ...members.filter(mayBeGiven)];
}

/** A field of a data class is what the call gives it, or else its default. */
function followInstance(owner: ClassForm, call: Call, query: Query): Source[] {
  const [key, ...rest] = query.path;
  const data = dataClassOf(call);
  const position = data?.fields.findIndex((field) => isSameKey(field, key)) ?? -1;
  const keywords = keywordArguments(call);
  const positional = plainArguments(call)[position];
  const given =
    positional && positional !== keywords
      ? follow(positional, passing(call, query, rest))
      : keywords && position >= 0
        ? follow(keywords, passing(call, query))
        : undefined;
  if (!given || mayLackKey(given, query.path))
    return [...withKey(given ?? [], query.path), ...followMember(owner, call, query)];
  return data?.frozen ? given : [...given, ...ending("unknown", call, query)];
}

/** What a call gives that may be of any of several functions, as a method of either of two classes is. */
function followEach(call: Call, query: Query): Source[] {
  const { context, strict } = query;
  const candidates = context.localOnly || strict ? [] : candidatesOf(call);
  return candidates.flatMap((callee) =>
    callee.kind === "function" && candidates.length > 1 && mayEnter(context, callee, call)
      ? followReturns(callee, { ...passing(call, query), context: entering(context, callee, call) })
      : [],
  );
}

export function followReturns(callee: FunctionForm, query: Query): Source[] {
  const { context } = query;
  const returns = returnsOf(callee);
  if (!returns.length) return ending("unknown", callee, query);
  const taken = returns.filter((one) => context.running.has(one));
  const sources = (taken.length ? taken : returns.filter((one) => canRun(one, context))).flatMap(
    (one) => (one.value ? follow(one.value, passing(one, query)) : ending("absent", one, query)),
  );
  const fallsOff = !taken.length && !exits(callee.body) && mayFallOff(callee, context);
  return fallsOff ? [...sources, ...ending("absent", callee, query)] : sources;
}

const isField = (step: Node): boolean => step.kind === "access" && !!bindingOf(step)?.field;

/** A member of a class, or of an instance of it. */
export function followMember(owner: ClassForm, use: Node, query: Query): Source[] {
  const [key, ...rest] = query.path;
  const field = [owner, ...(query.context.localOnly ? [] : otherPartsOf(owner))]
    .map((part) => (typeof key === "string" ? fieldOf(part, key) : undefined))
    .find((one) => one?.definitions.length);
  if (field) {
    // An enum's member stands for its value.
    const path = rest.length === 1 && rest[0] === "value" && /^[A-Z]/.test(field.name) ? [] : rest;
    const sources = traceBinding(field, field.scope, { ...query, path });
    const overridable =
      use.kind === "call" &&
      use.args.length > 0 &&
      !sources.some(({ node }) => node.kind === "function");
    return overridable ? [...sources, ...ending("unknown", use, query)] : sources;
  }

  const inherited = owner.heritage
    .flatMap((base) => follow(base, passing(owner, query)))
    // A field's value that is not known still shows where its trail is lost.
    .filter(
      ({ state, trail }) => state === "value" || (state === "unknown" && trail.some(isField)),
    );
  return [...inherited, ...ending("unknown", use, query)];
}

/** A table's key or row, or one side of a comparison. */
function isData(struct: Expression): boolean {
  const own = wrapped(struct);
  const { parent } = own;
  if (parent?.kind !== "entry") return parent?.kind === "list" || parent?.kind === "binary";
  return parent.key === own || /^["`]/.test(textOf(parent));
}

/** Go's method may be called on any struct of its type that the package writes out. */
export function followReceiver(receiver: Other, query: Query): Source[] {
  const { path, context, strict } = query;
  const type = enclosing(receiver, "function")?.receiver;
  const own = moduleOf(receiver);
  const isAsked = type && path.length > 0 && !strict && !context.localOnly;
  const modules = isAsked ? [own, ...(programOf(receiver).mentioning(`${type}{`, own) ?? [])] : [];
  const values = modules
    .filter((module) => dirname(module.path) === dirname(own.path))
    .flatMap(({ body }) => body.nodes?.filter((node) => node.kind === "record") ?? [])
    .filter((struct) => struct.typeName === type && !isData(struct))
    .flatMap((struct) => follow(struct, passing(receiver, query)))
    .filter(({ state }) => state !== "absent");
  return [...values, ...ending("unknown", receiver, query)];
}
