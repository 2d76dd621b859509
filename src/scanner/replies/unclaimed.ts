/** Reads of block 0 that no send's reply was followed to. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import type { Request } from "../requests/request.js";
import type { Hazard } from "../requests/unseen.js";
import type { Run } from "../run.js";
import { contentsOf } from "./contents.js";

const FIRST_TEXT =
  /(?:content|blocks)\W{0,4}(?:\[(?:0|[^\]]{1,40}\? ?1 ?: ?0)\]|0\b|(?:get\w*|path|at)\(0\)|first\b|stream\(\)\s*\.findFirst\(\)\s*\.\w+\(\))\W{0,4}(?:(?:get\w*|path|as)\W{0,2})?text/i;

const STEPS = 100_000;

function isClaimed(node: Node, { root }: Request, { survey }: Run): boolean {
  const claims = (): boolean =>
    survey
      .sendsAround([moduleOf(root)])
      .sends.flatMap(({ call }) => (call ? contentsOf(call).picks : []))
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
