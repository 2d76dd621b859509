/** Where a raw request goes. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { limitedTo } from "../../analysis/fuel.js";
import { constantsOf } from "../../analysis/evaluate/evaluate.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { textOf } from "../../analysis/names/program.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { enclosing, literalValue, unwrap, walk } from "../../languages/core/tree.js";
import { isModel, isWritten } from "../requests/request.js";

export const CLAUDES_ENDPOINT =
  /v1\/messages(?!\/(?!batches|count_tokens)\w)|anthropic[-_](version|beta)|api\.anthropic\.com(?![\w/]*oauth)|publishers\/anthropic/i;

const CLOUD_PATH = /\/invoke|rawPredict|publishers\/anthropic/i;

const FORMATS = /^(fmt\.Sprintf|sprintf|(String\.)?format)$/;
const JOINS = /^(url\.JoinPath|path\.Join)$/;

/** The segments of a path, or the pieces of a format with an argument in the place of each verb. */
function formatted(node: Node): Expression[] | undefined {
  if (node.kind === "call" && JOINS.test(dottedName(node.callee)))
    return plainArguments(node).map((part) =>
      part.kind === "literal" ? { ...part, value: `/${part.value}/`.replaceAll("//", "/") } : part,
    );
  if (node.kind === "call" && dottedName(node.callee) === "URL")
    return plainArguments(node).toReversed();
  const isFormat = node.kind === "call" && FORMATS.test(dottedName(node.callee));
  const [format, ...values] = isFormat ? plainArguments(node) : [];
  if (format?.kind !== "literal") return undefined;
  const pieces = String(format.value).split(/%[svd]/);
  return pieces.length === values.length + 1
    ? pieces.flatMap((value, at) => [{ ...format, value }, ...values.slice(at, at + 1)])
    : undefined;
}

function partsOfText(node: Expression): Expression[] {
  if (node.kind === "template") return node.parts;
  const joins = node.kind === "binary" && node.operator === "+";
  return joins
    ? [node.left, node.right].flatMap((part) => partsOfText(unwrap(part)))
    : (formatted(node) ?? [node]);
}

/** Each URL that the call may be given, in its parts. A method may come before it. */
function urlParts(call: Call, context: Context): { parts: Expression[]; context: Context }[] {
  return plainArguments(call)
    .slice(0, 3)
    .flatMap((argument) => trace(argument, argument.kind === "record" ? ["url"] : [], context))
    .filter(
      ({ state, node }) =>
        formatted(node) ?? (state === "value" && /^(literal|template|binary)$/.test(node.kind)),
    )
    .map((one) => ({ parts: partsOfText(one.node as Expression), context: one.context }));
}

/** A URL that takes more steps has many sources, and counts as out of view. */
const following = limitedTo(10_000);

/** With a line break for each part that is not known. */
export function urlsOf(call: Call, context: Context): string[] {
  const spell = (): string[] =>
    urlParts(call, context).map(({ parts, context: inner }) =>
      parts.map((part) => constantsOf(part, inner)?.join("\n") ?? "\n").join(""),
    );
  return following(call, spell) ?? [];
}

/** The part of a Bedrock or Vertex URL that names the model, since their bodies have none. */
export function modelInUrl(call: Call): Expression | undefined {
  const isWord = (part: Expression): boolean =>
    /^\w+(\/\w+)?$/.test(String(literalValue(part) ?? ""));
  // A method or a media type may stand beside the URL.
  const urls = following(call, () => urlParts(call, NOWHERE)) ?? [];
  const [only, ...more] = urls.filter(({ parts }) => !parts.every(isWord));
  return modelAmong(more.length ? [] : (only?.parts ?? []));
}

/** The same for every such URL that is written in the code. */
export function modelsInUrlsBelow(code: Node): Expression[] {
  const found = new Set<Expression | undefined>();
  walk(code, (node) => {
    const parts =
      node.kind === "template" || node.kind === "binary" || node.kind === "call"
        ? partsOfText(node)
        : [];
    const isCloud = parts.some((part) => CLOUD_PATH.test(String(literalValue(part))));
    if (isCloud) found.add(modelAmong(parts));
  });
  return [...found].filter((model) => model !== undefined);
}

/** For a cloud's body whose URL is not an argument of its send: the one that its function writes. */
export function modelInUrlBeside(body: Expression): Expression | undefined {
  const code = enclosing(body, "function");
  const models = code && CLOUD_PATH.test(textOf(code)) ? modelsInUrlsBelow(code) : [];
  if (new Set(models.map(textOf)).size !== 1) return undefined;
  const isCloud = traceWritten(body, ["anthropic_version"], NOWHERE).some(isWritten);
  return isCloud && !hasOwnModel(body) ? models[0] : undefined;
}

export const hasOwnModel = (body: Expression): boolean =>
  traceWritten(body, ["model"], NOWHERE).some(isModel);

function modelAmong(parts: Expression[]): Expression | undefined {
  const textAt = (at: number): string => String((parts[at] && literalValue(parts[at])) ?? "");
  const model = parts.find((_, at) => /\/models?\/$/.test(textAt(at - 1)));
  // An id is often escaped for its place in a path.
  const bare = model && unwrap(model);
  const escapes = bare?.kind === "call" && bare.args.length > 0 && bare.callee.kind !== "self";
  return escapes ? plainArguments(bare)[0] : model;
}
