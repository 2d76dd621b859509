/** Finds the sites and the requests of the files that a run reads. */

import { causeOfFailure, refuel, withFreshFuel } from "../analysis/fuel.js";
import { type SourceFile, homeOf, moduleOf } from "../analysis/names/program.js";
import type { Node } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { mentionsRejectableKey } from "../project/gate.js";
import { attempt } from "../rewrite/obstacle.js";
import { type Examined, examine } from "../rewrite/plan.js";
import { thinkingCases } from "../scanner/requests/cases.js";
import { doubtsAbout } from "../scanner/requests/doubts.js";
import { type Request, requestOf } from "../scanner/requests/request.js";
import { lostRequests, requestsLeftToLibraries } from "../scanner/requests/unsent.js";
import type { Run } from "../scanner/run.js";
import { searchForSends, sendsIn } from "../scanner/sends/find.js";
import type { Send } from "../scanner/sends/send.js";
import { siblingsOf } from "../scanner/sends/siblings.js";
import { isLost, presumedSends } from "../scanner/sites/lost.js";
import { type SiteRequest, foreignKeyOf } from "../scanner/sites/requests.js";
import { findSettings, isManual } from "../scanner/sites/settings.js";
import { type ScannedSite, siteOf } from "../scanner/sites/sites.js";
import { syntaxFaultAt } from "../scanner/sites/syntax.js";

export interface Discovery {
  sites: Examined[];
  requests: Request[];
  /** Where a send may be, and could not be looked for or judged. */
  skipped: { node: Node; cause: string; requests?: Request[] }[];
}

/** A project's own format may look like a request, and be none of the API's business. */
function isPlainRequest(request: SiteRequest, { flow }: ScannedSite, { policy }: Run): boolean {
  const isRead = flow.touches.some(({ path, writes }) => !path.length && !writes);
  return (
    !!request.dialect.knownReader ||
    (!isRead && !foreignKeyOf(request) && !doubtsAbout(request, policy.catalogue).length)
  );
}

/** Whether a send's own request, traced backwards, misses a setting that was followed to it. */
function isMissedBySend({ send, carries }: Request): boolean {
  const cases = attempt(() => {
    refuel();
    const own = send && requestOf(send);
    return own && thinkingCases(own);
  });
  return Array.isArray(cases) && !cases.some(({ setting }) => setting === carries?.setting);
}

export function discoverIn(module: Module, run: Run, into: Discovery): void {
  const { sends, lost } = searchForSends(module);
  into.skipped.push(
    ...lost.map((node) => ({ node, cause: "its values pass through too much code to follow" })),
  );
  for (const send of sends) {
    try {
      refuel();
      const request = send.dialects.every(({ foreign }) => foreign) ? undefined : requestOf(send);
      if (request && !syntaxFaultAt(request.root)) into.requests.push(request);
    } catch (error) {
      into.skipped.push({ node: send.node, cause: causeOfFailure(error) });
    }
  }
  // A record that may hold a site's setting is a request, whichever setting it holds.
  const isSites = ({ root }: Request): boolean =>
    into.sites.some(({ site }) => site.requests.some((one) => one.root === root));
  const settings = findSettings(module);
  for (const setting of [
    ...settings.filter(isManual),
    ...settings.filter((one) => !isManual(one)),
  ]) {
    const site = siteOf(setting, run.policy.catalogue, isManual(setting) ? undefined : "local");
    const examined = isManual(setting) ? examine(site, run) : undefined;
    if (examined) into.sites.push(examined);
    if (examined || !isManual(setting)) into.requests.push(...site.requests.filter(isMissedBySend));
    if (site.sends.size || (isManual(setting) && !examined)) continue;
    into.requests.push(
      ...site.requests.filter((one) => examined || isPlainRequest(one, site, run) || isSites(one)),
    );
  }
  // One that holds a setting has been found from that.
  const isNew = (request: Request): boolean =>
    !syntaxFaultAt(request.root) &&
    !into.requests.some(({ route }) => route.steps.some(({ node }) => node === request.root));
  refuel();
  into.requests.push(
    ...[...requestsLeftToLibraries(module), ...lostRequests(module)].filter(isNew),
  );
}

/** The sends that a site reaches, and those that may carry it once its route is lost. */
export function carriersOf({ site, verdict }: Examined, run: Run): Send[] {
  const lost =
    !verdict && isLost(site)
      ? attempt(() => withFreshFuel(() => presumedSends(site, run).presumed))
      : [];
  return [...site.sends.keys(), ...(Array.isArray(lost) ? lost : []).map(({ send }) => send)];
}

/** The requests of the bodies that only a site's send shows to be Claude's. */
export function requestsBesideSites({ sites }: Discovery): Request[] {
  const carriers = new Map(sites.flatMap(({ site }) => [...site.sends]));
  const siblings = [...carriers].flatMap(([send, { steps }]) => {
    const found = attempt(() => (refuel(), steps.flatMap(({ node }) => siblingsOf(send, node))));
    return Array.isArray(found) ? found : [];
  });
  return [...new Set(siblings)].flatMap((send) =>
    carriers.has(send) ? [] : (requestOf(send) ?? []),
  );
}

/** Whether a site in another file may reach one of the module's sends, or share its model. */
export function dependsOnOthers(module: Module): boolean {
  return sendsIn(module).some((send) => {
    if (send.adapted) return false;
    try {
      refuel();
      const request = requestOf(send);
      const cases = request ? thinkingCases(request) : [];
      const isFromElsewhere = cases.some(
        ({ type, setting }) => type === "unknown" || (setting && moduleOf(setting.node) !== module),
      );
      return !request || isFromElsewhere || mentionsRejectableKey(module.text);
    } catch {
      return true;
    }
  });
}

export const fileOf = (node: Node): SourceFile => homeOf(node).file;
