/** The model objects that an AI SDK call ends up calling. */

import { type Source, trace, traceWritten } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { returnsOf } from "../../analysis/names/calls.js";
import { STEP_CALLBACKS } from "../../dialects/ai-sdk.js";
import type { Expression } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import { isAdapterCall } from "./adapted.js";

const INERT_MIDDLEWARE = /^(extract\w+|simulateStreaming)Middleware$/;

/** The value of a key in a literal, unless a later spread may replace it. */
export function writtenIn(options: Expression, key: string): Expression | undefined {
  const record = unwrap(options);
  if (record.kind !== "record") return undefined;
  const own = record.members.findLast((one) => one.kind === "entry" && keyOf(one) === key);
  const [only, ...more] = traceWritten(record, [key], NOWHERE);
  return more.length === 0 && only?.node === own?.value ? own?.value : undefined;
}

/** The model inside `wrapLanguageModel`, where its middleware may set a limit or provider options. */
export function modelBehindSettings({ node, rest }: Source): Expression | undefined {
  const wraps = node.kind === "call" && dottedName(node.callee).endsWith("wrapLanguageModel");
  const [options] = wraps && rest.length === 0 ? plainArguments(node) : [];
  if (!options) return undefined;
  const middleware = writtenIn(options, "middleware");
  const items = middleware?.kind === "list" ? middleware.items : [middleware];
  const isInert = items.every((one) => one && INERT_MIDDLEWARE.test(dottedName(one)));
  return isInert ? undefined : writtenIn(options, "model");
}

/** The functions that may change the call's options for one step. */
export const stepCallbacksOf = (options: Expression, context: Context): Source[] =>
  STEP_CALLBACKS.flatMap((key) => traceWritten(options, [key], context))
    .filter(({ state }) => state === "value")
    .flatMap((one) => trace(one.node as Expression, [], one.context));

/** The models that a step may switch to, as they are written. They get the call's options too. */
export function modelsOfSteps(options: Expression, context: Context): Source[] {
  return stepCallbacksOf(options, context).flatMap((callback) => {
    const { node, state } = callback;
    if (node.kind !== "function") return state === "unknown" ? [callback] : [];
    // What the callback is handed holds the call's own model.
    const isHandedIn = (one: Source): boolean =>
      one.node.kind === "parameter" && one.node.parent === node;
    return returnsOf(node)
      .flatMap(({ value }) => (value ? traceWritten(value, ["model"], NOWHERE) : []))
      .filter((one) => one.state !== "absent" && !isHandedIn(one));
  });
}

/** Whether the model, on every way that it can come, is the adapter's or has one inside it. */
export function isAdaptedModel(
  model: Expression,
  context: Context,
  outer: Expression[] = [],
): boolean {
  const sources = trace(model, [], context).filter(({ state }) => state !== "absent");
  const isAdapted = (source: Source): boolean => {
    const inner = modelBehindSettings(source);
    if ([source.node, ...source.trail].some(isAdapterCall)) return true;
    return (
      !!inner && (outer.includes(inner) || isAdaptedModel(inner, source.context, [...outer, inner]))
    );
  };
  return sources.length > 0 && sources.every(isAdapted);
}
