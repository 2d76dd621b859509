/** The proof that an edit in place changes the site's requests, and nothing else. */

import { trace } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE, warily } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Route } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import { declaredShapes } from "../../analysis/names/types.js";
import { escapesOf, exposuresBehind, exposuresOf, lastSeen } from "../../analysis/ownership.js";
import { isSameKey } from "../../analysis/paths.js";
import { LITELLM_ROUTER } from "../../dialects/frameworks.js";
import type { Expression } from "../../languages/core/forms.js";
import { isMarkdown } from "../../project/names.js";
import { doubtsAbout, overriderOf } from "../../scanner/requests/doubts.js";
import { type Request, isWritten, requestOf, written } from "../../scanner/requests/request.js";
import { isOutOfView } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import { sendOn } from "../../scanner/sends/find.js";
import { isTransport } from "../../scanner/sends/http.js";
import { laterModelOf, makesObject } from "../../scanner/sends/later-models.js";
import type { Send } from "../../scanner/sends/send.js";
import { presumedSends } from "../../scanner/sites/lost.js";
import { type SiteRequest, foreignKeyOf } from "../../scanner/sites/requests.js";
import { type ScannedSite, modulesOn, siteOf } from "../../scanner/sites/sites.js";
import { laterReaders, obstaclesToAdapting, standIns } from "../adapt.js";
import type { Use } from "../assessment.js";
import { Declined, attempt, attemptAll, decline } from "../obstacle.js";
import type { Attachment } from "./attachment.js";

const isSent = (route: Route): boolean => !!sendOn(route);

function declineEscape(what: string, route: Route): never {
  const { end } = route;
  const callee = end.kind === "argument" && dottedName(end.call.callee);
  const where = callee ? `is given to ${callee}, which is not in view` : "gets out of view";
  return decline("not-exclusive", `${what} ${where}`, lastSeen(route));
}

/** A router merges each call's keys over those of a deployment. */
function routerCallWithSetting(site: ScannedSite, { survey }: Run): Send | undefined {
  return survey.sendsAround(modulesOn(site)).sends.find((send) => {
    const request = send.dialects[0] === LITELLM_ROUTER ? requestOf(send) : undefined;
    return !!request && written(request, request.dialect.thinking).some(isWritten);
  });
}

/** A record that reaches no send is edited only if nothing in the project could read it. */
function checkUnread(site: ScannedSite, request: SiteRequest, run: Run): void {
  const { root, dialect } = request;
  const { file, host, module } = homeOf(root);
  const caller = dialect.knownReader && routerCallWithSetting(site, run);
  if (caller)
    decline(
      "not-exclusive",
      "a call's own setting would get this deployment's effort",
      caller.node,
    );
  if (dialect.knownReader || dialect.overriddenBy || isMarkdown(file.path)) return;
  if (module.language.commands && /\.thinking\b/.test(module.text))
    decline("setting-inspected", "a filter in the script reads its keys", root);
  const own = foreignKeyOf(request);
  if (own)
    decline(
      "not-exclusive",
      "its record holds more than a request's keys, so other code reads it",
      own,
    );
  if (host) {
    const [escape] = escapesOf(
      flowOf(host),
      ({ end }) => end.kind === "argument" && isTransport(end.call),
    );
    return escape && escape.end.kind !== "unread" ? declineEscape("its text", escape) : undefined;
  }
  const [reader] = module.language.data ? run.survey.readersOf(file.path) : [];
  if (reader)
    decline("not-exclusive", `${run.project.displayPath(reader)} names this file, and may read it`);
  const [taker] =
    module.language.data || site.escapes.length ? presumedSends(site, run).presumed : [];
  if (taker)
    decline(
      "not-exclusive",
      "a send takes its setting from out of view, and may take this",
      taker.send.node,
    );
}

/** Whether the route passes a framework's finished object, which only that framework can send. */
function isBuiltOn({ steps }: Route, { dialect, root }: SiteRequest): boolean {
  const isBuilt = ({ node, path }: Route["steps"][number]): boolean =>
    node.kind === "record" &&
    path.length === dialect.thinking.length &&
    textOf(node).endsWith("build()");
  return !!dialect.overriddenBy && steps.some(({ node }) => node === root) && steps.some(isBuilt);
}

