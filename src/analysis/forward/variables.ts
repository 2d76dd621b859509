/** The part of following a value forwards that goes through variables and exports. */

import type { Export, Expression, Node, Variable, Wrapper } from "../../languages/core/forms.js";
import { enclosing, isWithin, unwrap } from "../../languages/core/tree.js";
import { visitReaching } from "../backward/reaching.js";
import { traceStrictly } from "../backward/trace.js";
import { type Write, writesTo } from "../backward/writes.js";
import { NOWHERE } from "../context.js";
import { ancestry, areExclusive } from "../control.js";
import { dottedName, lookupOf, partsOf } from "../idioms.js";
import {
  type Binding,
  bindingOf,
  isPublic,
  ownerOf,
  valueOfDefinition,
  valueStoredBy,
} from "../names/bindings.js";
import { argumentFor, bindingCalling, functionOf, outsideUsesOf } from "../names/calls.js";
import { NO_USES, type Uses, usesOfExport } from "../names/imports.js";
import { moduleOf } from "../names/program.js";
import { declaredTypeOf } from "../names/types.js";
import { type Key, type KeyPath, isSameKey, isSamePath, keyFrom } from "../paths.js";
import { arrive } from "./flow.js";
import { type PartialRoute, MOST_CALLS, calling, finish, touch, typed } from "./progress.js";

export function intoVariables(
  variables: (Variable | Wrapper)[],
  path: KeyPath,
  partial: PartialRoute,
): void {
  for (const variable of variables) {
    const { path: keys = [], without = [] } = variable.kind === "variable" ? variable : {};
    const binding = bindingOf(variable);
    const differs = keys.findIndex(
      (key, at) => typeof path[at] !== "object" && !isSameKey(key, path[at]),
    );
    if (differs >= 0) touch(partial, variable, keys[differs] as string, path.slice(differs));
    else if (without.some((key) => isSameKey(key, path[keys.length])))
      partial.flow.drops.push({ node: variable, steps: partial.steps });
    else if (binding) throughBinding(binding, variable, path.slice(keys.length), partial);
  }
}

/** The variable that an expression is part of, and the keys down to that part. */
export function rootOf(
  target: Expression,
): { binding: Binding; keys: Key[]; use: Expression } | undefined {
  const node = unwrap(target);
  const binding = bindingOf(node);
  if (binding) return { binding, keys: [], use: node };
  const lookup = lookupOf(node);
  const root = lookup && rootOf(lookup.object);
  return root && { ...root, keys: [...root.keys, keyFrom(lookup.key)] };
}

/** `writer` stores the value in `target`, or under `key` in it. */
export function intoTarget(
  target: Expression,
  writer: Node,
  path: KeyPath,
  before: PartialRoute,
  key?: Key,
): void {
  const root = rootOf(target);
  if (!root) return finish(before, { kind: "escape" });
  const keys = key === undefined ? root.keys : [...root.keys, key];
  const held = [...keys, ...path];
  const last = keys.at(-1);
  const object = key === undefined ? lookupOf(unwrap(target))?.object : target;
  const attaches =
    last !== undefined && object && (writer.kind === "assignment" || key !== undefined);
  let partial = before;
  if (attaches) {
    partial = {
      ...before,
      steps: [...before.steps, { node: object, path: [last, ...path], holder: writer }],
    };
    if (object.kind === "wrapper") partial = typed(partial, castOf(object), [last, ...path]);
  }
  // A cast at the write sets the variable's own type aside.
  const declared = object && castOf(object) ? undefined : declaredTypeOf(root.binding);
  throughBinding(root.binding, writer, held, typed(partial, declared, held));
  const shares = writer.kind !== "assignment" || keys.length > 0;
  if (shares) toOwners(root.binding, writer, held, partial);
  if (shares && !isOwnObject(root.use)) finish(partial, { kind: "escape" });
}

/** Whether the code in view made the object, and as a plain record or list. */
function isOwnObject(use: Expression): boolean {
  return traceStrictly(use, [], NOWHERE).every(({ state, node }) => {
    if (node.kind === "call")
      return !!partsOf(node) || /^(Map|Set|list|make|new)$/.test(dottedName(node.callee));
    // Collected arguments and a variable's zero value are new each time.
    return (
      state !== "unknown" ||
      node.kind === "variable" ||
      (node.kind === "parameter" && !!node.collects)
    );
  });
}

function castOf(node: Expression): Wrapper["type"] {
  return node.kind === "wrapper" ? (node.type ?? castOf(node.value)) : undefined;
}

