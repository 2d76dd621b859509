/** Functions and their calls. */

import type {
  Call,
  ClassForm,
  Expression,
  FunctionForm,
  Node,
  Parameter,
  Return,
} from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import {
  childrenOf,
  enclosing,
  isWithin,
  keyOf,
  someBelow,
  wrapped,
} from "../../languages/core/tree.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { memo, memoByText } from "../../util/memo.js";
import { trace, traceStrictly } from "../backward/trace.js";
import { type Context, NOWHERE, mayEnter } from "../context.js";
import {
  callOf,
  dottedName,
  isBuiltinMethod,
  keywordArguments,
  lookupOf,
  methodCall,
  plainArguments,
} from "../idioms.js";
import { type Binding, bindingOf, fieldOf, isPublic } from "./bindings.js";
import { NO_USES, type Uses, accessesNamed, usesOfExport } from "./imports.js";
import { methodAt, methodsOf, usesOfMethods } from "./methods.js";
import { namesSpelt, sharedUsesOf } from "./namespaces.js";
import { type Origin, originsOf } from "./origin.js";
import { isOverridden } from "./overrides.js";
import { moduleOf, programOf, textOf } from "./program.js";
import { isAnothersMember, usesByRelatives, withMentions } from "./relatives.js";

const resolving = new Set<Call>();

/** What runs when the value is called: itself, or an instance's method for that. */
function calledAs(value: Node): FunctionForm | ClassForm | undefined {
  if (value.kind === "function" || value.kind === "class") return value;
  const owner = value.kind === "call" ? targetOf(value) : undefined;
  return owner?.kind === "class" ? functionIn(fieldOf(owner, "__call__")) : undefined;
}

/** The functions and classes in view that the call may call. There may be others. */
export const candidatesOf = memo((call: Call): (FunctionForm | ClassForm)[] => {
  if (resolving.has(call) || isBuiltinMethod(call)) return [];
  resolving.add(call);
  try {
    const targets = new Set(
      traceStrictly(call.callee, [], NOWHERE).flatMap(({ state, node }) =>
        state === "value" ? (calledAs(node) ?? []) : [],
      ),
    );
    const method = targets.size === 1 ? undefined : methodAt(call.callee);
    return method ? [method] : [...targets];
  } finally {
    resolving.delete(call);
  }
});

/** The one function or class in view that the call calls. */
export function targetOf(call: Call): FunctionForm | ClassForm | undefined {
  const [only, another] = candidatesOf(call);
  return another ? undefined : only;
}

/** The same, if the context lets tracing go into it. */
export function targetIn(call: Call, context: Context): FunctionForm | ClassForm | undefined {
  // On a known route, the call is of the override that the route goes through.
  const known = [...context.frames].find(([, frame]) => frame.call === call)?.[0];
  if (context.localOnly || (known && bindingNaming(known)?.name !== "constructor")) return known;
  const target = targetOf(call);
  return target?.kind === "function" && !mayEnter(context, target, call) ? undefined : target;
}

function functionIn(binding: Binding | undefined): FunctionForm | undefined {
  const [only, ...more] = binding?.definitions ?? [];
  const value =
    only?.parent?.kind === "declaration" && !more.length ? only.parent.value : undefined;
  return value?.kind === "function" ? value : undefined;
}

/** The function whose parameters take the call's arguments: for a class, its constructor. */
export function calleeOf(call: Call): FunctionForm | undefined {
  const target = targetOf(call);
  return target?.kind === "class" ? functionIn(fieldOf(target, "constructor")) : target;
}

export const returnsOf = memo((callee: FunctionForm): Return[] => {
  const collect = (node: Node | undefined): Return[] => {
    if (!node || node.kind === "function") return [];
    return node.kind === "return" ? [node] : childrenOf(node).flatMap(collect);
  };
  return collect(callee.body);
});

export const functionOf = ({ parent }: Parameter): FunctionForm => parent as FunctionForm;

/** Ruby gives the keywords as one hash to a method that declares none. */
export const takesKeywordsAsRecord = (callee: FunctionForm): boolean =>
  !!moduleOf(callee).language.keywordsMakeRecord &&
  !callee.parameters.some((one) => one.collects === "named" || /^\w+:/.test(textOf(one)));

/** Where a call gives a parameter its value: an argument, or a key of the keyword arguments. */
export function argumentFor(
  parameter: Parameter,
  call: Call,
): { value: Expression; key?: string } | "none" | "unknown" {
  const { parameters } = functionOf(parameter);
  const named = keywordArguments(call);
  if (parameter.collects === "named") return named ? { value: named } : "none";
  if (parameter.collects) return "unknown";
  const position = parameters.indexOf(parameter);
  const positional = !parameters.slice(0, position).some(({ collects }) => collects);
  const value = positional ? plainArguments(call)[position] : undefined;
  if (value && (value !== named || takesKeywordsAsRecord(functionOf(parameter)))) return { value };
  if (positional && call.args.some(({ kind }) => kind === "spread")) return "unknown";
  return named ? { value: named, key: parameterName(parameter) } : "none";
}

