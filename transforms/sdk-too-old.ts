import type { Rule } from "../src/engine/rule.js";

export const sdkTooOld: Rule = {
  name: "sdk-too-old",
  severity: "warning",
  summary: "The pinned client library lacks what the edit would write",
  fix: undefined,
  check({ verdict }, run) {
    if (!verdict?.oldPin) return [];
    const { library, pinned, needed, file } = verdict.oldPin;
    return [
      {
        message: `${run.displayPath(file)} holds ${library} at ${pinned}, which cannot send the adaptive form of this request. Upgrade it to ${needed} or later and run again.`,
      },
    ];
  },
};
