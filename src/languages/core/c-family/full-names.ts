/** What Java and C# let other files name: classes, and their static members. */

import type { Node } from "../forms.js";
import type { Module } from "../language.js";
import { enclosing } from "../tree.js";

export const dotted = (...parts: string[]): string => ["", ...parts.filter(Boolean)].join(".");

export const DECLARATION =
  /\b(?:class|interface|enum|struct|record(?: +class| +struct)?) +(\w+)|\b(?:static|const) [^=;({\n]*?\b(\w+) *[=;({]/g;

/** The names from the outermost class to the declaration. None for what belongs to an instance. */
export function pathOf(name: string, definition: Node, module: Module): string[] | undefined {
  const declaration = definition.parent;
  if (declaration?.kind !== "declaration" || enclosing(declaration, "function")) return undefined;
  const modifiers = module.text.slice(declaration.start, definition.start);
  const isClass = declaration.value?.kind === "class";
  if (!isClass && !/\b(static|const)\s/.test(modifiers)) return undefined;
  const owner = enclosing(declaration, "class")?.parent;
  if (!owner) return isClass ? [name] : undefined;
  const [outer] = owner.kind === "declaration" ? owner.variables : [];
  const above = outer && !/\bprivate\s/.test(modifiers) && pathOf(outer.name, outer, module);
  return above ? [...above, name] : undefined;
}
