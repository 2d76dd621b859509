/** Settles a site through the adapter: which sends must go through it, and what stands in the way. */

import { traceWritten } from "../analysis/backward/trace.js";
import { NOWHERE } from "../analysis/context.js";
import type { Route, Step } from "../analysis/forward/route.js";
import { dottedName, shownName } from "../analysis/idioms.js";
import { functionsAt } from "../analysis/names/calls.js";
import { homeOf, moduleOf } from "../analysis/names/program.js";
import { isSerialisedAs } from "../analysis/names/wire-names.js";
import { lastSeen } from "../analysis/ownership.js";
import { isOption } from "../dialects/dialect.js";
import type { FunctionForm } from "../languages/core/forms.js";
import { isMarkdown } from "../project/names.js";
import { modelsOf } from "../scanner/models/models.js";
import { doubtsAbout, readerOfObject } from "../scanner/requests/doubts.js";
import {
  type Request,
  isModel,
  isWritten,
  modelSources,
  requestOf,
  written,
} from "../scanner/requests/request.js";
import type { Run } from "../scanner/run.js";
import { isInAdapter, passesAdapter } from "../scanner/sends/adapted.js";
import { blindLayersIn } from "../scanner/sends/blind-layers.js";
import { measurerOf, readerOfText } from "../scanner/sends/body-text.js";
import { laterModelOf } from "../scanner/sends/later-models.js";
import type { Send } from "../scanner/sends/send.js";
import { isLost, middlewareAround, missesOwnSend, presumedSends } from "../scanner/sites/lost.js";
import { returnedRequests } from "../scanner/sites/returned.js";
import type { Setting } from "../scanner/sites/settings.js";
import { type ScannedSite, modulesOn, siteOf } from "../scanner/sites/sites.js";
import { handoffsOf, unknownSendOf } from "../scanner/sites/unknown-clients.js";
import { memo } from "../util/memo.js";
import { adapterFor } from "./adapter/index.js";
import { obstaclesTo } from "./adapter/wrap.js";
import type { Use } from "./assessment.js";
import { needsChange } from "./keep.js";
import { Declined, type Obstacle, attempt } from "./obstacle.js";
import { unfixableReads } from "./replies/unfixable.js";

const NO_MODEL = "the model is not in view where the body is sent";

/** A cloud's body has no model, also where it is only one of several that the send may carry. */
function lacksModel(request: Request, takesBatches = false): boolean {
  const has = (...path: string[]): boolean => written(request, path).some(isWritten);
  const absent = modelSources(request)
    // What Go returns beside an error is not sent.
    .filter(({ node, rest }) => !(node.kind === "literal" && rest.length))
    .map((source) => source.state !== "unknown" && !isModel(source));
  if (takesBatches && has("requests", "*", "params", "model")) return false;
  return absent.every(Boolean) || (absent.includes(true) && has("anthropic_version"));
}

/** Code that sees the request after any edit or adapter has changed it. */
export function laterReaders(send: Send | undefined): Obstacle[] {
  const ofText = send && readerOfText(send);
  const at = ofText ?? (send && readerOfObject(send));
  const message = ofText
    ? "other code depends on the keys of its JSON text"
    : "other code reads it back from the model object";
  return at ? [{ code: "setting-inspected", message, at }] : [];
}

/** Code that would not go along with a wrapped send. */
function missedByWrap(send: Send): Obstacle[] {
  const at = measurerOf(send);
  const message = "the body is measured or signed apart from its send";
  const help = "Serialise the body once, use that text for both, and run again.";
  const refusesKeys = ({ parameters }: FunctionForm): boolean =>
    !!moduleOf(send.node).language.refusesRepeatedKeywords &&
    !parameters.some(({ collects }) => collects === "named");
  return [
    ...(at ? [{ code: "unwritable" as const, message, at, help }] : []),
    ...standIns(send, refusesKeys),
  ];
}

/** The project's own methods that may get the call in the client's place, as a stub or a cache does. */
export function standIns(send: Send | undefined, isUnfit = (_: FunctionForm) => true): Obstacle[] {
  const methods =
    send?.dialects[0].adapter === "sdk"
      ? functionsAt(send.node).filter((one) => !isInAdapter(one))
      : [];
  return methods.filter(isUnfit).map((at) => ({
    code: "not-exclusive",
    message: "a method of the project's own may get the call, and may not take the new keys",
    at,
  }));
}

