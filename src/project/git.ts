import { spawnSync } from "node:child_process";
import { lstatSync } from "node:fs";
import { join, sep } from "node:path";

/** A hook inherits these, and they would point git at the wrong repository from another folder. */
const LOCATION_VARIABLES = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;
const STAGED = /^(\d{6}) [\da-f]+ \d\t/;
const SUBMODULE_MODE = "160000";
const LINK_MODE = "120000";

interface GitListing {
  files: string[];
  /** Submodules and nested repositories, which git does not enter. */
  repositories: string[];
}

function git(folder: string, ...args: string[]): string | undefined {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.test(name)),
  );
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd: folder,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout : undefined;
}

/** `undefined` when git is missing, refuses the repository, or ignores this very folder. */
export function listWithGit(folder: string): GitListing | undefined {
  const output = git(folder, "ls-files", "-z", "--stage", "--others", "--exclude-standard");
  if (output === undefined) return undefined;
  if (output === "" && git(folder, "check-ignore", ".") !== undefined) return undefined;

  // A file with a merge conflict is listed once for each side.
  const files = new Set<string>();
  const repositories = new Set<string>();
  // Git's paths need no normalising, which would take as long as the listing.
  const prefix = join(folder, sep);
  for (const entry of output.split("\0").slice(0, -1)) {
    const [header = "", mode] = STAGED.exec(entry) ?? [];
    const path = prefix + entry.slice(header.length).replace(/\/$/, "").replaceAll("/", sep);
    if (mode === SUBMODULE_MODE || entry.endsWith("/")) repositories.add(path);
    else if (mode ? mode !== LINK_MODE : lstatSync(path, { throwIfNoEntry: false })?.isFile()) {
      files.add(path);
    }
  }
  return { files: [...files], repositories: [...repositories] };
}
