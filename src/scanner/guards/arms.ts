/** Finds the adaptive arms that users have written beside a manual one, and tries their test. */

import { groupBy } from "../../util/group-by.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { walk } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { type Condition, ancestry } from "../../analysis/control.js";
import { dependsOn } from "../../analysis/evaluate/dependence.js";
import { allHold } from "../../analysis/evaluate/evaluate.js";
import { withinSteps } from "../../analysis/fuel.js";
import { type Placed, identityOf } from "../../analysis/evaluate/identity.js";
import { dottedName } from "../../analysis/idioms.js";
import { modelExpressions } from "../models/model-set.js";
import { STEPS_TO_PROBE, supposing } from "../models/narrowing.js";
import { textOf } from "../../analysis/names/program.js";
import type { Request } from "../requests.js";
import { type Route, conditionsOn, framesOn, nodesOn } from "../../analysis/forward/route.js";
import type { ScannedSite } from "../sites/sites.js";

/** One way for a setting to be sent. */
export interface Arm {
  site: ScannedSite;
  route: Route;
  request?: Request;
  conditions: Condition[];
}

export function armsOf(site: ScannedSite): Arm[] {
  const ways = site.requests.length
    ? site.requests.map((request) => ({ route: request.route, request }))
    : site.strays.map((route) => ({ route }));
  return ways.map((way) => ({ site, ...way, conditions: conditionsOn(way.route) }));
}

const JOINING_KINDS = new Set<Node["kind"]>(["record", "name", "binary"]);

/** The places at which an arm may part from another, with the side that it takes. */
function forksOf({ site, route, conditions }: Arm): { at: Node; side: unknown }[] {
  const nodes = nodesOn(route);
  const attempts = nodes
    .flatMap(ancestry)
    .flatMap((node) => (node.parent?.kind === "attempt" ? [{ at: node.parent, side: node }] : []));
  const writers = nodes.flatMap((node) =>
    ancestry(node).filter(({ kind }) => kind === "assignment"),
  );
  return [
    ...conditions.map(({ test, holds }) => ({ at: test, side: holds })),
    ...attempts,
    ...writers.map((at) => ({ at, side: "writes" })),
    ...site.flow.overwrites.map(({ node }) => ({ at: node, side: "is replaced" })),
    // A later spread or a fallback that leads to the very same request.
    ...route.steps
      .filter(({ node, path }) => path.length <= 1 && JOINING_KINDS.has(node.kind))
      .map(({ node }) => ({ at: node, side: site })),
  ];
}

const NAMES_A_MODE = /adaptive|think|budget|effort|legacy|manual|reason|support/i;

function sameCalls(a: Route, b: Route): boolean {
  return [...a.calls].every(([callee, call]) => (b.calls.get(callee) ?? call) === call);
}

function isAlternative(manual: Arm, adaptive: Arm, fork: Node, isTest: boolean): boolean {
  const [one, other] = [manual.request, adaptive.request];
  if (one && one.root === other?.root && sameCalls(manual.route, adaptive.route)) return true;
  if (!isTest && fork.kind !== "attempt")
    return (!one || !other) && sameCalls(manual.route, adaptive.route) && fork.kind !== "name";
  if (!one || !other) return true;

  // Two requests of their own are arms only when they are for one model and the test is about it.
  const subjects = modelExpressions(one);
  const names = (placed: Placed[]): string =>
    placed.map(({ node, context }) => identityOf(node, context)).join();
  if (names(subjects) !== names(modelExpressions(other))) return false;
  if (!isTest) return true;
  const test = fork as Expression;
  return NAMES_A_MODE.test(textOf(test)) || dependsOn(test, subjects, framesOn(manual.route));
}

