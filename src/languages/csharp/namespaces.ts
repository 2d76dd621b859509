/** C#'s classes go by their namespace, and come into scope by it, one around it, or a `using`. */

import { memo } from "../../util/memo.js";
import { DECLARATION, dotted, pathOf } from "../core/c-family/full-names.js";
import { importsOf } from "../core/c-family/leftovers.js";
import type { Module, Namespaces } from "../core/language.js";

export const NAMESPACE = /^\uFEFF?[ \t]*namespace\s+([\w.]+)\s*(;)?/gm;

const declaredIn = memo(({ text }: Module) => [...text.matchAll(NAMESPACE)]);

/** Not known in a file with several, which may be nested. */
function namespaceAt(offset: number, module: Module): string | undefined {
  const [only, other] = declaredIn(module).filter(({ index }) => index < offset);
  return other ? undefined : (only?.[1] ?? "");
}

export const namespaces: Namespaces = {
  declaration: DECLARATION,

  fullNameOf(name, definition, module) {
    const [namespace, path] = [
      namespaceAt(definition.start, module),
      pathOf(name, definition, module),
    ];
    return path && namespace !== undefined ? dotted(namespace, ...path) : undefined;
  },

  meaningsOf(parts, place, module) {
    const [first, ...rest] = parts;
    if (first === "global") return [{ fullName: dotted(...rest) }];
    const usings = importsOf(module);
    const alias = usings.find(({ names }) => names[0]?.local === first);
    if (alias) return [{ fullName: dotted(alias.module, ...rest) }];
    const own = namespaceAt(place.start, module)?.split(".");
    if (!own) return [];
    const around = own.map((_, at) => own.slice(0, own.length - at).join("."));
    const used = usings.filter(({ names }) => !names[0]?.local).map((using) => using.module);
    return [...around, "", ...used].map((scope) => ({ fullName: dotted(scope, ...parts) }));
  },
};
