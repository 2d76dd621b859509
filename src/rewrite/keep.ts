/** Tells what is no site at all, and the sites that are right as they stand. */

import type { Route } from "../analysis/forward/route.js";
import { lookupOf } from "../analysis/idioms.js";
import { originsOf } from "../analysis/names/origin.js";
import { moduleOf, textOf } from "../analysis/names/program.js";
import { isIdle } from "../analysis/ownership.js";
import { scopeAround } from "../analysis/places.js";
import { keyOf } from "../languages/core/tree.js";
import {
  claudeMembers,
  membersOf,
  modelsOf,
  needOf,
  takesAdaptive,
} from "../scanner/models/models.js";
import { reroutesToNewer } from "../scanner/models/rerouted.js";
import { unclaimedModels } from "../scanner/models/unclaimed.js";
import type { ThinkingCase } from "../scanner/requests/cases.js";
import type { Run } from "../scanner/run.js";
import { isLost, presumedSends } from "../scanner/sites/lost.js";
import { entryOf } from "../scanner/sites/settings.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { handoffsOf } from "../scanner/sites/unknown-clients.js";
import { doing } from "../util/wording.js";
import { type Use, type Verdict, verdict } from "./assessment.js";

const PROVIDER_KEY = /^(anthropic|bedrock|amazonBedrock|providerOptions)$/;

/** Other vendors switch thinking on without a budget, so that alone is no sign of Claude. */
function hasBudget({ setting, flow }: ScannedSite, uses: Use[]): boolean {
  const isAddedLater = flow.touches.some(
    ({ key, writes, path }) =>
      writes && !path.length && (typeof key !== "string" || /budget/i.test(key)),
  );
  const hasDefault = ({ request: { dialect }, models }: Use): boolean =>
    (!!dialect.defaultBudget && !dialect.foreign && !dialect.unconfirmed) ||
    models.members.some(takesAdaptive);
  const isProvidersOption = (): boolean =>
    /providerOptions\W{1,5}anthropic/.test(textOf(scopeAround(setting.node)));
  return (
    !!setting.budgeted ||
    isAddedLater ||
    uses.some(hasDefault) ||
    (!uses.length && isProvidersOption())
  );
}

/** The callee is neither the project's, whose sends are all known, nor from a library that can be named. */
function endsInUnknownCode({ end }: Route): boolean {
  const origins = "call" in end ? originsOf(end.call.callee) : [];
  return origins.some(({ kind }) => kind === "unknown" || kind === "global");
}

/** Every copy of its record leaves it out, and nothing else comes of it. */
const isReplaced = ({ flow }: ScannedSite): boolean =>
  flow.drops.length > 0 && flow.routes.every(isIdle);

/** State or a schema in the project's own words, from which other code builds the real setting. */
function isOwnFormat(site: ScannedSite, uses: Use[], run: Run): boolean {
  const { setting, sends, escapes, flow } = site;
  if (lookupOf(setting.node)) return false;
  if (sends.size || uses.some(({ request }) => !request.dialect.unconfirmed)) return false;
  const isOnlyRead =
    flow.touches.some(({ path, writes }) => !path.length && !writes) && !escapes.length;
  const isOnlyCompared = escapes.length > 0 && escapes.every(({ end }) => end.kind === "compared");
  if (isOnlyRead || isOnlyCompared) return true;
  const budget = entryOf(setting.record, "budget_tokens");
  const isCamelCase = !!budget && keyOf(budget) === "budgetTokens" && !setting.record?.typeName;
  if (!isCamelCase && setting.node.kind !== "class") return false;
  const isForProvider = flow.routes.some(({ steps }) =>
    steps.some(({ path }) => path.some((key) => typeof key === "string" && PROVIDER_KEY.test(key))),
  );
  return (
    !isForProvider &&
    !escapes.some(endsInUnknownCode) &&
    !handoffsOf(site).length &&
    !presumedSends(site, run).presumed.length
  );
}

export function isSite(site: ScannedSite, uses: Use[], run: Run): boolean {
  if (site.failure) return !!site.setting.budgeted;
  return hasBudget(site, uses) && !isOwnFormat(site, uses, run);
}

export const needsChange = ({ request, models }: Use): boolean =>
  !request.dialect.convertsBudget && needOf(models) !== "nothing";

/** Whether what gets out of view could still reach a model that takes adaptive thinking. */
export function mayReachNewer(site: ScannedSite, uses: Use[], run: Run): boolean {
  const hasOwnModel = ({ steps }: Route): boolean =>
    uses.some(
      ({ request }) =>
        steps.some(({ node }) => node === request.root) ||
        (request.slot.parent && steps.some(({ node }) => node === request.slot.parent)),
    );
  if (!isLost(site)) return false;
  const { presumed } = presumedSends(site, run);
  const isClaudes = claudeMembers(membersOf(uses)).length > 0;
  const isHandedOn = site.escapes.length > 0 || !!moduleOf(site.setting.node).language.data;
  const mayBeSent = isHandedOn && site.sends.size + presumed.length > 0;
  if (isClaudes && mayBeSent && reroutesToNewer(site.setting.node, run)) return true;
  if (!site.escapes.every(hasOwnModel))
    return isClaudes && presumed.length + handoffsOf(site).length > 0;
  const mayBeNewer = ({ request }: ThinkingCase): boolean =>
    modelsOf(request, run).members.some(takesAdaptive) ||
    (isClaudes && unclaimedModels(request, run, ({ adaptive }) => adaptive === "ok").length > 0);
  return presumed.some(({ send, cases }) => !send.adapted && cases.some(mayBeNewer));
}

export function keptVerdict(site: ScannedSite, uses: Use[], run: Run): Verdict | undefined {
  if (isReplaced(site))
    return verdict("kept", "manual-only", "it is replaced before any request is sent");
  const isPlaced = [...site.sends.keys()].every((send) =>
    uses.some(({ request }) => request.send === send),
  );
  if (!uses.length || !isPlaced || uses.some(needsChange) || mayReachNewer(site, uses, run))
    return undefined;
  const converting = uses.find(({ request }) => request.dialect.convertsBudget)?.request.dialect;
  if (converting) {
    const reason = `${converting.name} sends adaptive thinking itself where a model takes it`;
    return verdict("kept", "library-converts", reason);
  }
  const members = membersOf(uses);
  const claude = claudeMembers(members);
  if (claude.length)
    return verdict("kept", "manual-only", `${doing(claude, "takes")} only manual thinking`);
  return members.length
    ? verdict("kept", "not-claude", `${doing(members, "is", "are")} not Claude`)
    : verdict("kept", "manual-only", "no model that takes adaptive thinking gets here");
}
