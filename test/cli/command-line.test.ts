import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { createProgressLine } from "../../src/cli/progress.js";
import { RULES } from "../../transforms/index.js";
import * as box from "../support/sandbox.js";

const { cli, KEPT, NEW, OLD, OPEN, project, read, REJECTED } = box;

describe("exit codes", () => {
  test.each([
    ["a preview", REJECTED, [], 0],
    ["a preview that may fail", REJECTED, ["--fail-on", "error"], 1],
    ["a check of an error", REJECTED, ["--check"], 1],
    ["a check of a warning", OLD, ["--check"], 1],
    ["a check that allows warnings", OLD, ["--check", "--fail-on", "error"], 0],
    ["a check that never fails", REJECTED, ["--check", "--fail-on", "never"], 0],
    ["a check of a note", box.request('"claude-opus-4-5"'), ["--check"], 0],
    ["a write that can fix nothing", OPEN, ["--write", "--no-guard"], 1],
  ])("%s", (_, text, args, code) => {
    const dir = project({ "a.ts": text });
    expect(cli(dir, args).code).toBe(code);
    expect(box.readAll(dir)).toEqual({ "a.ts": text });
  });

  test("a write that fixes everything", () => {
    const dir = project({ "a.ts": OLD });
    expect(cli(dir, ["--write"]).code).toBe(0);
    expect(read(dir, "a.ts")).toBe(NEW);
  });
});

test("a site counts as guarded once its send in another file is written", () => {
  const dir = project({
    "depth.ts": 'export const depth = { type: "enabled", budget_tokens: 4000 };\n',
    "ask.ts": `import Anthropic from "@anthropic-ai/sdk";
import { depth } from "./depth";
export const ask = (model, messages) =>
  new Anthropic().messages.create({ model, max_tokens: 9000, messages, thinking: depth });
`,
  });
  const { stdout } = cli(dir, ["--write"]);
  expect(stdout).toContain("1 guarded");
  expect(stdout).not.toContain("to guard");
});

test.each([
  [["--wirte"], "Did you mean --write?"],
  [["--check", "--write"], "'--check' cannot be used with option '--write'"],
  [["--format", "xml"], "text, json, patch"],
  [["--effort"], "argument missing"],
  [["--exclude", ""], "cannot be empty"],
  [["--write", "a.ts", "gone.ts"], "no such file or folder: gone.ts"],
  [["gone\n\u001B[2J"], String.raw`gone\u000a\u001b[2J`],
  [["--config", "gone.json"], "gone.json: no such file"],
  [["--assume-model", "claude-opsu-5-5"], "--assume-model: "],
  [["--target-model", "gpt-5"], "--target-model: "],
])("wrong usage is one line and exit 2: %j", (args, cause) => {
  const dir = project({ "a.ts": OLD });
  const { code, stdout, stderr } = cli(dir, args);
  expect(stderr).toMatch(/^adaptive-thinking-codemod: .+\n$/);
  expect(stderr).toContain(cause);
  expect([code, stdout, read(dir, "a.ts")]).toEqual([2, "", OLD]);
});

test.each([
  [{}, "No file was covered."],
  [{ "a.ts": NEW, "b.ts": "" }, "No manual thinking in 2 files."],
  [{ "a.ts": KEPT }, "1 site in 1 file: 1 kept."],
  [{ "a.ts": KEPT, "b.ts": "" }, "1 site in 1 of 2 files: 1 kept."],
  [
    { "a.test.ts": OLD },
    "No file was covered. Left out: 1 test file (--tests) that mentions manual thinking.",
  ],
])("a clean run prints one line: %#", (files, line) => {
  expect(cli(project(files), ["--check"])).toMatchObject({ code: 0, stdout: `${line}\n` });
});

