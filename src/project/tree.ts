import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, hasCode, UsageError } from "../util/errors.js";
import { memoByText } from "../util/memo.js";
import { splitGlob } from "./globs.js";
import { createLayout, type Layout, type Extent } from "./layout.js";
import { listFolder, type Listing } from "./list.js";
import { pathFrom } from "./paths.js";

/** The files on disk as one run sees them. Each folder is listed once. */
export interface FileTree extends Layout {
  list(folder: string): Listing;
}

export interface Discovery extends Listing {
  /** The files that were named one by one, as a hook names them. */
  named: string[];
  /** A folder or a glob was given too. */
  hasFolder: boolean;
}

export function createFileTree(extent: Extent): FileTree {
  const layout = createLayout(extent);
  return { ...layout, list: memoByText((folder) => listFolder(folder, layout)) };
}

/** A named link stands for its target. */
function realPath(name: string, cwd: string): string | undefined {
  try {
    return realpathSync.native(resolve(cwd, name));
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw new UsageError(`cannot open ${name}: ${causeOf(error)}`);
  }
}

function expandGlob(name: string, tree: FileTree): Listing {
  const glob = splitGlob(name);
  const folder = glob && realPath(glob.folder, tree.cwd);
  if (!glob || folder === undefined) throw new UsageError(`no such file or folder: ${name}`);
  const { files, unreadable } = tree.list(folder);
  const matching = files.filter((path) => glob.matches(pathFrom(folder, path)));
  if (matching.length === 0) throw new UsageError(`no file matches ${name}`);
  return { files: matching, unreadable };
}

/** The files that the names stand for, each once. A name is a file, a folder or a glob. */
export function discover(names: readonly string[], tree: FileTree): Discovery {
  const named: string[] = [];
  const listings: Listing[] = [];
  for (const name of names) {
    const path = realPath(name, tree.cwd);
    if (path === undefined) listings.push(expandGlob(name, tree));
    else if (statSync(path).isDirectory()) listings.push(tree.list(path));
    else if (statSync(path).isFile()) named.push(path);
    else throw new UsageError(`not a file or a folder: ${name}`);
  }
  return {
    named,
    hasFolder: listings.length > 0,
    files: [...new Set([...named, ...listings.flatMap((listing) => listing.files)])],
    unreadable: new Map(listings.flatMap((listing) => [...listing.unreadable])),
  };
}
