import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createProject } from "../../src/project/open.js";
import { openTree } from "../../src/api/workspace.js";
import { migratePaths, type RunOptions } from "../../src/index.js";
import { MANUAL, OLD, project, REJECTED, request } from "../support/sandbox.js";

const each = (...names: string[]) => Object.fromEntries(names.map((name) => [name, OLD]));

async function found(cwd: string, paths = ["."], options: RunOptions = {}) {
  return (await migratePaths(paths, { ...options, cwd })).files.map(({ file }) => file);
}

describe("what is left out", () => {
  test("dependencies, environments, build output and generated files, named or not", async () => {
    const files = each(
      "node_modules/lib/index.js",
      "app/vendor/lib.js",
      "dist/index.js",
      "build/index.js",
      "env/bin/tool.js",
      "public/app.min.js",
      "types.d.ts",
      "notes.txt",
      "src/build/agent.ts",
    );
    const dir = project({ ...files, "env/pyvenv.cfg": "", "node_modules/lib/package.json": "{}" });
    expect(await found(dir)).toEqual(["src/build/agent.ts"]);
    expect(await found(dir, Object.keys(files))).toEqual(["src/build/agent.ts"]);
  });

  test("a minified bundle, but not a script with one long string", async () => {
    const dir = project({
      "bundle.js": `${"a();".repeat(2000)}send({model:"claude-opus-5",thinking:${MANUAL}});`,
      "prompt.js": `${OLD}export const prompt = "${"word ".repeat(2000)}";\n`,
    });
    expect(await found(dir)).toEqual(["prompt.js"]);
  });

  test("folders above the working directory say nothing about the code", async () => {
    const dir = project(each("vendor/tests/app/ask.ts"));
    expect(await found(join(dir, "vendor/tests/app"))).toEqual(["ask.ts"]);
  });

  test("what counts as test code is judged below the nearest manifest, and counted", async () => {
    const dir = project({
      ...each("a.test.ts", "test/helper.ts", "test/demo/ask.ts", "latest/contest.ts"),
      "test/demo/package.json": "{}",
      "test/quiet.ts": "export {};",
      "guide.md": `\`\`\`ts\n${OLD}\`\`\`\n`,
    });
    const run = await migratePaths(["."], { cwd: dir });
    expect(run.files.map(({ file }) => file)).toEqual(["latest/contest.ts", "test/demo/ask.ts"]);
    expect(run.leftOut).toEqual({ tests: ["a.test.ts", "test/helper.ts"], docs: ["guide.md"] });
    expect(await found(dir, ["."], { tests: true, docs: true })).toHaveLength(5);
  });

  test("a walk obeys .gitignore files", async () => {
    const dir = project({
      ...each("a.gen.ts", "scratch/b.ts", "src/c.gen.ts", "src/d.ts"),
      ".gitignore": "*.gen.ts\r\nscratch/\r\n",
      "src/.gitignore": "!c.gen.ts\n",
    });
    expect(await found(dir)).toEqual(["src/c.gen.ts", "src/d.ts"]);
  });

  test.each([
    ["legacy", ["a.ts", "src/b.js"]],
    ["legacy/", ["a.ts", "src/b.js"]],
    ["./legacy", ["a.ts", "src/b.js", "src/legacy/d.ts"]],
    ["**/adaptive-*/**", ["a.ts", "legacy/c.ts", "src/b.js", "src/legacy/d.ts"]],
    ["src/**", ["a.ts", "legacy/c.ts"]],
    ["*.{ts,tsx}", ["src/b.js"]],
  ])("exclude %s", async (glob, left) => {
    const files = each("a.ts", "src/b.js", "legacy/c.ts", "src/legacy/d.ts");
    const dir = project(files);
    expect(await found(dir, ["."], { exclude: [glob] })).toEqual(left);
    expect(await found(dir, Object.keys(files), { exclude: [glob] })).toEqual(left);
  });
});

test("an exclusion may be absolute, and one for any depth holds outside the working directory", async () => {
  const dir = project(each("app/a.ts", "app/b.ts", "lib/c.gen.ts", "lib/d.ts"));
  const exclude = [join(dir, "app/a.ts"), "*.gen.ts"];
  expect(await found(join(dir, "app"), [".."], { exclude })).toEqual(["../lib/d.ts", "b.ts"]);
});

