/** https://github.com/anthropics/anthropic-sdk-java */

import { importsOf } from "../languages/core/c-family/leftovers.js";
import { type Needed, Unspellable } from "../languages/core/edits.js";
import type { Expression } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { keyOf, unwrap } from "../languages/core/tree.js";
import { isImported } from "../languages/java/imports.js";
import { memo } from "../util/memo.js";
import type { Dialect, TypedSetting, TypedSpelling } from "./dialect.js";
import {
  constructorName,
  displayFor,
  fieldsOf,
  onlyArgument,
  settingOf,
  thinkingType,
  TYPE_WORD,
  verbatim,
} from "./typed.js";

const SHORTCUT = "enabledThinking";
const VARIANT = new RegExp(`(?:^|\\.)(?:Beta)?ThinkingConfig(${TYPE_WORD})(?:\\.of)?$`);
const UNION = new RegExp(`(?:^|\\.)(?:Beta)?ThinkingConfigParam\\.of(${TYPE_WORD})$`);
const REQUEST_CLASS =
  /com\.anthropic\.models\.(beta\.)?messages\.(?:batches\.)?(\*|\w+(?:Create|CountTokens)Params)/g;

/** What a file has that bears on how a name is written in it. */
const scopeOf = memo(({ text }: Module) => {
  const captured = (code: string, pattern: RegExp) =>
    new Set(Array.from(code.matchAll(pattern), (match) => match[1]));
  return {
    declared: captured(text, /\b(?:class|record|enum|interface)\s+(\w+)/g),
    mentioned: captured(text.replace(/^[ \t]*(\/\/|\/?\*).*/gm, ""), /\b([A-Z]\w*)/g),
    requestClasses: [...text.matchAll(REQUEST_CLASS)],
    setsOutputFormat: /\.outputFormat\s*\(/.test(text),
  };
});

function isShortcutArgument(node: Expression): boolean {
  const { parent } = node;
  if (parent?.kind !== "entry" && parent?.kind !== "assignment") return false;
  const key = parent.kind === "entry" ? parent : parent.target;
  return parent.value === node && "key" in key && keyOf(key) === SHORTCUT;
}

function readVariant(node: Expression): TypedSetting | undefined {
  const word = VARIANT.exec(constructorName(node))?.[1];
  if (!word) return undefined;
  if (node.kind !== "record") return { type: thinkingType(word), node, budget: onlyArgument(node) };
  const setting = settingOf(node, word, fieldsOf(node.members));
  // Without `build()` it is a builder, on which other code may go on.
  const isBuilt = node.members.length > 0 && node.members.at(-1)?.end !== node.end;
  return word === "Enabled" && !isBuilt ? { ...setting, hasOtherKeys: true } : setting;
}

function readUnion(node: Expression): TypedSetting | undefined {
  const word = UNION.exec(constructorName(node))?.[1];
  const argument = onlyArgument(node);
  if (!word || !argument) return undefined;
  const variant = readVariant(unwrap(argument));
  if (variant) return { ...variant, node };
  if (word !== "Enabled") return { type: thinkingType(word), node };
  // `ofEnabled` takes a budget or a whole setting, and a name does not show which.
  let root = node.parent;
  while (root?.parent) root = root.parent;
  const statements = root?.kind === "block" ? root.statements : [];
  const mayBeSetting =
    unwrap(argument).kind !== "literal" &&
    statements.some(
      (other) => other.kind === "imports" && VARIANT.test(other.names[0]?.imported ?? ""),
    );
  return { type: "enabled", node, budget: argument, hasOtherKeys: mayBeSetting };
}

function read(node: Expression): TypedSetting | undefined {
  if (isShortcutArgument(node)) return { type: "enabled", node, budget: node, key: SHORTCUT };
  return readUnion(node) ?? readVariant(node);
}

/** Both packages call their request `MessageCreateParams`, so only its import tells them apart. */
function isBeta(setting: TypedSetting, module: Module): boolean {
  if (!setting.key) return /(^|\.)BetaThinking/.test(constructorName(setting.node));
  const request = setting.node.parent?.parent;
  const written = request?.kind === "record" ? (request.typeName ?? "") : "";
  const own = importsOf(module).find(({ names }) => names[0]?.local === written.split(".")[0]);
  const from = written.startsWith("com.") ? written : own?.module;
  if (from) return from.includes(".beta.");

  const mentions = scopeOf(module).requestClasses;
  const named = mentions.filter((mention) => mention[2] !== "*");
  const sides = new Set((named.length > 0 ? named : mentions).map((mention) => !!mention[1]));
  if (sides.size > 1)
    throw new Unspellable("the request may be of the beta package or the stable one");
  return sides.size === 1 ? sides.has(true) : module.text.includes(".beta()");
}

/** A class of the SDK as this file can name it: imported, or in full where its name is taken. */
function classNamed(
  stem: string,
  beta: boolean,
  module: Module,
): { name: string; needs: Needed[] } {
  const from = `com.anthropic.models.${beta ? "beta." : ""}messages`;
  const name = (beta ? "Beta" : "") + stem;
  const inFull = { name: `${from}.${name}`, needs: [] };
  const imports = importsOf(module);
  if (!imports.some((other) => other.module.startsWith("com.anthropic."))) {
    // A fragment shows no imports, and gets none.
    return module.text.includes("com.anthropic.") ? inFull : { name, needs: [] };
  }
  const isTaken = isImported(module, from, name)
    ? imports.some((other) => other.module !== from && other.names[0]?.local === name) ||
      scopeOf(module).declared.has(name)
    : scopeOf(module).mentioned.has(name);
  return isTaken ? inFull : { name, needs: [{ module: from, name }] };
}

function outputConfigFor(setting: TypedSetting, module: Module) {
  // It replaces the whole of `outputConfig`, and is replaced by it.
  if (scopeOf(module).setsOutputFormat) {
    throw new Unspellable("outputFormat and a new outputConfig could undo each other");
  }
  return classNamed("OutputConfig", isBeta(setting, module), module);
}

export const JAVA_SDK_SPELLING: TypedSpelling = {
  read,
  adaptive(setting, asked, module) {
    const { name, needs } = classNamed("ThinkingConfigAdaptive", isBeta(setting, module), module);
    const display = displayFor(setting, asked);
    const call = display ? `.display(${name}.Display.${display.toUpperCase()})` : "";
    const variant = `${name}.builder()${call}.build()`;
    const written = setting.key ? "" : constructorName(setting.node);
    if (!UNION.test(written)) return verbatim(variant, needs);
    const union = written.replace(/\.\w+$/, "");
    const kept = importsOf(module).filter(({ names }) => names[0]?.local === union);
    return verbatim(`${union}.ofAdaptive(${variant})`, [
      ...needs,
      ...kept.map((imports) => ({ module: imports.module, name: union })),
    ]);
  },
  effort(level, setting, module) {
    const { name, needs } = outputConfigFor(setting, module);
    return verbatim(`${name}.Effort.${level.toUpperCase()}`, needs);
  },
  modelNamed: (id, node) => ({ kind: "phrase", parts: [{ kind: "source", node }, `.of("${id}")`] }),
  effortHolder(level, setting, module) {
    const { name, needs } = outputConfigFor(setting, module);
    const effort = `${name}.Effort.${level.toUpperCase()}`;
    return verbatim(`${name}.builder().effort(${effort}).build()`, needs);
  },
  retype(name, module) {
    const match = /(?:^|\.)(Beta)?ThinkingConfigEnabled$/.exec(name);
    return match ? classNamed("ThinkingConfigAdaptive", !!match[1], module) : undefined;
  },
};

const sdk: Dialect = {
  name: "Anthropic Java SDK",
  languages: ["java"],
  receivers:
    /(^|\.)messages\.(batches\.|withRawResponse\.|withOptions\.)*(create|createStreaming|countTokens|toolRunner)$/,
  types:
    /(^|\.)((Structured)?MessageCreateParams|MessageCountTokensParams|Request\.Params)(\.Builder)?$/,
  adapter: "sdk",
  refusesSamplingSince: "3.0.0",
  thinking: ["thinking"],
  budgetKeys: ["budgetTokens"],
  model: [["model"]],
  effort: ["outputConfig", "effort"],
  limit: [["maxTokens"]],
  sampling: { temperature: [["temperature"]], top_p: [["topP"]], top_k: [["topK"]] },
  betas: [["betas"], ["addBeta"], ["anthropic-beta"]],
  toolChoice: ["toolChoice"],
  addsAssistant: "addAssistantMessage",
  cloud: /(Vertex|Foundry|GoogleCloud)Backend/,
  library: {
    ecosystem: "maven",
    name: "com.anthropic:anthropic-java",
    since: { adaptive: ["2.13.0"], display: ["2.17.0"], xhigh: ["2.26.0"] },
  },
  typed: JAVA_SDK_SPELLING,
};

export const JAVA_DIALECTS: Dialect[] = [sdk, { ...sdk, thinking: [SHORTCUT] }];
