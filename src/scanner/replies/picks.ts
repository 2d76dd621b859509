/** The ways in which code takes single blocks from a list. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { type Condition, conditionsOf, statementOf } from "../../analysis/control.js";
import { callOn, dottedName, lookupOn, methodCall, plainArguments } from "../../analysis/idioms.js";
import { bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { calleeOf } from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import { isPure } from "../../analysis/purity.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { childrenOf, enclosing, isWithin, keyOf, literalValue } from "../../languages/core/tree.js";
import { itemwiseCopyOf, iterationOf, mappingOf } from "./iterations.js";
import { viewOf } from "./members.js";
import { type Holder, partsMatched, placesOf, targetsOf } from "./places.js";

/** One place that takes a block by its position. */
export interface Pick {
  /** The block: `content[0]`, or the name that destructuring or unpacking gives it. */
  node: Holder;
  /** Negative from the end. */
  index: number;
  /** The list, where an expression stands for it. */
  content?: Expression;
  /** The keys that destructuring goes on to read from the block. */
  keys?: string[];
  /** Unpacking fails unless there is a block for each name. */
  unpacked?: boolean;
  /** Its position is chosen at run time, and `index` is the highest that it may be. */
  computed?: boolean;
  /** The code goes on without the block: it takes it off the list, or slices it away. */
  skips?: boolean;
  /** The code fails on a reply that has no thinking block. */
  insists?: boolean;
}

const positionIn = (key: string | undefined): number | undefined =>
  /^-?\d+$/.test(key ?? "") ? Number(key) : undefined;

