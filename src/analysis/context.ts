import type { Call, Constant, FunctionForm, Node } from "../languages/core/forms.js";
import { memo } from "../util/memo.js";
import type { Value } from "./evaluate/values.js";

/** The call through which a function is being looked at. */
export interface Frame {
  call: Call;
  /** Where its arguments are evaluated. */
  caller: Context;
}

/** What is taken to be so while values are traced. Results are cached for each context. */
export interface Context {
  frames: ReadonlyMap<FunctionForm, Frame>;
  /** How many calls tracing has gone into. */
  depth: number;
  /** Nodes that are known to run, with everything around them. */
  running: ReadonlySet<Node>;
  /** Whether tests hold, by `identityOf`. */
  facts: ReadonlyMap<string, boolean>;
  /** The values that those tests show expressions to have, by `identityOf`. */
  equals?: ReadonlyMap<string, Constant>;
  /** Values to suppose, by `identityOf`. */
  supposed?: ReadonlyMap<string, Constant>;
  /** Looks no further than the functions that it is already in: no calls, callers or imports. */
  localOnly?: boolean;
  /** Takes a parameter from the callers in its own file alone. The others are many, and far. */
  nearCallers?: boolean;
  /** Whatever a subclass or another file may change is unknown too. Finding out takes a search. */
  wary?: boolean;
  /** The item that a callback's parameter or a loop's variable holds. */
  items?: ReadonlyMap<Node, Value>;
}

export const NOWHERE: Context = {
  frames: new Map(),
  depth: 0,
  running: new Set(),
  facts: new Map(),
};

/** For a hint or a clue, which is not worth a search of the project. */
export const NEARBY: Context = { ...NOWHERE, nearCallers: true };

/** For a proof. It has facts of its own, since other contexts are cached by those. */
export const warily = memo((context: Context): Context => ({
  ...context,
  facts: new Map(context.facts),
  wary: true,
}));

/** Calls nested more deeply than this are taken to give an unknown value. */
const DEEPEST_CALL = 4;

/** One call may be of any of several functions. */
const entered = memo((_: Context) => memo((_callee: FunctionForm) => new WeakMap<Call, Context>()));

export function entering(context: Context, callee: FunctionForm, call: Call): Context {
  if (context.frames.get(callee)?.call === call) return context;
  const known = entered(context)(callee).get(call);
  if (known) return known;
  const frames = new Map(context.frames).set(callee, { call, caller: context });
  // What is known of one call of a function says nothing about another.
  const running = context.running.has(callee) ? NOWHERE.running : context.running;
  const inner = { ...context, frames, running, depth: context.depth + 1 };
  entered(context)(callee).set(call, inner);
  return inner;
}

const reframed = memo((_: Context) => new WeakMap<Context["frames"], Context>());

/** The same knowledge, within the calls of another context. */
export function within(context: Context, { frames, depth }: Context): Context {
  if (frames === context.frames) return context;
  const known = reframed(context).get(frames) ?? { ...context, frames, depth };
  reframed(context).set(frames, known);
  return known;
}

/** The context of a frame's arguments, under what is supposed now. */
export function leaving(context: Context, { caller }: Frame): Context {
  const same = (["facts", "supposed", "items", "localOnly"] as const).every(
    (part) => caller[part] === context[part],
  );
  return same ? caller : within(context, caller);
}

const bare = new WeakMap<Context["frames"], Context>();

/** The context's calls alone. */
export function framesOf({ frames, depth }: Context): Context {
  const known = bare.get(frames) ?? (frames.size ? { ...NOWHERE, frames, depth } : NOWHERE);
  bare.set(frames, known);
  return known;
}

const locals = memo((_frames: object) => memo((_facts: object) => new WeakMap<object, Context>()));

/** The same knowledge, for a question that is only worth a glance. Nothing is supposed. */
export function localIn(context: Context): Context {
  const { frames, facts, running } = context;
  const known = locals(frames)(facts).get(running) ?? {
    ...context,
    supposed: undefined,
    items: undefined,
    localOnly: true,
  };
  locals(frames)(facts).set(running, known);
  return known;
}

/** Whether tracing may go into a call from here. */
export function mayEnter({ depth, frames }: Context, callee: FunctionForm, call: Call): boolean {
  return frames.get(callee)?.call === call || depth < DEEPEST_CALL;
}

const PENDING = Symbol("pending");

/** Caches a function of a node in a context. Where it depends on itself, it gives `circular`. */
export function cachedIn<Subject extends Node, Result>(
  compute: (node: Subject, context: Context) => Result,
  circular: (node: Subject) => Result,
): (node: Subject, context: Context) => Result {
  const caches = memo((_: Context) => new WeakMap<Node, Result | typeof PENDING>());
  return (node, context) => {
    const cache = caches(context);
    if (!cache.has(node)) {
      cache.set(node, PENDING);
      try {
        cache.set(node, compute(node, context));
      } finally {
        if (cache.get(node) === PENDING) cache.delete(node);
      }
    }
    const result = cache.get(node) as Result | typeof PENDING;
    return result === PENDING ? circular(node) : result;
  };
}
