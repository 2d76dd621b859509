import type { Language } from "../core/language.js";
import { loadParser } from "../core/tree-sitter/index.js";
import { readPython } from "./read/index.js";
import { resolveImport } from "./resolve.js";
import { spellPython } from "./spell/index.js";

let loaded: Promise<Language> | undefined;

/** Notebooks and modules import each other, and so must be of one and the same language. */
export const loadPython = (): Promise<Language> => (loaded ??= load());

async function load(): Promise<Language> {
  const parse = await loadParser("python");
  return {
    name: "python",
    semantics: {
      falsy: "empty",
      splitCounts: "cuts",
      anchorsMatch: true,
      loopsOver: "keys",
      missingThrows: true,
    },
    keysByIndex: true,
    assignmentDeclares: true,
    writesLogic: true,
    refusesRepeatedKeywords: true,
    joinsInPlace: true,
    read: (text) => readPython(text, parse),
    spell: spellPython,
    resolveImport,
  };
}
