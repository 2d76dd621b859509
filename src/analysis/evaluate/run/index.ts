/**
 * Answers questions about code by running the slice of it that matters, once for each way that
 * the tests which are not known may turn out. Nothing of the user's is executed but its patterns.
 */

import type { Expression, Node } from "../../../languages/core/forms.js";
import { someBelow } from "../../../languages/core/tree.js";
import { memo } from "../../../util/memo.js";
import { ancestry, ancestryBelow, conditionsOf } from "../../control.js";
import { withinSteps } from "../../fuel.js";
import { moduleOf } from "../../names/program.js";
import { RAISED } from "../values.js";
import { holds } from "./expressions.js";
import { Path, RESTART, type Suppositions } from "./path.js";
import { follow, goalOf } from "./replay.js";
import { newScope, ownerOf } from "./scope.js";
import { exitsOf, mayPrecede, sliceOf } from "./slice.js";

export type { Decision, Path, Suppositions } from "./path.js";
export { valueAt } from "./replay.js";

export interface Limits {
  paths: number;
  steps: number;
}

/** Gives `walk` one path after another until it returns true. False if the limits cut that short. */
export function explore(
  near: Node,
  supposed: Suppositions,
  limits: Limits,
  walk: (path: Path) => boolean,
): boolean {
  const { semantics = {} } = moduleOf(near).language;
  return !!withinSteps(limits.steps, () => {
    const path = new Path(supposed, semantics);
    for (let count = 0; count < limits.paths; count++) {
      try {
        if (walk(path)) return true;
      } catch (error) {
        if (error === RESTART) return explore(near, supposed, limits, walk);
        if (error !== RAISED) throw error;
      }
      if (!path.advance()) return true;
    }
    return false;
  });
}

function testsAround(node: Node, limit: Node): Expression[] {
  return ancestryBelow(node, limit).flatMap((inner) => {
    const { parent } = inner;
    return parent?.kind === "if" && inner !== parent.test ? [parent.test] : [];
  });
}

/** The tests that decide whether a node runs once its function does, and the exits before it. */
const controlOf = memo((node: Node) => {
  const [owner, goal] = [ownerOf(node), goalOf(node)];
  const within = conditionsOf(node).slice(conditionsOf(goal).length);
  const around = testsAround(goal, owner);
  const opposite = new Set(ancestryBelow(goal, owner));
  const exits = exitsOf(owner)
    .filter(
      (exit) =>
        exit !== goal &&
        mayPrecede(exit, goal) &&
        !isBeside(exit, opposite) &&
        !mayBeCaught(exit, opposite),
    )
    .map((exit) => ({
      exit,
      tests: testsAround(exit, owner).filter((test) => !around.includes(test)),
    }));
  return { owner, goal, within, around, exits };
});

/** Whether the node is in a branch that the way to the goal does not take. */
function isBeside(node: Node, way: Set<Node>): boolean {
  if (!node.parent || way.has(node)) return false;
  return way.has(node.parent) ? node.parent.kind !== "block" : isBeside(node.parent, way);
}

/** Whether a call in the exit may throw into a handler, from which the code goes on. */
function mayBeCaught(exit: Node, way: Set<Node>): boolean {
  const isTried = ancestry(exit).some(
    ({ parent }, at, all) =>
      parent?.kind === "attempt" &&
      parent.body === all[at] &&
      parent.handlers.length > 0 &&
      !way.has(parent.body),
  );
  return isTried && someBelow(exit, ({ kind }) => kind === "call");
}

export function testsOf(node: Node): Expression[] {
  const { within, around, exits } = controlOf(node);
  return [
    ...new Set([
      ...around,
      ...exits.flatMap(({ tests }) => tests),
      ...within.map(({ test }) => test),
    ]),
  ];
}

/** Returns whether the node runs on a path. Tests that are not obeyed let it run. */
export function reaching(
  node: Node,
  obeys: (test: Expression) => boolean,
): (path: Path) => boolean {
  const { owner, goal, ...control } = controlOf(node);
  const within = control.within.filter(({ test }) => obeys(test));
  const exits = control.exits.filter(({ tests }) => tests.some(obeys)).map(({ exit }) => exit);
  const slice = memo((_: Node) =>
    sliceOf(owner, { goal, exits, obeys, reads: within.map(({ test }) => test) }),
  );
  return (path) =>
    follow(
      {
        ...slice(node),
        goal,
        arrive: (scope) => within.every((one) => holds(one.test, scope) === one.holds),
      },
      newScope(path, owner),
    );
}
