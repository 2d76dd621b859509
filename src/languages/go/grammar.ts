import { hasStringKeys, NO_FIELD, writtenKey } from "../core/c-family/grammar.js";
import { importsOf } from "../core/c-family/leftovers.js";
import { type Edit, type Splice, Unspellable } from "../core/edits.js";
import type { Node, RecordForm } from "../core/forms.js";
import { type Grammar, Level, type Printer } from "../core/printing/index.js";
import { deletion } from "../core/printing/splices.js";

function isMap(record: RecordForm, printer: Printer): boolean {
  return hasStringKeys(record, printer) || printer.source.text.startsWith("map[", record.start);
}

function fieldName(name: string): string {
  if (/^[A-Z]/.test(name)) return name;
  throw new Unspellable(NO_FIELD);
}

/** With a dot import, a library's types have no qualifier either. */
function isOwnStruct(node: Node | undefined, { module }: Printer): boolean {
  if (node?.kind !== "record" || !node.typeName || node.typeName.includes(".")) return false;
  return importsOf(module).every(({ names }) => names[0]?.local !== undefined);
}

function spellSpecial(edit: Edit, printer: Printer): Splice[] | undefined {
  if (edit.kind === "add" && isOwnStruct(edit.record, printer)) throw new Unspellable(NO_FIELD);
  const { source } = printer;
  const node = edit.kind === "remove" ? edit.node : edit.kind === "replace-member" && edit.member;
  if (!node) return undefined;
  if (isOwnStruct(node.parent, printer)) {
    throw new Unspellable("a field that is left out of this struct may still be sent, as zero");
  }
  const isInitializer = node.kind === "declaration" && source.text[node.end] === ";";
  if (!isInitializer) return undefined;
  return [...printer.rescue(node), deletion(node.start, source.blanksAfter(node.end + 1))];
}

export const grammar: Grammar = {
  style: { indentUnit: "\t", width: Infinity, padded: false, semicolons: false },
  quotes: ['"'],
  words: { null: "nil" },
  blocks: "go",
  key: (name, printer, record) =>
    `${!record || isMap(record, printer) ? printer.string(name) : fieldName(name)}: `,

  expression(code, printer) {
    if (code.kind !== "record") return undefined;
    const value = printer.source.text.includes("]interface{}") ? "interface{}" : "any";
    const brackets: [string, string] = [`map[string]${value}{`, "}"];
    return { doc: printer.record(printer.members(code.members), brackets), level: Level.atom };
  },

  statement(code) {
    const target = writtenKey(code);
    if (target?.notation === "dot") fieldName(target.key);
    return undefined;
  },

  edit: spellSpecial,
  // New code names only packages that the code it replaces had named.
  prelude: () => ({ additions: [] }),
};
