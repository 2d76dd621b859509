/** What code holds an id against, and whether that still has the ids once they have moved. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { callOf, dottedName, lookupOf, methodCall, plainArguments } from "../../analysis/idioms.js";
import { bindingsIn, valueOfDefinition } from "../../analysis/names/bindings.js";
import { targetOf } from "../../analysis/names/calls.js";
import { isEnum } from "../../analysis/names/data-classes.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { literalValue } from "../../languages/core/tree.js";
import { ingredientsOf } from "../../scanner/models/ingredients.js";
import { isWritten } from "../../scanner/requests/request.js";

export interface Ids {
  from: string;
  to: string;
  /** The project chooses between a budget and adaptive thinking for a request that gets the id. */
  isGuarded?: boolean;
  /** A config file lists the old id and not the new, so a table from out of view may. */
  isListedInData: boolean;
  /** The model is chosen at run time too, so the old id must keep working. */
  isOpen: boolean;
  /** The ids that move together with this one, itself included. */
  moving: Set<Node>;
}

/** What is looked for in the id, as by `id.startsWith(prefix)` and `prefix in id`. A literal is a test, and no table. */
function partSought(use: Node): Expression | undefined {
  const { parent } = use;
  const call = parent?.kind === "access" && parent.object === use ? callOf(parent) : undefined;
  const { name = "", args = [] } = (call && methodCall(call)) ?? {};
  const isInside = parent?.kind === "binary" && parent.operator === "in" && parent.right === use;
  const part = isInside
    ? parent.left
    : /^(starts?_?with|includes?|contains)\??$/i.test(name)
      ? args[0]
      : undefined;
  return part?.kind === "literal" ? undefined : part;
}

/** `Model(id)` fails unless a member has that value. */
export function enumTaking(use: Node): Expression | undefined {
  const call = use.parent?.kind === "call" && use.parent.args[0] === use ? use.parent : undefined;
  const target = call && targetOf(call);
  return target?.kind === "class" && isEnum(target) ? call?.callee : undefined;
}

/** The table that the value is looked up in, or the list or value that it is compared with. */
export function heldAgainst(use: Node): Expression | undefined {
  const { parent } = use;
  if (parent?.kind === "binary" && ["==", "!=", "in"].includes(parent.operator))
    return parent.left === use ? parent.right : parent.left;
  const [lookup, method] = parent ? [lookupOf(parent), methodCall(parent)] : [];
  if (lookup?.key === use) return lookup.object;
  if (parent?.kind === "call" && /^(in_array|array_key_exists)$/.test(dottedName(parent)))
    return parent.args[0] === use ? plainArguments(parent)[1] : undefined;
  const asks = /^(includes?\??|has|contains|key\?|equals|starts?_?with\??)$/i.test(
    method?.name ?? "",
  );
  return asks && method?.args[0] === use ? method.object : (partSought(use) ?? enumTaking(use));
}

/** A table's keys. An enum is a table of its members by their values. */
function keysOf({ node }: Source): Source["node"][] {
  if (node.kind === "class" && isEnum(node))
    return bindingsIn(node).flatMap(({ definitions }) =>
      definitions.flatMap((one) => valueOfDefinition(one) ?? []),
    );
  if (node.kind === "record")
    return node.members.flatMap((one) => (one.kind === "entry" ? one.key : []));
  const [pairs] = node.kind === "call" && dottedName(node) === "Map" ? plainArguments(node) : [];
  return pairs ? trace(pairs, [ANY_ITEM, "0"], NOWHERE).map((one) => one.node) : [];
}

/** Its keys, its items or its value. Where the trail is lost, the strings that it is made from. */
function entriesOf(holder: Expression): { entries: Node[]; isLoaded: boolean } {
  const whole = trace(holder, [], NOWHERE);
  const items = trace(holder, [ANY_ITEM], NOWHERE).filter(isWritten);
  const keys = whole.flatMap(keysOf).flatMap((key) => trace(key as Expression, [], NOWHERE));
  const lost = whole.filter(({ state }) => state === "unknown");
  const ingredients = lost.flatMap((one) => ingredientsOf({ ...one, rest: [] }));
  const isSingle = holder.parent?.kind === "binary" && holder.parent.operator !== "in";
  const isItem = ({ kind, parent }: Node): boolean =>
    kind === "variable" && parent?.kind === "loop";
  return {
    entries: [...[...whole, ...items, ...keys].map(({ node }) => node), ...ingredients],
    isLoaded:
      lost.some(({ trail, node }) => !isSingle || [...trail, node].some(isItem)) &&
      !keys.length &&
      !items.length,
  };
}

/** The id that the holder has today, or must have, and will lack. */
export function idMissingFrom(holder: Expression, use: Node, ids: Ids): string | undefined {
  const { from, to, moving } = ids;
  const { entries, isLoaded } = entriesOf(holder);
  const isPart = partSought(use) === holder;
  const textsAfter = entries.map((node) => {
    const text = literalValue(node as Expression);
    return moving.has(node) && text === from ? to : text;
  });
  const has = (id: string): boolean =>
    textsAfter.some(
      (text) =>
        text === id || (isPart && typeof text === "string" && text.length > 2 && id.includes(text)),
    );
  if (!has(to)) return has(from) || (isLoaded && ids.isListedInData) ? to : undefined;
  const losesOld = ids.isOpen && !has(from) && entries.some((node) => moving.has(node));
  return losesOld ? from : undefined;
}
