/** When a slot holds the setting, and when that setting means thinking at all. */

import { isNothing, trace } from "../../analysis/backward/trace.js";
import { NOWHERE, framesOf } from "../../analysis/context.js";
import { type Condition, conditionsOf } from "../../analysis/control.js";
import { dependsOn, identitiesOf } from "../../analysis/evaluate/dependence.js";
import { allHold } from "../../analysis/evaluate/evaluate.js";
import { conditionsOn } from "../../analysis/forward/route.js";
import { inSameFunction, isReference } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import { allOf, not, source } from "../../edits/code.js";
import { writesLogic } from "../../edits/traits.js";
import type { Code } from "../../languages/core/edits.js";
import { unwrap } from "../../languages/core/tree.js";
import { settingAt } from "../../scanner/sites/settings.js";
import { budgetOptions } from "../levels/options.js";
import { decline } from "../obstacle.js";
import { type Attachment, isInline } from "./attachment.js";

function conditionCode({ test, holds }: Condition): Code {
  const bare = test.kind === "wrapper" && !test.role ? test.value : test;
  if (!holds && bare.kind === "not") return source(bare.value);
  return holds ? source(bare) : not(source(bare));
}

/** A test that the slot holds the site's setting; `undefined` if it always does. */
export function presenceTest(attachment: Attachment): Code | undefined {
  const { slot, site } = attachment;
  const refuse = (): never =>
    decline(
      "setting-indirect",
      "the request has it only on some paths, which cannot be told there",
      slot,
    );
  if (isInline(attachment)) {
    const own = conditionsOf(site.setting.node).slice(conditionsOf(slot).length);
    if (own.length && (!writesLogic(slot) || !own.every(({ test }) => isPure(test)))) refuse();
    return allOf(own.map(conditionCode));
  }
  const others = trace(slot.value, [], NOWHERE).filter(
    ({ node }) => settingAt(node) !== site.setting,
  );
  if (!others.length) return undefined;
  const isFalsy = others.every((one) => one.state !== "unknown" && isNothing(one));
  const bare = unwrap(slot.value);
  return isFalsy && isReference(bare) && isPure(bare) && writesLogic(slot)
    ? source(bare)
    : refuse();
}

/** Whether the budget may be 0, which means no thinking, with no test of the user's to say so. */
export function mayBeZero({ site: { setting }, uses }: Attachment): boolean {
  const { budget } = setting;
  return uses.some(({ request }) => {
    const context = framesOf(request.context);
    const options = budgetOptions(setting, request, true);
    const hasLevel = options.some(({ level }) => level);
    const isOpen = options.some(
      ({ amount, positive }) => amount === 0 || (amount === undefined && !positive && !hasLevel),
    );
    if (!budget || !isOpen) return false;
    const supposed = new Map(identitiesOf([{ node: budget, context }]).map((key) => [key, 0]));
    return allHold(conditionsOn(request.route), { ...context, supposed }) !== false;
  });
}

/** Whether the setting is built before it is known to be wanted, when its budget may be no number yet. */
export function isBuiltAhead({ site: { setting }, uses, slot }: Attachment): boolean {
  const { budget } = setting;
  const known = new Set(conditionsOf(setting.node));
  return uses.some(({ request }) => {
    const context = framesOf(request.context);
    const atSend = new Set(conditionsOf(request.root));
    return conditionsOn({ steps: request.route.steps, calls: new Map() }).some(
      (one) =>
        !known.has(one) &&
        (!atSend.has(one) ||
          !inSameFunction(slot, request.root) ||
          (budget && dependsOn(one.test, [{ node: budget, context }], context))),
    );
  });
}
