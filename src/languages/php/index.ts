import type { Language } from "../core/language.js";
import { spell } from "../core/printing/index.js";
import { loadParser } from "../core/tree-sitter/index.js";
import { afterUnpacking, grammar } from "./grammar.js";
import { namespaces } from "./namespaces.js";
import { readPhp } from "./read/index.js";

export async function loadPhp(): Promise<Language> {
  const parse = await loadParser("php");
  return {
    name: "php",
    semantics: { falsy: "empty", slicesByLength: true, loopsOver: "values", notANumber: 0 },
    keysByIndex: true,
    namespaces,
    nominalTypes: true,
    assignmentDeclares: true,
    read: (text) => readPhp(text, parse),
    spell: (module, edits) => spell(module, edits.map(afterUnpacking), grammar),
  };
}
