/** The edits that Python's syntax does not allow as they are asked for. */

import { Unspellable, type Edit } from "../../core/edits.js";
import type { List, Node } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { targetOf } from "../../core/printing/survey.js";
import { enclosing, isWithin } from "../../core/tree.js";
import { isInvented } from "../invented.js";

export function adaptEdits({ text }: Module, edits: Edit[]): Edit[] {
  const adapted = edits.filter((edit) => !trimsModuleList(edit, text)).map(outOfHeader);
  for (const edit of adapted) {
    const target = targetOf(edit);
    requireOwnSource(target);
    // Before Python 3.12, the code in an f-string cannot have its quotes, or a line break.
    if (enclosing(target, "template")) throw new Unspellable("the code is inside an f-string");
  }
  return keepCollectionKinds(adapted, text);
}

export function requireOwnSource(node: Node): void {
  if (isInvented(node)) throw new Unspellable("the code to change does not stand on its own");
}

/** `import a, b` keeps a module that is no longer used, which does no harm. */
function trimsModuleList(edit: Edit, text: string): boolean {
  if (edit.kind !== "remove" || edit.node.kind !== "import") return false;
  const statement = edit.node.parent;
  return !!statement && /^import\b[^]*,/.test(text.slice(statement.start, statement.end));
}

/** What comes before the first item of a `with`, or a `match` subject, comes before the statement. */
function outOfHeader(edit: Edit): Edit {
  if (edit.kind !== "insert" || edit.side !== "before" || !isInvented(edit.statement)) return edit;
  const { parent } = edit.statement;
  const opens = parent?.kind === "block" && parent.statements[0] === edit.statement;
  return opens && parent.parent?.kind === "block" ? { ...edit, statement: parent } : edit;
}

/** With items taken out, `(a, b)` would become a plain value, and `{a}` a dict. */
function keepCollectionKinds(edits: Edit[], text: string): Edit[] {
  const removed = new Set(edits.flatMap((edit) => (edit.kind === "remove" ? [edit.node] : [])));
  const lists = new Set(
    [...removed].flatMap(({ parent }) => (parent?.kind === "list" ? [parent] : [])),
  );
  let result = edits;
  for (const list of lists) {
    const kept = list.items.filter((item) => !removed.has(item));
    const written = shrunken(list, kept, text);
    if (written === undefined) continue;
    if (edits.some((edit) => kept.some((item) => isWithin(targetOf(edit), item)))) {
      throw new Unspellable("two edits change the same tuple");
    }
    result = result.filter((edit) => targetOf(edit).parent !== list);
    result.push({ kind: "replace", node: list, code: { kind: "verbatim", text: written } });
  }
  return result;
}

function shrunken(list: List, [only, second]: List["items"], text: string): string | undefined {
  const opener = isBareTuple(list) ? "(" : text[list.start];
  if (second || opener === "[") return undefined;
  if (opener === "{") return only ? undefined : "set()";
  if (!only) return "()";
  const hasTrailingComma = /^\s*,/.test(text.slice(list.items.at(-1)?.end, list.end));
  if (hasTrailingComma) return undefined;
  const item = text.slice(only.start, only.end);
  if (/[\n#]/.test(item)) throw new Unspellable("the tuple's last item cannot be kept as it is");
  return `(${item},)`;
}

export function isBareTuple(node: Node): boolean {
  return node.kind === "list" && node.items[0]?.start === node.start;
}
