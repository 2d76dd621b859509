/** Looks for code, mostly in other files, that changes a value which its own file shows as fixed. */

import { basename } from "node:path";
import type { Call, Expression, FunctionForm, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, someBelow, unwrap, wrapped } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { memo } from "../../util/memo.js";
import { type Source, traceStrictly } from "../backward/trace.js";
import { writesInto } from "../backward/writes.js";
import { NOWHERE } from "../context.js";
import { dottedName, mergesIntoFirst } from "../idioms.js";
import {
  type Binding,
  assignmentTo,
  bindingAt,
  bindingOf,
  bindingsIn,
  fieldOf,
  isPublic,
  topLevelBinding,
  valueOfDefinition,
} from "./bindings.js";
import { bindingNaming } from "./calls.js";
import { accessesNamed, resolveImport, usesOfExport } from "./imports.js";
import { isAssignedThroughScope } from "./lending.js";
import { homeOf, textOf } from "./program.js";
import { descendantsOf, withMentions } from "./relatives.js";

export const setsFieldsByName = memo((owner: Node): boolean =>
  someBelow(owner, (node) => {
    const name = node.kind === "call" ? dottedName(node.callee) : "";
    const onSelf =
      node.kind === "call" &&
      node.args[0]?.kind === "self" &&
      (name === "setattr" || mergesIntoFirst(node));
    return onSelf || name === "self.__dict__.update";
  }),
);

/** Without what Java's and C#'s readers add to keep a method apart from its namesakes. */
const bareName = (name: string): string => name.replace(/[ (].*/, "");

export const isOverridden = memo(({ scope, name, module, definitions }: Binding): boolean => {
  const declaration = definitions[0]?.parent;
  const hidden =
    name.startsWith("#") ||
    (declaration?.kind === "declaration" && /^[^=(]*\bprivate\b/.test(textOf(declaration)));
  if (scope.kind !== "class") return false;
  if (!name.startsWith("#") && setsFieldsByName(scope)) return true;
  const isAssignedIn = (user: Module): boolean =>
    accessesNamed(user, name).some(
      (access) => !bindingOf(access) && (assignmentTo(access) || writesInto(access).length),
    );
  if (hidden) return isAssignedIn(module);
  const descendants = descendantsOf(scope);
  if (!descendants) return true;
  const redefined = descendants
    .flatMap(bindingsIn)
    .some((one) => one.field && one.definitions.length && bareName(one.name) === bareName(name));
  const owner = bindingNaming(scope)?.name;
  const assigning = new RegExp(String.raw`(?<!self|this)\.${escapePattern(name)}\s*=[^=]`);
  const users = owner ? withMentions(module, owner, assigning) : [module];
  return redefined || !users || users.some(isAssignedIn);
});

/** The methods of subclasses that take this one's place. */
export const overridesOf = memo((method: FunctionForm): FunctionForm[] => {
  const { field, scope, name } = bindingNaming(method) ?? {};
  if (!field || scope?.kind !== "class" || !name || name === "constructor") return [];
  return (descendantsOf(scope) ?? [])
    .flatMap((heir) => fieldOf(heir, name)?.definitions ?? [])
    .map(valueOfDefinition)
    .filter((value) => value?.kind === "function");
});

/** `from m import *`, `exec`, `globals()` and the module's own object may replace whatever the file has assigned before. */
function isReplacedLater({ module, name, definitions }: Binding): boolean {
  const last = definitions.at(-1)?.end ?? 0;
  if (/\bsys\.modules\[__name__\]|\bglobals\(\)\[[^\n]*\] *=[^=]/.test(module.text)) return true;
  return someBelow(module.body, (node) => {
    if (node.start < last) return false;
    if (node.kind === "call") return /^(exec|globals\.update)$/.test(dottedName(node.callee));
    if (node.kind !== "import" || node.local !== undefined) return false;
    const imported = resolveImport(node);
    return (
      imported?.kind !== "module" || !imported.module || !!topLevelBinding(imported.module, name)
    );
  });
}

const MUTABLE_KINDS = new Set<Node["kind"]>(["record", "call", "list"]);

function isWrittenElsewhere(binding: Binding): boolean {
  const { module, name, definitions, references } = binding;
  const declaration = definitions[0]?.parent;
  const value =
    declaration?.kind === "declaration" && declaration.constant ? declaration.value : undefined;
  const isFrozen = (node: Expression): boolean =>
    (node.kind === "wrapper" && (node.role === "const" || isFrozen(node.value))) ||
    dottedName(node) === "Object.freeze";
  if (value && (isFrozen(value) || !MUTABLE_KINDS.has(unwrap(value).kind))) return false;
  const exported =
    isPublic(binding) || references.some((use) => wrapped(use).parent?.kind === "export");
  if (!exported && !module.language.assignmentDeclares) return false;

  const word = escapePattern(name);
  const writing = new RegExp(
    String.raw`[.\w]${word}\s*=[^=]|\b${word}[.[][^\n=]*(=[^=]|\b(update|set\w*|push|append|extend|insert|unshift|add)\()|assign\(\s*${word}\b`,
  );
  const uses = usesOfExport(module, name, writing);
  const writes = (use: Expression): boolean =>
    (use.kind === "access" && !!assignmentTo(use)) || writesInto(use).length > 0;
  return !uses.complete || uses.nodes.some(writes);
}

/** Scripts that source one another, or that a third one sources, share their variables. */
function isAssignedByOtherScript({ module, name, scope }: Binding): boolean {
  const { program, file } = homeOf(module.body);
  const mentioning = (word: string): string[] =>
    program.project.filesMentioning(word, extensionsOf("shell"), file.path);
  const users = (path: string): string[] => [path, ...mentioning(basename(path))];
  const isRelated = (path: string): boolean =>
    users(path).some((one) => users(file.path).includes(one));
  return (
    scope === module.body &&
    mentioning(`${name}=`).some((path) => path !== file.path && isRelated(path))
  );
}

/** Whether a subclass, or another file, may put something else in the binding or its object. */
export const isChanged = memo((binding: Binding): boolean => {
  if (isAssignedThroughScope(binding)) return true;
  if (binding.field) return isOverridden(binding);
  if (binding.module.language.commands && isAssignedByOtherScript(binding)) return true;
  if (binding.scope !== binding.module.body || binding.definitions[0]?.kind === "import")
    return false;
  return (
    (!!binding.module.language.assignmentDeclares && isReplacedLater(binding)) ||
    isWrittenElsewhere(binding)
  );
});

/** CommonJS: only a plain statement is read as an export, and other code may write there too. */
export function isExportedAgain(node: Node): boolean {
  const writes = (name: string): boolean =>
    !!bindingAt(node, name)?.references.some((use) => writesInto(use).length);
  return !!enclosing(node, "export") && ["module", "exports"].some(writes);
}

/** Whether the call may run another function than the one that is in view. */
export const mayCallOther = memo((call: Call): boolean => {
  const sources = traceStrictly(call.callee, [], NOWHERE);
  const isMethod = ({ node }: Source): boolean => {
    const binding = node.kind === "function" ? bindingNaming(node) : undefined;
    return !!binding?.field && isOverridden(binding);
  };
  // A public method is open to any value, which only an override or an assignment can give it.
  const isOpen = ({ state, node }: Source): boolean =>
    state === "unknown" && (node.kind === "parameter" || node.kind === "import");
  return sources.some((source) => isMethod(source) || isOpen(source));
});
