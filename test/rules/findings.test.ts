/** Each rule's findings and near misses. The fixes are shown by the cases in fixtures/rules. */

import { describe, expect, test } from "vitest";
import { migrateText, type Options } from "../../src/index.js";
import { migrate } from "../fixtures/cases.js";
import { project } from "../support/sandbox.js";

const budget = (tokens: number) => `thinking: { type: "enabled", budget_tokens: ${tokens} }`;
const MANUAL = budget(4000);
const ADAPTIVE = 'thinking: { type: "adaptive" }';
const DISABLED = 'thinking: { type: "disabled" }';
const BETWEEN = 'thinking: { type: "between_tools" }';
const effort = (level: string) => `output_config: { effort: "${level}" }`;
const choice = (type: string) => `tool_choice: { type: "${type}" }`;
const turns = (...roles: string[]) =>
  `messages: [${roles.map((role) => `{ role: "${role}", content: "{" }`).join(", ")}]`;
const INTERLEAVED = 'betas: ["interleaved-thinking-2025-05-14"]';
const either = (test: string) =>
  `thinking: ${test} ? { type: "adaptive" } : { type: "enabled", budget_tokens: 4000 }`;

/** A model such as `opus-5` is a Claude id; any other is code. The keys start on line 5. */
const source = (
  model: string,
  keys: string,
  then = "",
) => `import Anthropic from "@anthropic-ai/sdk";
export async function ask(model, flag, more) {
  const reply = await new Anthropic().beta.messages.create({
    model: ${/^[a-z]+-\d/.test(model) ? `"claude-${model}"` : model},
    ${keys},
  });
  ${then}
}
`;

async function findings(rule: string, text: string, options: Options = {}) {
  const result = await migrateText(text, "ask.js", { ...options, cwd: project() });
  return result.findings.filter((finding) => finding.rule === rule);
}

/** The verdict is a severity, with `fixable` where it is, or `none` for a near miss. */
type Row = [verdict: string, model: string, keys: string, then?: string];

