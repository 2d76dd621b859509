/** Adds a move's own findings, its blockers and what it leaves behind to a run's results. */

import { notesOfMove } from "../models/notes.js";
import { retarget } from "../models/target.js";
import type { FileResult, Line, MoveResult, ReportedObstacle } from "../results.js";
import { MOVE_RULE, nodeOf, placeOf } from "../rewrite/moves/find.js";
import type { Move, Place } from "../rewrite/moves/move.js";
import { type Overlay, modelNamed } from "../rewrite/moves/overlay.js";
import { assertionsOfLostKeys, mentionsLeft } from "../rewrite/moves/remains.js";
import { isVariable, namesRead } from "../rewrite/moves/settings.js";
import { modelsOf } from "../scanner/models/models.js";
import type { Run } from "../scanner/run.js";
import { groupBy } from "../util/group-by.js";
import { listed } from "../util/wording.js";
import type { Job, Unfixed } from "./engine.js";
import type { FileReport } from "./file-report.js";
import { Results } from "./results.js";

/** What each move would leave unfixed. */
export type Blockers = Map<Move, Unfixed[]>;

interface Outcome {
  /** Of the last run, with only the free moves made. */
  files: FileResult[];
  moves: Move[];
  blockers: Blockers;
  overlay: Overlay;
  job: Job;
  textAt: (path: string) => string;
}

const distinct = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);

const inOrder = (lines: Line[]): Line[] =>
  distinct(lines, ({ file, line }) => `${file}:${line}`).sort((a, b) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  );

function resultOf({ finding, before }: Unfixed): FileResult {
  return { file: finding.file, before, after: before, sites: [], findings: [finding], notes: [] };
}

/** One result for each file: its first, with the findings of all. */
function merged(results: FileResult[]): FileResult[] {
  return [...groupBy(results, ({ file }) => file).values()]
    .map((parts) => {
      const all = parts.flatMap(({ findings }) => findings);
      const findings = distinct(all, ({ line, column, rule, message }) =>
        [line, column, rule, message].join(),
      );
      return {
        ...parts[0],
        findings: findings.sort((a, b) => a.line - b.line || a.column - b.column),
      };
    })
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

function notesOf(made: Move[], run: Run): string[] {
  const facts = made.flatMap(({ from, to = "" }) => {
    const [old, model] = [modelNamed(from, run), modelNamed(to, run)];
    return old && model ? notesOfMove({ model: old, id: from }, { model, id: to }) : [];
  });
  const variables = made
    .flatMap(({ requests }) => [...requests])
    .flatMap((request) => namesRead(modelsOf(request, run)).filter(isVariable));
  const deployed = `Where a deployment or an ignored .env file sets ${listed(variables, "or")}, that value still decides the model.`;
  return [...new Set(facts), ...(variables.length ? [deployed] : [])];
}

export function moveResults(outcome: Outcome, run: Run): { files: FileResult[]; move: MoveResult } {
  const { files, moves, blockers, overlay, job, textAt } = outcome;
  const { policy, project } = run;
  const own = new Results(run);
  const reportAt = ({ path }: Place): FileReport => own.of({ path, text: textAt(path) });
  const lineAt = (place: Place): Line => ({
    file: reportAt(place).file,
    line: reportAt(place).position(place.start).line,
  });
  const obstaclesOf = (move: Move): ReportedObstacle[] => [
    ...move.obstacles.map(({ code, message, at }) => ({
      code,
      message,
      ...(at && lineAt(placeOf(at))),
    })),
    ...(blockers.get(move) ?? []).map(({ finding: { file, line, rule } }) => ({
      code: "move-blocked" as const,
      message: `a request would break (${rule})`,
      file,
      line,
    })),
  ];

  const made = moves.filter((move) => !obstaclesOf(move).length);
  for (const move of moves) {
    const { place, from, to = "the new model" } = move;
    const obstacles = obstaclesOf(move);
    const steps = [
      ...new Set(move.obstacles.flatMap(({ help }) => help ?? [])),
      ...(blockers.has(move)
        ? ["Fix each finding that blocks it, or suppress it with a comment."]
        : []),
    ];
    const needsFolder =
      obstacles.length > 0 && obstacles.every(({ code }) => code === "other-files");
    const folder = project.displayPath(project.packageOf(place.path)) || ".";
    const blocked = {
      severity: "error",
      message: `${from} cannot move to ${to} yet.`,
      help: steps.length ? `${steps.join(" ")} Then run this again.` : undefined,
      obstacles,
      fixableIn: needsFolder ? folder : undefined,
    } as const;
    reportAt(place).addFinding(place, {
      rule: MOVE_RULE,
      ...(obstacles.length ? blocked : { severity: "warning", message: `${from} moves to ${to}.` }),
      fixable: !obstacles.length,
    });
  }
  const results = merged([...files, ...own.all(), ...[...blockers.values()].flat().map(resultOf)]);

  // An id is not written without the fixes for it, nor they without it.
  const edited = results.filter(({ before, after }) => before !== after);
  const sources = new Set([...overlay.files.keys()].map(project.displayPath));
  for (const result of edited.filter(({ file }) => sources.has(file)))
    result.dependsOn = edited.map(({ file }) => file).filter((file) => file !== result.file);

  const oldModels = new Set(moves.map(({ from }) => modelNamed(from, run)?.id));
  const isOld = (id: string): boolean =>
    oldModels.has(id) ||
    retarget(id, { pairs: policy.targets?.pairs ?? [] }, policy.catalogue) !== undefined;
  const near = job.folderAt;
  const { elsewhere, inTests } =
    near === undefined ? { elsewhere: [], inTests: [] } : mentionsLeft(near, isOld, moves, run);
  const move: MoveResult = {
    ids: moves.map((one) => ({
      ...lineAt(one.place),
      from: one.from,
      to: one.to,
      blocked: !made.includes(one),
    })),
    startThinking: inOrder(
      overlay.startThinking.map((request) => lineAt(placeOf(nodeOf(request)))),
    ),
    oldIdRemains: inOrder(elsewhere),
    tests: inOrder([
      ...inTests,
      ...(near === undefined ? [] : assertionsOfLostKeys(near, edited, run)),
    ]),
    notes: notesOf(made, run),
  };
  return { files: results, move };
}
