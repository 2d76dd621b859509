/** Judges the tests of the model that users have written around a manual setting. */

import { conditionsOf } from "../../analysis/control.js";
import { inputsOf } from "../../analysis/evaluate/dependence.js";
import { allHold } from "../../analysis/evaluate/evaluate.js";
import { conditionsOn, framesOn } from "../../analysis/forward/route.js";
import { refuel, withinSteps } from "../../analysis/fuel.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import type { Catalogue } from "../../models/catalogue.js";
import { STEPS_TO_PROBE, supposing } from "../models/narrowing.js";
import { findSettings } from "../sites/settings.js";
import type { ScannedSite } from "../sites/sites.js";

export type GuardVerdict =
  /** No adaptive arm, or a choice that has nothing to do with the model: an ordinary site. */
  | { kind: "none" }
  /** `sparesDeprecated`: it keeps a budget for 4.6 on purpose. */
  | { kind: "right" | "generated"; reason: string; sparesDeprecated: boolean }
  | { kind: "unverified"; reason: string; test: Node }
  | { kind: "stale"; missed: string[]; test: Node; sparesDeprecated: boolean };

/** `knownIds` is the closed set of the site's models, if there is one. */
export function judgeGuard(
  site: ScannedSite,
  catalogue: Catalogue,
  knownIds?: string[],
): GuardVerdict {
  refuel();
  const route = site.flow.routes[0];
  const others = findSettings(moduleOf(site.setting.node))
    .filter(({ type }) => type === "adaptive")
    .flatMap(({ node }) => conditionsOf(node));
  const forks = (route ? conditionsOn(route) : []).filter(({ test, holds }) =>
    others.some((other) => other.test === test && other.holds !== holds),
  );
  const test = forks[0]?.test;
  if (!route || !test) return { kind: "none" };
  if (/supports_?adaptive_?thinking\(/i.test(textOf(test)))
    return { kind: "generated", reason: "its test was generated", sparesDeprecated: false };

  const context = framesOn(route);
  const subjects = forks
    .flatMap((fork) => inputsOf(fork.test, context))
    .filter(({ node }) => /model(_?(id|name))?$/i.test(dottedName(node)));
  if (!subjects.length && !/adaptive|mode|support/i.test(textOf(test))) return { kind: "none" };
  const isManual = (id: string): boolean | undefined =>
    withinSteps(STEPS_TO_PROBE, () => allHold(forks, supposing(context, subjects, id)));
  const rejecting = (knownIds ?? catalogue.models.map(({ id }) => id)).filter((id) => {
    const identity = catalogue.identify(id);
    return (
      identity.kind === "claude" &&
      identity.model.enabled === "rejected" &&
      identity.model.adaptive === "ok"
    );
  });
  const missed = rejecting.filter((id) => isManual(id));
  const sparesDeprecated = false;
  if (missed.length) return { kind: "stale", missed, test, sparesDeprecated };
  return rejecting.every((id) => isManual(id) === false)
    ? {
        kind: "right",
        reason: "its test sends no budget to a model that rejects one",
        sparesDeprecated,
      }
    : { kind: "unverified", reason: "its test cannot be evaluated", test };
}

/** The tests that turn thinking on for some Claude ids, and so leave out current ones. */
export function gatesLeavingOutCurrent(
  site: ScannedSite,
  catalogue: Catalogue,
): { test: Node; missed: string[] }[] {
  refuel();
  return conditionsOf(site.setting.node).flatMap((condition) => {
    const context = framesOn({ calls: new Map() });
    const subjects = inputsOf(condition.test, context).filter(({ node }) =>
      /model(_?(id|name))?$/i.test(dottedName(node)),
    );
    const passes = (id: string): boolean | undefined =>
      withinSteps(STEPS_TO_PROBE, () => allHold([condition], supposing(context, subjects, id)));
    const missed = catalogue.models
      .filter(
        ({ id, adaptive, status }) =>
          adaptive === "ok" && status === "active" && passes(id) === false,
      )
      .map(({ id }) => id);
    const isGate =
      missed.length > 0 &&
      catalogue.models.some(({ id }) => passes(id)) &&
      judgeGuard(site, catalogue).kind === "none";
    return isGate ? [{ test: condition.test, missed }] : [];
  });
}
