import type { Send } from "../../../scanner/sends/send.js";
import type { Step } from "../contract.js";
import { batchParts, bodyWrap, lateKeyObstacles, unknownSend, receiverWrap } from "../steps.js";

/** No pin is too old, since the SDK sends keys that it does not know as they are. */
export function stepsOf(send: Send): Step[] {
  const { adapter } = send.dialects[0];
  if (adapter === "body") return bodyWrap(send);
  if (adapter !== "sdk" && adapter !== "converse" && adapter !== "invoke-model")
    return unknownSend(send);
  const obstacles = lateKeyObstacles(send, ["request_options", "extra_body"]);
  return obstacles.length > 0
    ? obstacles
    : receiverWrap(send, [adapter, ...batchParts(send)], "&.");
}
