import type { Edit, Splice } from "../../core/edits.js";
import type { Module } from "../../core/language.js";
import { spell, withoutSoleWhens } from "../../core/printing/index.js";
import { adaptEdits } from "./edits.js";
import { pythonGrammar } from "./grammar.js";
import { layOutCalls } from "./long-lines.js";

export function spellPython(module: Module, edits: Edit[]): Splice[] {
  const adapted = adaptEdits(module, withoutSoleWhens(module, edits));
  const splices = spell(module, adapted, pythonGrammar(module, adapted));
  const calls = adapted.flatMap((edit) =>
    edit.kind === "replace" && edit.code.kind === "call" ? [edit.node] : [],
  );
  if (calls.length === 0) return splices;
  const holdsCall = ({ start, end }: Splice): boolean =>
    calls.some((node) => start < node.end && node.start < end);
  return layOutCalls(module, splices, holdsCall);
}
