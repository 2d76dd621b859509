/** What the three grammars have in common. */

import type { Code, Edit, StatementCode } from "../edits.js";
import type { RecordForm } from "../forms.js";
import { bracketed, type Doc, Level, type Printed, type Printer } from "../printing/index.js";

export const NO_FIELD = "the type that is built here may have no field for the new setting";

/** No trailing comma is allowed, whatever the file does in its initialisers. */
export function callOf(callee: Doc, args: Doc[]): Doc {
  return [callee, bracketed("(", args, ")")];
}

/** A call around the user's own code, which keeps its lines. */
export function wrapping(code: Extract<Code, { kind: "call" }>, printer: Printer): Printed {
  const args = code.args.map((one, at) => [at > 0 ? ", " : "", printer.expression(one)]);
  return { doc: [printer.expression(code.callee, Level.atom), "(", args, ")"], level: Level.atom };
}

export function hasStringKeys(record: RecordForm, printer: Printer): boolean {
  return record.members.some(
    (member) =>
      member.kind === "entry" &&
      (member.key.kind !== "literal" || /["`]$/.test(printer.source.of(member.key))),
  );
}

type Access = Extract<Code, { kind: "access" }>;

/** The key that a statement writes. */
export function writtenKey(code: StatementCode): Access | undefined {
  return code.kind === "assignment" && code.target.kind === "access" ? code.target : undefined;
}

/** One of several variables in a statement stays, since its value may have to be computed. */
export function withoutPartialRemovals(edits: Edit[]): Edit[] {
  return edits.filter(
    (edit) => edit.kind !== "remove" || edit.node.kind !== "declaration" || !edit.node.partial,
  );
}
