/** Sorts the edits on one record, list, call or import into the slots of its items. */

import { type Edit, type MemberCode, type Splice, Unspellable } from "../edits.js";
import type { Node, RecordForm } from "../forms.js";
import type { Doc } from "./doc.js";
import type { Addition } from "./grammar.js";
import { areNeighbours, fillEmptyList, ListEditor } from "./lists.js";
import type { Workspace } from "./printer.js";
import { settled, type Slot, slotsFor } from "./slots.js";
import { fingerprint } from "./survey.js";

export function spellList(workspace: Workspace, owner: Node, edits: (Edit | Addition)[]): Splice[] {
  const printer = workspace.printerAt(owner);
  const record = owner.kind === "record" ? owner : undefined;
  if (record?.notation === "builder") {
    throw new Unspellable("a chain of builder calls cannot be changed in this way");
  }
  const slots = slotsFor(itemsOf(workspace, owner));
  const slotOf = (item: Node | undefined): Slot<Node> => {
    const slot = item && slots.get(item);
    if (!slot) throw new Unspellable("the code to change is not an item of a list");
    return slot;
  };
  const fresh = onceEach();
  const print = (codes: MemberCode[]): Doc[] => printer.members(fresh(codes), record);
  const leading: Doc[] = [];

  for (const edit of edits) {
    if (edit.kind === "remove") slotOf(edit.node).instead = [];
    else if (edit.kind === "replace-member") slotOf(edit.member).instead = print(edit.members);
    else if (edit.kind === "add") {
      (edit.after ? slotOf(edit.after).after : leading).push(...print(edit.members));
    } else if (edit.kind === "import-name") {
      const next = edit.before && slots.get(edit.before);
      (next?.before ?? [...slots.values()].at(-1)?.after ?? leading).push(edit.text);
    }
  }

  const all = [...slots.values()];
  if (all.length === 0) {
    const bracketed = owner.start < owner.end ? owner : (owner.parent ?? owner);
    return leading.length > 0 ? [fillEmptyList(printer, bracketed, leading)] : [];
  }
  // Keyword arguments can only follow the positional ones.
  const firstMember = record?.members[0];
  if (firstMember) slotOf(firstMember).before.push(...leading);
  else all.at(-1)?.after.push(...leading);
  return new ListEditor(workspace, printer, all.map(settled)).splices();
}

/** Drops an entry that another edit has added already, and refuses two values for one key. */
function onceEach(): (codes: MemberCode[]) => MemberCode[] {
  const seen = new Map<string, string>();
  return (codes) =>
    codes.filter((code) => {
      if (code.kind !== "entry") return true;
      const [earlier, current] = [seen.get(code.key), fingerprint(code)];
      if (earlier && earlier !== current) {
        throw new Unspellable(`two edits give "${code.key}" different values`);
      }
      seen.set(code.key, current);
      return !earlier;
    });
}

function itemsOf(workspace: Workspace, owner: Node): Node[] {
  const items = workspace.grammar.itemsOf?.(owner) ?? ownItems(owner);
  items.forEach((item, index) => {
    const next = items[index + 1];
    if (next && !areNeighbours(workspace.source, item, next)) {
      throw new Unspellable("the items of this list are not separated by commas alone");
    }
  });
  return owner.kind === "record" ? withOtherArguments(workspace, owner, items) : items;
}

function ownItems(owner: Node): Node[] {
  if (owner.kind === "record") return owner.members;
  if (owner.kind === "list") return owner.items;
  if (owner.kind === "imports") return owner.names;
  throw new Unspellable("the code to remove is not an item of a list");
}

/** Keyword arguments share their commas with the call's other arguments. */
function withOtherArguments({ source }: Workspace, record: RecordForm, members: Node[]): Node[] {
  const call = record.parent;
  if (record.notation !== "arguments" || call?.kind !== "call") return members;
  const others = call.args.filter((argument) => argument !== record);
  const [first, last] = [members[0], members.at(-1)];
  if (!first || !last) {
    const hasOwnBrackets = source.of(record).endsWith(")") && record.end < call.end;
    return hasOwnBrackets ? [] : others;
  }
  const before = others.filter((argument) => argument.end <= first.start).at(-1);
  const after = others.find((argument) => argument.start >= last.end);
  return [
    ...(before && areNeighbours(source, before, first) ? [before] : []),
    ...members,
    ...(after && areNeighbours(source, last, after) ? [after] : []),
  ];
}
