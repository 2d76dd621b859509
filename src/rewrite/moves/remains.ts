/** What a move leaves for a person: the old id elsewhere, and tests that expect the old request. */

import { basename, extname } from "node:path";
import { plainLineEnds } from "../../languages/core/line-ends.js";
import { linesOf } from "../../languages/core/margins.js";
import type { FileResult, Line } from "../../results.js";
import { isConfigFile } from "../../scanner/models/settings.js";
import type { Run } from "../../scanner/run.js";
import { type Move, modelNamed } from "./move.js";

const MENTION = /(?:Model\W{0,2})?claude[-_.]?[a-z\d](?:[\w-]|\.(?=\d))*/gi;
/** Keys that an edit may take out of a request. */
const REQUEST_KEYS = [/temperature/gi, /top_?p\b/gi, /top_?k\b/gi, /budget_?tokens/gi];

function linesWhere(
  path: string,
  test: (text: string, start: number) => boolean,
  { project }: Run,
): Line[] {
  const text = plainLineEnds(project.readText(path) ?? "");
  return linesOf(text, { start: 0, end: text.length }).flatMap((line, index) =>
    test(line.text, line.start) ? { file: project.displayPath(path), line: index + 1 } : [],
  );
}

/** `isOld` says whether the run was asked to move an id. `moves` have findings of their own. */
export function mentionsLeft(
  near: string,
  isOld: (id: string) => boolean,
  moves: Move[],
  run: Run,
): { elsewhere: Line[]; inTests: Line[] } {
  const left = { elsewhere: [] as Line[], inTests: [] as Line[] };
  for (const { path, coverage } of run.project.filesNamingClaude(near)) {
    const places = moves.map(({ place }) => place).filter((place) => place.path === path);
    const namesOld = (text: string, lineStart: number): boolean =>
      [...text.matchAll(MENTION)].some(({ 0: id, index }) => {
        const [start, end] = [lineStart + index, lineStart + index + id.length];
        const model = modelNamed(id, run) ?? modelNamed(id.replace(/^Model\W*/i, ""), run);
        return (
          !!model && isOld(model.id) && !places.some((one) => one.start < end && start < one.end)
        );
      });
    left[coverage === "tests" ? "inTests" : "elsewhere"].push(...linesWhere(path, namesOld, run));
  }
  return left;
}

/** Whether a config file has the old id beside those that move, and does not have the new. */
export function isListedInData(
  { from, to = "", place }: Move,
  moves: Move[],
  { project }: Run,
): boolean {
  return project.filesNamingClaude(place.path, isConfigFile).some(({ path, coverage }) => {
    const text = (coverage === "covered" && project.readText(path)) || "";
    const moved = moves.filter((one) => one.place.path === path && one.from === from);
    return text.split(from).length - 1 > moved.length && !text.includes(to);
  });
}

/** In the tests that name an edited file, the lines with a key that the file has lost. */
export function assertionsOfLostKeys(near: string, edited: FileResult[], run: Run): Line[] {
  const { project } = run;
  return edited.flatMap(({ file, before, after }) => {
    const count = (text: string, key: RegExp): number => text.match(key)?.length ?? 0;
    const lost = REQUEST_KEYS.filter((key) => count(after, key) < count(before, key));
    if (!lost.length) return [];
    const naming = (withTests: boolean): string[] =>
      project.filesMentioning(basename(file, extname(file)), [extname(file)], near, withTests);
    const covered = new Set(naming(false));
    return naming(true)
      .filter((path) => !covered.has(path))
      .flatMap((path) => linesWhere(path, (text) => lost.some((key) => count(text, key) > 0), run));
  });
}