// prettier-ignore
const ROWS: Record<string, Row[]> = {
  "manual-thinking": [
    ["error fixable", "opus-4-7", MANUAL],
    ["warning fixable", "sonnet-4-6", MANUAL],
    ["error", 'model ?? "claude-opus-5"', MANUAL],
    ["error", 'flag ? "claude-opus-5" : "claude-haiku-4-5"', MANUAL],
    ["none", "haiku-4-5", MANUAL],
    ["none", '"glm-5"', MANUAL],
    ["none", "model", MANUAL],
  ],
  "unknown-model": [
    ["warning", "model", MANUAL],
    ["warning", 'model ?? "claude-haiku-4-5"', MANUAL],
    ["none", 'model ?? "claude-opus-5"', MANUAL],
    ["warning", "model", either("flag")],
    ["none", "model", ADAPTIVE],
  ],
  "stale-guard": [
    ["error", "model", either('model === "claude-opus-4-7"')],
    ["error", "model", either('["claude-opus-5"].includes(model)')],
    ["error", "model", either('model.startsWith("claude-opus")')],
    ["error", "model", either("/-4-[6-9]/.test(model)")],
    ["none", "model", either('model !== "claude-haiku-4-5"')],
    ["none", "model", either('!["claude-haiku-4-5", "claude-opus-4-6"].includes(model)')],
    ["none", "model", either('!model.startsWith("claude-3")')],
    ["none", "model", either('!model.includes("-4-5")')],
    ["none", "model", either("!/claude-3|-4-[0-5]/.test(model)")],
    ["none", "model", either("more.supports(model)")],
  ],
  "adaptive-unsupported": [
    ["error", "haiku-4-5", ADAPTIVE],
    ["error", "opus-4-20250514", ADAPTIVE],
    ["error", 'flag ? "claude-opus-5" : "claude-haiku-4-5"', ADAPTIVE],
    ["none", "haiku-5-5", ADAPTIVE],
    ["none", "model", ADAPTIVE],
    ["none", '"glm-4.5"', ADAPTIVE],
    ["none", 'flag ? "claude-opus-5" : "claude-haiku-4-5"', `...(flag && { ${ADAPTIVE} })`],
  ],
  "malformed-thinking": [
    ["error fixable", "opus-5", 'thinking: { type: "adaptive", budget_tokens: 4000 }'],
    ["error fixable", "opus-5", 'thinking: { type: "adaptive", effort: "low" }'],
    ["none", "opus-5", `thinking: { type: "adaptive", display: "omitted" }, ${effort("low")}`],
    ["none", '"glm-5"', 'thinking: { type: "adaptive", effort: "low" }'],
  ],
  "effort-unsupported": [
    ["error fixable", "opus-4-6", `${ADAPTIVE}, ${effort("xhigh")}`],
    ["error fixable", "opus-4-6", `${MANUAL}, ${effort("xhigh")}`],
    ["error", "haiku-4-5", `${MANUAL}, ${effort("low")}`],
    ["none", "opus-4-6", `${ADAPTIVE}, ${effort("max")}`],
    ["none", "opus-4-7", `${ADAPTIVE}, ${effort("xhigh")}`],
    ["none", "opus-4-5", `${MANUAL}, ${effort("high")}`],
  ],
  "sampling-unsupported": [
    ["error fixable", "opus-4-7", `${ADAPTIVE}, temperature: 0.2`],
    ["error fixable", "opus-4-7", `${DISABLED}, top_p: 1`],
    ["error", "haiku-4-5", `${MANUAL}, top_k: 5`],
    ["error fixable", "opus-4-6", `${ADAPTIVE}, top_p: 0.5`],
    ["none", "opus-4-6", `${ADAPTIVE}, top_p: 0.95`],
    ["none", "opus-4-6", `${DISABLED}, temperature: 0.2`],
    ["none", "haiku-4-5", `${MANUAL}, temperature: 1`],
    ["error fixable", "opus-4-7", "temperature: 0.2"],
    ["none", "opus-4-6", "temperature: 0.2"],
    ["none", "model", "temperature: 0.2"],
    ["none", "opus-4-6", `thinking: flag ? { type: "adaptive" } : undefined, temperature: flag ? undefined : 0.2`],
  ],
  "disabled-unsupported": [
    ["error fixable", "opus-5-5", DISABLED],
    ["error", "opus-5", `${DISABLED}, ${effort("xhigh")}`],
    ["error fixable", "opus-5", BETWEEN],
    ["error", "sonnet-5-5", `${BETWEEN}, ${effort("max")}`],
    ["none", "opus-5", `${DISABLED}, ${effort("high")}`],
    ["none", "sonnet-5", `${DISABLED}, ${effort("max")}`],
    ["none", "sonnet-5-5", BETWEEN],
    ["none", "model", DISABLED],
  ],
  "forced-tool-unsupported": [
    ["error", "opus-5-5", `${ADAPTIVE}, ${choice("any")}`],
    ["error", "opus-5-5", `${MANUAL}, ${choice("tool")}`],
    ["error", "haiku-4-5", `${MANUAL}, ${choice("tool")}`],
    ["none", "opus-5-5", `${ADAPTIVE}, ${choice("auto")}`],
    ["none", "opus-5", `${ADAPTIVE}, ${choice("any")}`],
    ["none", "opus-4-6", `${MANUAL}, ${choice("any")}`],
    ["none", "haiku-4-5", `${DISABLED}, ${choice("any")}`],
  ],
  "prefill-unsupported": [
    ["error", "opus-4-6", `${ADAPTIVE}, ${turns("user", "assistant")}`],
    ["error", "haiku-4-5", `${MANUAL}, ${turns("user", "assistant")}`],
    ["none", "haiku-4-5", `${DISABLED}, ${turns("user", "assistant")}`],
    ["none", "opus-4-6", `${ADAPTIVE}, ${turns("user", "assistant", "user")}`],
    ["none", "opus-4-6", `${ADAPTIVE}, messages: [{ role: "assistant", content: "Hi" }, ...more]`],
  ],
  "invalid-budget": [
    ["error", "haiku-4-5", `${budget(1023)}, max_tokens: 4000`],
    ["error", "haiku-4-5", `${MANUAL}, max_tokens: 4000`],
    ["none", "haiku-4-5", `${budget(1024)}, max_tokens: 1025`],
    ["none", "opus-4-5", `${MANUAL}, max_tokens: 4000, ${INTERLEAVED}`],
    ["none", "haiku-4-5", `${MANUAL}, max_tokens: more`],
    ["none", "opus-5", `${budget(500)}, max_tokens: 4000`],
    ["none", '"glm-5"', `${budget(500)}, max_tokens: 4000`],
  ],
  "obsolete-beta": [
    ["warning fixable", "opus-5", `${ADAPTIVE}, ${INTERLEAVED}`],
    ["warning fixable", "opus-5", `${ADAPTIVE}, betas: ["effort-2025-11-24"]`],
    ["none", "opus-5", `${ADAPTIVE}, betas: ["files-api-2025-04-14"]`],
    ["none", "opus-4-5", `${MANUAL}, ${INTERLEAVED}`],
    ["none", "model", `${either("flag")}, ${INTERLEAVED}`],
  ],
  "positional-content": [
    ["warning fixable", "opus-5", ADAPTIVE, "return reply.content[1].text;"],
    ["warning fixable", "opus-5", "max_tokens: 4000", "return reply.content[0].text;"],
    ["none", "opus-4-7", "max_tokens: 4000", "return reply.content[0].text;"],
    ["warning", "opus-5", ADAPTIVE, "return reply.content[0].signature;"],
    ["warning fixable", "opus-5", ADAPTIVE, "return reply.content[0].thinking;"],
    ["none", "opus-5", ADAPTIVE, 'return reply.content[0].thinking ?? "";'],
    ["warning fixable", "opus-4-6", MANUAL, "return reply.content[1].text;"],
    ["none", "opus-5", ADAPTIVE, 'return reply.content.find((block) => block.type === "text");'],
    ["none", "opus-5", ADAPTIVE, "return reply.content.at(-1);"],
    ["none", "opus-5", ADAPTIVE, "return more.content[1];"],
    ["none", "haiku-4-5", MANUAL, "return reply.content[1].text;"],
  ],
  "retired-model": [
    ["note", "opus-4-5", MANUAL],
    ["error", "sonnet-4-5-20250929", DISABLED],
    ["none", "haiku-4-5", MANUAL],
    ["note", "opus-4-5", "max_tokens: 50"],
  ],
  "unverified-guard": [
    ["note", "model", either("more.supports(model)")],
    ["none", "model", either('!model.includes("-4-5")')],
  ],
  "tool-version-unsupported": [
    ["error", "opus-5-5", 'tools: [{ type: "text_editor_20250124", name: "str_replace_editor" }]'],
    ["none", "opus-5-5", 'tools: [{ type: "text_editor_20250728", name: "str_replace_based_edit_tool" }]'],
    ["none", "model", 'tools: [{ type: "text_editor_20250124", name: "str_replace_editor" }]'],
  ],
  "limit-too-small": [
    ["note", "opus-5", "max_tokens: 50"],
    ["none", "opus-5", "max_tokens: 1024"],
    ["none", "opus-5", `max_tokens: 50, ${DISABLED}`],
    ["none", "opus-4-7", "max_tokens: 50"],
  ],
  "not-analysed": [
    ["warning", "opus-5", `${MANUAL}, max_tokens: (`],
    ["warning", "opus-5", "max_tokens: 50", `more.push({ ${MANUAL} });`],
    ["none", "opus-5", "max_tokens: 50", `// ${MANUAL}`],
    ["none", "opus-5", "max_tokens: 50", "more.trim({ budget_tokens: 900 });"],
  ],
  "unused-suppression": [
    ["note", "haiku-4-5", `${MANUAL} /* adaptive-thinking-ignore */`],
    ["note", "opus-5", `${MANUAL} /* adaptive-thinking-ignore invalid-budget */`],
    ["none", "opus-5", `${MANUAL} /* adaptive-thinking-ignore manual-thinking: for now */`],
  ],
};

