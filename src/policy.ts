import type { Catalogue } from "./models/catalogue.js";
import type { Effort, EffortThresholds } from "./models/effort.js";
import type { Targets } from "./models/target.js";
import type { Severity } from "./results.js";

/** What the engine needs to know of a run's flags and config, checked and with defaults applied. */
export interface Policy {
  catalogue: Catalogue;
  /** By default, on for a folder and off for named files. */
  guard?: boolean;
  assumeModel?: string;
  targets?: Targets;
  effort?: Effort;
  display: boolean;
  effortThresholds: EffortThresholds;
  severities: Record<string, Severity | "off">;
}
