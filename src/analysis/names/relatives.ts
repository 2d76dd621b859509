/** The classes that a class extends, and those that extend it. */

import type {
  Call,
  ClassForm,
  Expression,
  FunctionForm,
  Node,
} from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, isWithin, walk } from "../../languages/core/tree.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { memo } from "../../util/memo.js";
import { traceStrictly } from "../backward/trace.js";
import { NOWHERE } from "../context.js";
import { callOf, dottedName } from "../idioms.js";
import { type Binding, bindingOf, fieldOf, isPublic, valueOfDefinition } from "./bindings.js";
import { bindingNaming } from "./calls.js";
import { NO_USES, type Uses, accessesNamed } from "./imports.js";
import { bindingsMeant, fullNamesOf, namesSpelt, sharedBindingOf } from "./namespaces.js";
import { moduleOf, programOf, textOf } from "./program.js";

export function withMentions(module: Module, word: string, pattern: RegExp): Module[] | undefined {
  const others = programOf(module.body).mentioning(word, module, pattern);
  return others && [module, ...others];
}

/** Text in which a class may extend the named one. */
function extending(name: string): RegExp {
  const word = escapePattern(name);
  const ways = [
    String.raw`(class\s[^{\n]*|^[ \t]+(include|extend|use)\b.*)[\s(,.:<\\]${word}\b`,
    String.raw`(\b(extends|implements)\s|\b(record|struct|interface)\s[^{;]*:|^[ \t]+:)[^{;]*\b${word}\b`,
    // Java's anonymous classes.
    String.raw`\bnew\s+([\w.]+\.)?${word}\b[^;{]*\)\s*\{`,
  ];
  return new RegExp(ways.join("|"), "m");
}

const subclassesOf = memo((owner: ClassForm): ClassForm[] | undefined => {
  const binding = bindingNaming(owner);
  if (!binding) return [];
  const { name } = binding;
  const found: ClassForm[] = [];
  const modules = withMentions(moduleOf(owner), name, extending(name));
  if (!modules) return undefined;
  const mayBeOwner = (base: Expression): boolean =>
    dottedName(base).split(".").at(-1) === name && (sharedBindingOf(base) ?? binding) === binding;
  for (const { body } of modules) {
    walk(body, (node) => {
      if (node.kind === "class" && node !== owner && node.heritage.some(mayBeOwner))
        found.push(node);
    });
  }
  return found;
});

/** `undefined` if some may be out of view. */
export function descendantsOf(owner: ClassForm): ClassForm[] | undefined {
  const family = new Set([owner]);
  for (const member of family) {
    const subclasses = subclassesOf(member);
    if (!subclasses) return undefined;
    for (const subclass of subclasses) family.add(subclass);
  }
  return [...family].slice(1);
}

/** The other declarations of a partial class. */
export const otherPartsOf = memo((owner: ClassForm): ClassForm[] => {
  const binding = owner.partial ? bindingNaming(owner) : undefined;
  const [fullName] = binding ? fullNamesOf(binding) : [];
  const parts = fullName === undefined ? [] : bindingsMeant({ fullName }, moduleOf(owner));
  return (parts ?? [])
    .flatMap(({ definitions }) => definitions.map(valueOfDefinition))
    .filter((part): part is ClassForm => part?.kind === "class" && part !== owner);
});

/** The classes in view whose members it has too, the nearest first. */
function ancestorsOf(owner: ClassForm): ClassForm[] {
  const family = new Set([owner]);
  for (const member of family) {
    for (const part of otherPartsOf(member)) family.add(part);
    const bases = member.heritage.flatMap((base) => traceStrictly(base, [], NOWHERE));
    for (const { state, node } of bases) {
      if (state === "value" && node.kind === "class") family.add(node);
    }
  }
  return [...family].slice(1);
}

/** A base class calls what its subclass overrides, and a subclass uses what it inherits or overrides. */
export function usesByRelatives(field: Binding): Uses {
  const { scope, name, module } = field;
  const isInherited = isPublic(field) || module.language.assignmentDeclares;
  if (scope.kind !== "class" || name === "constructor" || !isInherited) return NO_USES;
  const descendants = descendantsOf(scope);
  const heirs = descendants?.filter((one) => !fieldOf(one, name)?.definitions.length) ?? [];
  // A mixin's member is also used by the other bases of the classes that take it in.
  const relatives = new Set([...ancestorsOf(scope), ...heirs, ...heirs.flatMap(ancestorsOf)]);
  relatives.delete(scope);
  const nodes = [...relatives].flatMap((relative) => {
    const bare = module.language.fieldsInScope ? namesSpelt(moduleOf(relative), name) : [];
    const undeclared = bare.filter(
      (node): node is Expression =>
        node.kind === "name" && isWithin(node, relative) && !bindingOf(node)?.definitions.length,
    );
    return [...(fieldOf(relative, name)?.references ?? []), ...undeclared];
  });
  const handedOn = field.definitions
    .map(valueOfDefinition)
    .flatMap((value) => (value?.kind === "function" ? superCallsOf(value) : []));
  return { nodes: [...nodes, ...handedOn.map(({ callee }) => callee)], complete: !!descendants };
}

/** The calls `super.name(…)` by which overrides hand on to the method. */
export const superCallsOf = memo((method: FunctionForm): Call[] => {
  const binding = bindingNaming(method);
  if (!binding?.field || binding.scope.kind !== "class") return [];
  return (descendantsOf(binding.scope) ?? []).flatMap((heir) =>
    accessesNamed(moduleOf(heir), binding.name)
      .filter((access) => isWithin(access, heir) && /^super\b/.test(textOf(access)))
      .filter((access) => !isAnothersMember(access, binding))
      .flatMap((access) => callOf(access) ?? []),
  );
});

/** Whether one object may be of both classes. */
function areRelated(one: ClassForm, other: ClassForm): boolean {
  const heirs = descendantsOf(one);
  return !heirs || [one, ...heirs].some((heir) => ancestorsOf(heir).includes(other));
}

/** Whether `Base.name`, `super().name` or `self.name` finds a member of that name on another line of classes. */
export function isAnothersMember(access: Expression, { scope, name }: Binding): boolean {
  if (access.kind !== "access") return false;
  const { object } = access;
  const own = /^(super|self)$/.test(dottedName(object)) ? enclosing(access, "class") : undefined;
  const isClassName = object.kind === "name" && /^[A-Z]/.test(object.name);
  const [only, another] = isClassName ? traceStrictly(object, [], NOWHERE) : [];
  const named = !another && only?.state === "value" && only.node.kind === "class" && only.node;
  const line = own ? ancestorsOf(own) : named ? [named, ...ancestorsOf(named)] : [];
  const defines = (one: ClassForm): boolean => !!fieldOf(one, name)?.definitions.length;
  if (line.some((one) => one === scope) || !line.some(defines)) return false;
  return (
    !own || dottedName(object) === "super" || (scope.kind === "class" && !areRelated(scope, own))
  );
}

/** The member that a bare name stands for, where its class inherits it. */
export function inheritedBindingOf(use: Node): Binding | undefined {
  const owner =
    use.kind === "name" && moduleOf(use).language.fieldsInScope && enclosing(use, "class");
  if (!owner || owner.heritage.some((base) => isWithin(use, base))) return undefined;
  return ancestorsOf(owner)
    .map((ancestor) => fieldOf(ancestor, use.name))
    .find((field) => field?.definitions.length);
}
