/** The model of an object that is set up by a chain of calls: `chat(model: id).with_tools(…)`. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { dottedName, keywordArguments, methodCall, plainArguments } from "../../analysis/idioms.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf } from "../../analysis/names/program.js";
import type { Call, Expression } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";

/** `start` matches the name of the call that makes the object. */
export function modelOfChain(call: Call, start: RegExp): Expression | undefined {
  const switches = accessesNamed(moduleOf(call), "with_model");
  return switches.every((one) => isWithin(one, call))
    ? modelBefore(call, start, new Set())
    : undefined;
}

function modelBefore(call: Call, start: RegExp, seen: Set<Call>): Expression | undefined {
  const method = methodCall(call);
  if (method?.name === "with_model") return plainArguments(call)[0];
  if (start.test(dottedName(call.callee))) {
    const keywords = keywordArguments(call);
    const [only, another] = keywords ? traceWritten(keywords, ["model"], NOWHERE) : [];
    return only?.state === "value" && !another ? (only.node as Expression) : undefined;
  }
  if (!method?.name.startsWith("with_") || seen.has(call)) return undefined;
  const [only, another] = trace(method.object, [], NOWHERE);
  const before = only?.node.kind === "call" && !another ? only.node : undefined;
  return before && modelBefore(before, start, seen.add(call));
}
