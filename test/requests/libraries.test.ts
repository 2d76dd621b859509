/** Migrated code through the real AI SDK and LangChain, compared with what the original sent. */

import { expect, test } from "vitest";
import { adaptive, replay } from "../support/replay.js";

const sent = (name: string, model = "") =>
  replay(`libraries/${name}`, process.execPath, { MODEL: model });

const SUMMARIZED = adaptive("medium", "summarized");

test.for([
  ["ai-sdk-output-limit", "", adaptive("high", "summarized")],
  ["ai-sdk-branch", "claude-sonnet-4-6", SUMMARIZED],
  ["langchain-js", "", { ...adaptive("medium"), temperature: undefined }],
  ["langchain-js-branch", "claude-sonnet-4-6", SUMMARIZED],
] as const)("%s %s changes only thinking and effort", async ([name, model, changes]) => {
  const { before, after } = await sent(name, model);
  expect(after.map(({ body }) => body)).toEqual([{ ...before[0].body, ...changes }]);
  expect(after[0].betas ?? "").not.toContain("interleaved");
});

test.for([
  ["ai-sdk-bedrock", "", 7096],
  ["ai-sdk-bedrock-branch", "us.anthropic.claude-opus-4-7", 5000],
] as const)("%s %s keeps the limit that is sent", async ([name, model, maxTokens]) => {
  const { before, after } = await sent(name, model);
  expect(before[0].body.inferenceConfig).toEqual({ maxTokens });
  expect(after.map(({ body }) => body)).toEqual([
    { ...before[0].body, additionalModelRequestFields: SUMMARIZED },
  ]);
});

test.for([
  ["ai-sdk-branch", "claude-haiku-4-5"],
  ["ai-sdk-branch", "kimi-k2-thinking"],
  ["ai-sdk-bedrock-branch", "us.anthropic.claude-haiku-4-5-20251001-v1:0"],
  ["langchain-js-branch", "claude-haiku-4-5"],
] as const)("%s sends %s what it sent before", async ([name, model]) => {
  const { before, after } = await sent(name, model);
  expect(JSON.stringify(before)).toContain("budget_tokens");
  expect(after).toEqual(before);
});
