import { expect, test } from "vitest";
import { createCatalogue } from "../../src/models/catalogue.js";
import { checkModelId, InvalidModel, parseTargets, retarget } from "../../src/models/target.js";

const catalogue = createCatalogue({ blue: "claude-opus-4-5", green: "claude-opus-5-6" });
const move = (id: string, specs: string) =>
  retarget(id, parseTargets(specs.split(" "), catalogue), catalogue);

test.each([
  ["claude-opus-4-5-20251101", "claude-opus-5-5"],
  ["claude-3-7-sonnet-latest", "claude-opus-5-5"],
  ["claude-sonnet-4-5[1m]", "claude-opus-5-5[1m]"],
  ["us.anthropic.claude-opus-4-5-20251101-v1:0", "us.anthropic.claude-opus-5-5"],
  ["bedrock/invoke/eu.anthropic.claude-opus-4-6-v1", "bedrock/invoke/eu.anthropic.claude-opus-5-5"],
  [
    "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-6-v1",
    "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-5-5",
  ],
  ["claude-3-5-sonnet-v2@20241022", "claude-opus-5-5"],
  ["vertex_ai/claude-opus-4-5@20251101", "vertex_ai/claude-opus-5-5"],
  ["anthropic/claude-haiku-4.5", "anthropic/claude-opus-5.5"],
  ["anthropic/claude-sonnet-4", "anthropic/claude-opus-5.5"],
  ["anthropic/claude-sonnet-4-20250514", "anthropic/claude-opus-5-5"],
  ["anthropic/claude-opus-4-5", "anthropic/claude-opus-5-5"],
  ["openrouter/anthropic/claude-opus-5", "openrouter/anthropic/claude-opus-5.5"],
  ["anthropic:claude-opus-4-1", "anthropic:claude-opus-5-5"],
  ["anthropic.ModelClaudeOpus4_5", "claude-opus-5-5"],
  ["anthropic.claude-opus-4-7", "anthropic.claude-opus-5-5"],
  ["Model::VERTEX_CLAUDE_OPUS_4_5_20251101", "claude-opus-5-5"],
])("%s becomes %s", (old, id) => {
  expect(move(old, "claude-opus-5-5")).toEqual({ id });
});

test.each([
  ["claude-opus-4-5", "latest", "claude-opus-5-6"],
  ["anthropic/claude-haiku-4.5", "latest", "anthropic/claude-haiku-5.5"],
  ["global.anthropic.claude-opus-4-6-v1", "latest", "global.anthropic.claude-opus-5-6"],
  ["us.anthropic.claude-opus-4-6-v1", "latest", "us.anthropic.claude-opus-5-6"],
  ["claude-opus-4-5@20251101", "latest claude-opus-4-5=claude-opus-4-8", "claude-opus-4-8"],
  ["claude-opus-5", "claude-opus-5=claude-opus-4-6", "claude-opus-4-6"],
  ["claude-opus-4@20250514", "claude-opus-4-5", "claude-opus-4-5@20251101"],
  ["claude-opus-4-5", "claude-opus-6", "claude-opus-6"],
  ["blue", "blue=green", "green"],
  [
    "us.anthropic.claude-opus-4-7",
    "us.anthropic.claude-opus-4-7=global.anthropic.claude-opus-5-6",
    "global.anthropic.claude-opus-5-6",
  ],
])("%s with %s becomes %s", (old, specs, id) => {
  expect(move(old, specs)).toEqual({ id });
});

test.each([
  ["claude-opus-5", "claude-opus-4-7"],
  ["claude-opus-5-6", "latest"],
  ["claude-opus-6", "latest"],
  ["claude-saga-10-1", "latest"],
  ["claude-sonnet-latest", "claude-sonnet-5"],
  ["claude-haiku-4-5", "claude-opus-4-5=claude-opus-5-6"],
  ["glm-5", "latest"],
  ["sonnet", "latest"],
])("%s stays with %s", (old, specs) => {
  expect(move(old, specs)).toBeUndefined();
});

test.each([
  ["eu.anthropic.claude-opus-4-6-v1", "latest", /profile \(global\., us\.\)/],
  ["apac.anthropic.claude-sonnet-4-20250514-v1:0", "claude-sonnet-4-6", /=global\.anthropic/],
  ["anthropic.claude-3-haiku-20240307-v1:0", "claude-haiku-5-5", /only through a profile/],
  ["Model::BEDROCK_CLAUDE_OPUS_4_5_20251101", "claude-opus-5-5", /only through a profile/],
  ["claude-opus-4-5@20251101", "claude-mythos-5-2", /Vertex/],
  ["anthropic.claude-opus-4-7", "claude-opus-6", /Bedrock/],
  ["databricks/databricks-claude-opus-4-5", "latest", /databricks/],
  ["anthropic/claude-opus-4.6-fast", "latest", /-fast/],
  ["anthropic/claude-opus-5", "latest", /LiteLLM/],
  ["blue", "latest", /blue/],
  ["claude-2.1", "latest", /successor/],
])("%s with %s is refused", (old, specs, reason) => {
  expect(move(old, specs)).toEqual({ refused: expect.stringMatching(reason) });
});

test.each([
  ["claude-opsu-5-6", "claude-opus-5-6"],
  ["claude-opus-56", "claude-opus-5-6"],
  ["claude-opus-5-66", "claude-opus-5-6"],
  ["claude-opus-5-6x", "claude-opus-5-6"],
  ["claude-sonet-4-6", "claude-sonnet-4-6"],
  ["claude-sonnet-4-7", "claude-sonnet-4-6"],
  ["haiku", "claude-haiku-5-5"],
  ["gpt-5", "claude-"],
  ["", "claude-"],
])("%j is invalid, and near %s", (id, nearest) => {
  expect(() => checkModelId(id, catalogue)).toThrow(`the nearest is ${nearest}`);
  expect(() => parseTargets([`claude-opus-4-5=${id}`], catalogue)).toThrow(InvalidModel);
});

test.each(["blue", "claude-saga-10-1", "us.anthropic.claude-opus-4-6-v1", "claude-sonnet-latest"])(
  "%s is valid",
  (id) => expect(() => checkModelId(id, catalogue)).not.toThrow(),
);

test("two targets for the same requests are invalid", () => {
  expect(() => parseTargets(["latest", "claude-opus-5"], catalogue)).toThrow(/cannot both/);
});
