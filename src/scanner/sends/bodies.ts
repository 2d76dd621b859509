/** Finds the sends that are raw HTTP bodies. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE, localIn } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Route } from "../../analysis/forward/route.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName, isSerialiser, partsOf, plainArguments } from "../../analysis/idioms.js";
import { argumentFor, calleeOf, functionOf } from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isHarmless, isIdle } from "../../analysis/ownership.js";
import type { KeyPath } from "../../analysis/paths.js";
import { HTTP_BODY } from "../../dialects/messages.js";
import type { Call, Expression, Node, Parameter } from "../../languages/core/forms.js";
import { enclosing, keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { isAdapterCall } from "./adapted.js";
import { comesAdapted } from "./clients.js";
import { bodyOfParameters, callFilledBy, encodesIntoBuffer } from "./handovers.js";
import type { Send } from "./send.js";
import { CLAUDES_ENDPOINT, modelInUrl, urlsOf } from "./urls.js";

const TRANSPORT =
  /fetch|axios|http|curl|urlopen|request|(^|\.)(post\w*|put|send\w*|stream|write|end|got|ky|ofString|ofByteArray|setEntity|wp_remote_post|stream_context_create|open_?stream)$/i;
const NOT_A_TRANSPORT =
  /(^|\.)_?(log\w*|console|fs|file|f|std\w+|res|response)\.|writeFile|(^|\.)(pre)?sign\w*$/i;
/** Spring's, .NET's and Go's clients, which take the body apart from the URL. */
const TAKES_BODY =
  /\.post\..*body(Value)?$|^HttpEntity$|JsonContent\.Create$|\.SetBody(JsonMarshal)?$/;
/** A URL that shows a path, and not one of Claude's. */
const OTHER_ENDPOINT = /^(?![^]*(messages|invoke|rawPredict))(|[^]*\n|\w+:\/\/[^/]+)\/\w/;
/** The standard `fetch` serialises nothing, so what it is given is text, bytes or a form. */
const TAKES_ONLY_TEXT = /^((window|globalThis)\.)?(fetch|getFetch|fetchImpl|fetchFn)$/;
const BODY_KEY = /^(json|body|data)$/;

export function isTransport(call: Call): boolean {
  const name = dottedName(call.callee);
  if (encodesIntoBuffer(call) || bodyOfParameters(call)) return true;
  return (
    (TRANSPORT.test(name) || TAKES_BODY.test(name)) &&
    !NOT_A_TRANSPORT.test(name) &&
    !isHarmless(call)
  );
}

/** The call of an HTTP client that serialises the expression itself. */
function clientTaking(body: Expression): Call | undefined {
  const { parent } = body;
  if (body.kind === "function") return undefined;
  if (parent?.kind === "assignment") {
    const client = parent.value === body ? callFilledBy(parent) : undefined;
    return client && isTransport(client) && !isText(body) ? client : undefined;
  }
  const holder = parent?.kind === "entry" && parent.value === body ? parent : undefined;
  const call = holder ? wrapped(holder.parent as Expression).parent : parent;
  if (call?.kind !== "call") return undefined;
  if (bodyOfParameters(call) === body) return call;
  if (
    call.args[0] === body &&
    (TAKES_BODY.test(dottedName(call.callee)) || encodesIntoBuffer(call))
  )
    return isText(body) ? undefined : call;
  const isBody = holder
    ? BODY_KEY.test(keyOf(holder) ?? "")
    : plainArguments(call)[1] === body &&
      /(^|\.)(post(For(Object|Entity))?|PostAsJsonAsync)$/i.test(dottedName(call.callee)) &&
      !isEnvelope(body);
  if (TAKES_ONLY_TEXT.test(dottedName(call.callee))) return undefined;
  return isBody && isTransport(call) && !calleeOf(call) && !isText(body) ? call : undefined;
}

function isEnvelope(node: Expression): boolean {
  const bare = unwrap(node);
  return (
    bare.kind === "record" &&
    (bare.notation === "arguments" ||
      bare.members.some((one) => one.kind === "entry" && BODY_KEY.test(keyOf(one) ?? "")))
  );
}

/** It is written as text, or has been through a serialiser, which is then where the send is. */
function isText(body: Expression): boolean {
  return trace(body, ["model"], NOWHERE).some(
    ({ node, trail, rest }) =>
      trail.some((step) => step.kind === "call" && isSerialiser(step)) ||
      (rest.length > 0 && (node.kind === "template" || node.kind === "literal")),
  );
}

function serialiserOf(body: Expression): Call | undefined {
  const { parent } = body;
  const call = parent?.kind === "access" && parent.object === body ? parent.parent : parent;
  if (call?.kind !== "call" || !isSerialiser(call)) return undefined;
  return partsOf(call)?.[0] === body ? call : undefined;
}

