import { expect, test } from "vitest";
import { mentionsClaudeId, mentionsManualThinking, passesGate } from "../../src/project/gate.js";
import { isCandidate } from "../../src/project/select.js";

test.each([
  'thinking={"type": "enabled", "budget_tokens": n}',
  "reasoningConfig: { type: mode, budgetTokens: n }",
  "new ThinkingConfigEnabled { BudgetTokens = n }",
  "anthropic.ThinkingConfigParamOfEnabled(n)",
  "anthropic.BetaThinkingConfigParamOfEnabled(n)",
  "anthropic.ThinkingConfigParamUnion{OfEnabled: on}",
  "ThinkingConfigParam.ofEnabled(config)",
  "ThinkingConfigEnabled.of(n)",
  "builder.enabledThinking(n)",
  'ant messages create --thinking "$SETTING"',
  "anthropic: { thinking: { type: 'enabled' } }",
  "const ON = 'enabled';\nsend({ thinking: { type: ON } })",
  'args["thinking"] = {"type": "enabled"}',
  String.raw`curl -d "{\"thinking\": {\"type\": \"enabled\"}}"`,
  "thinking:\n  type: enabled\n",
  "thinking: {type: :enabled}",
  "'thinking' => ['type' => 'enabled']",
])("manual thinking passes: %s", (text) => {
  expect([passesGate(text), mentionsManualThinking(text)]).toEqual([true, true]);
});

test.each([
  'thinking: { type: "adaptive" }',
  'export const MODE = { type: "adaptive" };',
  'thinking={"type": "disabled"}',
  "thinking: { type: quick ? `between_tools` : mode }",
  "thinking:\n  type: disabled\n",
  "anthropic.ThinkingConfigParamUnion{OfAdaptive: &on}",
  "anthropic.ThinkingConfigParamUnion{OfDisabled: &off}",
  "new BetaThinkingConfigAdaptive()",
  "ThinkingConfigParam.ofDisabled(off)",
  "// adaptive-thinking-ignore",
  "# adaptive-thinking-model: claude-opus-5",
])("what only the lint rules look at passes, and is not manual: %s", (text) => {
  expect([passesGate(text), mentionsManualThinking(text)]).toEqual([true, false]);
});

test.each([
  'if (block.type === "thinking") show(block.thinking);',
  "<button disabled={thinking}>Send</button>",
  "const budget = 100; const tokens = [];",
  'const feature = { state: "enabled" };',
  '"devDependencies": { "adaptive-thinking-codemod": "1" }',
  "an adaptive layout, for wishful thinking",
  'from config import ANTHROPIC_KEY\nHELP = "Any proxy will do, such as LiteLLM."',
  '/**\n * Pass `thinking: { type: "disabled" }` to turn it off.\n */',
])("a lookalike stops: %s", (text) => {
  expect(passesGate(text)).toBe(false);
});

test("JSON passes for a setting, and not for its words alone", () => {
  expect(isCandidate("body.json", '{"thinking": {"type": "enabled"}}', {})).toBe(true);
  expect(isCandidate("tokens.json", '{"thinking": 3241, "enabled": 9124}', {})).toBe(false);
});

test("a Claude id is found in any spelling, and the bare name is not one", () => {
  const ids = [
    "claude-opus-5",
    "us.anthropic.claude-3-7-sonnet",
    "CLAUDE_OPUS_4_7",
    "claude-sonnet-latest",
    "claude-mythos-preview",
  ];
  expect(ids.filter((id) => !mentionsClaudeId(id))).toEqual([]);
  expect(mentionsClaudeId("// Asks Claude 3 questions, as claude-code does")).toBe(false);
});
