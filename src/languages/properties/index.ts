/** Java's `.properties` files. A dotted key is read as records inside each other, as Spring binds it. */

import { Unspellable } from "../core/edits.js";
import type { Entry, RecordForm, Span, Syntax } from "../core/forms.js";
import type { Language } from "../core/language.js";

const LINE = /^([ \t\uFEFF]*)(?:([#!].*)|([^\s=:]+)([ \t]*[=:]?[ \t]*)((?:\\\r?\n|.)*))/gm;

const recordAt = ({ start, end }: Span): RecordForm => ({
  kind: "record",
  start,
  end,
  members: [],
  notation: "literal",
});

/** The record under the key, which grows to take in the line. */
function childOf(
  record: RecordForm,
  key: Entry["key"] & { value: string },
  line: Span,
): RecordForm {
  const found = record.members.find(
    (one) =>
      one.kind === "entry" &&
      one.key.kind === "literal" &&
      one.key.value === key.value &&
      one.value.kind === "record",
  );
  const entry = found ?? { kind: "entry", ...line, key, value: recordAt(line) };
  if (!found) record.members.push(entry);
  entry.end = entry.value.end = line.end;
  return entry.value as RecordForm;
}

function read(text: string): Syntax {
  const whole = { start: 0, end: text.length };
  const root = recordAt(whole);
  const comments: Span[] = [];
  for (const match of text.matchAll(LINE)) {
    const [all, indentation = "", comment, name = "", separator = "", written = ""] = match;
    const line = { start: match.index + indentation.length, end: match.index + all.length };
    if (comment !== undefined) {
      comments.push(line);
      continue;
    }
    const keyAt = { kind: "literal", start: line.start, end: line.start + name.length } as const;
    const keys = name.split(".").map((value) => ({ ...keyAt, value }));
    const key = keys.pop() ?? { ...keyAt, value: name };
    const trimmed = written.trim();
    const at = { start: keyAt.end + separator.length, end: line.end };
    const value = {
      kind: "literal",
      ...at,
      value: /^\d+(\.\d+)?$/.test(trimmed) ? Number(trimmed) : trimmed,
    } as const;
    keys
      .reduce((record, part) => childOf(record, part, line), root)
      .members.push({ kind: "entry", ...line, key, value });
  }
  const statements = [{ kind: "evaluation", ...whole, value: root } as const];
  return { body: { kind: "block", ...whole, statements }, comments, errors: [] };
}

export const properties: Language = {
  name: "properties",
  data: true,
  read,
  spell(_, edits) {
    if (edits.length > 0) throw new Unspellable("a properties file is only read");
    return [];
  },
};
