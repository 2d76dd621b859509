import { dottedName, isSerialiser, plainArguments } from "../../../analysis/idioms.js";
import { calleeOf, parameterFor } from "../../../analysis/names/calls.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { typeNamesOf } from "../../../analysis/names/types.js";
import { importsOf } from "../../../languages/core/c-family/leftovers.js";
import type { Expression } from "../../../languages/core/forms.js";
import { enclosing, literalValue, walk } from "../../../languages/core/tree.js";
import { goModuleOf } from "../../../languages/go/packages.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import { librarySince, pinObstacles } from "../pins.js";
import type { Step } from "../contract.js";
import {
  ADAPTED_KEYS,
  batchParts,
  lateKeyObstacle,
  measureObstacles,
  modelApart,
  unknownSend,
  unwritable,
} from "../steps.js";
import { SDK_MODULE, sdkFor } from "./blueprint.js";

/** The first SDK whose parameters have `SetExtraFields`. */
const EXTRA_FIELDS_SINCE = "1.0.0";
/** The minor version of Go that has `any` and type parameters. */
const GENERICS_SINCE = 18;

/** Options are built apart from their call, so any in the file may be among its own. */
function optionObstacles({ node }: Send): Obstacle[] {
  const found: Obstacle[] = [];
  walk(moduleOf(node).body, (call) => {
    if (call.kind !== "call" || !dottedName(call.callee).endsWith("WithJSONSet")) return;
    const [path] = call.args;
    const [key = ""] = String(path?.kind === "spread" ? "" : path && literalValue(path)).split(".");
    if (ADAPTED_KEYS.includes(key)) found.push(lateKeyObstacle(key, call));
  });
  return found;
}

const TAKES_ANY = /\.(Encode|SetBody\w*)$/;

/** The type that the place of a body calls for, as it is written. */
function typeAround(body: Expression): string | undefined {
  const call = body.parent?.kind === "call" ? body.parent : undefined;
  const callee = call && calleeOf(call);
  if (call && !callee)
    return isSerialiser(call) || TAKES_ANY.test(dottedName(call)) ? "any" : undefined;
  const returned =
    body.parent?.kind === "return" ? enclosing(body, "function")?.returnType : undefined;
  const type = callee ? parameterFor(callee, call, body)?.type : returned;
  return type && textOf(type).replace("interface{}", "any");
}

function typedBodyWrap(send: Send): Step[] {
  const { node } = send;
  const measured = measureObstacles(send);
  if (measured.length > 0) return measured;
  const apart = modelApart(send);
  if (Array.isArray(apart)) return apart;
  const type = typeAround(node);
  const wrap = (name: string, part: string): Step[] => [
    { node, name, parts: [part, ...batchParts(send)], ...apart },
  ];
  if (type === "any")
    return apart.model ? wrap("adaptRequestFor", "body-for") : wrap("adaptRequest", "body");
  if (type === "map[string]any" && !apart.model) return wrap("adaptMap", "map");
  return unwritable(node, "the body is handed on under a type that has no place for an effort");
}

/** Projects have a `Converse` of their own, so the input must be seen to be the library's. */
function bedrockWrap(send: Send, node: Expression, part: "converse" | "invoke-model"): Step[] {
  if (!typeNamesOf(node).some((name) => /\.(Converse|InvokeModel)\w*Input$/.test(name)))
    return unknownSend(send);
  const name = part === "converse" ? "adaptConverse" : "adaptInvokeModel";
  return dottedName(send.node).endsWith("Stream")
    ? [{ node, name: `${name}Stream`, parts: [`${part}-stream`] }]
    : [{ node, name, parts: [part] }];
}

export function stepsOf(send: Send): Step[] {
  const { node, call, dialects } = send;
  if ((goModuleOf(moduleOf(node).path)?.minorVersion ?? Infinity) < GENERICS_SINCE)
    return unwritable(
      node,
      `the adapter needs Go 1.${GENERICS_SINCE}, and go.mod names an older one`,
    );
  const { adapter } = dialects[0];
  if (adapter === "body") return typedBodyWrap(send);
  const [, root] = call ? plainArguments(call) : [];
  if (!root || call?.callee !== node)
    return unwritable(node, "the client's method is handed on, so its request is not in view");

  if (adapter === "converse" || adapter === "invoke-model") return bedrockWrap(send, root, adapter);
  if (adapter !== "sdk") return unknownSend(send);
  const module = moduleOf(node);
  const other = importsOf(module).find(
    (one) => SDK_MODULE.test(one.module) && one.module !== sdkFor(module.path),
  );
  if (other) return unwritable(other, "it is not the SDK that the rest of the module requires");
  const obstacles = [
    ...optionObstacles(send),
    ...pinObstacles(librarySince(send, EXTRA_FIELDS_SINCE), send.node),
  ];
  if (obstacles.length > 0) return obstacles;
  return [{ node: root, name: "adaptParams", parts: ["sdk", ...batchParts(send)] }];
}
