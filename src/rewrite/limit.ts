/** Keeps the output limit that is sent, for libraries that add the budget to it. */

import type { Code } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import { literalValue, unwrap } from "../languages/core/tree.js";
import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { dottedName } from "../analysis/idioms.js";
import { isPure } from "../analysis/purity.js";
import { isWritten } from "../scanner/requests.js";
import { type Source, isNothing, providerOf } from "../analysis/backward/trace.js";
import { isDeclaredNumber, isOptionalParameter, isRuledOut } from "../analysis/names/types.js";
import { Declined } from "./assessment.js";
import { type Attachment, type Draft, type SentAt, writtenIn } from "./attachment.js";
import { choose, entry, membersWhen, source, value } from "../edits/code.js";
import { type BudgetReader, budgetAt } from "./effort-from-budget.js";
import { inSameModule } from "./nodes.js";
import { belongsOnlyTo } from "./ownership.js";
import { originsOf } from "./sources.js";

const CANNOT_MOVE =
  "this library adds the budget to the output limit, and the budget cannot be moved into that limit here";

function isNumber(limit: Source): boolean {
  return originsOf(limit).every((one) => {
    if (isNothing(one)) return false;
    if (one.state === "value" || /^(Math\.\w+|Number|parseInt)$/.test(dottedName(one.node)))
      return true;
    return !isOptionalParameter(one) && isDeclaredNumber(one);
  });
}

export function keepLimit(
  attachment: Attachment,
  draft: Draft,
  sentAt: SentAt,
  readBudget?: BudgetReader,
): void {
  const { dialect, uses, slot } = attachment;
  if (!dialect.addsBudgetToLimit) return;
  const amounts = new Set(
    uses.flatMap(({ site, request }) =>
      site.setting.budget
        ? (constantsOf(site.setting.budget, request.context) ?? [undefined])
        : [dialect.defaultBudget],
    ),
  );
  const [amount] = amounts.size === 1 ? amounts : [];
  const sum = (base: Code, baseAmount: unknown, place: Node): Code => {
    const written = uses[0]?.site.setting.budget;
    const plain = typeof amount === "number" && (!written || unwrap(written).kind === "literal");
    if (plain && typeof baseAmount === "number") return value(baseAmount + amount);
    const budget =
      readBudget?.(place) ??
      budgetAt(place, attachment) ??
      (typeof amount === "number" ? value(amount) : undefined);
    if (!budget) throw new Declined(CANNOT_MOVE);
    return { kind: "binary", operator: "+", left: base, right: budget };
  };

  const sources = writtenIn(attachment, ({ limit = [] }) => limit);
  const limits = sources.filter(isWritten);
  if (sources.some((one) => one.state === "unknown" && !isRuledOut(one)))
    throw new Declined(CANNOT_MOVE);
  for (const limit of limits) {
    const provider = providerOf(limit);
    if (
      !provider ||
      !inSameModule(provider, slot) ||
      !(isNumber(limit) || isPure(provider.value)) ||
      !belongsOnlyTo(provider, attachment)
    )
      throw new Declined(CANNOT_MOVE);
    const old = source(provider.value);
    const total = sum(old, literalValue(provider.value), provider);
    // A limit that is not given stays so.
    const kept: Code = isNumber(limit)
      ? total
      : { kind: "binary", operator: "and", left: old, right: total };
    draft.edits.push({
      kind: "replace",
      node: provider.value,
      code: choose(sentAt(provider), kept, old),
    });
  }

  const { limitWhenUnset } = dialect;
  const key = dialect.limit?.[0]?.[0] ?? "";
  if (limits.length || limitWhenUnset === undefined) return;
  for (const root of new Set(uses.map(({ request }) => request.root))) {
    if (root.kind !== "record" || !inSameModule(root, slot)) throw new Declined(CANNOT_MOVE);
    const members = membersWhen(sentAt(root), [
      entry(key, sum(value(limitWhenUnset), limitWhenUnset, root)),
    ]);
    draft.edits.push({ kind: "add", record: root, after: root.members[0], members });
  }
}
