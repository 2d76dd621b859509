/** When a slot holds the setting, and when that setting means thinking at all. */

import { isNothing, trace } from "../../analysis/backward/trace.js";
import { NOWHERE, framesOf } from "../../analysis/context.js";
import { type Condition, conditionsOf } from "../../analysis/control.js";
import { dependsOn } from "../../analysis/evaluate/dependence.js";
import { conditionsOn } from "../../analysis/forward/route.js";
import { isReference } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import { allOf, not, source } from "../../edits/code.js";
import { writesLogic } from "../../edits/traits.js";
import type { Code } from "../../languages/core/edits.js";
import { unwrap } from "../../languages/core/tree.js";
import { settingAt } from "../../scanner/sites/settings.js";
import { budgetOptions } from "../levels.js";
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
    return !conditionsOn(request.route).some(({ test }) =>
      dependsOn(test, [{ node: budget, context }], context),
    );
  });
}
