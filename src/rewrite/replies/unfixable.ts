import type { Edit } from "../../languages/core/edits.js";
import { type PositionalRead, positionalReads } from "../../scanner/replies/positional.js";
import { COUNTS_ON_THINKING, unclaimedReads } from "../../scanner/replies/unclaimed.js";
import { requestOf } from "../../scanner/requests/request.js";
import type { Run } from "../../scanner/run.js";
import type { Send } from "../../scanner/sends/send.js";
import type { Obstacle } from "../obstacle.js";
import { fixOfRead } from "./fix.js";

/** The reads that count on a reply starting with thinking, as it always does with a budget. */
function readsAfterThinking(send: Send | undefined, run: Run): PositionalRead[] {
  const request = send && requestOf(send);
  return [
    ...(send ? positionalReads(send) : []).filter(
      ({ index, wants, picks: [{ skips }] }) => index !== 0 || wants !== "text" || skips,
    ),
    ...(request ? unclaimedReads(request, COUNTS_ON_THINKING, run) : []),
  ];
}

function fixOf(read: PositionalRead, run: Run): Edit[] | undefined {
  return run.isSilenced("positional-content", [read.node]) ? undefined : fixOfRead(read);
}

/** The edits that must be written with any that makes the send's thinking adaptive. */
export function readFixes(send: Send | undefined, run: Run): Edit[] {
  return readsAfterThinking(send, run).flatMap((read) => fixOf(read, run) ?? []);
}

export function unfixableReads(send: Send | undefined, run: Run): Obstacle[] {
  return readsAfterThinking(send, run)
    .filter((read) => !fixOf(read, run))
    .map(({ node }) => ({
      code: "reply-by-position",
      message: "the reply is read by position, and an adaptive reply may have no thinking block",
      at: node,
      help: "Pick the reply's blocks by their type.",
    }));
}
