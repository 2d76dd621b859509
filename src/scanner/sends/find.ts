/** The sends of a module, and the send that a route ends at. */

import type { Route } from "../../analysis/forward/route.js";
import { TooTangled, withFreshFuel } from "../../analysis/fuel.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, walk } from "../../languages/core/tree.js";
import { groupBy } from "../../util/group-by.js";
import { memo } from "../../util/memo.js";
import { isInAdapter } from "./adapted.js";
import { bodiesAt, bodySentOn } from "./bodies.js";
import { mayNameReceiver, sendsThrough } from "./clients.js";
import { namesEndpoint } from "./clues.js";
import type { Send } from "./send.js";

const MAY_HOLD_A_BODY = /thinking|anthropic|claude|v1\/messages|max_tokens/i;

/** What was found, and the places at which the search had to give up. */
interface Found {
  sends: Send[];
  lost: Node[];
}

function search(module: Module, sendsAt: (node: Node) => Send[]): Found {
  const [sends, lost] = [new Set<Send>(), [] as Node[]];
  if (module.language.data) return { sends: [], lost };
  withFreshFuel((refuel) =>
    walk(module.body, (node) => {
      try {
        refuel();
        for (const send of sendsAt(node)) if (!isInAdapter(send.node)) sends.add(send);
      } catch (error) {
        if (!(error instanceof TooTangled)) throw error;
        lost.push(node);
      }
    }),
  );
  return { sends: [...sends], lost };
}

const clientSendsIn = memo((module: Module) =>
  search(module, (node) => (mayNameReceiver(node) ? sendsThrough(node) : [])),
);

const isArgumentOrValue = ({ parent }: Node): boolean =>
  parent?.kind === "call" ||
  parent?.kind === "entry" ||
  parent?.kind === "access" ||
  parent?.kind === "assignment";

/** A file's other functions are as unlikely to send to Claude as a file that the gate stops. */
const speaksOfRequests = memo((scope: Node) => /thinking|messages|anthropic/i.test(textOf(scope)));

function mayBeBody(node: Node): node is Expression {
  if (!isArgumentOrValue(node) || node.kind === "literal") return false;
  const { body } = moduleOf(node);
  return namesEndpoint(body) || speaksOfRequests(enclosing(node, "function") ?? body);
}

export const searchForSends = memo((module: Module): Found => {
  const clients = clientSendsIn(module);
  if (!MAY_HOLD_A_BODY.test(module.text)) return clients;
  const bodies = search(module, (node) => (mayBeBody(node) ? bodiesAt(node) : []));
  return { sends: [...clients.sends, ...bodies.sends], lost: [...clients.lost, ...bodies.lost] };
});

export const sendsIn = (module: Module): Send[] => searchForSends(module).sends;

const sendsByCall = memo((module: Module) =>
  groupBy(clientSendsIn(module).sends, ({ call }): Call | undefined => call),
);

/** The send that the route's value leaves through, if it does. */
export const sendOn = (route: Route): Send | undefined => sendsOn(route)[0];

/** There are several where the call is of a name that stands for any of several methods. */
export function sendsOn(route: Route): Send[] {
  const own = clientSendsOn(route);
  return own.length ? own : [bodySentOn(route) ?? []].flat();
}

function clientSendsOn({ end, steps, calls }: Route): Send[] {
  if (end.kind !== "argument") return [];
  // A method that is handed on is named in a file that the request comes through too.
  const modules = new Set([end.call, ...calls.values()].map(moduleOf));
  const isOnRoute = ({ context }: Send): boolean =>
    [...(context?.frames ?? [])].every(
      ([callee, { call }]) => (calls.get(callee) ?? call) === call,
    );
  const sends = [...modules]
    .flatMap((module) => sendsByCall(module).get(end.call) ?? [])
    .filter(isOnRoute);
  const passed = sends.find(({ root }) => steps.some(({ node }) => node === root));
  const first = passed ?? sends.find(({ root }) => !root) ?? sends[0];
  const isTwin = ({ node, root }: Send): boolean => root === first?.root && node !== first?.node;
  return first ? [first, ...sends.filter(isTwin)] : [];
}

/** Whether the node is a send's call, and so stands for its reply. */
export const isSendsCall = (node: Node): boolean =>
  sendsIn(moduleOf(node)).some(({ call }) => call === node);
