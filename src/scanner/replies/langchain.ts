/** LangChain's `content` is a string only while the reply is one block of text. */

import { isNothing, type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { conditionsOf, isLogical, statementOf } from "../../analysis/control.js";
import { consequences } from "../../analysis/forward/route.js";
import { callOn, dottedName, methodCall, plainArguments } from "../../analysis/idioms.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { functionOf, functionsAt } from "../../analysis/names/calls.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isHarmless } from "../../analysis/ownership.js";
import { ANY_ITEM, isSamePath } from "../../analysis/paths.js";
import { scopeAround } from "../../analysis/places.js";
import type {
  Access,
  Call,
  Expression,
  Node,
  Parameter,
  Variable,
} from "../../languages/core/forms.js";
import {
  enclosing,
  keyOf,
  literalValue,
  someBelow,
  unwrap,
  wrapped,
} from "../../languages/core/tree.js";
import { contentsOf } from "./contents.js";
import { isSearch } from "./either-order.js";
import { filterOf, iterationOf } from "./iterations.js";
import { indexed } from "./picks.js";
import { placesOf } from "./places.js";
import { callbackIn } from "./transport.js";

export interface ContentRead {
  node: Access | Variable;
  /** Code fails on a list there, and does not just show or store it. */
  needsString: boolean;
  /** Only LangChain's messages get there, and each has a `text`. */
  isOfMessage: boolean;
}

const STRING_METHODS =
  /^([lr]?strip|trim\w*|split\w*|replace\w*|(to)?(lower|upper)\w*|startswith|toString|match\w*)$/i;

const TAKES_STRING = /^(json\.(loads|parse)|re\.\w+|int|float|parseInt|parseFloat)$/i;

function isTakenForString(content: Expression): boolean {
  const call = callOn(content);
  if (call) return STRING_METHODS.test(methodCall(call)?.name ?? "");
  const { parent } = wrapped(content);
  if (parent && "operator" in parent && /^(\+|in|==)$/.test(parent.operator ?? "")) return true;
  const declared =
    parent?.kind === "return" ? enclosing(content, "function")?.returnType : undefined;
  const type = content.parent?.kind === "wrapper" ? content.parent.type : declared;
  if (type && /^(str|string|Promise<string>)$/.test(textOf(type))) return true;
  return parent?.kind === "call" && TAKES_STRING.test(dottedName(parent));
}

/** The model, or a chain whose last step it is. */
function endsInModel(runnable: Expression, model: Call): boolean {
  const isModel = ({ node }: Source): boolean => {
    if (node === model) return true;
    if (node.kind === "binary") return node.operator === "|" && endsInModel(node.right, model);
    const { name = "", object, args = [] } = methodCall(node) ?? {};
    const last = name === "pipe" ? args.at(-1) : /^with_?(retry|config)$/i.test(name) && object;
    return !!last && endsInModel(last, model);
  };
  return trace(runnable, [], NOWHERE).every((source) => isNothing(source) || isModel(source));
}

function promiseGiving(parameter: Parameter): Expression | undefined {
  const callback = functionOf(parameter);
  const then = callback.parent?.kind === "call" ? callback.parent : undefined;
  return then && callbackIn(then) === callback ? methodCall(then)?.object : undefined;
}

/** What a model's run gives, or a graph's among its messages. */
function isMessage({ node, rest }: Source, model: Call): boolean {
  const promise = node.kind === "parameter" ? promiseGiving(node) : undefined;
  if (promise) return trace(promise, rest, NOWHERE).every((one) => isMessage(one, model));
  const { name = "", object } = methodCall(node) ?? {};
  if (!object || !/^a?(invoke|batch|stream)$/.test(name)) return false;
  if (rest[0] === "messages") return rest.length === 2 && rest[1] !== ANY_ITEM;
  return rest.length === (name.endsWith("invoke") ? 0 : 1) && endsInModel(object, model);
}

/** A graph hands its nodes the messages so far, whichever node has added the last. */
const isLatestOfState = ({ node, rest }: Source): boolean =>
  node.kind === "parameter" &&
  isSamePath(rest, ["messages", "-1"]) &&
  (/state/i.test(textOf(node)) ||
    (node.variables.every(({ path }) => path) && moduleOf(node).text.includes("langgraph")));

/** Any runnable's stream may pass the model's messages on, bare or inside its events. */
const isStreamed = ({ node, rest }: Source): boolean =>
  rest.length > 0 && node.kind === "call" && /\.a?stream(_?(events|log))?$/i.test(dottedName(node));

const isModelsEvent = (read: Node): boolean =>
  conditionsOf(read)
    .flatMap(consequences)
    .some(
      ({ test, holds }) =>
        test.kind === "binary" &&
        test.operator === (holds ? "==" : "!=") &&
        /^on_chat_model_(stream|end)$/.test(String(literalValue(test.right))),
    );

/** A tool's result, and a schema, may have a field called `content` too. */
const isRun = (node: Node): boolean =>
  /^a?(invoke|batch)$/.test(methodCall(node)?.name ?? "") &&
  !/(?<!with_?)(tool|retriever)$/i.test(dottedName(node).split(".").at(-2) ?? "") &&
  !/structured/i.test(textOf(scopeAround(node)));

/** Any runnable may pass the model's message on, and a function out of view may give back a part of that. */
function isFromSomeRun({ node }: Source): boolean {
  const given = node.kind === "call" ? plainArguments(node) : [];
  const sources = given.flatMap((argument) => trace(argument, [], NOWHERE));
  return isRun(node) || sources.some((one) => someBelow(one.node, isRun));
}