function findObstacles(send: Send, run: Run): Obstacle[] {
  const {
    node: at,
    dialects: [dialect],
  } = send;
  const { policy, project } = run;
  const request = requestOf(send);
  const doubts = request ? doubtsAbout(request, policy.catalogue) : [];
  const elsewhere = dialect.unconfirmed ?? doubts.find((doubt) => doubt.elsewhere)?.reason;
  if (elsewhere) return [{ code: "spelling-unconfirmed", message: elsewhere, at }];
  const adapter = adapterFor(moduleOf(at).language.name);
  if (!adapter || !dialect.adapter || isMarkdown(homeOf(at).file.path))
    return [
      { code: "no-adapter", message: `no adapter can be written for ${dialect.name} here`, at },
    ];
  if (request && dialect.adapter === "body" && lacksModel(request, adapter.takesBatches))
    return [{ code: "no-adapter", message: NO_MODEL, at }];

  const options = { policy, project, thresholds: policy.effortThresholds, sparesDeprecated: false };
  const own = [
    ...laterReaders(send),
    ...missedByWrap(send),
    ...obstaclesTo(adapter, send, options),
  ];
  const later = own.length ? undefined : laterModelOf(send);
  return later
    ? [{ code: "model-switches", message: "it is given another model later", at: later }]
    : own;
}

const obstaclesIn = memo((run: Run) =>
  memo((send: Send): Obstacle[] => {
    const found = attempt(() => findObstacles(send, run));
    return found instanceof Declined ? found.obstacles : found;
  }),
);

/** All that keeps the send from going through the adapter. */
export const obstaclesToAdapting = (send: Send, run: Run): Obstacle[] => obstaclesIn(run)(send);

const SHARED_LAYER = "it may also leave through an HTTP helper that carries other bodies too";

export interface Adaptation {
  /** Every send that may carry the setting to a model that takes adaptive thinking. */
  sends: Send[];
  /** Those of them that no route was followed to. */
  presumed: Send[];
  /** Why adapting those would not settle the site. */
  obstacles: Obstacle[];
}

/** Why a setting that gets out of view may not come to the sends that are adapted. */
function lostObstacles(site: ScannedSite, unread: string[], run: Run): Obstacle[] {
  const middleware = middlewareAround(site);
  return [
    ...handoffsOf(site).map(({ call, module }): Obstacle => ({
      code: "handed-to-library",
      message: `it is handed to ${shownName(call.callee)} of ${module}, which may send it`,
      at: call,
    })),
    ...(middleware ? [middleware] : []).map((at): Obstacle => ({
      code: "made-in-middleware",
      message: "it is made in middleware, which runs after any adapter",
      at,
    })),
    ...unread.map((path): Obstacle => ({
      code: "not-read",
      message: `${run.project.displayPath(path)} may send it, and could not be searched`,
    })),
  ];
}

/** The fallbacks that a lost setting's own record names are out of its send's view too. */
function fallbacksBeside({ requests }: ScannedSite, { policy }: Run): Obstacle[] {
  return requests.flatMap((request) =>
    doubtsAbout(request, policy.catalogue)
      .filter(({ modelsAt }) => modelsAt)
      .map(({ code, reason }) => ({ code, message: reason, at: request.root })),
  );
}

/** Whether the route's body is for a cloud, which takes the model in a URL that the send lacks. */
function leavesModelBehind({ dialects, model }: Send, steps: Step[]): boolean {
  const has = ({ node }: Step, key: string): boolean =>
    traceWritten(node, [key], NOWHERE).some(isWritten);
  const bodies =
    dialects[0].adapter === "body" && !model ? steps.filter(({ path }) => path.length === 1) : [];
  return (
    bodies.some((step) => has(step, "anthropic_version")) &&
    !bodies.some((step) => has(step, "model"))
  );
}

