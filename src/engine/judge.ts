/** Runs the rules on a region's sites, and spells the fixes that they ask for. */

import { RULES } from "../../transforms/index.js";
import { assess } from "../rewrite/assess.js";
import type { Assessment } from "../rewrite/assessment.js";
import type { Problem, Rule, Run } from "./rule.js";
import type { Edit, Splice } from "../languages/core/edits.js";
import type { Span } from "../languages/core/forms.js";
import type { Module, Region } from "../languages/core/language.js";
import { TooTangled, refuel } from "../analysis/fuel.js";
import { moduleOf } from "../analysis/names/program.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Passage } from "./file-report.js";
import { spellFixes } from "./fixes.js";
import { positionsIn } from "../util/lines.js";
import type { Job } from "./region.js";

interface Raised extends Problem {
  rule: Rule;
  assessment: Assessment;
  edits: Edit[];
  places: [Span, ...Span[]];
}

function runFor(module: Module, passage: Passage, { report, project }: Job): Run {
  return {
    policy: report.policy,
    readText: project.readText,
    displayPath: project.displayPath,
    locate(node) {
      const home = moduleOf(node);
      if (home === module) return `line ${report.position(passage.toFileOffset(node.start)).line}`;
      return `${project.displayPath(home.path)}:${positionsIn(home.text)(node.start).line}`;
    },
    statedModels: ({ anchor }) => passage.directives.models(anchor.start),
    isSilenced: ({ anchor }, rule) => report.isSilenced(rule, passage, [anchor]),
  };
}

function problemsOf(assessment: Assessment, run: Run): Raised[] {
  const { anchor } = assessment.site;
  return RULES.flatMap((rule) => {
    try {
      refuel(assessment.uses.length);
      return (rule.check?.(assessment, run) ?? []).map((problem): Raised => {
        const places: Raised["places"] = problem.node ? [problem.node, anchor] : [anchor];
        return { ...problem, rule, assessment, edits: problem.edits ?? [], places };
      });
    } catch (error) {
      // The migration's own verdict is in by now; a lint rule that cannot tell says nothing.
      if (error instanceof TooTangled) return [];
      throw error;
    }
  });
}

interface Judgement {
  assessments: Assessment[];
  problems: Raised[];
  /** The problems that the splices fix. */
  fixed: Set<Raised>;
  splices: Splice[];
}

/** A site whose edit cannot be written changes what is true of others, so all are judged again. */
export function judge(
  sites: ScannedSite[],
  module: Module,
  region: Region,
  passage: Passage,
  job: Job,
): Judgement {
  const { report, modelsFrom } = job;
  const run = runFor(module, passage, job);
  const barred = new Map<ScannedSite, string>();
  for (;;) {
    const assessments = assess(sites, barred, run).filter(
      ({ uses }) =>
        !modelsFrom || uses.some(({ models }) => models.files.some((file) => modelsFrom.has(file))),
    );
    const problems = assessments.flatMap((assessment) => problemsOf(assessment, run));
    const fixes = modelsFrom
      ? []
      : problems.filter(
          ({ edits, rule, places }) =>
            edits.length && !report.isSilenced(rule.name, passage, places),
        );
    // Where two fixes clash the earlier one stands, and that should be the migration.
    const isMigration = ({ edits, assessment }: Raised): boolean =>
      edits === assessment.verdict?.edits;
    const ordered = fixes.toSorted((a, b) => Number(isMigration(b)) - Number(isMigration(a)));
    const { splices, failed } = spellFixes(module, region, ordered);
    const migrations = [...failed].filter(([fix]) => isMigration(fix));
    for (const [{ assessment }, reason] of migrations)
      barred.set(assessment.site, `the edit cannot be written: ${reason}`);
    if (migrations.length) continue;

    const fixed = new Set(fixes.filter((fix) => !failed.has(fix)));
    return { assessments, problems, fixed, splices };
  }
}
