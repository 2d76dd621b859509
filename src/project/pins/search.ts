/** The walk up from a source file to the manifest and the lock file that serve it. */

import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import intersects from "semver/ranges/intersects.js";
import type { Ecosystem, Surroundings } from "./ecosystem.js";
import { type Constraint, constraint } from "./ranges.js";

export type ReadText = (path: string) => string | undefined;

export interface Pin extends Constraint {
  file: string;
}

interface Pins {
  /** The library, or the variant of it that the project names. */
  name: string;
  /** What the nearest lock file gives the nearest manifest, or else that manifest's constraints. */
  pins: Pin[];
  declared: Pin[];
  around: Surroundings;
}

interface Search {
  ecosystem: Ecosystem;
  name: string;
  readText: ReadText;
  cache: Map<string, unknown>;
}

const caches = new WeakMap<ReadText, Map<Ecosystem, Search["cache"]>>();

export function findPins(
  ecosystem: Ecosystem,
  name: string,
  sourcePath: string,
  readText: ReadText,
): Pins {
  const ofRun = caches.get(readText) ?? new Map<Ecosystem, Search["cache"]>();
  const cache = ofRun.get(ecosystem) ?? new Map<string, unknown>();
  caches.set(readText, ofRun.set(ecosystem, cache));
  const folder = dirname(sourcePath);
  const whole = { ecosystem, name, readText, cache };
  const inSource = cached(whole, [name, "source", sourcePath], () => {
    const around = surroundings(whole, folder);
    const found = ecosystem.inSource?.(readText(sourcePath) ?? "", name, around) ?? [];
    const pins = found.map((one) => ({ file: sourcePath, ...one }));
    return { name, pins, declared: pins, around };
  });
  if (inSource.pins.length > 0) return inSource;
  const pinsOf = (ending: string) => {
    const search = { ...whole, name: name + ending };
    return cached(search, [search.name, "pins", folder], () => nearestPins(search, folder));
  };
  const own = pinsOf("");
  if (own.declared.length > 0) return own;
  return ecosystem.variants?.map(pinsOf).find(({ pins }) => pins.length > 0) ?? own;
}

function cached<Result>({ cache }: Search, key: string[], compute: () => Result): Result {
  const fullKey = key.join("\0");
  if (!cache.has(fullKey)) cache.set(fullKey, compute());
  return cache.get(fullKey) as Result;
}

function nearestPins(search: Search, start: string): Pins {
  const { name } = search;
  let declared: Pin[] = [];
  let owner: string | undefined;
  for (const folder of foldersFrom(search, start)) {
    if (owner === undefined) {
      declared = cached(search, [name, "manifests", folder], () => declaredIn(search, folder));
      if (declared.length > 0) owner = folder;
    }
    const member = relative(folder, owner ?? folder).replaceAll(sep, "/");
    const pins = cached(search, [name, "locks", folder, member], () =>
      lockedIn(search, folder, member, declared),
    );
    if (pins.length > 0)
      return { name, pins, declared, around: surroundings(search, owner ?? folder) };
  }
  return { name, pins: declared, declared, around: surroundings(search, owner ?? start) };
}

/** The folder and those above it, as far as the root of its repository. */
function foldersFrom(search: Search, folder: string): string[] {
  // In a linked work tree or a submodule, `.git` is a file.
  const isRoot = [".git/HEAD", ".git"].some(
    (name) => read(search, join(folder, name)) !== undefined,
  );
  const parent = dirname(folder);
  return isRoot || parent === folder ? [folder] : [folder, ...foldersFrom(search, parent)];
}

function read(search: Search, file: string): string | undefined {
  return cached(search, ["text", file], () =>
    search
      .readText(file)
      ?.replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n"),
  );
}

function surroundings(search: Search, folder: string): Surroundings {
  return {
    folder,
    read: (file) => read(search, file),
    above: (name) =>
      foldersFrom(search, folder).flatMap((one) => {
        const file = join(one, name);
        const text = read(search, file);
        return text === undefined ? [] : { file, text };
      }),
  };
}

function declaredIn(search: Search, folder: string): Pin[] {
  const { manifests, otherManifests: others } = search.ecosystem;
  const readers = Object.entries(manifests);
  if (others) {
    const names = listFolder(folder);
    const inner = names.find((name) => name === others.folder);
    if (inner) names.push(...listFolder(join(folder, inner)).map((name) => `${inner}/${name}`));
    for (const name of names)
      if (others.named.test(name) && !(name in manifests)) readers.push([name, others.read]);
  }
  return readers.flatMap(([name, reader]) => {
    const file = join(folder, name);
    const text = read(search, file);
    if (text === undefined) return [];
    const found = reader(text, search.name, surroundings(search, dirname(file)));
    return found.map((one) => ({ file, ...one }));
  });
}

/** A locked version that a manifest rules out is stale, or is another package's. */
function lockedIn(search: Search, folder: string, member: string, declared: Pin[]): Pin[] {
  const query = { member, spec: declared[0]?.text };
  return Object.entries(search.ecosystem.locks)
    .flatMap(([name, reader]) => {
      const file = join(folder, name);
      const lock = cached(search, [search.name, "lock", file], () => {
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
