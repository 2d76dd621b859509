/** The requests that are sent with no call of a client in view. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { contextOn, type Route } from "../../analysis/forward/route.js";
import { withinSteps } from "../../analysis/fuel.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { isIdle } from "../../analysis/ownership.js";
import { inSameModule } from "../../analysis/places.js";
import type { Dialect } from "../../dialects/dialect.js";
import { dialectsFor } from "../../dialects/index.js";
import { HTTP_BODY } from "../../dialects/messages.js";
import type { Expression, RecordForm } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { overlaps, walk } from "../../languages/core/tree.js";
import { isInAdapter } from "../sends/adapted.js";
import { hasRequestKeys } from "../sends/bodies.js";
import { goesElsewhere, namesEndpoint } from "../sends/clues.js";
import { sendOn, sendsIn } from "../sends/find.js";
import { requestsOfPartial } from "../sends/partials.js";
import type { Send } from "../sends/send.js";
import { entryOf } from "../sites/settings.js";
import { isWritten, type Request } from "./request.js";

const STEPS = 10_000;

function isOf(record: RecordForm, { knownReader, types, thinking: [key = ""] }: Dialect): boolean {
  return knownReader ? !!entryOf(record, key) : !!types?.test(record.typeName ?? "");
}

function requestAt(root: Expression, dialect: Dialect): Request {
  const route = { steps: [{ node: root, path: [] }], calls: new Map() };
  return { dialect, root, route, context: contextOn(route) };
}

const isBuilt = (node: Expression): boolean => textOf(node).endsWith("build()");

/** Where a builder is built. Until then, other code may give it another model. */
function finished(builder: RecordForm): Expression[] {
  if (isBuilt(builder)) return [builder];
  const routes = withinSteps(STEPS, () => flowOf(builder, "local").routes) ?? [];
  const nodes = routes.flatMap(({ steps }) => steps.map(({ node }) => node));
  return [...new Set(nodes)].filter(isBuilt);
}

/** A framework's finished model, and an entry of a file that the library reads. */
export function requestsLeftToLibraries({ body, language, text }: Module): Request[] {
  const dialects = dialectsFor(language.name).filter(
    ({ knownReader, overriddenBy, types, thinking: [key = ""] }) =>
      knownReader ? text.includes(key) : overriddenBy && types,
  );
  const requests: Request[] = [];
  if (!dialects.length) return requests;
  walk(body, (root) => {
    const dialect = root.kind === "record" && dialects.find((one) => isOf(root, one));
    if (!dialect) return;
    for (const node of dialect.knownReader ? [root] : finished(root))
      requests.push(requestAt(node, dialect));
  });
  return requests;
}

/** Whether it gets out of view, and on no route to a send or to another service. */
function isLost(request: RecordForm): boolean {
  const isSent = ({ root }: Send): boolean =>
    !!root &&
    (overlaps(root, request) || trace(root, [], NOWHERE).some(({ node }) => node === request));
  if (sendsIn(moduleOf(request)).some((send) => inSameModule(send.node, request) && isSent(send)))
    return false;
  const routes = flowOf(request, "near").routes.filter((route) => !isIdle(route));
  const isExplained = (route: Route): boolean =>
    !!sendOn(route) || ("call" in route.end && goesElsewhere(route.end.call));
  const escapes = ({ end }: Route): boolean => end.kind === "argument" || end.kind === "escape";
  return routes.some(escapes) && !routes.some(isExplained);
}

/** The parts of requests that are given to a method ahead of its call, and whole ones beside Claude's endpoint. */
export function lostRequests(module: Module): Request[] {
  const { body, language } = module;
  const requests = sendsIn(module).flatMap((send): Request[] =>
    requestsOfPartial(send).map((root) => ({
      ...requestAt(root, send.dialects[0]),
      send,
      isLost: true,
    })),
  );
  const isBatched = module.text.includes(".batches.create(");
  if (language.data || !(namesEndpoint(body) || isBatched)) return requests;
  walk(body, (node) => {
    if (!hasRequestKeys(node) || isInAdapter(node) || !withinSteps(STEPS, () => isLost(node)))
      return;
    requests.push({ ...requestAt(node, HTTP_BODY), isLost: true });
  });
  return requests;
}

/** The module's sends that a lost request may come back to. */
export const sendsOfUnseenRequests = (module: Module): Send[] =>
  sendsIn(module).filter(
    ({ root }) => !root || !traceWritten(root, ["messages"], NOWHERE).some(isWritten),
  );
