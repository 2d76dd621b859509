/** The project's texts as they are once the ids have moved, and the way back to those on disk. */

import { changeSetOf } from "../../edits/change-set.js";
import type { Fix } from "../../edits/fix.js";
import type { Splice } from "../../languages/core/edits.js";
import { applySplices, inOrder } from "../../languages/core/printing/splices.js";
import type { Model } from "../../models/catalogue.js";
import type { Member } from "../../scanner/models/models.js";
import type { Request } from "../../scanner/requests/request.js";
import type { Run } from "../../scanner/run.js";
import { groupBy } from "../../util/group-by.js";
import { type Move, modelNamed, nodeOf, placeOf } from "./move.js";
import { keepQuiet } from "./quiet.js";

export interface Overlaid {
  before: string;
  text: string;
  /** The offset in `before` of an offset in `text`. */
  offsetBefore(offset: number): number;
}

export interface Overlay {
  /** By absolute path. */
  files: Map<string, Overlaid>;
  /** The moves that a request takes part in. It may be of a program over either text. */
  movesOf(request: Request, isOverlaid: boolean): Move[];
  /** The requests that had no thinking, and are edited to stay near that. */
  keptQuiet: Request[];
  /** The requests that had no thinking, and will think. */
  startThinking: Request[];
  /** The moves that cannot be written, each with the reason. */
  failed: Map<Move, string>;
}

function overlaid(before: string, splices: Splice[]): Overlaid {
  const ordered = inOrder(splices);
  return {
    before,
    text: applySplices(before, ordered),
    offsetBefore(offset) {
      let growth = 0;
      for (const { start, end, text } of ordered) {
        if (offset <= start + growth) break;
        if (offset < start + growth + text.length) return Math.min(offset - growth, end);
        growth += text.length - (end - start);
      }
      return offset - growth;
    },
  };
}

/** `requests` are those of the sends, each standing for all its paths. */
export function overlayOf(
  moves: Move[],
  requests: Request[],
  run: Run,
  textAt: (path: string) => string,
): Overlay {
  const files = new Map<string, Overlaid>();
  function keyOf(request: Request, isOverlaid = false): string {
    const { path, start } = placeOf(nodeOf(request));
    return `${path}\n${(isOverlaid ? files.get(path)?.offsetBefore(start) : start) ?? start}`;
  }
  const byRequest = groupBy(
    moves.flatMap((move) =>
      [...move.requests, ...move.presumed].map((request) => ({ move, request })),
    ),
    ({ request }) => keyOf(request),
  );
  const movesOf = (request: Request, isOverlaid = false): Move[] => [
    ...new Set(byRequest.get(keyOf(request, isOverlaid))?.map(({ move }) => move)),
  ];
  // An id that is written twice may move in one place, and be blocked in the other.
  const movedTo = (request: Request, { id, source }: Member): Model | undefined => {
    const isOwn = ({ from, node }: Move): boolean =>
      from === id && (source?.node.kind !== "literal" || node === source.node);
    return modelNamed(movesOf(request).find(isOwn)?.to, run);
  };
  const thinksNow = ({ from, to }: Move): boolean =>
    modelNamed(from, run)?.noThinkingField === "off" &&
    modelNamed(to, run)?.noThinkingField === "adaptive";

  const idFixes = new Map(
    moves.flatMap((move): [Move, Fix][] =>
      typeof move.change === "object" ? [[move, { edits: [move.change] }]] : [],
    ),
  );
  const quietings = requests
    .filter((request) => movesOf(request).some(thinksNow))
    .map((request) => ({ request, ...keepQuiet(request, movedTo, run) }));
  const { splices, failed } = changeSetOf([...idFixes.values(), ...quietings]);
  for (const { place, change } of moves) {
    if (typeof change !== "string") continue;
    splices.set(place.path, [...(splices.get(place.path) ?? []), { ...place, text: change }]);
  }
  for (const [path, own] of splices) files.set(path, overlaid(textAt(path), own));

  return {
    files,
    movesOf,
    keptQuiet: quietings
      .filter((one) => one.edits.length && !failed.has(one))
      .map(({ request }) => request),
    startThinking: quietings
      .filter((one) => one.startsThinking || failed.has(one))
      .map(({ request }) => request),
    failed: new Map(
      [...idFixes].flatMap(([move, fix]): [Move, string][] =>
        failed.has(fix) ? [[move, failed.get(fix) ?? ""]] : [],
      ),
    ),
  };
}
