/** Places the effort where thinking is an entry of a record. */

import type { Code, MemberCode } from "../languages/core/edits.js";
import type { Entry, Expression, RecordForm, Spread } from "../languages/core/forms.js";
import { isWithin, unwrap, wrapped } from "../languages/core/tree.js";
import { NOWHERE } from "../analysis/context.js";
import { statementOf } from "../analysis/control.js";
import { mergedInto } from "../analysis/idioms.js";
import { isPure } from "../analysis/purity.js";
import { isWritten } from "../scanner/requests.js";
import { type Source, providerOf, traceWritten } from "../analysis/backward/trace.js";
import { declaredShapes } from "../analysis/names/types.js";
import { mayBeMissing } from "./carriers.js";
import { access, entry, membersWhen, record, source, spread } from "../edits/code.js";
import { placeBeforeLater } from "./effort-by-assignment.js";
import type { EffortWriter } from "./effort-writer.js";
import { mayBeEmpty } from "./existing-effort.js";
import { isReference } from "./nodes.js";
import { isTypeChecked, recordNotation, writesLogic } from "./traits.js";

const isArguments = ({ parent }: Spread): boolean =>
  parent?.kind === "record" && parent.notation === "arguments";

export function placeByEntry(
  writer: EffortWriter,
  slot: Entry,
  providers: Source[],
  mayBeAbsent: boolean,
): void {
  const statement = statementOf(slot);
  const spreadOf = (one: Source): Spread | undefined =>
    one.trail.find(
      (step): step is Spread =>
        step.kind === "spread" &&
        statementOf(step) === statement &&
        !isWithin(slot, step) &&
        !isWithin(one.node, step),
    );
  const spreads = providers.filter(spreadOf);
  const written = providers.filter((one) => isWritten(one) && !spreadOf(one));
  const holders = new Map(spreads.map((one) => [spreadOf(one) as Spread, one]));
  const isWrittenThrough = (holder: Spread): boolean =>
    spreads.some((one) => spreadOf(one) === holder && isWritten(one));
  // An unseen key in a later spread replaces the new one, as it would replace any other.
  const merged = [...holders].filter(
    ([one]) =>
      isArguments(one) || (writer.inner && (one.start < slot.start || isWrittenThrough(one))),
  );
  if (recordNotation(slot) === "index" && spreads.some(mayBeEmpty)) writer.decline("may be empty");
  const owner = slot.parent as RecordForm;

  // A keyword must not be given twice, even on a path that has no thinking.
  const isNewKeyword = owner.notation === "arguments" && !merged.length && !written.length;
  if (isNewKeyword && traceWritten(owner, [writer.outer], NOWHERE).some(isWritten))
    writer.decline("is set on some paths only");
  if (merged.length && written.length) writer.decline("is set in several places");
  if (merged.length)
    return placeOverSpreads(
      writer,
      merged.sort(([a], [b]) => a.start - b.start),
    );
  if (!written.length) {
    const target = writer.inner ? mergeTarget(owner) : undefined;
    const unseen = providers.find((one) => !spreadOf(one));
    return writer.writeBeside(target && unseen ? [keptFrom(writer, target, unseen)] : undefined);
  }
  if (written.every((one) => providerOf(one)?.kind === "assignment" && one.node.start > slot.end))
    return placeBeforeLater(writer, written, false);

  for (const one of written) writer.addInto(one, providerOf(one));
  if (mayBeAbsent) placeAheadOf(writer, written, slot, owner);
}

/** Where these writes are absent the key is still needed, and it must come first so that they win. */
function placeAheadOf(
  writer: EffortWriter,
  written: Source[],
  slot: Entry,
  owner: RecordForm,
): void {
  const statement = statementOf(slot);
  const first = written.map(({ node }) => node).reduce((a, b) => (a.start < b.start ? a : b));
  if (owner.notation !== "literal" || written.some(({ node }) => statementOf(node) !== statement))
    writer.decline("is set on some paths only");
  if (first.start > slot.start) return writer.writeBeside();
  const index = owner.members.findIndex((member) => isWithin(first, member));
  if (index < 0) writer.decline("is set on some paths only");
  const members = membersWhen(writer.sentAt(owner), [entry(writer.outer, writer.holder(owner))]);
  writer.draft.edits.push({ kind: "add", record: owner, after: owner.members[index - 1], members });
}

/** What an object may already hold under the key, ready to be spread. */
function keptFrom(writer: EffortWriter, object: Expression, found: Source): Code {
  const { slot } = writer.attachment;
  const carrier = unwrap(object);
  const shapes = declaredShapes(found);
  const untyped = isTypeChecked(slot) && !isWritten(found) && !shapes;
  if (!isReference(carrier) || !isPure(carrier) || untyped || !writesLogic(slot))
    writer.decline("may come from a spread");
  const assumed =
    isTypeChecked(slot) && shapes?.some(({ kind }) => kind === "open") ? "object" : undefined;
  return {
    ...access(source(carrier), writer.outer, recordNotation(slot)),
    orEmpty: true,
    optional: mayBeMissing(carrier, found),
    assumed,
  };
}

function mergeTarget(owner: RecordForm): Expression | undefined {
  const { parent } = wrapped(owner);
  const target = parent?.kind === "call" ? mergedInto(parent) : undefined;
  return target && target.kind !== "spread" && !isWithin(owner, target) ? target : undefined;
}

function placeOverSpreads(writer: EffortWriter, spreads: [Spread, Source][]): void {
  const { slot } = writer.attachment;
  const kept = spreads.map(([{ value }, found]) => keptFrom(writer, value, found));
  const [last] = spreads.at(-1) as [Spread, Source];
  const owner = last.parent as RecordForm;
  if (!isArguments(last) && last.start < slot.start) return writer.writeBeside(kept);
  const own = membersWhen(writer.sentAt(last), [
    entry(writer.outer, writer.holder(last, writer.inner ? kept : [])),
  ]);
  if (!isArguments(last))
    return void writer.draft.edits.push({ kind: "add", record: owner, after: last, members: own });
  // A keyword argument must not be given twice, so the spread and the new key become one record.
  if (spreads.length > 1) writer.decline("may come from several spreads");
  const theirs: MemberCode = spread(source(last.value));
  writer.draft.edits.push({
    kind: "replace-member",
    member: last,
    members: [spread(record(writer.inner ? [theirs, ...own] : [...own, theirs]))],
  });
}
