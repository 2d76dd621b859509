import type { Language } from "../core/language.js";
import { loadParser } from "../core/tree-sitter/index.js";
import { namespaces } from "./namespaces.js";
import { readRuby } from "./read/index.js";
import { spellRuby } from "./spell.js";

export async function loadRuby(): Promise<Language> {
  const parse = await loadParser("ruby");
  return {
    name: "ruby",
    semantics: { falsy: "nothing", wholeDivision: true, slicesByLength: true, notANumber: 0 },
    keysByIndex: true,
    namespaces,
    assignmentDeclares: true,
    keywordsMakeRecord: true,
    fieldsInScope: true,
    read: (text) => readRuby(text, parse),
    spell: spellRuby,
  };
}
