/** Finds out which versions of a client library a project allows. */

import { basename } from "node:path";
import compare from "semver/functions/compare.js";
import major from "semver/functions/major.js";
import intersects from "semver/ranges/intersects.js";
import minVersion from "semver/ranges/min-version.js";
import type { Upgrade } from "./ecosystem.js";
import { maven, nuget } from "./maven-nuget.js";
import { npm } from "./npm.js";
import { composer, go, rubygems } from "./others.js";
import { pypi } from "./pypi.js";
import { findPins, type Pin, type ReadText } from "./search.js";

const ECOSYSTEMS = { npm, pypi, go, maven, nuget, composer, rubygems };

export interface Library {
  ecosystem: keyof typeof ECOSYSTEMS;
  /** As a manifest names it; for Maven, `group:artifact`. */
  name: string;
  /** The first version with each feature. Several are one for each major line, oldest first. */
  since: { adaptive: string[]; effort?: string[]; display?: string[]; xhigh?: string[] };
}

export interface OldPin extends Upgrade {
  /** A version or a range, as the file has it. */
  pinned: string;
  /** The lowest version that will do. The newest SDKs refuse sampling values on every model. */
  needed: string;
  file: string;
  /** The package's folder, where the command is run. */
  folder: string;
}

/** Answers are cached for as long as `readText` lives, so pass the same function through a run. */
export function findOldPin(
  library: Library,
  features: (keyof Library["since"])[],
  sourcePath: string,
  readText: ReadText,
): OldPin | undefined {
  const ecosystem = ECOSYSTEMS[library.ecosystem];
  const { name, pins, declared, around } = findPins(ecosystem, library.name, sourcePath, readText);
  const bounded = pins.filter(({ range }) => !intersects(range, ">=999999.0.0"));
  const needs = bounded.map((pin) =>
    features
      .flatMap((feature) => neededVersion(pin, library.since[feature] ?? []) ?? [])
      .sort(compare)
      .at(-1),
  );
  const [[pin], [needed]] = [bounded, needs];
  // Where the files disagree, it is not clear which version runs.
  if (!pin || needed === undefined || needs.includes(undefined)) return undefined;

  const files = { pinnedIn: basename(pin.file), declaredIn: basename((declared[0] ?? pin).file) };
  const upgrade = ecosystem.upgrade({ name, version: needed, ...files }, around);
  const { file } = upgrade.isLine ? (declared[0] ?? pin) : pin;
  return { pinned: pin.text, needed, file, folder: around.folder, ...upgrade };
}

/** The lock file or the manifest shows that no older version can be installed. */
export function pinnedAtLeast(
  { ecosystem, name }: Pick<Library, "ecosystem" | "name">,
  version: string,
  sourcePath: string,
  readText: ReadText,
): boolean {
  const { pins } = findPins(ECOSYSTEMS[ecosystem], name, sourcePath, readText);
  const isNewEnough = ({ range }: Pin) => compare(minVersion(range) ?? "0.0.0", version) >= 0;
  return pins.length > 0 && pins.every(isNewEnough);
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
