/** Finds the assistant's message that ends a request. */

import { type Source, providerOf, trace } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import {
  ancestry,
  areExclusive,
  conditionsOf,
  exits,
  statementAfter,
  statementOf,
} from "../../analysis/control.js";
import { callOn, dottedName, methodCall } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { calleeOf, functionOf, listCalling, possibleCallsOf } from "../../analysis/names/calls.js";
import { textOf } from "../../analysis/names/program.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import { inSameFunction, scopeAround } from "../../analysis/places.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import {
  childrenOf,
  enclosing,
  isWithin,
  keyOf,
  literalValue,
  someBelow,
  wrapped,
} from "../../languages/core/tree.js";
import { type Case, casesOf } from "./cases.js";
import { type Request, isWritten, written } from "./request.js";
import { constantsAt, valuesAt } from "./values.js";

/** `list[list.length] = …`, or a position at the end of the list as it is written. */
function isLastPlace(target: Expression): boolean {
  if (target.kind !== "access") return false;
  const position = literalValue(target.key);
  if (typeof position !== "number") return /\.length$|^count\(/.test(textOf(target.key));
  const endsThere = ({ node }: Source): boolean =>
    node.kind === "list" &&
    node.items.length <= position + 1 &&
    node.items.every(({ kind }) => kind !== "spread");
  return trace(target.object, [], NOWHERE).every(endsThere);
}

const appends = (step: Node): boolean =>
  step.kind === "assignment"
    ? step.operator === "+" || isLastPlace(step.target)
    : step.kind === "call" && /\.(push|append|add|extend)$/i.test(dottedName(step.callee));

const isConcat = (node: Node | undefined): node is Call =>
  !!node && methodCall(node)?.name === "concat";

function listOf(append: Node): Expression | undefined {
  if (append.kind !== "assignment") return methodCall(append)?.object;
  return append.target.kind === "access" && isLastPlace(append.target)
    ? append.target.object
    : append.target;
}

const appendOf = ({ trail, node }: Source): Node | undefined =>
  trail.findLast((step) => isWithin(node, step) && appends(step));

/** The call that appends the message to its list, or the call of the helper that does. */
function appenderOf(role: Source, root: Node): Node | undefined {
  const [call, { context }] = [appendOf(role), role];
  const outermost = (inner: Node, frames: Context["frames"]): Node => {
    const helper = inSameFunction(inner, root) ? undefined : enclosing(inner, "function");
    const frame = helper && frames.get(helper);
    return frame && frame.caller.frames.size < frames.size
      ? outermost(frame.call, frame.caller.frames)
      : (frame?.call ?? inner);
  };
  return call && outermost(call, context.frames);
}

/** Helpers may add to the list anywhere, so only the very next statement is sure to see it so. */
function isSentNext(appender: Node, [root, ...way]: [Node, ...Node[]]): boolean {
  const next = statementAfter(statementOf(appender));
  const sends = (step: Node): boolean => step.kind === "record" || step.kind === "call";
  // A method that sends its object's own list is given nothing that leads to it.
  const callsSender = (node: Node): boolean =>
    node.kind === "call" && calleeOf(node) === scopeAround(root) && !node.args.length;
  return (
    !!next &&
    ([root, ...way].some((step) => sends(step) && ancestry(step).includes(next)) ||
      someBelow(next, callsSender))
  );
}

/** A role that `map` or a comprehension takes from its item is that of each item in turn. */
function eachMapped(role: Source): Source[] {
  const isItem = ({ parent }: Node): boolean =>
    parent?.kind === "parameter" && !!listCalling(functionOf(parent));
  const values = isWritten(role) && role.node.kind !== "literal" ? valuesAt(role) : [];
  const items = values.filter((item) => isWritten(item) && item.trail.some(isItem));
  return items.length
    ? items.map((item) => ({ ...item, trail: [...role.trail, ...item.trail] }))
    : [role];
}

/** A loop sends its list again, itself or through a helper, and nothing else in it may add to that list. */
function endsEveryPass(appender: Node, way: Node[], others: Node[]): boolean {
  const loop = enclosing(appender, "loop");
  const list = listOf(appender);
  const binding = list && bindingOf(list);
  if (!loop || !binding || exits(enclosing(appender, "block"))) return false;
  const send = way.find(
    (step) =>
      /^(record|call)$/.test(step.kind) && isWithin(step, loop) && step.end < appender.start,
  );
  const isShared = binding.field || !binding.references.every((use) => inSameFunction(use, loop));
  const mayAdd = (node: Node): boolean => {
    const callee = node.kind === "call" ? calleeOf(node) : undefined;
    return !!callee && (node === send ? others.some((one) => isWithin(one, callee)) : !!isShared);
  };
  return (
    !!send &&
    [...binding.references, ...binding.definitions].every(
      (use) => use === list || isWithin(use, send) || !isWithin(use, loop),
    ) &&
    !someBelow(loop, mayAdd)
  );
}

/** The node, and each larger list that it is joined into where it stands. */
function joinedFrom(node: Node): Node[] {
  const { parent } = node;
  const isJoined =
    isConcat(parent) ||
    (parent?.kind === "binary" && parent.operator === "+") ||
    (parent?.kind === "access" && isConcat(parent.parent)) ||
    (parent?.kind === "conditional" && parent.test !== node) ||
    /^(wrapper|spread)$/.test(parent?.kind ?? "") ||
    (parent?.kind === "list" && node.kind === "spread");
  return [node, ...(parent && isJoined ? joinedFrom(parent) : [])];
}

function isFollowedInPlace(step: Node): boolean {
  return joinedFrom(step)
    .slice(1)
    .some((whole) => {
      const last = /^(list|binary|call)$/.test(whole.kind) && childrenOf(whole).at(-1);
      return !!last && !isWithin(step, last);
    });
}

/** Whether a helper appends the message to a list that it returns, and nothing is appended after it. */
function endsReturnedList(role: Source, roles: Source[]): boolean {
  const own = appendOf(role);
  const exit =
    own && role.trail.find((step) => step.kind === "return" && inSameFunction(step, own));
  if (!own || !exit || own.start > exit.start) return false;
  const comesLater = (other: Source): boolean => {
    const append = appendOf(other);
    if (!append) return false;
    return inSameFunction(append, own)
      ? append.start > own.start && !areExclusive(append, own)
      : !other.trail.includes(exit);
  };
  const list = listOf(own);
  return !!list && !bindingOf(list)?.field && !enclosing(own, "loop") && !roles.some(comesLater);
}

function isLast(role: Source, { root, dialect, ...request }: Request): boolean {
  const path = [...(dialect.messages ?? []), ANY_ITEM, "role"];
  // The items of a list are all there together, whichever of them the case is about.
  const roles = written({ ...request, root, dialect }, path).flatMap(eachMapped);
  const appenders = roles.flatMap((one) => appenderOf(one, root) ?? []);
  const own = appenderOf(role, root);
  // A message may be made from a pair, which is an item too, or be named or built elsewhere.
  const isItem = ({ parent }: Node): boolean =>
    parent?.kind === "list" && parent.parent?.kind !== "list";
  const between =
    ancestry(role.node).find(isItem) ??
    role.trail
      .filter(({ kind }) => kind !== "spread")
      .map((step) => wrapped(step as Expression))
      .findLast(isItem);
  const start = between?.parent ?? enclosing(role.node, "record");
  if ([...role.trail, ...(own || !start ? [] : [start])].some(isFollowedInPlace)) return false;
  if (!own) {
    const whole = start && joinedFrom(start).at(-1);
    const endsList =
      start?.kind === "list" ? start.items.at(-1) === between : !!whole && isConcat(whole);
    // What is appended to an earlier part stays before it.
    const comesLater = ({ trail }: Source): boolean =>
      trail.some(appends) && !trail.some((step) => whole && isWithin(step, whole));
    return endsList && !role.trail.some(appends) && !roles.some(comesLater);
  }
  const message = enclosing(role.node, "record");
  const added = message?.parent && isWithin(message, own) ? childrenOf(message.parent) : [message];
  if (added.at(-1) !== message) return false;
  if (!inSameFunction(role.node, root) && endsReturnedList(role, roles)) return true;
  if (
    endsEveryPass(
      own,
      [root, ...role.trail],
      roles.flatMap((one) => appendOf(one) ?? []),
    )
  )
    return true;
  const isRepeated = [own, message ?? own]
    .flatMap(ancestry)
    .some((one) => one.kind === "loop" && !isWithin(root, one));
  if (!isWithin(role.node, own) || !inSameFunction(own, root)) {
    const isAddedTo = appenders.some((one) => !inSameFunction(one, own));
    return !isRepeated && !isAddedTo && isSentNext(own, [root, ...role.trail]);
  }
  const isFollowed = appenders.some(
    (other) => other.start > own.start && other.end < root.start && !areExclusive(other, own),
  );
  return own.end < root.start && !isRepeated && !isFollowed;
}

/** The last message of a chain that is built at once. */
function endsItsBuilder({ source }: Case): boolean {
  const own = providerOf(source);
  const chain = own?.parent;
  if (chain?.kind !== "record" || !textOf(chain).endsWith(".build()")) return false;
  const adds = chain.members.filter(
    (one) => one.kind === "entry" && /message/i.test(keyOf(one) ?? ""),
  );
  return adds.at(-1) === own;
}

/** The call, and where it ends a helper, each call of that with nothing chained after it. */
function withCallers(call: Node): Node[] {
  const helper = enclosing(call, "function");
  const isEnd = (statementAfter(statementOf(call))?.kind ?? "return") === "return";
  const callers = helper && isEnd ? (possibleCallsOf(helper) ?? []) : [];
  const addsMore = (one: Call): boolean =>
    /user|human|add/i.test(methodCall(callOn(one) ?? one)?.name ?? "") && !!callOn(one);
  return [call, ...callers.filter((one) => !addsMore(one))];
}

/** A helper that is told the role, as in `add("assistant", "{")` just before the send. */
function passedLast({ source, request }: Case): Case[] {
  const { root } = request;
  if (!isWritten(source) || constantsAt(source)?.length === 1 || !appenderOf(source, root))
    return [];
  return valuesAt(source)
    .filter(({ node, trail }) => {
      const call = trail.findLast((step) => step.kind === "call" && isWithin(node, step));
      const isAssistant = node.kind === "literal" && node.value === "assistant";
      return (
        isAssistant &&
        !!call &&
        withCallers(call).some((one) => isSentNext(one, [root, ...source.trail]))
      );
    })
    .map((one) => ({ source: one, request }));
}

/** A turn that a server's tool has paused is sent back as it came. */
const resumesTurn = ({ node }: Source): boolean =>
  conditionsOf(node).some(({ test }) => textOf(test).includes("pause_turn"));

export function prefills(request: Request): Case[] {
  const { messages, assistant, addsAssistant } = request.dialect;
  if (/count_?tokens/i.test(dottedName(request.send?.node ?? request.root))) return [];
  if (addsAssistant) return casesOf(request, [addsAssistant]).filter(endsItsBuilder);
  if (!messages) return [];
  const all = casesOf(request, [...messages, ANY_ITEM, "role"]);
  const roles = all
    .flatMap((one) => eachMapped(one.source).map((source) => ({ ...one, source })))
    .filter(
      ({ source }) =>
        constantsAt(source)?.join() === "assistant" || assistant?.test(dottedName(source.node)),
    );
  const built = (assistant ? casesOf(request, [...messages, ANY_ITEM]) : []).filter(
    ({ source: { node } }) => node.kind === "call" && assistant?.test(dottedName(node.callee)),
  );
  const last = [...roles, ...built].filter(
    ({ source }) => isLast(source, request) && !resumesTurn(source),
  );
  return [...last, ...all.flatMap(passedLast)];
}
