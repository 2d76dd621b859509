import { expect, test } from "vitest";
import { createCatalogue } from "../../src/models/catalogue.js";
import { notesOfMove } from "../../src/models/notes.js";
import { isApiId } from "../../src/models/platform.js";
import { refusedTool } from "../../src/models/tools.js";

const catalogue = createCatalogue();

function spelt(id: string) {
  const identity = catalogue.identify(id);
  if (identity.kind !== "claude") throw new Error(`${id} is not Claude`);
  return { id, model: identity.model };
}

test.each([
  ["claude-sonnet-4-20250514", true],
  ["claude-3-7-sonnet-latest", true],
  ["anthropic/claude-sonnet-4-5", true],
  ["anthropic:claude-opus-4-1", true],
  ["Model.CLAUDE_SONNET_4_5", true],
  ["Model::BEDROCK_CLAUDE_OPUS_4_5_20251101", false],
  ["us.anthropic.claude-sonnet-4-20250514-v1:0", false],
  ["claude-sonnet-4@20250514", false],
  ["vertex_ai/claude-sonnet-4-5", false],
  ["azure_ai/claude-sonnet-4-5", false],
  ["anthropic/claude-sonnet-4.5", false],
  ["anthropic/claude-sonnet-4", false],
  ["gpt-5", false],
])("%s is an id of Anthropic's own API: %s", (id, expected) => {
  expect(isApiId(id)).toBe(expected);
});

test.each([
  ["claude-haiku-4-5", "computer_20250124", undefined],
  ["claude-opus-4-5", "computer_20250124", "computer_20251124"],
  ["claude-opus-5", "computer_20251124", undefined],
  ["claude-fable-5-1", "computer_20251124", undefined],
  ["claude-fable-5-2", "computer_20251124", "computer_toolset_20260801"],
  ["claude-sonnet-5-5", "computer_20250124", "computer_toolset_20260801"],
  ["us.anthropic.claude-sonnet-5-5", "computer_20250124", "computer_20251124"],
  ["us.anthropic.claude-sonnet-5-5", "computer_20251124", undefined],
  ["claude-3-7-sonnet-latest", "text_editor_20250124", undefined],
  ["claude-opus-4-8", "text_editor_20250124", "text_editor_20250728"],
  ["claude-opus-4-1", "code_execution_20250522", undefined],
  ["claude-opus-6", "code_execution_20250522", "code_execution_20250825"],
  ["claude-opus-5-5", "web_search_20250305", undefined],
])("on %s, %s gives way to %s", (id, type, replacement) => {
  expect(refusedTool(spelt(id).model, type, id)?.replacement).toBe(replacement);
});

test("a move's notes are what the new model has and the old one lacks", () => {
  const notes = (from: string, to: string) => notesOfMove(spelt(from), spelt(to)).join("\n");
  expect(notes("claude-opus-4-5", "claude-opus-5-6")).toMatch(/retention[^]*30% more tokens/);
  expect(notes("claude-opus-4-5", "claude-opus-5-5")).not.toMatch(/retention|refusal/);
  expect(notes("claude-opus-4-8", "claude-opus-5-5")).not.toMatch(/more tokens/);
  expect(notes("claude-opus-4-7", "claude-opus-4-8")).toBe("");
  expect(notes("claude-sonnet-4-6", "claude-sonnet-5-5")).not.toMatch(/Bedrock/);
  expect(notes("us.anthropic.claude-sonnet-4-6", "us.anthropic.claude-sonnet-5-5")).toMatch(
    /Bedrock/,
  );
});