/** A client's call that is not known for Claude's may still send the request, after other changes. */
function mayHaveUnknownSend({ setting }: ScannedSite, { survey, project }: Run): boolean {
  const module = moduleOf(setting.node);
  const callsClient = (path: string): boolean =>
    /\.messages\.(create|stream)\(/.test(project.readText(path) ?? "");
  return (
    !survey.sendsAround([module]).sends.length &&
    survey.senderFiles(homeOf(setting.node).file.path, module.language).some(callsClient)
  );
}

/**
 * OpenAI's Python client and LangChain's class for it have no `thinking` argument. Where keys are
 * shared among several providers, that route is one which no working request takes.
 */
function isRefusedAt({ node, root, dialects: [dialect] }: Send, { steps }: Route): boolean {
  const { text, language } = moduleOf(node);
  const isOpenAis =
    language.name === "python"
      ? /^\s*(from|import) (langchain_)?openai\b/m.test(text)
      : dottedName(node).endsWith("ChatOpenAI");
  const path = steps.findLast((step) => step.node === root)?.path;
  return !!dialect.unconfirmed && isOpenAis && path?.length === 1 && path[0] === "thinking";
}

export function adaptationOf(site: ScannedSite, uses: Use[], run: Run): Adaptation {
  const spelling = site.setting.typed?.spelling;
  if (isOption(spelling)) {
    const message = `no adapter knows this option of ${uses[0]?.request.dialect.name ?? "the library"}`;
    const obstacle: Obstacle = { code: "no-adapter", message, help: spelling.advice };
    return { sends: [], presumed: [], obstacles: [obstacle] };
  }
  const obstacles: Obstacle[] = [];
  const carriers = [...site.sends].filter(([send, route]) => !isRefusedAt(send, route));
  const reached = (carriers.length ? carriers : [...site.sends]).flatMap(([send, { steps }]) => {
    const own = uses.filter(({ request }) => request.send === send);
    const unconfirmed = own.find(({ request }) => request.dialect.unconfirmed)?.request.dialect;
    const path = steps.findLast(({ node }) => node === send.root)?.path ?? [{}];
    const [first, deeper] = path;
    const isRenamed =
      typeof first === "string" && !deeper && isSerialisedAs(first, "thinking", send.node);
    const isMisplaced = !own.length && !isRenamed && path.every((key) => typeof key === "string");
    // A route that is lost may come to this send too, with another model.
    if (own.length && !own.some(needsChange) && !site.escapes.length) return [];
    if (leavesModelBehind(send, steps)) {
      obstacles.push({ code: "no-adapter", message: NO_MODEL, at: send.node });
      return [];
    }
    if (!unconfirmed && !isMisplaced) return [send];
    const message =
      unconfirmed?.unconfirmed ?? `${send.dialects[0].name} is not known to take it there`;
    obstacles.push({ code: "spelling-unconfirmed", message, at: send.node });
    return [];
  });

  // No send settles what a library may send, or middleware makes.
  const isWorthSearching = isLost(site) && !lostObstacles(site, [], run).length;
  const found = isWorthSearching ? presumedSends(site, run) : { presumed: [], unread: [] };
  const candidates = found.presumed.map(({ send }) => send);
  const presumed = missesOwnSend(site, candidates) ? [] : candidates;
  if (isLost(site)) obstacles.push(...lostObstacles(site, found.unread, run));
  const unknown = presumed.length && !obstacles.length ? unknownSendOf(site) : undefined;
  if (unknown) {
    const message = `${shownName(unknown)} may send it too, where no adapter is known to fit`;
    obstacles.push({ code: "handed-to-library", message, at: unknown });
  }
  if (presumed.length) obstacles.push(...fallbacksBeside(site, run));
  const sends = [...reached, ...presumed];
  const [layer] = sends.length && site.escapes.length ? modulesOn(site).flatMap(blindLayersIn) : [];
  if (layer) obstacles.push({ code: "no-adapter", message: SHARED_LAYER, at: layer });
  if (sends.length || obstacles.length) return { sends, presumed, obstacles };

  const wasAdapted = !site.escapes.length && site.flow.routes.some(passesAdapter);
  const returned = wasAdapted || mayHaveUnknownSend(site, run) ? [] : returnedRequests(site, run);
  // No rule judges a returned request, so a read that has no fix must hold the site back.
  obstacles.push(...returned.flatMap((send) => unfixableReads(send, run)));
  if (returned.length || wasAdapted) return { sends: returned, presumed, obstacles };
  const at = site.escapes[0] && lastSeen(site.escapes[0]);
  const message = at ? "it gets out of view before any send" : "no send is in reach";
  return { sends, presumed, obstacles: [{ code: "no-send", message, at }] };
}

/** The same for any setting, manual or not. */
export const adaptationOfSetting = memo((run: Run) =>
  memo((setting: Setting): Adaptation => {
    const site = siteOf(setting, run.policy.catalogue);
    const uses = site.requests.map((request) => ({ request, models: modelsOf(request, run) }));
    return adaptationOf(site, uses, run);
  }),
);
