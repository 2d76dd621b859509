/** Names across files: what an import means, and who imports a name. */

import { basename, dirname } from "node:path";
import type { Expression, Import, Imports, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, keyOf, unwrap, walk } from "../../languages/core/tree.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { memo } from "../../util/memo.js";
import { spendFuelOnce } from "../fuel.js";
import { type Binding, bindingOf, topLevelBinding } from "./bindings.js";
import { sharedUsesOf } from "./namespaces.js";
import { moduleOf, programOf } from "./program.js";

/** What an imported name stands for. A module has a `name` to find its submodules by. */
export type Imported =
  | { kind: "binding"; binding: Binding }
  | { kind: "value"; value: Expression; key?: string }
  | { kind: "module"; module: Module | undefined; name: string; from: Module };

/** In steps: it may mean reading and parsing a file. */
const COST_OF_AN_IMPORT = 150;

/** The module that the name is imported from, as written. */
export const originOf = (name: Import): string => (name.parent as Imports).module;

function specifierOf(name: Import, { language }: Module): string {
  const { local, imported } = name;
  const written = originOf(name);
  if (!language.assignmentDeclares || !local || imported !== "*") return written;
  // `import a.b` binds `a`.
  return written.startsWith(`${local}.`) ? local : written;
}

function joined(module: string, name: string): string {
  return module.endsWith(".") ? module + name : `${module}.${name}`;
}

export function resolveImport(name: Import, seen = new Set<Node>()): Imported | undefined {
  if (seen.has(name)) return undefined;
  seen.add(name);
  spendFuelOnce(name, COST_OF_AN_IMPORT);
  const from = moduleOf(name);
  const specifier = specifierOf(name, from);
  const module = programOf(name).imported(specifier, from);
  const whole: Imported = { kind: "module", module, name: specifier, from };
  return name.imported === "*" ? whole : memberOfModule(whole, name.imported, seen);
}

export function memberOfModule(
  { module, name, from }: Extract<Imported, { kind: "module" }>,
  key: string,
  seen = new Set<Node>(),
): Imported | undefined {
  const own = module && exportNamed(module, key, seen);
  if (own || !from.language.assignmentDeclares) return own;
  const submodule = programOf(from.body).imported(joined(name, key), from);
  return submodule && { kind: "module", module: submodule, name: joined(name, key), from };
}

function exportNamed(module: Module, key: string, seen: Set<Node>): Imported | undefined {
  let whole: Expression | undefined;
  for (const statement of module.body.statements) {
    if (statement.kind === "export" && statement.name === "*") whole = statement.value;
    if (statement.kind === "export" && statement.name === key) {
      const binding = bindingOf(unwrap(statement.value));
      return binding ? followed(binding, seen) : { kind: "value", value: statement.value };
    }
    if (statement.kind !== "imports") continue;
    const name = statement.reexport && statement.names.find(({ local }) => local === key);
    if (name) return resolveImport(name, seen);
  }
  if (whole) return { kind: "value", value: whole, key: key === "default" ? undefined : key };
  const binding = topLevelBinding(module, key);
  if (binding) return followed(binding, seen);
  // The last one wins. If it may not run, nothing is known.
  for (const name of starsIn(module).toReversed()) {
    const source = resolveImport(name, seen);
    const found =
      source?.kind === "module" && source.module && exportNamed(source.module, key, seen);
    if (found) return enclosing(name, "if") || enclosing(name, "attempt") ? undefined : found;
  }
  return undefined;
}

const starsIn = memo((module: Module): Import[] =>
  mentionsIn(module).imports.filter(({ local }) => local === undefined),
);

function followed(binding: Binding, seen: Set<Node>): Imported | undefined {
  const [only, ...more] = binding.definitions;
  return only?.kind === "import" && !more.length
    ? resolveImport(only, seen)
    : { kind: "binding", binding };
}

/** What a name that nothing declares may mean: a member of a module imported with `*`. */
export function starImported({ module, name }: Binding): Imported | undefined {
  return module.language.assignmentDeclares ? exportNamed(module, name, new Set()) : undefined;
}

/** The import that the first name of a dotted expression comes from. */
export function importBehind(expression: Expression): { name: Import; module: string } | undefined {
  const node = unwrap(expression);
  if (node.kind === "access") return importBehind(node.object);
  if (node.kind === "call") return importBehind(node.callee);
  const name = bindingOf(node)?.definitions.find((definition) => definition.kind === "import");
  return name && { name, module: originOf(name) };
}