export function parameterName({ variables }: Parameter): string {
  return variables[0]?.name.replace(/^\$/, "") ?? "";
}

/** The parameter that takes a positional argument. */
export function parameterFor(
  callee: FunctionForm,
  call: Call,
  argument: Node,
): Parameter | undefined {
  return callee.parameters.find((parameter) => {
    const given = argumentFor(parameter, call);
    return typeof given === "object" && given.value === argument && given.key === undefined;
  });
}

/** The binding that names a function or a class. */
export function bindingNaming(value: Expression): Binding | undefined {
  const { parent } = wrapped(value);
  if (parent?.kind === "assignment") return bindingOf(parent);
  const variable = parent?.kind === "declaration" ? parent.variables[0] : undefined;
  return variable && bindingOf(variable);
}

/** A name of several words is unlikely to mean something else on another object. */
const isDistinctive = (name: string): boolean => /[a-z](_[a-z]|[A-Z])/.test(name);

/** In Python an underscore asks other files to keep out, and does not stop them. */
export function isImportable(binding: Binding): boolean {
  const { module, scope } = binding;
  return isPublic(binding) || (!!module.language.assignmentDeclares && scope === module.body);
}

/** Whether nothing outside its own file, or its own class, uses the binding. */
function isPrivate(binding: Binding): boolean {
  if (isPublic(binding)) return false;
  const { nodes, complete } = outsideUsesOf(binding);
  return complete && !nodes.length;
}

/** Uses of a binding that its own scope does not show: other files, and `object.name`. */
export const outsideUsesOf = memo((binding: Binding): Uses => {
  const { module, name } = binding;
  const isMethod = methodsOf(binding).length > 0;
  if (binding.field)
    return allOf(sharedUsesOf(binding) ?? usesOfField(binding), usesByRelatives(binding));
  if (!isImportable(binding)) return isMethod ? usesOfMethods(binding) : NO_USES;
  if (!isMethod) return sharedUsesOf(binding) ?? usesOfExport(module, name);
  const isAlsoFunction = methodsOf(binding).length < binding.definitions.length;
  return allOf(usesOfMethods(binding), isAlsoFunction ? usesOfExport(module, name) : NO_USES);
});

function allOf(a: Uses, b: Uses): Uses {
  return { nodes: [...new Set([...a.nodes, ...b.nodes])], complete: a.complete && b.complete };
}

const MOST_USERS = 12;

/** Where a method's name is too common to search for, its likeliest callers are those that name its class. */
function usersOfClass(field: Binding, reading: RegExp): Module[] {
  const { scope, module } = field;
  const owner = scope.kind === "class" && functionIn(field) && bindingNaming(scope)?.name;
  return (owner && programOf(scope).mentioning(owner, module, reading, MOST_USERS)) || [];
}

function usesOfField(field: Binding): Uses {
  const { module, name } = field;
  // An underscore is only a convention, and subclasses in other files call such methods.
  const shared = isPublic(field) || module.language.assignmentDeclares;
  const reading = new RegExp(String.raw`[.>:"']${escapePattern(name)}\b`);
  const most = isDistinctive(name) || name.startsWith("_") ? undefined : 0;
  const others = shared ? programOf(module.body).mentioning(name, module, reading, most) : [];
  const accesses = [module, ...(others ?? usersOfClass(field, reading))]
    .flatMap((user) => accessesNamed(user, name))
    .filter((access) => bindingOf(access) !== field);
  // Another class's own field of that name is not this one, unless that class extends this.
  const possible = accesses.filter((access) => !bindingOf(access)?.definitions.length);
  const nodes = possible.filter(
    (access) =>
      !isAnothersMember(access, field) &&
      (!!bindingOf(access) ||
        isDistinctive(name) ||
        (access.kind === "access" && isMemberOf(access.object, field))),
  );
  const isAccountedFor = !shared || (nodes.length === possible.length && !isOverridden(field));
  const isMethod = !!functionIn(field) && callsByName(field.scope);
  return { nodes, complete: !!others && isAccountedFor && !isMethod };
}

/** `getattr(self, name)(…)` and `this[name](…)` may call any method. */
const callsByName = memo((owner: Node): boolean =>
  someBelow(owner, (node) => {
    const lookup = lookupOf(node);
    return lookup?.object.kind === "self" && keyOf(lookup) === undefined;
  }),
);

function isMemberOf(object: Expression, field: Binding): boolean {
  return trace(object, [], NOWHERE).some(
    ({ node }) => node === field.scope || (node.kind === "call" && targetOf(node) === field.scope),
  );
}

interface Callers {
  calls: Call[];
  /** The function is private to its file and is only ever called. */
  closed: boolean;
}

function callsAmong(uses: Expression[]): Call[] {
  return uses.flatMap((use) => callOf(wrapped(use)) ?? []);
}

