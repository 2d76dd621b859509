/** The steps between a send's call and its reply: promises, streams, HTTP bodies and decoders. */

import { dottedName, methodCall, plainArguments } from "../../analysis/idioms.js";
import type { Call, Expression, FunctionForm, Node } from "../../languages/core/forms.js";
import { literalValue, someBelow, unwrap } from "../../languages/core/tree.js";

/** Members and methods of a response that lead towards the list of blocks. */
const MEMBERS =
  /^(data|json|body|text|content(_?blocks)?|output|message|value|result|stdout|parsed_response|RootElement|accumulated_message)$/i;
const METHODS =
  /^(json|read|decode|parse|string|join|get|(get_?)?final_?message|with_?response|transformToString|to_?(string|array|dict|json|h)|model_dump|get(Body|Contents?|ContentText)|asUtf8String|Read(AsString|AsStream|FromJson)Async|with_indifferent_access|Aggregate)$/i;
const PARSERS =
  /(^|\.)(JSON\.parse|[ou]?r?json\.loads?|json_decode|readTree|readValue|fromJson|JsonParser\.parseString|Json(Document|Node)\.Parse|JObject\.Parse|Deserialize(Object)?)$/;
/** Functions that give the response to a request, or another form of their argument. */
const RELAYS =
  /(^|\.)(decode|Buffer\.from|send|SendAsync|Do|request|urlopen|curl_exec|wp_remote_retrieve_body|ReadAll|NewDecoder|run|run_until_complete|wait_for|create_task)$/;
/** A framework's model answers with blocks of the framework's own. */
const INVOCATIONS = /^(a?invoke|bind_?tools|with_?retry)$/i;

export const parsesJson = ({ callee }: Call): boolean => PARSERS.test(dottedName(callee));

export const leadsToBlocks = (key: string): boolean => MEMBERS.test(key);

/** The response that the call's result is another form of. */
export function responseBehind(call: Call): Expression | undefined {
  const method = methodCall(call);
  const [first] = plainArguments(call);
  const isEncoding = first?.kind === "literal" && /^utf-?8$/i.test(String(first.value));
  if (method && (!first || isEncoding) && (METHODS.test(method.name) || MEMBERS.test(method.name)))
    return method.object;
  if (method && (INVOCATIONS.test(method.name) || /^(catch|finally)$/.test(method.name)))
    return method.object;
  return parsesJson(call) || RELAYS.test(dottedName(call.callee)) ? first : undefined;
}

/** Whether the call gives the list of what it is given to wait for. */
export const gathers = (call: Node | undefined): call is Call =>
  call?.kind === "call" &&
  /(^|\.)(gather|as_completed|Promise\.allSettled|Task\.WhenAll)$/.test(dottedName(call.callee));

/** The function that is called with the response, as by `response.then(callback)`. */
export function callbackIn(call: Call): Expression | undefined {
  const { name = "", args = [] } = methodCall(call) ?? {};
  const [first, second] = args;
  if (/^then(Apply|Accept)?$/.test(name)) return first;
  const event = /^(on|once)$/.test(name) && first && literalValue(first);
  return event === "message" || event === "finalMessage" ? second : undefined;
}

/** Go's `json.Unmarshal(body, &reply)` and `decoder.Decode(&reply)`. */
export function decodingIn(call: Call): { from: Expression; into: Expression } | undefined {
  const method = methodCall(call);
  if (!method || !/^(Unmarshal|Decode)$/.test(method.name)) return undefined;
  const [from, pointer] = method.args.length > 1 ? method.args : [method.object, ...method.args];
  let into: Expression | undefined;
  const isName = (node: Node): boolean => node.kind === "name" && !!(into = node);
  return from && pointer && someBelow(pointer, isName) && into
    ? { from: unwrap(from), into }
    : undefined;
}

/** The function whose result a retrier, a limiter or a thread gives back. */
export function actionIn(call: Call): FunctionForm | undefined {
  const isRunner = /retr(y|ies)|backoff|limit$|queue\.add$|to_thread|run_in_executor/i.test(
    dottedName(call.callee),
  );
  return isRunner
    ? plainArguments(call).find((argument) => argument.kind === "function")
    : undefined;
}
