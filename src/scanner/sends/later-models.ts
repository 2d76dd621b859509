/** What gives a request another model after the place where it counts as sent. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { writesInto } from "../../analysis/backward/writes.js";
import { NEARBY, NOWHERE } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { callOf, callOn, dottedName, plainArguments } from "../../analysis/idioms.js";
import { assignmentTo } from "../../analysis/names/bindings.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { MODEL_KEYS } from "../../dialects/frameworks.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { enclosing } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { modelAfterParsing } from "./body-text.js";
import type { Send } from "./send.js";

interface LaterModel {
  at: Node;
  /** The model, where it is written there. */
  value?: Expression;
}

/** As a keyword, or among the fields that a copy is given. */
function modelsGivenTo(call: Call): LaterModel[] {
  return plainArguments(call)
    .flatMap((options) =>
      MODEL_KEYS.flatMap((key) => [[key], ["update", key]]).flatMap((path) =>
        traceWritten(options, path, NOWHERE),
      ),
    )
    .filter(({ state, node }) => state === "value" && node.parent?.kind === "entry")
    .map(({ node }) => ({ at: call, value: node as Expression }));
}

/** Any method of a framework's object that is given a model is taken to use it. */
function changesTo(object: Call): LaterModel[] {
  const { routes, touches } = flowOf(object, "near");
  const calls = routes.flatMap(({ steps }) => steps.flatMap(({ node }) => callOn(node) ?? []));
  const writes = touches.filter(
    ({ key, path, writes: isWrite }) =>
      isWrite && !path.length && typeof key === "string" && /^model(_?(name|id))?$/i.test(key),
  );
  // A Strands model is reached through its agent, which is not followed.
  const updates = accessesNamed(moduleOf(object), "update_config").flatMap(
    (one) => callOf(one) ?? [],
  );
  return [
    ...[...new Set([...calls, ...updates])].flatMap(modelsGivenTo),
    ...[object, ...calls]
      .filter((one) => /\bconfigurable_?fields\b/i.test(textOf(one)))
      .map((at) => ({ at })),
    ...writes.map(({ node }) => ({ at: node, value: assignmentTo(node as Expression)?.value })),
  ];
}

/** The `fetch` that a client is given sees the request last, and may set its model. */
function modelInOwnFetch({ node }: Send): Node | undefined {
  const setsModel = (own: Node): boolean => /\.model\s*=[^=]|\.\.\..*\bmodel\b/.test(textOf(own));
  return trace(node, [], NEARBY)
    .flatMap((client) => (client.node.kind === "call" ? plainArguments(client.node) : []))
    .flatMap((options) => trace(options, ["fetch"], NEARBY))
    .find((one) => one.node.kind === "function" && setsModel(one.node))?.node;
}

/** An AWS command keeps its input, and may be sent again once that has changed. */
function changeOfCommand({ call }: Send): Node | undefined {
  if (!call || !dottedName(call).endsWith("Command")) return undefined;
  return flowOf(call, "near")
    .touches.filter(({ key, path }) => key === "input" && !path.length)
    .flatMap(({ node }) => writesInto(node as Expression))
    .find(({ path: [key] }) => key === "modelId" || key === undefined)?.node;
}

/** The send makes an object, which sends later. */
export const makesObject = ({ dialects: [{ adapter }] }: Send): boolean =>
  adapter === "langchain" || adapter === "pydantic-ai" || adapter === "strands";

/** The models that the send's object is given once it is made. */
export const laterModelsOf = memo((send: Send): LaterModel[] => {
  const { call, model, dialects } = send;
  const made = makesObject(send)
    ? call
    : dialects[0].chainedOn && model && enclosing(model, "call");
  return made ? changesTo(made) : [];
});

export const laterModelOf = (send: Send): Node | undefined =>
  laterModelsOf(send)[0]?.at ??
  (makesObject(send)
    ? undefined
    : (modelAfterParsing(send) ?? modelInOwnFetch(send) ?? changeOfCommand(send)));
