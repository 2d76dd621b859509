/** Tells what is no site at all, and the sites that are right as they stand. */

import type { Condition } from "../analysis/control.js";
import type { Node } from "../languages/core/forms.js";
import { dependsOn } from "../analysis/evaluate/dependence.js";
import { type Route, conditionsOn, framesOn } from "../analysis/forward/route.js";
import { dottedName, lookupOf } from "../analysis/idioms.js";
import { textOf } from "../analysis/names/program.js";
import { scopeAround } from "../analysis/places.js";
import { keyOf } from "../languages/core/tree.js";
import { modelExpressions } from "../scanner/models/model-set.js";
import {
  claudeMembers,
  membersOf,
  modelsOf,
  needOf,
  takesAdaptive,
} from "../scanner/models/models.js";
import type { Run } from "../scanner/run.js";
import { handoffsOf, presumedSends } from "../scanner/sites/lost.js";
import { entryOf } from "../scanner/sites/settings.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { doing } from "../util/wording.js";
import { type Use, type Verdict, verdict } from "./assessment.js";

const PROVIDER_KEY = /^(anthropic|bedrock|amazonBedrock|providerOptions)$/;

const MAY_SEND = /option|provider|request|chat|generat|complet|model|send|ask|llm/i;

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

/** State or a schema in the project's own words, from which other code builds the real setting. */
function isOwnFormat(site: ScannedSite, uses: Use[], run: Run): boolean {
  const { setting, sends, escapes, flow } = site;
  if (lookupOf(setting.node)) return false;
  if (sends.size || uses.some(({ request }) => !request.dialect.unconfirmed)) return false;
  const isOnlyRead = flow.touches.some(({ path }) => !path.length) && !escapes.length;
  if (isOnlyRead || flow.routes.every(({ end }) => end.kind === "compared")) return true;
  const budget = entryOf(setting.record, "budget_tokens");
  const isCamelCase = !!budget && keyOf(budget) === "budgetTokens" && !setting.record?.typeName;
  if (!isCamelCase && setting.node.kind !== "class") return false;
  const isForProvider = flow.routes.some(({ steps }) =>
    steps.some(({ path }) => path.some((key) => typeof key === "string" && PROVIDER_KEY.test(key))),
  );
  const isPassedOn = escapes.some(
    ({ end }) => "call" in end && MAY_SEND.test(dottedName(end.call.callee)),
  );
  return (
    !isForProvider &&
    !isPassedOn &&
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
function mayReachNewer(site: ScannedSite, uses: Use[], run: Run): boolean {
  const hasOwnModel = ({ steps }: Route): boolean =>
    uses.some(
      ({ request }) =>
        steps.some(({ node }) => node === request.root) ||
        (request.slot.parent && steps.some(({ node }) => node === request.slot.parent)),
    );
  const isOut = site.escapes.length > 0 || !site.sends.size;
  if (!isOut) return false;
  const { presumed } = presumedSends(site, run);
  if (!site.escapes.every(hasOwnModel))
    return (
      claudeMembers(membersOf(uses)).length > 0 && presumed.length + handoffsOf(site).length > 0
    );
  return presumed.some(
    ({ send, cases }) =>
      !send.adapted &&
      cases.some(({ request }) => modelsOf(request, run).members.some(takesAdaptive)),
  );
}

export function keptVerdict(site: ScannedSite, uses: Use[], run: Run): Verdict | undefined {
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

/** The id in `[model, "…"]`. */
const isFallback = ({ parent }: Node): boolean =>
  parent?.kind === "list" && parent.items.some(({ kind }) => kind !== "literal");

/** Whether a request gets a newer model that the user's test never saw, as a retry's fallback does. */
export function escapesItsGuard(uses: Use[]): boolean {
  const all = new Set(
    uses.flatMap(({ request }) => modelExpressions(request).map(({ node }) => node)),
  );
  return uses.some(({ request, models }) => {
    const subjects = modelExpressions(request);
    const isOwn =
      all.size > subjects.length || subjects.every(({ node }) => node.kind === "literal");
    const isNewer =
      !models.open && models.members.some(({ model }) => model?.enabled === "rejected");
    const isTested = ({ test }: Condition): boolean =>
      dependsOn(test, subjects, framesOn(request.route));
    const hasFallback = models.members.some(
      ({ model, source }) => model?.enabled === "rejected" && source && isFallback(source.node),
    );
    const mayEscape = (isOwn && isNewer) || hasFallback;
    return mayEscape && subjects.length > 0 && !conditionsOn(request.route).some(isTested);
  });
}
