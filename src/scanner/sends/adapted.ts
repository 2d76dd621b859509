/** Recognises the adapter in a project, and the calls that go through it. */

import type { Route } from "../../analysis/forward/route.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { targetOf } from "../../analysis/names/calls.js";
import { moduleOf, programOf } from "../../analysis/names/program.js";
import { ADAPTER_END, ADAPTER_FUNCTION, ADAPTER_START } from "../../dialects/adapter.js";
import type { Call, Expression, Node, Span } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { unwrap } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { memo } from "../../util/memo.js";

const adapterSpanOf = memo(({ text }: Module): Span | undefined => {
  const start = text.indexOf(ADAPTER_START);
  const end = text.indexOf(ADAPTER_END, start);
  return start < 0 ? undefined : { start, end: end < 0 ? text.length : end };
});

export function isInAdapter(node: Node): boolean {
  const span = adapterSpanOf(moduleOf(node));
  return !!span && node.start >= span.start && node.start < span.end;
}

/** Where the callee cannot be resolved, an adapter of its language must at least define the name. */
function isDefinedByAdapter(name: string, call: Call): boolean {
  const { language, path } = moduleOf(call);
  const { project } = programOf(call);
  return project
    .filesMentioning(ADAPTER_START, extensionsOf(language.name), path)
    .some((file) => project.readText(file)?.includes(name));
}

/** What the call hands to the adapter, if that is what it does. */
export const adaptedBy = memo((call: Call): Expression | undefined => {
  const name = dottedName(call.callee).split(".").at(-1) ?? "";
  // In `adapted(method)(request)`, the outer call is the send.
  if (!ADAPTER_FUNCTION.test(name) || unwrap(call.callee).kind === "call" || isInAdapter(call))
    return undefined;
  const target = targetOf(call);
  const adapts = target ? isInAdapter(target) : isDefinedByAdapter(name, call);
  return adapts ? plainArguments(call)[0] : undefined;
});

export const isAdapterCall = (node: Node): boolean => node.kind === "call" && !!adaptedBy(node);

export const passesAdapter = ({ steps }: Route): boolean =>
  steps.some(({ node }) => isAdapterCall(node));
