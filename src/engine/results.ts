/** Turns what a run found and settled into a result for each file. */

import { modulesImportedBy } from "../analysis/names/imports.js";
import { type SourceFile, homeOf } from "../analysis/names/program.js";
import { pathsEdited } from "../edits/change-set.js";
import type { Node, Span } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { overlaps } from "../languages/core/tree.js";
import { isSdkConstant } from "../models/catalogue.js";
import { ancestors, contains } from "../project/paths.js";
import type { FileResult, ReportedObstacle } from "../results.js";
import type { Assessment, Use } from "../rewrite/assessment.js";
import { MOVE_RULE } from "../rewrite/moves/move.js";
import type { Overlay } from "../rewrite/moves/overlay.js";
import type { Obstacle } from "../rewrite/obstacle.js";
import { isOpenBeforeTests, membersOf } from "../scanner/models/models.js";
import {
  hasLooseSampling,
  hasUnreadCommand,
  refusedFormat,
  sampledTexts,
  sampledUnsent,
} from "../scanner/requests/texts.js";
import { sampledCalls } from "../scanner/requests/unknown.js";
import type { Survey } from "../scanner/survey.js";
import type { Run } from "../scanner/run.js";
import { lookalikesIn } from "../scanner/sites/lookalikes.js";
import { findSettings } from "../scanner/sites/settings.js";
import { directivesOf, isSuppressed } from "./comments.js";
import type { Unfixed } from "./engine.js";
import { FileReport } from "./file-report.js";
import type { Raised } from "./judge.js";
import type { Reach, Settlement } from "./settle.js";
import { reportSampled, reportSampledByWords, reportUnchecked, reportUnread } from "./unread.js";

function inFile(module: Module, { start, end }: Span): Span {
  const { region } = homeOf(module.body);
  return { start: region.toFileOffset(start), end: region.toFileOffset(end) };
}

const spanOf = (node: Node): Span => inFile(homeOf(node).module, node);

export class Results {
  readonly #reports = new Map<string, FileReport>();

  readonly unfixed: Unfixed[] = [];

  constructor(
    readonly run: Pick<Run, "policy" | "project">,
    readonly overlaid?: Overlay["files"],
  ) {
    for (const [path, { text }] of overlaid ?? []) this.of({ path, text });
  }

  of({ path, text }: Pick<SourceFile, "path" | "text">): FileReport {
    const { policy, project } = this.run;
    const report =
      this.#reports.get(path) ??
      new FileReport(project.displayPath(path), text, policy, this.overlaid?.get(path));
    this.#reports.set(path, report);
    return report;
  }

  at(node: Node): FileReport {
    return this.of(homeOf(node).file);
  }

  lineOf(node: Node): number {
    return this.at(node).position(spanOf(node).start).line;
  }

  /** Those that have a site, a finding or an edit, in order of path. */
  all(): FileResult[] {
    return [...this.#reports.values()]
      .map((report) => report.result())
      .filter(
        ({ sites, findings, before, after }) =>
          sites.length + findings.length > 0 || before !== after,
      )
      .sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  #obstacle({ code, message, at }: Obstacle): ReportedObstacle {
    return { code, message, ...(at && { file: this.at(at).file, line: this.lineOf(at) }) };
  }

  #addProblem(problem: Raised, { fixed, withheld }: Settlement, reach: Reach): void {
    const { rule, node, places, message, help, rejectedBy, retiring, obstacles, site } = problem;
    const { policy, project } = this.run;
    if (isSuppressed(rule.name, places, true)) return;
    const needsFolder =
      !reach.addsFiles && policy.guard === undefined && site?.verdict.settledBy.includes("guard");
    const needed = withheld.get(problem) ?? [];
    const around = ancestors(project.packageOf(homeOf(node).file.path));
    const common = around.find((one) => needed.every((path) => contains(one, path)));
    const folder = (common && project.displayPath(common)) || ".";
    const finding = this.at(node).addFinding(spanOf(node), {
      rule: rule.name,
      severity: problem.severity ?? rule.severity,
      message,
      help,
      obstacles: obstacles?.length ? obstacles.map((one) => this.#obstacle(one)) : undefined,
      rejectedBy: rejectedBy?.length ? rejectedBy : undefined,
      retiring,
      fixable: fixed.has(problem),
      fixableIn: withheld.has(problem) || needsFolder ? folder : undefined,
    });
    if (!finding || finding.fixable) return;
    const { before } = this.at(node);
    this.unfixed.push({ finding, before, requests: problem.requests, site: site?.site });
  }

  #addSite({ site: { anchor }, uses, verdict }: Assessment, isWithheld: boolean): void {
    const { outcome, code, reason, edit, settledBy, notes } = verdict;
    const ids = membersOf(uses).map(({ id, model }) =>
      model && isSdkConstant(id) ? model.id : id,
    );
    const withheld = {
      outcome: "needs-review",
      code: "other-files",
      reason: "its edit needs files that were not named",
    } as const;
    const isOpen = ({ models }: Use): boolean =>
      code === "own-guard" ? isOpenBeforeTests(models) : models.open;
    const report = this.at(anchor);
    report.addSite(spanOf(anchor).start, {
      ...(isWithheld ? withheld : { outcome, code, reason, ...(edit && { edit }) }),
      models: [...new Set(ids)],
      open: !uses.length || uses.some(isOpen),
      modelOrigin: (uses.find(isOpen) ?? uses[0])?.models.origin ?? "",
      settledBy,
    });
    for (const note of isWithheld ? [] : notes) report.notes.add(note);
  }

