import { dottedName, keywordArguments } from "../../../analysis/idioms.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import { pinObstacles } from "../pins.js";
import type { Wrap } from "../recipe.js";
import {
  batchParts,
  bodyWrap,
  lateKeyObstacles,
  noAdapter,
  receiverWrap,
  toolRunnerObstacles,
} from "../wraps.js";

function sdkWrap(send: Send): Wrap | Obstacle[] {
  const { node } = send;
  if (/\.raw\.\w+$/.test(dottedName(node))) return noAdapter(send);
  const obstacles = [
    ...toolRunnerObstacles(send),
    ...lateKeyObstacles(send, ["requestOptions", "extraBodyParams"]),
    ...pinObstacles(send.dialects[0].library, send.node),
  ];
  return obstacles.length > 0 ? obstacles : receiverWrap(send, ["sdk", ...batchParts(send)], "?->");
}

export function wrapOf(send: Send): Wrap | Obstacle[] {
  const { root, call, dialects } = send;
  const { adapter } = dialects[0];
  if (adapter === "body")
    return root && root !== (call && keywordArguments(call)) ? bodyWrap(send) : noAdapter(send);
  if (adapter === "sdk") return sdkWrap(send);
  if (!root || !call || keywordArguments(call)) return noAdapter(send);
  if (adapter === "converse") return { node: root, name: "adaptConverse", parts: [adapter] };
  if (adapter === "invoke-model") return { node: root, name: "adaptInvokeModel", parts: [adapter] };
  return noAdapter(send);
}
