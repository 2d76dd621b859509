/** Which of the Java adapter's methods takes a send. Each is chosen by a type that is certain. */

import { dottedName, plainArguments } from "../../../analysis/idioms.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import type { Call, Expression } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { wrapped } from "../../../languages/core/tree.js";
import type { Project } from "../../../project/project.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { AdapterOptions, Step } from "../contract.js";
import type { Existing } from "../existing.js";
import {
  type Body,
  noAdapter,
  oldSdk,
  stepsBy,
  jsonCallOf,
  textsMentioning,
  writtenTypeOf,
} from "../static-class/sends.js";
import { isRepeatableAt, modelOutOfReach } from "../steps.js";

/** The SDK's first versions with `Builder.body`, and with structured requests on each side. */
const SINCE = { body: "1.1.0", "beta-structured": "2.11.0", structured: "2.12.0" };

const JSON_LIBRARIES = {
  jackson: "import com.fasterxml.jackson.databind.",
  jackson3: "import tools.jackson.databind.",
  gson: "import com.google.gson.",
  "org-json": "import org.json.JSON",
};

const JACKSON_MODULE = "com.fasterxml.jackson.databind";
const BETA = "com.anthropic.models.beta.messages.";
const STRUCTURED =
  /StructuredMessage|\.output(Config|Format)\(\s*(?![\w.]*(OutputConfig|OutputFormat)\b)/;

export function stepsOf(send: Send, { project }: AdapterOptions, existing?: Existing): Step[] {
  return stepsBy(
    send,
    (call) => sdkWrap(send, call, project),
    (body) => bodyWrap(body, project, existing),
  );
}

function sdkWrap(send: Send, call: Call, project: Project): Step {
  const { path, text } = moduleOf(call);
  const texts = [text, ...textsMentioning("com.anthropic.", path, project)];
  const obstacle = oldSdk(send, SINCE.body);
  const [node] = plainArguments(call);
  if (obstacle) return obstacle;
  if (!node || !texts.some((one) => /com\.anthropic\.models\.(beta\.)?messages\./.test(one))) {
    return noAdapter("the request is not known to be of the official SDK's classes");
  }

  const declaration = textsMentioning("requires ", path, project).find((one) =>
    /^\uFEFF?(open )?module /m.test(one),
  );
  if (declaration && !declaration.includes(JACKSON_MODULE)) {
    const help = `Add \`requires ${JACKSON_MODULE};\` to module-info.java, and run again.`;
    return {
      code: "unwritable",
      message: "the module cannot read Jackson, which the adapter uses",
      help,
    };
  }

  // Where the file does not show which class it is, the adapter takes each that it may be.
  const name = dottedName(call.callee);
  const isStable = !/beta/i.test(text) && text.includes("com.anthropic.models.messages.");
  const mayBeBeta = !isStable && texts.some((one) => one.includes(BETA));
  const sides = /(^|\.)beta\./.test(name) ? ["beta"] : ["sdk", ...(mayBeBeta ? ["beta"] : [])];
  const partOn = (side: string, kind: string) => (side === "beta" ? `beta-${kind}` : kind);
  if (name.endsWith("countTokens")) {
    return { node, name: "adapt", parts: sides.map((side) => partOn(side, "count")) };
  }
  const isPlain = /(^|\.)MessageCreateParams$/.test(writtenTypeOf(node) ?? "");
  const mayBeStructured = !isPlain && texts.some((one) => STRUCTURED.test(one));
  const structured = sides
    .map((side) => partOn(side, "structured") as keyof typeof SINCE)
    .filter((part) => mayBeStructured && !oldSdk(send, SINCE[part]));
  return { node, name: "adapt", parts: [...sides, ...structured] };
}

/** One for a whole package, since the adapter has one method for text. */
function jsonLibraryOf(
  { path }: Module,
  project: Project,
  existing?: Existing,
): string | undefined {
  const libraries = Object.entries(JSON_LIBRARIES);
  const found =
    libraries.find(([part]) => existing?.choices.parts.includes(part)) ??
    libraries.find(([, imports]) => textsMentioning(imports, path, project).length > 0);
  return found?.[0];
}

function bodyWrap(send: Body, project: Project, existing?: Existing): Step {
  const module = moduleOf(send.node);
  const library = jsonLibraryOf(module, project, existing);
  const serialiser = jsonCallOf(send.node);
  if (!serialiser && !isText(send.node)) return objectWrap(send, library);
  if (!library) {
    return noAdapter(
      "the body is JSON text, and the package has no Jackson, Gson or org.json to read it with",
    );
  }

  const node = serialiser ?? send.node;
  const isBytes = serialiser && dottedName(serialiser).endsWith("Bytes");
  const wrap = { node, name: "adaptJson", parts: [library, ...(isBytes ? ["bytes"] : [])] };
  if (!send.model) return wrap;
  return isRepeatableAt(send.model, node)
    ? { ...wrap, parts: [...wrap.parts, "model-apart"], model: send.model }
    : modelOutOfReach(node);
}

function isText(node: Expression): boolean {
  return /^"|^String\.format\(/.test(textOf(node)) || writtenTypeOf(node) === "String";
}

/** A body that the HTTP client serialises. */
function objectWrap({ node, model }: Body, library: string | undefined): Step {
  const type = writtenTypeOf(node) ?? "";
  const help = "Serialise it before the call, and run again.";
  if (model)
    return noAdapter("the model travels apart from a body that the client serialises", help);
  if (isMap(node, type)) {
    return { node, name: "adaptBody", parts: ["map"] };
  }
  const isOwnTree = library?.startsWith("jackson") && /^(Object|Json)Node$/.test(type);
  return library && isOwnTree
    ? { node, name: "adaptBody", parts: [library, "tree"] }
    : noAdapter(
        "the HTTP client serialises the body, which is not declared as a map or a JSON tree",
        help,
      );
}

/** The adapter gives back a `Map<String, Object>`, which must do wherever the body did. */
function isMap(node: Expression, type: string): boolean {
  const { parent } = wrapped(node);
  const takesAnything = parent?.kind === "call" && /\.body(Value)?$/.test(dottedName(parent));
  if (takesAnything && /^\w*Map<String,/.test(type)) return true;
  return /^Map<String,(Object|\?)>$/.test(type) || /^Map\.of(Entries)?\(/.test(textOf(node));
}
