/** Finds code that counts on a thinking block without taking any block by its position. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { type Condition, conditionsOf, exits, statementOf } from "../../analysis/control.js";
import { operatorAt } from "../../analysis/evaluate/standard.js";
import { isDereferenced } from "../../analysis/failing.js";
import { consequences } from "../../analysis/forward/route.js";
import { callOn, dottedName } from "../../analysis/idioms.js";
import { listAppendedBy } from "../../analysis/list-order.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { calleeOf } from "../../analysis/names/calls.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import {
  enclosing,
  isWithin,
  keyOf,
  literalValue,
  someBelow,
  unwrap,
  walk,
} from "../../languages/core/tree.js";
import type { Send } from "../sends/send.js";
import {
  usesOfMissingDeltas,
  usesOfMissingReasoning,
  usesOfMissingThinking,
} from "./missing-thinking.js";
import { picksFrom } from "./contents.js";
import type { Pick } from "./picks.js";
import { isSearch, lengthTestOf } from "./either-order.js";

/** Of a reply of one block and one of two, only that with the `wanted` number is not turned away. */
function counted(list: Expression, lists: Expression[], wanted: 1 | 2): Expression[] {
  const { test, length = 0 } = lengthTestOf(list) ?? {};
  if (!test) return [];
  const holdsFor = (blocks: number): unknown =>
    isWithin(list, test.left)
      ? operatorAt(test, test.operator, blocks, length)
      : operatorAt(test, test.operator, length, blocks);
  const statement = statementOf(test);
  if (holdsFor(1) === holdsFor(2)) return [];
  if (statement.kind !== "if")
    return /^assert\w*\b/.test(textOf(statement)) && holdsFor(wanted) === true ? [test] : [];
  const givesUp = (holds: boolean): boolean => {
    const arm = holds ? statement.whenTrue : statement.whenFalse;
    const last = arm?.statements.at(-1);
    const usesReply = last?.kind === "return" && lists.some((one) => isWithin(one, arm ?? last));
    const isTaken = consequences({ test: statement.test, holds: !holds }).some(
      (needed) => needed.test === test && needed.holds === holdsFor(wanted),
    );
    return exits(arm) && !usesReply && isTaken;
  };
  return givesUp(true) || givesUp(false) ? [test] : [];
}

