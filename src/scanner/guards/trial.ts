/** Tries one way of a manual setting on ids. */

import { conditionsOf } from "../../analysis/control.js";
import {
  type Limits,
  type Path,
  explore,
  reaching,
  testsOf,
  valueAt,
} from "../../analysis/evaluate/run/index.js";
import { refuel } from "../../analysis/fuel.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { isWithin, keyOf, someBelow } from "../../languages/core/tree.js";
import { memo, memoByText } from "../../util/memo.js";
import { numberOf } from "../../util/number-of.js";
import type { Arm } from "./adaptive-arms.js";
import { type Reading, type Subjects, isAboutMode, maySpeakOfModel } from "./subjects.js";
import { type Way, withClosures } from "./ways.js";

/** How surely an id gets a setting: the higher, the more. */
export const Reach = {
  never: 0,
  /** Only if something that was not understood says so. */
  unknown: 1,
  /** Only if configuration sets a mode or a capability. */
  configured: 2,
  plainly: 3,
} as const;
export type Reach = (typeof Reach)[keyof typeof Reach];

const LIMITS: Limits = { paths: 150, steps: 40_000 };

/** Where ids in a row run out of paths with nothing shown, the next get a glance, and then none. */
function pathsAfter(triesInVain: number): number {
  if (triesInVain < 2) return LIMITS.paths;
  return triesInVain < 20 ? 6 : 0;
}

type Walk = (path: Path) => boolean;

function sideOf(nodes: Node[], test: Expression): boolean | undefined {
  return nodes.flatMap(conditionsOf).find((condition) => condition.test === test)?.holds;
}

const testsIn = memo((nodes: Node[]): Expression[] => [
  ...new Set(nodes.flatMap(withClosures).flatMap(testsOf)),
]);

/** Whether a test that both are under sends them different ways. One may be after a loop that the other leaves. */
function separates(test: Expression, one: Node[], other: Node[]): boolean {
  const [side, otherSide] = [sideOf(one, test), sideOf(other, test)];
  if (side === otherSide) return false;
  if (side !== undefined && otherSide !== undefined) return true;
  return (side === undefined ? other : one).some((node) => isWithin(node, test.parent ?? test));
}

export class Trial {
  /** The tests that part the manual setting from an adaptive one. */
  readonly forks: Expression[];
  /** The tests of the model that the manual setting is under, and some adaptive one is not. */
  readonly guards: Expression[];
  /** Every test of the model that it is under. */
  readonly gates: Expression[];
  /** Two trials that have the same one come out the same. */
  readonly signature: string;

  readonly #strict: Walk;
  readonly #obeyed: Expression[];
  /** The tests that it is under, and that are passed over. */
  readonly #others: Expression[];

  constructor(
    readonly way: Way,
    readonly subjects: Subjects,
  ) {
    const { nodes, values, overwrites, arms, names } = way;
    for (const name of names) subjects.settings.add(name);
    const own = testsIn(nodes);
    const replacing = [
      ...testsIn(overwrites.flat()).filter((test) => !own.includes(test)),
      ...values.map(({ of }) => of),
    ];
    const isCommon = (test: Expression, arm: Arm): boolean =>
      testsIn(arm).includes(test) && !separates(test, nodes, arm);
    const parting = own.filter((test) =>
      arms.some((arm) => testsIn(arm).includes(test) && separates(test, nodes, arm)),
    );
    this.forks = arms.length ? [...parting, ...replacing] : [];

    const isObeyed = (test: Expression): boolean => {
      if (!this.forks.includes(test)) return this.#isGate(test);
      const { model, blind, mode } = this.read(test);
      return model || blind || mode;
    };
    const obeyed = [...own, ...replacing].filter(isObeyed);
    this.signature = [
      ...nodes.flatMap((node) =>
        testsOf(node)
          .filter((test) => obeyed.includes(test))
          .map((test) => `${numberOf(test)} ${sideOf([node], test)}`),
      ),
      ...[this.forks, overwrites.flat()].map((group) => group.map(numberOf).join()),
    ]
      .filter((part, at, all) => all.indexOf(part) === at)
      .join(";");
    this.gates = obeyed.filter((test) => this.read(test).model);
    this.guards = this.gates.filter((test) => arms.some((arm) => !isCommon(test, arm)));
    this.#strict = this.#walk((test) => obeyed.includes(test));
    this.#obeyed = obeyed;
    this.#others = own.filter((test) => !obeyed.includes(test));
  }

  read(test: Expression): Reading {
    return this.subjects.read(test);
  }

