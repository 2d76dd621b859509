/** What the plan asks of each language's adapter. */

import type { Fix } from "../../edits/fix.js";
import type { EffortThresholds } from "../../models/effort.js";
import type { Policy } from "../../policy.js";
import type { Project } from "../../project/project.js";
import type { Send } from "../../scanner/sends/send.js";
import type { Obstacle } from "../obstacle.js";

export interface AdapterOptions {
  policy: Policy;
  project: Project;
  /** The policy's, unless the package has a table of levels. */
  thresholds: EffortThresholds;
  /** The smallest budget of that table's level `max`, for an adapter that `knowsMax`. */
  maxFrom?: number;
  /** Leave Claude 4.6 alone, where a budget still works. */
  sparesDeprecated: boolean;
}

export interface Adapter {
  /** Its template has the flag `max`. Otherwise a budget is `high` at most. */
  knowsMax?: boolean;
  /** All that keeps this send from being wrapped. */
  obstaclesTo(send: Send, options: AdapterOptions): Obstacle[];
  /**
   * Wraps sends of one package, none of which has an obstacle or is adapted yet, and adds or
   * extends the package's adapter. Several sends may share a `node`.
   */
  wrap(sends: Send[], options: AdapterOptions): Fix;
}
