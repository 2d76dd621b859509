/** What each library may do to a request after the adapter has seen it, or cannot do at all. */

import { bindingAt, bindingOf } from "../../../../analysis/names/bindings.js";
import { textOf } from "../../../../analysis/names/program.js";
import { inSameFunction } from "../../../../analysis/places.js";
import { isPure } from "../../../../analysis/purity.js";
import type { AdapterPart } from "../../../../dialects/dialect.js";
import type { Node } from "../../../../languages/core/forms.js";
import { enclosing, someBelow } from "../../../../languages/core/tree.js";
import { type Library } from "../../../../project/pins/index.js";
import type { Send } from "../../../../scanner/sends/send.js";
import type { Obstacle } from "../../../obstacle.js";
import type { AdapterOptions } from "../../contract.js";
import { librarySince, pinObstacles } from "../../pins.js";
import { isOldChatAnthropic, partOf, withTwins } from "../parts.js";
import { switching, lastNameOf, written } from "./common.js";
import {
  classInUse,
  laterWrites,
  langChainSwitches,
  otherProvider,
  pydanticAiSwitches,
  outputTool,
  strandsSwitches,
} from "./frameworks.js";
import { liteLlmSwitches } from "./litellm.js";
import { Unsearched } from "./search.js";

type Check = (send: Send, options: AdapterOptions) => Obstacle[];

const ON_OBJECTS = [classInUse, laterWrites];

const CHECKS: Partial<Record<AdapterPart, Check[]>> = {
  sdk: [toolRunner, instructor],
  body: [(send) => withTwins(send).flatMap(modelOutOfScope)],
  langchain: [oldLibrary, ...ON_OBJECTS, langChainSwitches, otherProvider],
  litellm: [oldLibrary, liteLlmSwitches, instructor],
  "pydantic-ai": [oldLibrary, ...ON_OBJECTS, pydanticAiSwitches, outputTool],
  strands: [...ON_OBJECTS, strandsSwitches],
};

export function obstaclesOfLibrary(send: Send, options: AdapterOptions): Obstacle[] {
  const part = partOf(send);
  return ((part && CHECKS[part]) ?? []).flatMap((check) => {
    try {
      // One example of each kind is enough to act on.
      return check(send, options).slice(0, 1);
    } catch (error) {
      if (!(error instanceof Unsearched)) throw error;
      return [{ code: "not-read", message: error.message, at: send.node }];
    }
  });
}

/** The adapter tells LiteLLM to pass the setting on, which older releases than an edit needs do. */
const LITELLM: Library = { ecosystem: "pypi", name: "litellm", since: { adaptive: ["1.73.6"] } };

function oldLibrary(send: Send): Obstacle[] {
  if (isOldChatAnthropic(send)) return pinObstacles(librarySince(send, "0.3.9"), send.node);
  const library =
    partOf(send) === "litellm" ? LITELLM : send.dialects.find((one) => one.library)?.library;
  return pinObstacles(library, send.node);
}

function toolRunner(send: Send): Obstacle[] {
  const obstacle = switching(
    "a tool runner may change the model between its requests",
    "Choose the setting by the model where the runner is made.",
  );
  return lastNameOf(send) === "tool_runner" ? [obstacle(send.node)] : [];
}

/** Instructor patches a client, and forces its tool unless it sees a budget. */
function instructor(send: Send): Obstacle[] {
  const message = "with adaptive thinking, Instructor may force a tool for response_model";
  const help = "Use one of its modes that forces no tool, and choose the setting by the model.";
  return written(send, ["response_model"]).map((at) => ({
    code: "forces-tool",
    message,
    at,
    help,
  }));
}

/** A model that the URL holds is written again beside the body, where it must mean the same. */
function modelOutOfScope({ node, model }: Send): Obstacle[] {
  const differs = (part: Node): boolean => {
    if (part.kind === "self") return enclosing(part, "class") !== enclosing(node, "class");
    if (part.kind !== "name") return false;
    const binding = bindingOf(part);
    const isLater = (one: Node): boolean => one.start > node.start && inSameFunction(one, node);
    return binding !== bindingAt(node, part.name) || !!binding?.definitions.some(isLater);
  };
  if (!model || (isPure(model) && !textOf(model).includes("\n") && !someBelow(model, differs))) {
    return [];
  }
  const message = "the model is in the URL, and cannot be read where the body is finished";
  const help = "Put the model in a variable before the body is serialised.";
  return [{ code: "unwritable", message, at: model, help }];
}
