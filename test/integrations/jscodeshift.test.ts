import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  cli,
  NEW,
  OLD,
  OPEN,
  project,
  readAll,
  REJECTED,
  ROOT,
  succeed,
} from "../support/sandbox.js";

function jscodeshift(dir: string, ...args: string[]) {
  const runner = join(ROOT, "node_modules/jscodeshift/bin/jscodeshift.js");
  const transform = join(ROOT, "transforms/jscodeshift.cjs");
  return succeed(dir, [process.execPath, runner, "-t", transform, "--fail-on-error", ".", ...args]);
}

test("the real runner writes what the command line writes, and reports what is left", () => {
  const files = {
    "crlf.ts": `\uFEFF${OLD.replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`,
    "plain.js": OLD,
    "open.ts": OPEN,
    "a.test.ts": OLD,
  };
  const [dir, twin] = [project(files), project(files)];
  expect(jscodeshift(dir)).toContain("open.ts line 7 warning unknown-model: ");
  cli(twin, ["--write", "--no-guard"]);
  expect(readAll(dir)).toEqual(readAll(twin));
  expect(readAll(dir)["plain.js"]).toBe(NEW);
});

test("it takes the command line's flags, over the config's values", () => {
  const config = JSON.stringify({ effort: "max", exclude: ["skip.ts"] });
  const files = {
    "a.ts": REJECTED,
    "open.ts": OPEN,
    "skip.ts": OLD,
    "adaptive-thinking.config.json": config,
  };
  const flags = ["--assume-model=claude-opus-5", "--effort=low"];
  const [dir, twin] = [project(files), project(files)];
  jscodeshift(dir, ...flags, "--display=false");
  cli(twin, ["--write", ...flags, "--no-display"]);
  expect(readAll(dir)).toEqual(readAll(twin));
  expect(readAll(dir)["open.ts"]).toContain('effort: "low"');
});

test("a file that is not UTF-8 is reported and left whole", () => {
  const bytes = Buffer.from(`// café\n${OLD}`, "latin1");
  const dir = project({ "a.ts": bytes });
  expect(jscodeshift(dir)).toContain("not UTF-8");
  expect(fs.readFileSync(join(dir, "a.ts"))).toEqual(bytes);
});
