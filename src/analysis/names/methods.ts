/** Methods that are declared apart from their type, as Go's are. */

import { dirname } from "node:path";
import type { Access, Expression, FunctionForm, Node } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { traceStrictly } from "../backward/trace.js";
import { NOWHERE } from "../context.js";
import { type Binding, bindingOf, bindingsIn, valueOfDefinition } from "./bindings.js";
import { type Uses, accessesNamed } from "./imports.js";
import { bindingsMeant } from "./namespaces.js";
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
function methodsNamed(name: string, place: Node, qualifier: string[] = []): FunctionForm[] {
  const module = moduleOf(place);
  const [meaning] =
    module.language.namespaces?.meaningsOf([...qualifier, name], place, module) ?? [];
  const bindings = (meaning && bindingsMeant(meaning, module)) ?? [];
  const own =
    qualifier.length > 0 ? [] : bindingsIn(module.body).filter((one) => one.name === name);
  return [...new Set([...bindings, ...own])].flatMap(methodsOf);
}

/** The name of the object's type, and where it is written. */
function typeOf(object: Expression): { name: string; at: Node } | undefined {
  const declared = declaredTypeOf(bindingOf(unwrap(object)));
  if (declared)
    return declared.shape === "reference" ? { name: declared.name, at: declared } : undefined;
  const [only, ...more] = traceStrictly(object, [], NOWHERE).filter(
    ({ node }) => node.kind !== "literal",
  );
  const record = only?.state === "value" && more.length === 0 ? only.node : undefined;
  return record?.kind === "record" && record.typeName
    ? { name: record.typeName, at: record }
    : undefined;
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
