import { dottedName, keywordArguments } from "../../../analysis/idioms.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import type { AdapterOptions } from "../contract.js";
import type { Wrap } from "../recipe.js";
import {
  batchParts,
  bodyWrap,
  lateKeyObstacles,
  noAdapter,
  pinObstacles,
  receiverWrap,
  toolRunnerObstacles,
} from "../wraps.js";

function sdkWrap(send: Send, options: AdapterOptions): Wrap | Obstacle[] {
  const { node, call, root } = send;
  if (/\.raw\.\w+$/.test(dottedName(node))) return noAdapter(send);
  // The community's clients have a method `messages()`, and take the body as one array.
  const isResource = node.kind === "access" && node.object.kind !== "call";
  if (!isResource && call?.args.length === 1 && root && !keywordArguments(call))
    return { node: root, name: "adapt", parts: ["body", ...batchParts(send)] };

  const obstacles = [
    ...toolRunnerObstacles(send),
    ...lateKeyObstacles(send, ["requestOptions", "extraBodyParams"]),
    ...pinObstacles(send, options),
  ];
  return obstacles.length > 0 ? obstacles : receiverWrap(send, ["sdk", ...batchParts(send)], "?->");
}

export function wrapOf(send: Send, options: AdapterOptions): Wrap | Obstacle[] {
  const { root, call, dialects } = send;
  const { adapter } = dialects[0];
  if (adapter === "body") return bodyWrap(send);
  if (adapter === "sdk") return sdkWrap(send, options);
  if (!root || !call || keywordArguments(call)) return noAdapter(send);
  if (adapter === "converse") return { node: root, name: "adaptConverse", parts: [adapter] };
  if (adapter === "invoke-model") return { node: root, name: "adaptInvokeModel", parts: [adapter] };
  return noAdapter(send);
}
