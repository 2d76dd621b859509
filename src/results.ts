/** What a run finds. Lines and columns start at 1 and refer to the file before editing. */

import type { ReasonCode } from "./reasons.js";

export type Severity = "error" | "warning" | "note";

export type Outcome = "migrated" | "guarded" | "kept" | "needs-review" | "suppressed";

/** The setting is changed, a test of the model picks a form, or the send goes through the adapter. */
export type EditKind = "rewrite" | "branch" | "adapter";

/** A change in behaviour that a report explains once. */
export type Note =
  | "may-skip-thinking"
  | "thinks-by-default"
  | "cache-miss"
  | "earlier-thinking-billed"
  | "effort-heuristic"
  | "opaque-ids-stay-manual"
  | "inferred-model"
  | "effort-follows-budget"
  | "route-not-followed"
  | "limit-may-rise"
  | "display-left-out";

/** A place that builds a manual thinking setting. */
export interface Site {
  file: string;
  line: number;
  outcome: Outcome;
  /** The ids that it is known to use. */
  models: string[];
  /** Other ids are possible, because the model is chosen at run time. */
  open: boolean;
  /** Where the model came from, such as "constant WRITER in src/ids.ts:3". */
  modelOrigin: string;
  /** Why this outcome, and for an edit, why this effort. */
  reason: string;
  /** The same as one word. Of several obstacles, the first. */
  code?: ReasonCode;
  /** Present when the outcome is `migrated` or `guarded`. */
  edit?: EditKind;
  /** The flags, any one of which would settle a site that needs review. */
  settledBy: ("guard" | "assume-model")[];
}

/** One thing that keeps a finding from being fixed. */
export interface ReportedObstacle {
  code: ReasonCode;
  /** A clause, such as "later code reads the budget". */
  message: string;
  file?: string;
  line?: number;
}

export interface Finding {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  rule: string;
  severity: Severity;
  /** What is wrong, in one short sentence. */
  message: string;
  /** What to write or to run. Lines after the first are code, to be shown as they are. */
  help?: string;
  /** All that stands in the way of a fix. */
  obstacles?: ReportedObstacle[];
  /** The ids of the models that reject the request. */
  rejectedBy?: string[];
  /** For `retired-model`, each such id of the request, as the project spells it. */
  retiring?: string[];
  /** `--write`, with this run's other flags, fixes it. */
  fixable: boolean;
  /** Its fix edits files that this run was not given, or adds one. A run on this folder makes it. */
  fixableIn?: string;
  /** The baseline holds it, so it fails no run. */
  baselined?: boolean;
}

export interface FileResult {
  /** Relative to the working directory, with `/`. */
  file: string;
  before: string;
  /** The same as `before` when nothing is edited. */
  after: string;
  /** The file is new, and `before` is empty. */
  added?: boolean;
  /** The files whose edits this one's rely on, and which are therefore written first. */
  dependsOn?: string[];
  sites: Site[];
  findings: Finding[];
  notes: Note[];
}

export interface Line {
  file: string;
  line: number;
}

/** What `--target-model` does, and what it leaves to a person. */
export interface MoveResult {
  /** The places that give requests an old id. `to` is absent where its spelling is not known. */
  ids: (Line & { from: string; to?: string; blocked: boolean })[];
  /** The requests that had no thinking, and get `disabled` or the effort `low`. */
  keptQuiet: Line[];
  /** The requests that had no thinking on some path, and will think on the new model. */
  startThinking: Line[];
  /** Calls that get a moved id as their model, and whose library is not known. */
  unchecked: Line[];
  /** Price tables, lists of choices, docs: other lines that name an old id. */
  oldIdRemains: Line[];
  /** Lines of tests that name an old id, or a key that a request has lost. */
  tests: Line[];
  /** What changes with the model, and no request shows. */
  notes: string[];
}
