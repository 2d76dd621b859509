/** Proves that all that reaches a list is the content of a Claude reply. */

import { type Source, isNothing, trace } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { dottedName, keywordArguments, methodCall } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import {
  argumentFor,
  bindingCalling,
  functionOf,
  outsideUsesOf,
  returnsOf,
  visitsItems,
} from "../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { declaredShapes, declaredTypeOf } from "../../analysis/names/types.js";
import { ANY_ITEM, type KeyPath, isSamePath } from "../../analysis/paths.js";
import { scopeAround } from "../../analysis/places.js";
import type { AdapterPart } from "../../dialects/dialect.js";
import type { Call, Expression, Node, Parameter, TypeForm } from "../../languages/core/forms.js";
import { unpackedFrom } from "../../languages/core/meanings.js";
import { enclosing, isWithin, keyOf } from "../../languages/core/tree.js";
import { isTypeScript } from "../../languages/javascript/names.js";
import { isSendsCall, sendsIn } from "../sends/find.js";
import type { Send } from "../sends/send.js";
import type { UsedPick } from "./either-order.js";
import type { Pick } from "./picks.js";
import { placesOf } from "./places.js";
import {
  actionIn,
  callbackIn,
  decodingIn,
  gathers,
  leadsToBlocks,
  parsesJson,
  responseBehind,
} from "./transport.js";

export interface Provenance {
  /** An SDK's objects, the decoded JSON of a Messages reply, or a Converse reply. */
  form: "sdk" | "json" | "converse";
  /** The types that code declares on the way, the client's included. */
  types: TypeForm[];
  /** A send has a type argument, as C#'s structured output does. */
  isTyped: boolean;
}

const DEEPEST = 8;

export function provenanceOf(picks: Pick[], send: Send): Provenance | undefined {
  const search = new Search(send);
  const proven = picks.every(({ content }) => !!content && search.isReply(content, 0));
  const [form, other] = search.forms;
  const { types, isTyped } = search;
  return proven && form && !other ? { form, types: [...types], isTyped } : undefined;
}

const FORMS: Partial<Record<AdapterPart, Provenance["form"]>> = {
  sdk: "sdk",
  body: "json",
  "invoke-model": "json",
  converse: "converse",
};

function typesOn(node: Node): TypeForm[] {
  if (node.kind === "call") return node.types ?? [];
  const own = node.kind === "return" ? enclosing(node, "function")?.returnType : undefined;
  const declared = node.kind === "wrapper" ? node.type : declaredTypeOf(bindingOf(node));
  return [own ?? declared ?? []].flat();
}

class Search {
  readonly forms = new Set<Provenance["form"]>();
  readonly types = new Set<TypeForm>();
  isTyped = false;

  constructor(private readonly send: Send) {}

  isReply(value: Expression | undefined, depth: number, path: KeyPath = []): boolean {
    if (!value || depth > DEEPEST) return false;
    const decoded = this.#decodedFrom(value);
    const isOwn = (from: Expression): boolean =>
      this.isReply(from, depth + 1) || (this.#isBesideSoleSend(from) && !!this.forms.add("json"));
    if (decoded.length) return decoded.every(isOwn);
    return this.#sources(value, path).every(
      (source) => isEmpty(source) || this.#leads(source, depth),
    );
  }

  #sources(value: Expression, path: KeyPath = []): Source[] {
    const sources = trace(value, path, NOWHERE);
    for (const { node, trail } of sources)
      for (const type of [...trail, node].flatMap(typesOn)) this.types.add(type);
    return sources;
  }

  /** What Go decodes into the variable that the value is part of, if nothing else fills it. */
  #decodedFrom(value: Expression): Expression[] {
    if (value.kind === "access") return this.#decodedFrom(value.object);
    const binding = bindingOf(value);
    const fillers = (binding?.definitions.slice(1) ?? []).map((one) => enclosing(one, "call"));
    const decoded = fillers.flatMap((call) => (call && decodingIn(call)?.from) ?? []);
    return decoded.length === fillers.length ? decoded : [];
  }

  #leads(source: Source, depth: number): boolean {
    const { state, node, rest } = source;
    if (state === "value" && node.kind === "call")
      return this.isReply(responseBehind(node), depth + 1);
    if (state !== "unknown") return false;
    if (isDeclaredMessage(source) || isBatchResult(source)) return !!this.forms.add("sdk");
    const whole = node.kind === "other" && unpackedFrom(node);
    if (whole) return this.isReply(whole, depth + 1, [ANY_ITEM, ...rest]);
    if (gathers(node) && rest[0] === ANY_ITEM)
      return node.args.every((one) =>
        one.kind === "spread"
          ? this.isReply(one.value, depth + 1, rest)
          : one === keywordArguments(node) || this.isReply(one, depth + 1, rest.slice(1)),
      );
    if (!rest.every((key) => typeof key === "string" && leadsToBlocks(key))) return false;
    if (node.kind === "call") return this.#answers(node, source.context, depth);
    const given = node.kind === "parameter" ? givenTo(node) : undefined;
    return !!given && given.every(({ value, path }) => this.isReply(value, depth + 1, path));
  }

  /** The bytes of a raw reply take many ways. JSON with blocks that is parsed beside a sole send is its own. */
  #isBesideSoleSend(decoder: Node): boolean {
    const {
      node,
      dialects: [{ adapter }],
    } = this.send;
    const scope = scopeAround(node);
    const isBeside = (place: Node): boolean => isWithin(place, scope);
    return (
      !!adapter &&
      FORMS[adapter] === "json" &&
      isBeside(decoder) &&
      sendsIn(moduleOf(node)).every((one) => one === this.send || !isBeside(one.node))
    );
  }

  #answers(call: Call, { frames }: Context, depth: number): boolean {
    // A function that calls whatever it is handed makes this send only for some of its callers.
    const isMadeHere = (one: Send): boolean =>
      one.call === call &&
      [...(one.context?.frames ?? [])].every(
        ([callee, frame]) => frames.get(callee)?.call === frame.call,
      );
    const send = [this.send, ...sendsIn(moduleOf(call))].find(isMadeHere);
    if (send) {
      const { adapter } = send.dialects[0];
      const form = adapter && FORMS[adapter];
      this.#sources(send.node);
      this.isTyped ||= form === "sdk" && textOf(call.callee).endsWith(">");
      return !!form && !!this.forms.add(form);
    }
    const parses = parsesJson(call) || methodCall(call)?.name === "json";
    if (parses && this.#isBesideSoleSend(call)) return !!this.forms.add("json");
    const callback = callbackIn(call) ?? actionIn(call);
    if (callback?.kind === "function")
      return returnsOf(callback).every(({ value }) => this.isReply(value, depth + 1));
    const { name, object, args = [] } = methodCall(call) ?? {};
    const isMember =
      (name === "GetProperty" || name === "path") &&
      args.every((key) => leadsToBlocks(keyOf({ key }) ?? ""));
    return this.isReply(isMember ? object : responseBehind(call), depth + 1);
  }
}

