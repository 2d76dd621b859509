import type { Edit } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import type { Severity } from "../results.js";
import type { Assessment } from "../rewrite/assessment.js";
import type { Obstacle } from "../rewrite/obstacle.js";
import type { Plan } from "../rewrite/plan.js";
import type { Request } from "../scanner/requests/request.js";
import type { Send } from "../scanner/sends/send.js";

export interface Problem {
  /** The offending key. A rule reports each once. */
  node: Node;
  /** One short sentence. */
  message: string;
  /** What to write. Lines after the first are code. */
  help?: string;
  /** Where it is not the rule's own. */
  severity?: Severity;
  /** The ids of the models that reject the request. */
  rejectedBy?: string[];
  /** The ids that are retired or soon will be, as the project spells them. */
  retiring?: string[];
  /** Its fix in place. These edits apply together or not at all. */
  edits?: Edit[];
  /** The sends that fix it by going through the adapter. */
  adapts?: Send[];
  obstacles?: Obstacle[];
}

/** A problem whose way to the request, or from it, was not followed. */
export const presumed = (problem: Problem): Problem => ({
  ...problem,
  message: `${problem.message} The way between this and the request was not followed.`,
  severity: problem.severity ?? "warning",
});

export interface Rule {
  name: string;
  severity: Severity;
  summary: string;
  /** How it is fixed, if it can be. */
  fix: string | undefined;
  /** It judges a request as it is once the other rules' sends go through the adapter. */
  comesLast?: boolean;
  /** For each place that builds a manual setting. */
  checkSite?(site: Assessment, plan: Plan): Problem[];
  /** For all that a send may carry, and for each record of a request's shape that reaches none. */
  checkRequest?(request: Request, plan: Plan): Problem[];
}
