import { expect, test } from "vitest";
import { jsonReport, project, request } from "../support/sandbox.js";

const ASK = `import Anthropic from "@anthropic-ai/sdk";
export const ask = (model: string) =>
  new Anthropic().messages.create({ model, max_tokens: 2000, temperature: 0.2, messages: [] });
`;
const importing = (model: string) =>
  request(model, undefined, 'import { MODEL } from "./named.js";');

const filesWithErrors = (files: Record<string, string>) =>
  jsonReport(project(files), ["named.ts"])
    .findings.filter(({ severity }) => severity === "error")
    .map(({ file }) => file);

test.each([
  ["a constant", 'export const MODEL = "claude-opus-5-5";'],
  [
    "a library's default",
    'import { env } from "envy";\nexport const MODEL = env("M", "claude-opus-5-5");',
  ],
])("a named file answers for the requests that take %s from it", (_, text) => {
  expect(filesWithErrors({ "named.ts": text, "send.ts": importing("MODEL") })).toEqual(["send.ts"]);
});

test("a named file answers for the requests that it passes an id to", () => {
  const caller = 'import { ask } from "./ask.js";\nawait ask("claude-opus-5-5");\n';
  expect(filesWithErrors({ "named.ts": caller, "ask.ts": ASK })).toEqual(["ask.ts"]);
});

test("a named file does not answer for a request with a model of its own", () => {
  const files = {
    "named.ts": 'export const MODEL = "claude-opus-5-5";',
    "send.ts": importing('"claude-opus-5-5"'),
  };
  expect(filesWithErrors(files)).toEqual([]);
});
