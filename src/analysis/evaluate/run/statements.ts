/** Runs the statements of a slice. */

import type {
  Assignment,
  Attempt,
  Declaration,
  Expression,
  If,
  Loop,
  Node,
  Statement,
  Variable,
} from "../../../languages/core/forms.js";
import { isWithin, someBelow, unwrap } from "../../../languages/core/tree.js";
import { spendFuel } from "../../fuel.js";
import { bindingOf } from "../../names/bindings.js";
import { textOf } from "../../names/program.js";
import { keyFor } from "../library/collections.js";
import { RAISED, Results, Symbolic, Table, type Value, itemsIn } from "../values.js";
import { holds, operate, valueOf } from "./expressions.js";
import { member } from "./members.js";
import type { Scope } from "./scope.js";
import type { Slice } from "./slice.js";
import { assign, storedValue } from "./variables.js";

export interface Plan extends Slice {
  goal?: Statement;
  /** Called each time that the goal is about to run. True ends the run. */
  arrive?: (scope: Scope) => boolean;
}

type Outcome = "break" | "continue" | "arrived" | { value: Value } | undefined;

/** Thrown by a `return` in a Ruby block, which leaves the method around it. */
export class Returned extends Error {
  constructor(
    readonly from: Scope | undefined,
    readonly value: Value,
  ) {
    super();
  }
}

const MOST_PASSES = 64;

export function run(statement: Statement, scope: Scope, plan?: Plan): Outcome {
  if (plan && !plan.statements.has(statement)) return undefined;
  spendFuel();
  if (plan?.goal === statement) return plan.arrive?.(scope) ? "arrived" : undefined;
  switch (statement.kind) {
    case "block":
      for (const inner of statement.statements) {
        const outcome = run(inner, scope, plan);
        if (outcome) return outcome;
      }
      return undefined;
    case "if":
      return runIf(statement, scope, plan);
    case "loop":
      return runLoop(statement, scope, plan);
    case "attempt":
      return runAttempt(statement, scope, plan);
    case "return": {
      const { value, others } = statement;
      if (!value || plan?.goal) return { value: undefined };
      const first = valueOf(value, scope);
      return {
        value: others ? new Results([first, ...others.map((one) => valueOf(one, scope))]) : first,
      };
    }
    case "jump": {
      const word = /^\w*/.exec(textOf(statement))?.[0];
      if (statement.leaves === "loop") return word === "break" ? "break" : "continue";
      throw word === "return"
        ? new Returned(scope.parent, statement.value && valueOf(statement.value, scope))
        : RAISED;
    }
    default:
      perform(statement, scope);
      return undefined;
  }
}

/** Runs a statement that does not steer, and gives the value that it stores. */
export function perform(node: Node, scope: Scope): Value {
  if (node.kind === "declaration") return declare(node, scope);
  if (node.kind === "assignment") return runAssignment(node, scope);
  if (node.kind !== "evaluation") return node.kind === "other" ? valueOf(node, scope) : undefined;
  const value = unwrap(node.value);
  const appends = value.kind === "binary" && value.operator === "<<";
  return appends ? store(value.left, valueOf(value, scope), scope) : valueOf(value, scope);
}

function declare(declaration: Declaration, scope: Scope): Value {
  const value = storedValue(declaration, scope);
  bind(declaration.variables, value, scope);
  return value;
}

export function bind(variables: Variable[], whole: Value, scope: Scope): void {
  for (const [place, variable] of variables.entries()) {
    const keys = variable.path ?? (variables.length > 1 ? [String(place)] : []);
    const value = keys.reduce(
      (part, key) => member(part, /^\d+$/.test(key) ? Number(key) : key, scope),
      whole,
    );
    const binding = bindingOf(variable);
    if (binding)
      assign(
        binding,
        value === undefined && variable.fallback ? valueOf(variable.fallback, scope) : value,
        scope,
      );
  }
}

function runAssignment(node: Assignment, scope: Scope): Value {
  const { target, operator, value } = node;
  return store(
    target,
    operator ? operate(operator, target, value, scope) : storedValue(node, scope),
    scope,
  );
}

export function store(written: Expression, value: Value, scope: Scope): Value {
  const target = unwrap(written);
  const binding = bindingOf(target);
  if (binding) assign(binding, value, scope);
  if (binding || target.kind !== "access") return value;
  const object = valueOf(target.object, scope);
  const key = keyFor(scope.path.settle(valueOf(target.key, scope)));
  if (key === undefined) return value;
  if (object instanceof Table) object.set(key, value);
  else if (Array.isArray(object)) object[Number(key)] = value;
  else if (object instanceof Symbolic) scope.path.stored.set(`${object.text}.${key}`, value);
  return value;
}

function runIf({ test, whenTrue, whenFalse }: If, scope: Scope, plan?: Plan): Outcome {
  const goal = plan?.goal && !plan.tests.has(test) ? plan.goal : undefined;
  const taken = goal ? isWithin(goal, whenTrue) : holds(test, scope);
  const branch = taken ? whenTrue : whenFalse;
  return branch && run(branch, scope, plan);
}

/** Each step readies one pass of the loop. */
function* passesOver(loop: Loop, over: Expression, scope: Scope): Generator<void> {
  const { path } = scope;
  const whole = path.settle(valueOf(over, scope));
  const items = itemsIn(whole, path.semantics) ?? [path.input("each", [whole])];
  const keys = whole instanceof Table ? [...whole.entries.keys()] : [];
  const name = loop.variables[0]?.name ?? "";
  for (const [at, item] of items.entries()) {
    scope.loopKey = keys[at] ?? at;
    bind(loop.variables, path.supposed.isInput(name, item) ? new Symbolic(name) : item, scope);
    for (const part of loop.header) perform(part, scope);
    yield;
  }
}

function* passesWhile({ header }: Loop, scope: Scope): Generator<void> {
  const writes = (node: Node): boolean =>
    someBelow(node, ({ kind }) => kind === "declaration" || kind === "assignment");
  const at = header.findIndex((node) => !writes(node));
  const test = header[at] as Expression | undefined;
  for (const part of test ? header.slice(0, at) : header) perform(part, scope);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const { guesses } = scope.path;
    if (test && !holds(test, scope)) return;
    yield;
    // What is not known would be guessed the same way for ever.
    if (!test || scope.path.guesses > guesses) return;
    for (const part of header.slice(at + 1)) perform(part, scope);
  }
}

function runLoop(loop: Loop, scope: Scope, plan?: Plan): Outcome {
  const passes = loop.over ? passesOver(loop, loop.over, scope) : passesWhile(loop, scope);
  while (!passes.next().done) {
    const outcome = run(loop.body, scope, plan);
    if (outcome === "break") break;
    if (outcome && outcome !== "continue") return outcome;
  }
  return undefined;
}

function runAttempt({ body, handlers, always }: Attempt, scope: Scope, plan?: Plan): Outcome {
  const goal = plan?.goal;
  const otherwise = handlers.find((handler) => textOf(handler).startsWith("else"));
  const holder = [...handlers, always].find((block) => goal && block && isWithin(goal, block));
  if (holder && holder !== otherwise) return run(holder, scope, plan);
  let outcome: Outcome;
  try {
    outcome = run(body, scope, plan);
  } catch (error) {
    if (error !== RAISED || !handlers[0]) throw error;
    return run(handlers[0], scope, plan);
  }
  return (
    outcome ?? (otherwise && run(otherwise, scope, plan)) ?? (always && run(always, scope, plan))
  );
}
