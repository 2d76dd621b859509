/** Rewrites a site in place. The parts of the request each have a module; this one orders them. */

import { isPure } from "../../analysis/purity.js";
import { allOf, choose, entry, record, source, value } from "../../edits/code.js";
import { findOrphan, isLeftOver } from "../../edits/leftovers.js";
import { writesLogic } from "../../edits/traits.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import type { Effort } from "../../models/effort.js";
import { oldPinAt } from "../../scanner/pins.js";
import type { Note } from "../../results.js";
import { takesAdaptive } from "../../scanner/models/models.js";
import type { Run } from "../../scanner/run.js";
import type { ScannedSite } from "../../scanner/sites/sites.js";
import { groupBy } from "../../util/group-by.js";
import { isNonEmpty } from "../../util/non-empty.js";
import type { Use } from "../assessment.js";
import { fileHidingNames } from "../hidden-names.js";
import { needsChange } from "../keep.js";
import { budgetOptions } from "../levels/options.js";
import { Declined, type Obstacle, attempt, attemptAll, decline } from "../obstacle.js";
import { readFixes, unfixableReads } from "../replies/unfixable.js";
import { type Attachment, Draft, attach, isDirect, isInline } from "./attachment.js";
import { checkTypes } from "./declared-types.js";
import { chooseEffort, needsExactStrings } from "./effort-choice.js";
import { isEffortSet, placeEffort } from "./effort-place.js";
import { keepLimit } from "./limit.js";
import { isBuiltAhead, mayBeZero, presenceTest } from "./presence.js";
import { checkExclusive, checkRequests } from "./proof.js";
import { removeSampling } from "./sampling.js";
import { SUMMARIZED, adaptiveCopy, checkSetting, rewriteInPlace } from "./setting.js";
import { writeAtSlot } from "./slot.js";

export interface Rewrite {
  edits: Edit[];
  why: string;
  effort?: Effort;
  notes: Note[];
  /** The slots that no longer send a budget. */
  adaptiveAt: Node[];
}

/** The obstacle, if a client of these requests is pinned below the feature. */
export function oldPinFor(
  feature: "adaptive" | "display" | "xhigh",
  { uses, site, run }: Attachment,
): Obstacle | undefined {
  if (run.isSilenced("sdk-too-old", [site.anchor])) return undefined;
  for (const { request } of uses) {
    const pin = oldPinAt(request.root, request.dialect.library, feature);
    if (!pin) continue;
    const message = `${pin.library} is pinned to ${pin.pinned}, and the edit needs ${pin.needed}`;
    return { code: "sdk-too-old", message, pin };
  }
  return undefined;
}

/** A request that works today must not start to get replies that its reader cannot take. */
function keepReplies({ uses, run }: Attachment, draft: Draft): void {
  const working = uses.filter(
    ({ models }) =>
      models.open ||
      models.members.some((one) => takesAdaptive(one) && one.model?.enabled !== "rejected"),
  );
  const obstacles = working.flatMap(({ request }) => unfixableReads(request.send, run));
  if (obstacles.length) throw new Declined(obstacles);
  draft.edits.push(...working.flatMap(({ request }) => readFixes(request.send, run)));
}

function checkNamesFree({ site: { setting }, run: { project } }: Attachment): void {
  const other = fileHidingNames(setting.typed?.spelling, setting.node);
  if (other)
    decline(
      "unwritable",
      `${project.displayPath(other)} has a type with the name of one of the SDK's`,
      setting.node,
    );
}

/** Drafts all of the adaptive form but the setting itself, or throws with every obstacle. */
export function draftAround(
  attachment: Attachment,
  draft: Draft,
  display: boolean,
): Pick<Rewrite, "why" | "effort"> {
  const result: Pick<Rewrite, "why" | "effort"> = { why: "the effort that is already set stays" };
  attemptAll([
    () => checkRequests(attachment),
    () => checkSetting(attachment.site.setting),
    () => checkTypes(attachment, display),
    () => checkNamesFree(attachment),
    () => keepReplies(attachment, draft),
    () => {
      if (isEffortSet(attachment)) return;
      const lacksTop = !!oldPinFor("xhigh", attachment);
      const models = attachment.models.map((model) =>
        lacksTop
          ? { ...model, effortLevels: model.effortLevels.filter((level) => level !== "xhigh") }
          : model,
      );
      const choice = chooseEffort({ ...attachment, models });
      if (!choice.level && isBuiltAhead(attachment))
        decline(
          "effort-unplaced",
          "it is built before its budget is known to be set",
          attachment.slot,
        );
      Object.assign(result, { why: choice.why, effort: choice.level });
      placeEffort(attachment, draft, choice);
    },
    () => {
      const removed = removeSampling(attachment, draft);
      if (removed.length) result.why += `; ${removed.join(" and ")} left out`;
    },
    () => keepLimit(attachment, draft),
    () => {
      const pin = oldPinFor("adaptive", attachment);
      if (pin) throw new Declined([pin]);
    },
  ]);
  return result;
}

