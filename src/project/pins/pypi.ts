import { parse } from "smol-toml";
import { escapePattern } from "../../util/escape-pattern.js";
import {
  type Constraint,
  constraint,
  type Ecosystem,
  type LockReader,
  type ManifestReader,
} from "./ranges.js";
import { at, captures, parsed, singleProjectLock, strings, valuesOf } from "./text.js";

/** Names are equal whatever their case and their marks between words. */
function namePattern(name: string): string {
  return name.split(/[-_.]+/).join("[-_.]+");
}

/** A requirement has a name, extras and a constraint, then a marker, a comment or pip's options. */
const requirements: ManifestReader = (text, name) => {
  const start = String.raw`^[ \t]*${namePattern(name)}(?![\w.-])[ \t]*(?:\[[^\]\n]*\])?`;
  return captures(text, String.raw`${start}([^;#\\\n]*)`, "i").map((found) =>
    constraint(found.split(" --")[0]?.replace(/[()]/g, "").trim() ?? ""),
  );
};

/** Poetry and Pipenv map a name to a constraint, or to a table that holds one. */
function fromTables(tables: unknown[], name: string): Constraint[] {
  const isLibrary = new RegExp(`^${namePattern(name)}$`, "i");
  return tables
    .flatMap((table) => Object.entries(table ?? {}))
    .filter(([key]) => isLibrary.test(key))
    .map(([, value]) => constraint(strings([value, at(value, "version")])[0] ?? ""));
}

const pyproject: ManifestReader = (text, name) => {
  const data = parsed(parse, text);
  const lists = [
    at(data, "project", "dependencies"),
    ...valuesOf(at(data, "project", "optional-dependencies")),
    ...valuesOf(at(data, "dependency-groups")),
  ];
  const poetry = at(data, "tool", "poetry");
  const tables = [poetry, ...valuesOf(at(poetry, "group"))].map((one) => at(one, "dependencies"));
  const lines = strings(lists.flatMap(valuesOf)).join("\n");
  return [...requirements(lines, name), ...fromTables(tables, name)];
};

function lockedPackages(text: string, name: string): string[] {
  return captures(text, String.raw`^name = "${namePattern(name)}"\nversion = "(.+)"`, "i");
}

/** A uv workspace has one resolution, which all its members share. */
const uvLock: LockReader = (text, name) => {
  const versions = lockedPackages(text, name);
  const hasMember = (member: string) =>
    new RegExp(`^source = \\{ (editable|virtual) = "${escapePattern(member)}"`, "m").test(text);
  return ({ member }) => (member === "" || hasMember(member) ? versions : []);
};

export const pypi: Ecosystem = {
  manifests: {
    "pyproject.toml": pyproject,
    "requirements.txt": requirements,
    Pipfile: (text, name) => fromTables([at(parsed(parse, text), "packages")], name),
  },
  otherManifests: { named: /^requirements.*\.txt$/, read: requirements },
  locks: {
    "uv.lock": uvLock,
    "poetry.lock": singleProjectLock(lockedPackages),
    "pdm.lock": singleProjectLock(lockedPackages),
    "Pipfile.lock": singleProjectLock((text, name) => {
      const locked = fromTables([at(parsed(JSON.parse, text), "default")], name);
      return locked.map((version) => version.text.replace("==", ""));
    }),
  },
};
