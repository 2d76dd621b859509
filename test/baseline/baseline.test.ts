import fs from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import * as box from "../support/sandbox.js";

const { cli, jsonReport, NEW, OLD, project, read, REJECTED, writeFiles } = box;

const USE = ["--baseline", "known.json"];
const update = (dir: string, ...args: string[]) => cli(dir, [...args, ...USE, "--update-baseline"]);
const check = (dir: string, ...args: string[]) => cli(dir, [...args, ...USE, "--check"]);
const filesIn = (dir: string, name = "known.json") =>
  JSON.parse(read(dir, name)).findings.map(({ file }: { file: string }) => file);
const placesIn = ({ stdout }: { stdout: string }) => stdout.match(/(?<=--> )\S+:\d+(?=:)/g);

function adopted(files: Record<string, string>) {
  const dir = project(files);
  expect(update(dir)).toMatchObject({ code: 0, stderr: "" });
  return dir;
}

const call = (name: string, budget = 4000) => `
export function ${name}() {
  return client.messages.create({
    model: "claude-opus-5-5",
    thinking: { type: "enabled", budget_tokens: ${budget} },
    max_tokens: 9000,
    messages: [],
  });
}
`;
const HEAD = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';

test("known findings pass, are still owned up to, and a new one fails", () => {
  const dir = adopted({ "a.ts": REJECTED });
  const passing = check(dir);
  expect(passing.code).toBe(0);
  expect(passing.stdout).toContain("Baseline known.json: 1 known finding passes.");
  expect(passing.stdout).not.toContain("Works on");

  writeFiles(dir, { "b.ts": REJECTED });
  const failing = check(dir);
  expect([failing.code, placesIn(failing)]).toEqual([1, ["b.ts:7"]]);
  expect(check(dir, "--format", "github").stdout.match(/file=[^,]+/g)).toEqual(["file=b.ts"]);
  const report = jsonReport(dir, USE);
  expect(report.findings.map((one: { baselined?: true }) => one.baselined)).toEqual([
    true,
    undefined,
  ]);
  expect(report).toMatchObject({ baseline: { passed: 1 }, summary: { findings: { error: 1 } } });
});

test("it outlasts moved lines, a formatter and CRLF, and an update then changes nothing", async () => {
  const dir = adopted({ "a.ts": HEAD + call("one") + call("two", 5000) });
  const before = read(dir, "known.json");
  const moved = `// A comment\n\n${HEAD}${call("two", 5000)}${call("one")}`;
  const options = { parser: "typescript", printWidth: 30, singleQuote: true, useTabs: true };
  writeFiles(dir, { "a.ts": await format(moved, { ...options, endOfLine: "crlf" }) });
  expect(check(dir).code).toBe(0);
  expect(update(dir).stdout).toContain("Updated known.json: 0 findings added, 0 removed.");
  expect(read(dir, "known.json")).toBe(before);
  expect(await format(before, { parser: "json" })).toBe(before);
});

test("of like findings in one file, the new one is reported", () => {
  const dir = adopted({ "a.ts": HEAD + call("one") + call("two") });
  writeFiles(dir, { "a.ts": HEAD + call("one") + call("fresh") + call("two") });
  expect(placesIn(check(dir))).toEqual(["a.ts:16"]);
});

test.each([
  ["another setting in place of a fixed one", HEAD + call("one"), HEAD + call("two", 5000), 1],
  ["a warning that has become an error", OLD, REJECTED, 1],
  ["an error that has become a warning", REJECTED, OLD, 0],
])("%s", (_, before, after, code) => {
  const dir = adopted({ "a.ts": before });
  writeFiles(dir, { "a.ts": after });
  expect(check(dir).code).toBe(code);
});

