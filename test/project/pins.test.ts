import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { findOldPin, type Library, pinnedAtLeast } from "../../src/project/pins/index.js";

const since = { adaptive: ["0.73.0"], display: ["0.79.0"] };
const library = (ecosystem: Library["ecosystem"], name: string) => ({ ecosystem, name, since });
const SDK = library("npm", "@x/sdk");

function readText(path: string) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}

function project(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "pins-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries({ ".git/HEAD": "ref", ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

function oldPin(of: Library, files: Record<string, string>, source = "src/main") {
  const root = project(files);
  const pin = findOldPin(of, ["adaptive", "display"], join(root, source), readText);
  return pin && { ...pin, file: relative(root, pin.file) };
}

const manifest = (range: string) => JSON.stringify({ dependencies: { "@x/sdk": range } });
const packageLock = (packages: object) => JSON.stringify({ packages });

/** A file of each kind that holds the library at VERSION. */
const FILES: [Library, string, string][] = [
  [SDK, "package.json", manifest("VERSION")],
  [SDK, "package-lock.json", packageLock({ "node_modules/@x/sdk": { version: "VERSION" } })],
  [SDK, "package-lock.json", '{"dependencies": {"@x/sdk": {"version": "VERSION"}}}'],
  [SDK, "pnpm-lock.yaml", "dependencies:\n  '@x/sdk': VERSION_zod@3.0.0\n\npackages:\n"],
  [
    SDK,
    "pnpm-lock.yaml",
    "importers:\n\n  .:\n    dependencies:\n      '@x/sdk':\n        specifier: '*'\n        version: VERSION(zod@3.0.0)\n",
  ],
  [SDK, "yarn.lock", '# v1\n\n"@x/sdk@*", "@x/sdk@^0":\n  version "VERSION"\n'],
  [SDK, "yarn.lock", '"@x/sdk@npm:*":\n  version: VERSION\n  resolution: "@x/sdk@npm:VERSION"\n'],
  [SDK, "bun.lock", '{\n  "packages": {\n    "@x/sdk": ["@x/sdk@VERSION", ""],\n  }\n}'],
  [library("pypi", "x-sdk"), "uv.lock", '[[package]]\nname = "x-sdk"\nversion = "VERSION"\n'],
  [library("pypi", "x-sdk"), "poetry.lock", '[[package]]\nname = "X_SDK"\nversion = "VERSION"\n'],
  [library("pypi", "x"), "Pipfile.lock", '{"default": {"x": {"version": "==VERSION"}}}'],
  [library("pypi", "x"), "requirements-prod.txt", "x-y==0.1\nx[a] == VERSION ; os_name>'a' # b\n"],
  [library("pypi", "x"), "requirements.txt", "x==VERSION \\\n    --hash=sha256:00\n"],
  [library("pypi", "x"), "pyproject.toml", '[project]\ndependencies = ["x (==VERSION)"]\n'],
  [library("pypi", "x"), "pyproject.toml", '[tool.poetry.dependencies]\nx = {version = "VERSION"}'],
  [library("pypi", "x"), "requirements/prod.txt", "x==VERSION\n"],
  [
    library("pypi", "x"),
    "setup.py",
    'setup(name="x", install_requires=["x-y<1", "x[a]==VERSION"])',
  ],
  [library("pypi", "x"), "setup.cfg", "[options]\ninstall_requires =\n    x==VERSION\n"],
  [library("pypi", "x"), "pylock.toml", '[[packages]]\nname = "x"\nversion = "VERSION"\n'],
  [library("pypi", "x"), "requirements.txt", "x-slim[a]==VERSION\n"],
  [
    SDK,
    "pnpm-lock.yaml",
    "---\nimporters:\n\n  .:\n    packageManagerDependencies: {}\n\npackages:\n\n---\nimporters:\n\n  .:\n    dependencies:\n      '@x/sdk':\n        specifier: '*'\n        version: VERSION\n",
  ],
  [library("maven", "g:x"), "build.gradle", "api 'g:x-bedrock:VERSION'"],
  [library("maven", "g:x"), "gradle/libs.versions.toml", '[libraries]\nx = "g:x:VERSION"'],
  [
    library("maven", "g:x"),
    "gradle/libs.versions.toml",
    '[versions]\nv = "VERSION"\n[libraries]\nx = { group = "g", name = "x", version.ref = "v" }',
  ],
  [library("go", "a.b/x"), "go.mod", "module m\n\nrequire (\n\ta.b/x vVERSION // indirect\n)\n"],
  [library("go", "a.b/x"), "go.mod", "module m\n\nrequire a.b/x vVERSION\n"],
  [
    library("maven", "g:x"),
    "pom.xml",
    "<x.v>VERSION</x.v><dependency>\n<groupId>g</groupId><artifactId>x</artifactId><version>${x.v}</version></dependency>",
  ],
  [
    library("maven", "g:x"),
    "build.gradle.kts",
    'val v = "VERSION"\n// api("g:x:9")\napi("g:x:$v")',
  ],
  [
    library("nuget", "X"),
    "App.csproj",
    '<!-- <PackageReference Include="X" Version="9" /> -->\n<PackageReference Include="X" Version="VERSION" />',
  ],
  [
    library("nuget", "X"),
    "Directory.Packages.props",
    '<PackageVersion Include="X" Version="[VERSION]"/>',
  ],
  [library("composer", "a/x"), "composer.json", '{"require": {"a/x": "^VERSION"}}'],
  [
    library("composer", "a/x"),
    "composer.lock",
    '{"packages": [{"name": "a/x", "version": "vVERSION"}]}',
  ],
  [library("rubygems", "x"), "Gemfile", 'gem "x", "~> VERSION", require: false\n'],
  [library("rubygems", "x"), "Gemfile.lock", "GEM\n  specs:\n    x (VERSION)\n      x (9)\n"],
];

describe.each(FILES.map(([of, file, text]) => ({ of, file, text })))(
  "$file",
  ({ of, file, text }) => {
    const holding = (version: string) => text.replaceAll("VERSION", version);
    const found = { pinned: expect.stringContaining("0.75.0"), needed: "0.79.0", file };

    test("blocks on an old version, however it is saved", () => {
      const saved = `\uFEFF${holding("0.75.0").replaceAll("\n", "\r\n")}`;
      expect(oldPin(of, { [file]: holding("0.75.0") })).toMatchObject(found);
      expect(oldPin(of, { [file]: saved })).toMatchObject(found);
    });

    test("does not block on a new version, or when it is cut short", () => {
      expect(oldPin(of, { [file]: holding("0.79.0") })).toBeUndefined();
      expect(oldPin(of, { [file]: text.slice(0, text.indexOf("VERSION")) })).toBeUndefined();
    });
  },
);

test.each([
  ["package.json", "^0.39.0", true],
  ["package.json", ">=0.39.0", false],
  ["package.json", "0.x", false],
  ["package.json", "^0.39.0 || ^1", false],
  ["package.json", "latest", false],
  ["package.json", "workspace:*", false],
  ["requirements.txt", ">=0.40", false],
  ["requirements.txt", "", false],
  ["requirements.txt", ">=0.40,<0.50,!=0.45", true],
  ["requirements.txt", ">=0.40,<1", false],
  ["requirements.txt", "~=0.40", false],
  ["requirements.txt", "~=0.40.0", true],
  ["requirements.txt", "==0.*", false],
  ["requirements.txt", "==0.49.*", true],
  ["requirements.txt", " @ git+https://example.com/x@v0.1.0", false],
  ["composer.json", "~0.5", false],
  ["composer.json", "~0.5.0", true],
  ["composer.json", "dev-main", false],
  ["build.gradle", "0.+", false],
  ["build.gradle", "[0.1,)", false],
  ["build.gradle", "[0.1,0.79.0)", true],
])("in %s, %j blocks: %s", (file, range, blocks) => {
  const [of, text] = {
    "package.json": [SDK, manifest(range)] as const,
    "requirements.txt": [library("pypi", "x"), `x${range}`] as const,
    "composer.json": [library("composer", "a/x"), `{"require": {"a/x": "${range}"}}`] as const,
    "build.gradle": [library("maven", "g:x"), `api 'g:x:${range}'`] as const,
  }[file]!;
  expect(oldPin(of, { [file]: text }) !== undefined).toBe(blocks);
});

test.each([
  ["2.0.10", "2.0.59"],
  ["1.2.0", "2.0.59"],
  ["3.0.1", "3.0.37"],
  ["2.0.60", undefined],
  ["^3.0.1", undefined],
  ["4.0.0", undefined],
])("with a version for each major line, %s needs %s", (range, needed) => {
  const lines = { ...SDK, since: { adaptive: ["2.0.59", "3.0.37"] } };
  expect(oldPin(lines, { "package.json": manifest(range) })?.needed).toBe(needed);
});

describe("a lock file and a manifest", () => {
  const lock = packageLock({ "node_modules/@x/sdk": { version: "0.50.0" } });

  test("the lock wins over a range", () => {
    const files = { "package.json": manifest(">=0.39"), "package-lock.json": lock };
    expect(oldPin(SDK, files)?.pinned).toBe("0.50.0");
  });

  test("a lock that the manifest has outgrown does not block", () => {
    expect(
      oldPin(SDK, { "package.json": manifest("^1"), "package-lock.json": lock }),
    ).toBeUndefined();
  });

  test("a lock does not speak for a package outside its workspace", () => {
    const files = { "src/package.json": manifest("*"), "package-lock.json": lock };
    expect(oldPin(SDK, files)).toBeUndefined();
  });

  test("two locks that disagree do not block", () => {
    const yarn = '"@x/sdk@*":\n  version "1.0.0"\n';
    expect(oldPin(SDK, { "package-lock.json": lock, "yarn.lock": yarn })).toBeUndefined();
  });

  test("the search stops at the git root", () => {
    expect(oldPin(SDK, { "package-lock.json": lock, "src/.git": "gitdir: x" })).toBeUndefined();
  });
});

test.each([
  [
    "package-lock.json",
    packageLock({
      old: {},
      new: {},
      "node_modules/@x/sdk": { version: "1.0.0" },
      "old/node_modules/@x/sdk": { version: "0.50.0" },
    }),
  ],
  [
    "pnpm-lock.yaml",
    `importers:\n${[
      ["new", "1.0.0"],
      ["old", "0.50.0"],
    ]
      .map(
        ([at, v]) =>
          `  ${at}:\n    dependencies:\n      '@x/sdk':\n        specifier: x\n        version: ${v}\n`,
      )
      .join("")}`,
  ],
  ["yarn.lock", '"@x/sdk@>=0.1":\n  version "0.50.0"\n\n"@x/sdk@>=0.2":\n  version "1.0.0"\n'],
  [
    "bun.lock",
    '  "old": {\n    "name": "o",\n  "new": {\n    "name": "n",\n  "@x/sdk": ["@x/sdk@1.0.0"],\n  "o/@x/sdk": ["@x/sdk@0.50.0"],',
  ],
])("in a workspace's %s each package gets its own version", (file, text) => {
  const members = { "old/package.json": manifest(">=0.1"), "new/package.json": manifest(">=0.2") };
  expect(oldPin(SDK, { ...members, [file]: text }, "old/a.ts")?.pinned).toBe("0.50.0");
  expect(oldPin(SDK, { ...members, [file]: text }, "new/a.ts")).toBeUndefined();
});

test("a replaced Go module does not block", () => {
  const text = "require a.b/x v0.1.0\nreplace a.b/x => ../x\n";
  expect(oldPin(library("go", "a.b/x"), { "go.mod": text })).toBeUndefined();
});

test("each file is read once", () => {
  const root = project({ "package.json": manifest("*"), "yarn.lock": "" });
  const reads: string[] = [];
  const counting = (path: string) => (reads.push(path), readText(path));
  for (const source of ["a/a.ts", "a/b.ts", "b/a.ts"]) {
    findOldPin(SDK, ["adaptive"], join(root, source), counting);
  }
  expect(reads).toContain(join(root, "yarn.lock"));
  expect(reads).toEqual([...new Set(reads)]);
});

const PYPI = library("pypi", "x");
const catalogued = (spec: string) => ({ "src/package.json": manifest(spec) });

test.each<[string, Library, Record<string, string>]>([
  [
    ".yarnrc.yml",
    SDK,
    {
      ...catalogued("catalog:"),
      ".yarnrc.yml": 'a: 1\ncatalog:\n  # c\n\n  "@x/sdk": ^0.5.0 # d\n',
    },
  ],
  [
    "pnpm-workspace.yaml",
    SDK,
    {
      ...catalogued("catalog:old"),
      "pnpm-workspace.yaml":
        "catalog:\n  '@x/sdk': 1.0.0\ncatalogs:\n  new:\n    '@x/sdk': 2.0.0\n  old:\n    '@x/sdk': '0.5.0'\n",
    },
  ],
  [
    "package.json",
    SDK,
    {
      ...catalogued("catalog:"),
      "package.json": '{"workspaces": {"catalog": {"@x/sdk": "0.5.0"}}}',
    },
  ],
  [
    "deps/b.txt",
    PYPI,
    {
      "requirements.txt": "-r deps/a.txt",
      "deps/a.txt": "-r a.txt\n-c b.txt",
      "deps/b.txt": "x==0.5.0",
    },
  ],
  [
    "src/build.gradle",
    library("maven", "g:x"),
    { "src/build.gradle": 'api "g:x:$v"', "gradle.properties": "v=0.5.0\n" },
  ],
])("a manifest that refers to another file is pinned in %s", (file, of, files) => {
  expect(oldPin(of, files)).toMatchObject({ file, pinned: expect.stringContaining("0.5.0") });
});

const OLD = { "package.json": manifest("0.5.0") };
const PYPROJECT = { "pyproject.toml": '[project]\ndependencies = ["x==0.5.0"]\n' };

test.each<[string, Library, Record<string, string>]>([
  ["npm install @x/sdk@0.79.0", SDK, OLD],
  ["pnpm add @x/sdk@0.79.0", SDK, { ...OLD, "pnpm-lock.yaml": "" }],
  ["bun add @x/sdk@0.79.0", SDK, { ...OLD, "bun.lock": "" }],
  [
    "yarn add @x/sdk@0.79.0",
    SDK,
    { ...catalogued("0.5.0"), "package.json": '{"packageManager": "yarn@4.0.0"}' },
  ],
  ["pip install x==0.79.0", PYPI, { "requirements.txt": "x==0.5.0", "uv.lock": "" }],
  ["uv add x==0.79.0", PYPI, { ...PYPROJECT, "uv.lock": "" }],
  ["poetry add x==0.79.0", PYPI, { "pyproject.toml": '[tool.poetry.dependencies]\nx = "0.5.0"' }],
  ["go get a.b/x@v0.79.0", library("go", "a.b/x"), { "go.mod": "require a.b/x v0.5.0" }],
  [
    'implementation("g:x-bedrock:0.79.0")',
    library("maven", "g:x"),
    { "build.gradle": "api 'g:x-bedrock:0.5.0'" },
  ],
])("the upgrade is %s", (command, of, files) => {
  expect(oldPin(of, files)?.command).toBe(command);
});

test.each<[Record<string, string>, boolean]>([
  [{}, false],
  [{ "package.json": manifest("^1.2.0") }, true],
  [{ "package.json": manifest(">=0.5") }, false],
  [{ "package.json": manifest("^0.5 || ^1") }, false],
  [{ "package.json": manifest("latest") }, false],
  [
    { "package.json": manifest(">=0.5"), "yarn.lock": '"@x/sdk@>=0.5":\n  version "1.0.0"\n' },
    true,
  ],
  [{ "package.json": manifest("^0.5"), "yarn.lock": '"@x/sdk@^0.5":\n  version "1.0.0"\n' }, false],
])("%j is pinned at 1.0.0 or later: %s", (files, expected) => {
  expect(pinnedAtLeast(SDK, "1.0.0", join(project(files), "a.ts"), readText)).toBe(expected);
});
