/** The loops, callbacks and comprehensions that visit each item of a list. */

import { callOn, dottedName, methodCall, plainArguments } from "../../analysis/idioms.js";
import { functionsAt } from "../../analysis/names/calls.js";
import { textOf } from "../../analysis/names/program.js";
import type { Expression, FunctionForm, Node, Variable } from "../../languages/core/forms.js";

export interface Iteration {
  scope: Node;
  item?: Variable;
  position?: Variable;
}

/** `enumerate(list)` and `list.entries()`. */
function pairsOf(list: Expression): Node | undefined {
  const call = callOn(list) ?? list.parent;
  return call?.kind === "call" && /^enumerate$|\.entries$/.test(dottedName(call.callee))
    ? call
    : undefined;
}

export function iterationOf(list: Expression): Iteration | undefined {
  const pairs = pairsOf(list);
  const loop = (pairs ?? list).parent;
  if (loop?.kind === "loop") {
    // Go's position is declared ahead of the loop's body.
    const [first] = loop.body.statements;
    const key =
      first?.kind === "declaration" && first.start < loop.body.start
        ? first.variables[0]
        : undefined;
    if (key) return { scope: loop, item: loop.variables[0], position: key };
    const [position, item] = pairs ? loop.variables : [undefined, ...loop.variables];
    return loop.variables.length === (pairs ? 2 : 1) ? { scope: loop, item, position } : undefined;
  }
  const call = callOn(list) ?? list.parent;
  const name = call?.kind === "call" ? (methodCall(call)?.name ?? dottedName(call)) : "";
  const [visitor] = call?.kind === "call" && VISITS.test(name) ? plainArguments(call) : [];
  return visitor && visitor !== list ? visitedBy(visitor, name === "reduce" ? 1 : 0) : undefined;
}

const VISITS = /^(map|array_map|forEach|reduce)$/;

export function visitedBy(visitor: Expression, skipped = 0): Iteration | undefined {
  const [scope] = functionsAt(visitor);
  const [item, position] =
    scope?.parameters.slice(skipped).map(({ variables }) => variables[0]) ?? [];
  return scope && { scope, item, position };
}

interface Filter {
  scope: Node;
  item: Variable;
  tests: Expression[];
  /** The result, where it holds the items themselves. */
  kept?: Expression;
}

function resultOf({ body: { statements } }: FunctionForm): Expression | undefined {
  const [only, more] = statements;
  return only?.kind === "return" && !more ? only.value : undefined;
}

/** `list.filter(test)`, and `[… for item in list if test]`. */
export function filterOf(list: Expression): Filter | undefined {
  const whole = callOn(list) ?? list.parent;
  const { name, args } = (whole?.kind === "call" && methodCall(whole)) || {};
  const isComprehension = whole?.kind === "other" && !!whole.means;
  const scope = isComprehension ? whole.children[1] : name === "filter" ? args?.[0] : undefined;
  if (scope?.kind !== "function") return undefined;
  const [item, result] = [scope.parameters[0]?.variables[0], resultOf(scope)];
  if (!item || !result) return undefined;
  if (whole?.kind === "call") return { scope, item, tests: [result], kept: whole };
  const [body, ...clauses] = result.kind === "other" ? result.children : [];
  const tests = clauses.flatMap((clause) => (clause.kind === "other" ? clause.children : []));
  const kept = isComprehension && body && textOf(body) === item.name ? whole : undefined;
  return { scope, item, tests: tests as Expression[], kept };
}

const COPY =
  /^(?:(\w+)\.(?:model_dump|to_dict|dict|to_h)(?:\(.*\))?|(?:dict|vars|structuredClone)\((\w+)\)|\(?\{ *(?:\.\.\.|\*\*)(\w+)\b.*)$/s;

/** `[item.model_dump() for item in list]`, which has a copy of each item in its position. */
export function itemwiseCopyOf(list: Expression): Expression | undefined {
  const call = callOn(list);
  const { scope, item } = (call && methodCall(call)?.name === "map" && iterationOf(list)) || {};
  const result = scope?.kind === "function" ? resultOf(scope) : undefined;
  return result && item && COPY.exec(textOf(result))?.includes(item.name) ? call : undefined;
}

/** A list that has something for each item, in its position. A list of their types is there to be looked at. */
export function mappingOf(list: Expression): Expression | undefined {
  const call = callOn(list);
  const { name = "", args: [mapper] = [] } = (call && methodCall(call)) ?? {};
  const code = mapper && /^(map|Select)$/.test(name) ? [mapper, ...functionsAt(mapper)] : [];
  return code.some((one) => /\b(get)?text\b/i.test(textOf(one))) ? call : undefined;
}

/** `list.some(test)` and `all(test for item in list)`, with the result that one item can decide. */
export function quantifierOf(
  list: Expression,
): { item: Variable; test: Expression; decisive: boolean } | undefined {
  const whole = callOn(list) ?? list.parent;
  const method = whole && methodCall(whole);
  const isOwn = !!method && method.object === list && method.name !== "map";
  const name = isOwn ? method.name : dottedName(whole?.parent ?? list);
  const [given] = isOwn ? method.args : [];
  const scope = given ? functionsAt(given)[0] : (filterOf(list) ?? iterationOf(list))?.scope;
  if (scope?.kind !== "function" || !/^(some|any|every|all)(\?|Match)?$/i.test(name))
    return undefined;
  const [item, test] = [scope.parameters[0]?.variables[0], resultOf(scope)];
  return item && test && { item, test, decisive: /^(some|any)/i.test(name) };
}