test("entries are obsolete, and are removed, only for the files that the run covers", () => {
  const names = ["a.ts", "b.test.ts", "gone.ts", "lib/c.ts"];
  const dir = project(Object.fromEntries(names.map((name) => [name, OLD])));
  update(dir, "--tests");
  writeFiles(dir, { "a.ts": NEW, "lib/c.ts": NEW });
  fs.rmSync(join(dir, "gone.ts"));
  const obsolete = (...args: string[]) =>
    jsonReport(dir, [...args, ...USE]).baseline.obsolete.map(({ file }: { file: string }) => file);
  expect(obsolete()).toEqual(["a.ts", "gone.ts", "lib/c.ts"]);
  expect(obsolete("a.ts")).toEqual(["a.ts"]);
  expect(obsolete("lib/*.ts")).toEqual(["lib/c.ts"]);
  expect(obsolete("--exclude", "lib")).toEqual(["a.ts", "gone.ts"]);
  expect(check(dir)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /3 entries are obsolete.*--baseline known.json --update-baseline\n$/s,
    ),
  });

  update(dir, "a.ts");
  expect(filesIn(dir)).toEqual(names.slice(1));
  update(dir);
  expect(filesIn(dir)).toEqual(["b.test.ts"]);
});

test("the config's baseline holds from any folder, and for named files", () => {
  const config = { "adaptive-thinking.config.json": '{ "baseline": "ci/known.json" }' };
  const dir = project({ ...config, "src/a.ts": OLD, "src/b.ts": OLD });
  expect(cli(dir, ["--update-baseline"]).code).toBe(0);
  expect(filesIn(dir, "ci/known.json")).toEqual(["../src/a.ts", "../src/b.ts"]);
  const named = cli(join(dir, "src"), ["--check", "a.ts"]);
  expect([named.code, named.stdout.includes("obsolete")]).toEqual([0, false]);
  expect(cli(dir, ["--check", "--no-baseline"]).code).toBe(1);
});

test("--write still fixes what the baseline holds, and an update with it records what is left", () => {
  const dir = adopted({ "a.ts": OLD, "b.ts": box.OPEN });
  expect(update(dir, "--write", "--no-guard").code).toBe(0);
  expect([read(dir, "a.ts"), filesIn(dir)]).toEqual([NEW, ["b.ts"]]);
});

test("a baseline that was saved with a BOM and CRLF is read", () => {
  const dir = adopted({ "a.ts": OLD });
  writeFiles(dir, { "known.json": `\uFEFF${read(dir, "known.json").replaceAll("\n", "\r\n")}` });
  expect(check(dir).code).toBe(0);
});

test.each([
  ["{", "JSON"],
  ['{ "name": "app", "version": "1.0.0" }', "it is not a baseline"],
  ['{ "version": 2, "findings": [] }', "its format is version 2, and this release reads 1"],
  ['{ "version": 1 }', '"findings" must be a list'],
  ['{ "version": 1, "findings": [null] }', "findings.0 must be an object"],
  ['{ "version": 1, "findings": [{ "file": "a.ts" }] }', "findings.0.rule must be a string"],
  ["{\n<<<<<<< HEAD\n=======\n>>>>>>> main\n}", "it has a merge conflict"],
])("a bad baseline is exit 2, and nothing is written: %s", (text, cause) => {
  const files = { "a.ts": OLD, "known.json": text };
  const dir = project(files);
  const { code, stdout, stderr } = update(dir, "--write");
  expect(stderr).toMatch(/^adaptive-thinking-codemod: baseline known\.json: .+\n$/);
  expect(stderr).toContain(cause);
  expect([code, stdout, box.readAll(dir)]).toEqual([2, "", files]);
});

test.each([
  [USE, "known.json: no such file; --update-baseline writes it"],
  [["--baseline", "."], "directory"],
  [["--update-baseline"], "needs --baseline FILE"],
])("%j is exit 2", (args, cause) => {
  expect(cli(project(), args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test("a hook that finds nothing loads no more code for having a baseline", () => {
  const dir = adopted({ "a.ts": OLD, "b.ts": "" });
  const loaded = (...args: string[]) => {
    const XDG_CACHE_HOME = project();
    cli(dir, ["--check", "b.ts", ...args], { env: { XDG_CACHE_HOME } });
    return Object.keys(box.readAll(XDG_CACHE_HOME)).sort();
  };
  expect(loaded(...USE)).toEqual(loaded());
});
