/** Decides where a module that holds the adapter goes, and which files can import it. */

import { existsSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import type { Module } from "../../../languages/core/language.js";
import { extensionsOf } from "../../../languages/formats.js";
import { moduleSystemOf } from "../../../languages/javascript/module-system.js";
import { isTypeScript } from "../../../languages/javascript/names.js";
import { ancestors, contains, pathFrom } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { groupBy } from "../../../util/group-by.js";
import { localImportsOf } from "./specifier.js";

export interface AdapterModule {
  path: string;
  exports: "es" | "commonjs";
}

const STEM = "adaptive-thinking";

/** Folders in which a framework or a loader may take every file for a route, a command or a plugin. */
const LOADED_WHOLE =
  /^(app|pages|routes|api|functions|edge-functions|commands|events|plugins|extensions|handlers|middleware|migrations|jobs|tools)$/;
/** Those of them whose files are bundled with all that they import. */
const BUNDLED = /^(app|pages|routes)$/;

/** The new module that the most of these files can import. */
export function bestModule(
  files: Module[],
  project: Project,
): { module: AdapterModule; users: Module[] } | undefined {
  return candidatesFor(files, project)
    .map((module) => ({ module, users: files.filter((file) => canImport(file, module, project)) }))
    .toSorted((a, b) => b.users.length - a.users.length)[0];
}

/** For each kind of module and each tree of sources, the deepest folder that covers its users. */
function candidatesFor(files: Module[], project: Project): AdapterModule[] {
  const placed = files.flatMap((file) => {
    const [folder, kind] = [folderFor(file, project), kindOf(file)];
    return folder !== undefined && kind
      ? [{ folder, ...kind, tree: treeOf(join(folder, STEM), project) }]
      : [];
  });
  return [
    ...groupBy(placed, ({ extension, exports, tree }) =>
      [extension, exports, tree].join(),
    ).values(),
  ]
    .map((group) => {
      const [{ extension, exports, folder }] = group;
      const common = ancestors(folder).find((above) =>
        group.every((one) => contains(above, one.folder)),
      );
      return { path: freePath(common ?? folder, extension), exports };
    })
    .toSorted((a, b) => b.path.split(sep).length - a.path.split(sep).length);
}

function freePath(folder: string, extension: string): string {
  for (let stem = STEM; ; stem += "-adapter") {
    const isTaken = ["", ...extensionsOf("javascript")].some((one) =>
      existsSync(join(folder, stem + one)),
    );
    if (!isTaken) return join(folder, stem + extension);
  }
}

/** The kind of module that a file can certainly import: its own. */
function kindOf(
  file: Module,
): { extension: string; exports: AdapterModule["exports"] } | undefined {
  const exports = moduleSystemOf(file);
  const extension = extname(file.path).replace(/x$/, "");
  // TypeScript reads no types through `require`.
  return exports && !(exports === "commonjs" && isTypeScript(file.path))
    ? { extension, exports }
    : undefined;
}

const EXPORTS_HANDLER =
  /^(?:export (?:const|async function|function) |(?:module\.)?exports\.)\w*[hH]andler\b/m;

/** Such a folder may be zipped and deployed with nothing that is above it. */
const isFunctionFolder = (folder: string, { readText }: Project): boolean =>
  ["index", "handler", "app"].some((stem) =>
    [".js", ".mjs", ".cjs"].some((end) =>
      EXPORTS_HANDLER.test(readText(join(folder, stem + end)) ?? ""),
    ),
  );

/** A function's folder, the package's first folder on the way to the path, such as `src`, or else the package. */
function treeOf(path: string, project: Project): string {
  const root = project.packageOf(path);
  const [first = "", ...deeper] = pathFrom(root, path).split("/");
  if (!deeper.length) return root;
  const top = join(root, first);
  const inside = ancestors(dirname(path)).filter((folder) => contains(top, folder));
  return inside.find((folder) => isFunctionFolder(folder, project)) ?? top;
}

export function canImport(file: Module, module: AdapterModule, project: Project): boolean {
  const kind = kindOf(file);
  if (!kind || folderFor(file, project) === undefined) return false;
  const extension = extname(module.path);
  const isSameKind = extension === kind.extension && module.exports === kind.exports;
  // Node gives any of its modules a CommonJS one, and an ES module another.
  const runsInNode = kind.extension === ".mjs" || kind.exports === "commonjs";
  const isLoadable =
    runsInNode &&
    !isTypeScript(module.path) &&
    (module.exports === "commonjs" || kind.exports === "es");
  return (isSameKind || isLoadable) && reaches(file, module.path, project);
}

/** Trees may be compiled or deployed apart, so an import crosses only where one already does. */
function reaches(file: Module, path: string, project: Project): boolean {
  const tree = treeOf(path, project);
  const folder = folderFor(file, project);
  const places = [
    file.path,
    ...(folder ? [join(folder, STEM)] : []),
    ...localImportsOf(file).map((one) => one.path),
  ];
  return places.some((place) => treeOf(place, project) === tree);
}

/** Where the file alone would have the module, unless no import is known to work for it. */
function folderFor(file: Module, project: Project): string | undefined {
  const { path } = file;
  const root = project.packageOf(path);
  const isEmbedded = !existsSync(path);
  if (isEmbedded || isShippedAlone(path, root, project)) return undefined;
  const imported = localImportsOf(file).map((one) => dirname(one.path));
  const hasManifest = ["package.json", "deno.json", "deno.jsonc"].some((name) =>
    existsSync(join(root, name)),
  );
  const isLibrary = isImported(path, project);
  if (!hasManifest && imported.length === 0 && !isLibrary) return undefined;

  const stepsTo = (folder: string): string[] => pathFrom(root, folder).split("/");
  const isLoadedWhole = (folder: string): boolean =>
    stepsTo(folder).some((step) => LOADED_WHOLE.test(step));
  if (isLibrary || !isLoadedWhole(dirname(path))) return dirname(path);
  const steps = stepsTo(dirname(path));
  const bundled = steps.findIndex((step) => BUNDLED.test(step));
  const lib = join(root, ...steps.slice(0, Math.max(0, bundled)), "lib");
  if (bundled >= 0 && existsSync(lib)) return lib;
  const shared = imported.filter((folder) => project.packageOf(join(folder, STEM)) === root);
  return (
    shared.find((folder) => !isLoadedWhole(folder)) ??
    (bundled >= 0 && steps[0] !== "routes" ? dirname(lib) : shared[0])
  );
}

/** Another file names it in an import. */
function isImported(path: string, project: Project): boolean {
  const stem = basename(path, extname(path));
  const name = `/${stem === "index" ? basename(dirname(path)) : stem}`;
  const imports = (text = ""): boolean =>
    [...text.matchAll(/(?:\bfrom|\brequire\(|\bimport\(?)\s*["']([.@~#$][^"']*)/g)].some(
      ([, specifier = ""]) => specifier.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, "").endsWith(name),
    );
  return project
    .filesMentioning(name, extensionsOf("javascript"), path)
    .some((one) => one !== path && imports(project.readText(one)));
}

/** The package or its image lists the file by name, and so would leave a new one beside it behind. */
function isShippedAlone(path: string, root: string, { readText }: Project): boolean {
  const published = /"files"\s*:\s*\[[^\]]*/.exec(readText(join(root, "package.json")) ?? "") ?? [];
  const copied = readText(join(root, "Dockerfile"))?.match(/^\s*(COPY|ADD) .*/gim) ?? [];
  const names = [...published, ...copied].flatMap((text) => text.split(/[\s"',]+/));
  return names.some((name) => name.replace(/^\.\//, "") === pathFrom(root, path));
}
