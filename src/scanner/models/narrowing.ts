/** Narrows a set of models by the conditions on the way to the request. */

import type { Context } from "../../analysis/context.js";
import type { Condition } from "../../analysis/control.js";
import { dependsOn, identitiesOf, inputsOf } from "../../analysis/evaluate/dependence.js";
import { allHold, constantsOf } from "../../analysis/evaluate/evaluate.js";
import { type Placed, identityOf } from "../../analysis/evaluate/identity.js";
import { conditionsOn, framesOn, stepsInForce } from "../../analysis/forward/route.js";
import { limitedTo, withinSteps } from "../../analysis/fuel.js";
import type { Catalogue } from "../../models/catalogue.js";
import { memo } from "../../util/memo.js";
import type { Request } from "../requests/request.js";
import type { ModelId, ModelSet } from "./model-set.js";

/** Ids of no model in the map, which stand for all the others that a test may let through. */
const STRANGERS = ["glm-4.6", "glm-4-6", "glm-5", "gpt-5", "deployment"];
const FUTURE = ["claude-opus-9", "claude-sonnet-9-1", "claude-haiku-9-1"];

/** For trying a test on every model. */
export const STEPS_TO_PROBE = 15_000;
const probing = limitedTo(STEPS_TO_PROBE);

const suppositions = memo((_: Context) => new Map<string, Context>());

/** A context in which the expressions hold this id. */
export function supposing(context: Context, subjects: Placed[], id: string): Context {
  const keys = identitiesOf(subjects);
  const name = [id, ...keys].join("\n");
  const known = suppositions(context).get(name) ?? {
    ...context,
    supposed: new Map(keys.map((key) => [key, id])),
  };
  suppositions(context).set(name, known);
  return known;
}

/** The strings that a test compares with, in its own text, its tables and its helpers. */
function stringsIn({ test }: Condition, context: Context): string[] {
  return inputsOf(test, context).flatMap(({ node }) =>
    node.kind === "literal" && typeof node.value === "string" && node.parent?.kind !== "access"
      ? [node.value]
      : [],
  );
}

/** With `closes`, tests that let only one kind of model through make an open set closed. */
export function narrow(
  set: ModelSet,
  request: Request,
  subjects: Placed[],
  catalogue: Catalogue,
  closes: boolean,
): ModelSet {
  const chosen = chosenKey(request, subjects);
  if (chosen !== undefined) return { ...set, ids: [{ id: chosen }], open: false };
  const { steps } = request.route;
  if ((!set.ids.length && !closes) || stepsInForce(steps) !== steps) return set;
  const context = framesOn(request.route);
  // A test of one of several expressions says nothing of the others.
  const live = conditionsOn(request.route).filter(
    ({ test }) => subjects.length > 0 && subjects.every((one) => dependsOn(test, [one], context)),
  );
  if (!live.length) return set;
  const passes = (id: string, tests: Condition[]): boolean =>
    allHold(tests, supposing(context, subjects, id)) !== false;

  const passing = probing(request.send ?? request, () =>
    set.ids.filter(({ id }) => passes(id, live)),
  );
  if (!passing) return set;
  const narrowed = { ...set, ids: passing };
  if (!set.open || !closes || STRANGERS.some((id) => passes(id, live))) return narrowed;
  const decisive = live.filter((one) => !STRANGERS.every((id) => passes(id, [one])));
  const named = [...new Set(decisive.flatMap((one) => stringsIn(one, context)))];
  const ids = withinSteps(STEPS_TO_PROBE, () =>
    idsPassing(narrowed.ids, named, (id) => passes(id, decisive), catalogue),
  );
  return ids ? { ...set, ids, open: false } : narrowed;
}

/** All the ids that a test lets through, if they are all of one kind or it names each of them. */
function idsPassing(
  known: ModelId[],
  named: string[],
  passes: (id: string) => boolean,
  catalogue: Catalogue,
): ModelId[] | undefined {
  const [whole, partial] = [[] as string[], [] as string[]];
  for (const id of named.filter(passes))
    (catalogue.identify(id).kind === "opaque" ? partial : whole).push(id);
  const byEquality = whole.length > 0 && !whole.some((id) => passes(`${id}-x`));
  const takesAdaptive = (id: string): boolean => {
    const identity = catalogue.identify(id);
    return identity.kind === "claude" && identity.model.adaptive === "ok";
  };
  const kinds = new Set(
    [...known.map(({ id }) => id), ...whole, ...FUTURE.filter(passes)].map(takesAdaptive),
  );
  const implied: string[] = [];
  for (const model of catalogue.models) {
    if (kinds.size > 1 && !byEquality) return undefined;
    const id = catalogue.spellings(model).find(passes);
    if (id === undefined) continue;
    kinds.add(takesAdaptive(id));
    implied.push(id);
  }
  // A part of an id, such as "3-7", says nothing more once whole ids have passed.
  const written = implied.length ? whole : [...whole, ...partial];
  if (kinds.size > 1 && !byEquality) return undefined;
  const ids = new Map<string, ModelId>(implied.map((id) => [id, { id, implied: true }]));
  for (const one of [
    ...written.map((id) => ({ id, implied: !byEquality && implied.length > 0 })),
    ...known,
  ])
    ids.set(one.id, one);
  return ids.size ? [...ids.values()] : undefined;
}

/** In `TABLE[model]`, an entry is only ever used with the model that is its key. */
function chosenKey({ route, context }: Request, subjects: Placed[]): string | undefined {
  const wanted = new Set(subjects.map(({ node, context: own }) => identityOf(node, own)));
  return route.steps.find(({ chosenBy }) => {
    const fixed = chosenBy && constantsOf(chosenBy.subject, context)?.length === 1;
    return (
      chosenBy && !fixed && wanted.size === 1 && wanted.has(identityOf(chosenBy.subject, context))
    );
  })?.chosenBy?.key;
}
