/** The scanner's entry: a module's thinking settings, each with the requests that carry it. */

import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { isWithin } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { alternativesAmong, armsOf } from "../guards/arms.js";
import { statementOf } from "../../analysis/control.js";
import { type Flow, emptyFlow, flowOf } from "../../analysis/forward/flow.js";
import { TooTangled, refuel, withinSteps } from "../../analysis/fuel.js";
import { STEPS_TO_PROBE } from "../models/narrowing.js";
import { type Request, realRequests, requestOn } from "../requests.js";
import { type Route, isPossible } from "../../analysis/forward/route.js";
import { type Setting, findSettings, isManual } from "./settings.js";

export interface ScannedSite {
  setting: Setting;
  /** Where reports point: the `thinking` key, or the value where it has no key. */
  anchor: Node;
  flow: Flow;
  requests: Request[];
  /** The routes on which no request was found. */
  strays: Route[];
  /** Why it could not be followed, if it could not. */
  failure?: string;
}

function anchorOf({ node }: Setting, { routes }: Flow): Node {
  const holder = routes[0]?.steps.find((step) => step.holder)?.holder;
  if (!holder || !isWithin(node, holder) || statementOf(holder) !== statementOf(node)) return node;
  if (holder.kind === "entry") return holder.key;
  return holder.kind === "assignment" ? holder.target : node;
}

function scanSetting(setting: Setting, catalogue: Catalogue, reach?: "local"): ScannedSite {
  try {
    refuel();
    const flow = flowOf(setting.node, reach);
    refuel(flow.routes.length);
    const possible = flow.routes.filter(isPossible);
    if (possible.length) flow.routes = possible;
    const found = flow.routes.map((route) => requestOn(route, setting, catalogue));
    const requests = realRequests(found.filter((request) => request !== undefined));
    const strays = flow.routes.filter((_, at) => !found[at]);
    return { setting, anchor: anchorOf(setting, flow), flow, requests, strays };
  } catch (error) {
    if (!(error instanceof TooTangled)) throw error;
    return {
      setting,
      anchor: setting.node,
      flow: emptyFlow(),
      requests: [],
      strays: [],
      failure: error.message,
    };
  }
}

function isSite({ setting, requests, strays, flow, failure }: ScannedSite): boolean {
  if (requests.length) return true;
  const compared = strays.length > 0 && strays.every(({ end }) => end.kind === "compared");
  const budgeted =
    !!setting.budget ||
    flow.touches.some(
      ({ key, writes }) => writes && typeof key === "string" && /budget/i.test(key),
    );

  return (
    !compared && ((isManual(setting) && budgeted) || (setting.type === "adaptive" && !failure))
  );
}

/** `settings` are all that were examined, lookalikes included. */
export function scan(
  module: Module,
  catalogue: Catalogue,
): { sites: ScannedSite[]; settings: Node[] } {
  const settings = findSettings(module);
  const local = settings.map((setting) => scanSetting(setting, catalogue, "local"));
  const alternativesTo = alternativesAmong(local);
  // Other files are read only for a manual setting that gets out of this one and may need an edit.
  const goesOn = (site: ScannedSite): boolean => {
    refuel();
    return (
      isManual(site.setting) &&
      site.flow.leavesFile &&
      !withinSteps(STEPS_TO_PROBE, () => hasAdaptiveArm(site))
    );
  };
  const hasAdaptiveArm = (site: ScannedSite): boolean => {
    const arms = armsOf(site);
    return arms.length > 0 && arms.every((arm) => alternativesTo(arm).length);
  };
  const sites = local
    .map((site) => (goesOn(site) ? scanSetting(site.setting, catalogue) : site))
    .filter(isSite);
  return { sites, settings: settings.map(({ node }) => node) };
}
