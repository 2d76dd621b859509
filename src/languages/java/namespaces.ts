/** Java's classes go by their package, and come into scope by it or by an import. */

import { DECLARATION, dotted, pathOf } from "../core/c-family/full-names.js";
import { importsOf } from "../core/c-family/leftovers.js";
import type { Namespaces } from "../core/language.js";

export const packageIn = (text: string): string =>
  /^\uFEFF?[ \t]*package\s+([\w.]+)\s*;/m.exec(text)?.[1] ?? "";

export const namespaces: Namespaces = {
  declaration: DECLARATION,

  fullNameOf(name, definition, module) {
    const path = pathOf(name, definition, module);
    return path && dotted(packageIn(module.text), ...path);
  },

  meaningsOf(parts, _, module) {
    const from = (imported: string | undefined): string[] =>
      importsOf(module)
        .filter(({ names }) => names[0]?.imported === imported)
        .map((imports) => imports.module);
    const named = from(parts[0]);
    const scopes = named.length > 0 ? named : [packageIn(module.text), ...from("*")];
    // A name may also be written in full.
    const inFull = parts.length > 1 && named.length === 0 ? [""] : [];
    return [...scopes, ...inFull].map((scope) => ({ fullName: dotted(scope, ...parts) }));
  },
};
