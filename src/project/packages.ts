/** Which of a repository's packages use which. */

import { basename, dirname } from "node:path";
import { isManifest } from "./names.js";

/** A package's own name, in the manifests that give one. */
const OWN_NAME = /^\s*"name"\s*:\s*"([^"]+)"|^name\s*=\s*["']([^"']+)["']|^module\s+(\S+)/m;

interface Manifest {
  folder: string;
  path: string;
  text: string;
  words: Set<string>;
}

export function manifestsAmong(
  files: string[],
  readText: (path: string) => string | undefined,
): Manifest[] {
  return files
    .filter((path) => isManifest(basename(path)))
    .map((path) => {
      const text = readText(path) ?? "";
      return { folder: dirname(path), path, text, words: new Set(text.split(/[^\w@./-]+/)) };
    });
}

/** The folder of a package, and those of all that depend on it, directly or not. */
export function packagesUsing(root: string, manifests: Manifest[]): Set<string> {
  const folders = new Set([root]);
  for (const folder of folders) {
    const names = manifests
      .filter((manifest) => manifest.folder === folder)
      .map(({ path, text }) => OWN_NAME.exec(text)?.slice(1).find(Boolean) ?? projectName(path));
    for (const { folder: user, words } of manifests) {
      if (names.some((name) => name !== undefined && words.has(name))) folders.add(user);
    }
  }
  return folders;
}

/** One C# project refers to another by its file. */
const projectName = (path: string): string | undefined =>
  path.endsWith(".csproj") ? basename(path) : undefined;
