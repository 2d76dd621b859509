/** Finds the project's own file for an import, without running Python. */

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { memoByText } from "../../util/memo.js";

const ROOT_MARKERS = ["pyproject.toml", "setup.py", "setup.cfg", ".git"];

export function isProjectRoot(folder: string): boolean {
  return ROOT_MARKERS.some((name) => existsSync(join(folder, name)));
}

export function resolveImport(specifier: string, fromPath: string): string | undefined {
  const name = specifier.replace(/^\.+/, "");
  const dots = specifier.length - name.length;
  const folder = dirname(fromPath);
  if (dots > 0) return moduleIn(join(folder, "../".repeat(dots - 1)), name);
  for (const root of searchPath(folder)) {
    const found = moduleIn(root, name);
    if (found && found !== fromPath) return found;
  }
  return undefined;
}

/** A package wins over a module of the same name, as it does in Python. */
function moduleIn(root: string, name: string): string | undefined {
  const base = join(root, ...name.split("."));
  const candidates = [join(base, "__init__.py"), ...(name ? [`${base}.py`] : [])];
  return candidates.find((candidate) => existsSync(candidate));
}

/** A package's own folder is searched only when its file is run as a script, so those come last. */
function searchPath(folder: string): string[] {
  const roots: string[] = [];
  const packages: string[] = [];
  for (let current = folder; ; current = dirname(current)) {
    const isPackage = existsSync(join(current, "__init__.py"));
    (isPackage ? packages : roots).push(current, join(current, "src"));
    // A project whose root is itself a package is imported from the folder above.
    const isLast = isProjectRoot(current) && (!isPackage || existsSync(join(current, ".git")));
    if (isLast || dirname(current) === current)
      return [...roots, ...packages, ...upToRepository(current).flatMap(membersOf)];
  }
}

/** A member of a workspace finds the others through a manifest further up. */
function upToRepository(folder: string): string[] {
  const isLast = dirname(folder) === folder || existsSync(join(folder, ".git"));
  return [folder, ...(isLast ? [] : upToRepository(dirname(folder)))];
}

/** The folders of uv's workspace members, and of dependencies that are named by their path. */
const membersOf = memoByText((root): string[] => {
  const manifest = join(root, "pyproject.toml");
  const text = existsSync(manifest) ? readFileSync(manifest, "utf8") : "";
  const members = /^members\s*=\s*\[([^\]]*)/m.exec(text)?.[1] ?? "";
  const folders = [
    ...members.matchAll(/["']([^"'*]+)(\*?)["']/g),
    ...text.matchAll(/^[\w.-]+\s*=\s*\{[^}]*\bpath\s*=\s*["']([^"']+)/gm),
  ].flatMap(([, folder = "", star]) => {
    const path = join(root, folder);
    return star && existsSync(path) ? readdirSync(path).map((one) => join(path, one)) : [path];
  });
  return folders.flatMap((folder) => [folder, join(folder, "src")]);
});
