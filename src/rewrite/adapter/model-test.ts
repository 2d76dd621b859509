import type { Helper } from "../../languages/core/edits.js";
import type { Policy } from "../../policy.js";
import { versionFacts } from "./versions.js";

/** As in every adapter. A date is no minor version, since it has too many digits. */
export const VERSION = String.raw`claude-(?:[a-z]+-)?(1?\d)(?:[-.](\d\d?))?\b`;

/** The test in a branch. With `objectKey`, it also takes an object that holds the id there. */
export function modelTest({ catalogue }: Policy, objectKey?: string): Helper {
  const { adaptiveSince, aliases, unversioned } = versionFacts(catalogue);
  const ids = aliases.map(([id]) => id);
  const passing = ids.filter((id) => {
    const identity = catalogue.identify(id);
    return identity.kind === "claude" && identity.model.adaptive === "ok";
  });
  const since = `${Math.floor(adaptiveSince / 100)}.${adaptiveSince % 100}`;
  return {
    shape: "version",
    name: objectKey ? "modelSupportsAdaptiveThinking" : "supportsAdaptiveThinking",
    parameter: "model",
    comment: `Claude ${since} and later take adaptive thinking; other ids keep a budget.`,
    pattern: VERSION,
    since: adaptiveSince,
    unversioned: `claude-(${["[a-z]+-latest", ...unversioned].join("|")})`,
    passing,
    failing: ids.filter((id) => !passing.includes(id)),
    objectKey,
  };
}
