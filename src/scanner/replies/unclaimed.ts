/** Reads of a reply's parts that no send's reply was followed to. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { type Condition, conditionsOf } from "../../analysis/control.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName } from "../../analysis/idioms.js";
import { assignmentTo, valueStoredBy } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { inSameModule, scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, isWithin, overlaps, wrapped } from "../../languages/core/tree.js";
import { isWritten, type Request } from "../requests/request.js";
import type { Hazard } from "../requests/unseen.js";
import type { Run } from "../run.js";
import { type BlockKind, usesOf } from "./block-uses.js";
import { contentsOf } from "./contents.js";

const FIRST_TEXT =
  /(?:content|blocks)\W{0,4}(?:\[(?:0|[^\]]{1,40}\? ?1 ?: ?0)\]|0\b|(?:get\w*|path|at)\(0\)|first\b|stream\(\)\s*\.findFirst\(\)\s*\.\w+\(\))\W{0,4}(?:(?:get\w*|path|as)\W{0,2})?text/i;

const STEPS = 100_000;

function isClaimed(node: Node, { root, send }: Request, { survey }: Run): boolean {
  const claims = (): boolean =>
    [send, ...survey.sendsAround([moduleOf(root)]).sends]
      .flatMap((one) => (one?.call ? contentsOf(one.call).picks : []))
      .some((pick) => inSameModule(pick.node, node) && overlaps(pick.node, node));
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

const FIRST_TEXT_READ: Hazard = {
  words: FIRST_TEXT,
  isOpenTo: (request, run) =>
    run.movedIds(request).length > 0 &&
    /^(sdk|body|converse|invoke-model)$/.test(request.dialect.adapter ?? ""),
  isUnseen: (node, request, run) =>
    mayGetReply(node, request) && !isToolResult(node) && !isClaimed(node, request, run),
};

/** The kinds of block that code takes this one for. */
const kindsOf = (node: Expression): BlockKind[] =>
  usesOf({ node, index: 0 }).flatMap(({ kind }) => kind ?? []);

function isNamedForItsText(node: Expression): boolean {
  const kinds = valueStoredBy(wrapped(node).parent) ? kindsOf(node) : [];
  return kinds.includes("text") && !kinds.includes("thinking");
}

/** These work only while no reply starts with thinking. */
export const COUNTS_ON_TEXT: Hazard[] = [
  FIRST_TEXT_READ,
  {
    ...FIRST_TEXT_READ,
    words: /\b(?:reset|current|first|head)\([^()]*content\W{0,2}\)\W{0,4}text/i,
  },
  // For every block that has no text, jq prints a null.
  { ...FIRST_TEXT_READ, words: /\.content\[\] *\|? *\.text(?! *\/\/)/, isUnseen: () => true },
  {
    ...FIRST_TEXT_READ,
    words: /content\W{0,4}\[0\]/i,
    isUnseen: (node, request, run) =>
      isNamedForItsText(node) && FIRST_TEXT_READ.isUnseen(node, request, run),
  },
];

/** The code asks first, or is ready to fail. To leave early with no text is to fail. */
function isCautious(read: Node): boolean {
  const asks = ({ test }: Condition): boolean => {
    const choice = test.parent ?? test;
    const hasAnswer =
      isWithin(read, choice) ||
      /content.*text/i.test(textOf(choice).slice(test.end - choice.start));
    return hasAnswer && /content|block|think|reason/i.test(textOf(test));
  };
  return !!enclosing(read, "attempt") || conditionsOf(read).some(asks);
}

/** The project's own messages have blocks too. A script's string may be a filter for jq. */
const mayBeOfReply = (read: Expression): boolean =>
  !/\b(messages|history)\W{0,2}\[/i.test(textOf(read)) &&
  !assignmentTo(read) &&
  (read.kind === "literal"
    ? !!moduleOf(read).language.commands
    : !trace(read, [], NEARBY).every(isWritten));

/** These work only while every reply starts with thinking, as it does with a budget. */
export const COUNTS_ON_THINKING: Hazard[] = [
  {
    words: /content\W{0,4}\[(?:1:?\]|0\]\W{0,4}(?:thinking|reasoningContent))/i,
    reach: "package",
    isOpenTo: () => true,
    isUnseen: (node, request, run) =>
      (/text|thinking|reasoning/i.test(textOf(node)) || kindsOf(node).length > 0) &&
      !isCautious(node) &&
      mayBeOfReply(node) &&
      !isToolResult(node) &&
      !isClaimed(node, request, run),
  },
];
