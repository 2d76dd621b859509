/** Finds the sends that go through a known client or framework. */

import { type Source, trace, traceWritten } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { type Route, framesOn } from "../../analysis/forward/route.js";
import { withinSteps } from "../../analysis/fuel.js";
import { callOf, dottedName, keywordArguments, plainArguments } from "../../analysis/idioms.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { methodAt } from "../../analysis/names/methods.js";
import { type Origin, originsOf } from "../../analysis/names/origin.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { declaredTypeOf, typeNamesOf } from "../../analysis/names/types.js";
import { isHarmless, isIdle } from "../../analysis/ownership.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import type { Dialect } from "../../dialects/dialect.js";
import { dialectsFor, isReceiverName } from "../../dialects/index.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { isNonEmpty } from "../../util/non-empty.js";
import { adaptedBy, isAdapterCall } from "./adapted.js";
import { modelOfChain } from "./chains.js";
import { isAdaptedModel, modelsOfSteps } from "./model-objects.js";
import { hasAdaptedProviders } from "./providers.js";
import type { Send } from "./send.js";

/** The Python SDK's method as its class holds it, which is named for its signature or to be patched. */
const UNBOUND = /\b(Async)?Messages\.[a-z_]+$/;

const CLAUDES_LIBRARY = /anthropic|claude|bedrock|boto|aws|langchain|litellm|openai/i;

/** The name by which a library would know the reference, where that is cheap to tell. */
function lastNameOf(node: Node): string | undefined {
  if (node.kind === "access") return keyOf(node);
  if (node.kind !== "name") return undefined;
  const [first] = bindingOf(node)?.definitions ?? [];
  if (first?.kind === "import") return first.imported;
  return first?.kind === "variable" ? first.path?.at(-1) : node.name;
}

export function mayNameReceiver(node: Node): node is Expression {
  return (
    isReceiverName(lastNameOf(node) ?? "", () => moduleOf(node).language.name) &&
    !assignmentTo(node as Expression)
  );
}

/** A part of a client may be kept in a field, or behind an interface, under any name. */
function isGivenTyped(reference: Expression, dialect: Dialect, origins: Origin[]): boolean {
  const { methods, types, requestArgument = 0 } = dialect;
  const call = methods?.test(lastNameOf(reference) ?? "") ? callOf(reference) : undefined;
  const request = call && plainArguments(call)[requestArgument];
  if (!request || origins.some(({ kind }) => kind === "project")) return false;
  return typeNamesOf(request).some((name) => types?.test(name));
}

/** `adapted(messages).create` is `messages.create`. */
function nameWithoutAdapter(reference: Expression): string {
  const object = reference.kind === "access" ? reference.object : undefined;
  const resource = object?.kind === "call" ? adaptedBy(object) : undefined;
  return resource ? `${dottedName(resource)}.${lastNameOf(reference)}` : dottedName(reference);
}

const STEPS_FOR_A_RESOURCE = 1000;
const RESOURCE_TYPE = /\bAnthropic\W+(beta\W+)?messages\W*($|,)|^(\w+\.)*(Async)?Messages$/i;

/** With no such type, a default or a caller may show what it is. */
function isGivenResource(resource: Expression, method: Expression): boolean {
  const isResource = ({ node, rest }: Source): boolean =>
    rest.at(-1) === "messages" && /anthropic/i.test(dottedName(node));
  const isCandidate =
    !!callOf(method) &&
    /anthropic/i.test(moduleOf(method).text) &&
    !/messages$/i.test(dottedName(resource));
  return (
    isCandidate &&
    !!withinSteps(STEPS_FOR_A_RESOURCE, () => trace(resource, [], NOWHERE).some(isResource))
  );
}

/** The SDK's `messages` may be handed in by itself, under any name. */
function nameByType(reference: Expression): string[] {
  const object = reference.kind === "access" ? unwrap(reference.object) : undefined;
  const resource = object?.kind === "call" ? (adaptedBy(object) ?? object) : object;
  const type = resource && declaredTypeOf(bindingOf(resource));
  const isResource =
    (type && RESOURCE_TYPE.test(textOf(type))) ||
    (resource && isGivenResource(resource, reference));
  return isResource ? [`messages.${lastNameOf(reference)}`] : [];
}

function dialectsNamed(reference: Expression, origins: Origin[]): Dialect[] {
  const names = [
    nameWithoutAdapter(reference),
    ...nameByType(reference),
    ...origins.map(({ name }) => name),
  ];
  const modules = origins.flatMap((origin) => (origin.kind === "library" ? [origin.module] : []));
  return dialectsFor(moduleOf(reference).language.name).filter(
    (dialect) =>
      (names.some((name) => dialect.receivers?.test(name)) ||
        isGivenTyped(reference, dialect, origins)) &&
      (dialect.isCalledAs?.(reference) ?? true) &&
      (!dialect.importedFrom || modules.some((module) => dialect.importedFrom?.test(module))),
  );
}

