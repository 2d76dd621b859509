/** Resolves the model of a request to a set of ids, closed or open. */

import type { Expression, Node } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { bindingAt } from "../../analysis/names/bindings.js";
import {
  argumentFor,
  bindingCalling,
  functionOf,
  outsideUsesOf,
  targetOf,
} from "../../analysis/names/calls.js";
import { type Context, NOWHERE, warily } from "../../analysis/context.js";
import type { Placed } from "../../analysis/evaluate/identity.js";
import { limitedTo, withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { moduleOf } from "../../analysis/names/program.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import { laterModelsOf } from "../sends/later-models.js";
import { modelsOfSteps } from "../sends/model-objects.js";
import { idFromKey, idsFromUrl, oldIdOfRow } from "./clues.js";
import { sdkConstant, spelledIds } from "./spelling.js";
import { optionDefaults, valuesGiven } from "./options.js";
import { isWrittenAside } from "../../analysis/ownership.js";
import type { Run } from "../run.js";
import { modelOfChain } from "../sends/chains.js";
import { likelyIds } from "./likely.js";
import { narrow } from "./narrowing.js";
import { isExportedAgain } from "../../analysis/names/overrides.js";
import { type Request, isWritten, modelSources, written } from "../requests/request.js";
import { valuesAt } from "../requests/values.js";
import { type Source, isNothing, trace } from "../../analysis/backward/trace.js";
import { traceBinding } from "../../analysis/backward/bindings.js";
import { declaredShapes, isRuledOut } from "../../analysis/names/types.js";

export interface ModelId {
  id: string;
  /** Where the whole id is written, if in one place. */
  source?: Source;
  /** The settings file that gives it, where no code does. */
  file?: string;
  /** The code never names it: it only passes a test of the model. */
  implied?: boolean;
}

export interface ModelSet {
  ids: ModelId[];
  /** Ids that are not in view are possible too. */
  open: boolean;
  /** Other code of the project may set the model, and its ids were not followed. */
  contested?: boolean;
  /** Everywhere that the model may come from. */
  sources: Source[];
}

/** The set is open with them or without, so they are worth little work. */
const guessing = limitedTo(2000);

const PROVIDER = /anthropic|bedrock|vertex|gateway|openrouter|claude/i;

/** The id that a call such as `anthropic(id)` makes a model object from. */
function idArgument(node: Node, { dialect }: Request): Expression | undefined {
  if (node.kind !== "call" || !dialect.modelObjectKey) return undefined;
  const made = trace(node.callee, [], NOWHERE).map(({ node: maker }) => dottedName(maker));
  const [first] = plainArguments(node);
  const provides = [dottedName(node.callee), ...made].some((name) => PROVIDER.test(name));
  return first && provides && !targetOf(node) && unwrap(first).kind !== "record"
    ? first
    : undefined;
}

/** The expressions that hold the model's id, as the request writes them. */
export function modelExpressions(request: Request): Placed[] {
  return modelSources(request)
    .filter(isWritten)
    .map(({ node, context }) => {
      // Only a provider's model object can stand between the key and the id.
      const [only, ...more] = request.dialect.modelObjectKey
        ? trace(node as Expression, [], context)
        : [];
      const id =
        only && !more.length && !only.rest.length ? idArgument(only.node, request) : undefined;
      return id && only
        ? { node: id, context: only.context }
        : { node: node as Expression, context };
    });
}

const LONGEST_ID = 120;

class Resolver {
  readonly set: ModelSet = { ids: [], open: false, sources: [] };
  readonly #seen = new Set<Node>();

  constructor(
    readonly request: Request,
    readonly catalogue: Catalogue,
  ) {}

  add(source: Source): void {
    const { state, node, context } = source;
    if (isNothing(source)) return;
    this.set.sources.push(source);

    if (state === "unknown") return this.#addUnknown(source);
    const values = spelledIds(node as Expression, context);
    if (!values) this.set.open = true;
    for (const id of values ?? [])
      this.set.ids.push({ id, source: node.kind === "literal" ? source : undefined });
  }

  addAll(expression: Expression, context: Context, path: Source["rest"] = []): void {
    for (const source of trace(expression, path, context)) this.add(source);
  }

  #addUnknown(source: Source): void {
    const { node, rest, context } = source;
    const constant = sdkConstant(source);
    if (constant) return void this.set.ids.push({ id: constant, source });
    const id = rest.length ? undefined : idArgument(node, this.request);
    if (id) return this.addAll(id, context);

    const shapes = declaredShapes(source)?.filter(
      (shape) => shape.kind !== "literal" || (shape.value ?? null) !== null,
    );
    const literals =
      shapes?.flatMap((shape) =>
        shape.kind === "literal" && typeof shape.value === "string" ? [shape.value] : [],
      ) ?? [];
    this.set.ids.push(...literals.map((literal) => ({ id: literal })));
    if (literals.length && literals.length === shapes?.length)
      return this.#addOutsideCallers(source);
    this.set.open = true;
    this.#addDefaults(source);
    // A settings class that is named as the type holds the default.
    for (const shape of rest.length && !this.#seen.has(node) ? (shapes ?? []) : []) {
      const owner = shape.kind === "named" ? bindingAt(shape.node, shape.name) : undefined;
      this.#seen.add(node);
      const defaults = owner?.definitions.length
        ? traceBinding(owner, node, { path: rest, context: NOWHERE, trail: [] })
        : [];
      for (const one of defaults)
        if (one.state === "value" || one.node.kind === "call") this.add(one);
    }
  }

  /** A caller in another file may have cast any string to the parameter's type. */
  #addOutsideCallers({ node, rest }: Source): void {
    if (node.kind !== "parameter" || this.#seen.has(node)) return;
    this.#seen.add(node);
    const name = bindingCalling(functionOf(node));
    for (const { parent: call } of name ? outsideUsesOf(name).nodes : []) {
      const given = call?.kind === "call" ? argumentFor(node, call) : "none";
      if (typeof given === "object")
        this.addAll(given.value, NOWHERE, given.key ? [given.key, ...rest] : rest);
    }
  }

  /** `getenv("MODEL", default)`, an option and their kin: a Claude id given there may be the result. */
  #addDefaults(unknown: Source): void {
    const { node, context } = unknown;
    const given = node.kind === "call" ? valuesGiven(node) : [];
    const defaults = given.flatMap((value) => trace(value, [], context));
    for (const source of [...defaults, ...optionDefaults(unknown)]) {
      const id = source.node.kind === "literal" ? source.node.value : undefined;
      if (typeof id !== "string" || id.length >= LONGEST_ID || /\s/.test(id)) continue;
      if (this.catalogue.identify(id).kind === "claude") this.set.ids.push({ id, source });
    }
  }
}

