import { dottedName, keywordArguments } from "../../../analysis/idioms.js";
import type { Send } from "../../../scanner/sends/send.js";
import { pinObstacles } from "../pins.js";
import type { Step } from "../contract.js";
import { batchParts, bodyWrap, lateKeyObstacles, unknownSend, receiverWrap } from "../steps.js";

function sdkWrap(send: Send): Step[] {
  const { node } = send;
  if (/\.raw\.\w+$/.test(dottedName(node))) return unknownSend(send);
  const obstacles = [
    ...lateKeyObstacles(send, ["requestOptions", "extraBodyParams"]),
    ...pinObstacles(send.dialects[0].library, send.node),
  ];
  return obstacles.length > 0 ? obstacles : receiverWrap(send, ["sdk", ...batchParts(send)], "?->");
}

export function stepsOf(send: Send): Step[] {
  const { root, call, dialects } = send;
  const { adapter } = dialects[0];
  if (adapter === "body")
    return root && root !== (call && keywordArguments(call)) ? bodyWrap(send) : unknownSend(send);
  if (adapter === "sdk") return sdkWrap(send);
  if (!root || !call || keywordArguments(call)) return unknownSend(send);
  if (adapter === "converse") return [{ node: root, name: "adaptConverse", parts: [adapter] }];
  if (adapter === "invoke-model")
    return [{ node: root, name: "adaptInvokeModel", parts: [adapter] }];
  return unknownSend(send);
}
