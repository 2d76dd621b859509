/** Rewrites one attachment. The parts of the request each have a module; this one orders them. */

import type { Edit } from "../languages/core/edits.js";
import type { Entry } from "../languages/core/forms.js";
import { isWithin, keyOf, unwrap } from "../languages/core/tree.js";
import type { Effort } from "../models/effort.js";
import { calleeOf, callersOf } from "../analysis/names/calls.js";
import { isPure } from "../analysis/purity.js";
import type { Request } from "../scanner/requests.js";
import { Declined, attempt } from "./assessment.js";
import {
  type Attachment,
  Draft,
  type SentAt,
  isDirect,
  isInline,
  slotConditions,
} from "./attachment.js";
import { allOf } from "../edits/code.js";
import { chooseEffort, givenEffort } from "./effort-choice.js";
import type { BudgetReader } from "./effort-from-budget.js";
import { placeEffort } from "./effort-place.js";
import { EffortWriter } from "./effort-writer.js";
import { isEffortSet } from "./existing-effort.js";
import { expressConditions } from "./express.js";
import { Guard } from "./guard.js";
import { keepLimit } from "./limit.js";
import { checkObstacles, checkRewritable, isRelayed } from "./obstacles.js";
import { followOverwrites } from "./overwrites.js";
import { servesOtherRows } from "./routes.js";
import { SamplingRemover } from "./sampling.js";
import { adaptiveCopy, displayFor, rewriteInPlace } from "./setting.js";
import { writeAtSlot } from "./slot-edits.js";
import { SlotValue, VARYING_TYPE } from "./slot-value.js";
import { writesLogic } from "./traits.js";

export interface Rewrite {
  edits: Edit[];
  why: string;
  effort?: Effort;
  addsDisplay: boolean;
  /** The sites' own settings become adaptive, as against a copy being made at the slot. */
  inPlace: boolean;
}

/**
 * `in place` turns the setting itself adaptive. `copy` leaves it and builds the adaptive form at
 * the slot, and `read` also takes the budget from the setting at run time.
 */
type Way = "in place" | "copy" | "read";

/** `rewritten` are the requests, at any slot, that will surely be adaptive. */
export function rewrite(attachment: Attachment, rewritten: Request[]): Rewrite {
  checkObstacles(attachment);
  const { guarded, sites, slot } = attachment;
  if (!guarded && isRelayed(attachment)) {
    throw new Declined(
      "it is handed on inside a record that has no place for effort; give effort a place there",
    );
  }
  const draftIn = (way: Way): Rewrite => {
    if (way === "in place") for (const site of sites) checkRewritable(site, rewritten);
    return draftRewrite(attachment, way);
  };
  const copies: Way[] = isDirect(attachment) ? ["copy"] : ["copy", "read"];
  const mayCopy = !isInline(attachment) && writesLogic(slot);
  if (!guarded && sites.some(({ setting }) => setting.type === "varying"))
    throw new Declined(VARYING_TYPE);
  const ways: Way[] = guarded ? [] : ["in place"];
  if (guarded || mayCopy) ways.push(...copies);
  for (const way of ways) {
    const result = attempt(() => draftIn(way));
    if (result) return result;
  }
  // The most natural way gives the reason that is most use to a reader.
  if (!guarded) return draftIn("in place");
  return draftIn(isDirect(attachment) ? "copy" : "read");
}

function draftRewrite(attachment: Attachment, way: Way): Rewrite {
  const { sites, guarded } = attachment;
  const draft = new Draft();
  const slotValue = new SlotValue(attachment, draft);
  const guard = guarded ? new Guard(attachment, draft) : undefined;
  const readBudget: BudgetReader | undefined =
    way === "read" ? (place) => slotValue.budget(place) : undefined;
  // Without a guard, a copy needs a test that keeps the manual setting in use and in plain sight.
  const unguardedCopy = way === "copy" && !guarded && !isInline(attachment);
  const narrows = way === "read" || (unguardedCopy && !isDispensable(attachment, slotValue));
  const sentAt = testOfSending(attachment, (place) =>
    allOf([
      slotValue.holdsSite(place, way === "in place" ? "adaptive" : "enabled", narrows),
      guard?.testAt(place),
    ]),
  );

  const choice = isEffortSet(attachment) ? undefined : chooseEffort(attachment, readBudget);
  if (choice) placeEffort(new EffortWriter(attachment, draft, sentAt, choice));
  const sampling = new SamplingRemover(attachment, draft, sentAt);
  sampling.remove();
  keepLimit(attachment, draft, sentAt, readBudget);
  followOverwrites(attachment, draft, sampling.removed.length > 0, !!choice);

  if (way === "in place") for (const site of sites) rewriteInPlace(site, attachment, draft);
  writeAtSlot(
    attachment,
    draft,
    sentAt,
    way === "in place" ? undefined : adaptiveCopy(attachment, draft),
  );

  const dropped = sampling.removed.length
    ? `; ${[...new Set(sampling.removed)].join(" and ")} left out`
    : "";
  return {
    edits: draft.edits,
    why: (choice?.why ?? "the effort that is already set stays") + dropped,
    effort: choice?.level,
    addsDisplay: !!displayFor(attachment),
    inPlace: way === "in place",
  };
}

/** For a setting that is adaptive already: its stray budget or effort becomes the request's effort. */
export function moveEffortOut(
  attachment: Attachment,
  strays: Entry[],
  requests: Request[],
): Edit[] {
  const { sites, context } = attachment;
  checkObstacles(attachment);
  for (const site of sites) checkRewritable(site, requests);
  const draft = new Draft();
  const slotValue = new SlotValue(attachment, draft);
  const sentAt = testOfSending(attachment, (place) => slotValue.holdsSite(place, "adaptive"));
  const own = strays.find((stray) => keyOf(stray) === "effort")?.value;
  if (!isEffortSet(attachment)) {
    const choice = own ? givenEffort({ node: own, context }, attachment) : chooseEffort(attachment);
    placeEffort(new EffortWriter(attachment, draft, sentAt, choice));
  }
  if (draft.inside.length) throw new Declined("its effort belongs inside it");
  draft.edits.push(...strays.map((node): Edit => ({ kind: "remove", node })));
  writeAtSlot(attachment, draft, sentAt);
  return draft.edits;
}

/** Elsewhere than at the slot, the conditions that lead to the slot must hold too. */
function testOfSending(attachment: Attachment, own: SentAt): SentAt {
  const { slot, context, uses } = attachment;
  return (place) => {
    if (uses.some(({ request }) => servesOtherRows(place, request)))
      throw new Declined("it is in one row of a table, and the request would change for every row");
    return allOf([
      isWithin(place, slot)
        ? undefined
        : expressConditions(slotConditions(attachment), place, context),
      own(place),
    ]);
  };
}

/** Whether the slot can stop using its value: others go on using that, or it goes as a leftover. */
function isDispensable({ slot, sites, uses }: Attachment, slotValue: SlotValue): boolean {
  const othersRemain = sites.every(({ requests }) =>
    requests.some((request) => !uses.some((use) => use.request === request)),
  );
  const value = unwrap(slot.value);
  const helper = value.kind === "call" ? calleeOf(value) : undefined;
  return (
    slotValue.isAlwaysManual && isPure(value) && (helper ? callersOf(helper).closed : othersRemain)
  );
}
