import type {
  Call,
  Constant,
  Expression,
  FunctionForm,
  Node,
  TypeForm,
} from "../../languages/core/forms.js";
import { enclosing, literalValue, unwrap, withAncestors } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { numberOf } from "../../util/number-of.js";
import { type Context, type Frame, NOWHERE, warily } from "../context.js";
import { type Condition, conditionsOf } from "../control.js";
import { allHold } from "../evaluate/evaluate.js";
import { identityOf } from "../evaluate/identity.js";
import { bindingOf, ownerOf } from "../names/bindings.js";
import { bindingNaming, functionOf } from "../names/calls.js";
import type { KeyPath } from "../paths.js";

/** A place that a value gets to, under `path` in `node`. */
export interface Step {
  node: Expression;
  path: KeyPath;
  /** The entry, assignment or call that has just put the value under the path's first key. */
  holder?: Node;
  /** The value gets to the same end another way too, without this step. */
  avoidable?: boolean;
  /** It is read from a variable that keeps it from one request to the next. */
  lasting?: boolean;
  /** It was taken out of a table by a computed key, which must therefore be this one. */
  chosenBy?: { subject: Expression; key: string };
}

export type End =
  /** Given to a function that is not in view. */
  | { kind: "argument"; call: Call }
  | { kind: "called"; call: Call }
  /** It may be used by code that is not in view. */
  | { kind: "escape" }
  /** Other files could use it, and none is seen to. */
  | { kind: "unread" }
  | { kind: "compared" }
  | { kind: "unused" };

export interface Declared {
  type: TypeForm;
  /** From a value of that type to the value followed. */
  path: KeyPath;
}

/** One way that a value travels. */
export interface Route {
  steps: Step[];
  /** The calls of the functions that it enters or returns from. */
  calls: ReadonlyMap<FunctionForm, Call>;
  types: Declared[];
  end: End;
}

function nodesOn({ steps }: Pick<Route, "steps">): Node[] {
  return steps
    .filter(({ avoidable }) => !avoidable)
    .flatMap(({ node, holder }) => (holder ? [holder, node] : [node]));
}

/** What must hold for the value to travel the route. */
export function conditionsOn(route: Pick<Route, "steps" | "calls">): Condition[] {
  return [...new Set([...nodesOn(route), ...route.calls.values()].flatMap(conditionsOf))];
}

/** A context that knows which calls the route goes through, and nothing more. */
export function framesOn({ calls }: Pick<Route, "calls">): Context {
  return calls.size ? framesFor(calls) : NOWHERE;
}

/** Answers are cached for each context, so routes that are alike must share theirs. */
function sharing(): (nodes: Node[], create: () => Context, base?: Context) => Context {
  const known = memo((_: Node) => new Map<string, Context>());
  return (nodes, create, base = NOWHERE) => {
    const [first] = nodes;
    if (!first) return create();
    const key = [base, ...nodes].map(numberOf).join();
    const context = known(first).get(key) ?? create();
    known(first).set(key, context);
    return context;
  };
}

const [sharedFrames, sharedContext] = [sharing(), sharing()];

const framesFor = memo((calls: Route["calls"]): Context =>
  sharedFrames([...calls].flat(), () => {
    const frames = new Map<FunctionForm, Frame>();
    const context = { ...NOWHERE, frames };
    for (const [callee, call] of calls) frames.set(callee, { call, caller: context });
    return context;
  }),
);

/** Whether a write here may be made any number of times to one object, unlike a constructor's. */
export function isRepeatable(write: Node): boolean {
  const writer = enclosing(write, "function");
  return !writer || bindingNaming(writer)?.name !== "constructor";
}

/** What is put into an object that is used again stays there when the tests on its way no longer hold. */
export function stepsInForce(steps: Step[]): Step[] {
  const at = steps.findIndex(({ lasting }) => lasting);
  const written = steps[at - 1];
  return written && isRepeatable(written.node) ? steps.slice(at) : steps;
}

/** A context in which the route is known to be travelled. */
export function contextOn(whole: Pick<Route, "steps" | "calls">): Context {
  const route = { ...whole, steps: stepsInForce(whole.steps) };
  const base = framesOn(route);
  const nodes = [...new Set([...nodesOn(route), ...route.calls.values()])];
  const create = (): Context => {
    const { facts, equals } = factsFrom(conditionsOn(route), base);
    return { ...base, running: withAncestors(nodes), facts, equals };
  };
  return sharedContext(nodes, create, base);
}

/** What the conditions show, and whether they can all hold at once. */
function factsFrom(
  conditions: Condition[],
  context: Context,
): Required<Pick<Context, "facts" | "equals">> & { possible: boolean } {
  const [facts, equals] = [new Map<string, boolean>(), new Map<string, Constant>()];
  let possible = true;
  const learn = <Value>(known: Map<string, Value>, subject: Expression, value: Value): void => {
    const identity = identityOf(subject, context);
    possible &&= (known.get(identity) ?? value) === value;
    known.set(identity, value);
  };
  for (const { test, holds } of conditions.flatMap(consequences)) {
    learn(facts, test, holds);
    const other =
      test.kind === "binary" && test.operator === (holds ? "==" : "!=")
        ? literalValue(test.right)
        : undefined;
    if (test.kind === "binary" && typeof other === "string") learn(equals, test.left, other);
  }
  return { facts, equals, possible };
}

/** `format == "a"`, where `format` is a parameter of a function that the route knows the call of. */
function testsArgument({ test }: Condition, { calls }: Route): boolean {
  if (test.kind !== "binary" || typeof literalValue(test.right) !== "string") return false;
  const [only, ...more] = bindingOf(unwrap(test.left))?.definitions ?? [];
  const owner = only && ownerOf(only);
  return owner?.kind === "parameter" && !more.length && calls.has(functionOf(owner));
}

/** False for a route that starts under `provider == "a"`, and ends under `provider == "b"` or in a call that passes `"b"`. */
export function isPossible(route: Route): boolean {
  if (route.steps.some(({ lasting }) => lasting)) return true;
  const [conditions, context] = [conditionsOn(route), framesOn(route)];
  const dispatches = conditions.flatMap(consequences).filter((one) => testsArgument(one, route));
  return factsFrom(conditions, context).possible && allHold(dispatches, warily(context)) !== false;
}

/** The condition and the simpler ones that follow from it. */
export function consequences({ test, holds }: Condition): Condition[] {
  const node = unwrap(test);
  const own = { test: node, holds };
  if (node.kind === "not") return [own, ...consequences({ test: node.value, holds: !holds })];
  if (node.kind !== "binary" || node.operator !== (holds ? "and" : "or")) return [own];
  return [own, ...[node.left, node.right].flatMap((part) => consequences({ test: part, holds }))];
}
