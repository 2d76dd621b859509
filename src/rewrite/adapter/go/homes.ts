/** Where the adapter goes in a Go project. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Module } from "../../../languages/core/language.js";
import { importSplices } from "../../../languages/go/imports.js";
import { goModuleOf, packageNameIn } from "../../../languages/go/packages.js";
import { pathFrom } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import type { Existing } from "../existing.js";
import type { Home, Reach } from "../contract.js";
import {
  ADAPTER_NAMES,
  blueprintFor,
  exported,
  importsIn,
  sdkFor,
  SHARED_PACKAGE,
} from "./blueprint.js";

const FILE = "adaptive_thinking.go";
const NAMES = ADAPTER_NAMES.join("|");
const TAKES_A_NAME = new RegExp(
  String.raw`^(func|type|var|const) (${NAMES})\b|^\t(${NAMES}) +=`,
  "m",
);
const LOCAL: Reach = { callee: ({ name }) => ({ text: name }) };

/** A file of the callers' own package, which needs no import. */
function sibling(path: string, packageName: string): Home {
  return {
    path,
    blueprint: () => blueprintFor(packageName, sdkFor(path)),
    reach: (module) =>
      dirname(module.path) === dirname(path) && packageNameIn(module.text) === packageName
        ? LOCAL
        : undefined,
  };
}

function shared(path: string): Home {
  const owner = goModuleOf(path);
  return {
    path,
    blueprint: () => blueprintFor(SHARED_PACKAGE, sdkFor(path)),
    reach(module) {
      if (!owner || goModuleOf(module.path)?.folder !== owner.folder) return undefined;
      return {
        callee: ({ name }) => ({ text: `${SHARED_PACKAGE}.${exported(name)}` }),
        imports: () =>
          importSplices(module, [`${owner.path}/${pathFrom(owner.folder, dirname(path))}`]),
      };
    },
  };
}

function inline(path: string): Home {
  return {
    path,
    blueprint: () => blueprintFor("main", sdkFor(path), true),
    reach: (module) =>
      module.path === path
        ? { ...LOCAL, imports: (text) => (text ? importSplices(module, importsIn(text)) : []) }
        : undefined,
  };
}

export function homeOf({ path, text, inline: isInline }: Existing): Home {
  const packageName = packageNameIn(text) ?? "main";
  if (isInline) return inline(path);
  return packageName === SHARED_PACKAGE ? shared(path) : sibling(path, packageName);
}

/** A command of one file is often run by its name, which leaves out the rest of its folder. */
function takesSibling({ path, text }: Module, project: Project): boolean {
  const name = packageNameIn(text);
  const texts = project
    .filesMentioning("package", [".go"], path)
    .filter((other) => dirname(other) === dirname(path))
    .map((other) => project.readText(other) ?? "");
  const commands = texts.filter((other) => /^func main\(/m.test(other)).length;
  return (
    name !== undefined &&
    !name.endsWith("_test") &&
    !/^\uFEFF?\/\/go:build ignore/m.test(text) &&
    (name !== "main" || (texts.length > 1 && commands <= 1)) &&
    !texts.some((other) => TAKES_A_NAME.test(other)) &&
    !existsSync(join(dirname(path), FILE))
  );
}

export function newHome([first, ...others]: [Module, ...Module[]], project: Project): Home {
  const owner = goModuleOf(first.path);
  const own = sibling(join(dirname(first.path), FILE), packageNameIn(first.text) ?? "");
  const sharedPath = owner && join(owner.folder, "internal", SHARED_PACKAGE, FILE);
  // An image that copies Go files by name or by pattern would leave a new folder behind.
  const image = (owner && project.readText(join(owner.folder, "Dockerfile"))) ?? "";
  const canShare =
    sharedPath !== undefined &&
    !existsSync(dirname(sharedPath)) &&
    !/^\s*(COPY|ADD)\b.*\.go\b/m.test(image);
  const suffices = !canShare || others.every((other) => own.reach(other));
  if (suffices && takesSibling(first, project)) return own;
  return canShare ? shared(sharedPath) : inline(first.path);
}
