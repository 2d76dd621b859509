/** Where code puts an item in a list. */

import type { Access, Call, Expression, Node } from "../languages/core/forms.js";
import { childrenOf, isWithin, keyOf, literalValue, someBelow } from "../languages/core/tree.js";
import { type Source, trace } from "./backward/trace.js";
import { NOWHERE } from "./context.js";
import { APPENDING_METHODS, dottedName, methodCall, plainArguments } from "./idioms.js";
import { bindingOf } from "./names/bindings.js";
import { calleeOf } from "./names/calls.js";

/** `list.concat(more)`, and Go's `append(list, more)`. */
const isJoin = (call: Call): boolean => /\.concat$|^append$/.test(dottedName(call.callee));

/** A position that is not a constant may be the end. One that is must be that of the list as it is written. */
function mayBeEnd(list: Expression, position: Expression | undefined): boolean {
  const index = position && literalValue(position);
  if (typeof index !== "number") return true;
  const endsThere = ({ node }: Source): boolean =>
    node.kind === "list" &&
    node.items.length <= index + 1 &&
    node.items.every(({ kind }) => kind !== "spread");
  return index > 0 && trace(list, [], NOWHERE).every(endsThere);
}

function listGrownBy(call: Call): Expression | undefined {
  const [first] = plainArguments(call);
  if (dottedName(call.callee) === "array_push") return first;
  const { name = "", object } = methodCall(call) ?? {};
  if (!object || /^(appendleft|prepend|unshift)$/i.test(name)) return undefined;
  if (/^(insert|splice)$/i.test(name)) return mayBeEnd(object, first) ? object : undefined;
  const extendsList = name === "concat" && call.parent?.kind === "evaluation";
  const adds = APPENDING_METHODS.test(name) || /^(extend|addAll|AddRange)$/.test(name);
  return (extendsList || adds) && !calleeOf(call) ? object : undefined;
}

const isPosition = (target: Expression): target is Access =>
  target.kind === "access" && target.notation === "index" && /^\d*$/.test(keyOf(target) ?? "");

/** The list at whose end the node may put something. */
export function listAppendedBy(node: Node): Expression | undefined {
  if (node.kind === "call") return listGrownBy(node);
  if (node.kind === "binary" && node.operator === "<<")
    return listAppendedBy(node.left) ?? node.left;
  if (node.kind !== "assignment") return undefined;
  const { target, operator, value } = node;
  if (operator) return operator === "+" ? target : undefined;
  if (isPosition(target)) return mayBeEnd(target.object, target.key) ? target.object : undefined;
  const binding = bindingOf(target);
  const isOwn = (part: Node): boolean =>
    bindingOf(part) === binding && holdersOf(part).includes(value) && isFollowedInPlace(part);
  return binding && someBelow(value, isOwn) ? target : undefined;
}

/** The lists that the item, or the list, is written into or joined into where it stands. Innermost first. */
export function holdersOf(node: Node): Node[] {
  const { parent } = node;
  switch (parent?.kind) {
    case "list":
      return [parent, ...(parent.parent?.kind === "list" ? [] : holdersOf(parent))];
    case "binary":
      return /^(\+|<<)$/.test(parent.operator) ? [parent, ...holdersOf(parent)] : holdersOf(parent);
    case "call":
      if (isJoin(parent)) return [parent, ...holdersOf(parent)];
      return listGrownBy(parent) ? [parent] : [];
    case "access":
      return parent.parent?.kind === "call" && isJoin(parent.parent) ? holdersOf(parent) : [];
    case "conditional":
      return parent.test === node ? [] : holdersOf(parent);
    case "wrapper":
    case "spread":
      return holdersOf(parent);
    default:
      return [];
  }
}

export function isFollowedInPlace(node: Node): boolean {
  return holdersOf(node).some((whole) => !isWithin(node, childrenOf(whole).at(-1) ?? node));
}
