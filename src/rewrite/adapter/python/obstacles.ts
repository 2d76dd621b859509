/** What each library may do to a request after the adapter has seen it, or cannot do at all. */

import { isNothing, trace, traceWritten } from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { dottedName, keywordArguments } from "../../../analysis/idioms.js";
import { bindingAt, bindingOf } from "../../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { ANY_ITEM, type KeyPath } from "../../../analysis/paths.js";
import { isPure } from "../../../analysis/purity.js";
import type { AdapterPart } from "../../../dialects/dialect.js";
import type { Call, Expression, Node } from "../../../languages/core/forms.js";
import { enclosing, someBelow } from "../../../languages/core/tree.js";
import { modelKey } from "../../../models/id.js";
import { findOldPin, type Library } from "../../../project/pins/index.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import type { AdapterOptions } from "../contract.js";
import { isRouters, partOf } from "./parts.js";
import { callsInPackage, givenTo, Unsearched } from "./search.js";

type Check = (send: Send, options: AdapterOptions) => Obstacle[];

const MODEL_KEYS = ["model", "model_name", "model_id"];
const FALLBACK_KEYS = [
  "fallbacks",
  "default_fallbacks",
  "context_window_fallbacks",
  "content_policy_fallbacks",
  "context_window_fallback_dict",
];

const switching = (message: string, help: string) => (at: Node) =>
  ({ code: "model-switches", message, at, help }) satisfies Obstacle;
const OWN_SETTING = "Give each model a setting of its own.";
const replacesModel = switching("a later call replaces the model", OWN_SETTING);
const fallsBack = switching(
  "a fallback model gets the same thinking setting",
  "Check that each fallback takes adaptive thinking, and write that form by hand.",
);

