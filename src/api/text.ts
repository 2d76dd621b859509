import { resolve } from "node:path";
import { RULES } from "../../transforms/index.js";
import type { Options } from "../config/options.js";
import { toPolicy } from "../config/policy.js";
import { createAnalysis } from "../engine/moves/analysis.js";
import { createProject } from "../project/open.js";
import { pathFrom } from "../project/paths.js";
import { sizeRefusal } from "../project/read.js";
import { isCandidate } from "../project/select.js";
import type { FileResult } from "../results.js";
import { openTree } from "./workspace.js";

interface Job {
  prepare?(): Promise<void>;
  run(): FileResult;
}

function plan(text: string, file: string, options: Options): Job {
  const policy = toPolicy(options);
  const tree = openTree(options);
  const path = resolve(tree.cwd, file);
  const shown = pathFrom(tree.cwd, path);
  const unchanged: FileResult = {
    file: shown,
    before: text,
    after: text,
    sites: [],
    findings: [],
    notes: [],
  };
  if (!isCandidate(path, text, policy)) return { run: () => unchanged };
  const inputs = [{ path, text, refusal: sizeRefusal(path, Buffer.byteLength(text)) }];
  const job = { inputs, isGiven: (other: string) => other === path, isFolder: false };
  const analysis = createAnalysis(job, RULES, policy, createProject(tree));
  return {
    prepare: () => analysis.prepare(),
    run: () => analysis.run().files.find((result) => result.file === shown) ?? unchanged,
  };
}

/**
 * Migrates one text, and writes nothing. `file` need not exist: it gives the language, and the
 * place from which imports are read.
 */
export async function migrateText(
  text: string,
  file: string,
  options: Options = {},
): Promise<FileResult> {
  const job = plan(text, file, options);
  await job.prepare?.();
  return job.run();
}

/** The same for JavaScript and TypeScript, whose parser loads synchronously. */
export function migrateScript(text: string, file: string, options: Options = {}): FileResult {
  return plan(text, file, options).run();
}

/** Whether a run with these options would look at the file. */
export function isCovered(file: string, options: Options = {}): boolean {
  const tree = openTree(options);
  return tree.coverage(resolve(tree.cwd, file)) === "covered";
}
