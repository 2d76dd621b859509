/** Gives each site of a module its models and its verdict, for the rules to read. */

import type { Dialect } from "../dialects/dialect.js";
import type { Node } from "../languages/core/forms.js";
import { unwrap } from "../languages/core/tree.js";
import { alternativesAmong, armsOf } from "../scanner/guards/arms.js";
import { conditionsOf } from "../analysis/control.js";
import { TooTangled, refuel } from "../analysis/fuel.js";
import type { Request } from "../scanner/requests.js";
import { isManual } from "../scanner/sites/settings.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Run } from "../engine/rule.js";
import type { Assessment, Use, Verdict } from "./assessment.js";
import { obsoleteBetas } from "./betas.js";
import { companionsAmong } from "./companions.js";
import { movedModels, resolveModels, takesAdaptive } from "./models.js";
import { USED_AGAIN, keepsEarlierCalls, staysBehind } from "./reuse.js";
import { Planner } from "./site-plan.js";
import { judgeOwnGuard, judgeUnedited, ruleFor, verdict } from "./verdicts.js";

/** Other vendors switch thinking on without a budget, so that alone is no sign of Claude. */
function isOurs({ setting, flow }: ScannedSite, uses: Use[]): boolean {
  const budgeted =
    !!setting.budget ||
    !!setting.typed ||
    flow.touches.some(({ writes, path }) => writes && !path.length);
  const hasDefault = ({ defaultBudget, foreign, unconfirmed }: Dialect): boolean =>
    !!defaultBudget && !foreign && !unconfirmed;
  return (
    budgeted ||
    uses.some(
      ({ request, models }) => hasDefault(request.dialect) || models.members.some(takesAdaptive),
    )
  );
}

/** The condition that keeps a setting from new models does not take it out of a reused object. */
function lingers(request: Request): boolean {
  return (
    conditionsOf(request.slot).length > 0 &&
    (staysBehind(request.slot, "local") || keepsEarlierCalls(request))
  );
}

/** `barred` names the sites whose edits turned out to be unwritable, with the reason. */
export function assess(
  sites: ScannedSite[],
  barred: ReadonlyMap<ScannedSite, string>,
  run: Run,
): Assessment[] {
  const alternativesTo = alternativesAmong(sites);
  const usesOf = new Map<ScannedSite, Use[]>();
  const verdicts = new Map<ScannedSite, Verdict>();
  const pending = new Map<ScannedSite, Use[]>();
  const silenced = new Map<ScannedSite, string>();

  for (const site of sites) {
    try {
      refuel(site.requests.length);
      const arms = isManual(site.setting)
        ? armsOf(site).map((arm) => ({ ...arm, alternatives: alternativesTo(arm) }))
        : [];
      const written = site.requests.map((request) => {
        const unguarded =
          site.setting.type === "enabled" &&
          arms.some((arm) => arm.request === request && !arm.alternatives.length);
        return { site, request, models: resolveModels(site, request, unguarded, run) };
      });
      if (isManual(site.setting) && !isOurs(site, written)) continue;
      usesOf.set(site, written);
      if (!isManual(site.setting)) continue;
      const uses = written.map((use) => ({ ...use, models: movedModels(use.models, run) }));
      const settled = judgeOwnGuard(arms, written, run) ?? judgeUnedited(site, uses, run);
      if (settled?.outcome === "kept" && site.requests.some(lingers))
        verdicts.set(site, verdict("needs-review", USED_AGAIN, { rule: "unknown-model" }));
      else if (settled) verdicts.set(site, settled);
      else pending.set(site, uses);
      if (!settled && run.isSilenced(site, ruleFor(uses))) silenced.set(site, "it is suppressed");
    } catch (error) {
      if (!(error instanceof TooTangled)) throw error;
      usesOf.set(site, []);
      if (isManual(site.setting))
        verdicts.set(site, verdict("needs-review", error.message, { rule: "not-analysed" }));
    }
  }

  const companions = companionsAmong([...usesOf.keys()].filter(({ setting }) => isManual(setting)));
  const planner = new Planner(pending, new Map([...barred, ...silenced]), companions, run);
  for (const [site, planned] of planner.verdicts()) {
    verdicts.set(site, planned);
    if (planned.edits.length) usesOf.set(site, pending.get(site) ?? []);
  }
  const isAdaptive = (site: ScannedSite): boolean =>
    site.setting.type === "adaptive" ||
    (!!verdicts.get(site)?.edits.length && !verdicts.get(site)?.staysManual);
  const adaptiveNodes = new Set<Node>(
    sites.filter(isAdaptive).map(({ setting }) => unwrap(setting.node)),
  );

  return [...usesOf].map(([site, uses]) => {
    const own = verdicts.get(site);
    if (own && isAdaptive(site)) {
      refuel(site.requests.length);
      own.edits.push(
        ...site.requests
          .flatMap((request) => obsoleteBetas(request, (node) => adaptiveNodes.has(node)))
          .flatMap(({ edits }) => edits),
      );
    }
    return { site, uses, verdict: own, adaptiveNodes };
  });
}
