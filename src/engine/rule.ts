import type { Edit } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import type { Severity } from "../results.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Policy } from "../policy.js";
import type { Assessment } from "../rewrite/assessment.js";

/** What a rule may ask of the run that it is part of. */
export interface Run {
  policy: Policy;
  readText: (path: string) => string | undefined;
  displayPath(path: string): string;
  /** `file:line`, or only `line N` within the file being analysed. */
  locate(node: Node): string;
  /** The ids in the site's `adaptive-thinking-model` comment. */
  statedModels(site: ScannedSite): string[] | undefined;
  /** Whether a comment or the config turns the rule off at this site. */
  isSilenced(site: ScannedSite, rule: string): boolean;
}

export interface Problem {
  /** Where it is, if not at the site. */
  node?: Node;
  message: string;
  /** Where it is milder than the rule's own. */
  severity?: Severity;
  /** Its fix. These edits apply together or not at all. */
  edits?: Edit[];
}

export interface Rule {
  name: string;
  severity: Severity;
  summary: string;
  /** How it is fixed, if it can be. */
  fix: string | undefined;
  /** Absent when the rule is about a file, not about a site. */
  check?(site: Assessment, run: Run): Problem[];
}
