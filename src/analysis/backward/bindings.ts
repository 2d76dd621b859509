/** The part of tracing that goes through variables, parameters, fields and imports. */

import type {
  Call,
  Constant,
  FunctionForm,
  Node,
  Parameter,
  Variable,
} from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import { type Context, NOWHERE, entering, framesOf, leaving, localIn } from "../context.js";
import { conditionsOf } from "../control.js";
import { allHold, canRun, evidentConstants } from "../evaluate/evaluate.js";
import { indirectCallersOf } from "../forward/callers.js";
import { type Binding, type Definition, bindingOf, isSealed } from "../names/bindings.js";
import {
  argumentFor,
  callersOf,
  distantCallersOf,
  functionOf,
  likelyCallersOf,
  listCalling,
  parameterName,
} from "../names/calls.js";
import { type Imported, memberOfModule, resolveImport, starImported } from "../names/imports.js";
import { sharedBindingOf } from "../names/namespaces.js";
import { isChanged } from "../names/overrides.js";
import { inheritedBindingOf } from "../names/relatives.js";
import { superCallsOf } from "../names/relatives.js";
import { ANY_ITEM, isSameKey } from "../paths.js";
import { followMember } from "./calls.js";
import { visitReaching } from "./reaching.js";
import { followMerged, mayLackKey, withKey } from "./records.js";
import { type Query, type Source, ending, follow, isNothing, passing } from "./trace.js";
import type { Write } from "./writes.js";

export function traceBinding(binding: Binding, use: Node, query: Query): Source[] {
  const { context, path } = query;
  const byWrite = new Map<Write, Source[]>();
  const isSure = (node: Node): boolean =>
    context.running.has(node) ||
    (node.kind === "block" &&
      context.facts.size > 0 &&
      allHold(conditionsOf(node), context) === true);
  visitReaching(
    binding,
    path,
    use,
    { running: { has: isSure }, localOnly: context.localOnly },
    (write, isFromEarlierPass) => {
      // What is known of this pass of a loop, or this call, says nothing about the one before.
      const own = isFromEarlierPass ? forgetting(context, binding) : context;
      const inner = write.through.reduce<Context>(
        (outer, { callee, call }) => entering(outer, callee, call),
        own,
      );
      const sole = write.kind === "define" && binding.definitions.length === 1;
      if (!sole && !(canRun(write.at, own) && canRun(write.node, inner))) return false;
      const { sources, hides } = traceWrite(write, {
        ...passing(write.node, query),
        context: inner,
      });
      // What any pass may have written includes what this one has.
      byWrite.set(write, sources);
      return hides && !(query.exhaustive && write.kind !== "define" && write.kind !== "delete");
    },
  );
  const found = [...byWrite.values()].flat();
  const [first] = binding.definitions;
  if (first) {
    if (context.wary && isChanged(binding)) found.push(...ending("unknown", first, query));
    return isSealed(binding) && found.length ? found : [...found, ...ending("unknown", use, query)];
  }
  if (binding.scope.kind === "class") {
    return [
      ...found,
      ...followMember(binding.scope, use, { ...query, path: [binding.name, ...path] }),
    ];
  }
  if (context.localOnly) return [...found, ...ending("unknown", use, query)];
  const shared = sharedBindingOf(use) ?? inheritedBindingOf(use);
  const imported: Imported | undefined = shared
    ? { kind: "binding", binding: shared }
    : starImported(binding);
  return [...found, ...traceImported(imported, use, query)];
}

function forgetting(context: Context, { scope }: Binding): Context {
  const isOfThisCall = [...context.frames.keys()].some((callee) => isWithin(scope, callee));
  const rest = isOfThisCall ? framesOf(context) : NOWHERE;
  return context.localOnly ? localIn(rest) : rest;
}

function traceWrite(write: Write, query: Query): { sources: Source[]; hides: boolean } {
  const { kind, node, values } = write;
  const nothing = { sources: [], hides: false };
  if (kind === "define")
    return { sources: traceDefinition(node as Definition, query), hides: true };
  if (write.path.length > query.path.length) return nothing;
  if (kind === "reorder") {
    const position = query.path[write.path.length - 1];
    const isFixed = typeof position === "string" && /^-?\d+$/.test(position);
    return isFixed ? { sources: ending("unknown", node, query), hides: false } : nothing;
  }

  const among = write.path.map((key) =>
    typeof key !== "string" && key.subject
      ? evidentConstants(key.subject, query.context)
      : undefined,
  );
  const isOtherKey = (keys: Constant[] | undefined, at: number): boolean =>
    typeof query.path[at] === "string" &&
    !!keys?.every((key) => !isSameKey(String(key), query.path[at]));
  if (among.some(isOtherKey)) return nothing;
  const exact = write.path.every((key, at) => isSameKey(key, query.path[at]));
  const below = { ...query, path: query.path.slice(write.path.length) };
  const byName = write.path.some(
    (key, at) =>
      typeof key !== "string" &&
      typeof query.path[at] === "string" &&
      key !== ANY_ITEM &&
      !among[at],
  );
  if (kind === "delete") {
    if (!exact) return nothing;
    const path = query.path.slice(Math.max(0, write.path.length - 1));
    return { sources: ending("absent", node, { ...query, path }), hides: true };
  }
  if (byName) return { sources: ending("unknown", node, query), hides: false };
  if (kind === "unknown") return { sources: ending("unknown", node, below), hides: false };
  if (kind !== "merge") {
    return {
      sources: values.flatMap((value) => follow(value, below)),
      hides: exact && kind === "set",
    };
  }
  if (!below.path.length) return nothing;
  const sources = followMerged(values, node, below);
  return {
    sources: withKey(sources, below.path),
    hides: exact && !mayLackKey(sources, below.path),
  };
}

