/** Whether a key of a request can be changed without changing any other request. */

import type { Assignment, Entry } from "../languages/core/forms.js";
import { conditionsOf, statementOf } from "../analysis/control.js";
import { flowOf } from "../analysis/forward/flow.js";
import type { Request } from "../scanner/requests.js";
import type { Route } from "../analysis/forward/route.js";
import type { Assessment } from "./assessment.js";
import { inSameModule, isAloneInBlock } from "./nodes.js";
import {
  conditionsBeyondRequest,
  isIdle,
  leadsInto,
  servesOtherRows,
  stepsFromSlot,
} from "./routes.js";

/** Whether a change to what this key is given would show in no other request. */
export function belongsOnlyTo(
  provider: Entry | Assignment,
  { uses }: { uses: { request: Request }[] },
): boolean {
  const isBesideSlot = ({ request: { slot } }: { request: Request }): boolean =>
    provider.parent === slot.parent && statementOf(provider) === statementOf(slot);
  if (uses.some(isBesideSlot)) return true;
  if (uses.some(({ request }) => servesOtherRows(provider, request))) return false;
  // Once the two values share a record, they go everywhere together.
  const joins = (route: Route, request: Request): boolean =>
    stepsFromSlot(request).some(({ node }) => leadsInto(route, request, node));
  return flowOf(provider.value).routes.every(
    (route) => isIdle(route) || uses.some(({ request }) => joins(route, request)),
  );
}

/** Whether a lint fix may change the key: the site is not kept, and the key is sent only with it. */
export function isEditable(
  provider: Entry | Assignment | undefined,
  site: Assessment,
): provider is Entry | Assignment {
  if (
    !provider ||
    site.verdict?.outcome === "kept" ||
    site.site.flow.overwrites.length > 0 ||
    !inSameModule(provider, site.site.anchor)
  )
    return false;
  const own = new Set(conditionsOf(provider));
  const always = site.uses.every(({ request }) =>
    conditionsBeyondRequest(request).every((one) => own.has(one)),
  );
  const alone = isAloneInBlock(provider);
  // A copy of the record may keep this key and replace the setting.
  const receivers = new Set(site.uses.map(({ request }) => request.receiver));
  const strays = flowOf(provider.value).routes.some(
    (route) => route.end.kind === "argument" && !isIdle(route) && !receivers.has(route.end.call),
  );
  return always && !alone && !strays && belongsOnlyTo(provider, site);
}
