/** Puts the effort where the request keeps it, merging with whatever is there already. */

import { keyOf } from "../languages/core/tree.js";
import { statementOf } from "../analysis/control.js";
import { isSameKey } from "../analysis/paths.js";
import { isWritten } from "../scanner/requests.js";
import { type Source, providerOf } from "../analysis/backward/trace.js";
import { writtenIn } from "./attachment.js";
import { placeByAssignment } from "./effort-by-assignment.js";
import { placeByEntry } from "./effort-by-entry.js";
import type { EffortWriter } from "./effort-writer.js";
import {
  holdsSomething,
  isForOtherModels,
  isTestedOrDeleted,
  keepsWhatIsThere,
  mayProvide,
} from "./existing-effort.js";
import { inSameFunction } from "./nodes.js";

export function placeEffort(writer: EffortWriter): void {
  const { attachment, draft } = writer;
  const { slot, dialect } = attachment;
  if (isSameKey(writer.outer, dialect.thinking.at(-1))) {
    return void draft.inside.push({ key: writer.inner ?? "", value: writer.choice.at(slot) });
  }
  const rivals = writtenIn(attachment, ({ otherEfforts = [] }) =>
    otherEfforts.map((path) => (path.at(-2) === "output_config" ? path.slice(0, -1) : path)),
  ).filter((one) => !isForOtherModels(one, attachment));
  if (rivals.some(holdsSomething)) return placeInRival(writer, rivals);

  const sources = writtenIn(attachment, ({ effort }) => [
    writer.inner ? effort.slice(0, -1) : effort,
  ]);
  // What is spread into the slot's own record was written first, and cannot keep the new effort.
  const isSpreadIn = ({ trail }: Source): boolean =>
    trail.some((step) => step.kind === "spread" && statementOf(step) === statementOf(slot));
  const providers = sources
    .filter(mayProvide)
    .filter((one) => isSpreadIn(one) || !keepsWhatIsThere(one, writer.outer));
  if (isTestedOrDeleted(writer.outer, attachment)) writer.decline("is tested or deleted later");
  if (!writer.inner && providers.some(isWritten)) {
    // An effort that is assigned later replaces the new one, as it should.
    const isLater = (one: Source): boolean =>
      providerOf(one)?.kind === "assignment" &&
      one.node.start > slot.end &&
      inSameFunction(one.node, slot);
    return providers.every(isLater)
      ? writer.writeBeside()
      : writer.decline("is set on some paths only");
  }
  if (slot.kind === "assignment") return placeByAssignment(writer, slot, providers);
  const mayBeAbsent = !sources.every(isWritten);
  placeByEntry(writer, slot, providers, mayBeAbsent);
}

/** `extra_body` replaces a top-level `output_config`, so the effort must go into that one. */
function placeInRival(writer: EffortWriter, rivals: Source[]): void {
  const [only, ...more] = rivals.filter(isWritten);
  const provider = only && !more.length && rivals.every(isWritten) ? providerOf(only) : undefined;
  const own = writer.holdersWritten().some(isWritten);
  if (!only || provider?.kind !== "entry" || own || !isSameKey(keyOf(provider), "output_config"))
    writer.decline("is set in another way too");
  writer.addInto(only, provider, "effort");
}