  #addChanges(
    { texts, fixes, adapters }: Settlement,
    fileAt: (path: string) => SourceFile | undefined,
  ): void {
    const reportOn = (path: string): FileReport => {
      const file = fileAt(path);
      const report = this.of(file ?? { path, text: "" });
      report.added = !file;
      return report;
    };
    for (const [path, text] of texts) reportOn(path).after = text;
    for (const fix of fixes) {
      const [generated, edited] = [(fix.files ?? []).map(({ path }) => path), pathsEdited(fix)];
      const needed = generated.length ? generated : edited;
      for (const path of edited)
        for (const other of needed)
          if (other !== path) reportOn(path).dependsOn.add(reportOn(other).file);
    }
    for (const { fix, sends, notes } of adapters)
      for (const note of fixes.some((one) => one === fix) ? notes : [])
        this.at(sends[0]!.node).notes.add(note);
  }

  addSettlement(
    settlement: Settlement,
    reach: Reach,
    fileAt: (path: string) => SourceFile | undefined,
  ): void {
    const { problems, plan, withheld, skipped } = settlement;
    for (const problem of problems) this.#addProblem(problem, settlement, reach);
    const raised = new Set(problems.map(({ site }) => site));
    const unfixed = new Set([...withheld.keys()].map(({ site }) => site));
    for (const site of plan.assessments) {
      const isGiven = reach.isGiven(homeOf(site.site.anchor).file.path);
      if (isGiven || raised.has(site)) this.#addSite(site, unfixed.has(site));
      if (site.verdict.rule) isSuppressed(site.verdict.rule, [site.site.anchor], true);
    }
    const unsettled = new Set<Node>(
      plan.assessments.flatMap(({ site, verdict }) => (verdict.rule ? site.anchor : [])),
    );
    for (const { node, cause, requests } of skipped) {
      if (!reach.isGiven(homeOf(node).file.path) || isSuppressed("not-analysed", [node], true))
        continue;
      const finding = reportUnchecked(
        this.at(node),
        spanOf(node),
        `This request was not checked, since ${cause}.`,
        // A budget that no rule has judged must not pass a check.
        unsettled.has(node) ? "warning" : "note",
      );
      if (finding && requests)
        this.unfixed.push({ finding, before: this.at(node).before, requests });
    }
    this.#addChanges(settlement, fileAt);
  }

  /** What the scanner did not take for a setting, and the comments that silenced nothing. */
  addLeftovers(file: SourceFile, survey: Survey): void {
    const report = this.of(file);
    const { catalogue } = this.run.policy;
    if (file.modules.some((one) => hasUnreadCommand(one) || hasLooseSampling(one)))
      reportSampledByWords(report);
    for (const module of file.modules) {
      const directives = directivesOf(module);
      const isAccepted = ({ start }: Span): boolean => {
        const comments = directives.ignoring(start, "not-analysed");
        for (const comment of comments) comment.used = true;
        return comments.length > 0;
      };
      const hosts = file.modules
        .flatMap(({ body }) => homeOf(body).host ?? [])
        .filter((host) => homeOf(host).module === module);
      for (const lookalike of lookalikesIn(module, [
        ...findSettings(module).map(({ node }) => node),
        ...hosts,
      ])) {
        reportUnread(report, inFile(module, lookalike), lookalike.cause, isAccepted(lookalike));
      }
      const texts = sampledTexts(module, catalogue).filter(
        (one) => !hosts.some((host) => overlaps(host, one)),
      );
      for (const sampled of [...texts, ...sampledCalls(module, catalogue)])
        if (!isAccepted(sampled))
          reportUnchecked(report, inFile(module, sampled), sampled.message, "warning");
      const isCode = !module.language.data && report.isClean;
      const sampled = isCode ? sampledUnsent(module, catalogue) : undefined;
      const isUnsent =
        sampled && !survey.sendsAround([module, ...modulesImportedBy(module)]).sends.length;
      const unsent = isUnsent ? sampled : isCode && refusedFormat(module, catalogue);
      if (unsent)
        reportSampled(report, {
          ...unsent,
          offset: inFile(module, { start: unsent.offset, end: unsent.offset }).start,
        });
      for (const directive of directives.all) {
        if (directive.kind !== "ignore" || directive.used) continue;
        // It speaks to a move, which most runs are not.
        if (directive.names.includes(MOVE_RULE)) continue;
        report.addFinding(inFile(module, directive), {
          rule: "unused-suppression",
          severity: "note",
          message: `This comment silences no ${[directive.names.join(" or "), "finding"].join(" ").trim()}.`,
          help: "Remove it, or put it on the line of the offending key or the line above.",
          fixable: false,
        });
      }
    }
  }
}
