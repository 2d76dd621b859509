/** What a run over paths gives, and the counts that reports and exit codes draw from it. */

import type { FileResult, Finding, Outcome, Severity } from "../results.js";

export interface RunResult {
  /** The files that have a site or a finding, in order of path. */
  files: FileResult[];
  /** How many files the run looked at. */
  covered: number;
  /** The files that mention manual thinking, by the option that would cover them. */
  leftOut: { tests: string[]; docs: string[] };
  written: string[];
  /** Each of these files is as it was. */
  failedWrites: { file: string; cause: string }[];
}

export interface Summary {
  filesCovered: number;
  /** The files that have edits, written or not. */
  filesChanged: number;
  filesWritten: number;
  sites: Record<Outcome, number>;
  /** The findings that remain, so not those that were fixed on disk. */
  findings: Record<Severity, number>;
  /** The remaining findings that writing would fix. */
  fixable: number;
  leftOut: RunResult["leftOut"];
}

export const isChanged = (file: FileResult): boolean =>
  file.added === true || file.after !== file.before;

/** There is nothing to edit, review or fix. */
export function isClean(run: RunResult): boolean {
  return run.files.every(
    (file) =>
      !isChanged(file) &&
      file.findings.length === 0 &&
      file.sites.every((site) => site.outcome !== "needs-review"),
  );
}

export function remainingFindings(run: RunResult): Finding[] {
  const written = new Set(run.written);
  return run.files
    .flatMap((file) => file.findings)
    .filter((finding) => !(finding.fixable && written.has(finding.file)));
}

export function summarise(run: RunResult): Summary {
  const sites = { migrated: 0, guarded: 0, kept: 0, "needs-review": 0, suppressed: 0 };
  for (const site of run.files.flatMap((file) => file.sites)) sites[site.outcome] += 1;
  const remaining = remainingFindings(run);
  const findings = { error: 0, warning: 0, note: 0 };
  for (const finding of remaining) findings[finding.severity] += 1;
  return {
    filesCovered: run.covered,
    filesChanged: run.files.filter(isChanged).length,
    filesWritten: run.written.length,
    sites,
    findings,
    fixable: remaining.filter((finding) => finding.fixable).length,
    leftOut: run.leftOut,
  };
}
