/** Which of the C# adapter's methods takes a send. Each is chosen by a type that is certain. */

import { dottedName, keywordArguments, plainArguments } from "../../../analysis/idioms.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { source, textEdit, verbatim } from "../../../edits/code.js";
import type { Edit } from "../../../languages/core/edits.js";
import type { Call, Expression } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { insertion } from "../../../languages/core/printing/splices.js";
import { keyOf, wrapped } from "../../../languages/core/tree.js";
import type { Project } from "../../../project/project.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { AdapterOptions, Callee, Step } from "../contract.js";
import {
  type Body,
  isChain,
  noAdapter,
  oldSdk,
  stepsBy,
  jsonCallOf,
  textsMentioning,
  writtenTypeOf,
} from "../static-class/sends.js";
import { isRepeatableAt, modelOutOfReach } from "../steps.js";
import { projectFileOf } from "./project-file.js";

/** The SDK's first version with `RawBodyData`. */
const RAW_DATA_SINCE = "10.3.0";

const STABLE = "Anthropic.Models.Messages";
const BETA = "Anthropic.Models.Beta.Messages";

const TARGET_TYPED = /^new\s*\(\s*\)/;

export function stepsOf(send: Send, { project }: AdapterOptions): Step[] {
  return stepsBy(
    send,
    (call) => sdkWrap(send, call, project),
    (body) => bodyWrap(body, project),
  );
}

/** An argument, by its name or else by its position. */
function argumentOf(call: Call, position: number, name: string): Expression | undefined {
  const keywords = keywordArguments(call);
  const named = keywords?.members.find((one) => one.kind === "entry" && keyOf(one) === name);
  return named?.value ?? plainArguments(call).filter((one) => one !== keywords)[position];
}

function sdkWrap(send: Send, call: Call, project: Project): Step {
  const { path, text } = moduleOf(call);
  const texts = [text, ...textsMentioning("Anthropic.Models.", path, project)];
  const obstacle = oldSdk(send, RAW_DATA_SINCE);
  const node = argumentOf(call, 0, "parameters");
  if (obstacle) return obstacle;
  if (!node || !texts.some((one) => one.includes(STABLE) || one.includes(BETA))) {
    return noAdapter("the request is not known to be of the official SDK's classes");
  }

  // Where the file does not show which class it is, the adapter takes each that it may be.
  const name = dottedName(call.callee);
  const counts = name.endsWith("CountTokens");
  const [stable, beta] = counts ? ["count", "beta-count"] : ["sdk", "beta"];
  const isBeta = /(^|\.)Beta\./.test(name);
  const isStable = !/beta/i.test(text) || /client\.(WithRawResponse\.)?Messages\./i.test(name);
  const mayBeBeta = !isStable && texts.some((one) => one.includes(BETA));
  const parts = isBeta ? [beta] : [stable, ...(mayBeBeta ? [beta] : [])];
  const wrap = { node, name: "Adapt", parts };

  // Among overloads, `new()` has no type to take.
  const opening = TARGET_TYPED.exec(textOf(node))?.[0];
  if (!opening) return wrap;
  if (parts.length > 1)
    return noAdapter("`new()` does not show the request's class", "Name the class, and run again.");
  const [own, other] = isBeta ? [BETA, STABLE] : [STABLE, BETA];
  const isInScope =
    text.includes(`using ${own};`) &&
    !texts.some((one) => one.includes(`global using ${other};`)) &&
    !text.includes(`using ${other};`);
  const type = `${isInScope ? "" : `global::${own}.`}Message${counts ? "CountTokens" : "Create"}Params`;
  const spell = ({ text: callee }: Callee): Edit[] =>
    [
      { start: node.start, end: node.start + opening.length, text: `${callee}(new ${type}` },
      insertion(node.end, ")"),
    ].map((splice) => textEdit(moduleOf(node), splice));
  return { ...wrap, spell };
}

