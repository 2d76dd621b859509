/** A Go package is the files of a folder, and its full names start with its import path. */

import { dirname, join, relative, sep } from "node:path";
import { memo } from "../../util/memo.js";
import { importsOf } from "../core/c-family/leftovers.js";
import type { Meaning, Module, Namespaces } from "../core/language.js";
import { enclosing } from "../core/tree.js";
import { goModuleOf, packageNameIn } from "./packages.js";

const ownerOf = memo((module: Module) => goModuleOf(module.path));

/** Without a go.mod nothing can import it, and its folder serves as its name. */
const importPathOf = memo((module: Module): string => {
  const owner = ownerOf(module);
  const folder = dirname(module.path);
  const parts = owner ? [owner.path, ...relative(owner.folder, folder).split(sep)] : [folder];
  const isExternalTest = packageNameIn(module.text)?.endsWith("_test");
  return parts.filter(Boolean).join("/") + (isExternalTest ? "_test" : "");
});

function inPackage(path: string, name: string, module: Module): Meaning[] {
  const owner = ownerOf(module);
  if (!owner || !`${path}/`.startsWith(`${owner.path}/`)) return [];
  return [
    { fullName: `${path}.${name}`, folder: join(owner.folder, path.slice(owner.path.length)) },
  ];
}

export const namespaces: Namespaces = {
  declaration:
    /^(?:func(?: \([^)]*\))?|var|const|type) (\w+)|^[ \t]+(\w+)(?:(?: +[\w.]+)? += | +struct\b|[ \t]*(?:\/\/.*)?\r?$)/gm,
  exact: true,

  fullNameOf(name, definition, module) {
    const isShared = packageNameIn(module.text) && !enclosing(definition, "function");
    return isShared ? `${importPathOf(module)}.${name}` : undefined;
  },

  meaningsOf([first = "", second, third], _, module) {
    if (third !== undefined || !packageNameIn(module.text)) return [];
    const imported = importsOf(module)
      .filter(({ names }) => names[0]?.local === (second === undefined ? undefined : first))
      .flatMap(({ module: path }) => inPackage(path, second ?? first, module));
    const own = { fullName: `${importPathOf(module)}.${first}`, folder: dirname(module.path) };
    return second === undefined ? [own, ...imported] : imported;
  },

  isSeenBy: (name, module, { path, text }) =>
    dirname(path) === dirname(module.path) ||
    (/^\p{Lu}/u.test(name) && text.includes(`"${importPathOf(module)}"`)),
};
