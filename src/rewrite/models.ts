/** The models of a request, after comments, `--assume-model` and `--target-model`. */

import type { Node } from "../languages/core/forms.js";
import type { Catalogue, Model } from "../models/catalogue.js";
import { retarget } from "../models/target.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { withinSteps } from "../analysis/fuel.js";
import { dottedName } from "../analysis/idioms.js";
import { type ModelId, type ModelSet, modelsOf } from "../scanner/models/model-set.js";
import { moduleOf } from "../analysis/names/program.js";
import type { Request } from "../scanner/requests.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Source } from "../analysis/backward/trace.js";
import type { Run } from "../engine/rule.js";

export interface Member extends ModelId {
  /** Absent for another vendor's id, and for one that could be anything. */
  model?: Model;
  opaque: boolean;
  /** The id that `--target-model` replaces with this one. */
  movedFrom?: Member;
}

export interface Models {
  members: Member[];
  /** Ids that are not known, or not known to be any one model, are possible too. */
  open: boolean;
  origin: string;
  /** The files through which the model was resolved. */
  files: string[];
  /** Why `--target-model` cannot move it. */
  refusal?: string;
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
  const names = trail.map((step) => dottedName(step)).filter(Boolean);
  if (state === "unknown") {
    if (names.some((name) => /(^|\.)(env|environ|getenv|ENV)\b/i.test(name)))
      return "an environment variable";
    if (node.kind === "parameter") return `a parameter (${run.locate(node)})`;
    if (bindingOf(node)?.field) return `the field ${bindingOf(node)?.name}`;
    return `${names[0] ?? (dottedName(node) || "a value")} (${run.locate(trail[0] ?? node)})`;
  }
  const name = trail.findLast((step) => bindingOf(step) && step.kind !== "import");
  return name ? `${bindingOf(name)?.name} (${run.locate(node)})` : "the request itself";
}

function originOf({ sources, ids }: ModelSet, run: Run): string {
  const origins = [...new Set(sources.map((source) => describeSource(source, run)))];
  if (!origins.length) return ids.length ? "the key, the URL or a condition" : "nowhere in view";
  return origins.slice(0, 3).join(", ") + (origins.length > 3 ? " and elsewhere" : "");
}

/** Where no edit hangs on the models, they are worth less work. */
const STEPS_FOR_LINT = 2000;

function modelSetOf(request: Request, closes: boolean, catalogue: Catalogue): ModelSet {
  if (closes) return modelsOf(request, catalogue, true);
  const set = withinSteps(STEPS_FOR_LINT, () => modelsOf(request, catalogue));
  return set ?? { ids: [], open: true, sources: [] };
}

/** `closes` is for a request that may need an edit. */
export function resolveModels(
  site: ScannedSite,
  request: Request,
  closes: boolean,
  run: Run,
): Models {
  const { catalogue, assumeModel } = run.policy;
  const identified = (known: ModelId): Member => {
    const identity = catalogue.identify(known.id);
    const model =
      identity.kind === "claude" && !request.dialect.foreign ? identity.model : undefined;
    return { ...known, model, opaque: identity.kind === "opaque" && !request.dialect.foreign };
  };
  const stated = run.statedModels(site);
  const set = stated
    ? { ids: stated.map((id) => ({ id })), open: false, sources: [] }
    : modelSetOf(request, closes, catalogue);
  const nodes = set.sources.flatMap(({ node, trail }): Node[] => [node, ...trail]);
  const files = [...new Set(nodes.map((node) => moduleOf(node).path))];
  const members = set.ids.map(identified);
  const open = (set.open || members.some(({ opaque }) => opaque)) && !request.dialect.foreign;
  const origin = stated ? "a comment" : originOf(set, run);
  if (!open || assumeModel === undefined) return { members, open, origin, files };
  const assumed = [...members.filter(({ opaque }) => !opaque), identified({ id: assumeModel })];
  return { members: assumed, open: false, origin: `${origin}, with --assume-model`, files };
}

/** The models as `--target-model` would leave them. */
export function movedModels(models: Models, { policy: { targets, catalogue } }: Run): Models {
  if (!targets) return models;
  let refusal: string | undefined;
  const members = models.members.map((member): Member => {
    const moved = member.model && retarget(member.id, targets, catalogue);
    if (moved && "refused" in moved) refusal = moved.refused;
    if (!moved || !("id" in moved)) return member;
    const identity = catalogue.identify(moved.id);
    return identity.kind === "claude"
      ? { ...member, id: moved.id, model: identity.model, movedFrom: member }
      : member;
  });
  return { ...models, members, refusal };
}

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
