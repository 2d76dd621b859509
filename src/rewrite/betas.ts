/** Takes out the beta names that adaptive requests no longer need. */

import type { Edit } from "../languages/core/edits.js";
import type { Call, Expression, Node } from "../languages/core/forms.js";
import { keyOf, literalValue, unwrap, wrapped } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import { type Context, NOWHERE } from "../analysis/context.js";
import { flowOf } from "../analysis/forward/flow.js";
import { plainArguments } from "../analysis/idioms.js";
import type { KeyPath } from "../analysis/paths.js";
import { moduleOf } from "../analysis/names/program.js";
import { type Request, isWritten, written } from "../scanner/requests.js";
import type { Route } from "../analysis/forward/route.js";
import { entryOf } from "../scanner/sites/settings.js";
import { isNothing, providerOf, trace } from "../analysis/backward/trace.js";
import { OBSOLETE_BETAS, betaLists, clientOf } from "./beta-sources.js";
import { value } from "../edits/code.js";
import { isAloneInBlock } from "./nodes.js";
import { isIdle } from "./routes.js";
import { isWrittenIn, writesLogic } from "./traits.js";

const isObsolete = (name: string): boolean => OBSOLETE_BETAS.includes(name);

type IsAdaptive = (setting: Node) => boolean;

/** Whether every request that this call can send is adaptive, or has no thinking at all. */
function sendsOnlyAdaptive(
  call: Call,
  context: Context,
  request: Request,
  isAdaptive: IsAdaptive,
): boolean {
  const paths = [request.dialect.thinking, ["thinking"], ["body", "thinking"]];
  const settings = plainArguments(call).flatMap((argument) =>
    paths.map((path) => trace(argument, path, context)),
  );
  const found = settings.filter((sources) =>
    sources.some(({ state, rest }) => state === "value" || !rest.length),
  );
  return found.length > 0 && found.flat().every((one) => isNothing(one) || isAdaptive(one.node));
}

/** One header is often shared by many requests. */
const routesOf = memo((node: Expression) => flowOf(node).routes);

/** Whether the value goes to adaptive requests and nowhere else. */
function isUnshared(node: Expression, request: Request, isAdaptive: IsAdaptive): boolean {
  const together = ({ steps }: Route): boolean =>
    steps.some((step) => step.node === request.slot.parent);
  const holdsOnlyAdaptive = (holder: Expression, path: KeyPath): boolean =>
    trace(holder, path, NOWHERE).every((one) => isNothing(one) || isAdaptive(one.node));
  return routesOf(node).every((route) => {
    if (isIdle(route)) return true;
    const { end, calls } = route;
    const frames = new Map([...calls].map(([callee, call]) => [callee, { call, caller: NOWHERE }]));
    if (together(route) && request.slot.kind === "entry")
      return holdsOnlyAdaptive(request.slot.value, []) || isAdaptive(unwrap(request.slot.value));
    if (end.kind !== "argument")
      return (
        route.steps.some((step) => step.node === request.root) &&
        holdsOnlyAdaptive(request.root, request.dialect.thinking)
      );
    const senders = end.call === clientOf(request) ? callsOnClient(end.call) : [end.call];
    return !!senders?.every((call) =>
      sendsOnlyAdaptive(call, { ...NOWHERE, frames }, request, isAdaptive),
    );
  });
}

/** Every call that is made through a client, unless the client gets out of view. */
function callsOnClient(client: Call): Call[] | undefined {
  const { routes, touches } = flowOf(client);
  if (
    !routes.every(({ end }) => end.kind === "unused" || end.kind === "escape") ||
    routes.some(({ end, steps }) => end.kind === "escape" && steps.length > 1)
  )
    return undefined;
  const calls = touches.map(({ node }) => {
    let outer: Node | undefined = node;
    while (outer?.kind === "access") outer = outer.parent;
    return outer;
  });
  return calls.every((call) => call?.kind === "call") ? calls : undefined;
}

/** Removes a key, and the record of headers around it if nothing else is left in that. */
function removal(provider: Node): Edit[] {
  const owner = provider.parent;
  const outer =
    owner?.kind === "record" && owner.members.length === 1 ? wrapped(owner).parent : undefined;
  if (
    outer?.kind === "entry" &&
    /headers/i.test(keyOf(outer) ?? "") &&
    !isWrittenIn(outer, "shell")
  )
    return removal(outer);
  return isAloneInBlock(provider) ? [] : [{ kind: "remove", node: provider } as Edit];
}

interface ObsoleteBeta {
  names: string[];
  edits: Edit[];
}

function isDisabled(node: Node): boolean {
  const type = node.kind === "record" ? entryOf(node, "type") : undefined;
  return !!type && literalValue(type.value) === "disabled";
}

export function obsoleteBetas(request: Request, isRewritten: IsAdaptive): ObsoleteBeta[] {
  // Only a request that stays manual has a use for them.
  const isAdaptive: IsAdaptive = (node) => isRewritten(node) || isDisabled(node);
  const home = moduleOf(request.slot);
  return betaLists(request).flatMap(({ holder, items }): ObsoleteBeta[] => {
    const stale = items.filter(({ names }) => names.some(isObsolete));
    const provider = providerOf(holder);
    if (
      !stale.length ||
      !provider ||
      moduleOf(provider) !== home ||
      !isUnshared(provider.value, request, isAdaptive)
    )
      return [];
    const names = stale.flatMap((item) => item.names.filter(isObsolete));
    // Without this write, an earlier one that it replaces would be sent.
    const hidesOne =
      writesLogic(request.slot) &&
      request.dialect.betas.some(
        (path) => written(request, path, true).filter(isWritten).length > 1,
      );
    if (!hidesOne && items.every((item) => item.names.every(isObsolete)))
      return [{ names, edits: removal(provider) }];

    return stale.flatMap(({ source: { node, trail }, names: own }) => {
      const rest = own.filter((name) => !isObsolete(name));
      const item = [node, ...trail]
        .map((step) => wrapped(step as Expression))
        .find(({ parent }) => parent?.kind === "list");
      const target = rest.length ? (node as Expression) : item;
      if (!target || moduleOf(target) !== home || !isUnshared(target, request, isAdaptive))
        return [];
      const separator = node.kind === "literal" && String(node.value).includes(", ") ? ", " : ",";
      const edit: Edit = rest.length
        ? { kind: "replace", node: target, code: value(rest.join(separator), target) }
        : { kind: "remove", node: target };
      return [{ names: own.filter(isObsolete), edits: [edit] }];
    });
  });
}