/** Returns a function that gives the adaptive arms beside a manual one. */
export function alternativesAmong(sites: ScannedSite[]): (manual: Arm) => Arm[] {
  const adaptive = sites.filter(({ setting }) => setting.type === "adaptive").flatMap(armsOf);
  const forks = groupBy(
    adaptive.flatMap((arm) => forksOf(arm).map((fork) => ({ ...fork, arm }))),
    ({ at }) => at,
  );
  return (manual) => [
    ...new Set(
      forksOf(manual).flatMap(({ at, side }) =>
        (forks.get(at) ?? [])
          .filter(
            (other) =>
              other.side !== side &&
              isAlternative(manual, other.arm, at, typeof side === "boolean"),
          )
          .map(({ arm }) => arm),
      ),
    ),
  ];
}

/** Without a request in reach, a test's subject is whatever it calls the model. */
function namedModels({ conditions, route }: Arm): Placed[] {
  const context = framesOn(route);
  const found: Placed[] = [];
  for (const { test } of conditions) {
    walk(test, (node) => {
      const whole = node.kind === "name" || node.kind === "access";
      if (
        whole &&
        /(^|[._#@$])model(_?(id|name))?$/i.test(dottedName(node)) &&
        !isObjectOfModel(node)
      )
        found.push({ node, context });
    });
  }
  return found;
}

function isObjectOfModel({ parent }: Node): boolean {
  return parent?.kind === "access" && parent.parent?.kind !== "call";
}

/** The ids for which the users' own test is sure to choose the manual arm. */
export function idsSentManual(
  manual: Arm,
  adaptive: Arm[],
  ids: string[],
  catalogue: Catalogue,
): string[] {
  const arms = [manual, ...adaptive];
  const isAbout = (subjects: Placed[]): boolean =>
    arms.some(({ conditions, route }) =>
      conditions.some(({ test }) => dependsOn(test, subjects, framesOn(route))),
    );
  const own = manual.request ? modelExpressions(manual.request) : [];
  const subjects = isAbout(own) ? own : arms.flatMap(namedModels);
  const isCommon = (one: Condition): boolean =>
    arms.every(({ conditions }) =>
      conditions.some(({ test, holds }) => test === one.test && holds === one.holds),
    );
  const holds = (
    arm: Arm,
    id: string,
    conditions = arm.conditions.filter((one) => !isCommon(one)),
  ): boolean | undefined => allHold(conditions, supposing(framesOn(arm.route), subjects, id));
  const isRefused = (id: string): boolean => adaptive.every((arm) => holds(arm, id) === false);
  // What is only called a model may be an alias, unless the test accepts some real id.
  if (subjects !== own && (!subjects.length || catalogue.models.every(({ id }) => isRefused(id))))
    return [];

  const passed = new Set(nodesOn(manual.route).flatMap(ancestry));
  const overrides = adaptive.every(({ site }) =>
    site.flow.overwrites.some(({ node }) => passed.has(node)),
  );
  const tested = manual.conditions.some((one) => !isCommon(one));
  const missed = ids.filter(
    (id) =>
      holds(manual, id) !== false &&
      (isRefused(id) || (overrides && tested && holds(manual, id) === true)),
  );
  // What leads to both arms may keep a model from either.
  const common = manual.conditions.filter(isCommon);
  return (
    withinSteps(STEPS_TO_PROBE, () => missed.filter((id) => holds(manual, id, common) !== false)) ??
    missed
  );
}

/** Whether the choice between the arms has nothing to do with the model, and may go either way. */
export function isChosenRegardless({ request, route, conditions }: Arm, adaptive: Arm[]): boolean {
  if (!request || allHold(conditions, framesOn(route)) === false) return false;
  const subjects = modelExpressions(request);
  const tests = [conditions, ...adaptive.map((arm) => arm.conditions)]
    .flat()
    .map(({ test }) => test);
  const replaced = adaptive.some(
    (arm) => arm.conditions.length && allHold(arm.conditions, request.context) !== false,
  );
  return (
    tests.length > 0 &&
    !replaced &&
    !tests.some((test) => dependsOn(test, subjects, framesOn(route)))
  );
}
