/** Finds code that takes every block of a reply for text. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { conditionsOf, exits, statementOf } from "../../analysis/control.js";
import { callOn, dottedName, lookupOn, methodCall, plainArguments } from "../../analysis/idioms.js";
import { bindingOf, valueStoredBy } from "../../analysis/names/bindings.js";
import { targetOf } from "../../analysis/names/calls.js";
import { dataClassOf } from "../../analysis/names/data-classes.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import { scopeAround } from "../../analysis/places.js";
import type { Call, Expression, Node, Variable } from "../../languages/core/forms.js";
import { enclosing, isWithin, keyOf, literalValue, someBelow } from "../../languages/core/tree.js";
import { unpackedFrom } from "../../languages/core/meanings.js";
import { groupBy } from "../../util/group-by.js";
import type { Send } from "../sends/send.js";
import { contentsOf, listsNamedIn } from "./contents.js";
import { looksAt } from "./either-order.js";
import { type Iteration, itemwiseCopyOf, iterationOf, visitedBy } from "./iterations.js";
import { indexed, takenFrom } from "./picks.js";
import { placesOf } from "./places.js";
import { failsAnywhere, failsPastFilter, needsText, swaysAnswer } from "./thinking-block.js";

export interface Visit {
  list: Expression;
  item: Variable;
  scope: Node;
}

export interface BlindRead {
  /** The read of `text`. */
  node: Node;
  of: "block" | "delta" | "kind" | "history";
  /** The visit of a list, where it could as well be of the blocks that have a text. */
  filterable?: Visit;
}

/** `content[i]`, where a loop counts through the blocks. */
function countedReads(lists: Expression[]): BlindRead[] {
  const blocks = lists.flatMap((list) => {
    const lookup = lookupOn(list);
    const loop = lookup && enclosing(list, "loop");
    const counter = loop && bindingOf(lookup.key)?.definitions[0];
    return counter && counter.start >= loop.start ? [{ loop, block: lookup.node }] : [];
  });
  return [...groupBy(blocks, ({ loop }) => loop)].flatMap(([loop, own]): BlindRead[] => {
    const uses = own
      .flatMap(({ block }) => placesOf(block).whole)
      .filter(({ parent }) => !valueStoredBy(parent));
    const texts = uses
      .flatMap((use) => lookupOn(use) ?? [])
      .filter((read) => keyOf(read) === "text" && needsText(read.node));
    const fails = texts.length === uses.length || failsAnywhere(uses, loop);
    return fails && own[0] && uses.length ? [{ node: own[0].block, of: "block" }] : [];
  });
}

