/** What a run over paths gives, and the counts that reports and exit codes draw from it. */

import type { FileResult, Finding, MoveResult, Outcome, Severity } from "../results.js";

export interface RunResult {
  /** The files that have a site, a finding or an edit, in order of path. */
  files: FileResult[];
  /** How many files the run looked at. */
  covered: number;
  /** The files that mention manual thinking, by the option that would cover them. */
  leftOut: { tests: string[]; docs: string[] };
  written: string[];
  /** Each of these files is as it was. */
  failedWrites: { file: string; cause: string }[];
  baseline?: BaselineResult;
  /** With `targetModel`. */
  move?: MoveResult;
}

export interface BaselineResult {
  file: string;
  /** The run brought the file up to date. */
  updated: boolean;
  /** How many findings it lets pass. */
  passed: number;
  /** How many of them the update added. */
  added: number;
  /** Its entries, for files that the run covered, whose finding is gone. An update removes them. */
  obsolete: { file: string; rule: string }[];
}

export interface Summary {
  filesCovered: number;
  /** The files that have edits, written or not. */
  filesChanged: number;
  filesWritten: number;
  sites: Record<Outcome, number>;
  /** The findings that remain, so not those that were fixed on disk or that the baseline holds. */
  findings: Record<Severity, number>;
  /** The remaining findings that writing would fix. */
  fixable: number;
  leftOut: RunResult["leftOut"];
}

export const isChanged = (file: FileResult): boolean =>
  file.added === true || file.after !== file.before;

/** Returns a test of whether the run wrote the edits for a file's sites and findings. */
export function isApplied(run: RunResult): (file: string) => boolean {
  const written = new Set(run.written);
  // A fix may lie wholly in other files.
  const pending = new Set(run.files.filter(isChanged).map(({ file }) => file));
  const allWritten = written.size > 0 && run.failedWrites.length === 0;
  return (file) => (pending.has(file) ? written.has(file) : allWritten);
}

/** Returns a test of whether the run wrote a finding's fix. */
export function isFixed(run: RunResult): (finding: Finding) => boolean {
  const applied = isApplied(run);
  return ({ file, fixable }) => fixable && applied(file);
}

export function remainingFindings(run: RunResult): Finding[] {
  const fixed = isFixed(run);
  return run.files
    .flatMap((file) => file.findings)
    .filter((finding) => !fixed(finding) && !finding.baselined);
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
