/** Follows what code collects from the thinking block, to the uses that fail when there was none. */

import { isNothing, type Source, trace } from "../../analysis/backward/trace.js";
import { NEARBY, NOWHERE } from "../../analysis/context.js";
import { conditionsOf, exits, statementOf } from "../../analysis/control.js";
import { decidesThrow, isDereferenced } from "../../analysis/failing.js";
import { bareUsesOn, flowOf } from "../../analysis/forward/flow.js";
import { consequences } from "../../analysis/forward/route.js";
import { rootOf } from "../../analysis/forward/variables.js";
import {
  APPENDING_METHODS,
  callOn,
  dottedName,
  methodCall,
  plainArguments,
} from "../../analysis/idioms.js";
import { listAppendedBy } from "../../analysis/list-order.js";
import { assignmentTo, valueStoredBy } from "../../analysis/names/bindings.js";
import { functionsAt } from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { ANY_ITEM, isSameKey, type KeyPath } from "../../analysis/paths.js";
import { inSameFunction, scopeAround } from "../../analysis/places.js";
import type { Call, Expression, FunctionForm, Loop, Node } from "../../languages/core/forms.js";
import {
  enclosing,
  isWithin,
  keyOf,
  literalValue,
  someBelow,
  unwrap,
  walk,
} from "../../languages/core/tree.js";
import { partsMatched, placesOf } from "./places.js";