describe.for(Object.entries(ROWS))("%s", ([rule, rows]) => {
  test.for(rows)("%s on %s with %s", async ([verdict, model, keys, then]) => {
    const found = await findings(rule, source(model, keys, then));
    const verdicts = found.map(({ severity, fixable }) => severity + (fixable ? " fixable" : ""));
    expect(verdicts).toEqual(verdict === "none" ? [] : [verdict]);

    const names = /^[a-z]+-\d/.test(model) && /manual-thinking|unsupported|retired/.test(rule);
    for (const { message } of names ? found : []) expect(message).toContain(`claude-${model}`);
  });
});

describe("sdk-too-old", () => {
  test.for<[string, string, number]>([
    ["0.72.0", "opus-4-6", 1],
    ["^0.60.0", "opus-4-6", 1],
    ["0.78.0", "opus-4-7", 0],
    ["0.73.0", "opus-4-6", 0],
    [">=0.60.0", "opus-4-7", 0],
    ["0.60.0", "haiku-4-5", 0],
  ])("%s with %s gives %i", async ([version, model, count]) => {
    const manifest = JSON.stringify({ dependencies: { "@anthropic-ai/sdk": version } });
    const result = await migrate({ "package.json": manifest, "ask.js": source(model, MANUAL) });
    expect(result.findings.filter(({ rule }) => rule === "sdk-too-old")).toHaveLength(count);
  });
});

