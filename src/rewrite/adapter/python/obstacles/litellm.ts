/** LiteLLM's ways of sending one request to another model. */

import type { Send } from "../../../../scanner/sends/send.js";
import type { Obstacle } from "../../../obstacle.js";
import { isRouters, switching, OWN_SETTING, fallsBack, written } from "./common.js";
import { callsInPackage } from "./search.js";

/** A router's fallbacks are adapted one by one. Those of a single completion come after that. */
export function liteLlmSwitches(send: Send): Obstacle[] {
  const keys = ["context_window_fallback_dict", ...(isRouters(send) ? [] : ["fallbacks"])];
  const isUnknown = isRouters(send) && callsInPackage(send, "Router", /litellm/).length === 0;
  const unknown = switching("the router is not made in view, and may pick any model", OWN_SETTING);
  return [...written(send, keys).map(fallsBack), ...(isUnknown ? [unknown(send.node)] : [])];
}
