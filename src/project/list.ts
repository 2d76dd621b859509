import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import ignore from "ignore";
import { causeOf, hasCode } from "../util/errors.js";
import { listWithGit } from "./git.js";
import type { Layout } from "./layout.js";
import { pathFrom } from "./paths.js";
import { readBytes } from "./read.js";

export interface Listing {
  files: string[];
  /** Folders that could not be entered, with the cause. */
  unreadable: Map<string, string>;
}

interface IgnoreFile {
  folder: string;
  rules: ignore.Ignore;
}

/** The innermost file that has an opinion decides, as in git. */
function isIgnored(path: string, entry: Dirent, ignoreFiles: IgnoreFile[]): boolean {
  for (const { folder, rules } of ignoreFiles) {
    const verdict = rules.test(pathFrom(folder, path) + (entry.isDirectory() ? "/" : ""));
    if (verdict.ignored || verdict.unignored) return verdict.ignored;
  }
  return false;
}

function withIgnoreFile(folder: string, outer: IgnoreFile[]): IgnoreFile[] {
  const text = readBytes(join(folder, ".gitignore"))?.toString();
  if (text === undefined) return outer;
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  return [{ folder, rules }, ...outer];
}

/** The regular files below a folder that git does not ignore. Links are not followed. */
export function listFolder(top: string, layout: Layout): Listing {
  const listing: Listing = { files: [], unreadable: new Map() };

  function visit(folder: string, ignoreFiles: IgnoreFile[], askGit: boolean): void {
    if (layout.isLeftOut(folder)) return;
    const known = askGit ? listWithGit(folder) : undefined;
    if (!known) return walk(folder, withIgnoreFile(folder, ignoreFiles));
    for (const path of known.files) listing.files.push(path);
    for (const path of known.repositories) visit(path, [], layout.gitRoot(path) === path);
  }

  function walk(folder: string, ignoreFiles: IgnoreFile[]): void {
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (isIgnored(path, entry, ignoreFiles)) continue;
      if (entry.isFile()) listing.files.push(path);
      else if (entry.isDirectory()) visit(path, ignoreFiles, layout.gitRoot(path) === path);
    }
  }

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (!hasCode(error, "ENOENT")) listing.unreadable.set(folder, causeOf(error));
      return [];
    }
  }

  visit(top, [], layout.gitRoot(top) !== undefined);
  return listing;
}
