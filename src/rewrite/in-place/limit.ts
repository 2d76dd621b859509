/** Keeps the output limit that is sent, for libraries that add the budget to it. */

import { type Source, isNothing, providerOf } from "../../analysis/backward/trace.js";
import { conditionsOf, statementOf } from "../../analysis/control.js";
import { constantsOf } from "../../analysis/evaluate/evaluate.js";
import { convertedValue, dottedName } from "../../analysis/idioms.js";
import {
  declaredShapes,
  isDeclaredNumber,
  isOptionalParameter,
} from "../../analysis/names/types.js";
import { isPure } from "../../analysis/purity.js";
import { choose, entry, membersWhen, source, value } from "../../edits/code.js";
import type { Code } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import { literalValue, unwrap } from "../../languages/core/tree.js";
import { optionDefaults } from "../../scanner/models/options.js";
import { isPinnedAtLeast, oldPinAt } from "../../scanner/pins.js";
import { isWritten, written } from "../../scanner/requests/request.js";
import { isOutOfView, valuesAt } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import type { Use } from "../assessment.js";
import { decline } from "../obstacle.js";
import {
  type Attachment,
  type Draft,
  goesOnlyWithSite,
  isInline,
  writtenIn,
} from "./attachment.js";

function refuse(at: Node): never {
  const message = "the library adds the budget to the output limit, and that sum cannot be written";
  return decline(
    "limit-changes",
    message,
    at,
    "Add the budget to the limit of the adaptive request.",
  );
}

function isNumber(limit: Source): boolean {
  return valuesAt(limit).every((one) => {
    if (isNothing(one)) return false;
    if (one.state === "value" || /^(Math\.\w+|Number|parseInt)$/.test(dottedName(one.node)))
      return true;
    return !isOptionalParameter(one) && isDeclaredNumber(one);
  });
}

function plusBudget(base: Code, amount: unknown, place: Node, attachment: Attachment): Code {
  const { site, uses, dialect, slot } = attachment;
  const { budget } = site.setting;
  const amounts = new Set(
    uses.flatMap(({ request }) =>
      budget ? (constantsOf(budget, request.context) ?? [undefined]) : [dialect.defaultBudget],
    ),
  );
  const [tokens] = amounts.size === 1 ? amounts : [];
  const isPlain = typeof tokens === "number" && (!budget || unwrap(budget).kind === "literal");
  if (isPlain && typeof amount === "number") return value(amount + tokens);
  const isAtHand =
    budget && isPure(budget) && isInline(attachment) && statementOf(place) === statementOf(slot);
  if (!isAtHand && typeof tokens !== "number") refuse(place);
  return {
    kind: "binary",
    operator: "+",
    left: base,
    right: isAtHand ? source(budget) : value(tokens),
  };
}

function addsBudget({ dialect, models, slot }: Attachment): boolean {
  const { library, ignoresBudget, addsBudgetToLimit = false } = dialect;
  if (!library || !ignoresBudget) return addsBudgetToLimit;
  const isAtLeast = (version: string): boolean => isPinnedAtLeast(slot, library, version);
  const ignored = models.filter((model) => ignoresBudget(model, isAtLeast));
  if (ignored.length && ignored.length < models.length) refuse(slot);
  return !ignored.length;
}

/** Whether the pins allow both a release that adds the budget for one of the models, and one that does not. */
export function mayRaiseLimit({ request, models }: Use, { policy }: Run): boolean {
  const { library, ignoresBudget, limit = [] } = request.dialect;
  if (!library || !ignoresBudget) return false;
  const is = (version: string): boolean => isPinnedAtLeast(request.root, library, version);
  const mayBe = (version: string): boolean =>
    !oldPinAt(request.root, { ...library, since: { adaptive: [version] } });
  const possible = models.open
    ? policy.catalogue.models
    : models.members.flatMap(({ model }) => model ?? []);
  return (
    possible.some((model) => ignoresBudget(model, mayBe) && !ignoresBudget(model, is)) &&
    limit.some((key) => written(request, key).some((one) => isWritten(one) || isOutOfView(one)))
  );
}

/** One limit serves each provider that the call has options for, and each adds its own budget. */
function hasOtherProvidersSetting({ request }: Use): boolean {
  const { send, dialect } = request;
  const own = written(request, dialect.thinking).map(({ node }) => node);
  return !!send?.dialects.some(({ thinking, addsBudgetToLimit }) =>
    written(request, thinking).some(
      (one) => addsBudgetToLimit && isWritten(one) && !own.includes(one.node),
    ),
  );
}

/** A value from out of view is known to be there by its conversion, its type or its default. */
function isAmount(source: Source): boolean {
  if (source.state !== "unknown") return !isNothing(source);
  const isConverted = source.trail.some((step) => step.kind === "call" && convertedValue(step));
  const shapes = declaredShapes(source);
  const isDeclared = !!shapes?.length && shapes.every(({ kind }) => kind !== "literal");
  const hasDefault = optionDefaults(source).some(
    ({ node }) => node.kind === "literal" && typeof node.value === "number",
  );
  return isConverted || isDeclared || hasDefault;
}

export function keepLimit(attachment: Attachment, draft: Draft): void {
  const { dialect, uses, slot } = attachment;
  const { limitWhenUnset } = dialect;
  const sources = writtenIn(attachment, ({ limit = [] }) => limit);
  const isLimited = sources.some((one) => isWritten(one) || isOutOfView(one));
  const addsBudgetToLimit = isLimited && addsBudget(attachment);
  if (!addsBudgetToLimit && limitWhenUnset === undefined) return;
  const limits = sources.filter(isWritten);
  const unseen = sources.find(isOutOfView);
  if (unseen) refuse(unseen.node);
  if (addsBudgetToLimit && uses.some(hasOtherProvidersSetting)) refuse(slot);

  for (const limit of addsBudgetToLimit ? limits : []) {
    const provider = providerOf(limit);
    if (!provider || !isNumber(limit) || !goesOnlyWithSite(provider, attachment))
      refuse(limit.node);
    if (draft.test && (statementOf(provider) !== statementOf(slot) || !isPure(provider.value)))
      refuse(provider);
    const old = source(provider.value);
    const total = plusBudget(old, literalValue(provider.value), provider, attachment);
    draft.edits.push({
      kind: "replace",
      node: provider.value,
      code: choose(draft.test, total, old),
    });
  }

  if (limitWhenUnset === undefined) return;
  const isAlwaysSet = (dialect.limit ?? []).some((path) =>
    writtenIn(attachment, () => [path]).every(
      (one) => isWritten(one) && valuesAt(one).every(isAmount),
    ),
  );
  if (isAlwaysSet) return;
  if (limits[0]) refuse(limits[0].node);
  const [path = []] = dialect.limit ?? [];
  const key = path.at(-1) ?? "";
  const total = plusBudget(value(limitWhenUnset), limitWhenUnset, slot, attachment);
  if (dialect.thinking.length === path.length) return void draft.beside.push({ key, value: total });
  const [
    {
      request: { root },
    },
  ] = uses;
  const isWhole = root.kind === "record" && statementOf(root) === statementOf(slot);
  if (!isWhole || conditionsOf(slot).length > conditionsOf(root).length) refuse(root);
  const members = membersWhen(draft.test, [entry(key, total)]);
  draft.edits.push({ kind: "add", record: root, after: root.members[0], members });
}