test("a finding is at the thinking key, and the config sets its severity", async () => {
  const rules = { "unknown-model": "error" } as const;
  expect(await findings("unknown-model", source("model", MANUAL), { rules })).toMatchObject([
    { file: "ask.js", line: 5, column: 5, severity: "error" },
  ]);
});

test.for<Options>([{ guard: true }, { assumeModel: "claude-opus-5" }])(
  "%j makes a run-time model fixable",
  async (options) => {
    const result = await migrate({ "ask.js": source("model", MANUAL) }, { options });
    expect(result.findings).toMatchObject([{ fixable: true }]);
  },
);

test.for<[string, string, Options]>([
  ["inferred-model", "opus-7", {}],
  ["opaque-ids-stay-manual", "model", { guard: true }],
  ["thinks-by-default", "opus-5", {}],
])("the note %s comes with %s alone", async ([note, model, options]) => {
  const notesFor = async (id: string) =>
    (await migrate({ "ask.js": source(id, MANUAL) }, { options })).notes;
  expect(await notesFor(model)).toContain(note);
  expect(await notesFor("opus-4-7")).toSatisfy(
    (notes: string[]) => notes.includes("cache-miss") && !notes.includes(note),
  );
});

test.for<[string, boolean]>([
  ["^3.0.40", true],
  ["3.0.146", false],
  ["3.0.80", false],
])("with the AI SDK's provider at %s, a note that the limit may rise is %s", async ([pin, is]) => {
  const { notes } = await migrate({
    "package.json": JSON.stringify({ dependencies: { "@ai-sdk/anthropic": pin } }),
    "ask.js": `import { anthropic } from "@ai-sdk/anthropic";
import { generateText } from "ai";
export const ask = (model) =>
  generateText({
    model: anthropic(model),
    maxOutputTokens: 4000,
    providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 8000 } } },
  });
`,
  });
  expect(notes.includes("limit-may-rise")).toBe(is);
});

test("a setting whose route is lost says what is taken on trust", async () => {
  const { notes } = await migrate({
    "ask.js": `import Anthropic from "@anthropic-ai/sdk";
export const options = () => ({ ${MANUAL} });
export const ask = (request) => new Anthropic().messages.create(request);
`,
  });
  expect(notes).toContain("route-not-followed");
});
