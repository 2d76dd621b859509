/** A branch settles one setting, and leaves the other requests on its model as they are. */

import { type Source, providerOf } from "../../analysis/backward/trace.js";
import { refuel } from "../../analysis/fuel.js";
import { partsOfCode } from "../../edits/code-parts.js";
import type { Edit } from "../../languages/core/edits.js";
import { SAMPLING_KEYS } from "../../models/sampling.js";
import { casesOf, thinkingCases } from "../../scanner/requests/cases.js";
import type { Request } from "../../scanner/requests/request.js";
import type { Send } from "../../scanner/sends/send.js";
import { groupBy } from "../../util/group-by.js";
import { memo } from "../../util/memo.js";
import { Declined, attempt } from "../obstacle.js";
import type { Examined, Plan } from "../plan.js";

interface Risk {
  disables: boolean;
  sampling: Source[];
}

function riskIn(request: Request): Risk[] {
  const disables = thinkingCases(request).some(({ type }) => type === "disabled");
  const paths = disables ? [] : SAMPLING_KEYS.flatMap((key) => request.dialect.sampling[key]);
  const sampling = paths.flatMap((path) => casesOf(request, path)).map(({ source }) => source);
  return disables || sampling.length ? [{ disables, sampling }] : [];
}

/** What may be rejected beside each site, and the sends of which that could not be told. */
const risksIn = memo((plan: Plan) => {
  const untold = new Set<Send | undefined>();
  const shared = plan.requests.flatMap((request) => {
    if (request.send?.adapted) return [];
    refuel();
    const found = attempt(() =>
      riskIn(request).flatMap((risk) =>
        plan.sitesSharingModel(request).map((site) => ({ site, risk })),
      ),
    );
    if (!(found instanceof Declined)) return found;
    untold.add(request.send);
    return [];
  });
  return { bySite: groupBy(shared, ({ site }) => site), untold };
});

/** Whether a request that shares the site's model could still be rejected after the edits. */
export function needsAdapterBeside(site: Examined, edits: Edit[], plan: Plan): boolean {
  const { bySite, untold } = risksIn(plan);
  const branched = new Set(partsOfCode(edits).sources);
  const isLeft = (source: Source): boolean =>
    !branched.has(source.node) && !branched.has(providerOf(source) ?? source.node);
  return (
    [...site.site.sends.keys()].some((send) => untold.has(send)) ||
    !!bySite.get(site)?.some(({ risk }) => risk.disables || risk.sampling.some(isLeft))
  );
}
