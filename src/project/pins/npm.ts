import { posix } from "node:path";
import { escapePattern } from "../../util/escape-pattern.js";
import { type Ecosystem, type LockReader, type ManifestReader, npmConstraint } from "./ranges.js";
import { at, captures, parsed, strings } from "./text.js";

const packageJson: ManifestReader = (text, name) => {
  const manifest = parsed(JSON.parse, text);
  const groups = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];
  return strings(groups.map((group) => at(manifest, group, name)))
    .slice(0, 1)
    .map(npmConstraint);
};

/** The version in the nearest `node_modules` at or above the workspace member. */
const packageLock: LockReader = (text, name) => {
  const lock = parsed(JSON.parse, text);
  return ({ member }) => {
    if (member !== "" && !at(lock, "packages", member)) return [];
    const steps = member.split("/");
    const nearestFirst = [...steps.map((_, up) => steps.slice(0, steps.length - up).join("/")), ""];
    return strings([
      ...nearestFirst.map((folder) =>
        at(lock, "packages", posix.join(folder, "node_modules", name), "version"),
      ),
      at(lock, "dependencies", name, "version"),
    ]).slice(0, 1);
  };
};

/** Only the importers are read: a YAML parser takes seconds on a large lock file. */
const pnpmLock: LockReader = (text, name) => {
  const end = text.indexOf("\npackages:");
  const head = end < 0 ? text : text.slice(0, end);
  const [beforeImporters = "", importers] = head.split(/^importers:$/m);
  const entry = String.raw`^ +'?${escapePattern(name)}'?:(?:\n +specifier:.*\n +version:)? '?(\d[^\s('_]*)`;

  const versions = new Map<string, string[]>();
  if (importers === undefined) versions.set(".", captures(beforeImporters, entry));
  for (const importer of importers?.split(/^ {2}(?=\S)/m) ?? []) {
    const folder = /^'?([^'\n]+?)'?:/.exec(importer)?.[1];
    if (folder) versions.set(folder, captures(importer, entry));
  }
  return ({ member }) => versions.get(member || ".")?.slice(-1) ?? [];
};

/** Yarn keys each version by the ranges that resolve to it. */
const yarnLock: LockReader = (text, name) => {
  const entries = text
    .split("\n\n")
    .filter((entry) => entry.includes(`${name}@`))
    .map((entry) => ({
      specs: captures(entry, String.raw`(?:^|, )"?${escapePattern(name)}@(?:npm:)?([^",:\n]*)`),
      versions: captures(entry, String.raw`^ {2}version:? "?([^"\n]+)`),
    }));
  return ({ spec }) =>
    entries
      .filter(({ specs }) => (spec === undefined ? specs.length > 0 : specs.includes(spec)))
      .flatMap(({ versions }) => versions);
};

/** A member's own version is keyed by its package name; otherwise it gets the hoisted one. */
const bunLock: LockReader = (text, name) => {
  const library = escapePattern(name);
  const under = (key: string) => captures(text, String.raw`^ +"${key}": \["${library}@(\d[^"]*)`);
  const hoisted = under(library);
  return ({ member }) => {
    if (member === "") return hoisted;
    const [owner] = captures(text, String.raw`^ +"${escapePattern(member)}": \{\n +"name": "(.+)"`);
    if (owner === undefined) return [];
    const own = under(`${escapePattern(owner)}/${library}`);
    return own.length > 0 ? own : hoisted;
  };
};

export const npm: Ecosystem = {
  manifests: { "package.json": packageJson },
  locks: {
    "package-lock.json": packageLock,
    "npm-shrinkwrap.json": packageLock,
    "pnpm-lock.yaml": pnpmLock,
    "yarn.lock": yarnLock,
    "bun.lock": bunLock,
  },
};
