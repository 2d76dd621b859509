/** What the new model refuses, where a request may get it by a way that is not in view. */

import { trace } from "../../analysis/backward/trace.js";
import { refuel } from "../../analysis/fuel.js";
import { originsOf } from "../../analysis/names/origin.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import { ANY_ITEM, type KeyPath } from "../../analysis/paths.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { childrenOf } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import type { Model } from "../../models/catalogue.js";
import { refusedTool } from "../../models/tools.js";
import { destinationsOf } from "../../scanner/requests/destinations.js";
import { type Request, isWritten, written } from "../../scanner/requests/request.js";
import { isOutOfView } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import { sendsIn } from "../../scanner/sends/find.js";
import { memo } from "../../util/memo.js";
import { Declined, type Obstacle, attempt } from "../obstacle.js";
import { type Move, modelNamed } from "./move.js";

interface Hazard {
  /** The rule that judges it where it is in view, and whose suppression accepts it. */
  rule: string;
  /** Matches the text of the code that writes it. */
  words: RegExp;
  mayReach(request: Request): boolean;
  /** No rule has judged it. */
  isUnseen(node: Expression): boolean;
  refusal(model: Model, id: string, text: string): { what: string; help: string } | undefined;
}

function takesUnseen({ root, context }: Request, path: KeyPath): boolean {
  const sources = attempt(() => (refuel(), trace(root, path, context)));
  return sources instanceof Declined || sources.some(isOutOfView);
}

function isLost(node: Expression): boolean {
  const requests = attempt(() => (refuel(), destinationsOf(node, [])));
  return !Array.isArray(requests);
}

const DATED_TYPE = /\b(?:computer|text_editor|code_execution)_20\d{6}\b/;

const DATED_TOOL: Hazard = {
  rule: "tool-version-unsupported",
  words: DATED_TYPE,
  mayReach: (request) =>
    !!request.dialect.tools && takesUnseen(request, [...request.dialect.tools, ANY_ITEM, "type"]),
  isUnseen: (node) => node.kind === "literal" && (node.parent?.kind !== "entry" || isLost(node)),
  refusal(model, id, text) {
    const [type = ""] = DATED_TYPE.exec(text) ?? [];
    const refused = refusedTool(model, type, id);
    return refused && { what: type, help: `Write ${refused.replacement}: ${refused.also}.` };
  },
};

/** Only its text tells it from a turn of a conversation: an open bracket, fence or tag, or a name that says so. */
const PREFILL: Hazard = {
  rule: "prefill-unsupported",
  words:
    /(?:assistant(?:_?message)?|["']ai|AIMessage)\b(?:\W|content|text|type|anthropic|NewTextBlock|as const){1,60}?(?:(["'`])(?:\{\{?|\[|```\w*|<\w+>|\{\\?"\w+\\?": ?\\?"?)(?:\\n)?\1|[\w.]*prefill)/i,
  mayReach: (request) =>
    request.dialect.adapter === "langchain" ||
    (!!request.dialect.messages &&
      takesUnseen(request, [...request.dialect.messages, ANY_ITEM, "role"])),
  isUnseen: isLost,
  refusal: ({ prefill }) =>
    prefill === "rejected"
      ? { what: "this prefill", help: "End with the user's message, and ask for the format there." }
      : undefined,
};

const FORCED = {
  rule: "forced-tool-unsupported",
  refusal: ({ forcedToolChoice }: Model) =>
    forcedToolChoice === "rejected"
      ? {
          what: "the tool that this forces",
          help: "Let the model choose its tool, or use the library's mode for native structured output.",
        }
      : undefined,
};

const isSend = (call: Call): boolean => sendsIn(moduleOf(call)).some((one) => one.call === call);

const isOtherVendors = ({ callee }: Call): boolean =>
  originsOf(callee).every(
    (one) => one.kind === "library" && /openai|google|ollama|mistral|groq/.test(one.module),
  );

const FORCED_TOOLS: Hazard[] = [
  {
    ...FORCED,
    words: /\btool_choice\W{1,9}type\W{1,9}(?:any|tool)\b/,
    mayReach: (request) =>
      !!request.dialect.toolChoice && takesUnseen(request, request.dialect.toolChoice),
    isUnseen: (node) => !(node.kind === "call" && isSend(node)) && isLost(node),
  },
  {
    ...FORCED,
    words:
      /\.with_?structured_?output\((?![^]{0,200}json_?schema["'])|\.bind_?tools\([^]{0,300}?tool_?choice\W{1,4}(?!auto|none)\w/i,
    mayReach: (request) =>
      request.dialect.adapter === "langchain" &&
      !written(request, request.dialect.thinking).every(isWritten),
    isUnseen: (node) => node.kind === "call" && !isSend(node) && !isOtherVendors(node),
  },
  {
    ...FORCED,
    words: /\b(?:output|result)_type=(?!str\b|(?:\w+\.)*(?:Native|Prompted|Text)Output\b)/,
    mayReach: ({ dialect }) => dialect.adapter === "pydantic-ai",
    isUnseen: () => true,
  },
  // Instructor patches a client.
  {
    ...FORCED,
    words: /(?:create|completion)\w*\([^]{0,600}?\bresponse_model=/,
    mayReach: (request) => written(request, ["response_model"]).some(isWritten),
    isUnseen: (node) => node.kind === "call" && isSend(node),
  },
];

const EXPRESSIONS = /^(literal|record|list|call)$/;

/** The smallest expressions that hold the words. */
function holding(words: RegExp, node: Node): Expression[] {
  if (!words.test(textOf(node))) return [];
  const inner = childrenOf(node).flatMap((child) => (child ? holding(words, child) : []));
  return inner.length || !EXPRESSIONS.test(node.kind) ? inner : [node as Expression];
}

/** The project caches a search by its test. */
const testFor = memo((words: RegExp) => (text: string) => words.test(text));

function unseenAround(request: Request, hazard: Hazard, { project, survey }: Run): Expression[] {
  const { file, module } = homeOf(request.root);
  const extensions = extensionsOf(module.language.name);
  const paths = project.filesPassing(testFor(hazard.words), extensions, file.path, "packages");
  if (!paths.length || !hazard.mayReach(request)) return [];
  return paths
    .flatMap((path) => survey.program.open(path)?.modules ?? [])
    .flatMap(({ body }) => holding(hazard.words, body))
    .filter((node) => hazard.isUnseen(node));
}

export function unseenObstacles({ from, to = "", requests, presumed }: Move, run: Run): Obstacle[] {
  const [old, model] = [modelNamed(from, run), modelNamed(to, run)];
  if (!old || !model) return [];
  return [DATED_TOOL, PREFILL, ...FORCED_TOOLS].flatMap((hazard) => {
    const places = [...requests, ...presumed].flatMap((one) => unseenAround(one, hazard, run));
    return [...new Set(places)].flatMap((at): Obstacle[] => {
      const text = textOf(at);
      const refused = !hazard.refusal(old, from, text) && hazard.refusal(model, to, text);
      if (!refused || run.isSilenced(hazard.rule, [at])) return [];
      const message = `a request is not all in view, and ${model.id} refuses ${refused.what}`;
      return [{ code: "move-blocked", message, at, help: refused.help }];
    });
  });
}
