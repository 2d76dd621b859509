import type { LanguageName } from "../../languages/core/language.js";
import type { Adapter } from "./contract.js";
import { csharpAdapter } from "./csharp/index.js";
import { javaAdapter } from "./java/index.js";
import { pythonAdapter } from "./python/index.js";

const ADAPTERS: Partial<Record<LanguageName, Adapter>> = {
  csharp: csharpAdapter,
  java: javaAdapter,
  python: pythonAdapter,
};

export function adapterFor(language: LanguageName): Adapter | undefined {
  return ADAPTERS[language];
}