/** All that the project gives to a parameter, if all of its function's uses are calls in view. */
function givenTo(parameter: Parameter): { value?: Expression; path?: KeyPath }[] | undefined {
  const callee = functionOf(parameter);
  const { parent } = callee;
  if (parent?.kind === "call" && callbackIn(parent) === callee)
    return callee.parameters[0] === parameter ? [{ value: methodCall(parent)?.object }] : undefined;

  const binding = bindingCalling(callee);
  const outside = binding && outsideUsesOf(binding);
  const uses = [...(binding?.references ?? []), ...(outside?.nodes ?? [])];
  if (!outside?.complete || !uses.length) return undefined;
  return uses.map((use) => {
    const call = use.parent?.kind === "call" ? use.parent : undefined;
    const { name = "", object, args = [] } = (call && methodCall(call)) ?? {};
    if (call && callbackIn(call) === use) return { value: object };
    if (visitsItems(name) && args[0] === use && callee.parameters[0] === parameter)
      return { value: object, path: [ANY_ITEM] };
    const given = call?.callee === use ? argumentFor(parameter, call) : "unknown";
    return typeof given === "object" && given.key === undefined ? given : {};
  });
}

/** Nothing, or a stand-in for a missing list such as `[]` or `[{}]`. */
function isEmpty(source: Source): boolean {
  const isBlank = (node: Node): boolean =>
    node.kind === "list" ? node.items.every(isBlank) : node.kind === "record" && !node.members[0];
  return isNothing(source) || isBlank(source.node);
}

const isBatchResult = ({ node, rest }: Source): boolean =>
  dottedName(node).endsWith(".batches.results") &&
  isSamePath(rest.slice(1), ["result", "message", "content"]);

function isDeclaredMessage(source: Source): boolean {
  const shapes = declaredShapes(source)?.filter(({ kind }) => kind !== "literal") ?? [];
  const isMessage = (name: string, from = ""): boolean =>
    /^@?anthropic\b/.test(from) && /(^|\.)(Beta)?(Message|ContentBlock)$/.test(name);
  return (
    shapes.length > 0 &&
    shapes.every((shape) => shape.kind === "named" && isMessage(shape.name, shape.from))
  );
}

const isAsked = ({ parent }: Node): boolean =>
  !!parent &&
  (/^(if|not|conditional)$/.test(parent.kind) ||
    (parent.kind === "binary" && parent.operator !== "+") ||
    /^(isset|empty|typeof)$/.test(dottedName(parent)) ||
    (parent.kind === "access" && /\?\.|&\./.test(textOf(parent))));

/** Nothing depends on the text's being missing: that throws, or the code never asks. */
function takesTextForGranted(read: Node, list: Expression): boolean {
  const { language, path, text } = moduleOf(read);
  if (language.semantics?.missingThrows) return true;
  // A search of a list whose type is not known may not compile.
  const isChecked = isTypeScript(path) || text.includes("@ts-check") || language.fieldsInScope;
  // Where the reply is seen to get here, the sources that kept it from being proven are other lists.
  const isShared = trace(list, [], NOWHERE).some(({ node }) => isSendsCall(node));
  return !isChecked && !isShared && !placesOf(read as Expression).whole.some(isAsked);
}

/** Where block 0 is sure to have a text, a search finds the same in any list. */
export function evidentFrom(picks: UsedPick[]): Provenance | undefined {
  const reads = picks.map(({ index, content, node, uses: [use, other] }) =>
    index === 0 &&
    content &&
    use?.does === "read" &&
    !other &&
    takesTextForGranted(use.node, content)
      ? textOf(use.node).replace(textOf(node), "")
      : "",
  );
  const isSdks =
    reads.every((read) => read === ".text") && moduleOf(picks[0]!.node).language.name === "python";
  const isPlain = reads.every((read) => /^((\.|->)[tT]ext|\[["']text["']\])$/.test(read));
  return isPlain ? { form: isSdks ? "sdk" : "json", types: [], isTyped: false } : undefined;
}