  /** Whether it is a plain test of the model, and not of the setting that such a test has chosen. */
  #isGate(test: Expression): boolean {
    const readsSetting = someBelow(test, (node) => this.way.holders.has(bindingOf(node)));
    const isBesideFork = (node: Node): boolean =>
      node.kind === "name" &&
      this.forks.some((fork) => someBelow(fork, (other) => bindingOf(other) === bindingOf(node)));
    if (readsSetting || !(maySpeakOfModel(test) || someBelow(test, isBesideFork))) return false;
    const { model, blind, whole, parts } = this.read(test);
    return model && !blind && whole && parts.size > 0;
  }

  /** How surely the id gets the manual setting. */
  readonly manual = (id: string): Reach => this.#manual(this.subjects.found.size)(id);

  /** Whether the id gets the manual setting whatever else is so. */
  alwaysGetsManual(id: string): boolean {
    return this.#best(id, (path) => !this.#strict(path), true).reach === Reach.never;
  }

  /** Whether the id may get one of the adaptive settings. */
  getsAdaptive(id: string): boolean {
    return this.#armWalks().some((walk) => this.#best(id, walk).reach > Reach.never);
  }

  /** Answers hold until another input turns out to be the id. */
  readonly #answers: ((id: string) => Reach)[] = [];
  #manual(subjects: number): (id: string) => Reach {
    return (this.#answers[subjects] ??= memoByText((id) => {
      const { reach, guessed } = this.#best(id, this.#strict);
      return reach > Reach.never && this.#isRuledOut(id, guessed) ? Reach.never : reach;
    }));
  }

  /** A guess may contradict a test that was passed over, if they read the same names. */
  #isRuledOut(id: string, guessed: string): boolean {
    const words = new Set(guessed.match(/\w+/g));
    const related = this.#others.filter(
      (test) =>
        someBelow(test, (node) => node.kind === "name" && words.has(node.name.replace("$", ""))) ||
        someBelow(
          test,
          (node) =>
            node.kind === "access" && node.object.kind === "self" && words.has(keyOf(node) ?? ""),
        ),
    );
    const walk = related.length
      ? this.#walk((test) => this.#obeyed.includes(test) || related.includes(test))
      : undefined;
    return !!walk && this.#best(id, walk, true).reach === Reach.never;
  }

  #walks?: Walk[];
  #armWalks(): Walk[] {
    const obeys = (test: Expression): boolean => this.gates.includes(test) || this.#isGate(test);
    return (this.#walks ??= this.way.arms.map((arm) => allOf(arm.flatMap(withClosures), obeys)));
  }

  #walk(obeys: (test: Expression) => boolean): Walk {
    const { nodes, values, overwrites } = this.way;
    const arrives = allOf(nodes, obeys);
    const replacements = overwrites.map((arm) => allOf(arm, () => true));
    const checked = values.filter(({ of }) => obeys(of));
    return (path) =>
      arrives(path) &&
      checked.every(({ of, is }) => path.equal(valueAt(of, path), is)) &&
      !replacements.some((replaces) => replaces(path));
  }

  #best(id: string, walk: Walk, any = false): { reach: Reach; guessed: string } {
    const best = { reach: Reach.never as Reach, guessed: "" };
    refuel();
    const { subjects, way } = this;
    const most = pathsAfter(subjects.triesInVain);
    const limits = { ...LIMITS, paths: Math.min(most, subjects.pathsLeft) };
    const isWhole = explore(way.nodes[0] as Node, subjects.supposing(id), limits, (path) => {
      subjects.pathsLeft--;
      if (!walk(path)) return false;
      const reach = reachOn(path);
      if (reach > best.reach)
        Object.assign(best, {
          reach,
          guessed: path.decisions.map(({ about }) => about.text).join(),
        });
      return any || reach === Reach.plainly;
    });
    const isConclusive = isWhole || best.reach > Reach.never;
    subjects.triesInVain = isConclusive ? 0 : subjects.triesInVain + 1;
    return isConclusive ? best : { reach: Reach.unknown, guessed: "" };
  }
}

function reachOn({ decisions }: Path): Reach {
  if (decisions.some(({ about }) => about.blind)) return Reach.unknown;
  return decisions.some((one) => one.holds && isAboutMode(one)) ? Reach.configured : Reach.plainly;
}

/** Whether all the nodes run. Of those that are under the same tests, one is asked about. */
function allOf(nodes: Node[], obeys: (test: Expression) => boolean): Walk {
  const distinct = new Map<string, Node>();
  for (const node of nodes) {
    const tests = testsOf(node).filter(obeys);
    const key = tests.map((test) => `${test.start} ${test.end} ${sideOf([node], test)}`).join();
    if (tests.length && !distinct.has(key)) distinct.set(key, node);
  }
  const walks = [...distinct.values()].map((node) => reaching(node, obeys));
  return (path) => walks.every((walk) => walk(path));
}