/** The step that a chain has after this one. */
function stepAfter(step: Expression): Expression | undefined {
  const { parent } = step;
  if (parent?.kind === "binary" && parent.operator === "|")
    return parent.left === step ? parent.right : stepAfter(parent);
  if (parent?.kind === "list" && dottedName(parent.parent ?? parent) === "RunnableSequence.from")
    return parent.items[parent.items.indexOf(step) + 1] as Expression;
  if (parent?.kind === "call")
    return methodCall(parent)?.name === "pipe" ? stepAfter(parent) : undefined;
  const next = callOn(step);
  return next && methodCall(next)?.name === "pipe" ? plainArguments(next)[0] : undefined;
}

/** The parameter that takes the message, in each function that a chain runs after the model. */
function takersAfter(model: Call): Node[] {
  return placesOf(model)
    .whole.flatMap((place) => stepAfter(place) ?? [])
    .flatMap((step) => [step, ...(step.kind === "call" ? plainArguments(step) : [])])
    .flatMap(functionsAt)
    .flatMap(({ parameters }) => parameters.slice(0, 1));
}

/** The parameter whose own `content` this is. */
function parameterAt(read: ContentRead["node"]): Node | undefined {
  const whole = read.parent?.kind === "declaration" ? read.parent.value : undefined;
  const message = read.kind === "access" ? read.object : whole;
  const variable = message ? bindingOf(message)?.definitions[0] : read;
  const depth = variable?.kind === "variable" ? (variable.path?.length ?? 0) : -1;
  return depth === (message ? 0 : 1) ? variable?.parent : undefined;
}

const isAddedTo = (read: Node): boolean =>
  read.kind === "access" && assignmentTo(read)?.operator === "+";

const isContent = (node: Node): node is ContentRead["node"] =>
  node.kind === "access"
    ? node.notation === "dot" &&
      keyOf(node) === "content" &&
      (!assignmentTo(node) || isAddedTo(node))
    : node.kind === "variable" && node.path?.at(-1) === "content";

/** Where the message comes from whose content this is. */
function messagesAt(node: ContentRead["node"]): Source[] {
  if (node.kind === "access") return trace(node.object, [], NOWHERE);
  const [use] = bindingOf(node)?.references ?? [];
  return (use ? trace(use, [], NOWHERE) : []).map((one) => ({
    ...one,
    rest: one.rest.slice(0, -1),
  }));
}

/** It goes through the blocks, or a library does. To ask for a string and drop all else is not that. */
function takesList(content: Expression): boolean {
  const list =
    content.parent?.kind === "binary" && isLogical(content.parent)
      ? wrapped(content.parent)
      : content;
  return (
    (isSearch(list) && !isAskedForType(list)) ||
    !!(iterationOf(list) ?? filterOf(list) ?? indexed(list))
  );
}

/** The places of this read, and of each that repeats it in its function. */
function placesOfAlike(read: ContentRead["node"], reads: ContentRead["node"][]): Expression[] {
  const isAlike = (other: Node): boolean =>
    scopeAround(other) === scopeAround(read) && textOf(other) === textOf(read);
  return reads.filter(isAlike).flatMap((one) => placesOf(one).whole);
}

const isAskedForType = ({ parent }: Expression): boolean =>
  !!parent && /^(isinstance\(|typeof\b|Array\.isArray\()/.test(textOf(parent));

function makesMessage(content: Expression): boolean {
  const { parent } = content;
  return parent?.kind === "entry"
    ? keyOf(parent) === "content" && /\brole\b|Message\(/.test(textOf(statementOf(content)))
    : parent?.kind === "call" && dottedName(parent).endsWith("Message");
}

/** A message takes a list as well as a string. */
const isOnlyPassedOn = (places: Expression[]): boolean =>
  places.some(makesMessage) &&
  !places.some(isTakenForString) &&
  !places.some(
    ({ parent }) => parent?.kind === "template" || (parent?.kind === "call" && isHarmless(parent)),
  );

/** With tools, a reply's content is already a list at times. */
export const bindsTools = (model: Call): boolean =>
  ["bind_tools", "bindTools"].some((name) => accessesNamed(moduleOf(model), name).length > 0);

/** Each read of a reply's `content` that is not ready for a list. */
export function contentReads(model: Call): ContentRead[] {
  const followed = contentsOf(model).lists.map(unwrap);
  const stepped = takersAfter(model);
  const modules = new Set([model, ...followed, ...stepped, ...placesOf(model).whole].map(moduleOf));
  const reads = [...modules].flatMap(({ body }) => body.nodes?.filter(isContent) ?? []);
  return reads.flatMap((node) => {
    const sources = messagesAt(node);
    if (!sources.length) return [];
    const { whole } = placesOf(node);
    const isStep = stepped.some((taker) => taker === parameterAt(node));
    const mayBeOwn =
      isStep ||
      whole.some((one) => followed.includes(unwrap(one))) ||
      sources.some((one) => isMessage(one, model) || isStreamed(one));
    const isLatest = sources.every(isLatestOfState);
    if (!mayBeOwn && !isLatest && !sources.some(isFromSomeRun)) return [];
    const alike = placesOfAlike(node, reads);
    const isAsked = alike.some(isAskedForType);
    const needsString = !isAsked && whole.some(isTakenForString);
    if (
      !(mayBeOwn || needsString) ||
      (isAsked ? alike : whole).some(takesList) ||
      isOnlyPassedOn(whole)
    )
      return [];
    const isOfMessage =
      isStep || isLatest || isModelsEvent(node) || sources.every((one) => isMessage(one, model));
    // A message's `text` cannot be assigned.
    return [{ node, needsString, isOfMessage: isOfMessage && !isAddedTo(node) }];
  });
}
