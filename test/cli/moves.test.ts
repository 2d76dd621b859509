import { expect, test } from "vitest";
import { migrateText } from "../../src/index.js";
import { cli, jsonReport, project, readAll } from "../support/sandbox.js";

const MOVE = ["--target-model", "claude-opus-4-5=claude-opus-5-5"];
const sending = (keys: string) => `import Anthropic from "@anthropic-ai/sdk";
import { MODEL } from "./model.js";

export const ask = () =>
  new Anthropic().messages.create({
    model: MODEL,
    max_tokens: 2000,
    ${keys},
    messages: [],
  });
`;
const APP = {
  "model.ts": 'export const MODEL = "claude-opus-4-5";\n',
  "ask.ts": sending("temperature: 0.2"),
  "prices.ts":
    'export const PRICES = {\n  "claude-opus-4-5-20251101": 25,\n  "claude-haiku-4-5": 5,\n};\n',
  "test/ask.test.ts": 'import { ask } from "../ask.js";\nexpect(sent.temperature).toBe(0.2);\n',
};
const FORCED = { ...APP, "tag.ts": sending('tool_choice: { type: "any" }') };

test("the report gives what moves and what is left, by the lines on disk", () => {
  const { move, findings } = jsonReport(project(APP), MOVE);
  expect(move).toMatchObject({
    ids: [{ file: "model.ts", line: 1, to: "claude-opus-5-5", blocked: false }],
    keptQuiet: [{ file: "ask.ts", line: 5 }],
    oldIdRemains: [{ file: "prices.ts", line: 2 }],
    tests: [{ file: "test/ask.test.ts", line: 2 }],
  });
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "sampling-unsupported", file: "ask.ts", line: 8, column: 5 }),
  );
});

test("each note of a move is said once", () => {
  const { stdout } = cli(project({ ...APP, "other.ts": sending('system: "a"') }), MOVE);
  expect(stdout.match(/30% more/g)).toHaveLength(1);
  expect(stdout).toContain("To move: claude-opus-4-5 to claude-opus-5-5, in 1 place.");
});

test("a move from a model that drops earlier thinking says that it is now billed", () => {
  const dir = project({ ...APP, "model.ts": 'export const MODEL = "claude-haiku-4-5";\n' });
  const { notes } = jsonReport(dir, ["--target-model", "claude-haiku-4-5=claude-haiku-5-5"]);
  expect(notes.join()).toContain("billed as input");
});

test("a pending move fails --check, and a written one passes it", () => {
  const dir = project(APP);
  expect(cli(dir, [...MOVE, "--check"]).code).toBe(1);
  expect(cli(dir, [...MOVE, "--write"]).code).toBe(0);
  expect(cli(dir, [...MOVE, "--check"]).code).toBe(0);
});

test("a blocked move writes none of its requests, and exits with 1", () => {
  const dir = project(FORCED);
  const before = readAll(dir);
  const { code, stdout } = cli(dir, [...MOVE, "--write", "--fail-on", "error"]);
  expect([code, readAll(dir)]).toEqual([1, before]);
  expect(stdout).toMatch(/tag\.ts:8[^]*forced-tool-unsupported/);
});

test.each(["model.ts", "ask.ts"])("a run on %s alone leaves the move to its folder", (file) => {
  const dir = project(APP);
  const before = readAll(dir);
  const { findings } = jsonReport(dir, [file, ...MOVE, "--write"]);
  expect(readAll(dir)).toEqual(before);
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "target-model", fixableIn: "." }),
  );
});

test("a text that is not on disk moves", async () => {
  const text = APP["ask.ts"].replace(/import \{ MODEL.*/, 'const MODEL = "claude-opus-4-5";');
  const options = { cwd: project(), targetModel: MOVE.slice(1) };
  const { before, after } = await migrateText(text, "ask.ts", options);
  expect(before).toBe(text);
  expect(after).toContain('const MODEL = "claude-opus-5-5";');
  expect(after).not.toContain("temperature");
});
