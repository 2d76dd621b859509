/** Fixes for code that takes every block, or a whole reply, for text. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { dottedName, lookupOn } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { phrase, source, statementsIf, textEdit, value, verbatim } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Expression, If, Node } from "../../languages/core/forms.js";
import type { LanguageName } from "../../languages/core/language.js";
import { enclosing, isWithin, literalValue, overlaps } from "../../languages/core/tree.js";
import type { Visit } from "../../scanner/replies/every-block.js";
import type { ContentRead } from "../../scanner/replies/langchain.js";
import type { Library } from "../../project/pins/index.js";
import { oldPinAt } from "../../scanner/pins.js";
import { isSendsCall } from "../../scanner/sends/find.js";
import { isOptional, isTyped } from "./javascript/search.js";
import { readOrEmpty } from "./no-thinking.js";
import { replace } from "./read.js";

/** The items of any other list may have no type. */
const isReplyAlone = (list: Expression): boolean =>
  trace(list, [], NOWHERE).every(({ node }) => isSendsCall(node));

function inPython({ list, item, scope }: Visit): Edit[] | undefined {
  const [use] = bindingOf(item)?.references ?? [];
  const read = use && lookupOn(use)?.node;
  if (!read || enclosing(list, "template")) return undefined;
  const [, quote] = /(["'])text["']\]$/.exec(textOf(read)) ?? [];
  const ofObject = isReplyAlone(list)
    ? `${item.name}.type == "text"`
    : `hasattr(${item.name}, "text")`;
  const test = quote ? `${quote}text${quote} in ${item.name}` : ofObject;
  if (scope.kind === "function" && overlaps(list, scope))
    return [textEdit(moduleOf(list), { start: list.end, end: list.end, text: ` if ${test}` })];
  const [statement, another] = scope.kind === "loop" ? scope.body.statements : [];
  if (!statement || another) return undefined;
  const code = statementsIf(phrase(test), [{ kind: "source", node: statement }]);
  return [{ kind: "replace-statement", statement, code }];
}

/** A type that lets such code compile is the project's own, and may not survive a filter. */
function inJavaScript({ list, item }: Visit): Edit[] | undefined {
  if (isTyped(list) || item.path) return undefined;
  const filter = `${isOptional(list) ? "?." : "."}filter((${item.name}) => `;
  return [replace(list, phrase(source(list), filter, value("text"), ` in ${item.name})`))];
}

const WRITERS: Partial<Record<LanguageName, (visit: Visit) => Edit[] | undefined>> = {
  python: inPython,
  javascript: inJavaScript,
};

export const visitTextOnly = (visit: Visit): Edit[] | undefined =>
  WRITERS[moduleOf(visit.list).language.name]?.(visit);

const release1 = (ecosystem: Library["ecosystem"], name: string): Library => ({
  ecosystem,
  name,
  since: { adaptive: ["1.0.0"] },
});

/** Before these, a message's `text` is a method or is missing. */
const WITH_TEXT = [
  ...["", "-core", "-anthropic", "-aws"].map((part) => release1("pypi", `langchain${part}`)),
  ...["core", "anthropic", "aws"].map((part) => release1("npm", `@langchain/${part}`)),
];

/** A LangChain message's `text` in place of its `content`. */
export function readMessageText({ node, isOfMessage }: ContentRead): Edit[] | undefined {
  if (!isOfMessage || WITH_TEXT.some((library) => oldPinAt(node, library))) return undefined;
  const module = moduleOf(node);
  if (node.kind === "access") return [textEdit(module, { ...node.key, text: "text" })];
  const isShorthand = node.name === "content" && !/:\s*$/.test(module.text.slice(0, node.start));
  const { start } = node;
  return isShorthand ? [textEdit(module, { start, end: start, text: "text: " })] : undefined;
}

/** Whether other events than this test's fall through to no arm, or only to arms for other types. */
function hasNoElse({ whenFalse }: If): boolean {
  const [only, more] = whenFalse?.statements ?? [];
  return (
    !only ||
    (only.kind === "if" &&
      !more &&
      /content_block|message_/.test(textOf(only.test)) &&
      hasNoElse(only))
  );
}

/** The test for a delta asks for one of text, where its arm reads nothing else of the event. */
function askForText(read: Node): Edit[] | undefined {
  const delta = read.kind === "access" ? read.object : undefined;
  const choice = enclosing(read, "if");
  const test = choice?.test;
  const { name } = moduleOf(read).language;
  if (delta?.kind !== "access" || !choice || test?.kind !== "binary" || isTyped(read))
    return undefined;
  const uses = bindingOf(delta.object)?.references.filter((use) => isWithin(use, choice.whenTrue));
  const isForText =
    test.operator === "==" &&
    literalValue(test.right) === "content_block_delta" &&
    isWithin(read, choice.whenTrue) &&
    uses?.every((use) => dottedName(use.parent?.parent ?? use).endsWith(".delta.text")) &&
    // A `case` has its subject elsewhere.
    overlaps(test.left, test) &&
    textOf(test.left).startsWith(textOf(delta.object));
  if (!isForText || !hasNoElse(choice) || (name !== "python" && name !== "javascript"))
    return undefined;
  const { text } = moduleOf(read);
  const own = text.slice(test.start + textOf(delta.object).length, test.end);
  const added = textOf(delta) + own.replace("content_block_delta", "text_delta");
  const right = verbatim(added);
  return [replace(test, { kind: "binary", operator: "and", left: source(test), right })];
}

/** Elsewhere an empty text may mean something, such as the end. */
function addsToText(read: Node): boolean {
  const { parent } = read;
  const [variable] = parent?.kind === "declaration" ? parent.variables : [];
  if (variable) return !!bindingOf(variable)?.references.every(addsToText);
  if (parent?.kind === "assignment") return parent.operator === "+";
  if (parent?.kind === "call")
    return /^print$|stdout\.write$|\.(append|push)$/.test(dottedName(parent));
  return dottedName(enclosing(read, "call") ?? read).endsWith(".join");
}

export const takeTextDeltas = (read: Node): Edit[] | undefined =>
  askForText(read) ?? (read.kind === "access" && addsToText(read) ? readOrEmpty(read) : undefined);
