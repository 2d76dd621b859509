/** LiteLLM's ways of sending one request to another model. */

import { keywordArguments } from "../../../../analysis/idioms.js";
import { ANY_ITEM } from "../../../../analysis/paths.js";
import type { Call } from "../../../../languages/core/forms.js";
import { modelKey } from "../../../../models/id.js";
import type { Send } from "../../../../scanner/sends/send.js";
import type { Obstacle } from "../../../obstacle.js";
import { isRouters } from "../parts.js";
import { switching, OWN_SETTING, fallsBack, written, stringsAt } from "./common.js";
import { callsInPackage, givenTo } from "./search.js";

const FALLBACK_KEYS = [
  "fallbacks",
  "default_fallbacks",
  "context_window_fallbacks",
  "content_policy_fallbacks",
  "context_window_fallback_dict",
];

export function liteLlmSwitches(send: Send): Obstacle[] {
  const own = written(send, FALLBACK_KEYS).map(fallsBack);
  if (!isRouters(send)) return own;
  const routers = callsInPackage(send, "Router", /litellm/);
  if (routers.length === 0) {
    return [...own, switching("the router may have fallback models", OWN_SETTING)(send.node)];
  }
  return [
    ...own,
    ...routers.flatMap(givenTo(FALLBACK_KEYS, { unknownToo: true })).map(fallsBack),
    ...routers
      .filter(mixesModels)
      .map(switching("one name of the router stands for several models", OWN_SETTING)),
  ];
}

function mixesModels(router: Call): boolean {
  const at = (...path: string[]): string[] =>
    stringsAt(keywordArguments(router), ["model_list", ANY_ITEM, ...path]);
  const names = new Set(at("model_name")).size;
  return names > 0 && new Set(at("litellm_params", "model").map(modelKey)).size > names;
}
