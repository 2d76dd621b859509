/** Finds an expression of the user's that has a given value at another place in their code. */

import { statementOf } from "../../analysis/control.js";
import { type Placed, aliasedBy, writesAt } from "../../analysis/evaluate/identity.js";
import { lookupOn } from "../../analysis/idioms.js";
import { type Binding, bindingAt, bindingOf } from "../../analysis/names/bindings.js";
import { resolveImport } from "../../analysis/names/imports.js";
import { keyFrom } from "../../analysis/paths.js";
import { inSameFunction, inSameModule, isReference } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, isWithin, someBelow } from "../../languages/core/tree.js";

const DEEPEST = 8;

/** Whether the name means the same variable, holding the same value, at the place. */
function meansTheSame(use: Expression, binding: Binding, place: Node): boolean {
  if (isWithin(use, place)) return true;
  if (
    use.kind === "name" &&
    !binding.field &&
    binding.definitions.length &&
    bindingAt(place, use.name) !== binding
  )
    return false;
  if (binding.field && enclosing(place, "class") !== enclosing(use, "class")) return false;
  if (use.kind === "name" && !binding.definitions.length)
    return bindingAt(place, use.name) === binding;

  const home = enclosing(place, "function");
  const declaredLater = binding.definitions.every(
    (definition) =>
      enclosing(definition, "function") === home &&
      definition.kind !== "import" &&
      !isHoisted(definition) &&
      definition.start > place.start,
  );
  if (declaredLater && !binding.field) return false;
  const lookup = lookupOn(use);
  const path = lookup ? [keyFrom(lookup.key)] : [];
  const [here, there] = [writesAt(binding, path, use), writesAt(binding, path, place)];
  if (binding.field && home !== enclosing(use, "function"))
    return !here.some(({ at }) => inSameFunction(at, use));
  // Any call between the two may be one of a function that assigns it.
  if (statementOf(use) !== statementOf(place) && isAssignedFromAfar(binding)) return false;
  return here.length === there.length && here.every((write) => there.includes(write));
}

function isAssignedFromAfar({ definitions: [first, ...later], field }: Binding): boolean {
  const imported = first?.kind === "import" ? resolveImport(first) : undefined;
  if (imported?.kind === "binding") return isAssignedFromAfar(imported.binding);
  return !field && !!first && later.some((one) => !inSameFunction(one, first));
}

function isHoisted({ parent }: Node): boolean {
  return parent?.kind === "declaration" && parent.value?.kind === "function";
}

/** Whether the same text, written at the place, would have the same value. */
export function standsAt(node: Expression, place: Node): boolean {
  if (!inSameModule(node, place) || !isPure(node)) return false;
  return !someBelow(node, (part) => {
    if (part.kind === "self")
      return (
        !enclosing(place, "function") || enclosing(place, "class") !== enclosing(part, "class")
      );
    if (!isReference(part)) return false;
    const binding = bindingOf(part);
    return !!binding && !isWithin(binding.scope, node) && !meansTheSame(part, binding, place);
  });
}

/** The expression itself, or what it is another name for, such as the argument of a parameter. */
export function express(placed: Placed, place: Node, depth = 0): Placed | undefined {
  if (standsAt(placed.node, place)) return placed;
  const alias = depth < DEEPEST ? aliasedBy(placed.node, placed.context) : undefined;
  return alias && express(alias, place, depth + 1);
}
