import { dottedName } from "../../../analysis/idioms.js";
import { filesMentioning } from "../../../scanner/sends/providers.js";
import type { Send } from "../../../scanner/sends/send.js";
import { pinObstacles } from "../pins.js";
import type { Step } from "../contract.js";

/** The constructor is wrapped, since a call around its argument would lose the argument's types. */
export function langChainWraps(send: Send): Step[] {
  const { node, dialects } = send;
  const picksClass = dottedName(node).endsWith("initChatModel");
  if (picksClass && filesMentioning("configurable", node).length > 0) {
    return [
      {
        code: "model-switches",
        message: "a run's configurable values may replace the model of initChatModel",
        at: node,
        help: "Construct ChatAnthropic or ChatBedrockConverse for the chosen model, and run again.",
      },
    ];
  }
  const key = "additionalModelRequestFields";
  const mayBeBedrock =
    dialects.some(({ thinking }) => thinking[0] === key) && filesMentioning(key, node).length > 0;
  const { library } = dialects.find((dialect) => dialect.library) ?? {};
  return [
    ...pinObstacles(library, node),
    {
      node,
      name: "adaptChat",
      parts: ["langchain", ...(mayBeBedrock ? ["langchain-bedrock"] : [])],
    },
  ];
}
