import { expect, test } from "vitest";
import { migrateText } from "../../src/api/text.js";

const PYTHON = `# a comment
import anthropic

anthropic.Anthropic().messages.create(
    model="claude-opus-4-7",
    max_tokens=9000,
    thinking={"type": "enabled", "budget_tokens": 4000},
    messages=[],
)
`;
const SCRIPT = `${"// a comment\n".repeat(300)}import Anthropic from "@anthropic-ai/sdk";

new Anthropic().messages.create({
  model: "claude-opus-4-7",
  max_tokens: 9000,
  thinking: { type: "enabled", budget_tokens: 4000 },
  messages: [],
});
`;

test.each([
  ["a.py", PYTHON],
  ["a.js", SCRIPT],
  ["a.md", `Prose\n\n\`\`\`python\n${PYTHON}\`\`\`\n`],
])("%s with lone CRs gives the result of a clean file", async (file, text) => {
  const clean = await migrateText(text, file, { docs: true });
  const saved = await migrateText(text.replaceAll("\n", "\r"), file, { docs: true });
  expect(clean.after).not.toBe(text);
  expect(saved.after).toBe(clean.after.replaceAll("\n", "\r"));
  expect(saved.findings).toEqual(clean.findings);
});
