/** Generated JavaScript under the compiler, the linter and the formatter that its owners use. */

import fs from "node:fs";
import { join } from "node:path";
import { check } from "prettier";
import { expect, test } from "vitest";
import { adapterText } from "../adapters/javascript.js";
import { VARIANTS } from "../adapters/table.js";
import { project, ROOT, run } from "../support/sandbox.js";

const MODULES = join(ROOT, "test/tools/clients/node_modules");
const SINGLE = [
  ["sdk"],
  ["body"],
  ["converse"],
  ["invoke-model"],
  ["langchain"],
  ["ai-sdk"],
  ["ai-sdk-provider"],
];
const ALL = [
  ...SINGLE.flat(),
  "batches",
  "to-json",
  "langchain-bedrock",
  "ai-sdk-bedrock",
  "ai-sdk-options",
];
const PARTS = [...SINGLE, ["langchain", "langchain-bedrock"], ["ai-sdk", "ai-sdk-bedrock"]];

function adapters(extension, exports = "es") {
  const path = `/adapter${extension}`;
  return Object.fromEntries([
    ...PARTS.map((parts) => [parts.join("+") + extension, adapterText(parts, { path, exports })]),
    ...VARIANTS.map((variant, index) => {
      const more = [{ pin: "4.0.129" }, { pin: "3.0.146" }, { flags: ["max"] }][index];
      return [variant.name + extension, adapterText(ALL, { path, exports, variant, ...more })];
    }),
  ]);
}

const compilerOptions = {
  strict: true,
  noUncheckedIndexedAccess: true,
  noPropertyAccessFromIndexSignature: true,
  exactOptionalPropertyTypes: true,
  noImplicitReturns: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  erasableSyntaxOnly: true,
  noEmit: true,
  skipLibCheck: true,
  module: "preserve",
  target: "es2020",
  types: [],
};

/** Each call compiles without the wrap, and each mistake must still be caught with it. */
const USES = `import Anthropic from "@anthropic-ai/sdk";
import { ConverseCommand, InvokeModelCommand } from "@aws-sdk/client-bedrock-runtime";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatBedrockConverse } from "@langchain/aws";
import { generateText } from "ai-6";
import { anthropic } from "anthropic-3";
import * as a from "./default";

export async function uses(client: Anthropic, model: string) {
  const reply = await a.adapted(client.messages).create({ model, max_tokens: 1, messages: [] });
  const stream = await a.adapted(client.messages).create({ model, max_tokens: 1, messages: [], stream: true });
  // @ts-expect-error The key is misspelt.
  await a.adapted(client.messages).create({ model, max_tokens: 1, messages: [], sistem: "" });
  const options = { model: anthropic(model), prompt: "hi" };
  return [
    reply.content,
    stream.controller,
    await client.messages.create(a.adaptRequest({ model, max_tokens: 1, messages: [{ role: "user", content: "hi" }] })),
    new ConverseCommand(a.adaptConverse({ modelId: model, messages: [{ role: "user", content: [{ text: "hi" }] }] })),
    new InvokeModelCommand(a.adaptInvokeModel({ modelId: model, body: "{}", trace: "ENABLED" })),
    new (a.adaptChat(ChatAnthropic))({ model, thinking: { type: "enabled", budget_tokens: 1024 }, stopSequences: ["."], betas: ["a"], callbacks: [{ handleLLMEnd: (output) => output.generations }] }),
    new (a.adaptChat(ChatAnthropic))(model, { thinking: { type: "disabled" } }),
    new (a.adaptChat(ChatBedrockConverse))({ model, additionalModelRequestFields: { thinking: { type: "enabled" }, anthropic_beta: ["a"] } }),
    await generateText({ model: a.adaptModel(anthropic(model)), prompt: "hi", onStepFinish: (step) => void step.text }),
    await generateText(a.adaptCallOptions(options)),
  ];
}
`;

const ESLINT = `import js from "@eslint/js";
import ts from "typescript-eslint";
export default [
  js.configs.recommended,
  { languageOptions: { globals: { TextDecoder: "readonly", module: "readonly" } } },
  ...[...ts.configs.strictTypeChecked, ...ts.configs.stylisticTypeChecked].map((config) => ({ ...config, files: ["*.ts"] })),
  { files: ["*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
`;

function checked(files, command) {
  const dir = project({
    ...files,
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "eslint.config.mjs": ESLINT,
  });
  fs.symlinkSync(MODULES, join(dir, "node_modules"), "junction");
  const { code, stdout, stderr } = run(dir, [process.execPath, ...command]);
  return { code, output: stdout + stderr };
}

test.for([MODULES, join(ROOT, "node_modules")])(
  "the strictest tsc accepts it, and wraps keep their types: %#",
  (modules) => {
    const result = checked({ ...adapters(".ts"), "uses.ts": USES }, [
      join(modules, "typescript/bin/tsc"),
    ]);
    expect(result).toEqual({ code: 0, output: "" });
  },
);

test("ESLint and typescript-eslint's strict rules accept it", () => {
  const files = { ...adapters(".ts"), ...adapters(".mjs"), ...adapters(".cjs", "commonjs") };
  expect(checked(files, [join(MODULES, "eslint/bin/eslint.js")])).toEqual({ code: 0, output: "" });
});

test.for([
  [{}, ""],
  [{ semi: false, singleQuote: true, tabWidth: 4 }, "if (a) {\n    b('c')\n}\n"],
  [{ useTabs: true, trailingComma: "none" }, "const a = {\n\tb: 1\n};\n"],
])("Prettier accepts it with %j", async ([options, sample]) => {
  for (const filepath of ["/a.ts", "/a.js"]) {
    const text = adapterText(ALL, { path: filepath, sample });
    expect(await check(text, { ...options, filepath })).toBe(true);
  }
});

test("the adapter for the official SDK is about 100 lines", () => {
  expect(adapterText(["sdk"], { path: "/a.ts" }).split("\n").length).toBeLessThan(125);
});