type Arguments = Pick<Send, "call" | "root" | "defaults" | "model" | "context">;

const emptyRequestAt = memo((call: Call): Expression => {
  const { start, end, top } = call;
  return { kind: "record", notation: "arguments", members: [], start, end, parent: call, top };
});

/** `skipped` arguments come before the receiver's own, as the receiver does in `retry(f, x)`. */
function argumentsOf(call: Call, dialect: Dialect, skipped = 0): Arguments {
  const keywords = keywordArguments(call);
  const positional = plainArguments(call).slice(skipped);
  const { modelArgument, requestArgument = 0 } = dialect;
  // A lone argument is the model, unless it may be a record of options.
  const isLone =
    positional.length === 1 &&
    !keywords &&
    (moduleOf(call).language.name !== "javascript" || positional[0]?.kind === "literal");
  const takesModel = modelArgument !== undefined && (positional.length > 1 || isLone);
  const first = takesModel ? positional[modelArgument] : undefined;
  const [only] = call.args;
  const spread = only?.kind === "spread" && call.args.length === 1 ? only.value : undefined;
  // C# may name the arguments after its request, or that one too.
  const named =
    dialect.requestName &&
    keywords?.members.find((one) => one.kind === "entry" && keyOf(one) === dialect.requestName);
  if (dialect.requestName) return { call, root: named ? named.value : positional[0] };
  const given = keywords ?? positional[first ? 1 : requestArgument] ?? spread;
  // With no options, what makes the model stands for a request that sets nothing.
  const root =
    given ?? (modelArgument !== undefined && !skipped ? emptyRequestAt(call) : undefined);
  if (dialect.chainedOn) return { call, root, model: modelOfChain(call, dialect.chainedOn) };
  return { call, root, model: first && unwrap(first).kind !== "record" ? first : undefined };
}

/** The call at the end of a method's way, with what it is given. */
function argumentsOn(route: Route, dialect: Dialect): Arguments {
  const { end, steps } = route;
  const context = framesOn(route);
  if (end.kind === "called") return { ...argumentsOf(end.call, dialect), context };
  if (end.kind !== "argument") return {};
  if (/partial/.test(dottedName(end.call.callee))) return { defaults: keywordArguments(end.call) };
  const position = end.call.args.findIndex((one) => one === steps.at(-1)?.node);
  const given = position < 0 ? {} : argumentsOf(end.call, dialect, position + 1);
  return given.root ? { ...given, context } : {};
}

/** A batch is a send for each of its requests. */
function batched({ root, context = NOWHERE, ...rest }: Arguments): Arguments[] {
  const sources = root ? traceWritten(root, ["requests", ANY_ITEM, "params"], context) : [];
  const requests = sources.filter(({ state }) => state === "value");
  const complete = requests.length > 0 && !sources.some(({ state }) => state === "unknown");
  return [
    ...requests.map((one) => ({ ...rest, root: one.node as Expression, context: one.context })),
    ...(complete ? [] : [rest]),
  ];
}

const modelsGiven = ({ root, context = NOWHERE }: Arguments, { model }: Dialect): Source[] =>
  root ? model.flatMap((path) => traceWritten(root, path, context)) : [];

/** Other libraries have a `messages.create` too, and projects have a `converse` of their own. */
function isClaudes(send: Send, origins: Origin[]): boolean {
  const { node, root, dialects } = send;
  const libraries = origins.filter(({ kind }) => kind !== "unknown");
  const names = libraries.map((one) => (one.kind === "library" ? one.module : one.name));
  const [{ importedFrom, modelArgument, adapter, unconfirmed, chainedOn }] = dialects;
  // The method is a common one, which only the start of its chain shows to be a model's.
  if (chainedOn && unconfirmed) return !!send.model;
  if (importedFrom || chainedOn || modelArgument !== undefined || unconfirmed) return true;
  if (adapter === "sdk" && names.some((name) => /anthropic/i.test(name))) return true;
  const sources = modelsGiven(send, dialects[0]);
  if (sources.some(({ state }) => state === "value")) return true;
  const mayHoldModel = !root || sources.some(({ state }) => state === "unknown");
  const isOthers =
    origins.length > 0 &&
    origins.every((one) => one.kind === "library" && !CLAUDES_LIBRARY.test(one.module));
  const isThread = /\.threads\./.test(dottedName(node));
  return mayHoldModel && !isOthers && !isThread && CLAUDES_LIBRARY.test(moduleOf(node).text);
}

const cameThroughAdapter = ({ node, trail }: Source): boolean =>
  [node, ...trail].some(isAdapterCall);

/** Whether the value, on every way that it can come, has been through the adapter. */
export function comesAdapted(value: Expression | undefined, context: Context = NOWHERE): boolean {
  const sources = value ? trace(value, [], context).filter(({ state }) => state !== "absent") : [];
  return sources.length > 0 && sources.every(cameThroughAdapter);
}

