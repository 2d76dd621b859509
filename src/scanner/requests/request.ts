/** A request, and where its keys are written. */

import { type Source, traceEachWay, traceWritten } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { type Route, contextOn } from "../../analysis/forward/route.js";
import { moduleOf } from "../../analysis/names/program.js";
import type { KeyPath } from "../../analysis/paths.js";
import type { Dialect, Path } from "../../dialects/dialect.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { memo } from "../../util/memo.js";
import type { Send } from "../sends/send.js";
import type { Setting } from "../sites/settings.js";

export interface Request {
  dialect: Dialect;
  /** The whole request, at the last place where it is seen. */
  root: Expression;
  /** Absent for a record that has a request's shape and reaches no send. */
  send?: Send;
  /** Code out of view gets it, so it is judged and not edited. */
  isLost?: true;
  /** The way to the root of what it is known to carry. Empty when it stands for every path. */
  route: Pick<Route, "steps" | "calls">;
  /** The setting at the start of that way, and the key that it is put under. */
  carries?: { setting: Setting; key: Node };
  /** In it, that way is known to be taken. */
  context: Context;
}

/** All that a send may carry, if its request is in view. */
export const requestOf = memo((send: Send): Request | undefined => {
  const { root, dialects, context = NOWHERE } = send;
  const calls = new Map([...context.frames].map(([callee, { call }]) => [callee, call]));
  const route = { steps: root ? [{ node: root, path: [] }] : [], calls };
  return root && { dialect: dialects[0], root, send, route, context: contextOn(route) };
});

const keysOf = (path: KeyPath): KeyPath => path.map((key) => (key === "*" ? {} : key));

/** Where a key of the request is written. `exhaustive` includes writes that later ones replace. */
export function written({ root, context }: Request, path: KeyPath, exhaustive = false): Source[] {
  return traceWritten(root, keysOf(path), context, exhaustive);
}

/** The same, with a source for each caller that passes a value in. */
export function writtenEachWay({ root, context }: Request, path: KeyPath): Source[] {
  return traceEachWay(root, keysOf(path), context);
}

export function isWritten({ state }: Source): boolean {
  return state === "value";
}

/** A request is made a cloud's by blanking its model, which is then left out. */
export const isModel = (source: Source): boolean =>
  isWritten(source) && !(source.node.kind === "literal" && !source.node.value);

/** The sources of the first of the paths that the request is seen to set. */
function firstWritten(request: Request, paths: Path[]): Source[] {
  const all = paths.map((path) => written(request, path));
  return all.find((sources) => sources.some(isWritten)) ?? all[0] ?? [];
}

/** Where the request's model is written: under a key, as an argument, or in its URL. */
export function modelSources(request: Request): Source[] {
  const { dialect, send, root, context } = request;
  const paths = moduleOf(root).language.data ? [...dialect.model, ["id"]] : dialect.model;
  const sources = firstWritten(request, paths);
  return send?.model && !sources.some(isModel) ? traceWritten(send.model, [], context) : sources;
}
