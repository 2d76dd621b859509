import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";
import { afterEach, expect, test, vi } from "vitest";
import { allCases } from "../fixtures/cases.js";
import {
  adaptive,
  asksWithBudget,
  type Change,
  runMigrated,
  runEverySpelling,
  runGuarded,
  FORMAT,
  type Runner,
  SAME,
  summarized,
} from "./compare.js";

const node: Runner = async (server, programs, calls) => {
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
  // The SDK warns of the very requests that are being replaced.
  vi.spyOn(console, "warn").mockReturnValue();
  for (const program of programs) {
    const options = { bundle: true, packages: "external", format: "cjs", write: false } as const;
    const [{ text: code }] = buildSync({ ...options, entryPoints: [program] }).outputFiles;
    const module = { exports: {} as { ask: (...values: unknown[]) => unknown } };
    compileFunction(code, ["module", "require"])(module, createRequire(import.meta.url));
    for (const values of calls) await module.exports.ask(...values);
  }
};

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const [low, medium, high] = [summarized("low"), summarized("medium"), summarized("high")];
const TRIAGE = {
  format: {
    type: "json_schema",
    schema: { type: "object", properties: { urgent: { type: "boolean" } } },
  },
};
const withFiles = { ...medium, beta: "files-api-2025-04-14" };

test.for<[string, unknown[], Change[]]>([
  ["rewrite/typescript-stream-on-deprecated-model", ["Why?"], [adaptive("low")]],
  ["rewrite/typescript-parse-merges-output-config", ["Help"], [summarized("medium", TRIAGE)]],
  ["rewrite/typescript-count-tokens-and-batch", ["Why?"], [high, high, SAME]],
  ["rewrite/typescript-beta-headers-go", ["Why?"], [withFiles, withFiles]],
  ["rewrite/typescript-later-assignment-with-cast", [true, false], [medium, SAME]],
  [
    "rewrite/typescript-spread-and-ternary",
    [true, false],
    [medium, medium, medium, SAME, SAME, SAME],
  ],
  [
    "adapter/typescript-output-config-written-later",
    [true, false],
    [summarized("medium", FORMAT), medium],
  ],
  ["adapter/typescript-output-config-from-spread", [null], [summarized("medium", FORMAT), SAME]],
  [
    "rewrite/typescript-run-time-budget",
    [0, 2048, 2049, 9999, 10000],
    [SAME, low, medium, medium, high],
  ],
  ["rewrite/typescript-own-level", ["low", "medium", "high"], [low, medium, high]],
  ["rewrite/typescript-level-that-is-no-effort", ["minimal", "high", "ultra"], [low, high, high]],
  [
    "rewrite/typescript-switch-on-model",
    ["claude-opus-5", "claude-haiku-4-5", "x"],
    [medium, SAME, SAME],
  ],
  [
    "rewrite/typescript-table-keyed-by-model",
    ["claude-opus-4-6", "claude-haiku-4-5", "claude-opus-5"],
    [adaptive("medium"), SAME, SAME],
  ],
  ["moves/typescript-constant", [null], [{ ...medium, model: "claude-opus-5-6" }]],
  [
    "rewrite/javascript-raw-fetch",
    [null],
    [{ ...medium, temperature: undefined, top_p: undefined, beta: undefined }],
  ],
  [
    "adapter/javascript-temperature-from-shared-spread",
    [null],
    [{ ...medium, temperature: undefined }],
  ],
  ["adapter/javascript-thinking-deleted-later", [false, true], [medium, SAME]],
  ["rewrite/javascript-object-assign", [true, false], [medium, SAME]],
  ["rewrite/javascript-no-semicolons", [true, false], [medium, SAME]],
])("%s sends the new request", async ([name, values, changes]) => {
  const { sent, wanted } = await runMigrated(node, name, values, changes);
  expect(sent).toEqual(wanted);
});

const guarded = allCases()
  .filter(
    ({ name, input }) => /^(branch|adapter)\/(type|java)script/.test(name) && asksWithBudget(input),
  )
  .map(({ name }) => name);

test.for(guarded)("%s picks by the model", async (name) => {
  const { sent, wanted } = await runGuarded(node, name);
  expect(sent).toEqual(wanted);
});

test("the generated helper knows every spelling of an id", async () => {
  const { sent, wanted } = await runEverySpelling(node, "adapter/typescript-temperature");
  expect(sent).toEqual(wanted);
});
