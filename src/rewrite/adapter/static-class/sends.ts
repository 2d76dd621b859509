/** What Java's and C#'s wraps both ask about a send. */

import { trace, traceWritten } from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { dottedName, isSerialiser } from "../../../analysis/idioms.js";
import { bindingOf } from "../../../analysis/names/bindings.js";
import { calleeOf } from "../../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { declaredTypeOf } from "../../../analysis/names/types.js";
import type { Call, Expression } from "../../../languages/core/forms.js";
import { unwrap, wrapped } from "../../../languages/core/tree.js";
import type { Project } from "../../../project/project.js";
import { packageFilesMentioning } from "../../../project/search.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import type { Step } from "../contract.js";
import { librarySince, pinObstacles } from "../pins.js";

export const noAdapter = (message: string, help?: string): Obstacle => ({
  code: "no-adapter",
  message,
  help,
});

/** The texts of the files that hold the word, in the package of the file `near`. */
export function textsMentioning(word: string, near: string, project: Project): string[] {
  return packageFilesMentioning(project, word, [near.slice(near.lastIndexOf("."))], near).map(
    (path) => project.readText(path) ?? "",
  );
}

/** As the declaration of a name writes it, or else the `new` that gives it its value. */
export function writtenTypeOf(expression: Expression): string | undefined {
  const bare = unwrap(expression);
  const binding = bindingOf(bare);
  const declared = declaredTypeOf(binding);
  if (declared) return textOf(declared).replace(/\s/g, "");
  const declaration = binding?.definitions[0]?.parent;
  const value = declaration?.kind === "declaration" ? declaration.value : bare;
  const result = value?.kind === "call" ? calleeOf(value)?.returnType : undefined;
  if (result) return textOf(result).replace(/\s/g, "");
  return value && /^new\s+([\w.]+(?:<[^(){]*>)?)/.exec(textOf(value))?.[1]?.replace(/\s/g, "");
}

/** The call that turns the body into JSON, if its result is the JSON. */
export function jsonCallOf(body: Expression): Call | undefined {
  if (body.kind === "call" && isSerialiser(body)) return body;
  const { parent } = wrapped(body);
  const call = parent?.kind === "access" ? parent.parent : parent;
  // Gson's `toJson(body, writer)` gives nothing back.
  const gives =
    call?.kind === "call" &&
    call.parent?.kind !== "evaluation" &&
    !(call.args.length > 1 && dottedName(call).endsWith("toJson"));
  return gives && isSerialiser(call) ? call : undefined;
}

export const isChain = (node: Expression): boolean =>
  node.kind === "name" || node.kind === "self" || (node.kind === "access" && isChain(node.object));

/** The call of the SDK's method, if the send is one that hands it a whole request. */
function sdkCallOf({ node, call }: Send): Call | Obstacle {
  if (/\.batches\./i.test(dottedName(node))) return noAdapter("the request is part of a batch");
  if (call && unwrap(call.callee) === unwrap(node)) return call;
  const help = "Call it in a lambda, and run again.";
  return noAdapter("the client's method is handed on, not called", help);
}

/** `since` is the first version that has what the adapter calls. */
export const oldSdk = (send: Send, since: string): Obstacle | undefined =>
  pinObstacles(librarySince(send, since), send.node)[0];

/** A body, and its model where that travels apart from it. */
export type Body = Pick<Send, "node" | "model">;

/** The step for a send of the official SDK, or for a body. */
export function stepsBy(send: Send, sdk: (call: Call) => Step, body: (body: Body) => Step): Step[] {
  const [{ adapter, name }] = send.dialects;
  if (adapter === "sdk") {
    const call = sdkCallOf(send);
    return ["code" in call ? call : sdk(call)];
  }
  if (adapter !== "body" && adapter !== "invoke-model")
    return [noAdapter(`no adapter knows ${name} in this language`)];
  const found = bodyOf(send);
  return ["code" in found ? found : body(found)];
}

/** For Bedrock's InvokeModel, that is where the body of its request is serialised. */
function bodyOf(send: Send): Body | Obstacle {
  const {
    root,
    context = NOWHERE,
    dialects: [{ adapter }],
  } = send;
  if (adapter !== "invoke-model") return send;
  const models = root ? traceWritten(root, ["modelId"], context) : [];
  const sources = root ? trace(root, ["body", "anthropic_version"], context) : [];
  const [node, ...others] = new Set(
    sources.map(({ trail }) => trail.find((step) => step.kind === "call" && isSerialiser(step))),
  );
  const [model] = models;
  const isPlain = node?.kind === "call" && others.length === 0 && models.length === 1;
  return isPlain && model?.state === "value" && moduleOf(node) === moduleOf(send.node)
    ? { node, model: model.node as Expression }
    : noAdapter("its body is not serialised in one place that has its model in view");
}
