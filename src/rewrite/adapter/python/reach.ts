/** Which folders a file is known to import from, and how it names them. */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Node } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { someBelow } from "../../../languages/core/tree.js";
import { type OwnImport, ownImports, ownImportsIn } from "../../../languages/python/own-imports.js";
import { ancestors, contains, pathFrom } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { escapePattern } from "../../../util/escape-pattern.js";

/** For each folder, what precedes a module's name: `app.llm.`, `..`, or nothing. */
type Reach = Map<string, string>;

const IMPORT = /^[\uFEFF \t]*(?:from\s+([.\w]+)\s+import\s+(\([^)]*\)|.*)|import\s+([\w.]+))/gm;
const RUNS_AS_SCRIPT = /^\uFEFF?#!|^if\s+__name__\s*==/m;
/** PEP 723: the file says all that it needs, so that it can be run from anywhere. */
const SELF_CONTAINED = /^\uFEFF?# \/\/\/ script/m;

/** Empty where no import is known to work: a loose script, a notebook, a plugin of one file. */
export function reachOf(module: Module, project: Project): Reach {
  const { path, text } = module;
  if (path.endsWith(".ipynb.py")) return reachOfNotebook(path.slice(0, -".py".length), project);
  if (!existsSync(path) || SELF_CONTAINED.test(text)) return new Map();

  const own = module.body.statements.flatMap((one) =>
    one.kind === "imports" ? ownImportsIn(one, path) : [],
  );
  if (own.length === 0 && (RUNS_AS_SCRIPT.test(text) || triesImports(module))) {
    return new Map();
  }
  const evidence = own.length > 0 ? own : importsOf(path, project);
  const relative = evidence.filter((one) => one.relative);
  const absolute = evidence.filter((one) => !one.relative);
  const ways = [
    absolute.flatMap((one) => absoluteWays(one, path, relative.length > 0, project)),
    relative.flatMap((one) => relativeWays(one, path)),
  ];
  // Later entries win, so the file's usual style comes last.
  const inOrder = relative.length > absolute.length ? ways : ways.toReversed();
  const isInPackage = ([folder]: [string, string]): boolean =>
    project.packageOf(join(folder, "__init__.py")) === project.packageOf(path);
  return new Map(inOrder.flat().filter(isInPackage));
}

/** A file that tries one import and then another is loaded in more ways than one. */
function triesImports({ body, path }: Module): boolean {
  const isOwn = (node: Node): boolean =>
    node.kind === "imports" && ownImportsIn(node, path).length > 0;
  return body.statements.some((one) => one.kind === "attempt" && someBelow(one, isOwn));
}

/** The imports, in other files, of this one. */
function importsOf(path: string, project: Project): OwnImport[] {
  const name = basename(basename(path) === "__init__.py" ? dirname(path) : path, ".py");
  const word = new RegExp(String.raw`\b${escapePattern(name)}\b`);
  return project.filesMentioning(name, [".py"], path).flatMap((importer) =>
    [...(project.readText(importer) ?? "").matchAll(IMPORT)]
      .filter(([statement]) => importer !== path && word.test(statement))
      .flatMap(([, from, names = "", whole]) =>
        ownImports(from ?? whole ?? "", word.test(names) ? [name] : [], importer),
      )
      .filter(({ target }) => target === path),
  );
}

function relativeWays({ base }: OwnImport, path: string): [string, string][] {
  return ancestors(dirname(path))
    .filter((folder) => contains(base, folder))
    .map((folder, up) => [folder, ".".repeat(up + 1)]);
}

/** Only packages that are loaded already, so that no new `__init__.py` runs. */
function absoluteWays(
  { base, target }: OwnImport,
  path: string,
  isMember: boolean,
  project: Project,
): [string, string][] {
  const packages = ancestors(dirname(target)).filter((one) => one !== base && contains(base, one));
  const ways = packages
    .filter((folder) => folder === dirname(target) || existsSync(join(folder, "__init__.py")))
    .map((folder): [string, string] => [folder, `${pathFrom(base, folder).replaceAll("/", ".")}.`]);
  const isFlat = base === dirname(path) && !isMember && !listsModules(path, project);
  return isFlat ? [...ways, [base, ""]] : ways;
}

/** A build or an image may take the files of a flat folder by name, and would miss a new one. */
function listsModules(path: string, project: Project): boolean {
  const read = (name: string): string | undefined => project.readText(join(dirname(path), name));
  const copied = new RegExp(String.raw`^\s*(COPY|ADD)\b.*\b${escapePattern(basename(path))}`, "m");
  return (
    (read("setup.py") ?? read("setup.cfg")) !== undefined ||
    /\[build-system\]|py-modules/.test(read("pyproject.toml") ?? "") ||
    copied.test(read("Dockerfile") ?? "")
  );
}

/** nbdev exports a notebook to a module, and makes its imports of that package relative. */
function reachOfNotebook(notebook: string, project: Project): Reach {
  const exported = project.filesMentioning(basename(notebook), [".py"], notebook).find((path) => {
    const [, source] = /File to edit: (\S+\.ipynb)/.exec(project.readText(path) ?? "") ?? [];
    return source !== undefined && join(dirname(path), source) === notebook;
  });
  const root = exported && project.packageOf(exported);
  if (!exported || !root || dirname(exported) === root) return new Map();
  const name = pathFrom(root, dirname(exported))
    .replace(/^src\//, "")
    .replaceAll("/", ".");
  return new Map([[dirname(exported), `${name}.`]]);
}
