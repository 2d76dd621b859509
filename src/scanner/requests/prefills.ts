/** Finds the assistant's message that ends a request: one that no other message is seen to follow. */

import { type Source, providerOf } from "../../analysis/backward/trace.js";
import { areExclusive, conditionsOf } from "../../analysis/control.js";
import { outlives, rootOf } from "../../analysis/forward/variables.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName, isYield, lookupOf } from "../../analysis/idioms.js";
import { holdersOf, isFollowedInPlace, listAppendedBy } from "../../analysis/list-order.js";
import { writesTo } from "../../analysis/backward/writes.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { isHarmless } from "../../analysis/ownership.js";
import { calleeOf, listCalling } from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { ANY_ITEM, isSameKey } from "../../analysis/paths.js";
import { followsDirectly } from "../../analysis/sequence.js";
import type { Path } from "../../dialects/dialect.js";
import type { Call, Node } from "../../languages/core/forms.js";
import { enclosing, isWithin, keyOf } from "../../languages/core/tree.js";
import { type Case, casesOf } from "./cases.js";
import { type Request, isWritten, written } from "./request.js";
import { constantsAt, valuesAt } from "./values.js";

const STEPS = 20_000;

/** From the message to where its list is put into the request. */
function wayOf({ node, trail }: Source, messages: Path): Node[] {
  const isKey = (step: Node): boolean =>
    step.kind === "entry" && isSameKey(keyOf(step), messages.at(-1));
  const steps = trail.slice(trail.findLastIndex(isKey) + 1).toReversed();
  // A role may be the first of a pair, which stands for the message.
  const start = node.kind === "literal" && node.parent?.kind === "list" ? node.parent : node;
  return [start, ...steps].map((step) => (step.kind === "entry" && step.parent) || step);
}

const isAppend = (step: Node): boolean => !!listAppendedBy(step);

const lastName = (list: Node | undefined): string | undefined =>
  list && dottedName(list).split(".").at(-1);

/** Whether the request can be sent after the append, with no chance that its list changes in between. */
function isSentAfter(append: Node, way: Node[], others: Node[], role: Case): boolean {
  const list = listAppendedBy(append);
  const binding = list && bindingOf(list);
  const writes = (binding ? writesTo(binding, [ANY_ITEM]) : []).map(({ node }) =>
    node.kind === "variable" ? node.parent : node,
  );
  const changes = new Set([...writes, ...others]);
  // These only carry the message on.
  for (const step of way.slice(way.indexOf(append) + 1)) changes.delete(step);
  const holder = list && rootOf(list)?.binding;
  const { root } = role.request;
  // A loop may leave it to code out of view to answer the turn.
  const handsOn = (node: Node): boolean =>
    !!enclosing(append, "loop") &&
    (node.kind === "call"
      ? node.args.some((one) => !!list && textOf(one) === textOf(list)) &&
        !calleeOf(node) &&
        !isHarmless(node)
      : isYield(node));
  const isNamesake = (node: Node): boolean =>
    isAppend(node) && lastName(listAppendedBy(node)) === lastName(list);
  return followsDirectly({
    from: append,
    to: root,
    under: way.slice(0, way.indexOf(append) + 1).flatMap(conditionsOf),
    calls: [...role.request.route.calls.values(), ...way].filter(
      (step): step is Call => step.kind === "call",
    ),
    outlivesCall: !!holder && outlives(holder, append),
    modules: [...new Set([root, ...way, ...others].map(moduleOf))],
    interrupts: (node) =>
      changes.has(node) || (!way.includes(node) && (isNamesake(node) || handsOn(node))),
  });
}

function isChoice(step: Node): boolean {
  const lookup = lookupOf(step);
  return (!!lookup && keyOf(lookup) === undefined) || step.parent?.kind === "conditional";
}

/** A role that a caller passes, or a list's item has, is each of theirs. One that is chosen follows the data. */
function givenRoles(role: Source): Source[] {
  const isGiven = ({ node, trail }: Source): boolean =>
    trail.some(({ parent }) => parent?.kind === "parameter" || parent?.kind === "loop") &&
    ![node, ...trail].some(isChoice);
  return (isWritten(role) ? valuesAt(role) : [])
    .filter((one) => isWritten(one) && isGiven(one))
    .map((one) => ({ ...one, trail: [...role.trail, ...one.trail] }));
}

/** It is up to the data whether the last item is mapped to this. */
function isOneOfMappings(message: Node, list: Node): boolean {
  const visitor = enclosing(list, "function");
  const isMapped = !!visitor && !!listCalling(visitor);
  return isMapped && conditionsOf(message).length > conditionsOf(visitor).length;
}

/** Whether the other message is appended to a variable that holds the list by then. */
function isAppendedAfter(list: Node, way: Node[], other: Node[]): boolean {
  const at = other.findIndex((step) => isAppend(step) && !areExclusive(step, list));
  const [holder] = at < 0 ? [] : other.slice(at + 1).flatMap((step) => bindingOf(step) ?? []);
  const isPartOfIt = other.some((step) => isWithin(step, list));
  return !!holder && !isPartOfIt && way.some((step) => bindingOf(step) === holder);
}

function isLast(role: Case, request: Request, messages: Path): boolean {
  const way = wayOf(role.source, messages);
  if (way.some(isFollowedInPlace)) return false;
  // The items of a list are all there together, whichever of them the case is about.
  const items = written(request, [...messages, ANY_ITEM]);
  const roles = written(request, [...messages, ANY_ITEM, "role"]).flatMap(givenRoles);
  const others = [...items, ...roles].map((one) => wayOf(one, messages));
  const append = way.find(isAppend);
  if (append)
    return !!withinSteps(STEPS, () =>
      isSentAfter(append, way, others.flat().filter(isAppend), role),
    );
  const list = way.map((step) => holdersOf(step).at(-1)).find(Boolean);
  return (
    !!list &&
    !isOneOfMappings(role.source.node, list) &&
    !others.some((other) => isAppendedAfter(list, way, other))
  );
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

const isAssistant = (role: Source): boolean => constantsAt(role)?.join() === "assistant";

function assistantsIn({ source, request }: Case): Case[] {
  if (isAssistant(source) || request.dialect.assistant?.test(dottedName(source.node)))
    return [{ source, request }];
  return givenRoles(source)
    .filter(isAssistant)
    .map((one) => ({ source: one, request }));
}

/** A turn that a server's tool has paused is sent back as it came. */
const resumesTurn = ({ node }: Source): boolean =>
  [...conditionsOf(node).map(({ test }) => test), enclosing(node, "loop")].some(
    (code) => code && textOf(code).includes("pause_turn"),
  );

export function prefills(request: Request): Case[] {
  const { messages, assistant, addsAssistant } = request.dialect;
  if (/count_?tokens/i.test(dottedName(request.send?.node ?? request.root))) return [];
  if (addsAssistant) return casesOf(request, [addsAssistant]).filter(endsItsBuilder);
  if (!messages) return [];
  const roles = casesOf(request, [...messages, ANY_ITEM, "role"]).flatMap(assistantsIn);
  const built = (assistant ? casesOf(request, [...messages, ANY_ITEM]) : []).filter(
    ({ source: { node } }) => node.kind === "call" && assistant?.test(dottedName(node.callee)),
  );
  return [...roles, ...built].filter(
    (one) => !resumesTurn(one.source) && isLast(one, request, messages),
  );
}
