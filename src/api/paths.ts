import type { Options } from "../config/options.js";
import { toPolicy } from "../config/policy.js";
import type { Policy } from "../policy.js";
import { findModelFiles } from "../project/model-files.js";
import { pathFrom } from "../project/paths.js";
import { select } from "../project/select.js";
import { discover, type FileTree } from "../project/tree.js";
import { applyBaseline, openBaseline } from "./baseline.js";
import type { RunResult } from "./run.js";
import { openTree } from "./workspace.js";

export interface Progress {
  step: "Searching" | "Analysing" | "Writing";
  done: number;
  total: number;
  /** The absolute path of the file that is next. */
  path: string;
}

export interface RunOptions extends Options {
  /** Apply the edits. */
  write?: boolean;
  /** Write the findings that remain to the `baseline` file. */
  updateBaseline?: boolean;
  onProgress?: (progress: Progress) => void;
}

async function migrate(
  paths: readonly string[],
  tree: FileTree,
  policy: Policy,
  options: RunOptions,
): Promise<RunResult> {
  const { onProgress } = options;
  const found = discover(paths, tree);
  const { covered, candidates, leftOut } = select(found.files, tree, policy, (done, path) =>
    onProgress?.({ step: "Searching", done, total: found.files.length, path }),
  );
  const modelFiles = findModelFiles(found, tree, Object.keys(options.models ?? {}));

  const shown = (list: string[]): string[] => list.map((path) => pathFrom(tree.cwd, path)).sort();
  const run: RunResult = {
    files: [],
    covered,
    leftOut: { tests: shown(leftOut.tests), docs: shown(leftOut.docs) },
    written: [],
    failedWrites: [],
  };
  const isIdle = candidates.length + modelFiles.length + found.unreadable.size === 0;
  if (isIdle && !(policy.targets && found.hasFolder)) return run;

  // Most runs of a hook end above, without loading the engine.
  const { analyseFiles } = await import("./analyse.js");
  const work = { found, candidates, modelFiles };
  const analysed = { ...run, ...(await analyseFiles(work, tree, policy, onProgress)) };
  if (!options.write) return analysed;
  const { writeFiles } = await import("./write.js");
  return { ...analysed, ...writeFiles(analysed.files, tree.cwd, onProgress) };
}

/**
 * Migrates files, folders and globs. Throws `UsageError` for a missing path, an unknown model or a
 * bad baseline.
 */
export async function migratePaths(
  paths: readonly string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const policy = toPolicy(options);
  const tree = openTree(options, paths);
  const baseline = openBaseline(options, tree.cwd);
  const run = await migrate(paths, tree, policy, options);
  return baseline ? applyBaseline(run, baseline, paths, tree) : run;
}
