/** The command that a report suggests, spelt so that it can be pasted into the same shell. */

import { existsSync, statSync } from "node:fs";
import { basename, delimiter, dirname, resolve } from "node:path";
import type { RunResult } from "../api/run.js";
import { flagWords } from "../config/flags.js";
import { NAME } from "../product.js";
import { contains, pathFrom, withSlashes } from "../project/paths.js";
import type { Rerun } from "../report/report.js";
import type { Arguments, Flags } from "./arguments.js";

const MOST_PATHS = 3;

/** These say how to end or show a run, and not what it covers or edits. */
const NOT_REPEATED = new Set<string>([
  "write",
  "check",
  "format",
  "failOn",
  "updateBaseline",
] satisfies (keyof Flags)[]);

function quote(word: string): string {
  if (/^[\p{L}\d_@+=:,./-]+$/u.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

function launcher(script: string, cwd: string): string {
  const [project = "", installed] = withSlashes(script).split("/node_modules/");
  if (installed !== undefined && contains(project, cwd)) return `npx ${NAME}`;
  // npx and pre-commit put the program on the path for this one run.
  const lent = installed !== undefined || process.env.PRE_COMMIT !== undefined;
  const onPath = process.env.PATH?.split(delimiter).includes(dirname(script));
  if (onPath && !lent && basename(script) === NAME) return NAME;
  const near = pathFrom(cwd, script);
  return `node ${quote(near.startsWith("../../../") ? withSlashes(script) : near)}`;
}

/** A hook names every staged file, of which few have anything to do with the report. */
function pathsThatMatter(paths: string[], run: RunResult): string[] {
  if (paths.length <= MOST_PATHS) return paths;
  const reported = new Set(run.files.map(({ file }) => resolve(file)));
  const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
  const kept = paths.filter((path) => reported.has(resolve(path)) || !isFile(path));
  return kept.length > 0 ? kept : paths;
}

export function commandWith(given: Arguments, run: RunResult, changes: Rerun): string {
  const { paths = pathsThatMatter(given.paths, run), targetModel = [], ...changed } = changes;
  const repeated = Object.entries(given.flags).filter(([key]) => !NOT_REPEATED.has(key));
  const flags: Flags = {
    ...Object.fromEntries(repeated),
    targetModel: [...(given.flags.targetModel ?? []), ...targetModel],
    ...changed,
  };
  const safePaths = paths.map((path) => (path.startsWith("-") ? `./${path}` : path));
  const start = launcher(process.argv[1] ?? NAME, process.cwd());
  return [start, ...[...safePaths, ...flagWords(flags)].map(quote)].join(" ");
}
