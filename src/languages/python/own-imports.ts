/** Tells a file's imports of the project's own modules from those that only look like them. */

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Imports } from "../core/forms.js";
import { isProjectRoot, resolveImport } from "./resolve.js";
import { isStandard, packageOf } from "./spell/import-order.js";

/** What an import shows about the way in which modules are found. */
export interface OwnImport {
  target: string;
  relative: boolean;
  /** The folder that its name starts from: one on the search path, or the package of its dots. */
  base: string;
}

export function ownImportsIn({ module, names }: Imports, path: string): OwnImport[] {
  const taken = names.map(({ imported }) => imported).filter((name) => name !== "*");
  return ownImports(module, taken, path);
}

/** `names` are what `from` takes, each of which may be a module itself. */
export function ownImports(specifier: string, names: string[], fromPath: string): OwnImport[] {
  const separator = specifier.endsWith(".") ? "" : ".";
  return [specifier, ...names.map((name) => specifier + separator + name)].flatMap((dotted) => {
    const target = resolveImport(dotted, fromPath);
    if (target === undefined) return [];
    const parts = dotted.split(".").filter(Boolean);
    const depth = parts.length + Number(basename(target) === "__init__.py");
    const base = join(target, "../".repeat(depth), ".").replace(/(?<=.)[\\/]$/, "");
    const relative = dotted.startsWith(".");
    return relative || isOnPath(base, packageOf(dotted)) ? [{ target, relative, base }] : [];
  });
}

/** `providers/openai.py` is not what `import openai` finds, as its own import of that name shows. */
function isOnPath(folder: string, name: string): boolean {
  if (isStandard(name)) return false;
  if (isProjectRoot(basename(folder) === "src" ? dirname(folder) : folder)) return true;
  if (existsSync(join(folder, "__init__.py"))) return false;
  const importsNamesake = new RegExp(String.raw`^\s*(import ${name}\b|from ${name} import)`, "m");
  const file = join(folder, `${name}.py`);
  if (existsSync(file)) return !importsNamesake.test(readFileSync(file, "latin1"));
  return !CLIENT_LIBRARY.test(name);
}

/** Projects name folders after the libraries that they wrap. */
const CLIENT_LIBRARY = /^(anthropic|openai|google|azure|boto3|litellm|langchain|ollama|mcp)$/;
