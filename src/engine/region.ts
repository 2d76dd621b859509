/** Takes one region of a file through the scanner and the rules. */

import type { Assessment } from "../rewrite/assessment.js";
import type { Splice } from "../languages/core/edits.js";
import type { Node, Span } from "../languages/core/forms.js";
import type { Module, Region } from "../languages/core/language.js";
import { EXTERNALS } from "../scanner/externals.js";
import { enclosing, overlaps } from "../languages/core/tree.js";
import { isSdkConstant } from "../models/catalogue.js";
import type { Site } from "../results.js";
import { statementOf } from "../analysis/control.js";
import { Program, moduleOf } from "../analysis/names/program.js";
import { type ScannedSite, scan } from "../scanner/sites/sites.js";
import { jsonStringsIn, within } from "../scanner/sites/embedded.js";
import { type FileReport, Passage } from "./file-report.js";
import { judge } from "./judge.js";
import { lookalikesIn } from "../scanner/sites/lookalikes.js";
import type { Project } from "../project/project.js";

export interface Job {
  report: FileReport;
  project: Project;
  /** Report only the sites whose model resolves through these files, and edit nothing. */
  modelsFrom?: ReadonlySet<string>;
}

const CONFLICT_MARKER = /^(<{7}|>{7}) /m;

/** A site in code that did not parse cannot be trusted to be what it seems. */
function withSyntaxChecked(
  site: ScannedSite,
  { errors, language }: Module,
  conflicted: boolean,
): ScannedSite {
  const around = (node: Node): Span =>
    (language.name === "shell" ? undefined : enclosing(node, "function")) ?? statementOf(node);
  const parts = [site.setting.node, ...site.requests.map(({ root }) => root)]
    .filter((node) => moduleOf(node).errors === errors)
    .map(around);
  const broken = parts.some((part) =>
    errors.some((error) => error.start <= part.end && error.end >= part.start),
  );
  if (!broken && !conflicted) return site;
  return {
    ...site,
    requests: [],
    strays: [],
    failure: conflicted ? "the file has merge conflict markers" : "there is a syntax error near it",
  };
}

function reportSite(
  { site, uses, verdict }: Assessment,
  passage: Passage,
  { report, modelsFrom }: Job,
): void {
  if (!verdict) return;
  const suppressed =
    verdict.rule !== undefined && report.isSilenced(verdict.rule, passage, [site.anchor]);
  const elsewhere = modelsFrom && verdict.edits.length > 0;
  let { outcome, reason }: Pick<Site, "outcome" | "reason"> = verdict;
  if (suppressed) {
    outcome = "suppressed";
    reason = "it is suppressed";
  } else if (elsewhere) {
    outcome = "needs-review";
    reason = "only named files are written; name this one too";
  }
  const sets = uses.map(({ models }) => models);
  const ids = sets.flatMap(({ members }) =>
    members.map(({ id, model }) => (model && isSdkConstant(id) ? model.id : id)),
  );
  const details = {
    outcome,
    models: [...new Set(ids)],
    open: !sets.length || sets.some(({ open }) => open),
    modelOrigin: [...new Set(sets.map(({ origin }) => origin))].join(", "),
    reason,
    settledBy: verdict.settledBy,
  };
  report.addSite(passage, site.anchor, details, elsewhere ? [] : verdict.notes);
}

/** Reports on the region, and returns the splices that fix it, as offsets in the file. */
export function analyseRegion(region: Region, job: Job): Splice[] {
  const { report, project, modelsFrom } = job;
  const file = { path: region.path, text: region.text, modules: [] };
  const module = new Program(project, EXTERNALS).addRegion(file, region);
  const passage = new Passage(region.text, (offset) => region.toFileOffset(offset));
  const conflicted = CONFLICT_MARKER.test(module.text);
  const { sites: scanned, settings } = scan(module, report.policy.catalogue);
  const sites = scanned.map((site) => withSyntaxChecked(site, module, conflicted));

  const { assessments, problems, fixed, splices } = judge(sites, module, region, passage, job);
  for (const problem of problems)
    report.addFinding(problem.rule, passage, problem.places, {
      ...problem,
      fixable: fixed.has(problem),
    });
  for (const assessment of assessments) reportSite(assessment, passage, job);
  if (modelsFrom) return [];

  const strings = jsonStringsIn(module);
  for (const lookalike of lookalikesIn(module, [...settings, ...strings.map(spanOf)]))
    report.addNotAnalysed(passage, lookalike, lookalike.cause);
  report.addUnusedSuppressions(passage);
  const inner = strings.flatMap((string) => analyseRegion(within(region, string), job));
  return [
    ...splices,
    ...inner.filter((splice) => !splices.some((outer) => overlaps(outer, splice))),
  ];
}

function spanOf(region: Region): Span {
  return { start: region.toFileOffset(0), end: region.toFileOffset(region.text.length) };
}
