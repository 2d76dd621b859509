/** Runs a function or a module from its start, where no evaluated call has led into it. */

import type {
  Call,
  Expression,
  FunctionForm,
  Node,
  Statement,
  Variable,
} from "../../../languages/core/forms.js";
import { keyOf, unwrap } from "../../../languages/core/tree.js";
import { memo } from "../../../util/memo.js";
import { statementOf } from "../../control.js";
import { type Binding, bindingOf } from "../../names/bindings.js";
import { argumentFor } from "../../names/calls.js";
import { RAISED, Symbolic, type Value } from "../values.js";
import { valueOf } from "./expressions.js";
import { member } from "./members.js";
import type { Path } from "./path.js";
import { type Owner, type Scope, bodyOf, newScope, ownerOf } from "./scope.js";
import { type Slice, sliceOf } from "./slice.js";
import { type Plan, Returned, run } from "./statements.js";

/** What a call gives to one variable of a parameter. The other arguments are not looked at. */
function argumentValue(variable: Variable, call: Call, scope: Scope): Value {
  const { parent } = variable;
  const given = parent?.kind === "parameter" ? argumentFor(parent, call) : "unknown";
  if (given === "unknown") return new Symbolic(variable.name);
  const fallback =
    variable.fallback ?? (parent?.kind === "parameter" ? parent.fallback : undefined);
  const omitted = (): Value => fallback && valueOf(fallback, scope);
  if (given === "none") return omitted();

  const keys = [...(given.key === undefined ? [] : [given.key]), ...(variable.path ?? [])];
  let written = unwrap(given.value);
  while (
    keys.length &&
    written.kind === "record" &&
    written.members.every(({ kind }) => kind === "entry")
  ) {
    const key = keys.shift();
    const entry = written.members.find((one) => one.kind === "entry" && keyOf(one) === key);
    if (!entry) return omitted();
    written = unwrap(entry.value);
  }
  return keys.reduce((whole, key) => member(whole, key, scope), valueAt(written, scope.path));
}

/** Parameters are inputs, unless there are calls to take them from. */
function readyParameters(callee: FunctionForm, { reads }: Slice, scope: Scope): void {
  const { path } = scope;
  const chosen = (): Call | undefined =>
    path.supposed
      .callsOf(callee)
      .find(
        (one, at, calls) =>
          at === calls.length - 1 || path.decide(new Symbolic(`call ${one.start}`)),
      );
  for (const variable of callee.parameters.flatMap(({ variables }) => variables)) {
    const binding = bindingOf(variable);
    if (!binding || scope.variables.has(binding)) continue;
    const call =
      reads.has(binding) && path.supposed.valueOf(variable.name) === undefined
        ? chosen()
        : undefined;
    scope.variables.set(
      binding,
      call
        ? path.once(variable, () => argumentValue(variable, call, scope))
        : new Symbolic(variable.name),
    );
  }
}

/** Whether the plan's goal is arrived at. Code that throws or returns first does not get there. */
export function follow(plan: Plan, scope: Scope): boolean {
  const { owner, variables } = scope;
  for (const binding of plan.cut) variables.set(binding, new Symbolic(binding.name));
  try {
    if (owner.kind === "function") readyParameters(owner, plan, scope);
    return run(bodyOf(owner), scope, plan) === "arrived";
  } catch (error) {
    if (error === RAISED || error instanceof Returned) return false;
    throw error;
  }
}

/** The statement of its owner's own code that the node is part of. */
export function goalOf(node: Node): Statement {
  const statement = statementOf(node);
  return statement.parent?.kind === "class" ? goalOf(statement.parent) : statement;
}

const slicesAt = memo((place: Node) =>
  memo((wanted: Node | Binding) =>
    sliceOf(ownerOf(place), {
      goal: goalOf(place),
      ...("kind" in wanted ? { reads: [wanted] } : { variable: wanted }),
    }),
  ),
);

/** Goes to a place, obeying no test, and there asks about the variables that `wanted` needs. */
export function visit(
  place: Node,
  path: Path,
  wanted: Node | Binding,
  ask: (scope: Scope) => Value,
): Value {
  let answer: Value;
  const arrive = (scope: Scope): boolean => {
    answer = ask(scope);
    return true;
  };
  if (
    !follow(
      { ...slicesAt(place)(wanted), goal: goalOf(place), arrive },
      newScope(path, ownerOf(place)),
    )
  )
    throw RAISED;
  return answer;
}

/** The expression's value where it stands, whether or not the code gets there. */
export function valueAt(expression: Expression, path: Path): Value {
  return visit(expression, path, expression, (scope) => valueOf(expression, scope));
}

const slicesToEnd = memo((binding: Binding) =>
  memo((owner: Owner) => sliceOf(owner, { variable: binding })),
);

/** The variable's value once the scope's owner has run. */
export function valueAfter(binding: Binding, scope: Scope): Value {
  follow(slicesToEnd(binding)(scope.owner), scope);
  return scope.variables.get(binding);
}
