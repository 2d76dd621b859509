/** Names the adapter's module as a file names its neighbours. */

import { readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import type { Module } from "../../../languages/core/language.js";
import { walk } from "../../../languages/core/tree.js";
import { moduleSystemOf } from "../../../languages/javascript/module-system.js";
import { isTypeScript } from "../../../languages/javascript/names.js";
import { aliased, resolveImport } from "../../../languages/javascript/resolve-import.js";
import { ts } from "../../../languages/javascript/compiler.js";
import { configsAt } from "../../../languages/javascript/tsconfig.js";
import { pathFrom } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { memo } from "../../../util/memo.js";

interface LocalImport {
  specifier: string;
  path: string;
}

const SCRIPT_SUFFIX = /\.[cm]?[jt]sx?$/;
const SPECIFIER = /(?:\bfrom|\bimport)\s*["'](\.[^"']*)/g;

function local(specifiers: string[], from: string): LocalImport[] {
  return specifiers.flatMap((specifier) => {
    const path = resolveImport(specifier, from);
    return path && SCRIPT_SUFFIX.test(path) ? [{ specifier, path }] : [];
  });
}

/** The project's own scripts that the file imports. */
export const localImportsOf = memo((file: Module): LocalImport[] => {
  const specifiers: string[] = [];
  walk(file.body, (node) => node.kind === "imports" && specifiers.push(node.module));
  return local(specifiers, file.path);
});

const isRelative = ({ specifier }: LocalImport): boolean => specifier.startsWith(".");

export function specifierFor(path: string, file: Module, project: Project): string {
  const imports = localImportsOf(file);
  const known = imports.find((one) => one.path === path);
  if (known) return known.specifier;
  const stem = path.replace(SCRIPT_SUFFIX, "");
  const relative = pathFrom(dirname(file.path), stem).replace(/^(?!\.\.\/)/, "./");
  const climbs = imports.some(({ specifier }) => specifier.startsWith("../"));
  const prefersAlias = relative.startsWith("../") ? !climbs : !imports.some(isRelative);
  const alias = prefersAlias ? aliasFor(stem, file) : undefined;
  return (alias ?? relative) + suffixFor(path, file, project);
}

/** By a prefix that the file uses, such as `@/`, and that the config maps to this very place. */
function aliasFor(stem: string, file: Module): string | undefined {
  const steps = pathFrom("/", stem).split("/");
  const prefixes = localImportsOf(file).flatMap(
    ({ specifier }) => /^[^./][^/]*\//.exec(specifier) ?? [],
  );
  return prefixes
    .flatMap((prefix) => steps.map((_, index) => prefix + steps.slice(index).join("/")))
    .find((specifier) => aliased(specifier, dirname(file.path)).includes(stem));
}

function suffixFor(path: string, file: Module, project: Project): string {
  const own = extname(path);
  const compiled = own.replace("t", "j");
  const [shown] = [...localImportsOf(file).filter(isRelative), ...neighboursImports(file, project)]
    .filter(
      (one) => isTypeScript(one.path) === isTypeScript(path) && !/\.[cm]/.test(extname(one.path)),
    )
    .map(({ specifier }) => SCRIPT_SUFFIX.exec(specifier)?.[0] ?? "");
  if (shown?.includes("t")) return own;
  if (!isTypeScript(path)) {
    const mayOmit = own === ".js" && !file.path.endsWith(".mjs");
    return mayOmit && (shown === "" || (!shown && moduleSystemOf(file) === "commonjs")) ? "" : own;
  }
  if (shown !== undefined && own === ".ts") return shown && compiled;

  const [options] = configsAt(dirname(file.path));
  const root = project.packageOf(file.path);
  const isDeno =
    ["deno.json", "deno.jsonc"].some((name) => project.readText(join(root, name))) ||
    /["'](npm|jsr):/.test(file.text);
  if (isDeno || options?.allowImportingTsExtensions || options?.rewriteRelativeImportExtensions)
    return own;
  const isEsPackage = /"type"\s*:\s*"module"/.test(
    project.readText(join(root, "package.json")) ?? "",
  );
  const isBundled = options?.noEmit && options.moduleResolution === ts.ModuleResolutionKind.Bundler;
  return own !== ".ts" || (isEsPackage && !isBundled) ? compiled : "";
}

/** The relative imports of the first file, in its folder or the one above, that has any. */
function neighboursImports(file: Module, project: Project): LocalImport[] {
  const folders = [dirname(file.path), dirname(dirname(file.path))];
  const root = project.packageOf(file.path);
  for (const folder of folders.filter((one) => project.packageOf(join(one, "_")) === root)) {
    for (const name of readdirSync(folder).sort()) {
      if (extname(name).replace(/x$/, "") !== extname(file.path).replace(/x$/, "")) continue;
      const path = join(folder, name);
      const found = [...(project.readText(path) ?? "").matchAll(SPECIFIER)];
      const imports = local(
        found.map(([, specifier = ""]) => specifier),
        path,
      );
      if (imports.length > 0) return imports;
    }
  }
  return [];
}
