/** Places the effort where thinking is set by an assignment. */

import type { Assignment, Expression } from "../languages/core/forms.js";
import { isWithin, unwrap } from "../languages/core/tree.js";
import { areExclusive } from "../analysis/control.js";
import { isWritten } from "../scanner/requests.js";
import { type Source, providerOf, traceWritten } from "../analysis/backward/trace.js";
import { objectOf } from "./attachment.js";
import { record, source, spread } from "../edits/code.js";
import { type EffortWriter, isLiteralRecord } from "./effort-writer.js";
import {
  existingValue,
  isAlwaysRecord,
  keepsWhatIsThere,
  mayBeEmpty,
  mayProvide,
} from "./existing-effort.js";
import { inSameModule, scopeAround } from "./nodes.js";
import { recordNotation, writesLogic } from "./traits.js";

export function placeByAssignment(
  writer: EffortWriter,
  slot: Assignment,
  providers: Source[],
): void {
  const object = objectOf(slot) as Expression;
  const before = writer.attachment.uses
    .flatMap(({ request }) => traceWritten(object, [writer.outer], request.context))
    .filter(mayProvide);
  const later = providers.filter(
    (one) =>
      isWritten(one) &&
      (!before.some(({ node }) => node === one.node) ||
        (one.node.start > slot.end && isWithin(one.node, scopeAround(slot)))),
  );
  if (later.length) return placeBeforeLater(writer, later, before.length > 0);
  if (!writer.inner || !before.length) return writer.writeBeside();

  const [only] = before;
  const provider = only && before.length === 1 ? providerOf(only) : undefined;
  if (only && provider && !writesLogic(slot)) return writer.addInto(only, provider);
  if (!writesLogic(slot) && !before.some(isWritten)) return writer.writeBeside();
  if (recordNotation(slot) === "index" && before.some(mayBeEmpty)) writer.decline("may be empty");
  writer.writeBeside([existingValue(slot, writer.outer)]);
}

/** Later assignments would replace the new effort, so each now keeps what is there. */
export function placeBeforeLater(writer: EffortWriter, later: Source[], hasEarlier: boolean): void {
  const [only, ...more] = later;
  const sole = only && !more.length ? providerOf(only) : undefined;
  if (only && sole && (sole.kind === "entry" || !writesLogic(only.node))) {
    const always = writer.holdersWritten().every(isWritten);
    if (!always) writer.decline("is set later on some paths");
    return writer.addInto(only, sole);
  }
  const separate = later.every((a) => later.every((b) => a === b || areExclusive(a.node, b.node)));
  const hidesOne = writer
    .holdersWritten(true)
    .some(
      (one) =>
        isWritten(one) &&
        !later.some(({ node }) => node === one.node) &&
        !keepsWhatIsThere(one, writer.outer),
    );
  if (hasEarlier || hidesOne || !separate) writer.decline("is set more than once");
  for (const one of later) {
    const provider = providerOf(one);
    if (
      provider?.kind !== "assignment" ||
      provider.operator ||
      !inSameModule(provider, writer.attachment.slot)
    )
      writer.decline("is set later");
    const kept = spread(existingValue(provider, writer.outer));
    const literal = unwrap(provider.value);
    if (isLiteralRecord(literal))
      writer.draft.edits.push({ kind: "add", record: literal, members: [kept] });
    else if (isAlwaysRecord(one))
      writer.draft.edits.push({
        kind: "replace",
        node: provider.value,
        code: record([kept, spread(source(provider.value))]),
      });
    else writer.decline("is set later, to a value that is not in view");
  }
  writer.writeBeside();
}
