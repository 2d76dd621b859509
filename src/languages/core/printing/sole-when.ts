import type { Code, Edit } from "../edits.js";
import type { Module } from "../language.js";
import { overlaps, wrapped } from "../tree.js";
import { ownerOf, survey } from "./survey.js";

/** Not a branch of a conditional: linters forbid nesting them. */
const PLACES = new Set(["entry", "return", "assignment", "declaration", "call", "binary"]);

/** Writes `a ? {x} : {y}` in place of a record that would hold nothing but a `when`. */
export function withoutSoleWhens({ comments }: Module, edits: Edit[]): Edit[] {
  const isWhen = (edit: Edit): boolean => "members" in edit && edit.members[0]?.kind === "when";
  if (!edits.some(isWhen)) return edits;
  const { byOwner, moved, removed } = survey(edits);
  const instead = new Map<unknown, Edit>();
  for (const [record, own] of byOwner) {
    if (record.kind !== "record" || record.notation !== "literal") continue;
    const [when, ...others] = own.flatMap((edit) => ("members" in edit ? edit.members : []));
    const isSole = others.length === 0 && record.members.every((member) => removed.has(member));
    const place = wrapped(record).parent?.kind ?? "";
    if (when?.kind !== "when" || !isSole || !PLACES.has(place)) continue;
    if (moved.has(record) || removed.has(record)) continue;
    if (comments.some((comment) => overlaps(comment, record))) continue;
    const code: Code = {
      kind: "conditional",
      test: when.test,
      whenTrue: { kind: "record", members: when.whenTrue },
      whenFalse: { kind: "record", members: when.whenFalse },
    };
    instead.set(record, { kind: "replace", node: record, code });
  }
  return edits.map((edit) => instead.get(ownerOf(edit)) ?? edit);
}