const MAPS_TO_TEXT = /^map\([\w.]*getter\(["']text["']\),/;

/** Java and C# throw when a block is taken for another class. */
function castsToText(list: Expression): boolean {
  const code = textOf(statementOf(list));
  return (
    /Cast<\w*TextBlock>|\(\w*TextBlock\) ?\w|\w\.asText\(\)\.text|Block::asText|\w\.text\(\)\.(get|orElseThrow)\(/.test(
      code,
    ) && !/\b(isText|isPresent|OfType|filter|Where|is|instanceof|if|switch|try)\b/.test(code)
  );
}

/** `block.text if … else str(block)` puts a thinking block into the text. */
function standsInForText(use: Expression): boolean {
  const choice = use.parent?.parent;
  return (
    choice?.kind === "conditional" &&
    choice.whenFalse === use.parent &&
    /^(str|repr|String|JSON\.stringify|json\.dumps)$/.test(dottedName(choice.whenFalse)) &&
    /\btext\W*$/.test(textOf(choice.whenTrue))
  );
}

/** A loop that never gets to its second block. */
const endsInFirstPass = (scope: Node): boolean =>
  scope.kind === "loop" &&
  exits(scope.body) &&
  !/\b(continue|next)\b|thinking/i.test(textOf(scope));

/** `Block(**block)`, for a data class of the project's that has no field for thinking. */
function isGivenAsFields({ parent }: Expression): boolean {
  const call =
    parent?.kind === "spread" && !conditionsOf(parent).length ? parent.parent?.parent : undefined;
  const fields =
    call?.kind === "call" && !/BaseModel/.test(textOf(targetOf(call) ?? call))
      ? dataClassOf(call)?.fields
      : undefined;
  return !!fields && !fields.includes("thinking");
}

function blockReads(list: Expression): BlindRead[] {
  if (list.parent && MAPS_TO_TEXT.test(textOf(list.parent)))
    return [{ node: list.parent, of: "block" }];
  if (castsToText(list) && !(indexed(list) ?? takenFrom(list)).length)
    return [{ node: list, of: "block" }];
  if (failsPastFilter(list) || swaysAnswer(list)) return [{ node: list, of: "kind" }];
  return itemReads(list, iterationOf(list));
}

/** The SDK's stream calls a listener with each block. */
function listenerReads(call: Call): BlindRead[] {
  const listeners = ["on", "once"].flatMap((name) => accessesNamed(moduleOf(call), name));
  return listeners.flatMap((on): BlindRead[] => {
    const [event, listener] = on.parent?.kind === "call" ? plainArguments(on.parent) : [];
    const isOwn =
      event && literalValue(event) === "contentBlock" && isWithin(on, scopeAround(call));
    if (!isOwn || !listener) return [];
    if (dottedName(on).endsWith(".once")) return [{ node: event, of: "block" }];
    return itemReads(event, visitedBy(listener)).map(({ node, of }) => ({ node, of }));
  });
}

/** Under no test of the item, and with no handler for its failure. */
function isUnasked(read: Node, uses: Node[], scope: Node): boolean {
  const isOfItem = (test: Node): boolean => isWithin(test, scope) && looksAt(test, new Set(uses));
  return (
    !conditionsOf(read).some(({ test }) => isOfItem(test)) &&
    !isWithin(enclosing(read, "attempt") ?? moduleOf(read).body, scope)
  );
}

/** `({ text }) => …`, where the pattern has no default and takes no type to test. */
function patternReads({ parent }: Variable): BlindRead[] {
  const names = parent?.kind === "parameter" || parent?.kind === "loop" ? parent.variables : [];
  const text = names.find(({ path, fallback }) => path?.join() === "text" && !fallback);
  const uses = (text && bindingOf(text)?.references) ?? [];
  const isAsked = (use: Node): boolean =>
    conditionsOf(use).some(({ test }) =>
      names.some((name) => looksAt(test, new Set(bindingOf(name)?.references))),
    );
  return text && uses.some((use) => needsText(use) && !isAsked(use))
    ? [{ node: text, of: "block" }]
    : [];
}

function itemReads(list: Expression, iteration: Iteration | undefined): BlindRead[] {
  const { item, scope, position } = iteration ?? {};
  if (!item || !scope) return [];
  if (item.path && !iteration?.position) return patternReads(item);
  const uses = bindingOf(item)?.references.filter((use) => isWithin(use, scope)) ?? [];
  const isCaught = someBelow(scope, ({ kind }) => kind === "attempt");
  if (!isCaught && (failsAnywhere(placesOf(item).whole, scope) || uses.some(isGivenAsFields)))
    return [{ node: list, of: "kind" }];
  const printed = uses.find(standsInForText);
  if (printed) return [{ node: printed, of: "block" }];
  const reads = uses.flatMap((use) => {
    const lookup = lookupOn(use);
    const isSure = lookup && !lookup.fallback && methodCall(lookup.node)?.name !== "get";
    return isSure && isSameKey(keyOf(lookup), "text") ? [lookup.node] : [];
  });
  if (reads[0] && endsInFirstPass(scope)) return [{ node: reads[0], of: "block" }];
  const node = reads.find((read) => needsText(read) && isUnasked(read, uses, scope));
  // A block with no text was of no use to it, so it loses nothing by a filter.
  const onlyReadsText = reads.length === uses.length && !position;
  return node
    ? [{ node, of: "block", filterable: onlyReadsText ? { list, item, scope } : undefined }]
    : [];
}

/** A typed program's own class for a block drops what it has no field for. */
function keptWithoutThinking(list: Expression): BlindRead[] {
  const { language, text } = moduleOf(list);
  const isCut =
    /^(go|java|csharp)$/.test(language.name) &&
    /\bText\s+\*?string|\bstring\??\s+text\s*[,;){]/i.test(text) &&
    !/signature|RawMessage|JsonNode|JsonElement/i.test(text);
  const reply = list.kind === "access" ? bindingOf(list.object) : undefined;
  const isKept = (use: Expression): boolean => {
    const call = lookupOn(use) || callOn(use) ? undefined : enclosing(use, "call");
    return (
      !!call &&
      /(^|\.)(append|add)$/i.test(dottedName(call)) &&
      statementOf(call) === statementOf(use)
    );
  };
  const node = isCut ? [list, ...(reply?.references ?? [])].find(isKept) : undefined;
  return node ? [{ node, of: "history" }] : [];
}

const isHandedOver = (list: Expression): boolean => placesOf(list).isLost;

/** What comes out of a queue or a store under the name of blocks may be those that went in. */
function takenBack(call: Call): Expression[] {
  const isFetched = ({ state, node }: Source): boolean => {
    const whole = (node.kind === "other" && unpackedFrom(node)) || node;
    return state === "unknown" && /^(get|pop|take|recv)/.test(methodCall(whole)?.name ?? "");
  };
  return listsNamedIn(moduleOf(call)).filter(
    (list) => list.kind === "name" && trace(list, [], NOWHERE).some(isFetched),
  );
}

export function blindReads({ call, dialects }: Send): BlindRead[] {
  if (!call) return [];
  const followed = contentsOf(call).lists;
  const lists = [
    ...new Set([...followed, ...(followed.some(isHandedOver) ? takenBack(call) : [])]),
  ];
  const copies = lists
    .flatMap((list) => itemwiseCopyOf(list) ?? [])
    .flatMap((copy) => placesOf(copy).whole);
  return [
    ...[...lists, ...copies].flatMap((list) => blockReads(list)),
    ...countedReads([...lists, ...copies]),
    ...(dialects[0].adapter === "body" ? lists.flatMap(keptWithoutThinking) : []),
    ...listenerReads(call),
  ];
}
