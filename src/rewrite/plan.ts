/** Gives each site the smallest edit that is certainly right: none, a rewrite, a branch, the adapter. */

import { identityOf } from "../analysis/evaluate/identity.js";
import { causeOfFailure, refuel, unlessTangled } from "../analysis/fuel.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { parameterName } from "../analysis/names/calls.js";
import { homeOf, moduleOf } from "../analysis/names/program.js";
import { packageOf } from "../analysis/places.js";
import { partsOfCode } from "../edits/code-parts.js";
import type { Node } from "../languages/core/forms.js";
import { type GuardVerdict, judgeGuard } from "../scanner/guards/index.js";
import { modelExpressions } from "../scanner/models/model-set.js";
import {
  type Models,
  isOpenBeforeTests,
  membersOf,
  modelsOf,
  resolveModels,
} from "../scanner/models/models.js";
import { isVariable, namesRead } from "../scanner/models/settings.js";
import { type Request, isWritten, requestOf, written } from "../scanner/requests/request.js";
import { sendsOfUnseenRequests } from "../scanner/requests/unsent.js";
import type { Run } from "../scanner/run.js";
import type { Send } from "../scanner/sends/send.js";
import type { Setting } from "../scanner/sites/settings.js";
import { isLost } from "../scanner/sites/lost.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { groupBy } from "../util/group-by.js";
import { type Adaptation, adaptationOfSetting } from "./adapt.js";
import { type Assessment, type Use, verdict } from "./assessment.js";
import { needsAdapterBeside } from "./branch/neighbours.js";
import { type Situation, decide } from "./decide.js";
import { isSite, keptVerdict, mayReachNewer } from "./keep.js";
import { Declined, type Obstacle, attempt } from "./obstacle.js";

/** Edits that turned out to be unwritable: a site's in place, or the wrap of a send. */
export type Barred = ReadonlyMap<ScannedSite | Send, Obstacle>;

const NO_GUARD: GuardVerdict = { kind: "none" };
/** For a model that is too tangled to trace, which the adapter can still settle. */
const ANY_MODEL: Models = { members: [], open: true, origin: "nowhere in view", sources: [] };

/** What is known of a site before any edit is drafted. With a verdict, it needs none. */
export type Examined = Omit<Assessment, "verdict"> & Partial<Assessment>;

export function examine(site: ScannedSite, run: Run): Examined | undefined {
  const unread = (reason: string): Examined => ({
    site,
    uses: [],
    guard: NO_GUARD,
    verdict: verdict("needs-review", "not-read", reason, { rule: "not-analysed" }),
  });
  try {
    refuel(site.requests.length);
    const uses = site.requests.map((request): Use => ({
      request,
      models: unlessTangled(() => resolveModels(request, run, site.anchor)) ?? ANY_MODEL,
    }));
    refuel(site.requests.length);
    if (!isSite(site, uses, run)) return undefined;
    if (site.failure) return unread(site.failure);
    const isClosed =
      uses.length > 0 && !uses.some(({ models }) => models.open) && !mayReachNewer(site, uses, run);
    const ids = isClosed ? membersOf(uses).map(({ id }) => id) : undefined;
    const guard = judgeGuard(site, run, ids);
    refuel(site.requests.length);
    if (guard.kind === "none" || guard.kind === "stale")
      return { site, uses, guard, verdict: keptVerdict(site, uses, run) };
    const code = guard.kind === "unverified" ? "unverified-guard" : "own-guard";
    return { site, uses, guard, verdict: verdict("kept", code, guard.reason) };
  } catch (error) {
    return unread(causeOfFailure(error));
  }
}

/** Marks that two requests share when their model is one and the same at run time. */
function modelMarks(request: Request, { open, sources }: Models): unknown[] {
  if (!open) return [];
  const identities = modelExpressions(request).map(
    ({ node, context }) => `${homeOf(node).file.path}\n${identityOf(node, context)}`,
  );
  const unknown = sources.filter(({ state }) => state === "unknown");
  // Handlers that are never called by name get the same `args.model` from whatever dispatches them.
  const handed = unknown.flatMap(({ node, rest }) =>
    node.kind === "parameter" && rest.length && rest.every((key) => typeof key === "string")
      ? [[homeOf(node).file.path, parameterName(node), ...rest].join("\n")]
      : [],
  );
  // A copy that is given another model is still the site's request.
  const replaced = request.dialect.model.flatMap((path) => written(request, path, true));
  const variables = namesRead({ open, sources }).filter(isVariable);
  const marks = [
    request.send,
    bindingOf(request.root),
    ...variables.map((name) => `${packageOf(request.root)}\n${name}`),
    ...replaced.filter(isWritten).map(({ node }) => node),
    ...identities,
    ...handed,
    ...unknown.filter(({ rest }) => rest.length < 3).map(({ node }) => node),
  ];
  return [...new Set(marks)].filter(Boolean);
}

export class Plan {
  readonly assessments: Assessment[];
  readonly #bySetting: Map<Setting, Assessment>;
  readonly #byModelMark: Map<unknown, { examined: Examined }[]>;
  readonly #removed: Set<Node>;
  readonly #manualOnly: Set<Node>;
  #adapted = new Set<Send>();

