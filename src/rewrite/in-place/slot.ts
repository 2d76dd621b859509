/** Writes the adaptive form, and what goes with it, at the slot itself. */

import { choose, entry, membersWhen, source, statementsIf } from "../../edits/code.js";
import type { Code, Edit, StatementCode } from "../../languages/core/edits.js";
import type { Assignment, Entry, Node, RecordForm, Statement } from "../../languages/core/forms.js";
import { keyOf } from "../../languages/core/tree.js";
import { type Attachment, type Draft, omittedIn, siblingOf } from "./attachment.js";

/** `adaptive` is the new setting, unless the old one is changed where it stands. */
export function writeAtSlot(attachment: Attachment, draft: Draft, adaptive?: Code): void {
  const { slot } = attachment;
  if (slot.kind === "entry") writeAtEntry(slot, attachment, draft, adaptive);
  else writeAtAssignment(slot, draft, adaptive);
}

const inOrder = <Item extends Node>(nodes: Item[]): { kind: "source"; node: Item }[] =>
  nodes.toSorted((a, b) => a.start - b.start).map((node) => ({ kind: "source", node }));

const removal = (node: Entry | Statement): Edit => ({ kind: "remove", node });

function writeAtEntry(slot: Entry, attachment: Attachment, draft: Draft, adaptive?: Code): void {
  const record = slot.parent as RecordForm;
  const { beside, edits, test, branches } = draft;
  const manualOnly = draft.manualOnly as Entry[];
  const omitted = test && omittedIn(record, attachment);
  const members = beside.map(({ key, value }) =>
    entry(key, omitted ? choose(test, value, omitted) : value),
  );
  if (adaptive && branches && !omitted && members.length + manualOnly.length > 0) {
    const own = [entry(keyOf(slot) ?? "", adaptive), ...members];
    const both = membersWhen(test, own, inOrder([slot, ...manualOnly]));
    return void edits.push(
      { kind: "replace-member", member: slot, members: both },
      ...manualOnly.map(removal),
    );
  }
  if (adaptive) {
    const code = branches ? choose(test, adaptive, source(slot.value)) : adaptive;
    edits.push({ kind: "replace", node: slot.value, code });
  }
  if (members.length)
    edits.push({
      kind: "add",
      record,
      after: slot,
      members: omitted ? members : membersWhen(test, members),
    });
  for (const { value } of omitted ? manualOnly : [])
    edits.push({
      kind: "replace",
      node: value,
      code: choose(test, omitted as Code, source(value)),
    });
}

function writeAtAssignment(slot: Assignment, draft: Draft, adaptive?: Code): void {
  const { beside, manualOnly, edits, test, branches } = draft;
  const following = beside.map(({ key, value }): StatementCode => ({
    kind: "assignment",
    target: siblingOf(slot, key),
    value,
    setter: slot.setter,
  }));
  if (adaptive && branches) {
    const own: StatementCode = { kind: "assignment", target: source(slot.target), value: adaptive };
    const code = statementsIf(
      test,
      [own, ...following],
      inOrder([slot, ...(manualOnly as Statement[])]),
    );
    return void edits.push(
      { kind: "replace-statement", statement: slot, code },
      ...manualOnly.map(removal),
    );
  }
  if (adaptive) edits.push({ kind: "replace", node: slot.value, code: adaptive });
  if (following.length)
    edits.push({
      kind: "insert",
      side: "after",
      statement: slot,
      code: statementsIf(test, following),
    });
}
