/** Edits that swap one node's text and leave its neighbours alone. */

import { type Edit, type Splice, Unspellable } from "../edits.js";
import type { Entry } from "../forms.js";
import { keyOf } from "../tree.js";
import { levelAround } from "./precedence.js";
import type { Printer, Workspace } from "./printer.js";

export function spellReplacement(
  workspace: Workspace,
  edit: Extract<Edit, { kind: "replace" | "rename" | "retype" }>,
): Splice[] {
  if (edit.kind === "rename") return [rename(workspace, edit.entry, edit.key)];
  if (edit.kind === "retype") {
    const { start, end } = edit.type;
    return [...workspace.rescue(edit.type), { start, end, text: edit.name }];
  }
  const { node, code } = edit;
  const printer = workspace.printerAt(node);
  const { parent } = node;
  const layout = { flat: sharesLine(printer) };
  const before = printer.source.spaceBefore(node.start);
  const followsOperator = /^[^=][:=]\s+$/.test(printer.source.text.slice(before - 2, node.start));
  const isValue = ["entry", "declaration", "assignment"].includes(parent?.kind ?? "");
  const hung =
    isValue &&
    followsOperator &&
    printer.source.tokenBefore(node.start) === before &&
    printer.hung(code);
  if (hung) {
    return [
      ...workspace.rescue(node),
      printer.splice({ start: before, end: node.end }, hung, layout),
    ];
  }
  const doc = printer.expression(code, levelAround(node));
  if (parent?.kind === "entry" && parent.shorthand) {
    return [printer.splice(parent, [keyText(workspace, parent, keyOf(parent)), doc], layout)];
  }
  return [...workspace.rescue(node), printer.splice(node, doc, layout)];
}

/** Breaking the new code would leave the rest of a one-line list dangling after it. */
function sharesLine({ place, source }: Printer): boolean {
  const item = place.parent?.kind === "entry" ? place.parent : place;
  const inList = item.parent?.kind === "record" || item.parent?.kind === "list";
  return inList && !source.startsLine(item.start);
}

function keyText(workspace: Workspace, entry: Entry, key = ""): string {
  const record = entry.parent?.kind === "record" ? entry.parent : undefined;
  return workspace.grammar.key(key, workspace.printerAt(entry), record);
}

function rename(workspace: Workspace, entry: Entry, key: string): Splice {
  const { start, end } = entry.key;
  const old = keyOf(entry);
  if (old === undefined) throw new Unspellable("the key is computed");
  if (entry.shorthand) {
    return { start: entry.start, end: entry.end, text: keyText(workspace, entry, key) + old };
  }
  const written = workspace.source.of(entry.key);
  if (written.includes(old) && (written !== old || /^\w+$/.test(key))) {
    return { start, end, text: written.replace(old, () => key) };
  }
  if (workspace.source.commentsIn(entry.start, entry.value.start).length > 0) {
    throw new Unspellable("a comment stands between the key and its value");
  }
  return { start: entry.start, end: entry.value.start, text: keyText(workspace, entry, key) };
}
