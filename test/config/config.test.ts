import { join } from "node:path";
import { Ajv } from "ajv";
import { format } from "prettier";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { configSchema, descriptions } from "../../src/config/schema.js";
import { loadConfig } from "../../src/index.js";
import { createCatalogue } from "../../src/models/catalogue.js";
import { RULE_NAMES } from "../../src/config/rule-names.js";
import { RULES } from "../../transforms/index.js";
import {
  cli,
  jsonReport,
  NEW,
  OLD,
  project,
  read,
  readAll,
  request,
  ROOT,
} from "../support/sandbox.js";

const FILE = "adaptive-thinking.config.json";
const configured = (config: unknown, files = {}) =>
  project({ [FILE]: JSON.stringify(config), ...files });

test("schema.json is the validator's own schema (update it with vitest -u)", async () => {
  const summaries = Object.fromEntries(RULES.map(({ name, summary }) => [name, summary]));
  const schema = z.toJSONSchema(configSchema(summaries), {
    target: "draft-7",
    metadata: descriptions,
  });
  const text = await format(JSON.stringify(schema), { parser: "json", printWidth: 100 });
  await expect(text).toMatchFileSnapshot(join(ROOT, "schema.json"));
});

test("the manual's example is valid, to the tool and to schema.json", async () => {
  const example = JSON.parse(
    /```json\n(\{\s*"\$schema".*?)```/s.exec(read(ROOT, "docs/command-line.md"))?.[1] ?? "",
  );
  const validate = new Ajv({ validateFormats: false }).compile(
    JSON.parse(read(ROOT, "schema.json")),
  );
  expect([validate(example), validate({ ...example, write: true })]).toEqual([true, false]);
  expect(await loadConfig({ cwd: configured(example) })).toMatchObject({ models: example.models });
});

test("a row may set every field that the map's rows have", async () => {
  for (const { id, family: _f, version: _v, inferred: _i, ...fields } of createCatalogue().models) {
    const models = { copy: { like: id, ...fields } };
    expect(await loadConfig({ cwd: configured({ models }) })).toEqual({ models });
  }
});

test("the nearest config wins, be it a file or a key of package.json", async () => {
  const dir = project({
    [FILE]: '\uFEFF{\r\n"effort": "low"\r\n}',
    "plain/package.json": "{ not even JSON",
    "keyed/package.json": '{ "adaptiveThinking": { "effort": "max" } }',
  });
  expect(await loadConfig({ cwd: join(dir, "plain") })).toEqual({ effort: "low" });
  expect(await loadConfig({ cwd: join(dir, "keyed") })).toEqual({ effort: "max" });
  expect(await loadConfig({ cwd: dir, file: "keyed/package.json" })).toEqual({ effort: "max" });
});

test("a flag wins over the config, and exclusions add up, each from its own folder", () => {
  const files = { "app/a.ts": OLD, "app/b.ts": OLD, "app/old/c.ts": OLD };
  const app = join(configured({ effort: "max", exclude: ["app/old/**"] }, files), "app");
  cli(app, ["--effort", "medium", "--exclude", "b.ts", "--write"]);
  expect(["a.ts", "b.ts", "old/c.ts"].map((name) => read(app, name))).toEqual([NEW, OLD, OLD]);
});

test("severities, thresholds, aliases and display reach the engine", () => {
  const dir = configured(
    {
      display: false,
      rules: { "manual-thinking": "note" },
      effortThresholds: { low: 4000 },
      models: { "team-writer": "claude-opus-5-5" },
    },
    { "a.ts": request('"team-writer"') },
  );
  expect(jsonReport(dir).findings).toMatchObject([{ rule: "manual-thinking", severity: "note" }]);
  cli(dir, ["--write"]);
  expect(read(dir, "a.ts")).toBe(
    NEW.replace("claude-sonnet-4-6", "team-writer").replace("medium", "low"),
  );
});

test.each([
  [{ gaurd: true }, "gaurd: unknown key; the nearest is guard"],
  [{ write: true }, "write: it can only be given as --write"],
  [{ guard: "yes" }, "guard: Invalid input: expected boolean"],
  [{ exclude: ["a", 1] }, "exclude.1: "],
  [
    { rules: { "manual-thinkin": "off" } },
    "rules.manual-thinkin: unknown key; the nearest is manual-thinking",
  ],
  [{ rules: { "manual-thinking": "warn" } }, "rules.manual-thinking: Invalid option"],
  [{ effortThresholds: { low: 50000 } }, "effortThresholds: low (50000)"],
  [{ effortThresholds: { models: { opus: { low: 1 } } } }, "effortThresholds.models: "],
  [{ models: { mine: { like: "claude-opus-5", adaptive: true } } }, "models.mine.adaptive: "],
  [{ models: { mine: "claude" } }, 'models["mine"]: '],
  [{ assumeModel: "claude-opsu-5" }, "assumeModel: "],
  [[], "the config: "],
])("a bad config is exit 2 and names the key: %j", (config, cause) => {
  const { code, stdout, stderr } = cli(configured(config));
  expect(stderr).toContain(`${FILE}: ${cause}`);
  expect([code, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
});

test("a config that names rules does not make an idle hook load them", () => {
  const loadsRules = (text: string) => {
    const XDG_CACHE_HOME = project();
    cli(configured({ rules: {} }, { "a.ts": text }), ["--check", "a.ts"], {
      env: { XDG_CACHE_HOME },
    });
    return Object.keys(readAll(XDG_CACHE_HOME)).some((name) => /analyse|transforms/.test(name));
  };
  expect(["", "const a = { budget_tokens: 2000 };"].map(loadsRules)).toEqual([false, true]);
});

test("a config that is not JSON is named", () => {
  expect(cli(project({ [FILE]: '{\n"guard": true,\n}' }))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/config\.json: .*JSON on line 3\n$/),
  });
});

test("a config knows the name of every rule", () => {
  expect(RULE_NAMES).toEqual(RULES.map(({ name }) => name));
});
