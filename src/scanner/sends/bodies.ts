/** Finds the sends that are raw HTTP bodies. */

import { traceWritten } from "../../analysis/backward/trace.js";
import { NEARBY, NOWHERE, localIn } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Route } from "../../analysis/forward/route.js";
import { lookupOf } from "../../analysis/idioms.js";
import { argumentFor, calleeOf, functionOf } from "../../analysis/names/calls.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import type { KeyPath } from "../../analysis/paths.js";
import { scopeAround } from "../../analysis/places.js";
import { HTTP_BODY } from "../../dialects/messages.js";
import type { Call, Expression, Node, Parameter, RecordForm } from "../../languages/core/forms.js";
import { keyOf, someBelow, unwrap, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { entryOf } from "../sites/settings.js";
import { isAdapterCall } from "./adapted.js";
import { comesAdapted } from "./clients.js";
import {
  goesToOwnServer,
  hasClue,
  isClaudesPlace,
  isProvidersMessages,
  namesEndpoint,
  showsRequestKey,
} from "./clues.js";
import { clientTaking, isEnvelope, isParsed, isTransport, serialiserOf } from "./http.js";
import type { Send } from "./send.js";
import { modelInUrl, modelInUrlBeside } from "./urls.js";

/** The way out of a body, if the expression is one. A text that gets out of view may have one. */
const exitOf = memo((body: Expression): Pick<Send, "call" | "through"> | undefined => {
  const serialiser = serialiserOf(body);
  if (!serialiser) {
    const call = clientTaking(body);
    return call && !goesToOwnServer(call) ? { call } : undefined;
  }
  const routes = flowOf(serialiser, "near").routes.filter(
    (route) => !isIdle(route) && staysWhole(route),
  );
  for (const { end, calls } of routes)
    if ("call" in end && isTransport(end.call))
      return goesToOwnServer(end.call) ? undefined : { call: end.call, through: calls };
  const isOutOfView = routes.some(({ end }) => end.kind === "escape" || end.kind === "unread");
  const isAboutClaude = /anthropic|claude|bedrock/i.test(moduleOf(body).text);
  return isOutOfView && isAboutClaude && showsRequestKey(NOWHERE)(body) ? {} : undefined;
});

/** Text that is put into a prompt or an event is not a body. */
function staysWhole({ steps }: Route): boolean {
  return steps.every(({ node, path }) => {
    const key = path.at(-1) ?? "body";
    const isBody = typeof key !== "string" || /body|data|content|payload|postfields/i.test(key);
    return node.kind !== "template" && path.length <= 2 && isBody;
  });
}

/** Keys that a layer which only passes a body on leaves to its caller. */
const CALLERS_KEYS = ["model", "thinking", "temperature"];

function writesModel(node: Node): boolean {
  const keyed = node.kind === "assignment" ? lookupOf(node.target) : node.kind === "entry" && node;
  return !!keyed && keyOf(keyed) === "model";
}

/** The parameter, and the keys into it, from which a shared HTTP layer takes the whole body. */
const parameterGiving = memo(
  (body: Expression): { parameter: Parameter; path: KeyPath } | undefined => {
    const sources = CALLERS_KEYS.flatMap((key) => traceWritten(body, [key], localIn(NOWHERE)));
    const [first] = sources.filter(({ node }) => node.kind === "parameter");
    const isGiven =
      sources.every(({ state }) => state !== "value") && !someBelow(scopeAround(body), writesModel);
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
    through: exitOf(root)?.through,
    model: (call && modelInUrl(call)) ?? modelInUrlBeside(root),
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
  return !steps.some(isParsed) && (end.kind === "escape" || end.kind === "unread");
}

/** The sends of the bodies that an expression is, or that it hands to the project's HTTP layer. */
export function bodiesAt(node: Expression): Send[] {
  const { parent } = node;
  const handsOn =
    isWholeRequest(node) ||
    (parent?.kind === "call" && parent.callee !== node && isLayer(parent, node));
  if (!handsOn && !serialiserOf(node) && !clientTaking(node)) return [];
  const isKeywords = hasRequestKeys(node);
  const starts = handsOn && isEnvelope(node) && !isKeywords ? bodyKeysOf(node) : [node];
  const found = starts
    .filter(
      (start) =>
        namesEndpoint(moduleOf(node).body) ||
        isProvidersMessages(node) ||
        showsRequestKey(NEARBY)(start),
    )
    .filter((start) => handsOn || exitOf(start))
    .flatMap((start) => flowOf(start, "near").routes)
    .flatMap((route) => bodySentOn(route) ?? []);
  return [...new Set(found)].filter(
    (send) => !isSharedLayer(send) && hasClue({ ...send, root: send.node }),
  );
}

/** Keywords are one only where a function of the project's collects them and posts. */
export const hasRequestKeys = (node: Node): node is RecordForm =>
  node.kind === "record" &&
  ["model", "max_tokens", "messages"].every((key) => entryOf(node, key)) &&
  (node.notation !== "arguments" || isCollected(node));

function isCollected({ parent }: RecordForm): boolean {
  const callee = parent?.kind === "call" ? calleeOf(parent) : undefined;
  return (
    !!callee?.parameters.some(({ collects }) => collects === "named") &&
    someBelow(callee, (node) => node.kind === "call" && isTransport(node))
  );
}

/** It is followed wherever it goes, since the layer that sends it may show no sign of Claude. */
const isWholeRequest = (node: Node): boolean =>
  hasRequestKeys(node) && namesEndpoint(moduleOf(node).body);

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
