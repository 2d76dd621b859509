/** What lint rules may be sure of. A false alarm costs more than a missed one here. */

import type { Path } from "../dialects/dialect.js";
import type { Constant } from "../languages/core/forms.js";
import type { Model } from "../models/catalogue.js";
import { allHold } from "../analysis/evaluate/evaluate.js";
import { modelExpressions } from "./models/model-set.js";
import { supposing } from "./models/narrowing.js";
import { type Request, isWritten, written } from "./requests.js";
import { framesOn } from "../analysis/forward/route.js";
import type { Source } from "../analysis/backward/trace.js";
import type { Assessment, Use } from "../rewrite/assessment.js";
import { type ClaudeMember, claudeMembers } from "../rewrite/models.js";
import { conditionsForSlot } from "../rewrite/routes.js";
import { constantsAt } from "../rewrite/sources.js";

/** The site's requests that are sent as they stand after this run, by a client that is known. */
export function settledUses({ uses, verdict }: Assessment): Use[] {
  const settled = !verdict || verdict.outcome === "kept" || verdict.outcome === "migrated";
  return settled
    ? uses.filter(({ request }) => !request.dialect.unconfirmed && !request.dismantled)
    : [];
}

/** Those of them that name a Claude model, without which most rules have nothing to say. */
export function claudeUses(site: Assessment): Use[] {
  return settledUses(site).filter(({ models }) => claudeMembers(models.members).length);
}

/**
 * The models that fail the test and surely get this setting. Where only some of the set fail, a
 * condition that cannot be evaluated may be what keeps those away.
 */
export function modelsThat(
  { request, models }: Use,
  fails: (model: Model) => boolean,
): ClaudeMember[] {
  const failing = claudeMembers(models.members).filter(({ model }) => fails(model));
  if (!failing.length || (!models.open && failing.length === models.members.length)) return failing;
  const own = conditionsForSlot(request, request.route).filter(({ enforced }) => !enforced);
  return failing.filter(
    ({ id }) =>
      allHold(own, supposing(framesOn(request.route), modelExpressions(request), id)) === true,
  );
}

interface Fixed {
  value: Constant;
  source: Source;
}

/** The one value that the request always has under a path. */
export function fixedAt(request: Request, path: Path): Fixed | undefined {
  const [source, ...others] = written(request, path);
  if (!source || others.length || !isWritten(source)) return undefined;
  const [value, ...more] = constantsAt(source) ?? [];
  return value === undefined || more.length ? undefined : { value, source };
}

export function firstFixed(request: Request, paths: Path[] = []): Fixed | undefined {
  return paths.map((path) => fixedAt(request, path)).find(Boolean);
}
