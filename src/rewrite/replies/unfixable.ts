import { positionalReads } from "../../scanner/replies/positional.js";
import type { Run } from "../../scanner/run.js";
import type { Send } from "../../scanner/sends/send.js";
import type { Obstacle } from "../obstacle.js";
import { readFirstText } from "./first-text.js";

/** The reads that count on a reply starting with thinking, as it always does with a budget. */
export function unfixableReads(send: Send | undefined, run: Run): Obstacle[] {
  return (send ? positionalReads(send) : [])
    .filter((read) => read.index > 0 || read.wants !== "text")
    .filter((read) => !readFirstText(read) || run.isSilenced("positional-content", [read.node]))
    .map(({ node }) => ({
      code: "reply-by-position",
      message: "the reply is read by position, and an adaptive reply may have no thinking block",
      at: node,
      help: "Pick the reply's blocks by their type.",
    }));
}