/** `JsonNode` came with .NET 6. Older targets have it only as a package. */
function hasJsonNodes({ path }: Module, project: Project): boolean {
  const file = projectFileOf(path, project);
  const targets = /<TargetFramework(?:s|Version)?>([^<$]+)</.exec(file)?.[1]?.split(";");
  const major = /"System\.Text\.Json"\s+Version="(\d+)/.exec(file)?.[1];
  if (major) return Number(major) >= 6;
  if (targets?.every((target) => /^\s*net([6-9]|\d\d)\.\d/.test(target))) return true;
  if (targets?.some((target) => /^\s*(net5\.|netcoreapp)/.test(target))) return false;
  return ["System.Text.Json", "System.Net.Http.Json"].some(
    (name) => textsMentioning(`using ${name}`, path, project).length > 0,
  );
}

function bodyWrap(send: Body, project: Project): Step {
  const module = moduleOf(send.node);
  const hasNodes = hasJsonNodes(module, project);
  const serialiser = jsonCallOf(send.node);
  if (!serialiser && !isText(send.node)) {
    return hasNodes ? objectWrap(send, project) : noAdapter("the project lacks System.Text.Json 6");
  }
  if (!hasNodes && textsMentioning("Newtonsoft.Json", module.path, project).length === 0) {
    return noAdapter(
      "the body is JSON text, and the project has no System.Text.Json 6 or Json.NET to read it with",
    );
  }

  const node = serialiser ?? send.node;
  const isBytes = serialiser && dottedName(serialiser).endsWith("Bytes");
  const parts = [hasNodes ? "json" : "newtonsoft", ...(isBytes ? ["bytes"] : [])];
  const wrap = { node, name: "AdaptJson", parts };
  const { model } = send;
  if (!model) return wrap;
  if (!isRepeatableAt(model, node)) return modelOutOfReach(node);
  const isString = model.kind === "literal" || writtenTypeOf(model) === "string";
  return { ...wrap, more: [isString ? source(model) : verbatim(`$"{${textOf(model)}}"`)] };
}

function isText(node: Expression): boolean {
  return /^[$@]*"/.test(textOf(node)) || writtenTypeOf(node) === "string";
}

/** A body that `PostAsJsonAsync` or `JsonContent.Create` serialises, which the adapter must do alike. */
function objectWrap({ node, model }: Body, project: Project): Step {
  const isTree =
    /^Json(Object|Node)$/.test(writtenTypeOf(node) ?? "") || /^new JsonObject\b/.test(textOf(node));
  if (isTree && !model) return { node, name: "AdaptTree", parts: ["json", "tree"] };
  const { path, text } = moduleOf(node);
  const call = wrapped(node).parent;
  const name = call?.kind === "call" ? textOf(call.callee) : "";
  const obstacle = noAdapter(
    "the HTTP client serialises the body in a way that the adapter cannot repeat",
    "Serialise it before the call, and run again.",
  );
  const mentions = (word: string) => textsMentioning(word, path, project).length > 0;
  // Web API's older client has a method of the same name, which uses Json.NET.
  const isWebApi =
    !text.includes("System.Net.Http.Json") &&
    projectFileOf(path, project).includes("WebApi.Client");
  if (
    call?.kind !== "call" ||
    model ||
    isWebApi ||
    !/(PostAsJsonAsync|JsonContent\.Create)$/.test(name)
  )
    return obstacle;

  const wrap = { node, name: "AdaptBody", parts: ["json", "object"] };
  const second = name.endsWith("Create") ? argumentOf(call, 1, "inputType") : undefined;
  const options = argumentOf(call, 2, "options");
  if (second && !/^(null|new MediaType)/.test(textOf(second))) return obstacle;
  if (argumentOf(call, Infinity, "jsonTypeInfo")) return obstacle;
  if (!options || isToken(options)) return wrap;
  const isOptions =
    isChain(options) && /^JsonSerializerOptions\??$/.test(writtenTypeOf(options) ?? "");
  // A generated resolver would know nothing of the adapted body's type.
  return isOptions && !mentions("TypeInfoResolver")
    ? { ...wrap, more: [source(options)] }
    : obstacle;
}

function isToken(node: Expression): boolean {
  return (
    writtenTypeOf(node) === "CancellationToken" ||
    /^CancellationToken\.None$|\.(Token|RequestAborted)$/.test(textOf(node))
  );
}
