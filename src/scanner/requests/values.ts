/** What the expression at a source may hold. */

import {
  type Source,
  isNothing,
  providerOf,
  trace,
  traceStrictly,
  traceWritten,
} from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { constantsOf } from "../../analysis/evaluate/evaluate.js";
import { keywordArguments } from "../../analysis/idioms.js";
import { isRuledOut } from "../../analysis/names/types.js";
import type { Path } from "../../dialects/dialect.js";
import type { Constant, Expression, Node } from "../../languages/core/forms.js";
import { type Request, isWritten, written } from "./request.js";

export function valuesAt({ node, context }: Source): Source[] {
  return trace(node as Expression, [], context);
}

export function constantsAt({ node, context }: Source): Constant[] | undefined {
  return constantsOf(node as Expression, context);
}

/** The same for a value that may also be left out, as with an SDK's `NOT_GIVEN`. */
export function constantsIfSent(source: Source): Constant[] | undefined {
  const whole = constantsAt(source);
  if (whole) return whole;
  const sent = valuesAt(source).filter((one) => !isNothing(one));
  const each = sent.map((one) => (isWritten(one) ? constantsAt(one) : undefined));
  return each.length && each.every((one) => one !== undefined) ? each.flat() : undefined;
}

/** A value that is not known is something, so its possible callers are not looked for. */
export const holdsSomething = (one: Source): boolean =>
  isWritten(one) && !traceStrictly(one.node as Expression, [], one.context).every(isNothing);

/** It may come in from out of view, since no declared type rules it out. */
export const isOutOfView = (one: Source): boolean =>
  one.state === "unknown" && !isNothing(one) && !isRuledOut(one);

/** Where a report points for a written value: at its key. */
export function keyNodeOf(source: Source): Node {
  const provider = providerOf(source);
  if (!provider) return source.node;
  return provider.kind === "entry" ? provider.key : provider.target;
}

/** The one value that the request always has under one of the paths. */
export function fixedAt(
  request: Request,
  paths: Path[] = [],
): { value: Constant; source: Source } | undefined {
  for (const path of paths) {
    const [source, ...others] = written(request, path);
    if (!source || others.length || !isWritten(source)) continue;
    const [value, ...more] = constantsAt(source) ?? [];
    if (value !== undefined && !more.length) return { value, source };
  }
  return undefined;
}

/** What the constructor of the send's client gives every request under this key. */
export function clientDefaultsOf({ send, dialect }: Request, key: string): Source[] {
  const path = dialect.clientDefaults;
  const clients = path && send ? trace(send.node, [], NOWHERE) : [];
  return clients
    .flatMap(({ node }) => (node.kind === "call" ? (keywordArguments(node) ?? []) : []))
    .flatMap((options) => traceWritten(options, [...(path ?? []), key], NOWHERE))
    .filter(holdsSomething);
}