const namesEndpoint = memo((node: Node): boolean => CLAUDES_ENDPOINT.test(textOf(node)));

/** A clue is worth only so much work. A site finds its sends by its own route, without one. */
const STEPS_FOR_A_CLUE = 3000;
const isEvident = (clue: () => boolean): boolean => withinSteps(STEPS_FOR_A_CLUE, clue) ?? false;

/** A helper whose other callers give it another API's URL is not Claude's alone. */
const goesToClaude = memo((call: Call): boolean =>
  isEvident(() => {
    const urls = urlsOf(call, NOWHERE);
    const isClaudes = (url: string): boolean => CLAUDES_ENDPOINT.test(url);
    return urls.some(isClaudes) && !urls.some((url) => !isClaudes(url) && OTHER_ENDPOINT.test(url));
  }),
);

/** A provider's folder often keeps its base URL and headers in one file, and its calls in others. */
function isProvidersMessages(node: Node): boolean {
  const folders = moduleOf(node).path.split(/[\\/]/).slice(-4);
  const code =
    folders.some((name) => /^(anthropic|claude)/i.test(name)) && enclosing(node, "function");
  return !!code && /(\(\s*|, )["']\/?messages["'],/.test(textOf(code));
}

/** Whether the code at this place speaks to Claude, whatever body it is given. */
function isClaudesPlace(node: Node, call: Call | undefined): boolean {
  const module = moduleOf(node);
  const isOwnFile = /anthropic|claude|bedrock/i.test(
    module.path.split(/[\\/]/).slice(-2).join("/"),
  );
  return (
    namesEndpoint(enclosing(node, "function") ?? call ?? node) ||
    isProvidersMessages(node) ||
    (isOwnFile && namesEndpoint(module.body)) ||
    (!!call && goesToClaude(call))
  );
}

/** The way out of a body, if the expression is one. A text that gets out of view may have one. */
const exitOf = memo((body: Expression): { call?: Call } | undefined => {
  const serialiser = serialiserOf(body);
  if (!serialiser) {
    const call = clientTaking(body);
    return call && { call };
  }
  const ends = flowOf(serialiser, "near")
    .routes.filter((route) => !isIdle(route) && staysWhole(route))
    .map(({ end }) => end);
  const call = ends.flatMap((end) => ("call" in end ? [end.call] : [])).find(isTransport);
  if (call) return { call };
  const isOutOfView = ends.some(({ kind }) => kind === "escape" || kind === "unread");
  const isAboutClaude = /anthropic|claude|bedrock/i.test(moduleOf(body).text);
  return isOutOfView && isAboutClaude && showsRequestKey(body) ? {} : undefined;
});

/** Text that is put into a prompt or an event is not a body. */
function staysWhole({ steps }: Route): boolean {
  return steps.every(({ node, path }) => {
    const key = path.at(-1) ?? "body";
    const isBody = typeof key !== "string" || /body|data|content|payload|postfields/i.test(key);
    return node.kind !== "template" && path.length <= 2 && isBody;
  });
}

const showsRequestKey = memo((body: Expression): boolean =>
  ["model", "thinking", "anthropic_version"].some((key) =>
    isEvident(() => traceWritten(body, [key], NOWHERE).some(({ state }) => state === "value")),
  ),
);

/** Keys that a layer which only passes a body on leaves to its caller. */
const CALLERS_KEYS = ["model", "thinking", "temperature"];

/** The parameter, and the keys into it, from which a shared HTTP layer takes the whole body. */
const parameterGiving = memo(
  (body: Expression): { parameter: Parameter; path: KeyPath } | undefined => {
    const sources = CALLERS_KEYS.flatMap((key) => traceWritten(body, [key], localIn(NOWHERE)));
    const [first] = sources.filter(({ node }) => node.kind === "parameter");
    const isGiven = sources.every(({ state }) => state !== "value");
    // A parameter that is declared as one class carries no other kind of body.
    const isTyped =
      first?.node.kind === "parameter" &&
      first.node.type?.shape === "reference" &&
      moduleOf(body).language.nominalTypes;
    return first?.node.kind === "parameter" && isGiven && !isTyped
      ? { parameter: first.node, path: first.rest.slice(0, -1) }
      : undefined;
  },
);

function isAdaptedAsText(body: Expression): boolean {
  const serialiser = serialiserOf(body);
  const { parent } = serialiser ? wrapped(serialiser) : { parent: undefined };
  return !!parent && isAdapterCall(parent);
}

const sends = new WeakMap<Expression, Send>();

function sendAt(root: Expression, call: Call | undefined): Send {
  const send = sends.get(root) ?? {
    node: root,
    root,
    call,
    model: call && modelInUrl(call),
    dialects: [HTTP_BODY],
    adapted: comesAdapted(root) || isAdaptedAsText(root),
  };
  sends.set(root, send);
  return send;
}

/**
 * The send of the body that a route passes last. It is at the last place that is Claude's alone, so
 * before a layer that carries other bodies too.
 */
export function bodySentOn(route: Route): Send | undefined {
  let at = route.steps.findLastIndex(({ node }) => exitOf(node));
  let body = route.steps[at]?.node;
  let call = body && exitOf(body)?.call;
  if (!body || !endsInTransit(route)) return undefined;
  for (let given; !isClaudesPlace(body, call) && (given = parameterGiving(body));) {
    const caller = route.calls.get(functionOf(given.parameter));
    const argument = caller && argumentFor(given.parameter, caller);
    if (typeof argument !== "object") break;
    const path = argument.key === undefined ? given.path : [argument.key, ...given.path];
    const written = traceWritten(argument.value, path, NOWHERE).map(({ node }) => node);
    at = route.steps.slice(0, at).findLastIndex(({ node }) => written.includes(node));
    const outer = route.steps[at];
    if (!outer) break;
    [body, call] = [outer.node, caller];
  }
  return sendAt(body, call);
}

/** Text that is parsed again, or given to anything but an HTTP client, has not been sent. */
function endsInTransit({ end, steps }: Route): boolean {
  if (end.kind === "argument") return isTransport(end.call);
  const parsed = steps.some(({ node }) => /\.(parse|loads)$/.test(dottedName(node)));
  return !parsed && (end.kind === "escape" || end.kind === "unread");
}

/** Whether the body shows that it is for Claude, or is at a place that is. */
function hasClue({ root, call }: Send & { root: Expression }): boolean {
  const states = (key: string): string[] =>
    traceWritten(root, [key], NOWHERE).map(({ state }) => state);
  const [model, messages] = [states("model"), states("messages")];
  const mayHold = (found: string[]): boolean => found.some((state) => state !== "absent");
  if (states("anthropic_version").includes("value")) return true;
  if (model.includes("value") && states("thinking").includes("value")) return true;
  const isWritten = model.includes("value") && mayHold(messages);
  const isClaudesId = ({ node }: { node: Node }): boolean =>
    node.kind === "literal" && /claude/i.test(String(node.value));
  if (isWritten && trace(root, ["model"], NOWHERE).some(isClaudesId)) return true;
  const isSent = isWritten || (!!call && mayHold(messages) && mayHold(model));
  return isSent && isClaudesPlace(root, call);
}

/** The sends of the bodies that an expression is, or that it hands to the project's HTTP layer. */
export function bodiesAt(node: Expression): Send[] {
  const { parent } = node;
  const handsOn = parent?.kind === "call" && parent.callee !== node && isLayer(parent, node);
  if (!handsOn && !serialiserOf(node) && !clientTaking(node)) return [];
  const starts = handsOn && isEnvelope(node) ? bodyKeysOf(node) : [node];
  const found = starts
    .filter(
      (start) =>
        namesEndpoint(moduleOf(node).body) || isProvidersMessages(node) || showsRequestKey(start),
    )
    .filter((start) => handsOn || exitOf(start))
    .flatMap((start) => flowOf(start, "near").routes)
    .flatMap((route) => bodySentOn(route) ?? []);
  return [...new Set(found)].filter(
    (send) => !isSharedLayer(send) && hasClue({ ...send, root: send.node }),
  );
}

function bodyKeysOf(envelope: Expression): Expression[] {
  const bare = unwrap(envelope);
  const members = bare.kind === "record" ? bare.members : [];
  return members.flatMap((one) =>
    one.kind === "entry" && /json|body|data|payload/i.test(keyOf(one) ?? "") ? [one.value] : [],
  );
}

function isLayer(call: Call, argument: Expression): boolean {
  const isObject = /^(record|name|call|wrapper)$/.test(argument.kind);
  return isObject && isTransport(call) && isClaudesPlace(argument, call) && !!calleeOf(call);
}

function isSharedLayer({ node, call }: Pick<Send, "node" | "call">): boolean {
  return !isClaudesPlace(node, call) && !!parameterGiving(node);
}

/** Whether the expression is the body in an HTTP layer that is not Claude's alone. */
export function isBodyOfSharedLayer(node: Expression): boolean {
  const call = serialiserOf(node) && exitOf(node)?.call;
  return !!call && isSharedLayer({ node, call });
}