/** A write into a parameter or an alias also shows in the variable that it came from. */
function toOwners(
  binding: Binding,
  writer: Node,
  path: KeyPath,
  partial: PartialRoute,
  sharing = [binding],
): void {
  const [only, ...more] = binding.definitions;
  const owner = only && ownerOf(only);
  const share = (value: Expression, next: PartialRoute): void => {
    const root = rootOf(value);
    if (!root || sharing.includes(root.binding)) return;
    throughBinding(root.binding, writer, [...root.keys, ...path], next);
    if (next.calls.size < MOST_CALLS)
      toOwners(root.binding, writer, [...root.keys, ...path], next, [...sharing, root.binding]);
  };
  const stored = valueStoredBy(owner);
  if (stored && !more.length) {
    share(stored, partial);
  } else if (owner?.kind === "parameter" && !owner.collects) {
    const callee = functionOf(owner);
    const name = bindingCalling(callee);
    const uses = name ? [...name.references, ...usesBeyond(name, partial).nodes] : [];
    for (const { parent: call } of uses) {
      const given = call?.kind === "call" ? argumentFor(owner, call) : "none";
      if (call?.kind === "call" && typeof given === "object" && given.key === undefined) {
        share(given.value, calling(partial, callee, call));
      }
    }
  }
}

export function usesBeyond(binding: Binding, { flow }: PartialRoute): Uses {
  if (!flow.local) return outsideUsesOf(binding);
  flow.leavesFile = true;
  return { nodes: [], complete: !isPublic(binding) };
}

function hides({ kind, path: written }: Write, path: KeyPath): boolean {
  const replaces = kind === "define" || kind === "set" || kind === "delete";
  return replaces && isSamePath(written, path.slice(0, written.length));
}

/** Whether the variable's object is still there when the write next runs, or does not run. */
export function outlives({ definitions, field }: Binding, write: Node): boolean {
  const pass = ancestry(write).find(({ kind }) => kind === "loop" || kind === "function");
  if (field || (!!pass && !definitions.some((definition) => isWithin(definition, pass))))
    return true;
  // An alias lives as long as the object that it names, or names a part of.
  return definitions.some((definition) => {
    const value = valueOfDefinition(definition);
    const aliased = value && rootOf(value)?.binding;
    const isEarlier = aliased?.definitions.every(({ end }) => end < definition.start);
    return !!aliased && !!isEarlier && outlives(aliased, write);
  });
}

function throughBinding(
  binding: Binding,
  writer: Node,
  path: KeyPath,
  partial: PartialRoute,
): void {
  const { flow, calls } = partial;
  const writes = writesTo(binding, path);
  const own = writes.find(
    ({ node, through }) =>
      node === writer && through.every(({ callee, call }) => calls.get(callee) === call),
  );
  const later = own ? writes.slice(writes.indexOf(own) + 1) : [];
  const home = own && enclosing(own.at, "function");
  // Uses past the next fresh value in the same block cannot see this one.
  const fresh = later.find(
    (write) =>
      write.kind === "define" && !binding.field && own && write.at.parent === own.at.parent,
  );
  const horizon = fresh?.at.end ?? Infinity;
  const lasting = !!own && path.length > 0 && outlives(binding, own.at);
  const rivals = lasting
    ? writes
    : later.filter(({ at }) => own && at.end < horizon && !areExclusive(at, own.at));
  flow.overwrites.push(
    ...rivals.filter((write) => write !== own && write.path.length && hides(write, path)),
  );

  const reaches = (use: Expression): boolean => {
    if (!own || writes.length === 1) return true;
    const isBeyond = use.start > horizon || use.end < own.at.start;
    if (fresh && isBeyond && enclosing(use, "function") === home) return false;
    let found = false;
    visitReaching(binding, path, use, NOWHERE, (write) => {
      found ||= write === own;
      return hides(write, path);
    });
    return found;
  };
  const outside =
    binding.field || binding.scope === binding.module.body
      ? usesBeyond(binding, partial)
      : undefined;
  const before = flow.routes.length;
  for (const use of [...binding.references.filter(reaches), ...(outside?.nodes ?? [])]) {
    arrive({ node: use, path, lasting }, partial);
  }
  const unused = flow.routes.length === before;
  if (outside?.complete === false) finish(partial, { kind: "escape" });
  else if (unused) finish(partial, { kind: isPublic(binding) ? "unread" : "unused" });
}

export function throughExport(statement: Export, path: KeyPath, partial: PartialRoute): void {
  partial.flow.leavesFile = partial.flow.local;
  if (partial.flow.local) return finish(partial, { kind: "escape" });
  const module = moduleOf(statement);
  const [first, ...rest] = path;
  const whole = usesOfExport(module, statement.name);
  const member =
    statement.name === "*" && typeof first === "string" ? usesOfExport(module, first) : NO_USES;
  for (const use of whole.nodes) arrive({ node: use, path }, partial);
  for (const use of member.nodes)
    if (use.kind === "name") arrive({ node: use, path: rest }, partial);
  if (!whole.complete || !member.complete) finish(partial, { kind: "escape" });
  else if (!whole.nodes.length && !member.nodes.length) finish(partial, { kind: "unread" });
}
