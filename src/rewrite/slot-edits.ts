/** Writes the adaptive form, and what goes with it, at the slot itself. */

import type { Code, Edit, MemberCode, StatementCode } from "../languages/core/edits.js";
import type { Assignment, Entry, Node, RecordForm, Statement } from "../languages/core/forms.js";
import { keyOf } from "../languages/core/tree.js";
import { isPure } from "../analysis/purity.js";
import { Declined } from "./assessment.js";
import {
  type Attachment,
  type Draft,
  type SentAt,
  isDirect,
  omittedIn,
  siblingOf,
} from "./attachment.js";
import { choose, entry, membersWhen, source, statementsIf } from "../edits/code.js";
import { checkNoOrphans } from "../edits/leftovers.js";
import { isWrittenIn } from "./traits.js";

export function writeAtSlot(
  attachment: Attachment,
  draft: Draft,
  sentAt: SentAt,
  adaptive?: Code,
): void {
  const { slot } = attachment;
  const test =
    adaptive || draft.beside.length + draft.deletions.length > 0 ? sentAt(slot) : undefined;
  if (test && attachment.dialect.typed && isWrittenIn(slot, "go", "java", "csharp")) {
    throw new Declined(
      "effort must be sent only when thinking is; set thinking in an if statement of its own and run again",
    );
  }
  if (slot.kind === "entry") writeAtEntry(slot, attachment, draft, test, adaptive);
  else writeAtAssignment(slot, draft, test, adaptive);
  checkNoOrphans(draft.edits);
}

const inOrder = <Item extends Node>(nodes: Item[]): { kind: "source"; node: Item }[] =>
  nodes.toSorted((a, b) => a.start - b.start).map((node) => ({ kind: "source", node }));

function writeAtEntry(
  slot: Entry,
  attachment: Attachment,
  draft: Draft,
  test?: Code,
  adaptive?: Code,
): void {
  const record = slot.parent as RecordForm;
  const { beside, manualOnly, edits } = draft;
  const omitted = test && omittedIn(record, attachment);
  const members = beside.map(({ key, value }) =>
    entry(key, omitted ? choose(test, value, omitted) : value),
  );
  const separately = !adaptive || !test || omitted || !(members.length + manualOnly.length);
  if (separately) {
    // The value may have been moved into a variable.
    const moved = edits.find((edit) => edit.kind === "replace" && edit.node === slot.value);
    if (adaptive && moved?.kind === "replace") moved.code = choose(test, adaptive, moved.code);
    else if (adaptive)
      edits.push({
        kind: "replace",
        node: slot.value,
        code: choose(test, adaptive, source(slot.value)),
      });
    if (members.length)
      edits.push({
        kind: "add",
        record,
        after: slot,
        members: omitted ? members : membersWhen(test, members),
      });
    for (const { value } of manualOnly as Entry[])
      edits.push({
        kind: "replace",
        node: value,
        code: choose(test, omitted as Code, source(value)),
      });
    return;
  }
  const own = [entry(keyOf(slot) ?? "", adaptive), ...members];
  const repeatable = attachment.sites.every(({ setting: { budget } }) => !budget || isPure(budget));
  if (!isDirect(attachment) && record.notation === "literal" && !manualOnly.length && repeatable) {
    // The user's own choice of value stays as it is, and a later key replaces it.
    return void edits.push({ kind: "add", record, after: slot, members: membersWhen(test, own) });
  }
  const manual: MemberCode[] = inOrder([slot, ...(manualOnly as Entry[])]);
  edits.push(
    { kind: "replace-member", member: slot, members: membersWhen(test, own, manual) },
    ...manualOnly.map((node): Edit => ({ kind: "remove", node })),
  );
}

function writeAtAssignment(slot: Assignment, draft: Draft, test?: Code, adaptive?: Code): void {
  const { beside, deletions, manualOnly, edits } = draft;
  const following: StatementCode[] = [
    ...beside.map(({ key, value }): StatementCode => ({
      kind: "assignment",
      target: siblingOf(slot, key),
      value,
      setter: slot.setter,
    })),
    ...deletions,
  ];
  if (!adaptive || !test) {
    if (adaptive) edits.push({ kind: "replace", node: slot.value, code: adaptive });
    if (following.length)
      edits.push({
        kind: "insert",
        side: "after",
        statement: slot,
        code: statementsIf(test, following),
      });
    return;
  }
  const own: StatementCode = { kind: "assignment", target: source(slot.target), value: adaptive };
  const manual: StatementCode[] = inOrder([slot, ...(manualOnly as Statement[])]);
  edits.push(
    {
      kind: "replace-statement",
      statement: slot,
      code: statementsIf(test, [own, ...following], manual),
    },
    ...manualOnly.map((node): Edit => ({ kind: "remove", node })),
  );
}