/** A budget of 0 means no thinking, so the adaptive form needs a test of it. */
function zeroTest(attachment: Attachment): Code | undefined {
  const { site, models, slot, dialect } = attachment;
  const { budget } = site.setting;
  // Where thinking cannot be turned off, the effort that stands in for 0 is the lowest anyway.
  const alwaysThinks = models.every(({ disabled }) => disabled === "rejected");
  const isWrittenZero = ({ request }: Use): boolean =>
    budgetOptions(site.setting, request, true).some(({ amount }) => amount === 0);
  const isLowest =
    alwaysThinks &&
    (attachment.run.policy.effort ?? "low") === "low" &&
    !attachment.uses.some(isWrittenZero);
  if (!budget || !mayBeZero(attachment) || isLowest) return undefined;
  // A key that later code adds would land in the disabled setting too.
  const isAddedTo = site.flow.touches.some(({ path, writes }) => writes && !path.length);
  const isWritable =
    !isAddedTo &&
    isDirect(attachment) &&
    writesLogic(slot) &&
    isPure(budget) &&
    !dialect.typed &&
    !isBuiltAhead(attachment);
  if (!isWritable || models.some(({ disabled }) => disabled === "rejected"))
    decline(
      "setting-indirect",
      "its budget may be 0, which means no thinking",
      budget,
      "Set thinking only when the budget is above 0.",
    );
  return { kind: "binary", operator: ">", left: source(budget), right: value(0) };
}

export function checkNoOrphans(edits: Edit[]): void {
  const orphan = findOrphan(edits);
  if (orphan)
    decline("unwritable", `the edit would leave ${orphan.name} unused`, orphan.definitions[0]);
}

function rewriteAt(
  attachment: Attachment,
  display: boolean,
  isShared: boolean,
): Omit<Rewrite, "notes" | "adaptiveAt"> {
  const { slot, site } = attachment;
  const draft = new Draft();
  const [present, nonZero] = [presenceTest(attachment), zeroTest(attachment)];
  draft.test = allOf([present, nonZero]);
  if (isShared && (draft.test || isInline(attachment) || !writesLogic(slot) || !isPure(slot.value)))
    decline("setting-indirect", "it is shared with a request that keeps manual thinking", slot);
  const result = draftAround(attachment, draft, display);
  let adaptive = isShared || nonZero ? adaptiveCopy(attachment, draft, display) : undefined;
  if (!adaptive) rewriteInPlace(attachment, draft, display);
  else if (nonZero) {
    const disabled = value("disabled", undefined, needsExactStrings(site.setting));
    adaptive = choose(nonZero, adaptive, record([entry("type", disabled)]));
  }
  writeAtSlot(attachment, draft, adaptive);
  return { ...result, edits: draft.edits };
}

/** Throws `Declined`. The models of the uses that need a change must all take adaptive thinking. */
export function rewrite(site: ScannedSite, uses: Use[], run: Run): Rewrite {
  const bySlot = [...groupBy(uses, ({ request }) => request.slot).values()].filter(isNonEmpty);
  const changing = bySlot.filter((own) => own.some(needsChange));
  const parts: Omit<Rewrite, "notes" | "adaptiveAt">[] = [];
  const notes: Note[] = [];
  attemptAll([
    () => checkExclusive(site, run),
    () => {
      if (!changing.flat().every(needsChange))
        decline("model-open", "old and new models get it through the same key");
      const attachments = changing.map((own) => attach(site, own, run));
      // Newer models leave the thinking text blank unless they are asked for it.
      const isBlank = attachments.some(({ models }) =>
        models.some(({ defaultDisplay }) => defaultDisplay !== SUMMARIZED),
      );
      const wanted = run.policy.display && isBlank && !site.setting.display;
      const display = wanted && !attachments.some((one) => oldPinFor("display", one));
      if (wanted && !display) notes.push("display-left-out");
      const isShared = changing.length < bySlot.length;
      const draft = (atSlots: boolean) =>
        attachments.map((one) => rewriteAt(one, display, atSlots));
      const inPlace = draft(isShared);
      // A helper that would lose the use of its parameter goes whole, once nothing calls it.
      const isStranded = !isShared && findOrphan(inPlace.flatMap((part) => part.edits));
      const atSlots = isStranded ? attempt(() => draft(true)) : undefined;
      const goes =
        Array.isArray(atSlots) &&
        isLeftOver(
          site.setting.node,
          atSlots.flatMap((part) => part.edits),
        );
      parts.push(...(goes ? atSlots : inPlace));
    },
  ]);
  const edits = parts.flatMap((part) => part.edits);
  checkNoOrphans(edits);
  const why = [...new Set(parts.map((part) => part.why))].join("; ");
  const adaptiveAt = changing.map(([{ request }]) => request.slot);
  return { edits, why, effort: parts[0]?.effort, notes, adaptiveAt };
}
