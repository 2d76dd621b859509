/** Adds each move's own finding, and its blockers, to a run's results. */

import type { FileResult, Finding, Line, MoveResult, ReportedObstacle } from "../../results.js";
import { type Move, type Place, MOVE_RULE, modelNamed, placeOf } from "../../rewrite/moves/move.js";
import type { Overlay } from "../../rewrite/moves/overlay.js";
import type { Run } from "../../scanner/run.js";
import { groupBy } from "../../util/group-by.js";
import type { Job, Unfixed } from "../engine.js";
import type { FileReport } from "../file-report.js";
import { Results } from "../results.js";
import { summaryOf } from "./summary.js";

/** What each move would leave unfixed. */
export type Blockers = Map<Move, Unfixed[]>;

export interface Outcome {
  moves: Move[];
  /** Those that nothing blocks. The overlay and the files have only these. */
  made: Move[];
  blockers: Blockers;
  overlay: Overlay;
  files: FileResult[];
  job: Job;
  textAt: (path: string) => string;
}

function resultOf({ finding, before }: Unfixed): FileResult {
  return { file: finding.file, before, after: before, sites: [], findings: [finding], notes: [] };
}

/** A blocker says more than the finding that the old model has at its place. */
function withoutRestated(result: FileResult, blockers: Finding[]): FileResult {
  const isRestated = ({ file, line, column, rule, fixable }: Finding): boolean =>
    !fixable &&
    blockers.some(
      (one) =>
        one.file === file &&
        one.line === line &&
        one.column === column &&
        (one.rule === rule || rule === "unknown-model"),
    );
  return { ...result, findings: result.findings.filter((finding) => !isRestated(finding)) };
}

/** One result for each file: its first, with the findings of all. */
function merged(results: FileResult[]): FileResult[] {
  const keyOf = ({ line, column, rule, message }: Finding) => [line, column, rule, message].join();
  return [...groupBy(results, ({ file }) => file).values()]
    .map((parts) => {
      const alike = groupBy(
        parts.flatMap(({ findings }) => findings),
        keyOf,
      );
      const findings = [...alike.values()].map(([first]) => first);
      return {
        ...parts[0],
        notes: [...new Set(parts.flatMap(({ notes }) => notes))],
        findings: findings.sort((a, b) => a.line - b.line || a.column - b.column),
      };
    })
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

function findingFor(
  move: Move,
  blockers: Unfixed[],
  lineAt: (place: Place) => Line,
  { project }: Run,
): Parameters<FileReport["addFinding"]>[1] {
  const { place, from, to = "the new model" } = move;
  const obstacles: ReportedObstacle[] = [
    ...move.obstacles.map(({ code, message, at }) => ({
      code,
      message,
      ...(at && lineAt(placeOf(at))),
    })),
    ...blockers.map(({ finding: { file, line, rule } }) => ({
      code: "move-blocked" as const,
      message: `it is blocked by ${rule}`,
      file,
      line,
    })),
  ];
  if (!obstacles.length)
    return {
      rule: MOVE_RULE,
      severity: "warning",
      message: `${from} moves to ${to}.`,
      fixable: true,
    };

  const steps = new Set(move.obstacles.flatMap(({ help }) => help ?? []));
  if (blockers.length) steps.add("Fix each finding that blocks it, or suppress it with a comment.");
  const needsFolder = obstacles.every(({ code }) => code === "other-files");
  return {
    rule: MOVE_RULE,
    severity: "error",
    message: `${from} cannot move to ${to} yet.`,
    help: steps.size ? [...steps, "Then run this again."].join(" ") : undefined,
    obstacles,
    fixable: false,
    fixableIn: needsFolder ? project.displayPath(project.packageOf(place.path)) || "." : undefined,
  };
}

export function moveResults(outcome: Outcome, run: Run): { files: FileResult[]; move: MoveResult } {
  const { moves, blockers, overlay, textAt } = outcome;
  const own = new Results(run);
  const reportAt = ({ path }: Place): FileReport => own.of({ path, text: textAt(path) });
  const lineAt = (place: Place): Line => ({
    file: reportAt(place).file,
    line: reportAt(place).position(place.start).line,
  });
  for (const move of moves)
    reportAt(move.place).addFinding(
      move.place,
      findingFor(move, blockers.get(move) ?? [], lineAt, run),
    );
  for (const { place, from, to } of outcome.made) {
    const [old, model] = [modelNamed(from, run), modelNamed(to, run)];
    if (old?.priorTurnThinking === "stripped" && model?.priorTurnThinking === "kept")
      reportAt(place).notes.add("earlier-thinking-billed");
  }
  const unfixed = [...blockers.values()].flat();
  const restating = unfixed.map(({ finding }) => finding);
  const lastRun = outcome.files.map((result) => withoutRestated(result, restating));
  const files = merged([...lastRun, ...own.all(), ...unfixed.map(resultOf)]);

  // An id is not written without the fixes for it, nor they without it.
  const edited = files.filter(({ before, after }) => before !== after);
  const sources = new Set([...overlay.files.keys()].map(run.project.displayPath));
  for (const result of edited.filter(({ file }) => sources.has(file))) {
    const others = edited.map(({ file }) => file).filter((file) => file !== result.file);
    if (others.length) result.dependsOn = others;
  }
  return { files, move: summaryOf(outcome, edited, lineAt, run) };
}
