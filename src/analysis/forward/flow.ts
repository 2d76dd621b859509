/** Follows a value forwards, from where it is built to everywhere that it goes. */

import type {
  Binary,
  Entry,
  Expression,
  Node,
  Operator,
  Spread,
} from "../../languages/core/forms.js";
import { enclosing, keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import type { Write } from "../backward/writes.js";
import { NOWHERE } from "../context.js";
import { isLogical } from "../control.js";
import { constantsOf } from "../evaluate/evaluate.js";
import { spendFuel } from "../fuel.js";
import {
  callOn,
  isSerialiser,
  isYield,
  lookupOf,
  lookupOn,
  methodCall,
  partsOf,
} from "../idioms.js";
import { assignmentTo } from "../names/bindings.js";
import { ANY_ITEM, type Key, type KeyPath, isSameKey, keyFrom } from "../paths.js";
import { unpackingAfter } from "../unpacking.js";
import { intoCall, outOfFunction, throughMethod } from "./calls.js";
import {
  type PartialRoute,
  MOST_CALLS,
  finish,
  isSerialised,
  joinsEarlier,
  touch,
  typed,
} from "./progress.js";
import type { Route, Step } from "./route.js";
import { intoTarget, intoVariables, throughExport } from "./variables.js";

/** Code that reads or writes a key of the value, or a key beside it in a record that holds it. */
export interface Touch {
  node: Node;
  key: Key;
  /** From the record whose key it is to the value; empty when that record is the value. */
  path: KeyPath;
  writes: boolean;
  /** The steps that lead there. */
  steps: Step[];
}

export interface Flow {
  routes: Route[];
  touches: Touch[];
  /** Later writes that may replace or delete the value in a record that holds it. */
  overwrites: Write[];
  /** Where a record that holds the value is copied without it. */
  drops: Pick<Touch, "node" | "steps">[];
  /** Where the value itself is tested, compared, printed in a string or used as a key. */
  inspections: Node[];
  /** It is followed only within its own file. */
  local: boolean;
  /** Being local has cut a route short. */
  leavesFile: boolean;
  /** Past this many places, the value counts as out of view. */
  mostPlaces: number;
  /** The steps that first led to each node, for each way of being there. */
  arrivals: Map<string, PartialRoute>;
}

const LONGEST_ROUTE = 60;
const LONGEST_PATH = 6;
/** Text that describes a request, as `{url, body}` does, goes straight to a proxy, or anywhere as a log. */
const LONGEST_IN_TEXT = 3;

const isInText = (step: Step | undefined): boolean =>
  step?.node.kind === "call" && step.path[0] === "body" && isSerialiser(step.node);

const MOST_PLACES = 20_000;
/** For a value that is not worth following far. */
const FEW_PLACES = 400;

export function emptyFlow(local = false, mostPlaces = MOST_PLACES): Flow {
  return {
    routes: [],
    touches: [],
    overwrites: [],
    drops: [],
    inspections: [],
    local,
    leavesFile: false,
    mostPlaces,
    arrivals: new Map(),
  };
}

/** With a `path`, it is the value under that path in the node that is followed. */
export function flowOf(node: Expression, reach?: "local" | "near", path: KeyPath = []): Flow {
  const flow = emptyFlow(reach === "local", reach ? FEW_PLACES : MOST_PLACES);
  const start = { steps: [], calls: new Map(), types: [], flow };
  // In `body.thinking.type = …` the value is not read, but known by where it is held.
  const write = lookupOf(node) && node.parent?.kind === "access" && assignmentTo(node.parent);
  if (write) intoTarget(node, write, path, { ...start, steps: [{ node, path }] });
  else arrive({ node, path }, start);
  return flow;
}

/** The expressions that are the value itself, and not something that holds it. */
export function bareUsesOn({ arrivals }: Flow): Expression[] {
  const steps = [...arrivals.values()].flatMap((route) => route.steps.slice(-1));
  return steps.filter(({ path }) => !path.length).map(({ node }) => node);
}

export function arrive(step: Step, before: PartialRoute): void {
  spendFuel();
  if (before.steps.some(({ node }) => node === step.node)) return;
  const partial = { ...before, steps: [...before.steps, step] };
  if (joinsEarlier(step, partial)) return;
  const tooFar =
    partial.steps.length > LONGEST_ROUTE ||
    step.path.length > LONGEST_PATH ||
    isInText(partial.steps.at(-LONGEST_IN_TEXT)) ||
    partial.calls.size > MOST_CALLS ||
    partial.flow.arrivals.size > partial.flow.mostPlaces;
  if (tooFar) finish(partial, { kind: "escape" });
  else leave(step, partial);
}

function leave({ node, path }: Step, partial: PartialRoute): void {
  const { parent } = node;
  const on = (next: Expression, nextPath = path): void =>
    arrive({ node: next, path: nextPath }, partial);
  if (!path.length && isInspected(node)) partial.flow.inspections.push(node);
  const unpacking = unpackingAfter(partial.steps);
  if (unpacking) return intoTarget(unpacking.target, unpacking, path.slice(1), partial);
  switch (parent?.kind) {
    case "wrapper":
      if (parent.label !== undefined) intoVariables([parent], path, partial);
      return arrive({ node: parent, path }, typed(partial, parent.type, path));
    case "entry":
      return parent.value === node ? intoEntry(parent, path, partial) : undefined;
    case "spread":
      return throughSpread(parent, path, partial);
    case "list":
      return on(parent, [ANY_ITEM, ...path]);
    case "conditional":
      return parent.test === node ? undefined : on(parent);
    case "binary":
      return throughBinary(parent, node, path, partial);
    case "access":
      return parent.object === node ? throughMember(node, path, partial) : undefined;
    case "call":
      if (parent.callee !== node) return intoCall(parent, node, path, partial);
      return finish(partial, { kind: "called", call: parent });
    case "declaration":
    case "parameter":
      return intoVariables(parent.variables, path, typed(partial, parent.type, path));
    case "variable":
      return intoVariables([parent], [...(parent.path ?? []), ...path], partial);
    case "loop":
      // What a loop takes from a record is its keys in some languages and its values in others.
      return path[0] === ANY_ITEM
        ? intoVariables(parent.variables, path.slice(1), partial)
        : finish(partial, { kind: "escape" });
    case "assignment":
      return parent.value === node
        ? intoTarget(parent.target, parent, path, typed(partial, parent.type, path))
        : undefined;
    case "return":
      return outOfFunction(enclosing(parent, "function"), path, partial);
    case "export":
      return throughExport(parent, path, partial);
    case "evaluation":
      return finish(partial, { kind: "unused" });
    case "template":
      return on(parent);
    case "not":
    case "if":
    case "deletion":
      return undefined;
    default:
      if (parent && isYield(parent))
        outOfFunction(enclosing(parent, "function"), [ANY_ITEM, ...path], partial);
      return finish(partial, { kind: "escape" });
  }
}

function isInspected(node: Expression): boolean {
  const { parent } = node;
  if (parent?.kind === "binary") return !isLogical(parent);
  return (
    parent?.kind === "template" ||
    parent?.kind === "access" ||
    (parent?.kind === "entry" && parent.key === node)
  );
}

function intoEntry(entry: Entry, path: KeyPath, partial: PartialRoute): void {
  const [only, ...more] = keyOf(entry) === undefined ? (constantsOf(entry.key, NOWHERE) ?? []) : [];
  const key = typeof only === "string" && !more.length ? only : keyFrom(entry.key);
  arrive({ node: entry.parent as Expression, path: [key, ...path], holder: entry }, partial);
}

/** Whether the member, or the record that it spreads, is written with the key on every path. */
function alwaysSets(key: Key | undefined, node: Node): boolean {
  const sets = (part: Node): boolean => alwaysSets(key, part);
  if (node.kind === "entry") return isSameKey(keyOf(node), key);
  if (node.kind === "spread" || node.kind === "wrapper") return sets(node.value);
  if (node.kind === "conditional") return sets(node.whenTrue) && sets(node.whenFalse);
  return node.kind === "record" && node.members.some(sets);
}

function throughSpread(spread: Spread, path: KeyPath, partial: PartialRoute): void {
  const owner = spread.parent;
  if (owner?.kind === "list") return arrive({ node: owner, path }, partial);
  if (owner?.kind !== "record") return finish(partial, { kind: "escape" });
  const entries = owner.members.filter((member) => member.kind === "entry");
  const later = owner.members.slice(owner.members.indexOf(spread) + 1);
  const replaced = later.some((member) => alwaysSets(path[0], member));
  if (!path.length)
    for (const entry of entries) touch(partial, entry, keyFrom(entry.key), path, true);
  if (replaced) partial.flow.drops.push({ node: spread, steps: partial.steps });
  else arrive({ node: owner, path }, partial);
}

/** Either side may be, or be part of, the result. */
const PASSING_OPERATORS = new Set<Operator>(["or", "coalesce", "|", "+"]);

function throughBinary(
  binary: Binary,
  node: Expression,
  path: KeyPath,
  partial: PartialRoute,
): void {
  const { operator, left, right } = binary;
  const other = unwrap(node === left ? right : left);
  if (PASSING_OPERATORS.has(operator) || (operator === "and" && node === right)) {
    arrive({ node: binary, path }, partial);
  } else if ((operator === "in" || operator === "matches") && isSerialised(partial)) {
    finish(partial, { kind: "compared" });
  } else if (operator === "in" && node === right) {
    if (!path.length) touch(partial, binary, keyFrom(left), path);
  } else if (operator !== "and" && other.kind !== "literal") {
    finish(partial, { kind: "compared" });
  }
}

function throughMember(object: Expression, path: KeyPath, partial: PartialRoute): void {
  const call = callOn(object);
  const method = call && methodCall(call);
  if (call && partsOf(call)?.includes(object)) return arrive({ node: call, path }, partial);
  const [argument] = method?.args ?? [];
  const popped = method?.name === "pop" ? argument : undefined;
  const pops = call && popped && call.parent?.kind !== "evaluation";
  if (call && popped && !pops && path.length) {
    const key = keyFrom(popped);
    if (!isSameKey(key, path[0])) touch(partial, call, key, path, true);
  }
  const lookup = pops ? { key: popped, node: call } : lookupOn(object);
  if (call && method && !lookup) return throughMethod(call, method.name, path, partial);
  if (!lookup) return undefined;

  const key = keyFrom(lookup.key);
  const outer = wrapped(lookup.node);
  const writes = !!assignmentTo(outer) || outer.parent?.kind === "deletion";
  const [held, ...rest] = path;
  const isOtherKey = typeof held === "string" && typeof key === "string" && !isSameKey(held, key);
  if (held === undefined || isOtherKey) {
    return touch(partial, lookup.node, key, path, writes);
  }
  if (writes || (held === ANY_ITEM && key === "length")) return undefined;
  if (typeof key === "string" || typeof held !== "string")
    return arrive({ node: lookup.node, path: rest }, partial);
  if (constantsOf(lookup.key, NOWHERE)?.includes(held) === false) return undefined;
  arrive({ node: lookup.node, path: rest, chosenBy: { subject: lookup.key, key: held } }, partial);
}