test("the report ends with a command that repeats the run's flags", () => {
  const dir = project({ "my app/a.ts": REJECTED, "my app/b.ts": OPEN });
  const flags = ["--no-display", "--exclude=*.js", "--fail-on", "never", "--no-guard"];
  const { stdout } = cli(dir, ["my app", ...flags]);
  const commands = stdout.match(/(?<=adaptive-thinking-codemod\.js'? ).*/g);
  const repeated = "'my app' --no-display --exclude '*.js'";
  expect(commands).toEqual(
    ["--guard", "--no-guard --assume-model MODEL_ID", "--no-guard --write"].map(
      (flag) => `${repeated} ${flag}`,
    ),
  );
  expect(stdout.endsWith(" --write\n")).toBe(true);
});

test("each flag reaches the engine", () => {
  const written = (text: string, ...args: string[]) => {
    const dir = project({ "a.ts": text });
    cli(dir, [...args, "--write"]);
    return read(dir, "a.ts");
  };
  expect(written(OLD, "--effort", "low")).toBe(NEW.replace("medium", "low"));
  expect(written(REJECTED)).toContain("summarized");
  expect(written(REJECTED, "--no-display")).toBe(NEW.replace("sonnet-4-6", "opus-5-5"));
  expect(written(OPEN, "--guard")).toMatch(/"adaptive".*"enabled"/s);
  expect(written(OPEN, "--assume-model", "claude-sonnet-4-6")).not.toContain("enabled");
  expect(written(KEPT, "--target-model", "claude-haiku-4-5=claude-sonnet-4-6")).toBe(NEW);
});

test.each([
  [undefined, ["--no-guard"], false],
  [undefined, ["--guard", "--no-guard"], false],
  [false, [], false],
  [false, ["--guard"], true],
  [true, ["--no-guard"], false],
])('run-time code with "guard": %s and %j', (guard, args, added) => {
  const dir = project({ "a.ts": OPEN, "adaptive-thinking.config.json": JSON.stringify({ guard }) });
  expect(cli(dir, [...args, "--write"]).code).toBe(added ? 0 : 1);
  expect(read(dir, "a.ts") !== OPEN).toBe(added);
});

test.each([
  [{}, false],
  [{ FORCE_COLOR: "1" }, true],
  [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
])("colour in a pipe with %j", (env, coloured) => {
  expect(cli(project({ "a.ts": OLD }), [], { env }).stdout.includes("\u001B[")).toBe(coloured);
});

test("the lists and the help fit 80 columns, and the manual names every flag", () => {
  const dir = project();
  const [help = "", rules = "", models = ""] = ["--help", "--list-rules", "--list-models"].map(
    (flag) => cli(dir, [flag]).stdout,
  );
  expect((help + rules + models).split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(rules.match(/^[a-z-]+/gm)).toEqual(RULES.map((rule) => rule.name));
  expect(models).toMatch(/^claude-opus-4-6 +deprecated +ok +high,max +active$/m);
  const manual = read(box.ROOT, "docs/command-line.md");
  expect(help.match(/--[a-z-]+/g)?.filter((flag) => !manual.includes(`\`${flag}`))).toEqual([]);
  expect(cli(dir, ["--version"]).stdout).toBe(
    `${JSON.parse(read(box.ROOT, "package.json")).version}\n`,
  );
});

test("the code cache is only an aid, and a run with no hit loads no engine", () => {
  const dir = project({ "a.ts": "export {};", "c.ts": OLD });
  const home = project({ file: "" });
  const cache = join(home, "adaptive-thinking-codemod");
  const output = (path: string, XDG_CACHE_HOME = home) =>
    cli(dir, [path], { env: { XDG_CACHE_HOME } });
  const cached = () => Object.keys(box.readAll(cache)).sort();

  output("a.ts");
  expect(cached().join()).toMatch(/cli-main-/);
  expect(cached().join()).not.toMatch(/cli-analyse-|ts-morph-/);
  const cold = output("c.ts");
  expect(cached().join()).toMatch(/cli-analyse-.*ts-morph-/);
  expect(output("c.ts")).toEqual(cold);

  box.writeFiles(cache, Object.fromEntries(cached().map((name) => [name, "damaged"])));
  expect(output("c.ts")).toEqual(cold);
  expect(Object.values(box.readAll(cache))).not.toContain("damaged");
  expect(output("c.ts", join(home, "file"))).toEqual(cold);
});

test("a zeroed block in the code cache costs only time", () => {
  const [dir, XDG_CACHE_HOME] = [project({ "a.ts": OLD }), project()];
  const output = () => cli(dir, [], { env: { XDG_CACHE_HOME } });
  const cold = output();
  const cache = join(XDG_CACHE_HOME, "adaptive-thinking-codemod");
  const paths = readdirSync(cache).map((name) => join(cache, name));
  const zeros = Buffer.alloc(4096);
  const large = paths.filter((path) => statSync(path).size > 16 * zeros.length);
  expect(large.length).toBeGreaterThan(1);
  for (const path of large) writeFileSync(path, readFileSync(path).fill(0, 4096, 8192));
  expect(output()).toEqual(cold);
  expect(large.filter((path) => readFileSync(path).subarray(4096, 8192).equals(zeros))).toEqual([]);
});

test.each([
  [{ XDG_CACHE_HOME: "cache" }, true],
  [{ LOCALAPPDATA: "cache" }, true],
  [{ HOME: "home" }, false],
])("the code cache stays out of the project with %j", (relative, inHome) => {
  const [dir, HOME] = [project({ "a.ts": "" }), project()];
  cli(dir, [], { env: { HOME, XDG_CACHE_HOME: "", LOCALAPPDATA: "", ...relative } });
  expect(readdirSync(dir)).toEqual(["a.ts"]);
  expect(readdirSync(HOME)).toEqual(inHome ? [".cache"] : []);
});

test.each([
  [
    "a second in a terminal",
    true,
    [500, 600, 200, 10],
    "\r\u001B[KSearching file 2 of 4\r\u001B[KSearching file 3 of 4\r\u001B[K",
  ],
  ["ten seconds in a pipe", false, [1100, 8800, 200, 200], "Searching file 3 of 4\n"],
])("progress starts after %s", (_, isTTY, waits, expected) => {
  vi.useFakeTimers();
  const write = vi.fn<(text: unknown) => boolean>();
  const progress = createProgressLine(() => ({ isTTY, write }));
  for (const [done, wait] of waits.entries()) {
    vi.advanceTimersByTime(wait);
    progress.show({ step: "Searching", done, total: 4, path: "" });
  }
  progress.clear();
  vi.useRealTimers();
  expect(write.mock.calls.join("")).toBe(expected);
});
