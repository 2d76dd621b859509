/** Ruby's constants go by the modules around them, and a method outside any is everyone's. */

import type { Node } from "../core/forms.js";
import type { Module, Namespaces } from "../core/language.js";
import { enclosing } from "../core/tree.js";

const CONSTANT = /^[A-Z]/;

/** The name that a `class` or `module` line gives, with a dot before each part. */
function openedBy({ start, end }: Node, { text }: Module): string | undefined {
  const name = /^(?:class|module)\s+([\w:]+)/.exec(text.slice(start, end))?.[1];
  return name && `.${name.replace(/^::/, "").replaceAll("::", ".")}`;
}

/** The full names of the modules around the place, from the innermost to the top level. */
function nestingAt(place: Node, module: Module): string[] {
  const inner = enclosing(place, "class");
  if (!inner) return [""];
  const outer = nestingAt(inner, module);
  return [`${outer[0]}${openedBy(inner, module) ?? ""}`, ...outer];
}

export const namespaces: Namespaces = {
  declaration: /^[ \t]*(?:(?:class|module) +(?:\w*::)*(\w+)|([A-Z]\w*) *=[^=~>])|^def (\w+[?!]?)/gm,

  fullNameOf(name, definition, module) {
    const [around = ""] = nestingAt(definition, module);
    if (enclosing(definition, "function")) return undefined;
    const opened = definition.parent?.kind === "declaration" && openedBy(definition.parent, module);
    if (opened) return around + opened;
    const isGlobalMethod = !around && definition.kind === "variable";
    return CONSTANT.test(name) || isGlobalMethod ? `${around}.${name}` : undefined;
  },

  meaningsOf(parts, place, module) {
    const isMethod = parts.length === 1 && !CONSTANT.test(parts.join());
    if (!isMethod && !parts.every((part) => CONSTANT.test(part))) return [];
    // A class's own methods come first, and those that it inherits may be out of view.
    if (isMethod && enclosing(place, "class")?.heritage.length) return [];
    const isAbsolute = isMethod || module.text.startsWith("::", place.start);
    const nesting = isAbsolute ? [""] : nestingAt(place, module);
    return nesting.map((around) => ({ fullName: [around, ...parts].join(".") }));
  },
};
