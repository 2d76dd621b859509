/** LangChain, Strands and Pydantic AI: the adapter sees an object made, and not what follows. */

import { trace } from "../../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../../analysis/context.js";
import { flowOf, type Touch } from "../../../../analysis/forward/flow.js";
import type { Route } from "../../../../analysis/forward/route.js";
import { callOf } from "../../../../analysis/idioms.js";
import { assignmentTo } from "../../../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../../../analysis/names/program.js";
import { MODEL_KEYS } from "../../../../dialects/frameworks.js";
import type { Call, Expression, Node } from "../../../../languages/core/forms.js";
import { keyOf, wrapped } from "../../../../languages/core/tree.js";
import { type Library } from "../../../../project/pins/index.js";
import { thinkingCases } from "../../../../scanner/requests/cases.js";
import { isWritten, requestOf, written as keysAt } from "../../../../scanner/requests/request.js";
import { sendsIn } from "../../../../scanner/sends/find.js";
import type { Send } from "../../../../scanner/sends/send.js";
import type { Obstacle } from "../../../obstacle.js";
import { oldPinAt } from "../../../../scanner/pins.js";
import {
  partOf,
  switching,
  replacesModel,
  fallsBack,
  lastNameOf,
  written,
  stringsAt,
} from "./common.js";
import { callsInPackage, givenTo, writesToArguments } from "./search.js";

/** A wrapped class is a function, which can be called and nothing more. */
export function classInUse({ node }: Send): Obstacle[] {
  if (callOf(wrapped(node))) return [];
  const { routes, touches } = flowOf(node);
  const isCalled = ({ end }: Route): boolean => end.kind === "called" || end.kind === "unused";
  if (routes.every(isCalled) && touches.every(({ path }) => path.length > 0)) return [];
  const message = "its class is stored, and may be used for more than making a model";
  return [{ code: "unwritable", message, at: node, help: "Call the class by its name." }];
}

const SETTINGS = /^(model(_name|_id|_kwargs|_settings)?|thinking|additional_\w+|config|settings)$/;

/** The adapter sees an object's arguments, and not what is assigned to it afterwards. */
export function laterWrites(send: Send): Obstacle[] {
  if (!send.call || RUNS.includes(lastNameOf(send))) return [];
  const changes = ({ node, key, path, writes }: Touch): boolean =>
    path.length === 0 &&
    typeof key === "string" &&
    SETTINGS.test(key) &&
    (writes || isWrittenInto(node));
  const seen = flowOf(send.call)
    .touches.filter(changes)
    .map(({ node }) => node);
  const unseen =
    partOf(send) === "langchain" ? writesToArguments(send, "thinking", /langchain/) : [];
  return [...seen, ...unseen].map(
    switching("its model or settings are changed after it is made", "Give them as arguments."),
  );
}

function isWrittenInto({ parent }: Node): boolean {
  return parent?.kind === "access" && (!!assignmentTo(parent) || keyOf(parent) === "update");
}

export function strandsSwitches(send: Send): Obstacle[] {
  return callsInPackage(send, "update_config").flatMap(givenTo(MODEL_KEYS)).map(replacesModel);
}

export function langChainSwitches(send: Send): Obstacle[] {
  const calls = [
    ...["bind", "bind_tools", "configurable_fields"].flatMap((name) => callsInPackage(send, name)),
    ...["invoke", "ainvoke", "astream"].flatMap((name) => callsInPackage(send, name, /langchain/)),
  ];
  return [...written(send, ["configurable_fields"]), ...calls.flatMap(givenTo(MODEL_KEYS))].map(
    replacesModel,
  );
}

/** `init_chat_model` may reach Claude through a class that knows nothing of its settings. */
export function otherProvider(send: Send): Obstacle[] {
  const providers = stringsAt(send.root, ["model_provider"]);
  if (providers.length === 0 || providers.some((name) => /anthropic|bedrock/.test(name))) return [];
  const isClosed = send.root && trace(send.root, ["model_provider"], NOWHERE).every(isValue);
  const message = `no adapter knows LangChain's provider ${providers.join(" or ")}`;
  return isClosed ? [{ code: "no-adapter", message, at: send.node }] : [];
}

const isValue = ({ state }: { state: string }): boolean => state === "value";

const RUNS = ["run", "run_sync", "run_stream", "iter"];
const USES_AGENTS = /pydantic_ai|agent\.(run|iter|override)/i;
const runsInPackage = (send: Send): Call[] =>
  [...RUNS, "override"].flatMap((name) => callsInPackage(send, name, USES_AGENTS));

/** A model's own settings stay with it, and an agent's go to whichever model runs. */
export function pydanticAiSwitches(send: Send): Obstacle[] {
  const name = lastNameOf(send);
  if (name.endsWith("Model")) return [];
  const runs = RUNS.includes(name) ? [] : runsInPackage(send);
  return [
    ...runs.flatMap(givenTo(["model"])).map(replacesModel),
    ...callsInPackage(send, "FallbackModel").map(fallsBack),
  ];
}

const layerOf = (send: Send): string =>
  RUNS.includes(lastNameOf(send)) ? "run" : lastNameOf(send).endsWith("Model") ? "model" : "agent";

/** A run's settings go over its agent's, and those over its model's, so an edit of one changes what another adds. */
export function layeredSettings(send: Send): Obstacle[] {
  const sets = (one: Send, key: string): boolean => {
    const request = requestOf(one);
    return (
      !!request &&
      ["model_settings", "settings"].some((holder) =>
        keysAt(request, [holder, key]).some(isWritten),
      )
    );
  };
  const turnsOff = (other: Send): boolean => {
    const request = requestOf(other);
    return !!request && thinkingCases(request).some(({ type }) => type === "disabled");
  };
  const isShared = (other: Send): boolean =>
    sets(send, "anthropic_thinking") &&
    ((sets(send, "temperature") && sets(other, "temperature")) ||
      (layerOf(other) === "run" && turnsOff(other)));
  return sendsIn(moduleOf(send.node))
    .filter(
      (other) =>
        partOf(other) === "pydantic-ai" && layerOf(other) !== layerOf(send) && isShared(other),
    )
    .map(({ node }) => node)
    .map(
      switching(
        "its settings are merged with others that set the same key",
        "Give each run all of its settings.",
      ),
    );
}

/** From this release, only a budget keeps structured output off a forced tool. */
const FORCES_OUTPUT_TOOL: Library = {
  ecosystem: "pypi",
  name: "pydantic-ai",
  since: { adaptive: ["2.27.1"] },
};

/** No tool is forced where the model may answer in text, as with `[str, Other]`. */
function allowsText(type: Node): boolean {
  if (type.kind === "list") return type.items.some(allowsText);
  return /^(str$|(\w+\.)*(Native|Prompted|Text)Output\b)/.test(textOf(type));
}

export function outputTool(send: Send): Obstacle[] {
  if (oldPinAt(send.node, FORCES_OUTPUT_TOOL)) return [];
  const isAgent = lastNameOf(send) === "Agent" && !!send.call;
  const agents = isAgent && send.call ? [send.call] : callsInPackage(send, "Agent", USES_AGENTS);
  return [...agents, ...runsInPackage(send)]
    .flatMap(givenTo(["output_type"]))
    .filter((type) => !trace(type as Expression, [], NOWHERE).every(({ node }) => allowsText(node)))
    .map((at) => ({
      code: "forces-tool",
      message:
        "with adaptive thinking, Pydantic AI forces a tool for this output and skips thinking",
      at,
      help: "Write output_type=NativeOutput(...), and run again.",
    }));
}
