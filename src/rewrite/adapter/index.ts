import type { LanguageName } from "../../languages/core/language.js";
import type { Adapter } from "./contract.js";

const ADAPTERS: Partial<Record<LanguageName, Adapter>> = {};

export function adapterFor(language: LanguageName): Adapter | undefined {
  return ADAPTERS[language];
}