const KEYED_BY_TYPE =
  /[{[]\s*[\w$]+(\.|->|\[["':])type["'\]]*\s*[:,\]]|(group|index|key)_?by|\.update\(\w+\)|Object\.assign\(/i;

/** `blocks["thinking"]`, where the blocks were put into a table by their type, or merged into one. */
function lookedUp(list: Expression): Node[] {
  const filling = statementOf(list);
  if (!KEYED_BY_TYPE.test(textOf(filling))) return [];
  const { text, language } = moduleOf(list);
  const reads = ["thinking", "reasoningContent"].flatMap((key) =>
    accessesNamed(moduleOf(list), key),
  );
  const named = (filling.kind === "declaration" ? filling.variables : [])
    .filter(
      ({ path, fallback }) => !fallback && /^(thinking|reasoningContent)$/.test(path?.[0] ?? ""),
    )
    .flatMap((variable) => bindingOf(variable)?.references ?? [])
    .filter(
      (use) =>
        isDereferenced(use) &&
        !conditionsOf(use).some(({ test }) => textOf(test).includes(textOf(use))),
    );
  const looked = reads.filter((read) => {
    const table = read.kind === "access" ? bindingOf(unwrap(read.object)) : undefined;
    const isFilled = [...(table?.definitions ?? []), ...(table?.references ?? [])].some((one) =>
      isWithin(one, filling),
    );
    const fails =
      !!language.semantics?.missingThrows || /^!?[.[]/.test(text.slice(read.end, read.end + 2));
    const isAsked = conditionsOf(read).some(({ test }) => /thinking|reasoning/.test(textOf(test)));
    const isSafe = isAsked || !!enclosing(read, "attempt");
    return isFilled && read.start > filling.end && fails && !isSafe;
  });
  return [...named, ...looked];
}

/** LangChain's `content` is a string when the reply is one block of text. */
function takenForList(list: Expression): Node[] {
  const { parent } = list;
  const other =
    parent?.kind === "conditional" &&
    (parent.whenTrue === list ? parent.whenFalse : parent.whenTrue);
  const code = textOf(scopeAround(list));
  // The string is taken for no blocks at all.
  if (other && textOf(other) === "[]" && !/typeof|\bstr\b/.test(code)) return [list];
  const asks = /isinstance\(.*\b(str|list)\b|typeof|isArray/.test(code);
  return !asks &&
    (isSearch(list) ||
      /(\[-1\]|\.at\(-1\)|length - 1\])$/.test(textOf(callOn(list) ?? list.parent ?? list)))
    ? [list]
    : [];
}

/** `if (event.index > 0) print("\n")` only sets blocks apart, whatever they are. */
function addsSeparator(test: Expression): boolean {
  const statement = statementOf(test);
  if (statement.kind !== "if" || statement.whenFalse || exits(statement.whenTrue)) return false;
  const isBlank = (node: Node): boolean => node.kind === "literal" && /^\s+$/.test(`${node.value}`);
  const isRead = (node: Node): boolean =>
    node.kind === "access" && /delta|block/i.test(keyOf(node) ?? "");
  return someBelow(statement.whenTrue, isBlank) && !someBelow(statement.whenTrue, isRead);
}

/** The list grows only for blocks of other kinds, so its positions are not the stream's. */
function skipsThinking(list: Expression): boolean {
  const appends = (bindingOf(list)?.references ?? [])
    .flatMap((use) => callOn(use) ?? [])
    .filter(listAppendedBy);
  const isOfOtherKind = ({ test, holds }: Condition): boolean =>
    holds &&
    /["':](text|tool_use)\b|(Text|ToolUse)Block/.test(textOf(test)) &&
    !/thinking/i.test(textOf(test));
  return appends.length > 0 && appends.every((one) => conditionsOf(one).some(isOfOtherKind));
}

/** `event.index == 1` picks a block of a stream by its position, and `blocks[event.index] = …` keeps that. */
function streamed(call: Call): Pick[] {
  const module = moduleOf(call);
  if (!/content_?block/i.test(module.text)) return [];
  const sender = enclosing(call, "function");
  // A generator hands on the events that it parses.
  const callsSender = (node: Node): boolean =>
    !!sender && node.kind === "call" && calleeOf(node) === sender;
  const isOfCall = (place: Expression): boolean =>
    isWithin(place, scopeAround(call)) ||
    someBelow(scopeAround(place), callsSender) ||
    trace(place, [], NOWHERE).some(({ node }) => node === call);
  return ["index", "Index", "contentBlockIndex"]
    .flatMap((name) => accessesNamed(module, name))
    .flatMap((place) => {
      const test = place.parent;
      const store =
        test?.kind === "access" && test.key === place && assignmentTo(test)
          ? test.object
          : undefined;
      if (store && isOfCall(place)) return picksFrom(bindingOf(store)?.references ?? []);
      if (test?.kind === "access" && test.key === place)
        return skipsThinking(test.object) && isOfCall(place) ? [{ node: test, index: 0 }] : [];
      if (test?.kind !== "binary" || !/^[=!<>]=?$/.test(test.operator)) return [];
      const index = literalValue(test.left === place ? test.right : test.left);
      const isBlocks = /content_?block/i.test(textOf(scopeAround(place)));
      return typeof index === "number" &&
        index >= 0 &&
        isBlocks &&
        !addsSeparator(test) &&
        isOfCall(place)
        ? [{ node: test, index }]
        : [];
    });
}

/** A flag or a count that only this arm sets, and that a test in the loop reads. */
function isLatch(statement: Node, loop: Node): boolean {
  const { definitions = [], references = [] } =
    (statement.kind === "assignment" && bindingOf(statement.target)) || {};
  const isTested = (use: Node): boolean => {
    const choice = enclosing(use, "if");
    return !!choice && isWithin(choice, loop) && isWithin(use, choice.test);
  };
  return (
    statement.kind === "assignment" &&
    statement.value.kind === "literal" &&
    definitions.every((one) => one === statement || !isWithin(one, loop)) &&
    references.some(isTested)
  );
}

/** Code that acts on the end of a stream's block, whatever its type, knows the block by its position. */
function afterFirstBlock(call: Call): Pick[] {
  const picks: Pick[] = [];
  walk(scopeAround(call), (node) => {
    const loop = node.kind === "if" && enclosing(node, "loop");
    if (!loop || node.test.kind !== "binary" || node.test.operator !== "==") return;
    if (literalValue(node.test.right) !== "content_block_stop") return;
    const { statements } = node.whenTrue;
    const leaves = /^(break|return)\b/.test(statements[0] ? textOf(statements[0]) : "");
    if (leaves || statements.some((one) => isLatch(one, loop)))
      picks.push({ node: node.test, index: 0 });
  });
  return picks;
}

/** A framework's result has lists with an item for each block, under its messages and its steps too. */
function partsTaken(call: Call, [{ adapter }]: Send["dialects"]): Expression[] {
  const named = (key: string): Expression[] => accessesNamed(moduleOf(call), key);
  const isNested = ({ node, rest }: Source): boolean => node === call && rest.length > 1;
  const lists =
    adapter === "ai-sdk"
      ? named("content").filter((list) => trace(list, [], NOWHERE).some(isNested))
      : adapter === "pydantic-ai"
        ? named("parts").filter((list) => !/messages\W*0|request\b/i.test(textOf(list)))
        : [];
  return picksFrom(lists).map(({ node }) => node as Expression);
}

export function insistentPicks(call: Call, lists: Expression[], { dialects }: Send): Pick[] {
  const nodes = lists.flatMap((list) => [
    ...usesOfMissingThinking(list),
    ...counted(list, lists, 2),
    ...lookedUp(list),
    ...(dialects[0].adapter === "langchain" && !/blocks$/i.test(dottedName(list))
      ? takenForList(list)
      : []),
  ]);
  nodes.push(...usesOfMissingDeltas(call), ...usesOfMissingReasoning(call, dialects[0].adapter));
  const insisting = nodes.map((node) => ({ node: node as Expression, index: 0, insists: true }));
  // Beside a read of block 0, the count is part of that finding.
  const unread = picksFrom(lists).length ? [] : lists;
  const placing = [
    ...unread.flatMap((list) => counted(list, lists, 1)),
    ...partsTaken(call, dialects),
  ];
  const placed = placing.map((node) => ({ node, index: 0 }));
  return [...insisting, ...placed, ...streamed(call), ...afterFirstBlock(call)];
}
