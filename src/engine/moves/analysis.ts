/**
 * `--target-model`. The ordinary engine runs on the texts as they would be with the new ids. What
 * it cannot fix there blocks the ids of that request, and it runs again without them.
 */

import { withFreshFuel } from "../../analysis/fuel.js";
import type { Policy } from "../../policy.js";
import type { Project } from "../../project/project.js";
import type { FileResult, Finding, MoveResult } from "../../results.js";
import { findMoves } from "../../rewrite/moves/find.js";
import { isEnumMember, modelNamed, type Move, nodeOf, placeOf } from "../../rewrite/moves/move.js";
import { type Overlay, overlayOf } from "../../rewrite/moves/overlay.js";
import { Declined, attempt } from "../../rewrite/obstacle.js";
import { type Request, requestOf } from "../../scanner/requests/request.js";
import { takesUnseen } from "../../scanner/requests/unseen.js";
import type { Run } from "../../scanner/run.js";
import { isLost, presumedSends } from "../../scanner/sites/lost.js";
import { Engine, type Job, type Unfixed } from "../engine.js";
import type { Rule } from "../rule.js";
import { type Blockers, moveResults } from "./results.js";

interface Analysis {
  prepare(): Promise<void>;
  run(): { files: FileResult[]; move?: MoveResult };
}

/** These break a request without saying on which model. */
const BREAKING = new Set(["positional-content", "stale-guard", "sdk-too-old", "not-analysed"]);

function blocks({ finding }: Unfixed, move: Move, run: Run): boolean {
  const { severity, rule, rejectedBy } = finding;
  // A request that was not checked may be rejected by the new model.
  if (severity === "note" && rule !== "not-analysed") return false;
  return rejectedBy ? rejectedBy.includes(modelNamed(move.to, run)?.id ?? "") : BREAKING.has(rule);
}

/** A setting whose route is lost may be in any send that could carry it. */
function requestsAtRisk({ requests, site }: Unfixed, run: Run): Request[] {
  if (!site || !isLost(site)) return requests;
  const presumed = attempt(() =>
    presumedSends(site, run).presumed.flatMap(({ send }) => requestOf(send) ?? []),
  );
  return presumed instanceof Declined ? requests : [...requests, ...presumed];
}

function unread(
  files: FileResult[],
  isWanted: (finding: Finding, file: FileResult) => boolean,
): Unfixed[] {
  return files.flatMap((file) =>
    file.findings
      .filter((finding) => finding.rule === "not-analysed" && isWanted(finding, file))
      .map((finding) => ({ finding, before: file.before, requests: [] })),
  );
}

/** The budgets that no analysis has followed. Each may be in any request whose setting is out of view. */
const unreadBudgets = (files: FileResult[]): Unfixed[] =>
  unread(files, ({ line }, { sites }) =>
    sites.some((site) => site.code === "not-read" && site.line === line),
  );

/** The sampling values that are known by their words alone, in a file of the move's. */
function unreadSampling(files: FileResult[], move: Move, { project }: Run): Unfixed[] {
  const places = [move.place, ...[...move.requests].map((one) => placeOf(nodeOf(one)))];
  const paths = places.map(({ path }) => project.displayPath(path));
  return unread(
    files,
    ({ rejectedBy = [] }, { file }) =>
      paths.includes(file) && rejectedBy.some((id) => move.to?.includes(id)),
  );
}

function takesUnseenSetting({ requests, presumed }: Move): boolean {
  const isUnseen = (request: Request): boolean =>
    !request.send?.adapted && takesUnseen(request, request.dialect.thinking);
  return [...requests, ...presumed].some((request) => withFreshFuel(() => isUnseen(request)));
}

function engineOver(overlay: Overlay, { job, rules, context }: Engine): Engine {
  const { policy, project } = context;
  const inputs = job.inputs.map((input) => ({
    ...input,
    text: overlay.files.get(input.path)?.text ?? input.text,
  }));
  const readText = (path: string) => overlay.files.get(path)?.text ?? project.readText(path);
  return new Engine({ ...job, inputs, overlay, onFile: undefined }, rules, policy, {
    ...project,
    readText,
  });
}

/** A move that would write beyond the given files is left to a run on their folder. */
function checkReach(move: Move, job: Job): void {
  const requests = [...move.requests, ...move.presumed];
  const paths = [move.place.path, ...requests.map((one) => placeOf(nodeOf(one)).path)];
  if (paths.every((path) => job.isGiven(path))) return;
  move.obstacles.push({
    code: "other-files",
    message: "its source or a request is in a file that was not named",
  });
}

/** A variable's example stays with the default in the code, and an enum's member with what looks it up. */
function shareObstacles(moves: Move[]): void {
  for (const move of moves.filter(({ obstacles }) => !obstacles.length)) {
    const isTwin = (other: Move): boolean =>
      (!move.node || [move, other].some(isEnumMember)) &&
      other.from === move.from &&
      [...other.requests].some((request) => move.requests.has(request));
    move.obstacles.push(
      ...(moves.find((one) => one.obstacles.length && isTwin(one))?.obstacles ?? []),
    );
  }
}

function runMoving(
  first: Engine,
  targets: NonNullable<Policy["targets"]>,
): ReturnType<Analysis["run"]> {
  const { job, context: run } = first;
  const { requests, sites } = first.discover();
  const isAsked = ({ place, requests: own }: Move): boolean =>
    job.isGiven(place.path) || [...own].some((one) => job.isGiven(placeOf(nodeOf(one)).path));
  const moves = findMoves(requests, sites, targets, run).filter(isAsked);
  for (const move of moves) checkReach(move, job);
  shareObstacles(moves);
  const textAt = (path: string): string =>
    job.inputs.find((input) => input.path === path)?.text ?? run.project.readText(path) ?? "";

  const blockers: Blockers = new Map();
  const block = (move: Move, unfixed: Unfixed): void =>
    void blockers.set(move, [...(blockers.get(move) ?? []), unfixed]);
  // Those that already have an obstacle are tried too, so that all their blockers come at once.
  let trying = moves.filter(
    ({ change, obstacles }) =>
      change !== undefined && !obstacles.some(({ code }) => code === "other-files"),
  );
  for (;;) {
    const overlay = overlayOf(trying, requests, run, textAt);
    for (const [move, message] of overlay.failed)
      move.obstacles.push({ code: "unwritable", message });
    const engine = engineOver(overlay, first);
    const files = engine.run();
    for (const move of trying.filter(takesUnseenSetting))
      for (const unfixed of unreadBudgets(files)) block(move, unfixed);
    for (const move of trying)
      for (const unfixed of unreadSampling(files, move, run)) block(move, unfixed);
    for (const unfixed of engine.unfixed) {
      const atRisk = requestsAtRisk(unfixed, engine.context);
      const linked = new Set(atRisk.flatMap((request) => overlay.movesOf(request, true)));
      for (const move of linked) if (blocks(unfixed, move, run)) block(move, unfixed);
    }
    const free = trying.filter((move) => !blockers.has(move) && !move.obstacles.length);
    if (free.length === trying.length)
      return moveResults({ files, moves, made: free, blockers, overlay, job, textAt }, run);
    trying = free;
  }
}

export function createAnalysis(
  job: Job,
  rules: Rule[],
  policy: Policy,
  project: Project,
): Analysis {
  const engine = new Engine(job, rules, policy, project);
  const { targets } = policy;
  return {
    prepare: () => engine.prepare(),
    run: () => (targets ? runMoving(engine, targets) : { files: engine.run() }),
  };
}
