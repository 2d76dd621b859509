/** The command that a report suggests, spelt so that it can be pasted into the same shell. */

import { basename, delimiter, dirname } from "node:path";
import { contains, pathFrom, withSlashes } from "../project/paths.js";
import { NAME } from "../product.js";
import { type Arguments, type Flags, flagName } from "./arguments.js";

/** These say how to end or show a run, and not what it covers or edits. */
const NOT_REPEATED = new Set<string>([
  "write",
  "check",
  "format",
  "failOn",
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

export function previewCommand({ paths, flags }: Arguments): string {
  const words = Object.entries(flags as Record<string, boolean | string | string[]>)
    .filter(([key]) => !NOT_REPEATED.has(key))
    .flatMap(([key, value]) => {
      if (typeof value === "boolean") return [flagName(value ? key : `no-${key}`)];
      return [value].flat().flatMap((one) => [flagName(key), one]);
    });
  const safePaths = paths.map((path) => (path.startsWith("-") ? `./${path}` : path));
  const start = launcher(process.argv[1] ?? NAME, process.cwd());
  return [start, ...[...safePaths, ...words].map(quote)].join(" ");
}
