/** What may become of a setting after it has got out of view. */

import { dirname } from "node:path";
import { trace } from "../../analysis/backward/trace.js";
import { ancestry } from "../../analysis/control.js";
import type { Route } from "../../analysis/forward/route.js";
import { refuel } from "../../analysis/fuel.js";
import { lookupOf } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { bindingNaming } from "../../analysis/names/calls.js";
import { isOverridden } from "../../analysis/names/overrides.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import { scopeAround } from "../../analysis/places.js";
import type { Dialect } from "../../dialects/dialect.js";
import { dialectsFor } from "../../dialects/index.js";
import { CLOUD_NAME, HTTP_BODY } from "../../dialects/messages.js";
import type { Node } from "../../languages/core/forms.js";
import { keyOf, someBelow, unwrap, wrapped } from "../../languages/core/tree.js";
import { isMarkdown } from "../../project/names.js";
import { nearestNames } from "../../project/paths.js";
import { memo } from "../../util/memo.js";
import { type ThinkingCase, thinkingCases } from "../requests/cases.js";
import { doubtsAbout } from "../requests/doubts.js";
import { type Request, isWritten, requestOf, written } from "../requests/request.js";
import type { Run } from "../run.js";
import { namesEndpoint } from "../sends/clues.js";
import type { Send } from "../sends/send.js";
import { speaks } from "./requests.js";
import { entryOf } from "./settings.js";
import { type ScannedSite, modulesOn } from "./sites.js";

/** Whether the setting may reach a send that it was not followed to. */
export const isLost = ({ escapes, sends }: ScannedSite): boolean =>
  escapes.length > 0 || !sends.size;

const MIDDLEWARE =
  /^(transform(Params|RequestBody)|wrap(Generate|Stream)|a?wrap_?model_?call|_get_request_payload|async_pre_call\w*hook)$/i;

/** The hook in which the setting is made, if it is one that runs after any adapter. */
export function middlewareAround({ setting }: ScannedSite): Node | undefined {
  return ancestry(setting.node).find((node) => {
    if (node.kind !== "function") return false;
    const { parent } = wrapped(node);
    const name = parent?.kind === "entry" ? keyOf(parent) : bindingNaming(node)?.name;
    return MIDDLEWARE.test(name ?? "");
  });
}

/** Whether a setting that was last seen under these keys could end up at the dialect's place. */
function fits({ thinking }: Dialect, { steps }: Route, all: Dialect[]): boolean {
  const [above, key] = [-2, -1].map((at) => steps.at(-1)?.path.at(at));
  const isOwnKeyOf = ({ thinking: path }: Pick<Dialect, "thinking">): boolean =>
    isSameKey(path.at(-2), above) &&
    isSameKey(path.at(-1), key) &&
    !/^(body|options|params)$/.test(String(path.at(-2)));
  return isOwnKeyOf({ thinking }) || !all.some(isOwnKeyOf);
}

function callsOverridden(node: Node): boolean {
  const method = node.kind === "call" ? bindingOf(unwrap(node.callee)) : undefined;
  return !!method?.field && isOverridden(method);
}

/** Whether what is spread into the request comes from an overridden method, or a field that the route fills. */
function hidesSetting({ root, context }: Request, { escapes }: ScannedSite): boolean {
  const keys = new Set(escapes.flatMap(({ steps }) => steps.flatMap(({ path }) => path)));
  const isFilled = (node: Node): boolean => {
    const binding = node.kind === "access" ? bindingOf(node) : undefined;
    return !!binding?.field && keys.has(binding.name);
  };
  const spreads = trace(root, [], context)
    .flatMap(({ node }) => (node.kind === "record" ? node.members : []))
    .flatMap((member) => (member.kind === "spread" ? trace(member.value, [], context) : []));
  return (
    spreads.length > 0 &&
    (spreads.some(({ trail }) => trail.some(callsOverridden)) ||
      someBelow(scopeAround(root), isFilled))
  );
}

