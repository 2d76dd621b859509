/** Names across files, in the languages where a declaration is known by its full name. */

import { dirname } from "node:path";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Meaning, Module, Namespaces } from "../../languages/core/language.js";
import { enclosing, keyOf, walk } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { groupBy } from "../../util/group-by.js";
import { memo, memoByText } from "../../util/memo.js";
import { type Binding, type Definition, bindingOf } from "./bindings.js";
import { type Uses, accessesNamed } from "./imports.js";
import { type Program, moduleOf, programOf } from "./program.js";

/** A name that more files than this declare is a namespace that they all open. */
const MOST_DECLARING_FILES = 20;

/** The files that may declare each name, in a folder or else in the whole project. */
const indexOf = memo(({ project }: Program) =>
  memo(({ declaration }: Namespaces) =>
    memo((files: string[]) =>
      memoByText((folder) => {
        const declared = files
          .filter((path) => !folder || dirname(path) === folder)
          .flatMap((path) =>
            [...(project.readText(path) ?? "").replace(/^\uFEFF/, "").matchAll(declaration)].map(
              ([, ...names]) => ({
                name: names.find(Boolean),
                path,
              }),
            ),
          );
        return groupBy(declared, ({ name }) => name);
      }),
    ),
  ),
);

const fileLists = memo((_: Program) => new Map<string, string[]>());

/** The files of the module's language, as one list for all the modules of a project. */
const filesAround = memo((module: Module): string[] => {
  const program = programOf(module.body);
  const files = program.project.filesMentioning(
    "",
    extensionsOf(module.language.name),
    module.path,
  );
  const key = `${files[0]}\n${files.length}`;
  const lists = fileLists(program);
  if (!lists.has(key)) lists.set(key, files);
  return lists.get(key) ?? files;
});

const namesIn = memo((module: Module) => {
  const nodes: { name: string | undefined; node: Node }[] = [];
  walk(module.body, (node) => {
    if (node.kind === "name" || node.kind === "variable") nodes.push({ name: node.name, node });
  });
  return groupBy(nodes, ({ name }) => name);
});

/** Every bare use or declaration of the name in the module. */
export function namesSpelt(module: Module, name: string): Node[] {
  return (namesIn(module).get(name) ?? []).map(({ node }) => node);
}

/** Where only a declaration declares, an assignment is a use of another file's variable. */
function declarationsOf({ definitions, module }: Binding): Definition[] {
  return definitions.filter(
    ({ kind }) =>
      kind === "variable" || (kind === "assignment" && module.language.assignmentDeclares),
  );
}

export function fullNamesOf(binding: Binding): string[] {
  const { name, module } = binding;
  return declarationsOf(binding).flatMap(
    (definition) => module.language.namespaces?.fullNameOf(name, definition, module) ?? [],
  );
}

const lastPartOf = (fullName: string): string => fullName.slice(fullName.lastIndexOf(".") + 1);

/** The modules that may declare the full name, or `undefined` if that cannot be told. */
export function modulesDeclaring(
  { fullName, folder }: Meaning,
  near: Module,
): Module[] | undefined {
  const { namespaces } = near.language;
  const program = programOf(near.body);
  const index = namespaces && indexOf(program)(namespaces)(filesAround(near))(folder ?? "");
  const paths = new Set(index?.get(lastPartOf(fullName))?.map(({ path }) => path));
  if (paths.size > MOST_DECLARING_FILES) return undefined;
  const modules = [...paths].map((path) => program.open(path)?.modules[0]);
  return modules.every((module) => module !== undefined) ? modules : undefined;
}

export function bindingsMeant(meaning: Meaning, near: Module): Binding[] | undefined {
  const bindings = modulesDeclaring(meaning, near)
    ?.flatMap((module) => namesSpelt(module, lastPartOf(meaning.fullName)))
    .flatMap((node) => bindingOf(node) ?? []);
  return (
    bindings && [...new Set(bindings)].filter((one) => fullNamesOf(one).includes(meaning.fullName))
  );
}

function partsOf(node: Expression): string[] | undefined {
  if (node.kind === "name") {
    const isLocal = bindingOf(node)?.definitions.some(
      (one) => one.kind === "variable" && enclosing(one, "function"),
    );
    return isLocal ? undefined : [node.name];
  }
  const key = node.kind === "access" && node.notation === "dot" ? keyOf(node) : undefined;
  const before = node.kind === "access" && key !== undefined ? partsOf(node.object) : undefined;
  return before && key !== undefined ? [...before, key] : undefined;
}

function isMethod(definition: Definition): boolean {
  const { parent } = definition;
  return (
    parent?.kind === "declaration" &&
    parent.value?.kind === "function" &&
    parent.value.receiver !== undefined
  );
}

/** What a name that its own file does not declare may stand for. Empty if nothing in view does. */
const candidatesOf = memo((node: Expression): Binding[] | undefined => {
  const module = moduleOf(node);
  const parts = module.language.namespaces && partsOf(node);
  const own = bindingOf(node);
  if (!parts || (own && declarationsOf(own).some((one) => !isMethod(one)))) return [];
  for (const meaning of module.language.namespaces?.meaningsOf(parts, node, module) ?? []) {
    const found = bindingsMeant(meaning, module)?.filter(
      ({ definitions }) => !definitions.every(isMethod),
    );
    if (found?.length !== 0) return found;
  }
  return [];
});

/** The one declaration, mostly in another file, that a plain or a qualified name stands for. */
export function sharedBindingOf(node: Node): Binding | undefined {
  const mayBe =
    (node.kind === "name" || node.kind === "access") && moduleOf(node).language.namespaces;
  const found = mayBe ? candidatesOf(node) : undefined;
  return found?.length === 1 ? found[0] : undefined;
}

/** Where other files use the binding. `undefined` if it has no full name for them to use. */
export function sharedUsesOf(given: Binding, pattern?: RegExp): Uses | undefined {
  const { name, module } = given;
  const { namespaces } = module.language;
  const [mention] = namesSpelt(module, name).filter((node) => bindingOf(node) === given);
  const binding = (mention && sharedBindingOf(mention)) ?? given;
  const fullNames = fullNamesOf(binding);
  if (!namespaces || fullNames.length === 0) return undefined;

  const others = programOf(module.body).mentioning(
    name,
    module,
    (text, path) =>
      (pattern?.test(text) ?? true) &&
      (namespaces.isSeenBy?.(name, binding.module, { path, text }) ?? true),
  );
  const uses: Uses = { nodes: [], complete: !!others };
  for (const other of [module, ...(others ?? [])]) {
    const names = namesSpelt(other, name).filter((node) => bindingOf(node) !== given);
    const before = uses.nodes.length;
    for (const node of [...names, ...accessesNamed(other, name)]) {
      if (node.kind !== "name" && node.kind !== "access") continue;
      const own = bindingOf(node);
      const found = own && declarationsOf(own).length > 0 ? [own] : candidatesOf(node);
      if (found?.includes(binding)) uses.nodes.push(node);
      else if (!found || (found.length === 0 && !namespaces.exact)) uses.complete = false;
    }
    const redeclares = names
      .flatMap((node) => bindingOf(node) ?? [])
      .some((own) => own !== binding && fullNamesOf(own).some((one) => fullNames.includes(one)));
    // It names it in a way that is not read as a use: under an alias, or from another Go module.
    const isUnexplained = other !== module && uses.nodes.length === before && names.length === 0;
    if (redeclares || isUnexplained) uses.complete = false;
  }
  return uses;
}
