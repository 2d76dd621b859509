/** Reads of a reply's parts that no send's reply was followed to. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { conditionsOf } from "../../analysis/control.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName } from "../../analysis/idioms.js";
import { assignmentTo } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { inSameFunction, scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, isWithin } from "../../languages/core/tree.js";
import type { Request } from "../requests/request.js";
import type { Hazard } from "../requests/unseen.js";
import type { Run } from "../run.js";
import { contentsOf } from "./contents.js";

const FIRST_TEXT =
  /(?:content|blocks)\W{0,4}(?:\[(?:0|[^\]]{1,40}\? ?1 ?: ?0)\]|0\b|(?:get\w*|path|at)\(0\)|first\b|stream\(\)\s*\.findFirst\(\)\s*\.\w+\(\))\W{0,4}(?:(?:get\w*|path|as)\W{0,2})?text/i;

const STEPS = 100_000;

function isClaimed(node: Node, { root, send }: Request, { survey }: Run): boolean {
  const claims = (): boolean =>
    [send, ...survey.sendsAround([moduleOf(root)]).sends]
      .flatMap((one) => (one?.call ? contentsOf(one.call).picks : []))
      .some((pick) => isWithin(pick.node, node) || isWithin(node, pick.node));
  return withinSteps(STEPS, claims) ?? false;
}

/** A function that takes the text out itself hands no blocks to others. */
function mayGetReply(node: Node, { root, send }: Request): boolean {
  const scope = scopeAround(root);
  if (!isWithin(node, scope)) return !/[.>"']text\b/i.test(textOf(scope).replace(textOf(root), ""));
  const lists = send?.call ? contentsOf(send.call).lists : [];
  return !lists.length || lists.some((list) => isWithin(list, node));
}

/** An MCP tool's result has blocks too. */
const isToolResult = (node: Expression): boolean =>
  trace(node, [], NEARBY).some((source) => /call_?tool$/i.test(dottedName(source.node)));

export const UNCLAIMED_READ: Hazard = {
  words: FIRST_TEXT,
  isOpenTo: (request, run) =>
    run.movedIds(request).length > 0 &&
    /^(sdk|body|converse|invoke-model)$/.test(request.dialect.adapter ?? ""),
  isUnseen: (node, request, run) =>
    mayGetReply(node, request) && !isToolResult(node) && !isClaimed(node, request, run),
};

/** The code asks first, or is ready to fail. */
const isCautious = (read: Node): boolean =>
  !!enclosing(read, "attempt") ||
  conditionsOf(read).some(
    ({ test, enforced }) => !enforced && /content|block|think|reason/i.test(textOf(test)),
  );

/** The project's own messages have blocks too. */
const mayBeOfReply = (read: Expression): boolean =>
  !/\b(messages|history)\W{0,2}\[/i.test(textOf(read)) &&
  !assignmentTo(read) &&
  trace(read, [], NEARBY).some(({ state }) => state === "unknown");

/** These work only while every reply starts with thinking, as it does with a budget. */
export const COUNTS_ON_THINKING: Hazard[] = [
  {
    words: /content\W{0,4}\[(?:1\]\W{0,4}text|0\]\W{0,4}(?:thinking|reasoningContent))/i,
    breaksOnEdit: true,
    isOpenTo: () => true,
    isUnseen: (node, request, run) =>
      !isCautious(node) &&
      mayBeOfReply(node) &&
      !isToolResult(node) &&
      !isClaimed(node, request, run),
  },
  {
    words: /\breasoning(?:Text|\[0\])!?\.\w/,
    isOpenTo: ({ dialect }) => dialect.adapter === "ai-sdk",
    isUnseen: (node, { root }) => inSameFunction(node, root) && !isCautious(node),
  },
];
