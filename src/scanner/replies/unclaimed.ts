/** Reads of a reply's blocks that no send's reply was followed to. */

import { type Source, isNothing, trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { type Condition, conditionsOf, statementOf } from "../../analysis/control.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { dottedName } from "../../analysis/idioms.js";
import { assignmentTo } from "../../analysis/names/bindings.js";
import { bindingNaming } from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { inSameModule, scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, isWithin, overlaps } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { isWritten, type Request } from "../requests/request.js";
import { type Hazard, modulesFor, unseenAround } from "../requests/unseen.js";
import type { Run } from "../run.js";
import { contentsIn, contentsOf, listsNamedIn, picksNamedIn } from "./contents.js";
import { placesOf } from "./places.js";
import { type PositionalRead, readsIn, withoutFix } from "./positional.js";

const STEPS = 100_000;

function isClaimed(node: Node, { root, send }: Request, { survey }: Run): boolean {
  const claims = (): boolean =>
    [send, ...survey.sendsAround([moduleOf(root)]).sends]
      .flatMap((one) => (one?.call ? contentsOf(one.call).picks : []))
      .some((pick) => inSameModule(pick.node, node) && overlaps(pick.node, node));
  return withinSteps(STEPS, claims) ?? false;
}

/** A function that takes the text out itself hands no blocks to others, unless it calls them. */
function mayGetReply(node: Node, { root, send }: Request): boolean {
  const scope = scopeAround(root);
  if (!isWithin(node, scope)) {
    // In JavaScript that call gives a response's body.
    const body = moduleOf(root).language.name === "javascript" ? /\.text\(\)/g : /^$/g;
    const code = textOf(scope).replace(textOf(root), "").replaceAll(body, "");
    const reader = enclosing(node, "function");
    const name = reader && bindingNaming(reader)?.name.replace("()", "");
    return !/[.>"']text\b/i.test(code) || (!!name && code.split(/\W+/).includes(name));
  }
  const lists = send?.call ? contentsOf(send.call).lists : [];
  return !lists.length || lists.some((list) => isWithin(list, node) || placesOf(list).isLost);
}

/** The project's own messages have blocks too, and so has an MCP tool's result. */
function mayBeOfReply(list: Expression): boolean {
  if (/\b(messages|history)\W{0,2}\[/i.test(textOf(list))) return false;
  const sources = trace(list, [], NEARBY);
  const isOthers = ({ node, trail }: Source): boolean =>
    [node, ...trail].some((step) => /call_?tool$|\.messages$/i.test(dottedName(step)));
  // A field that no code fills is filled by a decoder.
  const isOwn = sources.every(isWritten) && !sources.every(isNothing);
  return !isOwn && !sources.some(isOthers);
}

/** The code asks first, or is ready to fail. To leave early with no text is to fail. */
function isCautious(read: Node): boolean {
  const asks = ({ test }: Condition): boolean => {
    const choice = test.parent ?? test;
    const hasAnswer =
      isWithin(read, choice) ||
      /content.*text/i.test(textOf(choice).slice(test.end - choice.start));
    // That there is some block says nothing of a second.
    const isOfKinds = /think|reasoning|type|\b[12]\b/i.test(textOf(test));
    return hasAnswer && isOfKinds && /content|block|think|reason/i.test(textOf(test));
  };
  return !!enclosing(read, "attempt") || conditionsOf(read).some(asks);
}

/** Every list that its name shows to be blocks is read as a reply would be. */
const readsByName = memo((words: RegExp) =>
  memo((module: Module): PositionalRead[] => {
    const mayRead = memo((scope: Node) => words.test(textOf(scope)));
    const readsOf = (list: Expression): PositionalRead[] =>
      mayBeOfReply(list) ? readsIn(contentsIn([list])) : [];
    const bounded = (find: () => PositionalRead[]): PositionalRead[] =>
      withFreshFuel(() => withinSteps(STEPS / 10, find)) ?? [];
    return [
      ...listsNamedIn(module)
        .filter((list) => mayRead(scopeAround(list)))
        .flatMap((list) => bounded(() => readsOf(list))),
      ...bounded(() => readsIn(contentsIn([], picksNamedIn(module)))),
    ];
  }),
);

interface Expectation extends Hazard {
  /** Matches the text of any file, and any function, that may have such a read. */
  mayHave: RegExp;
  /** Whether the read depends on it. */
  isHeldBy(read: PositionalRead, request: Request): boolean;
}

/** A script's string may be a filter for jq, and a config's a path. */
const isPath = (node: Node): boolean => node.kind === "literal";

/** These work only while no reply starts with thinking. */
export const COUNTS_ON_TEXT: Expectation = {
  // For every block that has no text, jq prints a null.
  words: /content\W{0,4}(?:0\b|first\b)\W{0,4}text|\.content\[\] *\|? *\.text(?! *\/\/)/i,
  mayHave:
    /^(?=[^]*text)(?=[^]*(?:content|blocks))[^]*(?:\b0\b|first|reset\(|current\(|head\(|\{ ?content: ?\[)/i,
  isOpenTo: (request, run) =>
    run.movedIds(request).length > 0 &&
    /^(sdk|body|converse|invoke-model|strands)$/.test(request.dialect.adapter ?? ""),
  isUnseen: (node, request, run) =>
    isPath(node) &&
    (textOf(node).includes("[]") || (mayGetReply(node, request) && !isClaimed(node, request, run))),
  isHeldBy: ({ node, index, wants, picks: [{ computed }] }, request) =>
    (index === 0 || !!computed) &&
    (wants === "text" ||
      (wants === "other" &&
        !moduleOf(node).language.commands &&
        /\btext\b/i.test(textOf(statementOf(node))))) &&
    mayGetReply(node, request),
};

const AFTER_THINKING = /content\W{0,4}\[(?:1:?\]|0\]\W{0,4}(?:thinking|reasoningContent))/i;

/** These work only while every reply starts with thinking, as it does with a budget. */
export const COUNTS_ON_THINKING: Expectation = {
  words: AFTER_THINKING,
  mayHave: new RegExp(
    String.raw`${AFTER_THINKING.source}|content\W{1,4}(?:\w+\(\)\W)?\w+\(1\)`,
    "i",
  ),
  reach: "package",
  isOpenTo: () => true,
  isUnseen: (node, request, run) =>
    isPath(node) &&
    !!moduleOf(node).language.commands &&
    /text|thinking|reasoning/i.test(textOf(node)) &&
    !isCautious(node) &&
    !isClaimed(node, request, run),
  isHeldBy: ({ node, index, wants, picks }) =>
    (wants === "thinking" || (index === 1 && wants === "text")) &&
    picks.every(({ computed }) => !computed) &&
    !isCautious(node),
};

export function unclaimedReads(
  request: Request,
  expectation: Expectation,
  run: Run,
): PositionalRead[] {
  if (!request.send || !expectation.isOpenTo(request, run)) return [];
  const named = modulesFor(request, { ...expectation, words: expectation.mayHave }, run)
    .flatMap(readsByName(expectation.mayHave))
    .filter(
      (read) =>
        read.picks.every(({ uses }) =>
          uses.every(({ node }) => !assignmentTo(node as Expression)),
        ) &&
        expectation.isHeldBy(read, request) &&
        !isClaimed(read.node, request, run),
    );
  const paths = unseenAround(request, [expectation], run);
  return [...named, ...paths.map((node) => withoutFix({ node, index: 0 }))];
}
