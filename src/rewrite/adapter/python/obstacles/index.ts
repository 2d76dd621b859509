/** What each library may do to a request after the adapter has seen it, or cannot do at all. */

import type { AdapterPart } from "../../../../dialects/dialect.js";
import { type Library } from "../../../../project/pins/index.js";
import type { Send } from "../../../../scanner/sends/send.js";
import type { Obstacle } from "../../../obstacle.js";
import { librarySince, pinObstacles } from "../../pins.js";
import { isOldChatAnthropic, partOf, written } from "./common.js";
import {
  classInUse,
  laterWrites,
  langChainSwitches,
  layeredSettings,
  otherProvider,
  pydanticAiSwitches,
  outputTool,
  strandsSwitches,
} from "./frameworks.js";
import { liteLlmSwitches } from "./litellm.js";
import { Unsearched } from "./search.js";

type Check = (send: Send) => Obstacle[];

const ON_OBJECTS = [classInUse, laterWrites];

const CHECKS: Partial<Record<AdapterPart, Check[]>> = {
  sdk: [instructor],
  langchain: [oldLibrary, ...ON_OBJECTS, langChainSwitches, otherProvider],
  litellm: [oldLibrary, liteLlmSwitches, instructor],
  "pydantic-ai": [oldLibrary, ...ON_OBJECTS, pydanticAiSwitches, layeredSettings, outputTool],
  strands: [...ON_OBJECTS, strandsSwitches],
};

export function obstaclesOfLibrary(send: Send): Obstacle[] {
  const part = partOf(send);
  return ((part && CHECKS[part]) ?? []).flatMap((check) => {
    try {
      // One example of each kind is enough to act on.
      return check(send).slice(0, 1);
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
