/** Recognises HTTP clients, and the calls that serialise a body. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { withinSteps } from "../../analysis/fuel.js";
import type { Step } from "../../analysis/forward/route.js";
import {
  dottedName,
  isSerialiser,
  keywordArguments,
  partsOf,
  plainArguments,
} from "../../analysis/idioms.js";
import { calleeOf } from "../../analysis/names/calls.js";
import { textOf } from "../../analysis/names/program.js";
import { isHarmless } from "../../analysis/ownership.js";
import type { Call, Entry, Expression } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import { bodyOfParameters, callFilledBy, encodesIntoBuffer, takerOfOptions } from "./handovers.js";

const TRANSPORT =
  /fetch|axios|http|curl|urlopen|request|(^|\.)_*(post\w*|put|send\w*|stream|write|end|got|ky|ofString|ofByteArray|setEntity|wp_remote_post|stream_context_create|open_?stream)$/i;
const NOT_A_TRANSPORT =
  /(^|\.)_?(log\w*|console|fs|file|f|std\w+|res|response)\.|writeFile|(^|\.)(pre)?sign\w*$/i;
/** A class's last word says what it makes, so `BadRequestError` and `HttpResponse` send nothing. */
const MAKES_AN_OUTCOME = /(^|\.)([A-Z]\w*)?(Error|Exception|Response)$/;
/** Spring's, .NET's and Go's clients, which take the body apart from the URL. */
const TAKES_BODY =
  /\.post\..*body(Value)?$|^HttpEntity$|JsonContent\.Create$|\.SetBody(JsonMarshal)?$/;
/** The standard `fetch` serialises nothing, so what it is given is text, bytes or a form. */
const TAKES_ONLY_TEXT = /^((window|globalThis)\.)?(fetch|getFetch|fetchImpl|fetchFn)$/;
const BODY_KEY = /^(json|body|data)$/;

/** An axios instance is called by whatever name it has. */
function takesAxiosOptions({ callee, args: [options] }: Call): boolean {
  const members = callee.kind === "name" && options?.kind === "record" ? options.members : [];
  return ["method", "url", "data"].every((key) =>
    members.some((one) => one.kind === "entry" && keyOf(one) === key),
  );
}

export function isTransport(call: Call): boolean {
  const name = dottedName(call.callee);
  if (encodesIntoBuffer(call) || bodyOfParameters(call)) return true;
  return (
    (TRANSPORT.test(name) || TAKES_BODY.test(name) || takesAxiosOptions(call)) &&
    !NOT_A_TRANSPORT.test(name) &&
    !MAKES_AN_OUTCOME.test(name) &&
    !isHarmless(call)
  );
}

/** The project's own `fetch`: its caller gives it a whole request, as text or with no key that it knows. */
export function isOwnFetch(call: Call): boolean {
  const options = call.args[1];
  const keys = options?.kind === "record" ? options.members : [];
  const [body, method] = ["body", "method"].map(
    (key) => keys.find((one) => one.kind === "entry" && keyOf(one) === key)?.value,
  );
  if (!body || !method || !/fetch\w*$/i.test(dottedName(call.callee))) return false;
  const callee = calleeOf(call);
  const isSerialised = body.kind === "call" && isSerialiser(body);
  return !!callee && (isSerialised || !/\b(model|thinking|temperature)\b/.test(textOf(callee)));
}

/** The call of an HTTP client that serialises the expression itself. */
export function clientTaking(body: Expression): Call | undefined {
  const { parent } = body;
  if (body.kind === "function") return undefined;
  if (parent?.kind === "assignment") {
    const client = parent.value === body ? callFilledBy(parent) : undefined;
    return client && isTransport(client) && !isText(body) ? client : undefined;
  }
  const holder = parent?.kind === "entry" && parent.value === body ? parent : undefined;
  const call = holder ? takerOfOptions(holder.parent as Expression) : parent;
  if (call?.kind !== "call") return undefined;
  if (bodyOfParameters(call) === body) return call;
  if (
    call.args[0] === body &&
    (TAKES_BODY.test(dottedName(call.callee)) || encodesIntoBuffer(call))
  )
    return isText(body) ? undefined : call;
  const isBody = holder
    ? BODY_KEY.test(keyOf(holder) ?? "") || isHttpxContent(holder, call)
    : plainArguments(call)[1] === body &&
      /(^|\.)post(For(Object|Entity)|_?(as)?json\w*)?$/i.test(dottedName(call.callee)) &&
      !isEnvelope(body);
  if (TAKES_ONLY_TEXT.test(dottedName(call.callee))) return undefined;
  const isClient = (): boolean => !calleeOf(call) || isOwnFetch(call) || passesOn(holder, call);
  return isBody && isTransport(call) && isClient() && !isText(body) ? call : undefined;
}

const isHttpxContent = (option: Entry, call: Call): boolean =>
  keyOf(option) === "content" &&
  option.parent === keywordArguments(call) &&
  /\.(post|stream|request)$/.test(dottedName(call.callee));

/** The project's own function takes the keyword among its `**kwargs`, and knows nothing of it. */
function passesOn(option: Entry | undefined, call: Call): boolean {
  const callee = calleeOf(call);
  return (
    !!callee?.parameters.some(({ collects }) => collects === "named") &&
    option?.parent === keywordArguments(call) &&
    !/\b(model|thinking|temperature|body|data)\b|(?<!\.)\bjson\b/.test(textOf(callee))
  );
}

export function isEnvelope(node: Expression): boolean {
  const bare = unwrap(node);
  return (
    bare.kind === "record" &&
    (bare.notation === "arguments" ||
      bare.members.some((one) => one.kind === "entry" && BODY_KEY.test(keyOf(one) ?? "")))
  );
}

const STEPS_FOR_ONE_BODY = 10_000;

/** It is written as text, or has been through a serialiser, which is then where the send is. */
function isText(body: Expression): boolean {
  const bare = unwrap(body);
  if (bare.kind === "call" && isSerialiser(bare)) return true;
  const sources = withinSteps(STEPS_FOR_ONE_BODY, () => trace(body, ["model"], NOWHERE)) ?? [];
  return sources.some(
    ({ node, trail, rest }) =>
      trail.some((step) => step.kind === "call" && isSerialiser(step)) ||
      (rest.length > 0 &&
        (node.kind === "template" || (node.kind === "literal" && typeof node.value === "string"))),
  );
}

export function serialiserOf(body: Expression): Call | undefined {
  const { parent } = body;
  const call = parent?.kind === "access" && parent.object === body ? parent.parent : parent;
  if (call?.kind !== "call" || !isSerialiser(call)) return undefined;
  return partsOf(call)?.[0] === body ? call : undefined;
}

/** Whether a text is read back into an object at this step. */
export const isParsed = ({ node }: Step): boolean => /\.(parse|loads)$/.test(dottedName(node));
