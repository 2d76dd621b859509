/** Removes the locals, private constants and imports that edits leave unused. */

import type { Edit } from "../languages/core/edits.js";
import type { Import, Node, Statement } from "../languages/core/forms.js";
import { targetOf } from "../languages/core/printing/survey.js";
import { enclosing, isWithin, walk } from "../languages/core/tree.js";
import {
  type Binding,
  type Definition,
  bindingAt,
  bindingOf,
  isPublic,
  typeUsesOf,
} from "../analysis/names/bindings.js";
import { isImportable } from "../analysis/names/calls.js";
import { ancestry } from "../analysis/control.js";
import { mergedInto } from "../analysis/idioms.js";
import { isPure } from "../analysis/purity.js";
import { accessesNamed, importedName } from "../analysis/names/imports.js";
import { allExtensionsOf } from "../languages/formats.js";
import { homeOf, textOf } from "../analysis/names/program.js";
import { partsOfCode } from "./code-parts.js";
import { isAloneInBlock, isReference } from "../analysis/places.js";
import { isTypeChecked } from "./traits.js";

function removedBy(edit: Edit): Node[] {
  if (edit.kind === "replace" || edit.kind === "remove") return [edit.node];
  if (edit.kind === "replace-member") return [edit.member];
  if (edit.kind === "replace-statement") return [edit.statement];
  return edit.kind === "retype" ? [edit.type] : [];
}

/** The statement or import that can go with an unused name, without losing anything else. */
function removable(definition: Definition): Import | Statement | undefined {
  if (definition.kind === "import") return definition;
  const owner = definition.kind === "variable" ? definition.parent : definition;
  if (owner?.kind !== "declaration" && owner?.kind !== "assignment") return undefined;
  const whole = !owner.partial && (owner.kind === "assignment" || owner.variables.length === 1);
  const alone =
    owner.parent?.kind === "block" && owner.parent.parent && owner.parent.statements.length === 1;
  const harmless = !owner.value || owner.value.kind === "function" || isPure(owner.value);
  const isStatement = owner.parent?.kind === "block" || owner.parent?.kind === "class";
  return whole && harmless && !alone && isStatement ? owner : undefined;
}

function typeNameOf(node: Node): string | undefined {
  if (node.kind === "type" && node.shape === "reference") return node.name;
  return node.kind === "record" ? node.typeName : undefined;
}

const READS_BY_NAME = /\b(locals|globals|get_defined_vars)\(\)|(?<![\w>.])compact\(/;

/** Tests count too, and so does a mention that is not understood. */
function mayBeUsedElsewhere(binding: Binding): boolean {
  const { name, module, field } = binding;
  if (isPublic(binding)) return true;
  const { language } = module;
  if (READS_BY_NAME.test(textOf(binding.scope))) return true;
  const isShared = field ? language.assignmentDeclares : isImportable(binding);
  if (field && accessesNamed(module, name).some((access) => bindingOf(access) !== binding))
    return true;
  if (!isShared) return false;
  const { program, file } = homeOf(module.body);
  const extensions = allExtensionsOf(language.name);
  const mentioning = (word: string): string[] =>
    program.project
      .filesMentioning(word, extensions, file.path, true)
      .filter((path) => path !== file.path);
  // Whoever imports a name names its module too.
  const stem = field || !language.resolveImport ? name : importedName(module);
  const users = mentioning(name);
  return users.length > 0 && mentioning(stem).some((path) => users.includes(path));
}

interface Leftovers {
  edits: Edit[];
  /** Names that are left unused and cannot be removed. */
  orphans: Binding[];
}

export function findLeftovers(edits: Edit[]): Leftovers {
  const { sources, words } = partsOfCode(edits);
  const reused = new Set(sources);
  const removed = new Set(edits.flatMap(removedBy));
  const isGone = (use: Node): boolean => {
    const nearest = ancestry(use).find((node) => reused.has(node) || removed.has(node));
    return nearest !== undefined && !reused.has(nearest);
  };
  const result: Leftovers = { edits: [], orphans: [] };
  const settled = new Set<Binding>();

  const examine = (binding: Binding | undefined): void => {
    if (!binding?.definitions.length || settled.has(binding) || words.has(binding.name)) return;
    if (
      !binding.references.every(isGone) ||
      !typeUsesOf(binding).every(isGone) ||
      mayBeUsedElsewhere(binding)
    )
      return;
    settled.add(binding);
    if (binding.definitions.every(isGone)) return;
    const nodes = binding.definitions.flatMap((definition) => removable(definition) ?? []);
    if (nodes.length < binding.definitions.length) return void result.orphans.push(binding);
    for (const node of nodes) {
      result.edits.push({ kind: "remove", node });
      removed.add(node);
    }
  };
  // A set visits what is added to it on the way, so one removal can lead to the next.
  for (const node of removed) {
    walk(node, (part) => {
      if (isReference(part)) examine(bindingOf(part));
      const typeName = typeNameOf(part);
      if (typeName) examine(bindingAt(part, typeName.split(".")[0] ?? ""));
    });
  }
  return result;
}

/** The statement `request.update(record)`, if the edits take everything out of that record. */
function emptiedMerge(edit: Edit, edits: Edit[]): Statement | undefined {
  const record = edit.kind === "remove" ? edit.node.parent : undefined;
  const call = record?.parent;
  if (record?.kind !== "record" || call?.kind !== "call") return undefined;
  const [target, statement] = [mergedInto(call), call.parent];
  const isAll =
    !!target && isPure(target) && call.args.every((one) => one === record || one === target);
  if (!isAll || statement?.kind !== "evaluation" || statement.parent?.kind !== "block")
    return undefined;
  const inside = edits.filter((one) => isWithin(targetOf(one), statement));
  const isEmptied =
    inside.every(({ kind }) => kind === "remove") &&
    record.members.every((member) => inside.some((one) => targetOf(one) === member));
  return isEmptied && !isAloneInBlock(statement) ? statement : undefined;
}

/** The edits, with the removal of all that they leave unused or empty. */
export function withLeftovers(edits: Edit[]): Edit[] {
  const emptied = new Set<Statement>();
  const others = edits.filter((edit) => {
    const statement = emptiedMerge(edit, edits);
    return !(statement && emptied.add(statement));
  });
  const all = [...others, ...[...emptied].map((node): Edit => ({ kind: "remove", node }))];
  return [...all, ...findLeftovers(all).edits];
}

/** Whether the node goes with a name that the edits leave unused. */
export function isLeftOver(node: Node, edits: Edit[]): boolean {
  return findLeftovers(edits)
    .edits.flatMap(removedBy)
    .some((gone) => isWithin(node, gone));
}

/** A name that the edits leave unused, and that a compiler or a linter would object to. */
export function findOrphan(edits: Edit[]): Binding | undefined {
  return findLeftovers(edits).orphans.find(({ definitions: [first], field }) => {
    if (!first || field) return false;
    return (
      isTypeChecked(first) || (first.parent?.kind !== "parameter" && !!enclosing(first, "function"))
    );
  });
}
