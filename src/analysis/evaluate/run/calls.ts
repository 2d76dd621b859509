/** Calls: of the user's functions, of standard ones, and of those that are not in view. */

import type { Call, Expression, FunctionForm, Node } from "../../../languages/core/forms.js";
import type { Intrinsic } from "../../../languages/core/meanings.js";
import { childrenOf, keyOf, unwrap } from "../../../languages/core/tree.js";
import { withinSteps } from "../../fuel.js";
import { bindingNaming, parameterName } from "../../names/calls.js";
import { sharedBindingOf } from "../../names/namespaces.js";
import { standardFunction } from "../library/functions.js";
import { applyMethod } from "../library/methods.js";
import { merged } from "../library/operators.js";
import {
  type Callable,
  Match,
  Results,
  Symbolic,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
} from "../values.js";
import { valueOf, valuesOf } from "./expressions.js";
import { applyIntrinsic } from "./intrinsics.js";
import { member, methodDeclaredApart } from "./members.js";
import { type Path, RESTART, textFor } from "./path.js";
import { type Scope, newScope } from "./scope.js";
import { fillsArguments, sliceOfResult } from "./slice.js";
import { Returned, bind, run, store } from "./statements.js";

const DEEPEST_CALL = 12;

/** A function that takes more than these is no test, and is not gone into again. */
const STEPS_PER_CALL = 4000;
const GUESSES_PER_CALL = 4;

export function keywordsIn(args: Value[]): { positional: Value[]; named?: Table } {
  const last = args.at(-1);
  return last instanceof Table && last.keywords
    ? { positional: args.slice(0, -1), named: last }
    : { positional: args };
}

export function giveArguments({ parameters }: FunctionForm, args: Value[], scope: Scope): void {
  const [first] = args;
  const takesPair =
    args.length === 1 &&
    Array.isArray(first) &&
    parameters.length > 1 &&
    !parameters.some(({ fallback, optional }) => fallback ?? optional);
  const { positional, named } = keywordsIn(takesPair ? first : args);
  for (const [place, parameter] of parameters.entries()) {
    const { variables, collects, fallback } = parameter;
    if (collects) {
      bind(
        variables,
        collects === "named" ? (named ?? new Table()) : positional.slice(place),
        scope,
      );
    } else {
      const given =
        place < positional.length ? positional[place] : named?.get(parameterName(parameter));
      const value = given instanceof Results ? given.values[0] : given;
      bind(variables, value === undefined && fallback ? valueOf(fallback, scope) : value, scope);
    }
  }
}

function resultOf(callee: FunctionForm, args: Value[], scope: Scope): Value {
  scope.path.depth++;
  try {
    giveArguments(callee, args, scope);
    // A function that a reader invents is one expression.
    const outcome = run(callee.body, scope, callee.parent ? sliceOfResult(callee) : undefined);
    return typeof outcome === "object" ? outcome.value : undefined;
  } catch (error) {
    if (error instanceof Returned && error.from === scope) return error.value;
    throw error;
  } finally {
    scope.path.depth--;
  }
}

export function closure(callee: FunctionForm, path: Path, around?: Partial<Scope>): Callable {
  const { found, tangled } = path.supposed;
  const call = (args: Value[]): Value => {
    if (path.depth >= DEEPEST_CALL || tangled.has(callee)) {
      const name = callee.parent && bindingNaming(callee)?.name;
      return path.input(name ?? "call", args);
    }
    const [decided, supposed] = [path.decisions.length, found.size];
    const result = withinSteps(STEPS_PER_CALL, (): { value: Value } => ({
      value: resultOf(callee, args, newScope(path, callee, around)),
    }));
    const guessedLittle = path.decisions.length - decided <= GUESSES_PER_CALL;
    if (result && guessedLittle) return result.value;
    if (found.size === supposed) tangled.add(callee);
    throw RESTART;
  };
  if (around) return call;
  return (args) => {
    const isPlain = args.every((argument) => isConstant(argument) || argument instanceof Symbolic);
    const result = isPlain
      ? path.shared(callee.body, args.map(textFor).join(), () => call(args))
      : call(args);
    // The caller may change what it gets.
    if (Array.isArray(result)) return [...result];
    return result instanceof Table && !result.construct ? merged([result]) : result;
  };
}

export function valueOfCall(call: Call, scope: Scope): Value {
  const callee = unwrap(call.callee);
  if (callee.kind === "name" && !callee.parent)
    return applyIntrinsic(callee.name as Intrinsic, call.args as Expression[], scope);
  const filled = fillsArguments(call)
    ? call.args.flatMap((argument, place) => targetIn(argument, place) ?? [])
    : [];
  const args = valuesOf(call.args.slice(0, call.args.length - filled.length), scope);
  // What a test hands to its helper is the subject, even where it is known as things stand.
  const { depth, supposed } = scope.path;
  const subject =
    !depth && call.args[0]?.kind === "name" && callee.kind === "name" ? call.args[0].name : "";
  if (subject && supposed.isInput("model", args[0]) && !supposed.concerns(args[0]))
    args[0] = new Symbolic(`${subject} as model`);
  const isMethod =
    callee.kind === "access" &&
    callee.object.kind !== "self" &&
    !(callee.parent && sharedBindingOf(callee));
  const name = isMethod ? keyOf(callee) : undefined;
  const result =
    callee.kind === "access" && name !== undefined
      ? callMethod(valueOf(callee.object, scope), name, args, scope)
      : invoke(calleeOf(callee, scope), args, scope);
  for (const [place, target] of filled.entries()) {
    const value = result instanceof Results ? result.values.at(place - filled.length) : result;
    if (target.kind === "variable") bind([target], value, scope);
    else store(target as Expression, value, scope);
  }
  if (result instanceof Match) scope.path.lastMatch = result;
  return result;
}