const CHECKS: Partial<Record<AdapterPart, Check[]>> = {
  sdk: [toolRunner],
  body: [modelOutOfScope],
  langchain: [oldPin, langChainSwitches, otherProvider],
  litellm: [oldPin, liteLlmSwitches],
  "pydantic-ai": [oldPin, pydanticAiSwitches, outputTool],
  strands: [
    (send) => callsInPackage(send, "update_config").flatMap(givenTo(MODEL_KEYS)).map(replacesModel),
  ],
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

const lastNameOf = ({ node }: Send): string => dottedName(node).split(".").at(-1) ?? "";

/** The places that give one of the keys a value in the request. */
function written({ root, context = NOWHERE }: Send, keys: string[]): Node[] {
  return keys
    .flatMap((key) => (root ? traceWritten(root, [key], context) : []))
    .filter((source) => source.state === "value" && !isNothing(source))
    .map(({ node }) => node);
}

function stringsAt(root: Expression | undefined, path: KeyPath): string[] {
  return (root ? trace(root, path, NOWHERE) : []).flatMap(({ node }) =>
    node.kind === "literal" && typeof node.value === "string" ? [node.value] : [],
  );
}

function pinBelow(library: Library, { node }: Send, { project }: AdapterOptions): Obstacle["pin"] {
  const pin = findOldPin(library, ["adaptive"], moduleOf(node).path, project.readText);
  return pin && { ...pin, library: library.name };
}

/** The adapter tells LiteLLM to pass the setting on, which older releases than an edit needs do. */
const LITELLM: Library = { ecosystem: "pypi", name: "litellm", since: { adaptive: ["1.73.6"] } };

function oldPin(send: Send, options: AdapterOptions): Obstacle[] {
  const library =
    partOf(send) === "litellm" ? LITELLM : send.dialects.find((one) => one.library)?.library;
  const pin = library && pinBelow(library, send, options);
  if (!pin) return [];
  const message = `${pin.library} ${pin.pinned} cannot send adaptive thinking`;
  return [{ code: "sdk-too-old", message, at: send.node, pin }];
}

function toolRunner(send: Send): Obstacle[] {
  const obstacle = switching(
    "a tool runner may change the model between its requests",
    "Choose the setting by the model where the runner is made.",
  );
  return lastNameOf(send) === "tool_runner" ? [obstacle(send.node)] : [];
}

/** A model that the URL holds is written again beside the body, where it must mean the same. */
function modelOutOfScope({ node, model }: Send): Obstacle[] {
  const differs = (part: Node): boolean => {
    if (part.kind === "self") return enclosing(part, "class") !== enclosing(node, "class");
    if (part.kind !== "name") return false;
    const binding = bindingOf(part);
    const isLater = (one: Node): boolean =>
      one.start > node.start && enclosing(one, "function") === enclosing(node, "function");
    return binding !== bindingAt(node, part.name) || !!binding?.definitions.some(isLater);
  };
  if (!model || (isPure(model) && !textOf(model).includes("\n") && !someBelow(model, differs))) {
    return [];
  }
  const message = "the model is in the URL, and cannot be read where the body is finished";
  const help = "Put the model in a variable before the body is serialised.";
  return [{ code: "unwritable", message, at: model, help }];
}

function langChainSwitches(send: Send): Obstacle[] {
  const calls = [
    ...["bind", "bind_tools", "configurable_fields"].flatMap((name) => callsInPackage(send, name)),
    ...["invoke", "ainvoke", "astream"].flatMap((name) => callsInPackage(send, name, /langchain/)),
  ];
  return [...written(send, ["configurable_fields"]), ...calls.flatMap(givenTo(MODEL_KEYS))].map(
    replacesModel,
  );
}

/** `init_chat_model` may reach Claude through a class that knows nothing of its settings. */
function otherProvider(send: Send): Obstacle[] {
  const providers = stringsAt(send.root, ["model_provider"]);
  if (providers.length === 0 || providers.some((name) => /anthropic|bedrock/.test(name))) return [];
  const isClosed = send.root && trace(send.root, ["model_provider"], NOWHERE).every(isValue);
  const message = `no adapter knows LangChain's provider ${providers.join(" or ")}`;
  return isClosed ? [{ code: "no-adapter", message, at: send.node }] : [];
}

const isValue = ({ state }: { state: string }): boolean => state === "value";

function liteLlmSwitches(send: Send): Obstacle[] {
  const own = written(send, FALLBACK_KEYS).map(fallsBack);
  if (!isRouters(send)) return own;
  const routers = callsInPackage(send, "Router", /litellm/);
  if (routers.length === 0) {
    return [...own, switching("the router may have fallback models", OWN_SETTING)(send.node)];
  }
  return [
    ...own,
    ...routers.flatMap(givenTo(FALLBACK_KEYS, { unknownToo: true })).map(fallsBack),
    ...routers
      .filter(mixesModels)
      .map(switching("one name of the router stands for several models", OWN_SETTING)),
  ];
}

function mixesModels(router: Call): boolean {
  const at = (...path: string[]): string[] =>
    stringsAt(keywordArguments(router), ["model_list", ANY_ITEM, ...path]);
  const names = new Set(at("model_name")).size;
  return names > 0 && new Set(at("litellm_params", "model").map(modelKey)).size > names;
}

const RUNS = ["run", "run_sync", "run_stream", "iter"];
const USES_AGENTS = /pydantic_ai|agent\.(run|iter|override)/i;
const runsInPackage = (send: Send): Call[] =>
  [...RUNS, "override"].flatMap((name) => callsInPackage(send, name, USES_AGENTS));

/** A model's own settings stay with it, and an agent's go to whichever model runs. */
function pydanticAiSwitches(send: Send): Obstacle[] {
  const name = lastNameOf(send);
  if (name.endsWith("Model")) return [];
  const runs = RUNS.includes(name) ? [] : runsInPackage(send);
  return [
    ...runs.flatMap(givenTo(["model"])).map(replacesModel),
    ...callsInPackage(send, "FallbackModel").map(fallsBack),
  ];
}

/** From this release, only a budget keeps structured output off a forced tool. */
const FORCES_OUTPUT_TOOL: Library = {
  ecosystem: "pypi",
  name: "pydantic-ai",
  since: { adaptive: ["2.27.1"] },
};

function outputTool(send: Send, options: AdapterOptions): Obstacle[] {
  if (pinBelow(FORCES_OUTPUT_TOOL, send, options)) return [];
  const isAgent = lastNameOf(send) === "Agent" && !!send.call;
  const agents = isAgent && send.call ? [send.call] : callsInPackage(send, "Agent", USES_AGENTS);
  return [...agents, ...runsInPackage(send)]
    .flatMap(givenTo(["output_type"]))
    .filter((type) => !/^(str$|(\w+\.)*(Native|Prompted|Text)Output\b)/.test(textOf(type)))
    .map((at) => ({
      code: "forces-tool",
      message:
        "with adaptive thinking, Pydantic AI forces a tool for this output and skips thinking",
      at,
      help: "Write output_type=NativeOutput(...), and run again.",
    }));
}
