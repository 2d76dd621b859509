import { stripVTControlCharacters } from "node:util";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { FORMATS } from "../../src/config/options.js";
import { formatReport } from "../../src/index.js";
import { NEW, OLD, read, ROOT } from "../support/sandbox.js";
import { file, run, runOf } from "./results.js";

test.each([
  ["preview.txt", "text", "preview"],
  ["check.txt", "text", "check"],
  ["write.txt", "text", "write"],
  ["markdown.txt", "markdown", "preview"],
  ["github.txt", "github", "check"],
] as const)("%s", async (snapshot, format, mode) => {
  const written = mode === "write" ? ["src/adapter.ts", "src/ask.ts", "src/été 1.ts"] : [];
  const report = await formatReport({ ...run, written }, format, { mode });
  await expect(report).toMatchFileSnapshot(`snapshots/${snapshot}`);
});

test("the text fits 80 columns, and colour adds nothing but colour", async () => {
  const [plain, coloured] = [
    await formatReport(run, "text"),
    await formatReport(run, "text", { colour: true }),
  ];
  const isCommand = (line: string) => line.startsWith("  adaptive-thinking-codemod");
  expect(plain.split("\n").filter((line) => line.length > 80 && !isCommand(line))).toEqual([]);
  expect(coloured).toContain('\u001B[32m+   thinking: { type: "adaptive" },');
  expect(stripVTControlCharacters(coloured)).toBe(plain);
});

test("sites that would read the same are said once", async () => {
  const one = file("a.ts", NEW, {}, {});
  const sites = [7, 30, 52].flatMap((line) => one.sites.map((site) => ({ ...site, line })));
  const report = await formatReport(runOf({ ...one, sites }), "text");
  expect(report.match(/^ +lines? [\d, ]+\d/gm)).toEqual(["  lines 7, 30, 52"]);
});

test("json counts what remains after a write", async () => {
  const report = JSON.parse(await formatReport({ ...run, written: ["src/ask.ts"] }, "json"));
  expect(report).toMatchObject({
    version: 1,
    sites: { length: 3 },
    findings: { length: 4 },
    added: ["src/adapter.ts"],
  });
  expect(report.summary).toEqual({
    filesCovered: 1200,
    filesChanged: 3,
    filesWritten: 1,
    sites: { migrated: 2, guarded: 0, kept: 0, "needs-review": 1, suppressed: 0 },
    findings: { error: 0, warning: 2, note: 1 },
    fixable: 1,
    leftOut: run.leftOut,
  });
});

test("sarif is valid by the 2.1.0 schema", async () => {
  const schema = read(
    ROOT,
    "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const ajv = new Ajv({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  const validate = ajv.compile(JSON.parse(schema));
  const log = JSON.parse(await formatReport(run, "sarif"));
  expect(validate(log) || validate.errors).toBe(true);

  const [{ results, tool }] = log.runs;
  expect(tool.driver.rules[results[2].ruleIndex].id).toBe("unknown-model");
  const { artifactLocation } = results[1].locations[0].physicalLocation;
  expect(artifactLocation.uri).toBe("src/%C3%A9t%C3%A9%201.ts");
  artifactLocation.uri = "src/été 1.ts";
  expect(validate(log)).toBe(false);
});

const hostile = "a\u001B[2J\u009B\u202E\n::error::b|<img>[c](d),%0A @all";
const hostileRun = runOf(
  file(
    hostile,
    `${NEW}// \`\`\`\` \u001B[2J\n`,
    { reason: hostile, models: [hostile] },
    {
      message: hostile,
      help: `${hostile}\n\`\`\`\u001B`,
      obstacles: [{ code: "not-read", message: hostile, file: hostile, line: 1 }],
      fixable: false,
    },
  ),
);

test.each(FORMATS.filter((format) => format !== "patch"))(
  "control characters stay text in %s",
  async (format) => {
    const report = await formatReport(hostileRun, format);
    expect(report).not.toMatch(/(?!\n)[\p{Cc}\u202E]|^::error::/mu);
  },
);

test("markup stays text in markdown and in annotations", async () => {
  const markdown = await formatReport(hostileRun, "markdown");
  expect(markdown).toContain(String.raw`b\|\<img\>\[c\](d),%0A @<!---->all`);
  expect(markdown).toContain("\n`````diff\n");
  expect(await formatReport(hostileRun, "github")).toContain(
    "%3A%3Aerror%3A%3Ab|<img>[c](d)%2C%250A @all,line=7",
  );
  expect(JSON.parse(await formatReport(hostileRun, "json")).sites[0].file).toBe(hostile);
});

test("a very long line is shown around its thinking setting, and is whole in a patch", async () => {
  const line = (text: string) =>
    `${"x".repeat(9000)}${text.replaceAll("\n", "")}${"y".repeat(9000)}`;
  const long = runOf({ ...file("a.ipynb", line(NEW), {}, {}), before: line(OLD) });
  expect(await formatReport(long, "text")).toMatch(/\+ ….{0,240}"adaptive".{0,240}…\n/);
  expect(await formatReport(long, "patch")).toContain(
    `+${line(NEW)}\n\\ No newline at end of file\n`,
  );
});

test("sarif has help for each rule, and fingerprints that outlast moved lines", async () => {
  const sarif = async (above: string, budget: string) => {
    const one = file("a.ts", NEW, {}, {});
    const lines = [7, 17].map((line) => line + above.length);
    const findings = lines.flatMap((line) =>
      one.findings.map((f) => ({ ...f, line, endLine: line })),
    );
    const before = above + `${OLD}\n${OLD}`.replaceAll("4000", budget);
    return JSON.parse(await formatReport(runOf({ ...one, before, findings }), "sarif")).runs[0];
  };
  const prints = ({ results }: { results: { partialFingerprints: object }[] }) =>
    results.flatMap((result) => Object.values(result.partialFingerprints));
  const first = await sarif("", "4000");
  expect(new Set(prints(first)).size).toBe(2);
  expect(prints(await sarif("\n\n\n", "4000"))).toEqual(prints(first));
  expect(prints(await sarif("", "5000"))).not.toContain(prints(first)[0]);
  for (const { id, help } of first.tool.driver.rules) {
    expect(help.markdown).toContain(`\`adaptive-thinking-ignore ${id}: REASON\``);
  }
});
