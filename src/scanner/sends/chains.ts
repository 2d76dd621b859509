/** The model of an object that is set up by a chain of calls: `chat(model: id).with_tools(…)`. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { keywordArguments, methodCall, plainArguments } from "../../analysis/idioms.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { MODEL_KEYS } from "../../dialects/frameworks.js";
import type { Call, Expression } from "../../languages/core/forms.js";
import { isWithin, unwrap } from "../../languages/core/tree.js";

const KEEPS_MODEL = /^(with_(?!fallbacks|config)|bind_?tools$|withRetry$)/i;

/** `start` matches the callee that makes the object, as it is written. */
export function modelOfChain(call: Call, start: RegExp, isDefault = false): Expression | undefined {
  const switches = accessesNamed(moduleOf(call), "with_model");
  return switches.every((one) => isWithin(one, call))
    ? modelBefore(call, start, isDefault, new Set())
    : undefined;
}

function modelBefore(
  call: Call,
  start: RegExp,
  isDefault: boolean,
  seen: Set<Call>,
): Expression | undefined {
  const method = methodCall(call);
  if (method?.name === "with_model") return plainArguments(call)[0];
  if (start.test(textOf(call.callee))) {
    const keywords = keywordArguments(call);
    const [first] = plainArguments(call);
    if (first && first !== keywords && unwrap(first).kind !== "record") return first;
    const options = keywords ?? first;
    const [only, another] =
      MODEL_KEYS.map((key) => (options ? traceWritten(options, [key], NOWHERE) : [])).find(
        (sources) => sources.some(({ state }) => state === "value"),
      ) ?? [];
    return only?.state === "value" && !another ? (only.node as Expression) : undefined;
  }
  if (!method || (seen.size > 0 && !KEEPS_MODEL.test(method.name)) || seen.has(call))
    return undefined;
  // A field may also be set from outside, which leaves a default what it is.
  const [only, another] = trace(method.object, [], NOWHERE).filter(
    ({ node }) => !isDefault || node.kind === "call",
  );
  const before = only?.node.kind === "call" && !another ? only.node : undefined;
  return before && modelBefore(before, start, isDefault, seen.add(call));
}
