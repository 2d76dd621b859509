/**
 * The AI SDK's model is wrapped, since only it sees a call's final options. That is done at the call,
 * or further in where middleware may change the options on their way. A provider that is too old for
 * adaptive options is wrapped itself, and the body that it has finished is adapted.
 */

import { type Source, trace } from "../../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../../analysis/context.js";
import { originsOf } from "../../../analysis/names/origin.js";
import { moduleOf } from "../../../analysis/names/program.js";
import { convertedBy } from "../../../dialects/ai-sdk.js";
import type { Expression, Node } from "../../../languages/core/forms.js";
import { someBelow } from "../../../languages/core/tree.js";
import { type Library, pinnedAtLeast } from "../../../project/pins/index.js";
import type { Project } from "../../../project/project.js";
import { comesAdapted } from "../../../scanner/sends/clients.js";
import {
  isAdaptedModel,
  modelBehindSettings,
  modelsOfSteps,
  writtenIn,
} from "../../../scanner/sends/model-objects.js";
import {
  filesMentioning,
  isStringModel,
  type ProviderUse,
  providersOf,
  setsBedrockOptions,
} from "../../../scanner/sends/providers.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import { pinObstacles } from "../pins.js";
import { usersOf } from "./libraries.js";
import type { Step } from "../contract.js";
import { wrapRequest } from "./bodies.js";

const PROVIDER = { ecosystem: "npm", name: "@ai-sdk/anthropic" } as const;
const BEDROCK = "@ai-sdk/amazon-bedrock";

/** It brings its own copy of the Anthropic provider. */
const VERTEX: Library = {
  ecosystem: "npm",
  name: "@ai-sdk/google-vertex",
  since: { adaptive: ["3.0.99", "4.0.44"] },
};

export function aiSdkWraps(send: Send): Step[] {
  const { root, node, context = NOWHERE } = send;
  const usesBedrock = usersOf(BEDROCK, node).length > 0 && setsBedrockOptions(node);
  const parts = ["ai-sdk", ...(usesBedrock ? ["ai-sdk-bedrock"] : [])];
  const libraryNamed = (name: string) =>
    send.dialects.find(({ library }) => library?.name === name)?.library;
  const pins = goesThroughGateway(send)
    ? []
    : [
        ...pinObstacles(libraryNamed(PROVIDER.name), node, usersOf(PROVIDER.name, node)),
        ...pinObstacles(VERTEX, node, usersOf(`${VERTEX.name}/anthropic`, node)),
        ...(usesBedrock ? pinObstacles(libraryNamed(BEDROCK), node, usersOf(BEDROCK, node)) : []),
      ];
  const providers = pins.length > 0 ? providersOf(send) : undefined;
  if (providers) return providers.filter(({ adapted }) => !adapted).map(providerWrap);

  const atCall = wrapRequest(send, "adaptCallOptions", [...parts, "ai-sdk-options"]);
  if (!root) return [...pins, atCall];

  const written = writtenIn(root, "model");
  const own = written
    ? wrapsAt(written, context, parts)
    : comesAdapted(root, context)
      ? []
      : wrapsOfModel(trace(root, ["model"], context), atCall, parts);
  return [...pins, ...own, ...wrapsOfSteps(root, context, parts)];
}

/** The gateway is sent the call's options as they are, so no installed provider has a say. */
function goesThroughGateway({ root, context = NOWHERE }: Send): boolean {
  const isGateways = ({ node, rest }: Source): boolean => {
    const origins = node.kind === "call" && !rest.length ? originsOf(node.callee) : [];
    return (
      origins.length > 0 &&
      origins.every(({ kind, name }) => kind === "library" && /^(createG|g)ateway\b/.test(name))
    );
  };
  if (!root || modelsOfSteps(root, context).length) return false;
  const sources = trace(root, ["model"], context).filter(({ state }) => state !== "absent");
  return sources.length > 0 && sources.every(isGateways);
}

const PARTS_OF_PROVIDER = { messages: [], converse: ["converse"], gateway: ["ai-sdk"] };

const providerWrap = ({ node, kind }: ProviderUse): Step => ({
  node,
  name: "adaptProvider",
  parts: ["ai-sdk-provider", ...PARTS_OF_PROVIDER[kind]],
});

const wrapOf = (node: Expression, parts: string[]): Step => ({
  node,
  name: "adaptModel",
  parts,
});

function wrapsAt(model: Expression, context: Context, parts: string[], outer: Node[] = []): Step[] {
  if (outer.includes(model) || isAdaptedModel(model, context)) return [];
  return wrapsOfModel(trace(model, [], context), wrapOf(model, parts), parts, [...outer, model]);
}

function wrapsOfModel(
  sources: Source[],
  outermost: Step,
  parts: string[],
  outer: Node[] = [],
): Step[] {
  const text = sources.find(isStringModel);
  if (text) {
    return [
      {
        code: "no-adapter",
        message:
          "the model is a string, which the AI SDK resolves where no adapter can come between",
        at: text.node,
        help: "Pass a model object, such as gateway(id) or anthropic(id), and run again.",
      },
    ];
  }
  if (!sources.some(modelBehindSettings)) return [...hiddenDefaults(sources), outermost];
  return sources.flatMap((source) => {
    const inner = modelBehindSettings(source);
    if (inner) return wrapsAt(inner, source.context, parts, outer);
    if (source.node.kind === "call" && source.rest.length === 0)
      return wrapsAt(source.node, source.context, parts, outer);
    return source.state === "absent" ? [] : [behindMiddleware(source.node)];
  });
}

/** A model from a registry may have default settings, which a wrap around it would not see. */
function hiddenDefaults(sources: Source[]): Obstacle[] {
  const isMadeInView = ({ node }: Source): boolean =>
    node.kind === "call" &&
    !someBelow(node.callee, (part) => part.kind === "literal" && part.value === "languageModel");
  const hidden = sources.find((source) => source.state === "unknown" && !isMadeInView(source));
  const hasDefaults =
    hidden && filesMentioning("defaultSettingsMiddleware(", hidden.node).length > 0;
  return hasDefaults ? [behindMiddleware(hidden.node)] : [];
}

function behindMiddleware(at: Node): Obstacle {
  return {
    code: "unwritable",
    message: "middleware may change the call's settings, and the model behind it is not in view",
    at,
    help: "Choose the thinking setting by the model, where the middleware is set up.",
  };
}

function wrapsOfSteps(options: Expression, context: Context, parts: string[]): Step[] {
  return modelsOfSteps(options, context).flatMap(({ state, node, context: inner }): Step[] => {
    if (state === "value") return wrapsAt(node as Expression, inner, parts);
    const help =
      "Write the callback that prepares a step where its model can be seen, and run again.";
    return [
      {
        code: "model-switches",
        message: "a step may switch to a model that is not in view",
        at: node,
        help,
      },
    ];
  });
}

/** The ids whose budget the pinned provider converts by itself. */
export function convertedNear(near: Node, { readText }: Project): RegExp | undefined {
  const [path = moduleOf(near).path] = usersOf(PROVIDER.name, near);
  return convertedBy((version) => pinnedAtLeast(PROVIDER, version, path, readText));
}
