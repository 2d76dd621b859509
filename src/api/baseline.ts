/** Applies the baseline to a run: the findings that the project already has pass, and new ones fail. */

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type BaselineFile, baselineText, type Entry, readBaseline } from "../baseline/file.js";
import { fingerprintsIn } from "../baseline/fingerprint.js";
import { matchEntries } from "../baseline/match.js";
import type { Options } from "../config/options.js";
import { splitGlob } from "../project/globs.js";
import { ancestors, contains, pathFrom } from "../project/paths.js";
import type { FileTree } from "../project/tree.js";
import type { FileResult, Finding } from "../results.js";
import { causeOf, UsageError } from "../util/errors.js";
import { isFixed, type RunResult } from "./run.js";

interface Baseline extends BaselineFile {
  path: string;
  cwd: string;
  updating: boolean;
}

/** Links are followed as far as the path exists, since results name real files. */
function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPath(dirname(path)), basename(path));
}

/** Throws `UsageError` for a bad file, so it is called before anything is written. */
export function openBaseline(
  options: Options & { updateBaseline?: boolean },
  cwd: string,
): Baseline | undefined {
  const { baseline, updateBaseline: updating = false } = options;
  if (baseline === "") throw new UsageError("the baseline's path cannot be empty");
  if (!baseline) {
    if (updating)
      throw new UsageError('--update-baseline needs --baseline FILE or the config\'s "baseline"');
    return undefined;
  }
  const path = realPath(resolve(cwd, baseline));
  return {
    path,
    cwd,
    updating,
    ...readBaseline(path, `baseline ${pathFrom(cwd, path)}`, updating),
  };
}

/** A note fails no run, so it needs no entry, and stays in sight. */
function entriesFor(files: FileResult[], { path, cwd }: Baseline): Map<Finding, Entry> {
  const entries = new Map<Finding, Entry>();
  for (const { file: name, before, findings } of files) {
    const file = pathFrom(dirname(path), resolve(cwd, name));
    const fingerprintOf = fingerprintsIn(before);
    for (const finding of findings) {
      const { rule, severity } = finding;
      if (severity !== "note")
        entries.set(finding, { file, rule, severity, ...fingerprintOf(finding) });
    }
  }
  return entries;
}

/** The findings of one file that the baseline does not hold. */
export function newFindings(file: FileResult, baseline: Baseline): Finding[] {
  const known = matchEntries(entriesFor([file], baseline), baseline.entries);
  return file.findings.filter((finding) => !known.has(finding));
}

/** Whether the run would have found a finding in this file. Of other files it knows nothing. */
function reachOf(names: readonly string[], tree: FileTree): (path: string) => boolean {
  const starts = new Set(names.map((name) => realPath(resolve(tree.cwd, name))));
  const globs = names
    .filter((name) => !existsSync(resolve(tree.cwd, name)))
    .flatMap((name) => splitGlob(name) ?? [])
    .map(({ folder, matches }) => ({ folder: realPath(resolve(tree.cwd, folder)), matches }));
  return (path) =>
    (ancestors(path).some((above) => starts.has(above)) ||
      globs.some(
        ({ folder, matches }) => contains(folder, path) && matches(pathFrom(folder, path)),
      )) &&
    (!existsSync(path) || tree.coverage(path) === "covered");
}

async function save({ path, cwd, text, entries }: Baseline, wanted: Entry[]): Promise<void> {
  const after = baselineText(wanted);
  // A file that says the same stays as its owner formatted it.
  if (text?.trim() && after === baselineText(entries)) return;
  const { writeText } = await import("../project/write.js");
  try {
    writeText(path, text, after);
  } catch (error) {
    throw new UsageError(`cannot write ${pathFrom(cwd, path)}: ${causeOf(error)}`);
  }
}

export async function applyBaseline(
  run: RunResult,
  baseline: Baseline,
  names: readonly string[],
  tree: FileTree,
): Promise<RunResult> {
  const { path, cwd, entries, updating } = baseline;
  const fixed = isFixed(run);
  const current = new Map([...entriesFor(run.files, baseline)].filter(([one]) => !fixed(one)));
  const known = matchEntries(current, entries);

  const [used, reaches] = [new Set(known.values()), reachOf(names, tree)];
  const pathOf = (entry: Entry): string => resolve(dirname(path), entry.file);
  const unused = entries.filter((entry) => !used.has(entry));
  const obsolete = new Set(unused.filter((entry) => reaches(pathOf(entry))));

  if (updating) {
    // An entry that still holds keeps its context, so that a review shows only what is new or gone.
    const found = [...current].map(([finding, now]) => ({
      ...now,
      context: (known.get(finding) ?? now).context,
    }));
    await save(baseline, [...unused.filter((entry) => !obsolete.has(entry)), ...found]);
  }
  const passed = updating ? current : known;
  return {
    ...run,
    files: run.files.map((file) => ({
      ...file,
      findings: file.findings.map((one) => (passed.has(one) ? { ...one, baselined: true } : one)),
    })),
    baseline: {
      file: pathFrom(cwd, path),
      updated: updating,
      passed: passed.size,
      added: passed.size - known.size,
      obsolete: [...obsolete].map((entry) => ({
        file: pathFrom(cwd, pathOf(entry)),
        rule: entry.rule,
      })),
    },
  };
}
