import type { Language } from "../core/language.js";
import { read } from "./read.js";
import { resolveImport } from "./resolve-import.js";
import { spellJavaScript } from "./spell.js";

/** JavaScript and TypeScript, with or without JSX. The path's extension picks among them. */
export const javascript: Language = {
  name: "javascript",
  semantics: { replacesFirst: true, splitCounts: "kept", notANumber: NaN },
  writesLogic: true,
  read,
  spell: spellJavaScript,
  resolveImport,
};
