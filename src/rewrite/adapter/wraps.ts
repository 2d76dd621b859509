/** What the adapters share in choosing a wrap. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { callOf, dottedName, partsOf } from "../../analysis/idioms.js";
import { bindingAt, bindingOf } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { KeyPath } from "../../analysis/paths.js";
import { isPure } from "../../analysis/purity.js";
import { type Edit, Unspellable } from "../../languages/core/edits.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, someBelow, unwrap } from "../../languages/core/tree.js";
import type { Send } from "../../scanner/sends/send.js";
import { modelsInUrlsBelow, urlsOf } from "../../scanner/sends/urls.js";
import type { Obstacle } from "../obstacle.js";
import type { Wrap } from "./recipe.js";

export function unwritable(at: Node, message: string): Obstacle[] {
  return [{ code: "unwritable", message, at }];
}

/** Tries the edits in the file of `at`. */
export function obstaclesToSpelling(at: Node, edits: () => Edit[]): Obstacle[] {
  const module = moduleOf(at);
  try {
    module.language.spell(module, edits());
    return [];
  } catch (error) {
    if (!(error instanceof Unspellable)) throw error;
    return unwritable(at, error.message);
  }
}

export function noAdapter({ node, dialects: [{ name }] }: Send): Obstacle[] {
  return [{ code: "no-adapter", message: `no adapter knows this call of ${name}`, at: node }];
}

export function batchParts({ node, call }: Send): string[] {
  const names = [dottedName(node), ...(call ? urlsOf(call, NOWHERE) : [])];
  return names.some((name) => /messages[./]batches/i.test(name)) ? ["batches"] : [];
}

export function toolRunnerObstacles({ node }: Send): Obstacle[] {
  if (!/tool_?runner/i.test(dottedName(node))) return [];
  const message = "a tool runner can change its model between requests";
  return [{ code: "model-switches", message, at: node }];
}

/** The keys that the adapter reads or removes. */
export const ADAPTED_KEYS = ["model", "thinking", "temperature", "top_p", "top_k"];

export function lateKeyObstacle(key: string, at: Node): Obstacle {
  return {
    code: key === "model" ? "model-switches" : "unwritable",
    message: `a request option sets ${key} after the adapter would run`,
    at,
    help: "Set it among the request's own parameters, and run again.",
  };
}

/** An SDK merges the record at `extras` into the body after the adapter has run. */
export function lateKeyObstacles({ root }: Send, extras: KeyPath): Obstacle[] {
  return ADAPTED_KEYS.flatMap((key) =>
    (root ? trace(root, [...extras, key], NOWHERE) : [])
      .filter(({ state }) => state === "value")
      .slice(0, 1)
      .map(({ node }) => lateKeyObstacle(key, node)),
  );
}

/** Wraps the object whose method the send calls. `optional` is the language's `?.`. */
export function receiverWrap(send: Send, parts: string[], optional: string): Wrap | Obstacle[] {
  const { node } = send;
  if (node.kind !== "access") return noAdapter(send);
  if (textOf(node).includes(optional)) return unwritable(node, "its client may be missing");
  return { node: node.object, name: "adapted", parts };
}

/** Whether the expression would give the same value if it were written at the place. */
function readsAlikeAt(place: Expression, expression: Expression): boolean {
  if (moduleOf(place) !== moduleOf(expression) || !isPure(expression)) return false;
  return !someBelow(expression, (node) => {
    if (node.kind === "self") return enclosing(node, "class") !== enclosing(place, "class");
    if (node.kind !== "name") return false;
    const binding = bindingOf(node);
    if (bindingAt(place, node.name) !== binding) return true;
    const isLocal = binding?.definitions.some((one) => enclosing(one, "function"));
    const first = Math.min(node.start, place.start);
    return !!isLocal && !binding?.field && !!binding?.definitions.some(({ end }) => end > first);
  });
}

/** A body with no model of its own must be given the one in its URL. */
export function modelApart(send: Send): { model?: Expression } | Obstacle[] {
  const { node, root = node, model } = send;
  const hasOwn = traceWritten(root, ["model"], NOWHERE).some(({ state }) => state === "value");
  // The URL is often put together in another method of the class.
  const [only, another] = model
    ? [model]
    : hasOwn
      ? []
      : modelsInUrlsBelow(enclosing(node, "class") ?? moduleOf(node).body);
  if (!only) return {};
  if (!another && readsAlikeAt(root, only)) return { model: only };
  return unwritable(node, "the body has no model, and the one in its URL cannot be read here");
}

const MEASURES = /sign(?!al)|sha256|hmac|(^|\.)(strlen|len|bytesize|length)$/i;

/** A signature or a length that is taken from the body as it was would not fit the adapted one. */
export function measureObstacles({ node, root = node }: Send): Obstacle[] {
  const measureOf = (value: Node): Node | undefined => {
    const { parent } = value;
    if (parent?.kind === "access" || parent?.kind === "call") {
      if (MEASURES.test(dottedName(parent))) return parent;
      const call = parent.kind === "call" ? parent : callOf(parent);
      return call && partsOf(call) ? measureOf(call) : undefined;
    }
    const holds =
      parent?.kind === "wrapper" || parent?.kind === "entry" || parent?.kind === "record";
    return holds ? measureOf(parent) : undefined;
  };
  const body = unwrap(root);
  const others = bindingOf(body)?.references.filter((use) => use !== body) ?? [];
  const [measure] = others.flatMap((use) => measureOf(use) ?? []);
  return measure
    ? unwritable(measure, "the body is signed or measured apart from where it is sent")
    : [];
}

/** For a language whose `adapt` takes a body of any type, and the model as a second argument. */
export function bodyWrap(send: Send): Wrap | Obstacle[] {
  const measured = measureObstacles(send);
  if (measured.length > 0) return measured;
  const apart = modelApart(send);
  if (Array.isArray(apart)) return apart;
  return {
    node: send.root ?? send.node,
    name: "adapt",
    parts: ["body", ...batchParts(send)],
    ...apart,
  };
}
