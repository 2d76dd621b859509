/** A module's thinking settings, each with everywhere that it goes. */

import { statementOf } from "../../analysis/control.js";
import { type Flow, emptyFlow, flowOf } from "../../analysis/forward/flow.js";
import { type Route, isPossible } from "../../analysis/forward/route.js";
import { causeOfFailure, refuel, withFreshFuel } from "../../analysis/fuel.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { isWithin } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { isInAdapter, passesAdapter } from "../sends/adapted.js";
import { sendsOn } from "../sends/find.js";
import type { Send } from "../sends/send.js";
import { type SiteRequest, requestSent, requestShaped } from "./requests.js";
import type { Setting } from "./settings.js";
import { syntaxFaultAt } from "./syntax.js";

export interface ScannedSite {
  setting: Setting;
  /** Where reports point: the `thinking` key, or the value where it has no key. */
  anchor: Node;
  flow: Flow;
  /** Those that are sent, and on the other routes, the records that have a request's shape. */
  requests: SiteRequest[];
  /** The sends that it reaches, each with a route that leads there. */
  sends: Map<Send, Route>;
  /** The routes on which it gets out of view before any send. With none, it is exclusive. */
  escapes: Route[];
  /** Why it could not be followed, if it could not. */
  failure?: string;
}

function anchorOf({ node }: Setting, { routes }: Flow): Node {
  const holder = routes[0]?.steps.find((step) => step.holder)?.holder;
  if (!holder || !isWithin(node, holder) || statementOf(holder) !== statementOf(node)) return node;
  if (holder.kind === "entry") return holder.key;
  return holder.kind === "assignment" ? holder.target : node;
}

/** The adapter may ask any object for its keys, which says nothing of where this one goes. */
function shortOfAdapter(route: Route): Route {
  const at = route.steps.findIndex(({ node }) => isInAdapter(node));
  return at < 0 ? route : { ...route, steps: route.steps.slice(0, at), end: { kind: "escape" } };
}

function follow(setting: Setting, catalogue: Catalogue, reach?: "local"): ScannedSite {
  refuel();
  const flow = flowOf(setting.node, reach);
  refuel(flow.routes.length);
  flow.routes = flow.routes.map(shortOfAdapter);
  const possible = flow.routes.filter(isPossible);
  if (possible.length) flow.routes = possible;
  const site = { ...unfollowed(setting), flow, anchor: anchorOf(setting, flow) };
  const unsent = flow.routes.filter((route) => {
    const sends = sendsOn(route);
    for (const send of sends) {
      const request = requestSent(send, route, setting);
      site.sends.set(send, route);
      if (request) site.requests.push(request);
    }
    return !sends.length;
  });
  const live = unsent.filter((route) => !isIdle(route));
  site.escapes = live.filter((route) => !passesAdapter(route));
  // A request that is logged as well as used is not a second one.
  for (const route of site.sends.size || live.length ? live : unsent) {
    const request = requestShaped(route, setting, catalogue);
    if (request) site.requests.push(request);
  }
  const places = [setting.node, ...site.requests.map(({ root }) => root)];
  const failure = places.map(syntaxFaultAt).find(Boolean);
  return failure ? { ...unfollowed(setting), anchor: site.anchor, failure } : site;
}

function unfollowed(setting: Setting): ScannedSite {
  const sends = new Map<Send, Route>();
  return { setting, anchor: setting.node, flow: emptyFlow(), requests: [], sends, escapes: [] };
}

/** `local` is enough to tell whether a setting's request is a record that reaches no send. */
export function siteOf(setting: Setting, catalogue: Catalogue, reach?: "local"): ScannedSite {
  try {
    return withFreshFuel(() => follow(setting, catalogue, reach));
  } catch (error) {
    return { ...unfollowed(setting), failure: causeOfFailure(error) };
  }
}

/** The modules that the site's routes pass through. */
export function modulesOn({ setting, flow }: ScannedSite): Module[] {
  const nodes = flow.routes.flatMap(({ steps }) => steps.at(-1)?.node ?? []);
  return [...new Set([setting.node, ...nodes].map(moduleOf))];
}
