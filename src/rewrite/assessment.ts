import type { Edit } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import type { Effort } from "../models/effort.js";
import type { ReasonCode } from "../reasons.js";
import type { EditKind, Note, Outcome, Site } from "../results.js";
import type { GuardVerdict } from "../scanner/guards/index.js";
import type { Models } from "../scanner/models/models.js";
import type { Send } from "../scanner/sends/send.js";
import type { SiteRequest } from "../scanner/sites/requests.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Obstacle } from "./obstacle.js";

/** One request that carries a site's setting. */
export interface Use {
  request: SiteRequest;
  models: Models;
}

/** What becomes of a site that builds a manual setting. */
export interface Verdict {
  outcome: Outcome;
  code: ReasonCode;
  reason: string;
  edit?: EditKind;
  /** Edits in place. */
  edits: Edit[];
  /** The sends that are to go through the adapter. */
  adapts: Send[];
  obstacles: Obstacle[];
  settledBy: Site["settledBy"];
  notes: Note[];
  /** The level written, where it is one level. */
  effort?: Effort;
  /** The slots at which the edits send nothing but adaptive thinking. */
  adaptiveAt: Node[];
  /** What the site is reported under. A kept site has no such rule. */
  rule?: "manual-thinking" | "unknown-model" | "stale-guard" | "not-analysed";
}

/** A site as the rules see it. */
export interface Assessment {
  site: ScannedSite;
  uses: Use[];
  guard: GuardVerdict;
  verdict: Verdict;
}

export function verdict(
  outcome: Outcome,
  code: ReasonCode,
  reason: string,
  rest: Partial<Verdict> = {},
): Verdict {
  const lists = { edits: [], adapts: [], obstacles: [], settledBy: [], notes: [], adaptiveAt: [] };
  return { outcome, code, reason, ...lists, ...rest };
}
