import { expect, onTestFinished, test, vi } from "vitest";
import { isCovered, migrateScript, migrateText, UsageError } from "../../src/index.js";
import { prefillUnsupported } from "../../transforms/prefill-unsupported.js";
import * as box from "../support/sandbox.js";

test("text in, result out, with nothing on disk", async () => {
  const cwd = box.project();
  expect(await migrateText(box.OLD_PYTHON, "app/ask.py", { cwd })).toMatchObject({
    file: "app/ask.py",
    before: box.OLD_PYTHON,
    after: box.NEW_PYTHON,
    sites: [{ line: 6, outcome: "migrated", models: ["claude-sonnet-4-6"] }],
  });
  expect(box.readAll(cwd)).toEqual({});
});

test("the text is used instead of the saved file, and imports are read afresh", () => {
  const cwd = box.project({ "ask.ts": "", "ids.ts": 'export const ID = "claude-haiku-4-5";' });
  const text = box.request("ID", box.MANUAL, 'import { ID } from "./ids.js";');
  expect(migrateScript(text, "ask.ts", { cwd }).sites).toMatchObject([{ outcome: "kept" }]);
  box.writeFiles(cwd, { "ids.ts": 'export const ID = "claude-opus-5-5";' });
  expect(migrateScript(text, "ask.ts", { cwd }).sites).toMatchObject([{ outcome: "migrated" }]);
});

test("a text with no site, or over the limit, comes back as it was", async () => {
  expect(await migrateText("let a;", "a.ts")).toMatchObject({ after: "let a;", findings: [] });
  const huge = box.OLD + " ".repeat(11 * 1024 * 1024);
  const { after, findings } = await migrateText(huge, "a.ts");
  expect(findings).toMatchObject([{ rule: "not-analysed" }]);
  expect(after === huge).toBe(true);
});

test("a request whose check fails is not moved", async () => {
  const options = { cwd: box.project(), targetModel: ["claude-haiku-4-5=claude-sonnet-5-6"] };
  const text = box.request('"claude-haiku-4-5"', "undefined");
  expect((await migrateText(text, "a.ts", options)).after).toContain("claude-sonnet-5-6");
  const check = vi.spyOn(prefillUnsupported, "checkRequest").mockImplementation(() => {
    throw new Error("broken");
  });
  onTestFinished(() => check.mockRestore());
  const { after, findings } = await migrateText(text, "a.ts", options);
  expect(after).toBe(text);
  expect(findings.map(({ rule }) => rule)).toContain("not-analysed");
});

test("an unknown model is a UsageError", async () => {
  await expect(migrateText("", "a.ts", { assumeModel: "gpt-5" })).rejects.toThrow(UsageError);
});

test("isCovered follows the options", () => {
  const cwd = box.project();
  expect(isCovered("a.test.ts", { cwd })).toBe(false);
  expect(isCovered("a.test.ts", { cwd, tests: true })).toBe(true);
  expect(isCovered("a.ts", { cwd, exclude: ["a.*"] })).toBe(false);
});
