import { type Edit, type Splice, Unspellable } from "../core/edits.js";
import type { Node } from "../core/forms.js";
import type { Module } from "../core/language.js";
import { type Grammar, Level, type Printer, spell } from "../core/printing/index.js";
import { someBelow, unwrap, walk } from "../core/tree.js";
import { BlockCollection, isBlock } from "./blocks.js";
import { flowMember, flowValue, styleNear, type YamlStyle } from "./write.js";

/** Flow collections and scalars are the shared speller's; block collections are spelt here. */
export function spellYaml(module: Module, asked: Edit[]): Splice[] {
  // The anchor of a replaced value stays, since its aliases need it.
  const edits = asked.map((edit) =>
    edit.kind === "replace" ? { ...edit, node: unwrap(edit.node) } : edit,
  );
  refuseToOrphanAliases(module, edits);

  const pending = new Map<Node, Edit[]>();
  for (const edit of edits) {
    const owner = collectionOf(edit);
    if (owner) pending.set(owner, [...(pending.get(owner) ?? []), edit]);
  }

  const grammar: Grammar = {
    style: { trailingCommas: false, padded: false, width: Infinity },
    key: (name) => `${name}: `,
    member: (code, printer) => [flowMember(code, styleOf(printer))],
    expression: (code, printer) => ({ doc: flowValue(code, styleOf(printer)), level: Level.atom }),
    edit(edit, printer) {
      if (edit.kind === "replace") return replacement(edit, printer);
      const owner = collectionOf(edit);
      if (!isBlock(owner, module.text)) return undefined;
      // The first edit of a collection spells them all, since they share its lines.
      const together = pending.get(owner);
      pending.delete(owner);
      return together ? new BlockCollection(owner, printer).edit(together) : [];
    },
  };
  return spell(module, edits, grammar);
}

function styleOf({ place, source, style }: Printer): YamlStyle {
  return styleNear(place, source.text, style.padded);
}

function collectionOf(edit: Edit): Node | undefined {
  if (edit.kind === "add") return edit.record;
  return edit.kind === "remove" || edit.kind === "replace-member"
    ? lostBy(edit)?.parent
    : undefined;
}

function lostBy(edit: Edit): Node | undefined {
  if (edit.kind === "replace-member") return edit.member;
  return edit.kind === "remove" || edit.kind === "replace" ? edit.node : undefined;
}

function replacement(
  { node, code }: Extract<Edit, { kind: "replace" }>,
  printer: Printer,
): Splice[] | undefined {
  if (isBlock(node, printer.source.text)) {
    if (node.kind === "record" && code.kind === "record") {
      return new BlockCollection(node, printer).replaceMembers(code.members);
    }
    throw new Unspellable("an indented block would become a single value");
  }
  if (node.start < node.end) return undefined;
  const colon = printer.source.blanksBefore(node.start);
  if (printer.source.text[colon - 1] !== ":")
    throw new Unspellable("the key has no place for a value");
  return [{ start: colon, end: colon, text: ` ${flowValue(code, styleOf(printer))}` }];
}

function refuseToOrphanAliases(module: Module, edits: Edit[]): void {
  const gone = new Set<Node>();
  for (const node of edits.map(lostBy)) if (node) walk(node, (inner) => gone.add(inner));
  const labels = new Set([...gone].map((node) => node.kind === "wrapper" && node.label));
  const isOrphan = (node: Node) => node.kind === "name" && labels.has(node.name) && !gone.has(node);
  if (someBelow(module.body, isOrphan)) {
    throw new Unspellable("an alias elsewhere needs the anchor that would be removed");
  }
}