/** Java's reader keeps the type of `new HashSet<>()` as other syntax. */
function calleeOf(callee: Expression, scope: Scope): Value {
  const [type] = callee.kind === "other" ? callee.children : [];
  return valueOf(type?.kind === "name" ? type : callee, scope);
}

/** The variable that an argument is there to receive a result in. */
function targetIn(argument: Node, place: number): Node | undefined {
  if (argument.kind === "name") return place === 2 ? argument : undefined;
  if (argument.kind === "assignment") return argument.target;
  if (argument.kind === "declaration") return argument.variables[0];
  const parts = argument.kind === "other" ? childrenOf(argument) : [];
  return parts.map((part) => part && targetIn(part, 0)).find(Boolean);
}

function invoke(callee: Value, args: Value[], scope: Scope): Value {
  const { path } = scope;
  if (typeof callee === "function") return callee(args);
  if (callee instanceof Table && callee.construct) return callee.construct(args);
  if (!(callee instanceof Symbolic)) return path.input("call", [callee, ...args]);

  const { text, owner } = callee;
  const [object, key, fallback] = args;
  if (text === "getattr") return member(object, key, scope) ?? fallback;
  if (text === "isinstance" && typeof path.settle(object) === "string")
    return [key].flat().some((type) => type instanceof Symbolic && type.text === "str");
  const standard = standardFunction(text.replace(/\(\)$/, ""));
  if (standard) {
    const given = args.map((argument) => asFunction(argument, scope));
    return path.attempt(text, given, (settled) => standard(settled, path));
  }
  if (owner) return callOnInput(owner.value, owner.key, args, scope);
  return path.input(text, args);
}

/** A standard function or an input's method, passed as a value. */
function asFunction(value: Value, scope: Scope): Value {
  if (!(value instanceof Symbolic)) return value;
  const isFunction =
    standardFunction(value.text) ??
    /^(starts?With|endsWith|contains|equals\w*)$/i.test(value.owner?.key ?? "");
  return isFunction && /^(int|float|str|Number|Boolean)$|\./.test(value.text)
    ? (args) => invoke(value, args.slice(0, 1), scope)
    : value;
}

function callOnInput(object: Symbolic, name: string, args: Value[], scope: Scope): Value {
  const { path } = scope;
  const [key, fallback] = args;
  const known = path.settle(object);
  if (!(known instanceof Symbolic)) {
    const result = path.attempt(name, args, (settled) => applyMethod(known, name, settled, path));
    return result instanceof Symbolic
      ? path.input(`${object.text}.${name}`, [known, ...args])
      : result;
  }
  if (/^(get|pop|fetch)$/.test(name) && typeof key === "string") {
    const value = member(object, key, scope);
    return fallback === undefined || path.holds(value) ? value : fallback;
  }
  const isStandard = isMethodOfText(name, args, path);
  const result = isStandard
    ? path.derive(name, [object, ...args])
    : path.input(`${object.text}.${name}`, args);
  return object.blind ? new Symbolic(result.text, result.inputs, true) : result;
}

function isMethodOfText(name: string, args: Value[], path: Path): boolean {
  const texts = args.map((argument) => (argument instanceof Symbolic ? "1" : argument));
  return applyMethod("1", name, texts, path) !== UNKNOWN;
}

export function callMethod(given: Value, name: string, written: Value[], scope: Scope): Value {
  const { path } = scope;
  const object = given instanceof Results ? given.values[0] : given;
  const args = written.map((argument) => asFunction(argument, scope));
  if (object instanceof Symbolic) return invoke(member(object, name, scope), args, scope);
  if (object instanceof Table) {
    if (name === "new" && object.construct) return object.construct(args);
    const own = object.get(name);
    const isOwn = typeof own === "function" || (own instanceof Table && own.construct);
    if (isOwn) return invoke(own, args, scope);
    // A record's accessor is named like its field.
    if (object.construct && own !== undefined) return args.length ? invoke(own, args, scope) : own;
  }
  // A list can be searched for, or given, a value that is not known.
  const takesAny =
    Array.isArray(object) || (object instanceof Table && /^(put|set|add)$/i.test(name));
  const apply = (settled: Value[]): Value => applyMethod(object, name, settled, path);
  const settled = args.map((argument) => path.settle(argument));
  const result =
    takesAny || !settled.some((one) => one instanceof Symbolic) ? apply(settled) : UNKNOWN;
  if (result !== UNKNOWN) return result;
  const method = object instanceof Table && methodDeclaredApart(name, scope);
  if (method) return closure(method, path, { self: object })(args);
  return path.derive(name, [object, ...settled]);
}