function traceDefinition(definition: Definition, query: Query): Source[] {
  if (definition.kind === "import" && query.context.localOnly)
    return ending("unknown", definition, query);
  if (definition.kind === "import")
    return traceImported(resolveImport(definition), definition, query);
  if (definition.kind !== "variable") return follow(definition.value, query);

  const { path = [], without, fallback } = definition;
  if (without?.some((key) => isSameKey(key, query.path[0])))
    return ending("absent", definition, query);
  const sources = traceVariable(definition, { ...query, path: [...path, ...query.path] });
  return fallback ? withFallback(sources, query, () => follow(fallback, query)) : sources;
}

function withFallback(sources: Source[], { path }: Query, fallback: () => Source[]): Source[] {
  const isMissing = (source: Source): boolean => {
    const { state, node, rest } = source;
    if (state === "absent") return rest.length > path.length;
    const isUndefined = node.kind === "literal" && node.value === undefined;
    return !path.length && isUndefined && isNothing(source);
  };
  const needed = sources.some((source) => source.state === "unknown" || isMissing(source));
  return needed ? [...sources.filter((source) => !isMissing(source)), ...fallback()] : sources;
}

function traceVariable(variable: Variable, query: Query): Source[] {
  const owner = variable.parent;
  const items = { ...query, path: [ANY_ITEM, ...query.path] };
  if (owner?.kind === "parameter") return traceParameter(owner, query, items);
  if (owner?.kind === "loop") {
    const plain = owner.over && (owner.variables.length === 1 || variable.path);
    return plain && owner.over ? follow(owner.over, items) : ending("unknown", variable, query);
  }
  if (owner?.kind !== "declaration") return ending("unknown", variable, query);
  if (owner.value) return follow(owner.value, query);
  // What is declared and never assigned in view is assigned out of view.
  const assigned = (bindingOf(variable)?.definitions.length ?? 0) > 1;
  return ending(assigned ? "absent" : "unknown", variable, query);
}

function traceParameter(parameter: Parameter, query: Query, items: Query): Source[] {
  const callee = functionOf(parameter);
  const frame = query.context.frames.get(callee);
  if (frame) return traceArgument(parameter, frame.call, query, leaving(query.context, frame));
  const list = callee.parameters[0] === parameter ? listCalling(callee) : undefined;
  if (list) return follow(list, items);

  if (query.context.localOnly) return ending("unknown", parameter, query);
  const { calls } = callersOf(callee);
  const closed = !query.context.nearCallers && callersOf(callee).closed;
  if (!closed && query.strict) return ending("unknown", parameter, query);
  const [first] = query.path;
  const key = typeof first === "string" ? first : parameterName(parameter);
  const callers =
    closed || query.context.depth > 0 || query.context.nearCallers
      ? calls
      : [
          ...new Set([
            ...calls,
            ...distantCallersOf(callee),
            ...likelyCallersOf(callee)(key),
            ...superCallsOf(callee),
            // Wrappers that take anything may wrap each other, in more orders than can be followed.
            ...(parameter.collects ? [] : indirectCallersOf(callee)),
          ]),
        ];
  const passed = callers.flatMap((call) => traceArgument(parameter, call, query, query.context));
  if (closed) return passed;
  const taken = parameter.collects === "named" && isOwnParameter(callee, query);
  const fallback = parameter.fallback ? follow(parameter.fallback, query) : [];
  return [...ending(taken ? "absent" : "unknown", parameter, query), ...fallback, ...passed];
}

/** `**kwargs` never holds a key that another parameter takes. */
function isOwnParameter({ parameters }: FunctionForm, { path }: Query): boolean {
  return parameters.some((one) => !one.collects && parameterName(one) === path[0]);
}

function traceArgument(parameter: Parameter, call: Call, query: Query, caller: Context): Source[] {
  const given = argumentFor(parameter, call);
  const { fallback } = parameter;
  const omitted = (): Source[] =>
    fallback ? follow(fallback, query) : ending("absent", parameter, query);
  if (given === "unknown") return ending("unknown", parameter, query);
  if (given === "none") return omitted();
  if (parameter.collects && isOwnParameter(functionOf(parameter), query)) return omitted();
  const path = given.key === undefined ? query.path : [given.key, ...query.path];
  const sources = follow(given.value, { ...passing(call, query, path), context: caller });
  return given.key === undefined && !fallback ? sources : withFallback(sources, query, omitted);
}

function traceImported(imported: Imported | undefined, use: Node, query: Query): Source[] {
  if (imported?.kind === "binding") return traceBinding(imported.binding, use, query);
  if (imported?.kind === "value") {
    const path = imported.key === undefined ? query.path : [imported.key, ...query.path];
    return follow(imported.value, { ...query, path });
  }
  const [key, ...rest] = query.path;
  const whole =
    key !== undefined &&
    typeof key !== "string" &&
    imported?.module?.body.statements.find((one) => one.kind === "export" && one.name === "*");
  if (whole && whole.kind === "export") return follow(whole.value, query);
  const member = imported && typeof key === "string" && memberOfModule(imported, key);
  return member
    ? traceImported(member, use, { ...query, path: rest })
    : ending("unknown", use, query);
}
