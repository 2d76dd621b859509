import { dirname, resolve } from "node:path";
import { parse } from "smol-toml";
import { escapePattern } from "../../util/escape-pattern.js";
import type { Ecosystem, LockReader, ManifestReader, Surroundings } from "./ecosystem.js";
import { type Constraint, constraint } from "./ranges.js";
import { at, captures, parsed, singleProjectLock, strings, valuesOf } from "./text.js";

/** Names are equal whatever their case and their marks between words. */
function namePattern(name: string): string {
  return name.split(/[-_.]+/).join("[-_.]+");
}

/** A requirement has a name, extras and a constraint, then a marker, a comment or pip's options. */
function requirements(text: string, name: string): Constraint[] {
  const start = String.raw`^[ \t]*${namePattern(name)}(?![\w.-])[ \t]*(?:\[[^\]\n]*\])?`;
  return captures(text, String.raw`${start}([^;#\\\n]*)`, "i").map((found) =>
    constraint(found.split(" --")[0]?.replace(/[()]/g, "").trim() ?? ""),
  );
}

const INCLUDE = String.raw`^[ \t]*(?:-[rc]|--requirement|--constraint)[ \t=]*([^\s#]+)`;

/** With the files that it includes, at any depth. */
const requirementsFile: ManifestReader = (text, name, around) => {
  const found = requirements(text, name);
  const included = new Set(captures(text, INCLUDE).map((path) => resolve(around.folder, path)));
  for (const file of included) {
    const inner = around.read(file) ?? "";
    found.push(...requirements(inner, name).map((one) => ({ ...one, file })));
    for (const path of captures(inner, INCLUDE)) included.add(resolve(dirname(file), path));
  }
  return found;
};

/** Any string that is a requirement, since the list may be built before the call of `setup`. */
const setupPy: ManifestReader = (text, name) => {
  const code = text.replace(/^[ \t]*#.*/gm, "");
  const quoted = captures(code, String.raw`["'](${namePattern(name)}[^"'\n]*)`, "i");
  return requirements(quoted.join("\n"), name).filter((found) => /^[<>=~!]/.test(found.text));
};

/** The `# /// script` block of a script, and a notebook's or an image's `pip install`. */
const INSTALLS =
  /^# \/\/\/ script$[^]*?^# \/\/\/$|(?:[%!]|^RUN\b.*|&& *)pip3? install(?:\\\n|.)*|pip_install\([^)]*/gm;

const installed: ManifestReader = (text, name) => {
  const lists = (text.replaceAll(/[\r\uFEFF]/g, "").match(INSTALLS) ?? []).join("\n");
  const word = String.raw`(?<![\w.-])(${namePattern(name)}(?:\[[^\]]*\])?[<>=~!]=?[\d.*,<>=~!]+)`;
  return requirements(captures(lists, word, "i").join("\n"), name);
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

const INSTALLER_OF_LOCK = {
  "uv.lock": "uv add",
  "poetry.lock": "poetry add",
  "pdm.lock": "pdm add",
};

function installer(declaredIn: string, around: Surroundings): string {
  if (declaredIn.startsWith("Pipfile")) return "pipenv install";
  if (declaredIn !== "pyproject.toml" && !(declaredIn in INSTALLER_OF_LOCK)) return "pip install";
  const locked = Object.entries(INSTALLER_OF_LOCK).find(([lock]) => around.above(lock).length > 0);
  const project = around.above("pyproject.toml")[0]?.text ?? "";
  const tool = captures(project, String.raw`^\[tool\.(uv|poetry|pdm)\b`)[0];
  return locked?.[1] ?? (tool ? `${tool} add` : "pip install");
}

export const pypi: Ecosystem = {
  manifests: {
    "pyproject.toml": pyproject,
    "requirements.txt": requirementsFile,
    "setup.py": setupPy,
    "setup.cfg": requirements,
    Dockerfile: installed,
    "environment.yml": (text, name) =>
      requirements(text.replaceAll(/^\s*- /gm, "").replaceAll(/(?<=\w)=(?=\d)/g, "=="), name),
    Pipfile: (text, name) => fromTables([at(parsed(parse, text), "packages")], name),
  },
  otherManifests: {
    named: /^requirements.*\.txt$/,
    folder: "requirements",
    read: requirementsFile,
  },
  inSource: installed,
  locks: {
    "uv.lock": uvLock,
    "poetry.lock": singleProjectLock(lockedPackages),
    "pylock.toml": singleProjectLock(lockedPackages),
    "pdm.lock": singleProjectLock(lockedPackages),
    "Pipfile.lock": singleProjectLock((text, name) => {
      const locked = fromTables([at(parsed(JSON.parse, text), "default")], name);
      return locked.map((version) => version.text.replace("==", ""));
    }),
  },
  variants: ["-slim"],
  upgrade: ({ name, version, declaredIn }, around) =>
    /^Dockerfile$|(?<!^setup)\.(py|ipynb|yml)$/.test(declaredIn)
      ? { command: `${name}==${version}`, isLine: true }
      : { command: `${installer(declaredIn, around)} ${name}==${version}` },
};
