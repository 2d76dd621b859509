/** What a report says of `--target-model`, besides its findings. */

import type { RunResult } from "../api/run.js";
import type { Line } from "../results.js";
import { groupBy } from "../util/group-by.js";
import { listed } from "../util/wording.js";
import { count } from "./plain.js";

const MOST_FILES = 12;

function placesOf(lines: Line[]): string {
  const files = [...groupBy(lines, ({ file }) => file)].map(
    ([file, own]) => `${file}:${listed(own.map(({ line }) => String(line)))}`,
  );
  const more = files.length - MOST_FILES;
  const rest = more > 0 ? [`and ${count(more, "more file")} (--format json lists all)`] : [];
  return [...files.slice(0, MOST_FILES), ...rest].join("; ");
}

export function moveNotes({ move }: RunResult): string[] {
  if (!move) return [];
  const lists: [string, Line[]][] = [
    [
      "These requests had no thinking. They now turn it off, or ask for the least that the model allows",
      move.keptQuiet,
    ],
    [
      "These calls get the new id and were not checked, since their library is not known",
      move.unchecked,
    ],
    ["These requests had no thinking, and will think on the new model", move.startThinking],
    ["The old id remains where no request was seen to get it", move.oldIdRemains],
    ["These lines of tests name the old id, or a key that a request has lost", move.tests],
  ];
  return [
    ...move.notes,
    ...lists.flatMap(([text, lines]) => (lines.length ? `${text}: ${placesOf(lines)}.` : [])),
  ];
}

export function moveLines({ move, written }: RunResult): string[] {
  if (!move) return [];
  if (!move.ids.length) return ["No request was seen to get an id that --target-model moves."];
  const groups = groupBy(move.ids, ({ from, to, blocked }) => [from, to, blocked].join());
  return [...groups.values()].map((group) => {
    const [{ from, to, blocked, file }] = group;
    const state = blocked ? "Blocked" : written.includes(file) ? "Moved" : "To move";
    return `${state}: ${from}${to === undefined ? "" : ` to ${to}`}, in ${count(group.length, "place")}.`;
  });
}
