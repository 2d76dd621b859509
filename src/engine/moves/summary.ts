/** What a move does and what it leaves, as lists of lines. */

import type { Node } from "../../languages/core/forms.js";
import { notesOfMove } from "../../models/notes.js";
import { retarget } from "../../models/target.js";
import type { FileResult, Line, MoveResult } from "../../results.js";
import { type Move, type Place, modelNamed, nodeOf, placeOf } from "../../rewrite/moves/move.js";
import { assertionsOfLostKeys, mentionsLeft } from "../../rewrite/moves/remains.js";
import { isVariable, namesRead } from "../../scanner/models/settings.js";
import { modelsOf } from "../../scanner/models/models.js";
import type { Run } from "../../scanner/run.js";
import { groupBy } from "../../util/group-by.js";
import { listed } from "../../util/wording.js";
import type { Outcome } from "./results.js";

function inOrder(lines: Line[]): Line[] {
  return [...groupBy(lines, ({ file, line }) => `${file}:${line}`).values()]
    .map(([first]) => first)
    .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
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

/** A run on named files does not search the tree for them. */
function leftBehind(
  { moves, job }: Outcome,
  edited: FileResult[],
  run: Run,
): Pick<MoveResult, "oldIdRemains" | "tests"> {
  const near = job.folderAt;
  if (near === undefined) return { oldIdRemains: [], tests: [] };
  const { targets, catalogue } = run.policy;
  const oldModels = new Set(moves.map(({ from }) => modelNamed(from, run)?.id));
  const isOld = (id: string): boolean =>
    oldModels.has(id) || retarget(id, { pairs: targets?.pairs ?? [] }, catalogue) !== undefined;
  const { elsewhere, inTests } = mentionsLeft(near, isOld, moves, run);
  return {
    oldIdRemains: inOrder(elsewhere),
    tests: inOrder([...inTests, ...assertionsOfLostKeys(near, edited, run)]),
  };
}

export function summaryOf(
  outcome: Outcome,
  edited: FileResult[],
  lineAt: (place: Place) => Line,
  run: Run,
): MoveResult {
  const { moves, made, overlay } = outcome;
  const linesOf = (nodes: Node[]): Line[] => inOrder(nodes.map(placeOf).map(lineAt));
  return {
    ids: moves.map((move) => ({
      ...lineAt(move.place),
      from: move.from,
      to: move.to,
      blocked: !made.includes(move),
    })),
    keptQuiet: linesOf(overlay.keptQuiet.map(nodeOf)),
    startThinking: linesOf(overlay.startThinking.map(nodeOf)),
    unchecked: linesOf(made.flatMap(({ unchecked }) => unchecked)),
    ...leftBehind(outcome, edited, run),
    notes: notesOf(made, run),
  };
}
