/** Finds out whether a project holds a client library below the version that an edit needs. */

import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import compare from "semver/functions/compare.js";
import major from "semver/functions/major.js";
import intersects from "semver/ranges/intersects.js";
import minVersion from "semver/ranges/min-version.js";
import { npm } from "./npm.js";
import { composer, go, maven, nuget, rubygems } from "./others.js";
import { pypi } from "./pypi.js";
import { type Constraint, constraint, type Ecosystem } from "./ranges.js";

const ECOSYSTEMS = { npm, pypi, go, maven, nuget, composer, rubygems };

export interface Library {
  ecosystem: keyof typeof ECOSYSTEMS;
  /** As a manifest names it; for Maven, `group:artifact`. */
  name: string;
  /** The first version with each feature. Several are one for each major line, oldest first. */
  since: { adaptive: string[]; display?: string[]; xhigh?: string[] };
}

export interface OldPin {
  /** A version or a range, as the file has it. */
  pinned: string;
  needed: string;
  file: string;
}

type ReadText = (path: string) => string | undefined;

interface Pin extends Constraint {
  file: string;
}

/** What a walk up from a source file has found of one library. */
interface Search {
  ecosystem: Ecosystem;
  name: string;
  readText: ReadText;
  cache: Map<string, unknown>;
}

const caches = new WeakMap<ReadText, Search["cache"]>();

/** Answers are cached for as long as `readText` lives, so pass the same function through a run. */
export function findOldPin(
  { ecosystem, name, since }: Library,
  features: (keyof Library["since"])[],
  sourcePath: string,
  readText: ReadText,
): OldPin | undefined {
  const cache = caches.get(readText) ?? new Map<string, unknown>();
  caches.set(readText, cache);
  const search = { ecosystem: ECOSYSTEMS[ecosystem], name, readText, cache };
  const folder = dirname(sourcePath);
  const pins = cached(search, [ecosystem, folder], () => nearestPins(search, folder));

  const old = pins.map((pin) => {
    const needs = features.flatMap((feature) => neededVersion(pin, since[feature] ?? []) ?? []);
    const needed = needs.sort(compare).at(-1);
    return needed === undefined ? undefined : { pinned: pin.text, needed, file: pin.file };
  });
  // Where the files disagree, it is not clear which version runs.
  return old.includes(undefined) ? undefined : old[0];
}

/** The version to move to, if the pin admits none that has the feature. */
function neededVersion({ range }: Pin, since: string[]): string | undefined {
  const lines = since.map((version, index) =>
    index < since.length - 1 ? `>=${version} <${major(version) + 1}.0.0-0` : `>=${version}`,
  );
  if (lines.some((line) => intersects(range, line))) return undefined;
  const lowest = minVersion(range)?.major ?? 0;
  return since.find((version) => major(version) >= lowest);
}

function cached<Result>(search: Search, key: string[], compute: () => Result): Result {
  const fullKey = [search.name, ...key].join("\0");
  if (!search.cache.has(fullKey)) search.cache.set(fullKey, compute());
  return search.cache.get(fullKey) as Result;
}

/** What the nearest lock file gives the nearest manifest, or else that manifest's upper bounds. */
function nearestPins(search: Search, start: string): Pin[] {
  let declared: Pin[] = [];
  let owner: string | undefined;
  for (let folder = start; ; folder = dirname(folder)) {
    if (owner === undefined) {
      declared = cached(search, ["manifests", folder], () => declaredIn(search, folder));
      if (declared.length > 0) owner = folder;
    }
    const member = relative(folder, owner ?? folder).replaceAll(sep, "/");
    const locked = cached(search, ["locks", folder, member], () =>
      lockedIn(search, folder, member, declared),
    );
    if (locked.length > 0) return locked;
    if (folder === dirname(folder) || isGitRoot(search, folder)) break;
  }
  return declared.filter(({ range }) => !intersects(range, ">=999999.0.0"));
}

function isGitRoot(search: Search, folder: string): boolean {
  // In a linked work tree or a submodule, `.git` is a file.
  return cached(search, ["git", folder], () =>
    [".git/HEAD", ".git"].some((name) => search.readText(join(folder, name)) !== undefined),
  );
}

/** The file's text with no BOM and plain line ends, if it has one. */
function read({ readText }: Search, file: string): string | undefined {
  return readText(file)
    ?.replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n");
}

function declaredIn(search: Search, folder: string): Pin[] {
  const { manifests, otherManifests } = search.ecosystem;
  const readers = Object.entries(manifests);
  if (otherManifests) {
    const names = listFolder(folder).filter((name) => otherManifests.named.test(name));
    for (const name of names) if (!(name in manifests)) readers.push([name, otherManifests.read]);
  }
  return readers.flatMap(([name, reader]) => {
    const file = join(folder, name);
    const text = read(search, file);
    return text === undefined ? [] : reader(text, search.name).map((found) => ({ ...found, file }));
  });
}

/** A locked version that a manifest rules out is stale, or is another package's. */
function lockedIn(search: Search, folder: string, member: string, declared: Pin[]): Pin[] {
  const query = { member, spec: declared[0]?.text };
  return Object.entries(search.ecosystem.locks)
    .flatMap(([name, reader]) => {
      const file = join(folder, name);
      const lock = cached(search, ["lock", file], () => {
        const text = read(search, file);
        return text === undefined ? undefined : reader(text, search.name);
      });
      return (lock?.(query) ?? []).map((version) => ({ ...constraint(version), file }));
    })
    .filter((pin) => declared.every(({ range }) => intersects(range, pin.range)));
}

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
