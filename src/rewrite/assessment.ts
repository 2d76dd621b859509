import type { OldPin } from "../project/pins/index.js";
import type { Edit } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import type { Effort } from "../models/effort.js";
import type { Note, Outcome, Site } from "../results.js";
import type { Request } from "../scanner/requests.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Models } from "./models.js";

/** One request that carries a site's setting. */
export interface Use {
  site: ScannedSite;
  request: Request;
  models: Models;
}

/** What becomes of a site that builds a manual setting. */
export interface Verdict {
  outcome: Outcome;
  reason: string;
  edits: Edit[];
  settledBy: Site["settledBy"];
  notes: Note[];
  /** The level written, where it is one level. */
  effort?: Effort;
  /** The setting itself is left manual, whatever else is edited. */
  staysManual?: boolean;
  /** What the site is reported under. A kept site has no such rule. */
  rule?: "manual-thinking" | "unknown-model" | "stale-guard" | "not-analysed";
  /** The ids that the users' own test sends manual thinking to, and that reject it. */
  missed?: string[];
  /** It is left because its reply is read by position. */
  readsByPosition?: boolean;
  oldPin?: OldPin & { library: string };
}

/** A site as the rules see it. */
export interface Assessment {
  site: ScannedSite;
  uses: Use[];
  verdict?: Verdict;
  /** The module's settings that are adaptive once this run's edits are made. */
  adaptiveNodes: ReadonlySet<Node>;
}

/** Thrown where no safe edit is found. The message says why, and what to do. */
export class Declined extends Error {
  constructor(
    message: string,
    /** What other rules report about it. */
    readonly details: Pick<Verdict, "oldPin" | "readsByPosition"> = {},
  ) {
    super(message);
  }
}

/** The result, or `undefined` if it is declined. */
export function attempt<Result>(make: () => Result): Result | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}
