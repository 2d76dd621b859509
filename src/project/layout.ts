import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { memoByText } from "../util/memo.js";
import { exclusionMatcher, type RootedGlob } from "./globs.js";
import * as names from "./names.js";
import { ancestors, contains, pathFrom, withSlashes } from "./paths.js";

/** Which files a run covers. */
export interface Extent {
  cwd: string;
  /** The absolute paths that the run was given. */
  starts: string[];
  tests: boolean;
  docs: boolean;
  exclude: RootedGlob[];
}

/** `tests` and `docs` are left out until the flag of that name is given. */
export type Coverage = "covered" | "tests" | "docs" | "excluded";

/** Where a file stands in its project. No answer depends on how the file was named. */
export interface Layout {
  cwd: string;
  gitRoot(folder: string): string | undefined;
  /** The folder that a whole-tree run would start from. */
  treeRoot(folder: string): string;
  /** The nearest folder with a manifest, no further up than that. */
  packageRoot(folder: string): string;
  isLeftOut(folder: string): boolean;
  coverage(path: string): Coverage;
}

function holdsManifest(folder: string): boolean {
  try {
    return readdirSync(folder).some(names.isManifest);
  } catch {
    return false;
  }
}

/** Finds the nearest folder, at or above a given one, that passes the test. */
function nearest(passes: (folder: string) => boolean): (folder: string) => string | undefined {
  const find = memoByText((folder): string | undefined => {
    if (passes(folder)) return folder;
    return dirname(folder) === folder ? undefined : find(dirname(folder));
  });
  return find;
}

export function createLayout({ cwd, starts, tests, docs, exclude }: Extent): Layout {
  const exclusions = exclude.map(exclusionMatcher);
  const hasManifest = memoByText(holdsManifest);

  const gitRoot = nearest((folder) => existsSync(join(folder, ".git")));
  const markedRoot = nearest((folder) => folder === gitRoot(folder) || hasManifest(folder));
  const projectRoot = (folder: string): string => markedRoot(folder) ?? cwd;

  /** Without git, only a manifest shows where a project ends, and one above `cwd` may be a stray. */
  function treeRoot(folder: string): string {
    const start = [cwd, ...starts].find((above) => contains(above, folder));
    if (start === undefined) return gitRoot(folder) ?? markedRoot(folder) ?? folder;
    const outermost = ancestors(folder).findLast((one) => contains(start, one) && hasManifest(one));
    return gitRoot(folder) ?? outermost ?? start;
  }

  function packageRoot(folder: string): string {
    const [root, marked] = [treeRoot(folder), markedRoot(folder)];
    return marked !== undefined && contains(root, marked) ? marked : root;
  }

  /** What lies above the working directory or the repository says nothing about the code. */
  const isLeftOut: Layout["isLeftOut"] = memoByText((folder) => {
    const parent = dirname(folder);
    if (contains(folder, cwd) || parent === folder) return false;
    if (folder === gitRoot(folder) && !contains(cwd, folder)) return false;
    const name = basename(folder);
    return (
      names.isNotOurs(name) ||
      (names.isBuildOutputName(name) && projectRoot(parent) === parent) ||
      existsSync(join(folder, "pyvenv.cfg")) ||
      isLeftOut(parent)
    );
  });

  function isTest(path: string): boolean {
    // Finding the root costs directory reads, which most paths can do without.
    if (!names.looksLikeTest(withSlashes(path))) return false;
    const root = projectRoot(dirname(path));
    return names.isTestProject(basename(root)) || names.looksLikeTest(`/${pathFrom(root, path)}`);
  }

  function coverage(path: string): Coverage {
    if (!names.isSource(withSlashes(path)) || isLeftOut(dirname(path))) return "excluded";
    if (exclusions.some((matches) => matches(path))) return "excluded";
    if (!docs && names.isMarkdown(path)) return "docs";
    return !tests && isTest(path) ? "tests" : "covered";
  }

  return { cwd, gitRoot, treeRoot, packageRoot, isLeftOut, coverage };
}
