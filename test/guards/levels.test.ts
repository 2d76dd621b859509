/** The user's own level wins over one derived from the budget, in each kind of edit. */

import { describe, expect, test } from "vitest";
import { migrate } from "../fixtures/cases.js";

const HEAD = "import anthropic\nfrom enum import Enum\n\nclient = anthropic.Anthropic()\n";

function asking(above, model, level, budget) {
  return `${HEAD}
${above}


def ask(model, ${level}):
    return client.messages.create(
        model=${model},
        max_tokens=64000,
        thinking={"type": "enabled", "budget_tokens": ${budget}},
        messages=[],
    )
`;
}

const TABLE = 'BUDGETS = {"low": 1024, "medium": 1500, "high": 2000, "max": 2040}';
const HELPER = `def budget_for(level):
    if level in ("high", "xhigh"):
        return 2000
    if level == "medium":
        return 1500
    return 1024`;
const ENUM = `class Level(Enum):
    LOW = 1
    HIGH = 2


BUDGETS = {Level.LOW: 1024, Level.HIGH: 2000}`;

describe.each([
  ["rewrite", '"claude-opus-5-5"'],
  ["branch", "model"],
])("a %s", (edit, model) => {
  async function effortIn(above, level, budget) {
    const { changed, sites } = await migrate({ "ask.py": asking(above, model, level, budget) });
    expect(sites.map((site) => site.edit)).toEqual([edit]);
    return /"effort": ([^}]+)\}/.exec(changed["ask.py"])[1].replaceAll(/\s+/g, " ").trim();
  }

  test("passes on each level of a table, up to max", async () => {
    expect(await effortIn(TABLE, "level", "BUDGETS[level]")).toMatch(/^(cast\(.*, )?level\)?$/);
  });

  test("keeps a level that is picked from a table", async () => {
    expect(await effortIn(TABLE, "_", 'BUDGETS["high"]')).toBe('"high"');
    expect(await effortIn(TABLE, "_", 'BUDGETS["max"]')).toBe('"max"');
  });

  test("keeps a level that a helper turns into a budget", async () => {
    expect(await effortIn(HELPER, "_", 'budget_for("high")')).toBe('"high"');
  });

  test("keeps a level that is clamped", async () => {
    expect(await effortIn(TABLE, "limit", 'min(BUDGETS["high"], limit)')).toBe('"high"');
  });

  test("keeps a level that is a member of an enum", async () => {
    expect(await effortIn(ENUM, "_", "BUDGETS[Level.HIGH]")).toBe('"high"');
  });
});

describe("the adapter's limits", () => {
  const sending = `from options import thinking
import anthropic


def ask(model, level, limit):
    return anthropic.Anthropic().messages.create(model=model, max_tokens=limit, messages=[], **thinking(level, limit))
`;
  const returning = (above, budget) =>
    `from enum import Enum\n\n${above}\n\n\ndef thinking(level, limit):\n    return {"thinking": {"type": "enabled", "budget_tokens": ${budget}}}\n`;

  test.each([
    [
      "a table",
      'B = {"low": 4000, "medium": 10000, "high": 15000}',
      "B[level]",
      "4000/10000",
      false,
    ],
    [
      "a table with max",
      'B = {"low": 4000, "high": 15000, "max": 30000}',
      "B[level]",
      "4000/9999",
      false,
    ],
    ["a table with no medium", 'B = {"low": 1024, "high": 4096}', "B[level]", "1024/4095", false],
    ["a table keyed by an enum", ENUM, "BUDGETS[level]", "1024/1999", false],
    ["a helper whose low is its last resort", HELPER, "budget_for(level)", "1499/1500", false],
    [
      "levels that are clamped each",
      'def b(level, limit):\n    if level == "low":\n        return min(1024, limit)\n    if level == "high":\n        return min(8192, limit)',
      "b(level, limit)",
      "1024/8191",
      true,
    ],
    [
      "a pair that is unpacked",
      'def pair(level):\n    if level == "low":\n        return 8000, 4000\n    if level == "high":\n        return 16000, 8000\n\n\ndef b(level):\n    limit, budget = pair(level)\n    return budget',
      "b(level)",
      "4000/7999",
      false,
    ],
    [
      "levels that share a budget",
      'B = {"low": 1024, "medium": 4096, "high": 4096}',
      "B[level]",
      "1024/4095",
      true,
    ],
  ])("follow %s", async (_, above, budget, limits, hasNote) => {
    const { changed, notes } = await migrate({
      "ask.py": sending,
      "options.py": returning(above, budget),
      "requirements.txt": "anthropic>=1.0\n",
    });
    expect(/limits=([\d/]+)/.exec(Object.values(changed).join())?.[1]).toBe(limits);
    expect(notes.includes("effort-follows-budget")).toBe(hasNote);
  });
});
