/** Everything that changes a variable or what it holds. */

import type {
  Assignment,
  Call,
  Entry,
  Expression,
  FunctionForm,
  Node,
  Operator,
  Variable,
} from "../../languages/core/forms.js";
import { isRange } from "../../languages/core/meanings.js";
import { keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { NOWHERE } from "../context.js";
import {
  APPENDING_METHODS,
  MERGING_METHODS,
  callOn,
  dottedName,
  isBuiltinMethod,
  lookupOn,
  mergesIntoFirst,
  methodCall,
  plainArguments,
} from "../idioms.js";
import {
  type Binding,
  type Definition,
  assignmentTo,
  bindingOf,
  valueOfDefinition,
} from "../names/bindings.js";
import {
  argumentFor,
  calleeOf,
  candidatesOf,
  functionOf,
  listCalling,
  parameterFor,
} from "../names/calls.js";
import { moduleOf } from "../names/program.js";
import { ANY_ITEM, type Key, type KeyPath, keyFrom } from "../paths.js";
import { trace } from "./trace.js";

export interface Write {
  /** `define` gives the variable its whole value; `default` sets a key only if it is missing. */
  kind: "define" | "set" | "merge" | "default" | "delete" | "reorder" | "unknown";
  /** From the variable to what is written. */
  path: KeyPath;
  values: Expression[];
  node: Node;
  /** Its place in the variable's own code: the node, or the call that leads to it. */
  at: Node;
  /** The calls from there to the node, outermost first. */
  through: { callee: FunctionForm; call: Call }[];
}

const REORDERING = /^(shift|pop(left)?|remove|sort!?|reverse!?|rotate!?|splice)$/i;
const DELETING = /^(pop|delete|remove)$/i;

function write(kind: Write["kind"], path: KeyPath, values: Expression[], node: Node): Write {
  return { kind, path, values, node, at: node, through: [] };
}

function definitionWrite(definition: Definition): Write {
  if (definition.kind === "assignment" && definition.operator)
    return assignmentWrite(definition, []);
  const { parent } = definition;
  const at = definition.kind === "variable" && parent?.kind === "declaration" ? parent : definition;
  return { ...write("define", [], [], definition), at };
}

const COMPOUND_WRITES: Partial<Record<Operator, Write["kind"]>> = {
  "|": "merge",
  coalesce: "default",
  or: "default",
};

function assignmentWrite(node: Assignment, path: KeyPath): Write {
  if (node.operator === "+" && node.value.kind === "list")
    return write("merge", path, [node.value], node);
  const { target } = node;
  // `list[from:to] = items`
  if (target.kind === "access" && isRange(target.key))
    return write("merge", path.slice(0, -1), [node.value], node);
  const kind = node.operator ? (COMPOUND_WRITES[node.operator] ?? "unknown") : "set";
  return write(kind, path, [node.value], node);
}

/** What a use of a variable writes, if anything, at or below `path`. */
function writesThrough(use: Expression, path: KeyPath, reach: number): Write[] {
  const node = wrapped(use);
  const { parent } = node;
  const assignment = assignmentTo(node);
  if (assignment && path.length) return [assignmentWrite(assignment, path)];
  if (assignment)
    return changesInPlace(assignment) ? merged([assignment.value], [], assignment) : [];
  if (parent?.kind === "deletion") return [write("delete", path, [], parent)];

  if (parent?.kind === "binary" && parent.operator === "<<" && parent.left === node)
    return [...appended([parent.right], path, parent), ...writesThrough(parent, path, reach)];

  const call = callOn(node);
  const lookup = lookupOn(node);
  const moves = call && REORDERING.test(methodCall(call)?.name ?? "");
  const own = [
    ...(call ? methodWrites(call, path) : []),
    ...(moves ? [write("reorder", [...path, ANY_ITEM], [], call)] : []),
  ];
  if (lookup) return [...own, ...writesThrough(lookup.node, [...path, keyFrom(lookup.key)], reach)];
  if (parent?.kind === "call" && parent.callee !== node)
    return argumentWrites(parent, node, path, reach);
  if (parent?.kind === "entry" && parent.value === node) return optionWrites(parent, path, reach);
  if (parent?.kind !== "declaration" && parent?.kind !== "assignment") return own;

  return (parent.kind === "declaration" ? parent.variables : [parent]).flatMap((name) => {
    const { path: keys = [], without } = name.kind === "variable" ? name : {};
    const alias = without ? undefined : bindingOf(name);
    return alias?.definitions.length === 1 ? changesTo(alias, [...path, ...keys], reach) : [];
  });
}

/** The object is a keyword argument, or an option that the callee destructures. */
function optionWrites(option: Entry, path: KeyPath, reach: number): Write[] {
  const [key, options] = [keyOf(option), option.parent];
  const call = options?.parent;
  if (call?.kind !== "call" || !reach || reach === LOCAL_ONLY) return [];
  return writesByCallees(call, path, reach, ({ parameters }) =>
    parameters.flatMap((parameter) => {
      const given = argumentFor(parameter, call);
      if (typeof given !== "object" || given.value !== options) return [];
      return parameter.variables.filter((one) => (given.key ?? one.path?.join()) === key);
    }),
  );
}

function writesByCallees(
  call: Call,
  path: KeyPath,
  reach: number,
  takers: (callee: FunctionForm) => Variable[],
): Write[] {
  return calleesOf(call).flatMap((callee) =>
    takers(callee)
      .flatMap((variable) => bindingOf(variable) ?? [])
      .flatMap((binding) => changesTo(binding, path, reach))
      .map((inner) => ({ ...inner, at: call, through: [{ callee, call }, ...inner.through] })),
  );
}

/** Whether it changes the very list or record that a caller has passed in. */
function changesInPlace(assignment: Assignment): boolean {
  const owner = bindingOf(assignment)?.definitions[0]?.parent;
  const joins = assignment.operator === "+" || assignment.operator === "|";
  return joins && owner?.kind === "parameter" && !!moduleOf(assignment).language.joinsInPlace;
}

/** What this one use of an object writes into it. */
export function writesInto(use: Expression): Write[] {
  return writesThrough(use, [], 0);
}

function methodWrites(call: Call, path: KeyPath): Write[] {
  const { name = "", args = [] } = methodCall(call) ?? {};
  const [first, second] = args;
  // Ruby's `concat` changes its list. Elsewhere it is called for its result.
  const extendsList = name === "concat" && call.parent?.kind === "evaluation";
  if (MERGING_METHODS.test(name) || extendsList) return merged(call.args, path, call);
  if (APPENDING_METHODS.test(name))
    return appended(call.args.slice(PLACE_ARGUMENTS[name.toLowerCase()]), path, call);
  if (!first) return name === "clear" ? [write("delete", path, [], call)] : [];
  const below: Key[] = [...path, keyFrom(first)];
  if (DELETING.test(name)) return [write("delete", below, [], call)];
  if (name === "setdefault" && second) return [write("default", below, [second], call)];
  return /^(set|store)$/.test(name) && second ? [write("set", below, [second], call)] : [];
}

/** How many arguments say where the items go. */
const PLACE_ARGUMENTS: Partial<Record<string, number>> = { insert: 1, splice: 2 };

function appended(items: Call["args"], path: KeyPath, node: Node): Write[] {
  return items.map((item) =>
    item.kind === "spread"
      ? write("merge", path, [item.value], node)
      : write("default", [...path, ANY_ITEM], [item], node),
  );
}

/** Any number of records may stand behind a spread, each with any key. */
function merged(parts: Call["args"], path: KeyPath, node: Node): Write[] {
  const plain = parts.filter((part) => part.kind !== "spread");
  const rest = plain.length < parts.length ? [write("unknown", [...path, {}], [], node)] : [];
  return plain.length ? [write("merge", path, plain, node), ...rest] : rest;
}

function argumentWrites(call: Call, argument: Expression, path: KeyPath, reach: number): Write[] {
  const [first, ...rest] = call.args;
  if (mergesIntoFirst(call)) return first === argument ? merged(rest, path, call) : [];
  if (first === argument && /^array_(push|unshift)$/.test(dottedName(call.callee)))
    return appended(rest, path, call);
  const [, key, value] = plainArguments(call);
  if (first === argument && key && value && dottedName(call.callee) === "setattr")
    return [write("set", [...path, keyFrom(key)], [value], call)];
  if (reach === LOCAL_ONLY)
    return isBuiltinMethod(call) ? [] : [write("unknown", [...path, {}], [], call)];
  if (!reach) return [];
  const inView = writesByCallees(call, path, reach, (callee) =>
    (parameterFor(callee, call, argument)?.variables ?? []).filter((one) => !one.path),
  );
  return runsUnknownHook(call) ? [...inView, write("unknown", [...path, {}], [], call)] : inView;
}

function calleesOf(call: Call): FunctionForm[] {
  const only = calleeOf(call);
  return only ? [only] : candidatesOf(call).filter((one) => one.kind === "function");
}

/** Each item of a list is called for its effect alone, and not all the items are in view. */
function runsUnknownHook(call: Call): boolean {
  const { parent } = wrapped(call);
  if (parent?.kind !== "evaluation" && !(parent?.kind === "return" && parent.implicit))
    return false;
  const hook = isBuiltinMethod(call) ? undefined : (methodCall(call)?.object ?? call.callee);
  const owner = hook && bindingOf(unwrap(hook))?.definitions[0]?.parent;
  const isItem =
    owner?.kind === "loop" || (owner?.kind === "parameter" && !!listCalling(functionOf(owner)));
  return isItem && trace(call.callee, [], NOWHERE).some(({ state }) => state === "unknown");
}

/** Writes into the object that another variable shares. */
function changesTo(binding: Binding, prefix: KeyPath, reach: number): Write[] {
  const changes = reach ? changesWithin(binding, reach === LOCAL_ONLY ? 0 : reach - 1) : [];
  return changes.map((inner) => ({ ...inner, path: [...prefix, ...inner.path] }));
}

/** How many aliases and calls away a write into a variable's object is looked for. */
const REACH = 3;
/** In place of a reach: no call is looked into, so each may have changed anything. */
const LOCAL_ONLY = REACH + 1;

const changesByReach = memo((_: Binding): (Write[] | undefined)[] => []);

function changesWithin(binding: Binding, reach: number): Write[] {
  const holdsObject = !binding.definitions.every(isScalar) || !binding.definitions.length;
  const known = changesByReach(binding);
  if (known[reach]) return known[reach];
  // Finding a callee may come back here, and must then find nothing more.
  known[reach] = [];
  let found: Write[] | undefined;
  try {
    found = holdsObject ? binding.references.flatMap((use) => writesThrough(use, [], reach)) : [];
    return found;
  } finally {
    known[reach] = found;
  }
}

const inOrder = (a: Write, b: Write): number => a.at.end - b.at.end || a.node.end - b.node.end;

const definitionsOf = memo((binding: Binding) =>
  binding.definitions.map(definitionWrite).sort(inOrder),
);

const withChanges = memo((changes: Write[]) =>
  memo((binding: Binding) => [...definitionsOf(binding), ...changes].sort(inOrder)),
);

function isScalar(definition: Definition): boolean {
  const value = valueOfDefinition(definition);
  const bare = value && unwrap(value);
  return bare?.kind === "function" || (bare?.kind === "literal" && !!bare.value);
}

/** The writes that bear on a path of the variable, and others, in source order. */
export function writesTo(binding: Binding, path: KeyPath, localOnly?: boolean): Write[] {
  return path.length
    ? withChanges(changesWithin(binding, localOnly ? LOCAL_ONLY : REACH))(binding)
    : definitionsOf(binding);
}
