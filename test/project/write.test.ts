import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migratePaths } from "../../src/index.js";
import { BIN, cli, ENV, NEW, OLD, project, read, readAll, writeFiles } from "../support/sandbox.js";

test("a write keeps the mode, the BOM and the line endings, and leaves nothing behind", () => {
  const saved = (text: string) => `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`;
  const dir = project({ "a.ts": saved(OLD) });
  fs.chmodSync(join(dir, "a.ts"), 0o775);
  expect(cli(dir, ["--write"]).code).toBe(0);
  expect(readAll(dir)).toEqual({ "a.ts": saved(NEW) });
  expect(fs.statSync(join(dir, "a.ts")).mode & 0o777).toBe(0o775);
});

test("a named link's target is written, and the link stays one", () => {
  const dir = project({ "real/a.ts": OLD });
  fs.symlinkSync("real/a.ts", join(dir, "link.ts"));
  cli(dir, ["link.ts", "--write"]);
  expect(read(dir, "real/a.ts")).toBe(NEW);
  expect(fs.lstatSync(join(dir, "link.ts")).isSymbolicLink()).toBe(true);
});

test("a read-only file is refused in one line, and the others are written", () => {
  const dir = project({ "a.ts": OLD, "b.ts": OLD });
  fs.chmodSync(join(dir, "a.ts"), 0o444);
  expect(cli(dir, ["--write", "--fail-on", "never"])).toMatchObject({
    code: 2,
    stderr: "adaptive-thinking-codemod: cannot write a.ts: it is read-only\n",
  });
  expect(readAll(dir)).toEqual({ "a.ts": OLD, "b.ts": NEW });
});

test("a file that changed after it was read keeps that change", async () => {
  const cwd = project({ "a.ts": OLD });
  const edited = OLD.replace("9000", "9001");
  const { failedWrites } = await migratePaths(["."], {
    cwd,
    write: true,
    onProgress({ step }) {
      if (step === "Writing") writeFiles(cwd, { "a.ts": edited });
    },
  });
  expect(failedWrites).toEqual([{ file: "a.ts", cause: "it changed after it was read" }]);
  expect(readAll(cwd)).toEqual({ "a.ts": edited });
});

test.each([
  ["--write", 0, NEW],
  ["--check", 1, OLD],
])("a closed pipe changes neither the work nor the exit code of %s", async (flag, code, text) => {
  const dir = project({ "a.ts": OLD });
  const child = spawn(process.execPath, [BIN, flag], { cwd: dir, env: ENV });
  child.stdout.destroy();
  const [complaints, [exitCode]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect(exitCode).toBe(code);
  expect(complaints.join("")).not.toMatch(/EPIPE|cannot/);
  expect(readAll(dir)).toEqual({ "a.ts": text });
});