describe("names", () => {
  test("spaces, accents and brackets are taken as they are, and a file counts once", async () => {
    const dir = project(each("mes requêtes/[id]/été 1.ts"));
    const names = ["mes requêtes", join(dir, "mes requêtes/[id]/été 1.ts"), "."];
    expect(await found(dir, names)).toEqual(["mes requêtes/[id]/été 1.ts"]);
  });

  test("a glob that no shell expanded", async () => {
    const dir = project(each("a.ts", "src/b.ts", "src/deep/c.ts", "src/d.js"));
    expect(await found(dir, ["src/**/*.ts"])).toEqual(["src/b.ts", "src/deep/c.ts"]);
    await expect(found(dir, ["*.py"])).rejects.toThrow("no file matches *.py");
  });

  test("links are not followed in a walk, and a named loop is an error", async () => {
    const dir = project(each("app/a.ts", "elsewhere/b.ts"));
    fs.symlinkSync("..", join(dir, "app/up"));
    fs.symlinkSync("../elsewhere/b.ts", join(dir, "app/b.ts"));
    fs.symlinkSync("loop", join(dir, "app/loop"));
    expect(await found(dir, ["app"])).toEqual(["app/a.ts"]);
    await expect(found(dir, ["app/loop"])).rejects.toThrow(/cannot open app\/loop: too many/);
  });
});

describe("files that cannot be read as text", () => {
  const padding = Buffer.alloc(11 * 1024 * 1024, "// filler\n");

  test.each([
    ["UTF-16LE", Buffer.from(`\uFEFF${OLD}`, "utf16le"), "not UTF-8"],
    ["UTF-16BE", Buffer.from(`\uFEFF${OLD}`, "utf16le").swap16(), "not UTF-8"],
    ["Latin-1", Buffer.from(`// café\n${OLD}`, "latin1"), "not UTF-8"],
    ["oversized", Buffer.concat([padding, Buffer.from(OLD)]), "limit of 10 MB"],
  ])("%s is reported and left whole", async (_, bytes, cause) => {
    const dir = project({ "a.ts": bytes });
    const { files } = await migratePaths(["."], { cwd: dir, write: true });
    expect(files.flatMap((file) => file.findings)).toMatchObject([
      { file: "a.ts", rule: "not-analysed", message: expect.stringContaining(cause) },
    ]);
    expect(fs.readFileSync(join(dir, "a.ts")).equals(bytes)).toBe(true);
  });

  test("binary files, and large ones that have no site, are not reported", async () => {
    const binary = Buffer.concat([Buffer.of(0xca, 0xfe, 0, 0), Buffer.from(OLD)]);
    expect(await found(project({ "A.class": binary, "big.ts": padding }))).toEqual([]);
  });
});

describe("a named file that holds a model id", () => {
  const files = {
    "ids.ts": 'export const WRITER = "claude-opus-5-5";\n',
    "ask.ts": request("WRITER", MANUAL, 'import { WRITER } from "./ids.js";'),
    "unrelated.ts": REJECTED,
  };

  test("brings in the sites that use it, which are reported and not written", async () => {
    const run = await migratePaths(["ids.ts"], { cwd: project(files), write: true });
    expect(run.files.flatMap((file) => file.findings)).toMatchObject([
      { file: "ask.ts", rule: "manual-thinking", severity: "error", fixable: false },
    ]);
    expect(run.written).toEqual([]);
  });

  test("does not report a site twice when both are named", async () => {
    const run = await migratePaths(["ids.ts", "ask.ts"], { cwd: project(files), write: true });
    expect(run.files.map(({ file }) => file)).toEqual(["ask.ts"]);
    expect(run.written).toEqual(["ask.ts"]);
  });
});

test("the engine's search covers what a whole-tree run would", () => {
  const names = ["src/a.ts", "lib/b.ts", "lib/c.py", "lib/b.test.ts", "node_modules/d.ts"];
  const dir = project({ ...Object.fromEntries(names.map((name) => [name, "PRESET"])), "e.ts": "" });
  const view = createProject(openTree({ cwd: dir }));
  const near = join(dir, "src/a.ts");
  expect(view.filesMentioning("PRESET", [".ts"], near).sort()).toEqual([
    join(dir, "lib/b.ts"),
    near,
  ]);
  expect(view.filesMentioning("OTHER", [".ts", ".py"], near)).toEqual([]);
});

test.each([
  ["folder", "readdirSync", "locked"],
  ["file", "openSync", "locked/a.ts"],
])("a %s that cannot be read has a finding and no site", async (kind, call, file) => {
  const dir = project(each("locked/a.ts"));
  // Root may read anything, so permissions would not do.
  const real = fs[call];
  const spy = vi.spyOn(fs, call).mockImplementation((path, ...rest) => {
    if (path !== join(dir, file)) return real(path, ...rest);
    throw Object.assign(new Error("permission denied"), { code: "EACCES" });
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  const message = expect.stringContaining(`This ${kind} cannot be read (permission denied)`);
  expect((await migratePaths(["."], { cwd: dir })).files).toMatchObject([
    { file, sites: [], findings: [{ rule: "not-analysed", message }] },
  ]);
});
