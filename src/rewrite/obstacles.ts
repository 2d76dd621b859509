/** The reasons why a request, or the code around it, would not take an edit. */

import type { Expression, Node } from "../languages/core/forms.js";
import { isWithin, unwrap } from "../languages/core/tree.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { statementOf } from "../analysis/control.js";
import type { Touch } from "../analysis/forward/flow.js";
import { dottedName } from "../analysis/idioms.js";
import { isSameKey } from "../analysis/paths.js";
import { moduleOf, textOf } from "../analysis/names/program.js";
import { isBystander } from "../scanner/receivers.js";
import { type Request, isWritten, written } from "../scanner/requests.js";
import { entryOf } from "../scanner/sites/settings.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { Declined } from "./assessment.js";
import type { Attachment } from "./attachment.js";
import { checkDoubts } from "./doubts.js";
import { checkReceiver, checkType } from "./receiver-checks.js";
import { USED_AGAIN, keepsEarlierCalls, staysBehind } from "./reuse.js";
import { passesThrough } from "./routes.js";
import { checkSetting } from "./setting.js";
import { isTypeChecked, isWrittenIn } from "./traits.js";

/** Code that reads or changes the setting's own keys. */
function touchesOf({ flow }: ScannedSite): Touch[] {
  return flow.touches.filter(
    ({ path, key, writes }) => !path.length && !(isSameKey(key, "display") && writes),
  );
}

/** A variable whose type is that of the record that it starts as. */
function hasInferredType(object: Expression): boolean {
  const declaration = bindingOf(object)?.definitions[0]?.parent;
  const value =
    declaration?.kind === "declaration" && !declaration.type ? declaration.value : undefined;
  return (
    value?.kind === "record" &&
    value.members.every(({ kind }) => kind === "entry") &&
    !entryOf(value, "output_config")
  );
}

function checkNotReplaced(request: Request, { slot, sites, run }: Attachment): void {
  const rival = written(request, request.dialect.thinking).find(
    (one) =>
      isWritten(one) &&
      one.node !== slot.value &&
      !sites.some(({ flow }) =>
        flow.overwrites.some(({ values }) => values.some((value) => value === one.node)),
      ),
  );
  const isSpreadLater = (step: Node): boolean =>
    step.kind === "spread" &&
    request.route.steps.some(
      ({ node }) => node.end <= step.start && isWithin(node, step.parent ?? step),
    );
  if (
    rival &&
    !request.dialect.typed &&
    (rival.node.start > slot.end || rival.trail.some(isSpreadLater))
  )
    throw new Declined(
      `later code may replace it (${run.locate(rival.node)}), and effort would still be sent`,
    );
}

function checkLaterUses(site: ScannedSite, { slot, guarded, run }: Attachment): void {
  const touch = touchesOf(site).find((one) => one.writes || !guarded || passesThrough(one, slot));
  if (touch)
    throw new Declined(
      `later code ${touch.writes ? "changes" : "reads"} its ${typeof touch.key === "string" ? touch.key : "keys"} (${run.locate(touch.node)})`,
    );
  const copy = site.flow.drops.find((one) => passesThrough(one, slot));
  if (copy)
    throw new Declined(
      `the request is copied without its thinking (${run.locate(copy.node)}), and the copy would keep the effort`,
    );
  const stray = site.strays.find(
    (route) =>
      passesThrough(route, slot) && route.end.kind === "argument" && !isBystander(route.end.call),
  );
  if (stray?.end.kind === "argument")
    throw new Declined(
      `it also goes to ${dottedName(stray.end.call.callee)} (${run.locate(stray.end.call)}), which may refuse the effort`,
    );
}

function checkSlot({ slot, dialect }: Attachment): void {
  const { text } = moduleOf(slot);
  const lineAbove = text.slice(
    text.lastIndexOf("\n", text.lastIndexOf("\n", slot.start) - 1) + 1,
    slot.end,
  );
  if (isTypeChecked(slot) && /@ts-(ignore|expect-error)/.test(lineAbove)) {
    throw new Declined(
      "a comment silences the type checker here, so the installed client may not know the new keys",
    );
  }
  const target = slot.kind === "assignment" ? unwrap(slot.target) : undefined;
  if (target?.kind === "access" && isTypeChecked(slot) && hasInferredType(target.object)) {
    throw new Declined(
      `the type of ${textOf(target.object)} is inferred, and has no place for effort; declare its type and run again`,
    );
  }
  if (
    target?.kind === "access" &&
    target.notation === "dot" &&
    isWrittenIn(slot, "python", "ruby", "php") &&
    !dialect.typed
  ) {
    throw new Declined(
      `${textOf(target.object)} is an object with fields of its own, and may have none for effort`,
    );
  }
}

export function checkObstacles(attachment: Attachment): void {
  const { slot, uses, sites, run } = attachment;
  for (const { request } of uses) {
    checkReceiver(request);
    checkDoubts(request, run.policy.catalogue);
    for (const declared of request.route.types) checkType(declared, attachment);
    checkNotReplaced(request, attachment);
  }
  if (staysBehind(slot) || uses.some(({ request }) => keepsEarlierCalls(request)))
    throw new Declined(USED_AGAIN);
  for (const site of sites) {
    checkSetting(site.setting);
    checkLaterUses(site, attachment);
  }
  checkSlot(attachment);
}

/** Throws unless every use of the site's setting is one of the rewritten requests. */
export function checkRewritable(site: ScannedSite, rewritten: Request[]): void {
  if (site.requests.some((request) => !rewritten.includes(request)))
    throw new Declined("it is shared with a request that keeps manual thinking");
  const slots = rewritten.map(({ slot }) => slot);
  const loose = site.strays.find(
    (route) =>
      !slots.some((slot) => passesThrough(route, slot)) &&
      (route.end.kind === "escape" ||
        (route.end.kind === "argument" && !isBystander(route.end.call))),
  );
  if (loose) throw new Declined("it is also used by code that is not in view");
}

/** Whether the setting reaches its slot inside a record of the user's that holds a model too. */
export function isRelayed({ uses, slot }: Attachment): boolean {
  return uses.some(({ request }) =>
    request.route.steps.some(
      ({ holder, node, path }) =>
        holder &&
        holder !== slot &&
        path.length === 1 &&
        node.kind === "record" &&
        entryOf(node, "model") &&
        statementOf(holder) !== statementOf(slot),
    ),
  );
}
