/** The models of a request, after comments and `--assume-model`. */

import type { Source } from "../../analysis/backward/trace.js";
import { limitedTo } from "../../analysis/fuel.js";
import { dottedName, shownName } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import type { Node } from "../../languages/core/forms.js";
import type { Model } from "../../models/catalogue.js";
import { memo } from "../../util/memo.js";
import { type Request, isWritten, modelSources, written } from "../requests/request.js";
import { keyNodeOf } from "../requests/values.js";
import type { Run } from "../run.js";
import { type ModelId, type ModelSet, modelSetOf } from "./model-set.js";

export interface Member extends ModelId {
  /** Absent for another vendor's id, and for one that could be anything. */
  model?: Model;
  opaque: boolean;
}

export interface Models {
  members: Member[];
  /** Ids that are not known, or not known to be any one model, are possible too. */
  open: boolean;
  origin: string;
  /** Everywhere that the model may come from. */
  sources: Source[];
  /** It has the id of `--assume-model`, which comes from outside and which no move changes. */
  isAssumed?: boolean;
}

export type ClaudeMember = Member & { model: Model };

export const claudeMembers = (members: Member[]): ClaudeMember[] =>
  members.filter((member): member is ClaudeMember => member.model !== undefined);

export const takesAdaptive = ({ model }: Member): boolean => model?.adaptive === "ok";

/** An id that could stand for any model is given the benefit of the doubt. */
export const mayTakeAdaptive = (member: Member): boolean => takesAdaptive(member) || member.opaque;

export const membersOf = (uses: { models: Models }[]): Member[] =>
  uses.flatMap(({ models }) => models.members);

function describeSource(source: Source, run: Run): string {
  const { state, node, trail } = source;
  if (state === "unknown") {
    const read = trail.find((step) => /(^|\.)(env|environ|getenv|ENV)\b/i.test(dottedName(step)));
    if (read) return `the environment (${run.locate(read)})`;
    const last = [...trail, node].findLast((step) =>
      /model(_?(id|name))?$/i.test(dottedName(step)),
    );
    if (node.kind === "parameter" && !source.rest.length)
      return `a parameter (${run.locate(node)})`;
    if (bindingOf(node)?.field) return `the field ${bindingOf(node)?.name}`;
    return `${shownName(last ?? node) || "a value"} (${run.locate(last ?? node)})`;
  }
  const name = trail.findLast((step) => bindingOf(step) && step.kind !== "import");
  return name ? `${bindingOf(name)?.name} (${run.locate(node)})` : "the request itself";
}

function originOf({ sources: all, ids, open }: ModelSet, run: Run): string {
  const named = ids.flatMap(({ source }) => source ?? []);
  const sources = open || !named.length ? all : named;
  // One place to look at says more than a list. What leaves the set open matters most.
  const first = sources.find(({ state }) => state === "unknown") ?? sources[0];
  if (!first) return ids.length ? "the key, the URL or a condition" : "nowhere in view";
  const origin = describeSource(first, run);
  const isOnly = sources.every((source) => describeSource(source, run) === origin);
  return isOnly ? origin : `${origin} and elsewhere`;
}

/** Where no edit hangs on the models, they are worth less work. */
const linting = limitedTo(12_000);
/** Past this a site's model counts as chosen at run time, which the adapter can still settle. */
const editing = limitedTo(40_000);

/** The keys at which a comment speaks of the request. */
export function commentPlaces(request: Request): Node[] {
  const sources = [...written(request, request.dialect.thinking), ...modelSources(request)];
  return sources.filter(isWritten).map(keyNodeOf);
}

function setOf(request: Request, run: Run, site?: Node): ModelSet & { stated?: true } {
  const { catalogue } = run.policy;
  const places = [...(site ? [site] : []), ...commentPlaces(request)];
  const stated = places.map((place) => run.statedModels(place)).find(Boolean);
  if (stated) return { ids: stated.map((id) => ({ id })), open: false, sources: [], stated: true };
  const find = (): ModelSet => modelSetOf(request, catalogue, { closes: !!site, run });
  const set = site ? editing(site, find) : linting(request.send ?? request, find);
  return set ?? { ids: [], open: true, contested: !!site, sources: [] };
}

/** `site` is the place of a manual setting that the request carries, which may need an edit. */
export function resolveModels(request: Request, run: Run, site?: Node): Models {
  const { catalogue, assumeModel } = run.policy;
  const { foreign } = request.dialect;
  const identified = (known: ModelId): Member => {
    const identity = foreign ? ({ kind: "foreign" } as const) : catalogue.identify(known.id);
    const model = identity.kind === "claude" ? identity.model : undefined;
    return { ...known, model, opaque: identity.kind === "opaque" };
  };
  const set = setOf(request, run, site);
  const { sources } = set;
  const moved = (set.open || set.stated ? run.movedIds(request) : []).filter(
    (id) => !set.ids.some((one) => one.id === id),
  );
  const members = [...set.ids, ...moved.map((id) => ({ id }))].map(identified);
  const open = (set.open || members.some(({ opaque }) => opaque)) && !foreign;
  const origin = set.stated ? "a comment" : originOf(set, run);
  if (!open || assumeModel === undefined) return { members, open, origin, sources };
  const assumed = [...members.filter(({ opaque }) => !opaque), identified({ id: assumeModel })];
  // The assumption is about what comes from outside the project.
  return {
    members: assumed,
    open: !!set.contested,
    origin: `${origin}, as assumed`,
    sources,
    isAssumed: true,
  };
}

const resolved = memo((run: Run) => memo((request: Request) => resolveModels(request, run)));

export const modelsOf = (request: Request, run: Run): Models => resolved(run)(request);

/** What a request needs: nothing, the adaptive form, or a choice between the two at run time. */
type Need = "nothing" | "rewrite" | "guard";

export function needOf({ members, open }: Pick<Models, "members" | "open">): Need {
  if (open) return "guard";
  if (!members.some(takesAdaptive)) return "nothing";
  return members.every(takesAdaptive) ? "rewrite" : "guard";
}

export function needOfAll(uses: { models: Models }[]): Need {
  return needOf({ members: membersOf(uses), open: uses.some(({ models }) => models.open) });
}

/** A test of the model may close the set where the request is built, though any model comes to that test. */
export const isOpenBeforeTests = ({ open, sources }: Models): boolean =>
  open || sources.some(({ state }) => state === "unknown");
