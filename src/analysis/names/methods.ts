/** Methods that are declared apart from their type, as Go's are. */

import { dirname } from "node:path";
import type {
  Access,
  Expression,
  FunctionForm,
  Node,
  TypeField,
  TypeForm,
} from "../../languages/core/forms.js";
import { isWithin, keyOf, unwrap } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { type Binding, bindingOf, bindingsIn, typeNamed, valueOfDefinition } from "./bindings.js";
import { calleeOf } from "./calls.js";
import { type Uses, accessesNamed } from "./imports.js";
import { bindingsMeant, modulesDeclaring } from "./namespaces.js";
import { moduleOf, programOf } from "./program.js";
import { declaredTypeOf } from "./types.js";

/** No other package can declare such a method, or call it. */
const isHidden = (name: string): boolean => !/^\p{Lu}/u.test(name);

export function methodsOf({ definitions }: Binding): FunctionForm[] {
  return definitions
    .map(valueOfDefinition)
    .filter(
      (value): value is FunctionForm => value?.kind === "function" && value.receiver !== undefined,
    );
}

/** The methods of that name in the place's own package, or in the one that it calls `qualifier`. */
export function methodsNamed(name: string, place: Node, qualifier: string[] = []): FunctionForm[] {
  const module = moduleOf(place);
  const [meaning] =
    module.language.namespaces?.meaningsOf([...qualifier, name], place, module) ?? [];
  const bindings = (meaning && bindingsMeant(meaning, module)) ?? [];
  const own =
    qualifier.length > 0 ? [] : bindingsIn(module.body).filter((one) => one.name === name);
  return [...new Set([...bindings, ...own])].flatMap(methodsOf);
}

/** A type's name, and where it is written. */
interface Named {
  name: string;
  at: Node;
}

function named(type: TypeForm | undefined): Named | undefined {
  return type?.shape === "reference" ? { name: type.name, at: type } : undefined;
}

function fieldsOf({ name, at }: Named): TypeField[] {
  const module = moduleOf(at);
  const parts = name.split(".");
  const [meaning] = module.language.namespaces?.meaningsOf(parts, at, module) ?? [];
  const [only, another] = ((meaning && modulesDeclaring(meaning, module)) ?? []).flatMap(
    (declaring) => typeNamed(declaring, parts.at(-1) ?? "")?.type ?? [],
  );
  return only?.shape === "record" && !another ? only.fields : [];
}

function typeOf(object: Expression): Named | undefined {
  const node = unwrap(object);
  const binding = bindingOf(node);
  const declared = declaredTypeOf(binding);
  if (declared) return named(declared);
  if (node.kind === "record") return node.typeName ? { name: node.typeName, at: node } : undefined;
  if (node.kind === "call") return named(calleeOf(node)?.returnType);
  if (node.kind === "access") {
    const owner = typeOf(node.object);
    return named(owner && fieldsOf(owner).find(({ name }) => name === keyOf(node))?.type);
  }
  const [first] = binding?.definitions ?? [];
  const value =
    first?.kind === "variable" && first.end <= node.start ? valueOfDefinition(first) : undefined;
  return value && !isWithin(node, value) ? typeOf(value) : undefined;
}

const NONE: FunctionForm[] = [];

/** The methods that the access may name. `undefined` where its object's type does not tell. */
const methodsAt = memo((access: Access): FunctionForm[] | undefined => {
  const name = keyOf(access);
  if (name === undefined || bindingOf(unwrap(access.object))?.definitions[0]?.kind === "import")
    return NONE;
  const type = typeOf(access.object);
  const parts = type?.name.split(".") ?? [];
  const typed = type ? methodsNamed(name, type.at, parts.slice(0, -1)) : NONE;
  const found = typed.filter(({ receiver }) => receiver === parts.at(-1));
  if (found.length > 0) return found;
  return isHidden(name) ? methodsNamed(name, access) : undefined;
});

export function methodAt(callee: Expression): FunctionForm | undefined {
  const access = unwrap(callee);
  const isDetached = access.kind === "access" && moduleOf(access).language.detachedMethods;
  const [only, another] = (isDetached ? methodsAt(access) : undefined) ?? [];
  return another ? undefined : only;
}

export function usesOfMethods(binding: Binding): Uses {
  const { name, module } = binding;
  const own = methodsOf(binding);
  const others = programOf(module.body).mentioning(
    name,
    module,
    (text, path) =>
      text.includes(`.${name}`) && (!isHidden(name) || dirname(path) === dirname(module.path)),
  );
  const accesses = [module, ...(others ?? [])].flatMap((user) => accessesNamed(user, name));
  const meant = accesses.map((access) => (access.kind === "access" ? methodsAt(access) : NONE));
  return {
    nodes: accesses.filter((_, at) => meant[at]?.some((method) => own.includes(method))),
    complete: !!others && !meant.includes(undefined),
  };
}