const NAMES_THINKING = /["':](thinking|reasoningContent)\b|ThinkingBlock|:\s*thinking\b/;

/** By the block's type, which may be handed in, by its class, or by a key that only it has. */
function asksForThinking(test: Node): boolean {
  const text = textOf(test);
  if (test.kind === "binary" && test.operator === "==") {
    const isThinking = ({ node }: Source): boolean =>
      node.kind === "literal" && /^thinking(_delta)?$/.test(String(node.value));
    return [test.left, test.right].some((side) => trace(side, [], NOWHERE).some(isThinking));
  }
  const isPositive = test.kind === "call" || (test.kind === "binary" && test.operator === "in");
  return (
    isPositive &&
    NAMES_THINKING.test(text) &&
    !/\bnot\b|["']text["']|TextBlock/.test(text) &&
    !someBelow(test, ({ kind }) => kind === "function")
  );
}

/** How a value is when no block has filled it. */
type Lack = "missing" | "nothing" | "no items" | "no text";

function failsOn(lack: Lack, use: Expression): boolean {
  const { parent } = use;
  const throws = !!moduleOf(use).language.semantics?.missingThrows;
  if (lack === "missing" && throws) return true;
  if (decidesThrow(use)) return isThrownWithout(use);
  if (lack === "no text") return false;
  if (lack !== "no items")
    return isDereferenced(use) || isPutAmongBlocks(use) || (throws && isTakenForText(use));
  if (parent?.kind === "call" && dottedName(parent) === "next")
    return parent.args.length === 1 || usesOf(parent).some((one) => fails("nothing", one));
  // With no thoughts there are no pairs, and so no answers.
  if (parent?.kind === "call" && dottedName(parent) === "zip") return true;
  const isItem = parent?.kind === "access" && /^(-?\d+|first|last)$/.test(keyOf(parent) ?? "");
  if (isItem) return throws || usesOf(callOn(use) ?? parent).some((one) => fails("nothing", one));
  const joined = callOn(use) ?? parent;
  return !!joined && isJoin(joined) && usesOf(joined).some((one) => fails("no text", one));
}

/** The API refuses a null among a message's blocks. */
function isPutAmongBlocks(use: Expression): boolean {
  const { parent } = use;
  const list = parent?.kind === "list" ? parent : parent && listAppendedBy(parent);
  const isContent = ({ parent: holder }: Node): boolean =>
    holder?.kind === "entry" && keyOf(holder) === "content";
  return !!list && list !== use && placesOf(list).whole.some(isContent);
}

/** Python's `None` does not pass for a string. */
function isTakenForText({ parent }: Expression): boolean {
  if (parent?.kind === "binary") return parent.operator === "+";
  return (
    parent?.kind === "call" &&
    /^(len|re\.\w+|textwrap\.\w+|json\.loads)$|\.write(_text)?$/.test(dottedName(parent))
  );
}

const isJoin = (node: Node): node is Call => methodCall(node)?.name === "join";

/** The throw comes when the value is empty, and not when it is there. */
function isThrownWithout(use: Expression): boolean {
  const statement = statementOf(use);
  if (statement.kind !== "if") return !/\bnot\b/.test(textOf(statement));
  return (
    exits(statement.whenTrue) &&
    /^(not |!)[^|&]*$|(==|\bis) *(0|None|null|undefined|nil|["']{2})$/.test(
      textOf(statement.test),
    ) &&
    !/ and /.test(textOf(statement.test))
  );
}

function fails(lack: Lack, use: Expression): boolean {
  const name = dottedName(use).split(".")[0] ?? "";
  const isAsked = conditionsOf(use).some(
    ({ test }) =>
      /think|reasoning|thought/i.test(textOf(test)) ||
      someBelow(test, (node) => node.kind === "name" && node.name === name),
  );
  const bare = unwrap(use);
  const hasFallback = bare.kind === "binary" && /^(or|coalesce)$/.test(bare.operator);
  return !isAsked && !hasFallback && !enclosing(use, "attempt") && failsOn(lack, use);
}

const usesOf = (value: Expression): Expression[] =>
  placesOf(value).whole.filter(({ parent }) => !valueStoredBy(parent));

/** `find(isThinking)`, `filter(isThinking)` and their kin, with whatever is mapped from them. */
function afterSearch(list: Expression): Node[] {
  const search = callOn(list) ?? list.parent;
  if (search?.kind !== "call" && search?.kind !== "other") return [];
  const name = methodCall(search)?.name ?? "filter";
  const named =
    search.kind === "call"
      ? plainArguments(search)
          .filter(({ kind }) => kind === "name")
          .flatMap(functionsAt)
      : [];
  const isOfThinking = [search, ...named].some((code) =>
    someBelow(code, (node) => node !== search && !isWithin(node, list) && asksForThinking(node)),
  );
  if (
    !isOfThinking ||
    !/^(find(Last)?(Index)?|detect|filter|select|partition)$/.test(name) ||
    /["']text["']/.test(textOf(search).replace(/\[["']text["']\]/g, ""))
  )
    return [];
  if (name === "partition") {
    const uses = partsMatched(search).flatMap(({ node, keys }) =>
      keys[0] === "0" ? placesOf(node).whole : [],
    );
    return uses.some((use) => fails("no items", use)) ? [search] : [];
  }
  if (name.endsWith("Index")) {
    const blocks = usesOf(search).flatMap(({ parent }) =>
      parent?.kind === "access" ? usesOf(parent) : [],
    );
    const isTested = usesOf(search).some(
      ({ parent }) => parent?.kind === "binary" && parent.operator !== "+",
    );
    return !isTested && blocks.some((use) => fails("nothing", use)) ? [search] : [];
  }
  const mapped = callOn(search);
  const result = mapped && methodCall(mapped)?.name === "map" ? mapped : search;
  const lack = /^(filter|select)$/.test(name) ? "no items" : "nothing";
  return usesOf(result).some((use) => fails(lack, use)) ? [search] : [];
}

/** What that part of the read is if the loop has met no thinking block, where that is empty. */
function lackAt(
  read: Expression,
  part: KeyPath,
  isFilling: (node: Node) => boolean,
): Lack | undefined {
  const others = (path: KeyPath): Source[] =>
    trace(read, [...part, ...path], NEARBY).filter(
      ({ node, trail }) => ![node, ...trail].some(isFilling),
    );
  const sources = others([]);
  if (sources.every(({ state }) => state === "absent")) return "missing";
  if (sources.every(isNothing)) return "nothing";
  if (sources.every(({ node }) => node.kind === "literal" && node.value === "")) return "no text";
  const isEmptyList =
    sources.every(({ node }) => node.kind === "list") &&
    others([ANY_ITEM]).every(({ state }) => state === "absent");
  return isEmptyList ? "no items" : undefined;
}

function listensToThinking({ kind, parent }: Node): boolean {
  const { name, args: [event] = [] } = (kind === "function" && parent && methodCall(parent)) || {};
  return name === "on" && !!event && literalValue(event) === "thinking";
}

/** The variables, and the keys of records, that only a thinking block's turn of the loop fills. */
function afterLoop(loop: Loop | FunctionForm): Node[] {
  const isFilling = (node: Node): boolean =>
    isWithin(node, loop) &&
    (listensToThinking(loop) ||
      conditionsOf(node)
        .flatMap(consequences)
        .some(({ test, holds }) => holds && isWithin(test, loop) && asksForThinking(test)));
  const targets: Expression[] = [];
  walk(loop.body, (node) => {
    const method = methodCall(node);
    const target =
      node.kind === "assignment"
        ? node.target
        : method && APPENDING_METHODS.test(method.name) && method.object;
    if (target && isFilling(node)) targets.push(target);
  });
  return targets.flatMap((target) => {
    const root = rootOf(target);
    const later =
      root?.binding.references.filter(
        (use) => use.start > loop.end && inSameFunction(use, statementOf(loop)),
      ) ?? [];
    const path = root?.keys.slice(0, 1) ?? [];
    const failing = later.flatMap((use) => {
      const lack = lackAt(use, path, isFilling);
      if (!lack) return [];
      if (path.length) return usesOfPart(use, path, lack).filter((one) => fails(lack, one));
      // Only a name that is unbound fails where it is read. Anything else may be handed on first.
      return (lack === "missing" ? [use] : usesOf(use)).some((one) => fails(lack, one)) ? use : [];
    });
    return failing.slice(0, 1);
  });
}

export const usesOfMissingThinking = (list: Expression): Node[] =>
  list.parent?.kind === "loop" ? afterLoop(list.parent) : afterSearch(list);

/** The same for the loops and listeners beside a send that go through a stream's events. */
export function usesOfMissingDeltas(call: Call): Node[] {
  const scope = scopeAround(call);
  const loops: (Loop | FunctionForm)[] = [];
  const isOfEvents = /content_block|thinking_delta/.test(textOf(scope));
  walk(scope, (node) => {
    if (node.kind === "loop" ? isOfEvents : node.kind === "function" && listensToThinking(node))
      loops.push(node as Loop | FunctionForm);
  });
  return loops.flatMap(afterLoop);
}

const LITELLM_MESSAGE = ["choices", ANY_ITEM, "message"];

/** The libraries that collect the thinking themselves, into fields of their result. */
const RESULT_FIELDS: Record<string, [KeyPath, Lack][]> = {
  "ai-sdk": [
    [["reasoningText"], "nothing"],
    [["reasoning"], "no items"],
  ],
  litellm: [
    [[...LITELLM_MESSAGE, "reasoning_content"], "missing"],
    [[...LITELLM_MESSAGE, "thinking_blocks"], "missing"],
  ],
};

export function usesOfMissingReasoning(call: Call, adapter = ""): Node[] {
  // LiteLLM puts a stream's chunks together into the same kind of result.
  const nodes = adapter === "litellm" ? (moduleOf(call).body.nodes ?? []) : [];
  const rebuilt = nodes.filter(
    (node): node is Call =>
      node.kind === "call" && dottedName(node).endsWith("stream_chunk_builder"),
  );
  return (RESULT_FIELDS[adapter] ?? []).flatMap(([path, lack]) =>
    [call, ...rebuilt]
      .flatMap((result) => usesOfPart(result, path, lack))
      .filter((use) => fails(lack, use)),
  );
}

/** `"{key}".format(**record)` and its kin. */
function formatsKey(call: Call, path: KeyPath): boolean {
  const { name = "", object } = methodCall(call) ?? {};
  const key = path.at(-1);
  const isNamed = ({ node }: Source): boolean =>
    typeof key === "string" && textOf(node).includes(`{${key}`);
  return !!object && /^format(_map)?$/.test(name) && trace(object, [], NEARBY).some(isNamed);
}

/** What is missing fails where it is read, unless that read has a default. */
function usesOfPart(whole: Expression, path: KeyPath, lack: Lack): Expression[] {
  const isRead = (use: Expression): boolean =>
    use.kind === "access" && isSameKey(keyOf(use), path.at(-1)) && !assignmentTo(use);
  const flow = flowOf(whole, "near", path);
  if (lack !== "missing") return bareUsesOn(flow);
  const formats = flow.routes.flatMap(({ end }) =>
    "call" in end && formatsKey(end.call, path) ? end.call : [],
  );
  return [...bareUsesOn(flow).filter(isRead), ...formats];
}