/** The binding whose uses call the function: for a constructor, that of its class. */
export function bindingCalling(callee: FunctionForm): Binding | undefined {
  const binding = bindingNaming(callee);
  const owner = enclosing(callee, "class");
  return binding?.name === "constructor" && owner ? bindingNaming(owner) : binding;
}

/** The calls of a function in its own file. */
export const callersOf = memo((callee: FunctionForm): Callers => {
  const immediate = callsAmong([callee]);
  if (immediate.length) return { calls: immediate, closed: true };
  const binding = bindingCalling(callee);
  if (!binding) return { calls: [], closed: false };
  const dotted =
    binding.field || methodsOf(binding).length > 0
      ? accessesNamed(binding.module, binding.name).filter(
          (access) => bindingOf(access) !== binding,
        )
      : [];
  const uses = [...binding.references, ...dotted];
  const calls = callsAmong(uses).filter((call) => calleeOf(call) === callee);
  const isOnlyCalled =
    calls.length > 0 && calls.length === uses.length && !callee.decorators?.length;
  return {
    calls,
    // In Python this takes a search of the project.
    get closed() {
      return isOnlyCalled && isPrivate(binding);
    },
  };
});

/** The names that `export { a }` and `module.exports = { a }` give to a binding. */
function exportNamesOf({ references }: Binding): string[] {
  return references.flatMap(({ parent }) => {
    if (parent?.kind === "export") return [parent.name];
    const whole = parent?.kind === "entry" ? parent.parent?.parent : undefined;
    const isMember = parent?.kind === "entry" && whole?.kind === "export" && whole.name === "*";
    return (isMember && keyOf(parent)) || [];
  });
}

/** Its calls in other files, and those that may also be of another function. Finding them means a search of the project. */
export const distantCallersOf = memo((callee: FunctionForm): Call[] => {
  const binding = bindingCalling(callee);
  if (!binding) return [];
  const exported = exportNamesOf(binding).map((name) => usesOfExport(binding.module, name));
  const calls = callsAmong([outsideUsesOf(binding), ...exported].flatMap(({ nodes }) => nodes));
  return calls.filter((call) =>
    calleeOf(call)
      ? calleeOf(call) === callee && moduleOf(call) !== moduleOf(callee)
      : functionsAt(call.callee).includes(callee),
  );
});

/** Every call by the function's name that is not known to be of another. `undefined` if there are too many to read. */
export const possibleCallsOf = memo((callee: FunctionForm): Call[] | undefined => {
  const { parent } = wrapped(callee);
  const name = parent?.kind === "entry" ? keyOf(parent) : bindingNaming(callee)?.name;
  if (name === undefined) return [];
  // Ruby needs no parentheses.
  const opening = moduleOf(callee).language.name === "ruby" ? "\\b" : "\\(";
  const calling = new RegExp(String.raw`(?<!def |function )\b${escapePattern(name)}${opening}`);
  const uses = withMentions(moduleOf(callee), name, calling)?.flatMap((user) => [
    ...accessesNamed(user, name),
    ...namesSpelt(user, name).filter((node) => node.kind === "name"),
  ]);
  return uses && callsAmong(uses).filter((call) => (calleeOf(call) ?? callee) === callee);
});

/** The most files that are read for calls which may be of a method. */
const MOST_FILES_BY_NAME = 20;

/** Calls of a method's name on an object that is not known, which pass the key. They are a hint, and no proof. */
export const likelyCallersOf = memo((method: FunctionForm) =>
  memoByText((key) => callsPassing(key, method)),
);

function callsPassing(key: string, method: FunctionForm): Call[] {
  const binding = bindingNaming(method);
  if (!binding?.field || binding.name === "constructor" || outsideUsesOf(binding).complete)
    return [];
  const { module, name } = binding;
  const passing = new RegExp(
    String.raw`[.>]${escapePattern(name)}\([^]{0,400}?\b${escapePattern(key)}\b`,
  );
  const others = programOf(method).mentioning(name, module, passing, MOST_FILES_BY_NAME) ?? [];
  const isOwn = ({ kind }: Origin): boolean => kind === "unknown" || kind === "project";
  return callsAmong([module, ...others].flatMap((user) => accessesNamed(user, name))).filter(
    (call) =>
      passing.test(textOf(call)) &&
      !isWithin(call, method) &&
      !programOf(call).externals.clientCalls.test(dottedName(call.callee)) &&
      (calleeOf(call) ?? method) === method &&
      originsOf(call.callee).every(isOwn),
  );
}

/** The call that takes the function as a callback on a list, as `items.map(callback)` does. */
export function listCalling(callback: FunctionForm): Expression | undefined {
  const method = callback.parent && methodCall(callback.parent);
  return method && visitsItems(method.name) ? method.object : undefined;
}

export const visitsItems = (method: string): boolean =>
  /^(map|flatMap|forEach|each|filter|find|some|every|any\?|all\?)$/.test(method);

/** The functions in view that the expression may be. */
export function functionsAt(expression: Expression): FunctionForm[] {
  return trace(expression, [], NOWHERE).flatMap(({ node }) =>
    node.kind === "function" ? [node] : [],
  );
}
