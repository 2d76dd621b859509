/** The reasons why an edit that can be written would still break the program. */

import { findOldPin } from "../project/pins/index.js";
import { moduleOf } from "../analysis/names/program.js";
import type { Run } from "../engine/rule.js";
import { Declined, type Use } from "./assessment.js";
import { takesAdaptive } from "./models.js";
import { positionalReads } from "../scanner/replies/by-request.js";
import type { Rewrite } from "./rewrite.js";

export function checkPins(uses: Use[], { addsDisplay, effort }: Rewrite, run: Run): void {
  const features = [
    "adaptive" as const,
    ...(addsDisplay ? ["display" as const] : []),
    ...(effort === "xhigh" ? ["xhigh" as const] : []),
  ];
  for (const { request } of uses) {
    const { library } = request.dialect;
    const pin = library && findOldPin(library, features, moduleOf(request.root).path, run.readText);
    if (pin)
      throw new Declined(
        `${library.name} is pinned to ${pin.pinned}, and the edit needs ${pin.needed}`,
        { oldPin: { ...pin, library: library.name } },
      );
  }
}

/** A request that works today must not start to get replies that its reader cannot take. */
export function checkReplies(uses: Use[], run: Run): void {
  for (const { request, models } of uses) {
    const works =
      models.open ||
      models.members.some(
        (member) =>
          takesAdaptive(member) && (member.movedFrom ?? member).model?.enabled !== "rejected",
      );
    const read = works
      ? positionalReads(request).find(({ expectsThinking }) => expectsThinking)
      : undefined;
    if (read)
      throw new Declined(
        `the reply is read by position (${run.locate(read.node)}), and an adaptive reply may have no thinking block; pick blocks by type and run again`,
        { readsByPosition: true },
      );
  }
}