/** A body with no model and no messages shares only its HTTP layer with Claude's requests. */
function isOtherBody(request: Request, models: Source[]): boolean {
  const isAbsent = ({ state }: Source): boolean => state === "absent";
  const keys = ["messages", "thinking"];
  return (
    request.dialect.adapter === "body" &&
    models.every(isAbsent) &&
    keys.every((key) => written(request, [key]).every(isAbsent))
  );
}

/** Whether other code may change the model, or anything that chooses it. */
function isChangedElsewhere(request: Request): boolean {
  const ends = (context: Context): Node[] =>
    modelSources({ ...request, context })
      .flatMap((one) => (isWritten(one) ? valuesAt(one) : [one]))
      .flatMap((one) => {
        const id = one.state === "unknown" && idArgument(one.node, request);
        return id ? trace(id, [], one.context) : [one];
      })
      .map(({ node }) => node);
  const seen = new Set(ends(request.context));
  return ends(warily(request.context)).some((node) => !seen.has(node));
}

const STEPS_FOR_FALLBACKS = 2000;

/** The Claude ids that the library tries when the request's own model fails. */
function fallbacksOf({ dialect, root, context }: Request): Source[] {
  return (dialect.doubts ?? [])
    .flatMap(({ modelsAt = [] }) => modelsAt)
    .filter((path) => moduleOf(root).text.includes(path.at(-1) ?? ""))
    .flatMap((path) => [path, [...path, ANY_ITEM], [...path, ANY_ITEM, "model"]])
    .flatMap((path) => trace(root, path, context))
    .filter(
      ({ state, node }) =>
        state === "value" && node.kind === "literal" && /claude-/.test(`${node.value}`),
    );
}

/** `closes` asks for the costly search for tests that close an open set; a `run`, for its likely ids. */
export function modelSetOf(
  request: Request,
  catalogue: Catalogue,
  { closes = false, run }: { closes?: boolean; run?: Run } = {},
): ModelSet {
  const resolver = new Resolver(request, catalogue);
  const sources = modelSources(request);
  for (const source of sources) {
    if (isWritten(source)) resolver.addAll(source.node as Expression, source.context);
    else if (!isRuledOut(source)) resolver.add(source);
  }
  const { set } = resolver;
  const { send, dialect } = request;
  for (const step of dialect.adapter === "ai-sdk"
    ? modelsOfSteps(request.root, request.context)
    : [])
    if (isWritten(step)) resolver.addAll(step.node as Expression, step.context);
  // They have steps of their own, so that the search cannot cost the request its own model.
  const fallbacks = withFreshFuel(() =>
    withinSteps(STEPS_FOR_FALLBACKS, () => fallbacksOf(request)),
  );
  for (const fallback of fallbacks ?? []) resolver.add(fallback);
  const later =
    send && withFreshFuel(() => withinSteps(STEPS_FOR_FALLBACKS, () => laterModelsOf(send)));
  for (const { value } of later ?? []) if (value) resolver.addAll(value, NOWHERE);
  if (send?.call && dialect.defaultsFrom && !sources.some(isWritten)) {
    const usual = modelOfChain(send.call, dialect.defaultsFrom, true);
    if (usual) resolver.addAll(usual, NOWHERE);
    set.open = true;
  }
  // It takes a search, and tells nothing more of an open set unless a model is assumed.
  const mayMatter = !set.open || run?.policy.assumeModel !== undefined;
  set.contested =
    mayMatter &&
    (set.sources.some((source) => isExportedAgain(source.node) || isWrittenAside(source)) ||
      isChangedElsewhere(request));
  set.open ||= set.contested;
  if (isOtherBody(request, sources)) return { ids: [], open: false, sources: [] };
  const row =
    !request.send && (set.open || !set.ids.length) ? oldIdOfRow(request, catalogue) : undefined;
  if (row) return { ids: [row], open: false, sources: [] };
  if (!sources.some(isWritten)) {
    const fromKey = idFromKey(request, catalogue);
    const ids = fromKey ? [fromKey] : idsFromUrl(request);
    if (ids.length) return { ids, open: false, sources: [] };
  }
  if (run && set.open) {
    const find = (): ModelId[] => likelyIds(set.sources, set.ids.length > 0, request.root, run);
    const likely = guessing(request.send ?? request, find) ?? [];
    // An id that is written twice has two sources, and a move changes both.
    const isNew = ({ id, source }: ModelId): boolean =>
      !set.ids.some((known) => known.id === id && (!source || known.source?.node === source.node));
    set.ids.push(...likely.filter(isNew));
  }
  return narrow(
    { ...set, open: set.open || !set.ids.length },
    request,
    modelExpressions(request),
    catalogue,
    closes,
  );
}
