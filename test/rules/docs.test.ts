import { expect, test } from "vitest";
import { REASONS } from "../../src/reasons.js";
import { RULES } from "../../transforms/index.js";
import { migrate } from "../fixtures/cases.js";
import { read, ROOT } from "../support/sandbox.js";

const [summary = "", ...sections] = read(ROOT, "docs/rules.md").split(/^## /m);
const titleOf = (section: string) => /^\S+/.exec(section)?.[0];
const fence = (section: string, language: string) =>
  section.split(new RegExp(`^\`\`\`${language}\r?\n`, "m"))[1]?.split("```")[0];

test("the page has a row and a section for each rule, in order", () => {
  const rows = [...summary.matchAll(/^\| \[`(.+)`\]\(#\1\) +\| (\w+) +\| (\w+)/gm)];
  expect(rows.map(([, name, severity, fixed]) => [name, severity, fixed !== "no"])).toEqual(
    RULES.map(({ name, severity, fix }) => [name, severity, fix !== undefined]),
  );
  expect(sections.map(titleOf)).toEqual(RULES.map(({ name }) => name));
});

test.for(RULES)("the example of $name raises it", async ({ name, severity, fix }) => {
  const section = sections.find((one) => titleOf(one) === name)!;
  const files = { "ask.js": fence(section, "js"), "package.json": fence(section, "json") ?? "{}" };
  const move = /--target-model\s(claude[\w=-]+)/.exec(section)?.[1];
  const { findings } = await migrate(files, { options: move ? { targetModel: [move] } : {} });
  expect(findings).toContainEqual(expect.objectContaining({ rule: name, severity }));
  expect(section).toMatch(/^\*\*Fix\.\*\* /m);
  expect(section.includes("**Fix.** None.")).toBe(fix === undefined);
});

test("the manual gives each reason code its meaning", () => {
  const [, table = ""] = read(ROOT, "docs/reports.md").split("## Reason codes");
  const rows = [...table.matchAll(/^\| `(.+)` +\| (.+?) +\|/gm)];
  expect(Object.fromEntries(rows.map(([, code, meaning]) => [code, meaning]))).toEqual(REASONS);
});
