/** Edits in place of settings that have no budget to migrate. */

import { isPure } from "../../analysis/purity.js";
import { source, value } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Entry } from "../../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../../languages/core/tree.js";
import type { Model } from "../../models/catalogue.js";
import { isEffort, lowerTo } from "../../models/effort.js";
import { type Models, mayTakeAdaptive, modelsOf } from "../../scanner/models/models.js";
import type { Run } from "../../scanner/run.js";
import { entryOf } from "../../scanner/sites/settings.js";
import type { ScannedSite } from "../../scanner/sites/sites.js";
import { isNonEmpty } from "../../util/non-empty.js";
import { attemptAll, decline } from "../obstacle.js";
import { type Attachment, Draft, attach, isInline } from "./attachment.js";
import { checkTypes } from "./declared-types.js";
import { checkNoOrphans } from "./draft.js";
import { type EffortChoice, chooseEffort, levelCode } from "./effort-choice.js";
import { isEffortSet, placeEffort } from "./effort-place.js";
import { presenceTest } from "./presence.js";
import { checkExclusive, checkRequests } from "./proof.js";
import { writeAtSlot } from "./slot.js";

function givenEffort({ value: given }: Entry, attachment: Attachment): EffortChoice {
  const written = literalValue(given);
  const level = isEffort(written) ? lowerTo(written, attachment.models) : undefined;
  if (!level && !(isInline(attachment) && isPure(given)))
    decline("effort-unplaced", "the effort is out of reach where it must be set", given);
  return { level, why: "", code: level ? levelCode(level, attachment) : source(given) };
}

/** Changes the setting's own keys, and sets the effort beside it unless one is set. */
function repair(
  site: ScannedSite,
  run: Run,
  fits: (models: Models) => boolean,
  effort: (attachment: Attachment) => EffortChoice,
  edits: Edit[],
): Edit[] {
  const uses = site.requests.map((request) => ({ request, models: modelsOf(request, run) }));
  if (!isNonEmpty(uses) || uses.some(({ request }) => request.slot !== uses[0].request.slot))
    decline("not-exclusive", "other requests share the setting");
  if (!uses.every(({ models }) => fits(models)))
    decline("model-open", "other models get the setting too");
  const attachment = attach(site, uses, run);
  attemptAll([
    () => checkExclusive(site, run),
    () => checkRequests(attachment),
    () => checkTypes(attachment, false),
  ]);

  const draft = new Draft();
  draft.test = presenceTest(attachment);
  if (!isEffortSet(attachment)) placeEffort(attachment, draft, effort(attachment));
  if (draft.inside.length) decline("effort-unplaced", "its effort belongs inside it");
  draft.edits.push(...edits);
  writeAtSlot(attachment, draft);
  checkNoOrphans(draft.edits);
  return draft.edits;
}

/** A budget or an effort inside an adaptive setting becomes the request's effort. Throws `Declined`. */
export function moveEffortOut(site: ScannedSite, misplaced: Entry[], run: Run): Edit[] {
  const own = misplaced.find((one) => keyOf(one) === "effort");
  return repair(
    site,
    run,
    ({ members }) => members.every(mayTakeAdaptive),
    (attachment) => (own ? givenEffort(own, attachment) : chooseEffort(attachment)),
    misplaced.map((node) => ({ kind: "remove", node })),
  );
}

/** A setting that every model rejects becomes adaptive, at the lowest effort. Throws `Declined`. */
export function thinkLeast(
  site: ScannedSite,
  rejects: (model: Model) => boolean,
  run: Run,
): Edit[] {
  const { record, node } = site.setting;
  const type = entryOf(record, "type");
  const literal = type && unwrap(type.value);
  if (literal?.kind !== "literal" || record !== node || record.members.length > 1)
    decline("setting-indirect", "it is not a plain record of its type alone", node);
  return repair(
    site,
    run,
    ({ open, members }) => !open && members.every(({ model }) => model && rejects(model)),
    (attachment) => ({ level: "low", why: "", code: levelCode("low", attachment) }),
    [{ kind: "replace", node: literal, code: value("adaptive", literal) }],
  );
}
