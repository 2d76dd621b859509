import { posix } from "node:path";
import { escapePattern } from "../../util/escape-pattern.js";
import type { Ecosystem, LockReader, ManifestReader, Surroundings } from "./ecosystem.js";
import { type Constraint, npmConstraint } from "./ranges.js";
import { at, captures, parsed, strings, yamlAt } from "./text.js";

const YAML_CATALOGS = ["pnpm-workspace.yaml", ".yarnrc.yml"];

/** `catalog:` and `catalog:NAME` leave the range to the workspace's root. */
function fromCatalog(spec: string, name: string, around: Surroundings): Constraint | undefined {
  const catalog = /^catalog:(.*)/.exec(spec)?.[1];
  if (catalog === undefined) return undefined;
  const keys = ["", "default"].includes(catalog) ? ["catalog", name] : ["catalogs", catalog, name];
  const inYaml = YAML_CATALOGS.flatMap((file) => around.above(file)).map(({ file, text }) => ({
    file,
    range: yamlAt(text, keys),
  }));
  const inJson = around.above("package.json").map(({ file, text }) => {
    const root = parsed(JSON.parse, text);
    return { file, range: strings([at(root, "workspaces", ...keys), at(root, ...keys)])[0] };
  });
  const found = [...inYaml, ...inJson].find(({ range }) => range !== undefined);
  return found?.range === undefined
    ? undefined
    : { ...npmConstraint(found.range), file: found.file };
}

const packageJson: ManifestReader = (text, name, around) => {
  const manifest = parsed(JSON.parse, text);
  const groups = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];
  return strings(groups.map((group) => at(manifest, group, name)))
    .slice(0, 1)
    .map((spec) => fromCatalog(spec, name, around) ?? npmConstraint(spec));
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
const pnpmLock: LockReader = (documents, name) => {
  // pnpm 12 locks the package manager itself in a document before the project's.
  const text = documents.split(/^---$/m).findLast((document) => document.trim() !== "") ?? "";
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

const MANAGER_OF_LOCK: Record<string, string> = {
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
};

function managerOf(pinnedIn: string, around: Surroundings): string {
  const stated = around
    .above("package.json")
    .flatMap(({ text }) => captures(text, String.raw`"packageManager":\s*"(npm|pnpm|yarn|bun)@`));
  const lock = Object.keys(MANAGER_OF_LOCK).find((name) => around.above(name).length > 0);
  return MANAGER_OF_LOCK[pinnedIn] ?? stated[0] ?? MANAGER_OF_LOCK[lock ?? ""] ?? "npm";
}

export const npm: Ecosystem = {
  manifests: { "package.json": packageJson },
  locks: {
    "package-lock.json": packageLock,
    "npm-shrinkwrap.json": packageLock,
    "pnpm-lock.yaml": pnpmLock,
    "yarn.lock": yarnLock,
    "bun.lock": bunLock,
  },
  upgrade({ name, version, pinnedIn, declaredIn }, around) {
    if (YAML_CATALOGS.includes(declaredIn))
      return { command: `"${name}": ${version}`, isLine: true };
    const manager = managerOf(pinnedIn, around);
    return { command: `${manager} ${manager === "npm" ? "install" : "add"} ${name}@${version}` };
  },
};
