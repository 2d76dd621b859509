/** A branch settles one setting, and leaves the other requests on its model as they are. */

import { providerOf } from "../../analysis/backward/trace.js";
import { refuel } from "../../analysis/fuel.js";
import { partsOfCode } from "../../edits/code-parts.js";
import type { Edit } from "../../languages/core/edits.js";
import { SAMPLING_KEYS } from "../../models/sampling.js";
import { casesOf, thinkingCases } from "../../scanner/requests/cases.js";
import type { Request } from "../../scanner/requests/request.js";
import { Declined, attempt } from "../obstacle.js";
import type { Examined, Plan } from "../plan.js";

/** Whether a request that shares the site's model could still be rejected after the edits. */
export function needsAdapterBeside(site: Examined, edits: Edit[], plan: Plan): boolean {
  const branched = new Set(partsOfCode(edits).sources);
  const mayBeRejected = (request: Request): boolean =>
    thinkingCases(request).some(({ type }) => type === "disabled") ||
    SAMPLING_KEYS.flatMap((key) => request.dialect.sampling[key])
      .flatMap((path) => casesOf(request, path))
      .some(
        ({ source }) =>
          !branched.has(source.node) && !branched.has(providerOf(source) ?? source.node),
      );
  return plan.requests.some((request) => {
    refuel();
    const result = attempt(
      () =>
        !request.send?.adapted &&
        mayBeRejected(request) &&
        plan.sitesSharingModel(request).includes(site),
    );
    return result === true || (result instanceof Declined && site.site.sends.has(request.send!));
  });
}
