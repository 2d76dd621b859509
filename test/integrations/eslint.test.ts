import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import {
  cli,
  MANUAL,
  NEW,
  OLD,
  project,
  read,
  readAll,
  request,
  ROOT,
  run,
} from "../support/sandbox.js";

const OPEN = request("process.env.MODEL");

function eslint(files: Record<string, string>, args: string[] = [], extra = {}) {
  const plugin = pathToFileURL(join(ROOT, "dist/eslint.js")).href;
  const dir = project({
    ...files,
    "eslint.config.mjs": `import plugin from "${plugin}";
      export default [plugin.configs.recommended, ${JSON.stringify(extra)}];`,
  });
  const bin = join(ROOT, "node_modules/eslint/bin/eslint.js");
  const { stdout, stderr } = run(dir, [process.execPath, bin, "--format", "json", ...args]);
  expect(stderr).toBe("");
  const messages = JSON.parse(stdout).flatMap((result: { messages: unknown[] }) => result.messages);
  return { dir, messages };
}

test("findings show at their place, under their own rule", () => {
  expect(
    eslint({ "a.js": OLD, "b.js": OPEN, "c.js": NEW, "d.test.js": OLD }).messages,
  ).toMatchObject([
    { ruleId: "adaptive-thinking/manual-thinking", line: 7, column: 3, fix: expect.anything() },
    { ruleId: "adaptive-thinking/unknown-model", line: 7, severity: 1 },
  ]);
});

test("a message names settings, never flags", () => {
  const [{ message }] = eslint({ "a.js": OPEN }).messages;
  expect(message).toContain(
    'guard: true or assumeModel: "MODEL_ID" in settings["adaptive-thinking"]',
  );
  expect(message).not.toMatch(/--(?!write)\w|\n/);
});

test("a finding in the config's baseline is not reported", () => {
  const config = { "adaptive-thinking.config.json": '{ "baseline": "known.json" }' };
  const dir = project({ ...config, "a.js": OLD });
  cli(dir, ["--update-baseline"]);
  const { messages } = eslint({ ...readAll(dir), "a.js": `\n${OLD}`, "b.js": OLD });
  expect(messages).toMatchObject([{ line: 7 }]);
});

test("--fix writes the migration, with the BOM and line endings as they were", () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const { dir, messages } = eslint({ "a.js": saved(OLD) }, ["--fix"]);
  expect([read(dir, "a.js"), messages]).toEqual([saved(NEW), []]);
});

test("the config file and ESLint's settings both apply", () => {
  const files = { "a.js": OPEN, "adaptive-thinking.config.json": '{ "effort": "low" }' };
  const settings = { "adaptive-thinking": { assumeModel: "claude-sonnet-4-6" } };
  const { dir } = eslint(files, ["--fix"], { settings });
  expect(read(dir, "a.js")).toContain('output_config: { effort: "low" }');
});

test("a fix leaves alone what ESLint was told to skip", () => {
  const call = (thinking: string) =>
    `client.messages.create({ model: "claude-opus-4-6", thinking: ${thinking} });\n`;
  const disabled = `${OLD}// eslint-disable-next-line adaptive-thinking/manual-thinking\n${call(MANUAL)}`;
  const commented = eslint({ "a.js": disabled }, ["--fix"]);
  expect([read(commented.dir, "a.js"), commented.messages.length]).toEqual([disabled, 1]);

  const rules = { "adaptive-thinking/manual-thinking": "off" };
  const { dir } = eslint({ "a.js": OLD + call('{ type: "adaptive", effort: "low" }') }, ["--fix"], {
    rules,
  });
  expect(read(dir, "a.js")).toBe(
    OLD + call('{ type: "adaptive" }, output_config: { effort: "low" }'),
  );
});