/** `{ type: saved.type, … }` passes another setting on, key by key. */
function copiesSetting({ setting }: ThinkingCase): boolean {
  const type = entryOf(setting?.record, "type")?.value;
  const lookup = type && lookupOf(unwrap(type));
  return !!lookup && keyOf(lookup) === "type";
}

/** A send that could carry a setting whose route is lost, with the cases in which it would. */
interface Presumed {
  send: Send;
  cases: ThinkingCase[];
}

const lostIn = memo((run: Run) =>
  memo((site: ScannedSite): { presumed: Presumed[]; unread: string[] } => {
    const { setting, escapes, sends: reached } = site;
    if (isMarkdown(homeOf(setting.node).file.path)) return { presumed: [], unread: [] };
    const all = dialectsFor(moduleOf(setting.node).language.name);
    const takes = (dialect: Dialect): boolean =>
      !!dialect.adapter &&
      !dialect.foreign &&
      !dialect.unconfirmed &&
      speaks(dialect, setting) &&
      (!escapes.length || escapes.some((route) => fits(dialect, route, all)));
    const { sends, unread } = run.survey.sendsAround(modulesOn(site));
    const presumed = sends
      .filter((send) => !reached.has(send) && send.dialects.some(takes))
      .flatMap((send): Presumed[] => {
        refuel();
        const request = requestOf(send);
        if (!request) return [{ send, cases: [] }];
        const mayCarry = (one: ThinkingCase): boolean =>
          one.type === "absent"
            ? hidesSetting(one.request, site)
            : one.type === "unknown" || one.setting === setting || copiesSetting(one);
        const cases = thinkingCases(request).filter(
          (one) => takes(one.request.dialect) && mayCarry(one),
        );
        const isOthers = (): boolean =>
          doubtsAbout(request, run.policy.catalogue).some(({ elsewhere }) => elsewhere);
        return cases.length && !isOthers() ? [{ send, cases }] : [];
      });
    return { presumed, unread };
  }),
);

/** The sends around the site, in its dialect, that take their setting from out of view. */
export function presumedSends(
  site: ScannedSite,
  run: Run,
): { presumed: Presumed[]; unread: string[] } {
  return lostIn(run)(site);
}

/**
 * Whether these sends are all another provider's, and the one that the site's request takes was not
 * found: they are a cloud's, its file posts to Claude by itself, or they take no whole Messages request.
 */
export function missesOwnSend(site: ScannedSite, presumed: Send[]): boolean {
  if (site.sends.size) return false;
  const { body, path } = moduleOf(site.setting.node);
  const isDirect = /anthropic|claude/i.test(nearestNames(path));
  if (
    isDirect &&
    !isCloudsFile(path) &&
    presumed.every(({ node }) => isCloudsFile(moduleOf(node).path))
  )
    return true;
  const folders = new Set(modulesOn(site).map(({ path }) => dirname(path)));
  // The clouds take `anthropic_beta` and `anthropic_version` too, so only an address rules them out.
  const hasAddress = /v1\/messages|api\.anthropic\.com/.test(textOf(body));
  const mayBeOwn = ({ node, dialects: [{ adapter }] }: Send): boolean =>
    adapter === "body" ||
    ((adapter === "sdk" || !hasAddress) && folders.has(dirname(moduleOf(node).path)));
  if (namesEndpoint(body)) return !presumed.some(mayBeOwn);
  const isWhole = (request: Request): boolean =>
    request.dialect === HTTP_BODY && written(request, ["messages"]).some(isWritten);
  return site.requests.some(isWhole) && !presumed.some(takesMessages);
}

const isCloudsFile = (path: string): boolean => CLOUD_NAME.test(nearestNames(path));

const takesMessages = ({ dialects: [{ adapter }] }: Send): boolean =>
  /^(sdk|body|invoke-model|litellm)$/.test(adapter ?? "");
