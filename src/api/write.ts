import { resolve } from "node:path";
import { causeOf } from "../util/errors.js";
import { replaceText } from "../project/write.js";
import type { FileResult } from "../results.js";
import type { RunOptions } from "./paths.js";
import { isChanged, type RunResult } from "./run.js";

type Writes = Pick<RunResult, "written" | "failedWrites">;

/** A file's edits need no other file's, so one failure does not hold back the rest. */
export function writeFiles(
  files: FileResult[],
  cwd: string,
  onProgress: RunOptions["onProgress"],
): Writes {
  const writes: Writes = { written: [], failedWrites: [] };
  const changed = files.filter(isChanged);
  for (const [done, { file, before, after }] of changed.entries()) {
    const path = resolve(cwd, file);
    onProgress?.({ step: "Writing", done, total: changed.length, path });
    try {
      replaceText(path, before, after);
      writes.written.push(file);
    } catch (error) {
      writes.failedWrites.push({ file, cause: causeOf(error) });
    }
  }
  return writes;
}