/** Bedrock's body has no model, so the adapter must be given that too. */
function hasAdaptedText(request: Expression, context: Context): boolean {
  const takesModel = (step: Node): boolean =>
    step.kind === "call" && step.args.length > 1 && isAdapterCall(step);
  const sources = trace(request, ["body", "anthropic_version"], context);
  return sources.length > 0 && sources.every(({ trail }) => trail.some(takesModel));
}

function isAdapted({
  node,
  call,
  root,
  model,
  context = NOWHERE,
  dialects: [dialect],
}: Send): boolean {
  const { parent } = wrapped(node);
  const holdsAdapter = (one: Source): boolean =>
    one.state === "value" && isAdaptedModel(one.node as Expression, one.context);
  if (root && dialect.adapter === "ai-sdk" && !modelsOfSteps(root, context).every(holdsAdapter))
    return false;
  if (root && dialect.adapter === "invoke-model" && hasAdaptedText(root, context)) return true;
  // A batch goes through it as a whole.
  if (call?.args.some(isAdapterCall) && dialect.requestArgument) return true;
  if ((parent && isAdapterCall(parent)) || comesAdapted(node) || comesAdapted(root, context))
    return true;
  if (!root || !dialect.modelObjectKey) return false;
  const models = dialect.model
    .flatMap((path) => traceWritten(root, path, context))
    .filter(({ state }) => state === "value");
  if (!models.length) return comesAdapted(model, context);
  return models.every(holdsAdapter);
}

/** Python's `Agent[Deps, str]`, which is called as the class is. */
function withTypeArguments(reference: Expression): Expression {
  const { parent, start, end } = reference;
  const isSubscript = parent?.kind === "access" || parent?.kind === "other";
  return isSubscript && parent.start === start && moduleOf(parent).text[end] === "["
    ? parent
    : reference;
}

/** The sends that are made through one reference to a client's method or constructor. */
export function sendsThrough(reference: Expression): Send[] {
  const origins = originsOf(reference);
  if (origins.length && origins.every(({ kind }) => kind === "project")) return [];
  const dialects = dialectsNamed(reference, origins);
  if (!isNonEmpty(dialects) || methodAt(reference)) return [];

  const [dialect] = dialects;
  const node = withTypeArguments(reference);
  const call = callOf(wrapped(node));
  const ways = call
    ? [argumentsOf(call, dialect)]
    : waysOf(node, dialect, mayBeNamesake(node, dialect, origins));
  const isBatch = /\.batches\./i.test([dottedName(node), origins[0]?.name].join());
  return (isBatch ? ways.flatMap(batched) : ways)
    .map((way): Send => ({ ...way, node, dialects, adapted: false }))
    .filter((send) => isClaudes(send, origins))
    .map((send) => ({ ...send, adapted: isAdapted(send) || hasAdaptedProviders(send) }));
}

/** A variable or a field that is named for a client. A capital would make it a type or a namespace. */
const CLIENT = /(^|\.)(?![A-Z]\w*$)\W?\w*([cC]lient|[bB]edrock|[rR]untime)$|Client$/;

/** `config.converse` and `Api.CONVERSE` have a method's name, and nothing else to show that they are one. */
function mayBeNamesake(node: Expression, { receivers }: Dialect, origins: Origin[]): boolean {
  return (
    node.kind === "access" &&
    !!receivers?.test(keyOf(node) ?? "") &&
    !origins.some(({ kind }) => kind === "library") &&
    !CLIENT.test(dottedName(node.object))
  );
}

/**
 * For a method that is stored or handed on. A class that is only named, as in a test of type, has none,
 * and nor has a namesake that is never seen called.
 */
function waysOf(node: Expression, dialect: Dialect, isDoubted = false): Arguments[] {
  const { parent } = wrapped(node);
  const isBound = parent?.kind === "access" && /^(bind|call|apply)$/.test(keyOf(parent) ?? "");
  const binding = isBound && keyOf(parent) === "bind" ? callOf(parent) : undefined;
  if (isBound) return binding?.args.length === 1 ? waysOf(binding, dialect) : [{}];
  if (parent?.kind === "access" || parent?.kind === "type" || parent?.kind === "class") return [];
  if (UNBOUND.test(dottedName(node))) return [];
  const isClass = dialect.modelArgument !== undefined && dialect.adapter !== "litellm";
  const routes = flowOf(node, "near").routes.filter(
    (route) => !isIdle(route) && route.end.kind !== "compared",
  );
  const ways = routes.map((route) => argumentsOn(route, dialect));
  const isCalled = routes.some(({ end }) => end.kind === "called");
  const givesModel = (way: Arguments): boolean =>
    modelsGiven(way, dialect).some(({ state }) => state === "value");
  if (isDoubted && !isCalled && !ways.some(givesModel)) return [];
  const called = ways.filter(({ call }) => call && !isHarmless(call));
  const defaults = ways.find((way) => way.defaults)?.defaults;
  return called.length === ways.length || isClass ? called : [...called, { defaults }];
}
