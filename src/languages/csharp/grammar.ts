import { callOf, hasStringKeys, NO_FIELD, wrapping, writtenKey } from "../core/c-family/grammar.js";
import { type MemberCode, Unspellable } from "../core/edits.js";
import type { Node, RecordForm } from "../core/forms.js";
import { bracketed, type Doc, type Grammar, Level, type Printer } from "../core/printing/index.js";
import { someBelow } from "../core/tree.js";

/** What comes before the braces: `new`, `new()`, `new Dictionary<string, object>`. */
function headOf(record: RecordForm, { source }: Printer): string {
  return /^[^{]*/.exec(source.of(record))?.[0].trim() ?? "";
}

function isMap(record: RecordForm, printer: Printer): boolean {
  return hasStringKeys(record, printer) || /Dictionary|Object\b/.test(headOf(record, printer));
}

/** The map that a new one should be like, so that the same serialiser takes both. */
function nearestMap(printer: Printer): RecordForm | undefined {
  let found: RecordForm | undefined;
  const isModel = (node: Node): boolean => {
    if (node.kind !== "record" || node.typeName) return false;
    const head = headOf(node, printer);
    if (head === "new" || /^new [\w.]*(Object\b|Dictionary<string, ?(object|dynamic))/.test(head))
      found = node;
    return found !== undefined;
  };
  let scope: Node | undefined = printer.place;
  while (scope && !someBelow(scope, isModel)) scope = scope.parent;
  return found;
}

function entryIn(
  record: RecordForm | undefined,
  code: MemberCode,
  printer: Printer,
): Doc | undefined {
  if (code.kind !== "entry") return undefined;
  const value = printer.expression(code.value);
  // One initialiser cannot mix `{ "key", value }` with `["key"] = value`.
  const hasPairs = record?.members.some(({ start }) => printer.source.text[start] === "{");
  if (hasPairs) return ["{ ", printer.string(code.key), ", ", value, " }"];
  return [keyIn(record, code.key, printer), value];
}

function keyIn(record: RecordForm | undefined, name: string, printer: Printer): string {
  if (record?.notation === "arguments") return `${name}: `;
  if (record && isMap(record, printer)) return `[${printer.string(name)}] = `;
  const isAnonymous = !record || headOf(record, printer) === "new";
  if (!(isAnonymous ? /^\w+$/ : /^[A-Z]\w*$/).test(name)) throw new Unspellable(NO_FIELD);
  return `${name} = `;
}

export const grammar: Grammar = {
  style: { indentUnit: "    ", width: 120 },
  quotes: ['"'],
  blocks: "braces",
  key: (name, printer, record) => keyIn(record, name, printer),

  member(code, printer, record) {
    const entry = entryIn(record, code, printer);
    return entry === undefined ? undefined : [entry];
  },

  expression(code, printer) {
    if (code.kind === "call") return wrapping(code, printer);
    if (code.kind !== "record") return undefined;
    const like = nearestMap(printer);
    const head = like ? headOf(like, printer).replace(/\(.*\)$/s, "") : "new";
    const members = printer.members(code.members, like);
    const { text } = printer.splice(printer.place, bracketed("{", members, "}", { padded: true }), {
      flat: true,
    });
    return { doc: `${head} ${text}`, level: Level.atom };
  },

  statement(code, printer) {
    const target = writtenKey(code);
    if (!target || target.notation === "dot") return undefined;
    const object = printer.expression(target.object, Level.atom);
    const key = printer.string(target.key);
    if (code.kind !== "assignment" || !code.setter) return undefined;
    return [object, callOf(".Add", [key, printer.expression(code.value)]), ";"];
  },

  edit(edit, printer) {
    if (edit.kind === "add" && edit.record.notation === "literal") {
      if (!printer.source.of(edit.record).endsWith("}")) {
        throw new Unspellable("the object has no initialiser to write the new setting in");
      }
    }
    return undefined;
  },
};
