import type { Language } from "../core/language.js";
import { readYaml } from "./read.js";
import { spellYaml } from "./spell.js";

export const yaml: Language = { name: "yaml", data: true, read: readYaml, spell: spellYaml };
