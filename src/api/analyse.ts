import { RULES } from "../../transforms/index.js";
import type { Input } from "../engine/engine.js";
import { createAnalysis } from "../engine/moves/analysis.js";
import type { Policy } from "../policy.js";
import { createProject } from "../project/open.js";
import { readCandidate } from "../project/select.js";
import type { Discovery, FileTree } from "../project/tree.js";
import type { RunOptions } from "./paths.js";
import type { RunResult } from "./run.js";

interface Work {
  found: Discovery;
  candidates: string[];
  modelFiles: string[];
}

function inputAt(path: string, policy: Policy): Input[] {
  const reading = readCandidate(path, policy);
  if (!reading) return [];
  const { text, refusal, failed } = reading;
  if (failed)
    return [
      { path, text, failure: `This file cannot be read (${refusal}), so it was not checked.` },
    ];
  return [{ path, text: refusal === undefined ? text : "", refusal }];
}

export async function analyseFiles(
  { found, candidates, modelFiles }: Work,
  tree: FileTree,
  policy: Policy,
  onProgress: RunOptions["onProgress"],
): Promise<Pick<RunResult, "files" | "move">> {
  const folders = [...found.unreadable].map(([path, cause]): Input => ({
    path,
    text: "",
    failure: `This folder cannot be read (${cause}), so it was not checked.`,
  }));
  const given = new Set(found.files);
  const job = {
    inputs: [...folders, ...candidates.flatMap((path) => inputAt(path, policy))],
    modelFiles,
    isGiven: (path: string) => given.has(path),
    isFolder: found.hasFolder,
    folderAt: found.hasFolder ? found.files[0] : undefined,
    onFile: (done: number, path: string) =>
      onProgress?.({ step: "Analysing", done, total: candidates.length, path }),
  };
  const analysis = createAnalysis(job, RULES, policy, createProject(tree));
  await analysis.prepare();
  return analysis.run();
}