const mentionsIn = memo((module: Module) => {
  const imports: Import[] = [];
  const accesses = new Map<string, Expression[]>();
  walk(module.body, (node) => {
    if (node.kind === "import") imports.push(node);
    if (node.kind !== "access") return;
    const key = keyOf(node);
    if (key === undefined) return;
    const found = accesses.get(key) ?? [];
    found.push(node);
    accesses.set(key, found);
  });
  return { imports, accesses };
});

/** Every `x.key` in the module, whatever `x` is. */
export function accessesNamed(module: Module, key: string): Expression[] {
  return mentionsIn(module).accesses.get(key) ?? [];
}

/** The word that an import of the whole module must hold. */
export function importedName({ path }: Module): string {
  const stem = basename(path).replace(/\..*/, "");
  return stem === "index" || stem === "__init__" ? basename(dirname(path)) : stem;
}

function isSameExport(a: Imported | undefined, b: Imported | undefined): boolean {
  if (a?.kind === "binding" && b?.kind === "binding") return a.binding === b.binding;
  return a?.kind === "value" && b?.kind === "value" && a.value === b.value && a.key === b.key;
}

export interface Uses {
  nodes: Expression[];
  /** No other use can exist in the project. */
  complete: boolean;
}

export const NO_USES: Uses = { nodes: [], complete: true };

const LOADS_BY_NAME = /\b(import_module|__import__)\(|\b(await import|require)\(\s*[^\s"']/;

/** Where the project's other files use a module's export. */
export function usesOfExport(module: Module, name: string, pattern?: RegExp): Uses {
  const own = module.language.namespaces && topLevelBinding(module, name);
  const shared = own && sharedUsesOf(own, pattern);
  if (shared) return shared;
  const stem = importedName(module);
  const word = name === "default" || name === "*" ? stem : name;
  const wanted = exportNamed(module, name === "*" ? "default" : name, new Set());
  const isWanted = (found: Imported | undefined): boolean => isSameExport(found, wanted);
  const others = programOf(module.body).mentioning(word, module, pattern);
  let complete = !!others;

  const nodes = (others ?? []).flatMap((other) => {
    const imports = mentionsIn(other).imports.filter((imported) => {
      const found =
        name === "*" || imported.imported === name ? resolveImport(imported) : undefined;
      return (
        isWanted(found) || (name === "*" && found?.kind === "module" && found.module === module)
      );
    });
    const accesses = accessesNamed(other, name);
    const dotted = accesses.filter((access) => isWanted(importedAt(access)));
    const starred = other.language.assignmentDeclares ? starredUses(other, name, isWanted) : [];
    const isRenamed = imports.some((one) => !bindingOf(one) && one.local !== name);
    const isLoadedLate = new RegExp(String.raw`import\([^)]*${escapePattern(stem)}`).test(
      other.text,
    );
    const mayBeRead = (access: Expression): boolean =>
      !dotted.includes(access) && mayBeModule(access, module);
    // Where no import is followed, a mention is all that there is to go by.
    if (!other.language.resolveImport || isRenamed || isLoadedLate || accesses.some(mayBeRead))
      complete = false;
    return [...imports.flatMap((one) => bindingOf(one)?.references ?? []), ...dotted, ...starred];
  });
  return { nodes, complete };
}

/** Whether the object of an access may be the module, loaded under a name that is not in view. */
function mayBeModule(access: Expression, module: Module): boolean {
  const object = access.kind === "access" ? importedAt(access.object) : undefined;
  const home = object?.kind === "binding" ? object.binding.module : moduleOf(access);
  return home !== module && LOADS_BY_NAME.test(home.text);
}

function starredUses(
  module: Module,
  name: string,
  isWanted: (found: Imported | undefined) => boolean,
): Expression[] {
  if (!mentionsIn(module).imports.some(({ local }) => local === undefined)) return [];
  const uses: Expression[] = [];
  walk(module.body, (node) => {
    if (node.kind !== "name" || node.name !== name) return;
    const binding = bindingOf(node);
    if (binding && !binding.definitions.length && isWanted(starImported(binding))) uses.push(node);
  });
  return uses;
}

/** What an imported name, or a member of an imported module, stands for. */
function importedAt(expression: Expression): Imported | undefined {
  const node = unwrap(expression);
  if (node.kind === "name") {
    const name = importBehind(node)?.name;
    return name && resolveImport(name);
  }
  if (node.kind !== "access") return undefined;
  const key = keyOf(node);
  const owner = importedAt(node.object);
  return owner?.kind === "module" && key !== undefined ? memberOfModule(owner, key) : undefined;
}

export const modulesImportedBy = (module: Module): Module[] =>
  module.body.statements.flatMap((one) =>
    one.kind === "imports" ? (programOf(one).imported(one.module, module) ?? []) : [],
  );