/** Throws unless every use of the setting is in view, and is a request or a harmless read. */
export function checkExclusive(site: ScannedSite, run: Run): void {
  const { escapes, requests, sends, flow, setting } = site;
  const unsent = requests.filter(({ send }) => !send);
  const isUnreadRequest = ({ steps, end }: Route): boolean =>
    (end.kind === "unread" || !!moduleOf(setting.node).language.data) &&
    unsent.some(({ root }) => steps.some(({ node }) => node === root));
  const escape = escapes.find(
    (route) => !isUnreadRequest(route) && !unsent.some((request) => isBuiltOn(route, request)),
  );
  const unplaced = [...sends.keys()].find((send) => !requests.some((one) => one.send === send));
  const touch = flow.touches.find(
    ({ path, key, writes }) => !path.length && !(writes && isSameKey(key, "display")),
  );
  const [replaced] = [
    ...flow.overwrites,
    ...flow.drops,
    ...flow.inspections.map((node) => ({ node })),
  ].filter(({ node }) => node.parent?.kind !== "template" && node.parent?.kind !== "access");
  const reused = requests.find(({ route }) => route.steps.some(({ lasting }) => lasting));
  attemptAll([
    () => escape && declineEscape("it", escape),
    () =>
      unplaced && decline("not-exclusive", "its place in a request cannot be told", unplaced.node),
    () => reused && decline("not-exclusive", "the object that holds it is used again", reused.root),
    () =>
      touch &&
      decline(
        "setting-inspected",
        `other code ${touch.writes ? "changes" : "reads"} its keys`,
        touch.node,
      ),
    () =>
      replaced &&
      decline("setting-inspected", "other code may replace it, or leave it out", replaced.node),
    ...(escape ? [] : unsent.map((request) => () => checkUnread(site, request, run))),
  ]);
}

/** Whether a rule may edit the request's keys. One that reaches no send is held to a site's proof. */
export function mayEdit({ send, carries, isLost }: Request, run: Run): boolean {
  if (send || !carries) return !isLost;
  const proof = attempt(() => checkExclusive(siteOf(carries.setting, run.policy.catalogue), run));
  return !(proof instanceof Declined);
}

/** What was traced of the request is all, unless code out of view has hold of its records. */
function checkUnexposed({ request, models }: Use): void {
  const { root, context } = request;
  if (moduleOf(root).language.data) return;
  const records = trace(root, [], context).flatMap(({ node }) =>
    node.kind === "record" ? [node] : [],
  );
  const [exposure] = records.flatMap((record) => exposuresOf(record, isSent));
  if (exposure) declineEscape("its request", exposure);
  const [changeable] = models.open
    ? []
    : models.sources.flatMap((one) => exposuresBehind(one, isSent));
  if (changeable) declineEscape("the record that holds its model", changeable);
}

/** What the edit takes to be absent or constant stays so, whatever subclasses and other files do. */
function checkSettled({ request }: Use, { site }: Attachment): void {
  const { dialect, context, root } = request;
  const { budget } = site.setting;
  const paths = [dialect.thinking, dialect.effort, ...Object.values(dialect.sampling).flat()];
  const questions = [
    ...paths.map((path) => (own: Context) => written({ ...request, context: own }, path)),
    (own: Context) => (budget ? trace(budget, [], own) : []),
  ];
  if (
    questions.some(
      (ask) => !ask(context).some(isOutOfView) && ask(warily(context)).some(isOutOfView),
    )
  )
    decline("not-exclusive", "other code may change what it is built from", root);
}

function checkSole({ request }: Use, { slot }: Attachment): void {
  const rival = written(request, request.dialect.thinking).find(
    (one) => one.node !== slot.value && (isWritten(one) || isOutOfView(one)),
  );
  if (rival)
    decline("setting-inspected", "another setting may take its place in the request", rival.node);
}

const hasOwnType = (method: Expression): boolean =>
  trace(method, [], NOWHERE).some((source) =>
    declaredShapes({ ...source, rest: source.rest.slice(0, -1) })?.some(
      ({ kind }) => kind === "record",
    ),
  );

function checkSpelling({ request }: Use, run: Run): void {
  const { dialect, send, root } = request;
  if (dialect.unconfirmed) decline("spelling-unconfirmed", dialect.unconfirmed, root);
  const [doubt] = doubtsAbout(request, run.policy.catalogue);
  if (doubt) decline(doubt.code, doubt.reason, send?.node ?? root);
  // What an object does once it is made bears on any edit of it.
  const obstacles = send && makesObject(send) ? obstaclesToAdapting(send, run) : [];
  const shared = [
    ...obstacles.filter(({ code }) => code === "forces-tool" || code === "model-switches"),
    ...laterReaders(send),
    ...standIns(send),
  ];
  if (shared.length) throw new Declined(shared);
  if (send && dialect.adapter === "sdk" && hasOwnType(send.node))
    decline(
      "not-exclusive",
      "its client has a type of the project's own, which may lack the new keys",
      send.node,
    );
  const overriding = overriderOf(request, run);
  if (overriding)
    decline(
      "model-switches",
      `${run.project.displayPath(overriding)} may give a request another model or format`,
      root,
    );
  const later = send && laterModelOf(send);
  if (later) decline("model-switches", "it is given another model later", later);
}

/** Throws unless each request is as it was traced to be, and takes the dialect's adaptive form. */
export function checkRequests(attachment: Attachment): void {
  attemptAll(
    attachment.uses.flatMap((use) => [
      () => attachment.site.escapes.length || checkUnexposed(use),
      () => checkSettled(use, attachment),
      () => checkSole(use, attachment),
      () => checkSpelling(use, attachment.run),
    ]),
  );
}
