/** The official PHP SDK. Its top-level keys are named arguments, so they are in camel case. */

import type { Needed } from "../languages/core/edits.js";
import type { Expression } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { unwrap } from "../languages/core/tree.js";
import { adaptiveTwin } from "./constructors.js";
import type { Dialect, Path, TypedSpelling } from "./dialect.js";
import { messagesKeys } from "./messages.js";
import {
  displayFor,
  type Field,
  lastName,
  namedArguments,
  plainEffort,
  settingOf,
  typeWordOf,
  verbatim,
} from "./typed.js";

/** `X::with(…)` or `new X`, with any number of `->withKey(…)` after it. */
function construction(
  expression: Expression,
): { className: Expression; keys: Field[] } | undefined {
  const node = unwrap(expression);
  if (node.kind !== "call") return undefined;
  const { callee } = node;
  const args = node.args.filter((argument) => argument.kind !== "spread");
  if (typeWordOf(callee)) return { className: callee, keys: [] };
  const method = lastName(callee);
  if (callee.kind !== "access" || !method.startsWith("with")) return undefined;

  if (method === "with") {
    const order = lastName(callee.object).endsWith("Enabled")
      ? ["budgetTokens", "display"]
      : ["display"];
    const keys = namedArguments(args).map(([key, value], place): Field => [
      value === args[place] ? order[place] : key,
      value,
    ]);
    return { className: callee.object, keys };
  }
  const inner = construction(callee.object);
  const values = namedArguments(args).map(([, value]): Field => [method.slice(4), value]);
  return inner && { ...inner, keys: [...inner.keys, ...values] };
}

/** The adaptive class is written as the old one is: by a path, or by a name that a `use` gives. */
function twinOf(written: string, module: Module): { name: string; needs: Needed[] } {
  const name = adaptiveTwin(written) ?? written;
  const needs = module.body.statements.flatMap((use) => {
    const old = use.kind === "imports" && use.names.find(({ local }) => local === written);
    const path = old ? [use.module, ...old.imported.split("\\").slice(0, -1)] : undefined;
    return path ? [{ module: path.filter(Boolean).join("\\"), name }] : [];
  });
  return { name, needs };
}

const typed: TypedSpelling = {
  read(node) {
    const built = node.kind === "call" ? construction(node) : undefined;
    const word = built && typeWordOf(built.className);
    if (!word) return undefined;
    const setting = settingOf(node, word, built.keys);
    // With no budget yet, later code fills the object in.
    return word === "Enabled" && !setting.budget ? { ...setting, hasOtherKeys: true } : setting;
  },
  adaptive(setting, wanted, module) {
    const { start, end } = construction(setting.node)?.className ?? setting.node;
    const { name, needs } = twinOf(module.text.slice(start, end), module);
    const display = displayFor(setting, wanted);
    return verbatim(`${name}::with(${display ? `display: '${display}'` : ""})`, needs);
  },
  ...plainEffort((value) => ({ kind: "value", value })),
  retype: (name, module) =>
    /^(Beta)?ThinkingConfigEnabled$/.test(name) ? twinOf(name, module) : undefined,
};

/** The official SDK has a property `messages`, where the community's clients have a method. */
function isOnMethodResult(receiver: Expression): boolean {
  return (
    receiver.kind === "access" &&
    receiver.object.kind === "call" &&
    lastName(receiver.object.callee) === "messages"
  );
}

function dialect(receivers: RegExp, under: Path): Dialect {
  const at = (...keys: string[]): Path => [...under, ...keys];
  return {
    name: "the Anthropic SDK",
    languages: ["php"],
    receivers,
    isCalledAs: (receiver) => !isOnMethodResult(receiver),
    types: /(^|\.)(Message(Create|CountTokens))?Params\.with$/,
    adapter: "sdk",
    refusesSamplingSince: "1.0.0",
    thinking: at("thinking"),
    budgetKeys: ["budget_tokens", "budgetTokens"],
    model: [["model"]],
    effort: at("outputConfig", "effort"),
    limit: [["maxTokens"]],
    sampling: { temperature: [at("temperature")], top_p: [at("topP")], top_k: [at("topK")] },
    betas: [at("betas"), ["requestOptions", "extraHeaders", "anthropic-beta"]],
    toolChoice: at("toolChoice"),
    messages: ["messages"],
    omitted: () => ({ kind: "value", value: null }),
    library: {
      ecosystem: "composer",
      name: "anthropic-ai/sdk",
      since: { adaptive: ["0.6.0"], display: ["0.7.0"], xhigh: ["0.16.0"] },
    },
    typed,
  };
}

export const PHP_DIALECTS: Dialect[] = [
  dialect(/(^|\.)messages\.(batches\.)?(raw\.)?(create|createStream|countTokens)$/, []),
  dialect(/(^|\.)messages\.toolRunner$/, ["extraParams"]),
  {
    ...messagesKeys(),
    name: "a community client",
    languages: ["php"],
    receivers: /(^|\.)messages\.(create(Streamed)?|stream|countTokens)$/,
    isCalledAs: isOnMethodResult,
    adapter: "body",
  },
];
