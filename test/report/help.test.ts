/** The words of real findings: the code that they say to write must settle them. */

import { expect, test } from "vitest";
import { formatReport, migratePaths, migrateText } from "../../src/index.js";
import { createCatalogue } from "../../src/models/catalogue.js";
import { nameModels } from "../../src/models/names.js";
import { seenFrom } from "../../src/report/wording.js";
import { listedPlaces } from "../../src/util/wording.js";
import { project, REJECTED, request } from "../support/sandbox.js";

const MODEL = '"claude-opus-5-5"';

test.each([
  [
    "a.ts",
    REJECTED.replace(/thinking: .*(?=,)/, "HERE"),
    'thinking: { type: "enabled", budget_tokens: 4000 }',
  ],
  [
    "a.ts",
    `import { generateText } from "ai";\nimport { anthropic } from "@ai-sdk/anthropic";\ngenerateText({ model: anthropic(${MODEL}), prompt: "", providerOptions: { anthropic: { HERE } } });`,
    'thinking: { type: "enabled", budgetTokens: 4000 }',
  ],
  [
    "a.py",
    `import anthropic\nanthropic.Anthropic().messages.create(**{"model": ${MODEL}, "max_tokens": 9000, "messages": [], HERE})`,
    '"thinking": {"type": "enabled", "budget_tokens": 4000}',
  ],
  [
    "a.rb",
    `require "anthropic"\nAnthropic::Client.new.messages.create(model: ${MODEL}, max_tokens: 9000, messages: [], HERE)`,
    "thinking: { type: :enabled, budget_tokens: 4000 }",
  ],
  [
    "a.php",
    `<?php\n$body = json_encode(["model" => ${MODEL}, "max_tokens" => 9000, "messages" => [], HERE]);`,
    '"thinking" => ["type" => "enabled", "budget_tokens" => 4000]',
  ],
])("help's code is what the fix writes: %s %#", async (name, frame, manual) => {
  const options = { cwd: project() };
  const { findings, after } = await migrateText(frame.replace("HERE", manual), name, options);
  const code = findings[0]?.help?.split("\n").slice(1).join("\n") ?? "";
  const words = (text: string) => text.match(/\w+/g)?.join(" ");
  expect(words(frame.replace("HERE", code))).toBe(words(after));
  expect((await migrateText(frame.replace("HERE", code), name, options)).findings).toEqual([]);
});

test("help does not tell a request that older models also get to drop its budget", async () => {
  const { findings } = await migrateText(request("process.env.MODEL!"), "a.ts", { cwd: project() });
  expect(findings[0]?.help).toContain("keep the budget up to Claude 4.5");
});

test("an old pin is said once, under both its rules", async () => {
  const manifest = JSON.stringify({ dependencies: { "@anthropic-ai/sdk": "0.39.0" } });
  const cwd = project({ "package.json": manifest, "a.ts": REJECTED });
  const report = await formatReport(await migratePaths(["."], { cwd }), "text");
  expect(report).toContain("[manual-thinking, sdk-too-old]");
  expect(report.match(/npm install/g)).toHaveLength(1);
});

test("a set of models is named in full, and briefly", () => {
  const catalogue = createCatalogue();
  const name = (...ids: string[]) =>
    nameModels(
      ids.map((id) => `claude-${id}`),
      catalogue,
    );
  expect(name("opus-5", "opus-4-6")).toBe("claude-opus-5 and claude-opus-4-6");
  expect(name("opus-5-5", "opus-5", "sonnet-5", "next-9")).toBe(
    "Opus 5/5.5, Sonnet 5, claude-next-9",
  );
});

test("a file is named once in a list of places, and not at all within itself", () => {
  const places = listedPlaces(["a.py:30", "lib/a.py:2", "a.py:4", "a.py:4"]);
  expect(places).toBe("a.py:4, 30 and lib/a.py:2");
  expect(seenFrom("a.py", `(${places})`)).toBe("(lines 4, 30 and lib/a.py:2)");
});
