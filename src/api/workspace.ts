import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Options } from "../config/options.js";
import { createFileTree, type FileTree } from "../project/tree.js";
import { causeOf, UsageError } from "../util/errors.js";

export function workingDirectory(cwd = "."): string {
  try {
    return realpathSync.native(cwd);
  } catch (error) {
    throw new UsageError(`cannot work in ${cwd}: ${causeOf(error)}`);
  }
}

export function openTree(options: Options, paths: readonly string[] = []): FileTree {
  const cwd = workingDirectory(options.cwd);
  const { tests = false, docs = false, exclude = [] } = options;
  if (exclude.includes("")) throw new UsageError("a glob to exclude cannot be empty");
  return createFileTree({
    cwd,
    starts: paths.map((path) => resolve(cwd, path)),
    tests,
    docs,
    exclude: exclude.map((glob) => (typeof glob === "string" ? { glob, root: cwd } : glob)),
  });
}
