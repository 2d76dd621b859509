import { type RunResult, summarise } from "../api/run.js";
import { toJson } from "./plain.js";
import type { ReportContext } from "./report.js";
import { verdictOf } from "./verdict.js";
import { notesOf } from "./wording.js";

export function render(run: RunResult, { options }: ReportContext): string {
  return toJson({
    version: 1,
    sites: run.files.flatMap((file) => file.sites),
    findings: run.files.flatMap((file) => file.findings),
    notes: notesOf(run),
    written: run.written,
    failedWrites: run.failedWrites,
    added: run.files.filter((file) => file.added).map(({ file }) => file),
    models: verdictOf(run, options),
    move: run.move,
    baseline: run.baseline,
    summary: summarise(run),
  });
}
