import { join } from "node:path";
import { expect, test } from "vitest";
import { allCases, migrate } from "../fixtures/cases.js";
import {
  asksWithBudget,
  type Change,
  runMigrated,
  runEverySpelling,
  runGuarded,
  FORMAT,
  type Runner,
  SAME,
  summarized,
} from "../requests/compare.js";
import { project, run, writeFiles } from "../support/sandbox.js";

const DRIVER = `import json, os, runpy, sys

with open("job.json", encoding="utf-8") as file:
    job = json.load(file)
for program in job["programs"]:
    sys.path[0] = os.path.dirname(program)
    names = runpy.run_path(program, run_name="fixture")
    for values in job["calls"]:
        names["ask"](*values)
`;

const python: Runner = async (server, programs, calls) => {
  const dir = project({ "driver.py": DRIVER, "job.json": JSON.stringify({ programs, calls }) });
  await server.run(dir, ["python", "driver.py"]);
};

const [low, medium, high] = [summarized("low"), summarized("medium"), summarized("high")];
const formatted = summarized("medium", FORMAT);

test.for<[string, unknown[], Change[]]>([
  ["rewrite/python-keyword-arguments", ["Why?"], [medium]],
  ["rewrite/python-batch-and-count", ["Why?"], [low, low]],
  [
    "rewrite/python-parse-with-output-format",
    ["Help"],
    [summarized("medium", { format: expect.anything() })],
  ],
  [
    "rewrite/python-beta-headers-go",
    [null],
    [
      { ...medium, beta: undefined },
      { ...medium, beta: "files-api-2025-04-14" },
    ],
  ],
  ["rewrite/python-update-and-merge", [true, false], [medium, low, SAME, low]],
  ["rewrite/python-conditional-with-sentinel", [true, false], [medium, SAME]],
  ["adapter/python-condition-changes-before-call", [true, false], [medium, SAME]],
  ["adapter/python-thinking-turned-off-later", [false, true], [medium, SAME]],
  ["rewrite/python-output-config-in-splat", [null], [summarized("medium", FORMAT)]],
  ["adapter/python-output-config-is-shared", [null], [formatted, SAME]],
  ["adapter/python-output-config-may-be-none", [{ type: "object" }, null], [formatted, medium]],
  ["adapter/python-effort-may-be-set", ["max", null], [summarized("max"), medium]],
  ["rewrite/python-helper-with-model", [null], [high]],
  ["rewrite/python-run-time-budget", [2000, 9000], [low, medium]],
  ["rewrite/python-own-level", ["low", "medium", "high"], [low, medium, high]],
  ["rewrite/python-level-with-fallback", ["low", "high", "plenty"], [low, high, medium]],
])("%s sends the new request", async ([name, values, changes]) => {
  const { sent, wanted } = await runMigrated(python, name, values, changes);
  expect(sent).toEqual(wanted);
});

const edited = allCases().filter(({ expected }) =>
  Object.keys(expected).some((file) => file.endsWith(".py")),
);

const guarded = edited
  .filter(({ name, input }) => /^(branch|adapter)\//.test(name) && asksWithBudget(input))
  .map(({ name }) => name);

test.for(guarded)("%s picks by the model", async (name) => {
  const { sent, wanted } = await runGuarded(python, name);
  expect(sent).toEqual(wanted);
});

test("the generated helper knows every spelling of an id", async () => {
  const { sent, wanted } = await runEverySpelling(python, "adapter/python-temperature");
  expect(sent).toEqual(wanted);
});

test("migrated Python has no unused or undefined name", async () => {
  const dir = project({ "control.py": "import os\n" });
  for (const one of edited)
    writeFiles(join(dir, one.name), (await migrate(one.input, one)).changed);

  const { stdout, stderr } = run(dir, ["python", "-m", "pyflakes", "."]);
  expect(edited.length).toBeGreaterThan(30);
  expect((stdout + stderr).trim().split("\n")).toEqual([
    expect.stringMatching(/control\.py.*imported but unused/),
  ]);
});
