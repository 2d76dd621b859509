/** Finds the beta names that a request is sent with. */

import {
  type Source,
  isNothing,
  providerOf,
  trace,
  traceWritten,
} from "../../analysis/backward/trace.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { ANY_ITEM, type KeyPath, isSameKey } from "../../analysis/paths.js";
import { CLIENT_BETAS, SDK_CLIENT } from "../../dialects/messages.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import { type Request, isWritten } from "./request.js";

export const OBSOLETE_BETAS = ["interleaved-thinking-2025-05-14", "effort-2025-11-24"];

const letters = (text: string): string => text.toLowerCase().replaceAll(/[^a-z\d]/g, "");

/** The beta names in a string, or the obsolete one that an SDK constant stands for. */
function namesIn({ node, rest, state }: Source): string[] {
  if (node.kind === "literal")
    return typeof node.value === "string" ? node.value.split(",").map((name) => name.trim()) : [];
  const constant = letters(
    [dottedName(node), ...rest.filter((key) => typeof key === "string")].join(""),
  );
  return [
    (state === "unknown" && OBSOLETE_BETAS.find((name) => constant.endsWith(letters(name)))) || "?",
  ];
}

/** A key that holds betas, with the strings that it holds. */
interface BetaList {
  holder: Source;
  items: { source: Source; names: string[] }[];
}

function itemsOf({ node, context }: Source): Source[] {
  const whole = trace(node as Expression, [], context);
  if (whole.some((one) => one.node.kind === "list" || one.node.kind === "binary"))
    return trace(node as Expression, [ANY_ITEM], context);
  const joined = whole.flatMap((one) => joinedList(one.node) ?? []);
  return joined.length ? joined.flatMap((list) => trace(list, [ANY_ITEM], context)) : whole;
}

function listAt(holder: Source): BetaList {
  const sources = itemsOf(holder).filter((one) => !isNothing(one));
  return { holder, items: sources.map((source) => ({ source, names: namesIn(source) })) };
}

/** The list in `list.join(",")` or `",".join(list)`. */
function joinedList(node: Node): Expression | undefined {
  const callee = node.kind === "call" ? unwrap(node.callee) : undefined;
  if (node.kind !== "call" || callee?.kind !== "access" || keyOf(callee) !== "join")
    return undefined;
  return callee.object.kind === "literal" ? plainArguments(node)[0] : callee.object;
}

/** The constructor call of the client that makes the request, if it is in view. */
function clientOf({ send, context }: Request): Call | undefined {
  const [only, ...more] = send ? trace(send.node, [], context) : [];
  return only?.node.kind === "call" && !more.length && SDK_CLIENT.test(dottedName(only.node.callee))
    ? only.node
    : undefined;
}

/** Everywhere that the request gets beta names from: itself, the call's options, its client. */
export function betaSources(request: Request, exhaustive = false): Source[] {
  const { root, send, dialect, context } = request;
  const receiver = send?.call;
  const lookIn = (nodes: Expression[], paths: KeyPath[]): Source[] =>
    nodes.flatMap((node) => paths.flatMap((path) => traceWritten(node, path, context, exhaustive)));
  const options = receiver
    ? plainArguments(receiver).filter(
        (one) => one !== root && unwrap(one).kind !== "literal" && unwrap(one).kind !== "template",
      )
    : [];
  const client = clientOf(request);
  const headers = dialect.betas.filter(([first]) => isSameKey(first, "headers"));
  return [
    ...lookIn([root], dialect.betas).flatMap((one) =>
      isWritten(one) ? repeatedCalls(one) : [one],
    ),
    ...lookIn(options, headers).filter(isWritten),
    ...lookIn(client ? plainArguments(client) : [], [CLIENT_BETAS]),
  ];
}

/** A builder takes its betas one call at a time. */
function repeatedCalls(one: Source): Source[] {
  const provider = providerOf(one);
  const owner = provider?.parent;
  if (provider?.kind !== "entry" || owner?.kind !== "record" || owner.notation !== "builder")
    return [one];
  return owner.members.flatMap((member) =>
    member.kind === "entry" && keyOf(member) === keyOf(provider)
      ? [{ ...one, node: member.value }]
      : [],
  );
}

/** `exhaustive` includes lists that later ones replace. */
export function betaLists(request: Request, exhaustive = false): BetaList[] {
  return betaSources(request, exhaustive).filter(isWritten).map(listAt);
}
