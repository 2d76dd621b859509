import type { Language } from "../core/language.js";
import { loadParser } from "../core/tree-sitter/index.js";
import { readScript } from "./read.js";
import { spellScript } from "./spell.js";

export async function loadShell(): Promise<Language> {
  const parse = await loadParser("bash");
  return {
    name: "shell",
    assignmentDeclares: true,
    commands: true,
    noisyErrors: true,
    read: (text) => readScript(parse(text)),
    spell: spellScript,
  };
}
