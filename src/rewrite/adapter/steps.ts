/** What the adapters share in choosing a wrap. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { callOf, dottedName, partsOf } from "../../analysis/idioms.js";
import { bindingAt, bindingOf } from "../../analysis/names/bindings.js";
import { originsOf } from "../../analysis/names/origin.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { KeyPath } from "../../analysis/paths.js";
import { inSameFunction } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, someBelow, unwrap } from "../../languages/core/tree.js";
import type { Send } from "../../scanner/sends/send.js";
import { hasOwnModel, modelsInUrlsBelow, urlsOf } from "../../scanner/sends/urls.js";
import type { Obstacle } from "../obstacle.js";
import type { Step } from "./contract.js";

export function unwritable(at: Node, message: string): Obstacle[] {
  return [{ code: "unwritable", message, at }];
}

export function unknownSend({ node, dialects: [{ name }] }: Send): Obstacle[] {
  return [{ code: "no-adapter", message: `no adapter knows this call of ${name}`, at: node }];
}

/** A batch shows in the method's name, also behind an alias, in the URL, or in the body's key. */
export function batchParts({ node, call, root = node, context = NOWHERE }: Send): string[] {
  const names = [dottedName(node), ...originsOf(node).map(({ name }) => name)];
  const isBatch =
    [...names, ...(call ? urlsOf(call, NOWHERE) : [])].some((name) => /\bbatches\b/i.test(name)) ||
    traceWritten(root, ["requests"], context).some(({ state }) => state === "value");
  return isBatch ? ["batches"] : [];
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
export function receiverWrap(send: Send, parts: string[], optional: string): Step[] {
  const { node } = send;
  if (node.kind !== "access") return unknownSend(send);
  if (textOf(node).includes(optional)) return unwritable(node, "its client may be missing");
  return [{ node: node.object, name: "adapted", parts }];
}

const isInMethod = (node: Node): boolean => {
  const around = enclosing(node, "function");
  return !!around && !enclosing(around, "function");
};

/** Writing the expression again at the place gives the same value, and has no effect. */
export function isRepeatableAt(expression: Expression, place: Expression): boolean {
  if (moduleOf(place) !== moduleOf(expression) || !isPure(expression)) return false;
  if (textOf(expression).includes("\n")) return false;
  const isNear = inSameFunction(expression, place);
  return !someBelow(expression, (node) => {
    if (node.kind === "self") {
      const owner = enclosing(node, "class");
      const sharesOwner = !!owner && owner === enclosing(place, "class");
      return !isNear && !(sharesOwner && isInMethod(node) && isInMethod(place));
    }
    if (node.kind !== "name") return false;
    const binding = bindingOf(node);
    if (binding !== bindingAt(place, node.name)) return true;
    const { definitions = [], field } = binding ?? {};
    const [from, to] = [Math.min(node.start, place.start), Math.max(node.start, place.start)];
    // A later definition is not yet made, and one in between changes the value.
    const intervenes = (one: Node): boolean =>
      one.end > from && (inSameFunction(one, place) || inSameFunction(one, node));
    if (isNear) return definitions.some((one) => one.start < to && intervenes(one));
    return !field && (definitions.length > 1 || definitions.some(intervenes));
  });
}

export function modelOutOfReach(at: Node): Obstacle {
  return {
    code: "unwritable",
    message: "the model travels apart from the body, and cannot be named where that is finished",
    at,
    help: "Put the model in a variable before the body is serialised, and run again.",
  };
}

/** A body with no model of its own must be given the one in its URL. */
export function modelApart(send: Send): { model?: Expression } | Obstacle[] {
  const { node, root = node, model } = send;
  // The URL is often put together in another method of the class.
  const [only, another] = model
    ? [model]
    : hasOwnModel(root)
      ? []
      : modelsInUrlsBelow(enclosing(node, "class") ?? moduleOf(node).body);
  if (!only) return {};
  if (!another && isRepeatableAt(only, root)) return { model: only };
  return [modelOutOfReach(node)];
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
export function bodyWrap(send: Send): Step[] {
  const measured = measureObstacles(send);
  if (measured.length > 0) return measured;
  const apart = modelApart(send);
  if (Array.isArray(apart)) return apart;
  const parts = ["body", ...batchParts(send)];
  return [{ node: send.root ?? send.node, name: "adapt", parts, ...apart }];
}
