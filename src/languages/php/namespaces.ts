/** PHP's classes, functions and constants go by their namespace, whatever loads their file. */

import { importsOf } from "../core/c-family/leftovers.js";
import type { Node } from "../core/forms.js";
import type { Module, Namespaces } from "../core/language.js";
import { enclosing } from "../core/tree.js";

const dotted = (...parts: string[]): string =>
  parts
    .filter(Boolean)
    .map((part) => `.${part}`)
    .join("")
    .replaceAll("\\", ".");

function namespaceAt({ start }: Node, { text }: Module): string {
  const declared = text
    .slice(0, start)
    .matchAll(/(?:^|<\?php)[ \t]*namespace\b\s*([\w\\]*)\s*[;{]/gm);
  return [...declared].at(-1)?.[1] ?? "";
}

export const namespaces: Namespaces = {
  declaration:
    /^(?:<\?php)?[ \t]*(?:(?:final|abstract|readonly) +)*(?:class|interface|trait|enum|function|const) +(\w+)/gm,

  fullNameOf(name, definition, module) {
    const isInner = enclosing(definition, "function") ?? enclosing(definition, "class");
    return isInner || name.startsWith("$")
      ? undefined
      : dotted(namespaceAt(definition, module), name);
  },

  meaningsOf(parts, place, module) {
    const [first = "", ...rest] = parts;
    const written = module.text.slice(place.start, place.end);
    if (!/^[\w\\.]+$/.test(written)) return [];
    if (written.startsWith("\\")) return [{ fullName: dotted(...parts) }];
    const used = importsOf(module).flatMap(({ module: namespace, names }) =>
      names
        .filter(({ local }) => local === first)
        .map(({ imported }) => dotted(namespace, imported, ...rest)),
    );
    // A function or a constant falls back on the global one. A class that did would not load.
    const own = [
      dotted(namespaceAt(place, module), ...parts),
      ...(rest.length > 0 ? [] : [dotted(first)]),
    ];
    return (used.length > 0 ? used : own).map((fullName) => ({ fullName }));
  },
};
