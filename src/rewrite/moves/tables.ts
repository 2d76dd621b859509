/** What code holds an id against, and whether that still has the ids once they have moved. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { writesTo } from "../../analysis/backward/writes.js";
import { NOWHERE } from "../../analysis/context.js";
import { withinSteps } from "../../analysis/fuel.js";
import {
  callOf,
  callOn,
  dottedName,
  lookupOf,
  methodCall,
  plainArguments,
} from "../../analysis/idioms.js";
import { bindingOf, bindingsIn, valueOfDefinition } from "../../analysis/names/bindings.js";
import { targetOf } from "../../analysis/names/calls.js";
import { isEnum } from "../../analysis/names/data-classes.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { literalValue } from "../../languages/core/tree.js";
import { ingredientsOf } from "../../scanner/models/ingredients.js";
import { isWritten } from "../../scanner/requests/request.js";
import { memo } from "../../util/memo.js";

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
  const asks =
    /^(includes?\??|has|contains|key\?|equals|get(int|float|boolean)|index(Of)?|starts?_?with\??)$/i.test(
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

/** The keys that other ids give it, as in `for (const id of IDS) totals[id] = 0`. */
function keysFilledIn(holder: Expression): Source[] {
  const binding = bindingOf(holder);
  return (binding ? writesTo(binding, [{}]) : []).flatMap(({ kind, path: [key, deeper] }) => {
    const subject = kind === "set" && !deeper && typeof key === "object" ? key.subject : undefined;
    // A row that is made for whatever is looked up is never missing.
    const isOnDemand =
      subject &&
      inSameFunction(subject, holder) &&
      bindingOf(subject)?.definitions[0]?.parent?.kind !== "loop";
    return subject && !isOnDemand ? trace(subject, [], NOWHERE) : [];
  });
}

/** Its keys and its items, as far as they are in view. */
const contentsOf = memo((holder: Expression): Node[] => {
  const items = trace(holder, [ANY_ITEM], NOWHERE).filter(isWritten);
  const keys = trace(holder, [], NOWHERE)
    .flatMap(keysOf)
    .flatMap((key) => trace(key as Expression, [], NOWHERE));
  return [...items, ...keys, ...keysFilledIn(holder)].map(({ node }) => node);
});

/** Those, or its value. */
const entriesOf = (holder: Expression): Node[] => [
  ...trace(holder, [], NOWHERE).map(({ node }) => node),
  ...contentsOf(holder),
];

export const isSeenToHold = (holder: Expression, id: string): boolean =>
  entriesOf(holder).some((node) => node.kind === "literal" && node.value === id);

const STEPS_FOR_A_GUESS = 3000;

/** Where its trail is lost: the strings that it is made from, and whether a file may fill it. */
const guessAt = memo((holder: Expression): { entries: Node[]; mayBeLoaded: boolean } => {
  const lost = trace(holder, [], NOWHERE).filter(({ state }) => state === "unknown");
  const ingredients = (): Node[] => lost.flatMap((one) => ingredientsOf({ ...one, rest: [] }));
  const isSingle = holder.parent?.kind === "binary" && holder.parent.operator !== "in";
  const isItem = ({ kind, parent }: Node): boolean =>
    kind === "variable" && parent?.kind === "loop";
  const isTable = lost.some(({ trail, node }) => !isSingle || [...trail, node].some(isItem));
  return {
    entries: withinSteps(STEPS_FOR_A_GUESS, ingredients) ?? [],
    mayBeLoaded: isTable && !contentsOf(holder).length,
  };
});

/** The id that the holder has today, or must have, and will lack. */
export function idMissingFrom(holder: Expression, use: Node, ids: Ids): string | undefined {
  const { from, to, moving } = ids;
  const guess = guessAt(holder);
  const entries = [...entriesOf(holder), ...guess.entries];
  const isPart = partSought(use) === holder;
  const textsAfter = entries.flatMap((node) => {
    const text = literalValue(node as Expression);
    if (typeof text !== "string") return [];
    // A list may be written as one text, and split.
    return moving.has(node) && text === from
      ? [to]
      : callOn(node as Expression)
        ? text.split(/[\s,]+/)
        : [text];
  });
  const has = (id: string): boolean =>
    textsAfter.some((text) => text === id || (isPart && text.length > 2 && id.includes(text)));
  if (!has(to)) return has(from) || (guess.mayBeLoaded && ids.isListedInData) ? to : undefined;
  const losesOld = ids.isOpen && !has(from) && entries.some((node) => moving.has(node));
  return losesOld ? from : undefined;
}