/** `[, ...rest]` and `first, *rest` take the blocks after the first apart from it. */
const isRestAfterFirst = (target: Node): boolean =>
  /(\[|(^|[\n([])[ \t]*\w+)\s*,\s*(\.\.\.|\*)$/.test(
    moduleOf(target).text.slice(Math.max(0, target.start - 40), target.start),
  );

export function destructured(node: Holder, [first, ...keys]: string[]): Pick[] {
  if (isRestAfterFirst(node)) return [{ node, index: 0, skips: true }];
  const index = positionIn(first);
  if (index === undefined) return [];
  if (node.kind !== "variable") return [{ node, index, keys }];
  const isOfList = node.path?.length === keys.length + 1 && node.parent?.kind === "declaration";
  const content = isOfList && node.parent?.kind === "declaration" ? node.parent.value : undefined;
  return [{ node, index, content, keys }];
}

/** What a library's method or function does to the list, as `slice(0,1)`, or its subscript, as `[:1]`. */
function operationOn(list: Expression): { node: Expression; spelling: string } | undefined {
  const node = callOn(list) ?? list.parent;
  if ((node?.kind === "access" || node?.kind === "other") && node.start === list.start)
    return { node, spelling: textOf(node).slice(textOf(list).length).replace(/\s/g, "") };
  if (node?.kind !== "call" || calleeOf(node)) return undefined;
  // `itemgetter(0)(list)` has its name and its position in the call that made the function.
  const made = callOn(list) ? [] : trace(node.callee, [], NOWHERE).map((source) => source.node);
  const call =
    made.find(
      (one): one is Call => dottedName(one).endsWith("itemgetter") && one.kind === "call",
    ) ?? node;
  const name = dottedName(call).replace(/.*\.|^array_/, "");
  const args = call.args
    .filter((argument) => argument !== list)
    .map((argument) => (argument.kind === "literal" ? String(argument.value) : "?"));
  return { node, spelling: `${name.toLowerCase().replace(/_|ordefault$/g, "")}(${args.join()})` };
}

const SKIPS =
  /^((shift|tail|rest|drop|removefirst)\(\)|(pop|remove|removeat|deleteat)\(0\)|(i?slice|drop|skip|sublist)\(1(,(null|\?))?\)|splice\(0,1\)|\[1(:|\.\.(-1)?)\])$/;
const SLICES_FROM = /^((i?slice|drop|skip)\(\?\)|\[[^:]+:\])$/;
/** A library's call with a position, and no callback, is taken to give the block there. */
const TAKES_BLOCK =
  /^(?:(?:reset|current|head|(?:get)?first|single|sole|one|only|getonlyelement)\((?:null)?\)|(?!i?slice|valuesat|take|limit|drop|skip|first|last|flat|pop|splice|join|dumps|stringify|enumerate)\w+\((\d)\))$/;
/** These give the block in a list or an optional value, where its uses are not followed. */
const TAKES_WRAPPED =
  /^(?:findfirst\(\)|keyfirst\(\)|(?:first|take|limit)\(1\)|(?:i?slice|sublist|getrange)\((\d),[12]\)|(?:valuesat|itemgetter)\((?:\d,)*(\d)\)|\[(?:0?(?::|\.\.\.?|,)1|0\.\.0)\])$/;
const KEEPS_ORDER =
  /^(values|collect|chain|stream|iterator|enumeratearray|as(array|enumerable)|to(a|list|array))\(\)$/;

/** A loop that tells its first block by the position, and not by its type. */
function skippedInLoop(content: Expression): Pick[] | undefined {
  const { item, position } = iterationOf(content) ?? {};
  const counts = ({ test }: Condition): boolean =>
    !!position && !!bindingOf(position)?.references.some((use) => isWithin(use, test));
  const reads = ((item && bindingOf(item)?.references) || []).flatMap((use) => lookupOn(use) ?? []);
  const texts = reads.filter((read) => isSameKey(keyOf(read), "text"));
  const isByPosition =
    texts.length > 0 &&
    texts.every(({ node }) => conditionsOf(node).some(counts)) &&
    !reads.some((read) => isSameKey(keyOf(read), "type"));
  return position && isByPosition ? [{ node: position, index: 0, skips: true }] : undefined;
}

/** `content.shift()`, `content.pop(0)` and `content.slice(1)`. A loop may drain the whole list. */
export function skipped(content: Expression): Pick[] | undefined {
  const { node, spelling = "" } = operationOn(content) ?? {};
  if (
    node &&
    !SKIPS.test(spelling) &&
    SLICES_FROM.test(spelling) &&
    childrenOf(node).some((part) => part && isZeroOrOne(part))
  )
    return [{ node, index: 0, skips: true, computed: true, content }];
  if (!node || !SKIPS.test(spelling)) return skippedInLoop(content);
  const loop = /^(shift|pop|remove|delete|splice)/.test(spelling) && enclosing(node, "loop");
  const isCopy = /^(slice\(1\)|\[1:\])$/.test(spelling);
  return loop && !loop.over
    ? []
    : [{ node, index: 0, skips: true, content: isCopy ? content : undefined }];
}

const withoutList = (pick: Pick): Pick => ({ ...pick, content: undefined });

/** What patterns and helpers take. It has no `content`, since no search can be put in their place. */
export function takenFrom(list: Expression, depth = 0): Pick[] {
  if (list.takes && /^_\w*\s*,\s*\*/.test(textOf(statementOf(list))))
    return [{ node: list, index: 0, skips: true }];
  if (list.takes) return partsMatched(list).flatMap(({ node, keys }) => destructured(node, keys));
  const { node, spelling = "" } = operationOn(list) ?? {};
  if (!node || SKIPS.test(spelling) || indexed(list)?.length) return [];
  const block = TAKES_BLOCK.exec(spelling);
  if (block) return [{ node, index: Number(block[1] ?? 0) }];
  const some = TAKES_WRAPPED.exec(spelling);
  if (some) return [{ node, index: Number(some[1] ?? some[2] ?? 0), keys: ["text"] }];
  // What PHP's filter keeps has the keys that it had.
  if (dottedName(node) === "array_filter")
    return placesOf(node)
      .whole.flatMap((kept) => indexed(kept) ?? [])
      .map(withoutList);
  const isCopy = KEEPS_ORDER.test(spelling) || viewOf(list) || itemwiseCopyOf(list);
  if (!(isCopy || mappingOf(list)) || depth > 2) return [];
  const { whole, parts } = placesOf(node);
  const picks = [
    ...parts.flatMap(({ variable, keys }) => destructured(variable, keys)),
    ...whole.flatMap((copy) => skipped(copy) ?? indexed(copy) ?? takenFrom(copy, depth + 1)),
  ].map(withoutList);
  // What is made of a block stands for its text, whatever is then done with it.
  return isCopy ? picks : picks.map((pick) => ({ ...pick, keys: ["text"] }));
}

const ORDINALS: Record<string, number> = { first: 0, second: 1, last: -1 };

export function indexed(content: Expression): Pick[] | undefined {
  const outer = content.parent?.parent;
  if (outer?.kind === "call" && textOf(outer).startsWith("next(iter("))
    return [{ node: outer, index: 0 }];
  // Whoever keeps an iterator takes the blocks one by one.
  if (
    content.parent?.kind === "call" &&
    dottedName(content.parent) === "iter" &&
    outer?.kind === "assignment"
  )
    return [{ node: content.parent, index: 0, skips: true }];
  const lookup = lookupOn(content);
  const call = callOn(content);
  const method = call?.args.length === 0 ? methodCall(call) : undefined;
  // Jackson's `path` is its `get` for what may be missing.
  const [step] = call && methodCall(call)?.name === "path" ? plainArguments(call) : [];
  const key = step ?? lookup?.key;
  const word = method?.name ?? (key && keyOf({ key }));
  const ordinal = word?.toLowerCase().replace(/^get|ordefault$/g, "") ?? "";
  const index = Object.hasOwn(ORDINALS, ordinal) ? ORDINALS[ordinal] : positionIn(word);
  const node = lookup?.node ?? call;
  if (node && index === 0 && node.parent?.kind === "deletion")
    return [{ node, index, skips: true }];
  if (node && index !== undefined) return [{ node, index, content }];
  return node && key && word === undefined ? computed({ node, key }, content) : undefined;
}

function isZeroOrOne(position: Node): boolean {
  const values = trace(position as Expression, [], NOWHERE).map(
    ({ node }) => node.kind === "literal" && node.value,
  );
  return values.includes(1) && values.every((one) => one === 0 || one === 1);
}

/** A count that starts past block 0 and rises. */
function startsLate(position: Expression): boolean {
  const [first, ...later] = bindingOf(position)?.definitions ?? [];
  const start = first && valueOfDefinition(first);
  if (start) return literalValue(start) === 1 && later.length > 0;
  const range = first?.parent?.kind === "loop" ? first.parent.over : undefined;
  const [from, to] =
    range?.kind === "call" && dottedName(range) === "range" ? plainArguments(range) : [];
  return !!from && !!to && literalValue(from) === 1;
}

/** `content[content.length - 2]`. */
function fromEnd(position: Expression): number | undefined {
  const back =
    position.kind === "binary" && position.operator === "-"
      ? literalValue(position.right)
      : undefined;
  return typeof back === "number" && /len|size|count/i.test(textOf(position)) ? -back : undefined;
}

/** `content[thinks ? 1 : 0]`, also through a variable. */
function computed({ node, key }: { node: Expression; key: Expression }, list: Expression): Pick[] {
  const index = fromEnd(key);
  if (index !== undefined) return index < -1 ? [{ node, index }] : [];
  if (startsLate(key)) return [{ node, index: 0, skips: true }];
  // A flag may serve as the position.
  if (!isZeroOrOne(key) && !/think/i.test(textOf(key))) return [];
  const isPlain = (key.kind === "conditional" || isZeroOrOne(key)) && isPure(key);
  return [{ node, index: 1, content: isPlain ? list : undefined, computed: true }];
}

/** `thought, answer = content`. */
export function unpacked(content: Expression): Pick[] {
  const targets = targetsOf(content);
  const [, second] = targets;
  const isRestUsed = !!second && isRestAfterFirst(second) && !!bindingOf(second)?.references.length;
  const starred = targets.findIndex(({ start }) => moduleOf(content).text[start - 1] === "*");
  const named = targets
    .slice(0, starred < 0 ? undefined : starred)
    .map((target, index) => ({ node: target, index, content, unpacked: starred < 0 }));
  return isRestUsed ? [...named, { node: second, index: 0, skips: true }] : named;
}
