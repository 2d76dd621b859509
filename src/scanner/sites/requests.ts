/** The request that a setting is part of at the end of one of its routes. */

import { trace } from "../../analysis/backward/trace.js";
import { type Route, type Step, contextOn } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import { type Dialect, isOption } from "../../dialects/dialect.js";
import { dialectsFor } from "../../dialects/index.js";
import type { Node } from "../../languages/core/forms.js";
import { keyOf } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { isModelKey, oldIdOfRow } from "../models/clues.js";
import { type Request, isWritten, modelSources, written } from "../requests/request.js";
import type { Send } from "../sends/send.js";
import { type Setting, entryOf } from "./settings.js";

export interface SiteRequest extends Request {
  /** The entry, assignment or call that puts the setting under the `thinking` key. */
  slot: Node;
  /** As far as the root. */
  route: Route;
}

/** A key that is computed may be any, and so does not show the setting to be another vendor's. */
function leadsTo({ path }: Step, { thinking, foreign }: Dialect, { typed }: Setting): boolean {
  const mayBe = (key: string, at: number): boolean =>
    key === "*" ||
    (typeof path[at] === "object" && !!path[at].subject && !foreign) ||
    isSameKey(key, path[at]) ||
    (at === path.length - 1 && isSameKey(typed?.setting.key, path[at]));
  return path.length === thinking.length && thinking.every(mayBe);
}

/** A struct's or a class's keys may be spelt otherwise once they are serialised. */
export function speaks(dialect: Dialect, { typed, record }: Setting): boolean {
  if (typed)
    return (
      dialect.typed === typed.spelling ||
      (!!dialect.unconfirmed && !isOption(dialect.typed) && !isOption(typed.spelling))
    );
  if (isOption(dialect.typed)) return false;
  const budget = entryOf(record, "budget_tokens");
  const key = budget && keyOf(budget);
  const isRenamed = !!record?.typeName && dialect.budgetKeys.includes("budget_tokens");
  return key === undefined || isRenamed || dialect.budgetKeys.includes(key);
}

function requestAt(
  last: number,
  dialect: Dialect,
  route: Route,
  setting: Setting,
): SiteRequest | undefined {
  const step = route.steps[last];
  const steps = route.steps.slice(0, last + 1);
  const slot = steps.findLast(({ holder, path }) => holder && path.length === 1)?.holder;
  if (!step || !slot || !leadsTo(step, dialect, setting) || !speaks(dialect, setting))
    return undefined;
  const context = contextOn({ steps, calls: route.calls });
  const key = slot.kind === "entry" ? slot.key : slot.kind === "assignment" ? slot.target : slot;
  return {
    dialect,
    root: step.node,
    slot,
    carries: { setting, key },
    route: { ...route, steps },
    context,
  };
}

export function requestSent(send: Send, route: Route, setting: Setting): SiteRequest | undefined {
  const last = route.steps.findLastIndex(({ node }) => node === send.root);
  // A service's own option goes through any client.
  const own = dialectsFor(moduleOf(send.node).language.name).filter(
    ({ typed, standalone }) => standalone && isOption(typed),
  );
  for (const dialect of [...send.dialects, ...own]) {
    const request = requestAt(last, dialect, route, setting);
    if (request) return { ...request, send };
  }
  return undefined;
}

/** Whether the library's own type holds the request. */
export function isTyped(request: SiteRequest): boolean {
  const {
    dialect: { types },
    route,
  } = request;
  if (!types) return false;
  // A builder that is given its setting later starts off the route, where its model is set.
  const others = modelSources(request).flatMap(({ trail }) =>
    trail.map((step) => ({ node: step.kind === "entry" ? (step.parent ?? step) : step })),
  );
  const names = [
    ...[...route.steps, ...others].map(({ node }) =>
      node.kind === "record" ? node.typeName : dottedName(node),
    ),
    ...route.types.map(({ type }) => (type.shape === "reference" ? type.name : undefined)),
  ];
  return names.some((name) => name && types.test(name));
}

/** Keys of the Messages API that no dialect has a use for. */
const OTHER_REQUEST_KEYS =
  /^(system|stream|stop_?sequences|metadata|service_?tier|anthropic_?version|cache_?control|context_?management|mcp_?servers|container|prompt)$/i;

function isRequestKey(key: string | undefined, dialect: Dialect): boolean {
  const {
    thinking,
    effort,
    model,
    limit = [],
    sampling,
    betas,
    toolChoice,
    messages,
    tools,
  } = dialect;
  const paths = [thinking, effort, toolChoice, messages, tools, ...model, ...limit, ...betas];
  const firsts = [...paths, ...Object.values(sampling).flat()].map((path) => path?.[0]);
  return firsts.some((first) => isSameKey(first, key)) || OTHER_REQUEST_KEYS.test(key ?? "");
}

/** A key that no request has, which shows the record to be the project's own. */
export function foreignKeyOf(request: SiteRequest): Node | undefined {
  const { root, context, dialect } = request;
  return (isTyped(request) ? [] : trace(root, [], context))
    .flatMap(({ node }) => (node.kind === "record" ? node.members : []))
    .find((member) => member.kind === "entry" && !isRequestKey(keyOf(member), dialect));
}

/** The record that has a request's shape, on a route that reaches no send. */
export function requestShaped(
  route: Route,
  setting: Setting,
  catalogue: Catalogue,
): SiteRequest | undefined {
  const final = route.steps.at(-1)?.node ?? setting.node;
  const candidates = dialectsFor(moduleOf(final).language.name)
    .filter(({ standalone, types }) => standalone || types)
    .toSorted((a, b) => b.thinking.length - a.thinking.length)
    .flatMap((dialect) => {
      const last = route.steps.findLastIndex((step) => leadsTo(step, dialect, setting));
      return requestAt(last, dialect, route, setting) ?? [];
    });
  const shaped = candidates.filter(({ dialect }) => dialect.standalone);
  const isKeyed = route.steps.some(
    ({ path: [key] }) => typeof key === "string" && isModelKey(key, catalogue),
  );
  const stands = (request: Request): boolean =>
    modelSources(request).some(isWritten) ||
    !!oldIdOfRow(request, catalogue) ||
    !!request.dialect.marks?.some((path) => written(request, path).some(isWritten));
  const request =
    candidates.find(isTyped) ?? shaped.find(stands) ?? (isKeyed ? shaped[0] : undefined);
  return request && isKeyed ? { ...request, route } : request;
}
