/** Takes out the beta names that adaptive requests no longer need. */

import { providerOf } from "../../analysis/backward/trace.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Route } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import { isAloneInBlock } from "../../analysis/places.js";
import { SDK_CLIENT } from "../../dialects/messages.js";
import { value } from "../../edits/code.js";
import { writesLogic } from "../../edits/traits.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { keyOf, wrapped } from "../../languages/core/tree.js";
import { OBSOLETE_BETAS, betaLists } from "../../scanner/requests/betas.js";
import { type Request, isWritten, written } from "../../scanner/requests/request.js";
import { memo } from "../../util/memo.js";

const isObsolete = (name: string): boolean => OBSOLETE_BETAS.includes(name);

/** What a run knows of all its requests. */
interface Traffic {
  requests: Request[];
  /** Only a request that may stay manual has a use for these betas. */
  staysManual(request: Request): boolean;
}

/** One header is often shared by many requests. */
const flowFrom = memo((node: Expression) => flowOf(node));

/** Every call that is made through a client, unless the client gets out of view. */
function callsOnClient(client: Call): Node[] | undefined {
  const { routes, touches } = flowFrom(client);
  if (!routes.every(({ end }) => end.kind === "unused" || end.kind === "unread")) return undefined;
  return touches.map(({ node }) => {
    let outer: Node = node;
    while (outer.kind === "access" && outer.parent) outer = outer.parent;
    return outer;
  });
}

function requestsOn({ steps, end }: Route, { requests }: Traffic): Request[] | undefined {
  const carrying = requests.filter(({ root }) => steps.some(({ node }) => node === root));
  if (carrying.length || end.kind !== "argument") return carrying.length ? carrying : undefined;
  const isClient = SDK_CLIENT.test(dottedName(end.call.callee));
  const sent = (isClient ? callsOnClient(end.call) : [end.call])?.map((call) =>
    requests.filter(({ send }) => send?.call === call),
  );
  return sent?.every((own) => own.length) ? sent.flat() : undefined;
}

/** Whether the value goes to requests that have no use for it, and nowhere else. */
function isUnshared(node: Expression, traffic: Traffic): boolean {
  const used = flowFrom(node).routes.filter((route) => !isIdle(route));
  return (
    used.length > 0 &&
    used.every((route) => requestsOn(route, traffic)?.every((one) => !traffic.staysManual(one)))
  );
}

/** Removes a key, and the record of headers around it if nothing else is left in that. */
function removal(provider: Node): Edit[] {
  const owner = provider.parent;
  const outer =
    owner?.kind === "record" && owner.members.length === 1 ? wrapped(owner).parent : undefined;
  if (
    outer?.kind === "entry" &&
    /headers/i.test(keyOf(outer) ?? "") &&
    !moduleOf(outer).language.commands
  )
    return removal(outer);
  return isAloneInBlock(provider) ? [] : [{ kind: "remove", node: provider } as Edit];
}

interface ObsoleteBeta {
  names: string[];
  node: Node;
  edits: Edit[];
}

export function obsoleteBetas(request: Request, traffic: Traffic): ObsoleteBeta[] {
  // A data file may have readers that are not in view.
  const isCode = (node: Node): boolean =>
    moduleOf(node) === moduleOf(request.root) || !moduleOf(node).language.data;
  return betaLists(request, true).flatMap(({ holder, items }): ObsoleteBeta[] => {
    const stale = items.filter(({ names }) => names.some(isObsolete));
    const provider = providerOf(holder);
    if (!stale.length || !provider || !isCode(provider) || !isUnshared(provider.value, traffic))
      return [];
    const names = stale.flatMap((item) => item.names.filter(isObsolete));
    // Without this write, an earlier one that it replaces would be sent.
    const hidesOne =
      writesLogic(request.root) &&
      request.dialect.betas.some(
        (path) => written(request, path, true).filter(isWritten).length > 1,
      );
    if (!hidesOne && items.every((item) => item.names.every(isObsolete)))
      return [{ names, node: provider, edits: removal(provider) }];

    return stale.flatMap(({ source: { node, trail }, names: own }) => {
      const rest = own.filter((name) => !isObsolete(name));
      const item = [node, ...trail]
        .map((step) => wrapped(step as Expression))
        .find(({ parent }) => parent?.kind === "list");
      const target = rest.length ? (node as Expression) : item;
      if (!target || !isCode(target) || !isUnshared(target, traffic)) return [];
      const separator = node.kind === "literal" && String(node.value).includes(", ") ? ", " : ",";
      const edit: Edit = rest.length
        ? { kind: "replace", node: target, code: value(rest.join(separator), target) }
        : { kind: "remove", node: target };
      return [{ names: own.filter(isObsolete), node: target, edits: [edit] }];
    });
  });
}
