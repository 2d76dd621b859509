/** Migrated code through the real curl and boto3, compared with what the original sent. */

import { expect, test } from "vitest";
import { adaptive, replay } from "../support/replay.js";

const FORMAT = { type: "json_schema", schema: { type: "object" } };

test.for([
  ["single-quoted-with-beta-header", { ...adaptive("high", "summarized"), temperature: undefined }],
  ["escaped-with-variables", adaptive("medium"), "files-api-2025-04-14"],
  [
    "heredoc-on-standard-input",
    { ...adaptive("low"), output_config: { format: FORMAT, effort: "low" } },
  ],
  ["body-in-a-variable", { ...adaptive("medium", "summarized"), model: "claude-sonnet-5-5" }],
  ["spliced-quotes", adaptive("medium")],
  ["loop-over-new-models", adaptive("medium")],
] as const)("curl: %s", async ([name, changes, betas]) => {
  const { before, after } = await replay(
    `${name.startsWith("body") ? "moves" : "rewrite"}/shell-${name}`,
    "bash",
  );
  expect(after).toEqual(
    before.map(({ path, body }) => ({ path, betas, body: { ...body, ...changes } })),
  );
});

test("boto3: InvokeModel and Converse", async () => {
  const { before, after } = await replay("libraries/boto3-invoke-and-converse", "python3");
  const [invoke, converse] = before.map(({ body }) => body);
  expect(after.map(({ body }) => body)).toEqual([
    { ...invoke, ...adaptive("high", "summarized"), anthropic_beta: undefined },
    {
      ...converse,
      inferenceConfig: { maxTokens: 8000 },
      additionalModelRequestFields: adaptive("low", "summarized"),
    },
  ]);
});

const guarded = (model: string) => replay("libraries/boto3-adapter", "python3", { MODEL: model });

test("boto3: a guard sends a new model adaptive thinking and no temperature", async () => {
  const { before, after } = await guarded("global.anthropic.claude-opus-5-5");
  expect(after.map(({ body }) => body)).toEqual([
    {
      ...before[0].body,
      inferenceConfig: { maxTokens: 8000 },
      additionalModelRequestFields: adaptive("medium", "summarized"),
    },
  ]);
});

test.for([
  "us.anthropic.claude-opus-4-20250514-v1:0",
  "arn:aws:bedrock:us-east-1:111122223333:application-inference-profile/k3x9",
])("boto3: a guard sends %s what it sent before", async (model) => {
  const { before, after } = await guarded(model);
  expect(after).toEqual(before);
});
