/** What the search for a pin asks of each package manager's family of files. */

import type { Constraint } from "./ranges.js";

interface TextFile {
  file: string;
  text: string;
}

/** The files around a manifest. */
export interface Surroundings {
  folder: string;
  /** With no BOM, and plain line ends. */
  read(file: string): string | undefined;
  /** The files of that name in the manifest's folder and above it, nearest first. */
  above(name: string): TextFile[];
}

/** The manifest's constraints on the library. Nothing if it does not name it. */
export type ManifestReader = (text: string, name: string, around: Surroundings) => Constraint[];

interface LockQuery {
  /** The path from the lock file to the manifest that names the library; empty if they are level. */
  member: string;
  /** That manifest's constraint. */
  spec?: string;
}

/** Reads the file once, and then says which versions a package may get. */
export type LockReader = (text: string, name: string) => (query: LockQuery) => string[];

export interface Upgrade {
  /** What to run in the package's folder. */
  command: string;
  /** No command changes such a file, so `command` is the line to write in it. */
  isLine?: boolean;
}

interface Wanted {
  name: string;
  version: string;
  /** The base names of the file that holds the old version, and of the one that declares it. */
  pinnedIn: string;
  declaredIn: string;
}

/** Readers by file name. */
export interface Ecosystem {
  manifests: Record<string, ManifestReader>;
  /** Manifests with no fixed name. Those in `folder` are matched with its name before theirs. */
  otherManifests?: { named: RegExp; folder?: string; read: ManifestReader };
  /** Reads a script that names its own dependencies, which then count before any manifest. */
  inSource?: ManifestReader;
  locks: Record<string, LockReader>;
  /** The endings that name a library's other packages, which have its version. */
  variants?: string[];
  upgrade(wanted: Wanted, around: Surroundings): Upgrade;
}
