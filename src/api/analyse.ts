import { notAnalysed } from "../../transforms/not-analysed.js";
import { createEngine } from "../engine/engine.js";
import { FileReport, Passage } from "../engine/file-report.js";
import type { Dependents } from "../project/dependents.js";
import { createProject } from "../project/open.js";
import { readCandidate } from "../project/select.js";
import type { FileTree } from "../project/tree.js";
import type { FileResult } from "../results.js";
import type { Policy } from "../policy.js";
import type { RunOptions } from "./paths.js";

interface Work {
  candidates: string[];
  dependents: Dependents;
  unreadable: Map<string, string>;
}

/** Nothing is known of what it holds, so it has a finding and no site. */
function unreadableResult(file: string, problem: string, policy: Policy): FileResult {
  const report = new FileReport(file, "", policy);
  const message = `${problem}, so it was not checked.`;
  report.addFinding(notAnalysed, new Passage(""), [{ start: 0, end: 0 }], { message });
  return report.result();
}

export async function analyseFiles(
  { candidates, dependents, unreadable }: Work,
  tree: FileTree,
  policy: Policy,
  onProgress: RunOptions["onProgress"],
): Promise<FileResult[]> {
  const project = createProject(tree);
  const engine = createEngine(policy, project);
  const results = [...unreadable].map(([folder, cause]) =>
    unreadableResult(project.displayPath(folder), `This folder cannot be read (${cause})`, policy),
  );

  const paths = [...candidates, ...dependents.candidates];
  for (const [done, path] of paths.entries()) {
    onProgress?.({ step: "Analysing", done, total: paths.length, path });
    const modelsFrom = done < candidates.length ? undefined : dependents.sources;
    const reading = readCandidate(path);
    if (!reading) continue;
    if (reading.refusal === undefined) {
      await engine.prepare(path, reading.text);
      results.push(engine.analyse(path, reading.text, modelsFrom));
    } else if (!modelsFrom) {
      results.push(
        reading.failed
          ? unreadableResult(
              project.displayPath(path),
              `This file cannot be read (${reading.refusal})`,
              policy,
            )
          : engine.refuse(path, reading.refusal),
      );
    }
  }
  return results
    .filter((result) => result.sites.length + result.findings.length > 0)
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}
