import type { LanguageName } from "../../languages/core/language.js";
import type { Adapter } from "./contract.js";
import { csharpAdapter } from "./csharp/index.js";
import { goAdapter } from "./go/index.js";
import { javaAdapter } from "./java/index.js";
import { javascriptAdapter } from "./javascript/index.js";
import { phpAdapter } from "./php/index.js";
import { pythonAdapter } from "./python/index.js";
import { rubyAdapter } from "./ruby/index.js";

const ADAPTERS: Partial<Record<LanguageName, Adapter>> = {
  javascript: javascriptAdapter,
  csharp: csharpAdapter,
  go: goAdapter,
  java: javaAdapter,
  php: phpAdapter,
  python: pythonAdapter,
  ruby: rubyAdapter,
};

export function adapterFor(language: LanguageName): Adapter | undefined {
  return ADAPTERS[language];
}