  /** `requests` are all that the run judges. */
  constructor(
    readonly examined: Examined[],
    readonly requests: Request[],
    readonly barred: Barred,
    readonly run: Run,
  ) {
    const marks = examined.flatMap((one) => {
      refuel(one.uses.length);
      // The user's own test lets few models through to the budget, and all the others past it.
      const isTested = one.guard.kind !== "none" || !!one.guard.isEscaped;
      return one.uses.flatMap(({ request, models }) => {
        const open = isTested ? isOpenBeforeTests(models) : models.open;
        const found = attempt(() => modelMarks(request, { ...models, open }));
        return (found instanceof Declined ? [] : found).map((mark) => ({ mark, examined: one }));
      });
    });
    this.#byModelMark = groupBy(marks, ({ mark }) => mark);
    this.assessments = this.#settle();
    for (const one of this.assessments) this.#markPresumed(one);
    const edits = this.assessments.flatMap(({ verdict: own }) => own.edits);
    const removed = edits.flatMap((edit) => (edit.kind === "remove" ? [edit.node] : []));
    this.#removed = new Set(removed);
    this.#manualOnly = new Set(partsOfCode(edits).sources);
    this.#bySetting = new Map(this.assessments.map((one) => [one.site.setting, one]));
  }

  /** One site's need of the adapter can change what is best for another, so this goes round. */
  #settle(): Assessment[] {
    const existing = this.requests.flatMap(({ send }) => (send?.adapted ? [send] : []));
    for (;;) {
      const packages = new Set([...existing, ...this.#adapted].map(({ node }) => packageOf(node)));
      const situation: Situation = {
        run: this.run,
        barred: this.barred,
        isAdapted: (send) => this.#wraps(send),
        hasAdapter: (node) => packages.has(packageOf(node)),
        needsAdapterBeside: (one, edits) => needsAdapterBeside(one, edits, this),
      };
      const assessments = this.examined.map((one) => ({ ...one, verdict: decide(one, situation) }));
      const adapted = new Set([
        ...this.#adapted,
        ...assessments.flatMap((one) => one.verdict.adapts),
      ]);
      if (adapted.size === this.#adapted.size) return assessments;
      this.#adapted = adapted;
    }
  }

  /** A site whose route is lost has the models of the sends that are adapted for it. */
  #markPresumed(one: Assessment): void {
    const { site, verdict: own } = one;
    if (own.code !== "sends-adapted" || !isLost(site)) return;
    const marks = attempt(() => {
      refuel(site.requests.length);
      return adaptationOfSetting(this.run)(site.setting)
        .presumed.flatMap((send) => requestOf(send) ?? [])
        .flatMap((request) => modelMarks(request, modelsOf(request, this.run)));
    });
    for (const mark of marks instanceof Declined ? [] : marks)
      this.#byModelMark.set(mark, [...(this.#byModelMark.get(mark) ?? []), { examined: one }]);
  }

  #wraps(send: Send): boolean {
    return send.adapted || this.#adapted.has(send);
  }

  /** Adds the sends that rules put through the adapter. */
  alsoAdapt(sends: Send[]): void {
    for (const send of sends) this.#adapted.add(send);
  }

  /** What it takes for the request to go through the adapter. */
  adaptationOf(request: Request): Adaptation {
    const { send, carries } = request;
    if (request.isLost && !send) {
      const sends = sendsOfUnseenRequests(moduleOf(request.root));
      return { sends, presumed: sends, obstacles: [] };
    }
    if (send || !carries) return { sends: send ? [send] : [], presumed: [], obstacles: [] };
    return adaptationOfSetting(this.run)(carries.setting);
  }

  /** Whether it goes through the adapter once the sites' edits are made. */
  isAdapted(request: Request): boolean {
    if (request.send) return this.#wraps(request.send);
    const own = this.assessmentOf(request.carries?.setting)?.verdict;
    if (own) return own.code === "sends-adapted";
    const { sends, obstacles } = this.adaptationOf(request);
    const isPlaced = !!request.carries || sends.length > 0;
    return isPlaced && !obstacles.length && sends.every((send) => this.#wraps(send));
  }

  /** Whether a site's edit takes the node out of the request in that form. A branch leaves it to the manual one. */
  takesOut(node: Node, form: "manual" | "adaptive"): boolean {
    return this.#manualOnly.has(node) ? form === "adaptive" : this.#removed.has(node);
  }

  assessmentOf(setting: Setting | undefined): Assessment | undefined {
    return setting && this.#bySetting.get(setting);
  }

  /** The sites that were not followed to this send, and that it is adapted for. */
  sitesPresumedAt(send: Send): Assessment[] {
    return this.assessments.filter(
      ({ site, verdict }) =>
        (verdict.adapts.includes(send) || verdict.code === "sends-adapted") &&
        adaptationOfSetting(this.run)(site.setting).presumed.includes(send),
    );
  }

  /** The sites whose model, which is chosen at run time, is this request's too. */
  sitesSharingModel(request: Request): Examined[] {
    if (!this.#byModelMark.size) return [];
    const marks = modelMarks(request, modelsOf(request, this.run));
    const found = marks.flatMap((mark) => this.#byModelMark.get(mark) ?? []);
    return [...new Set(found.map(({ examined }) => examined))];
  }
}
