import type { Edit, Splice } from "../../core/edits.js";
import type { Module } from "../../core/language.js";
import { spell, withoutSoleWhens } from "../../core/printing/index.js";
import { adaptEdits } from "./edits.js";
import { pythonGrammar } from "./grammar.js";

export function spellPython(module: Module, edits: Edit[]): Splice[] {
  const adapted = adaptEdits(module, withoutSoleWhens(module, edits));
  return spell(module, adapted, pythonGrammar(module, adapted));
}
