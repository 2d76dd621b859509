/** Where a JavaScript send is wrapped, where its adapter goes, and how that is imported. */

import { check, format } from "prettier";
import { describe, expect, test } from "vitest";
import { migrate } from "../fixtures/cases.js";

const MANUAL = '{ type: "enabled", budget_tokens: 4000 }';
const manifest = (more = {}) => ({ "package.json": JSON.stringify({ name: "app", ...more }) });
const pinning = (dependencies) => manifest({ type: "module", dependencies });
const tsconfig = (compilerOptions) => ({ "tsconfig.json": JSON.stringify({ compilerOptions }) });

/** No branch fits a request that is put together like this. */
const SEND = `function ask(client, model, deep) {
  const request = { model, max_tokens: 9000, messages: [] };
  if (deep) request.thinking = ${MANUAL};
  else request.temperature = 0;
  return client.messages.create(request);
}
`;
const es = (...from) =>
  `${from.map((one, at) => `import { a${at} } from "${one}";\n`).join("")}\nexport ${SEND}`;
const cjs = (...from) =>
  `${from.map((one, at) => `const { a${at} } = require("${one}");\n`).join("")}\n${SEND}module.exports = { ask };\n`;
const UTIL = "export const a0 = 1;\n";

/** Migrates, and checks that the project is then settled. */
async function adapt(files) {
  const { changed, sites } = await migrate(files);
  expect(sites.filter(({ outcome }) => outcome === "needs-review")).toEqual([]);
  const again = await migrate({ ...files, ...changed });
  expect([again.changed, again.findings.filter(({ severity }) => severity !== "note")]).toEqual([
    {},
    [],
  ]);
  return changed;
}

/** For each changed file: `module`, `inline`, or the specifier by which it imports the adapter. */
function layoutOf(changed) {
  const roleOf = (text) => {
    if (text.includes("end of adaptive-thinking-adapter")) return "inline";
    return text.includes("adaptive-thinking-adapter v")
      ? "module"
      : /"(.*adaptive-thinking.*)"/.exec(text)?.[1];
  };
  return Object.fromEntries(Object.entries(changed).map(([name, text]) => [name, roleOf(text)]));
}

describe("the adapter's place", () => {
  test.for([
    [
      "with the suffix that the file uses",
      { ...manifest(), "src/a.ts": es("./util.js"), "src/util.ts": UTIL },
      { "src/a.ts": "./adaptive-thinking.js", "src/adaptive-thinking.ts": "module" },
    ],
    [
      "with no suffix, as the file's neighbour has it",
      { ...manifest({ type: "module" }), "src/a.ts": es(), "src/b.ts": 'import "./a";\n' },
      { "src/a.ts": "./adaptive-thinking", "src/adaptive-thinking.ts": "module" },
    ],
    [
      "with the suffix that Node needs, where nothing shows one",
      { ...manifest({ type: "module" }), ...tsconfig({ module: "nodenext" }), "src/a.ts": es() },
      { "src/a.ts": "./adaptive-thinking.js", "src/adaptive-thinking.ts": "module" },
    ],
    [
      "under Deno",
      { "deno.json": "{}", "a.ts": es() },
      { "a.ts": "./adaptive-thinking.ts", "adaptive-thinking.ts": "module" },
    ],
    [
      "out of a folder of routes, by the file's alias",
      {
        ...manifest(),
        ...tsconfig({ paths: { "@/*": ["./src/*"] } }),
        "src/pages/api/a.ts": es("@/lib/util"),
        "src/lib/util.ts": UTIL,
      },
      { "src/pages/api/a.ts": "@/lib/adaptive-thinking", "src/lib/adaptive-thinking.ts": "module" },
    ],
    [
      "out of a folder that is loaded whole",
      { ...manifest(), "commands/a.js": cjs("../shared/util"), "shared/util.js": "" },
      { "commands/a.js": "../shared/adaptive-thinking", "shared/adaptive-thinking.js": "module" },
    ],
    [
      "above all its users, and inside the sources",
      { ...manifest(), "src/x/a.ts": es(), "src/y/b.ts": es(), "scripts/c.ts": es("../src/x/a") },
      {
        "src/x/a.ts": "../adaptive-thinking",
        "src/y/b.ts": "../adaptive-thinking",
        "scripts/c.ts": "../src/adaptive-thinking",
        "src/adaptive-thinking.ts": "module",
      },
    ],
    [
      "as CommonJS, for both module systems",
      { ...manifest(), "lib/a.js": cjs(), "lib/b.mjs": es() },
      {
        "lib/a.js": "./adaptive-thinking",
        "lib/b.mjs": "./adaptive-thinking.js",
        "lib/adaptive-thinking.js": "module",
      },
    ],
    [
      "inside a JavaScript file that cannot import TypeScript",
      { ...manifest(), "src/a.ts": es(), "src/b.ts": es(), "src/c.cjs": cjs() },
      {
        "src/a.ts": "./adaptive-thinking",
        "src/b.ts": "./adaptive-thinking",
        "src/c.cjs": "inline",
        "src/adaptive-thinking.ts": "module",
      },
    ],
    [
      "once for each package",
      { "x/package.json": "{}", "x/a.mjs": es(), "y/package.json": "{}", "y/a.mjs": es() },
      {
        "x/a.mjs": "./adaptive-thinking.mjs",
        "x/adaptive-thinking.mjs": "module",
        "y/a.mjs": "./adaptive-thinking.mjs",
        "y/adaptive-thinking.mjs": "module",
      },
    ],
    [
      "beside a file that has its name",
      { ...manifest(), "a.ts": es(), "adaptive-thinking.ts": UTIL },
      { "a.ts": "./adaptive-thinking-adapter", "adaptive-thinking-adapter.ts": "module" },
    ],
    ["inside a loose script", { "a.mjs": es() }, { "a.mjs": "inline" }],
    ["inside a classic script", { ...manifest(), "a.js": SEND }, { "a.js": "inline" }],
    [
      "inside a page",
      { ...manifest(), "a.html": `<script>\n${SEND}</script>\n` },
      { "a.html": "inline" },
    ],
    [
      "inside a function that is deployed alone",
      { ...manifest(), "functions/a/index.js": cjs() },
      { "functions/a/index.js": "inline" },
    ],
    [
      "inside a file that is published by name",
      { ...manifest({ files: ["a.js"] }), "a.js": cjs() },
      { "a.js": "inline" },
    ],
    [
      "inside a file that an image copies by name",
      { ...manifest(), Dockerfile: "COPY ./a.js /app/\n", "a.js": cjs() },
      { "a.js": "inline" },
    ],
  ])("%s", async ([, files, layout]) => {
    expect(layoutOf(await adapt(files))).toEqual(layout);
  });

  const CONVERSE = `import { ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
export function command(modelId, deep) {
  const input = { modelId, inferenceConfig: { temperature: deep ? 1 : 0 } };
  if (deep) input.additionalModelRequestFields = { thinking: ${MANUAL} };
  return new ConverseCommand(input);
}
`;

  test("a module that was moved gains a part", async () => {
    const first = await adapt({ ...manifest(), "src/a.ts": es() });
    const moved = {
      "src/a.ts": first["src/a.ts"].replace("./adaptive-thinking", "./llm/shim"),
      "src/llm/shim.ts": first["src/adaptive-thinking.ts"],
    };
    const changed = await adapt({ ...manifest(), ...moved, "src/b.ts": CONVERSE });
    expect(Object.keys(changed).sort()).toEqual(["src/b.ts", "src/llm/shim.ts"]);
    expect(changed["src/b.ts"]).toContain('import { adaptConverse } from "./llm/shim";');
    expect(changed["src/llm/shim.ts"]).toMatch(/function adapted[^]*function adaptConverse/);
  });

  test("an adapter inside a file gains a part", async () => {
    const first = await adapt({ "a.mjs": es() });
    const text = (await adapt({ "a.mjs": CONVERSE + first["a.mjs"] }))["a.mjs"];
    expect(text.match(/^function (adapted|adaptConverse|claudeVersion)\(/gm)).toHaveLength(3);
  });

  test.for([
    [manifest(), "import { adapted as adaptedForClaude }"],
    [{}, "function claudeVersionForClaude("],
  ])("the file keeps its own names: %#", async ([more, text]) => {
    const changed = await adapt({
      ...more,
      "a.mjs": `${es()}export const adapted = 1, claudeVersion = 2;\n`,
    });
    expect(changed["a.mjs"]).toContain("adaptedForClaude(client.messages).create(request)");
    expect(changed["a.mjs"]).toContain(text);
  });
});

const IMPORTS = `import Anthropic from "@anthropic-ai/sdk";
import { anthropic } from "@ai-sdk/anthropic";
import { InvokeModelCommand } from "@aws-sdk/client-bedrock-runtime";
import { ChatAnthropic } from "@langchain/anthropic";
import { defaultSettingsMiddleware, generateText, wrapLanguageModel } from "ai";
import { initChatModel } from "langchain";
import { tuning, providerOptions } from "./tuning.js";

const client = new Anthropic();
`;

const projectWith = (code, more = {}) => ({
  ...manifest({ type: "module" }),
  "src/tuning.js": [
    `export const tuning = (deep) => (deep ? { thinking: ${MANUAL} } : { temperature: 0 });\n`,
    'export const providerOptions = (deep) => (deep ? { anthropic: { thinking: { type: "enabled", budgetTokens: 4000 } } } : {});\n',
  ]
    .filter((line) => code.includes(/const (\w+)/.exec(line)[1]))
    .join(""),
  "src/a.js": `${IMPORTS}\nexport async function ask(model, deep, other) {\n  ${code}\n}\n`,
  ...more,
});
const REQUEST = "{ model, messages: [], ...tuning(deep) }";
const CALL = "prompt: other, providerOptions: providerOptions(deep)";
const VERTEX =
  "`https://aiplatform.googleapis.com/v1/publishers/anthropic/models/${id}:rawPredict`";

test.for([
  [`return client.beta.messages.stream(${REQUEST});`, "adapted(client.beta.messages).stream({"],
  [
    `return client.messages.batches.create({ requests: [{ params: ${REQUEST} }] });`,
    "adapted(client.messages.batches).create({",
  ],
  [
    `const { messages } = client; return messages.create(${REQUEST});`,
    "adapted(messages).create({",
  ],
  [
    `const send = client.messages.create.bind(client.messages); return send(${REQUEST});`,
    "adapted(client.messages).create.bind(client.messages)",
  ],
  [`return client?.messages.create(${REQUEST});`, "client?.messages.create(adaptRequest({"],
  [
    `return fetch("https://api.anthropic.com/v1/messages", { body: JSON.stringify(${REQUEST}) });`,
    "JSON.stringify(adaptRequest({",
  ],
  [
    `const id = model; return fetch(${VERTEX}, { body: JSON.stringify({ ...tuning(deep) }) });`,
    "adaptRequest({ ...tuning(deep) }, id)",
  ],
  [
    "return new InvokeModelCommand({ modelId: model, body: JSON.stringify(tuning(deep)) });",
    "new InvokeModelCommand(adaptInvokeModel({",
  ],
  ["return new ChatAnthropic({ model, ...tuning(deep) });", "new (adaptChat(ChatAnthropic))({"],
  ["return initChatModel(model, tuning(deep));", "adaptChat(initChatModel)(model,"],
  [`return generateText({ model, ${CALL} });`, "model: adaptModel(model)"],
  [
    `const options = { model, ${CALL} }; return generateText(options);`,
    "generateText(adaptCallOptions(options))",
  ],
  [
    `return generateText({ model, ${CALL}, prepareStep: () => ({ model: anthropic(other) }) });`,
    "({ model: adaptModel(anthropic(other)) })",
  ],
  [
    `const middleware = defaultSettingsMiddleware({ settings: { maxOutputTokens: 99 } }); return generateText({ model: wrapLanguageModel({ model: anthropic(model), middleware }), ${CALL} });`,
    "model: wrapLanguageModel({ model: adaptModel(anthropic(model))",
  ],
])("%s", async ([code, wrapped]) => {
  const squeezed = (text) => text.replace(/\s/g, "");
  expect(squeezed((await adapt(projectWith(code)))["src/a.js"])).toContain(squeezed(wrapped));
});

test.for([
  [`return client.beta.messages.toolRunner(${REQUEST});`, "model-switches"],
  [
    `return client.beta.messages.create({ ...${REQUEST}, fallbacks: [{ model: "claude-haiku-4-5" }] });`,
    "model-switches",
  ],
  [
    `return generateText({ model, providerOptions: { ...providerOptions(deep), gateway: { models: [other] } } });`,
    "model-switches",
  ],
  [`return generateText({ model, ${CALL}, prepareStep: other });`, "model-switches"],
  [
    "return initChatModel(model, { ...tuning(deep), configurableFields: 'any' });",
    "model-switches",
  ],
  [`return generateText({ model: \`anthropic/\${model}\`, ${CALL} });`, "no-adapter"],
  [
    `const body = JSON.stringify({ ...tuning(deep) }); const id = model; return fetch(${VERTEX}, { body });`,
    "unwritable",
  ],
  [
    `return generateText({ model, ${CALL} });`,
    "sdk-too-old",
    pinning({ "@ai-sdk/anthropic": "2.0.30" }),
  ],
  [
    "return new ChatAnthropic({ model, ...tuning(deep) });",
    "sdk-too-old",
    pinning({ "@langchain/anthropic": "0.3.26" }),
  ],
])("%s is left: %s", async ([code, reason, more]) => {
  const { changed, sites } = await migrate(projectWith(code, more));
  expect(changed).toEqual({});
  expect(sites).toMatchObject([{ outcome: "needs-review", code: reason }]);
});

test.for([
  ["3.0.127", undefined],
  ["3.0.146", "fable-5|"],
  ["4.0.129", "4-[78]"],
])("provider %s decides which models keep their limit", async ([version, pattern]) => {
  const files = projectWith(
    `return generateText({ model, ${CALL} });`,
    pinning({ "@ai-sdk/anthropic": version }),
  );
  expect(/fable-5\||4-\[78\]/.exec((await adapt(files))["src/adaptive-thinking.js"])?.[0]).toBe(
    pattern,
  );
});

test.for([
  {},
  { printWidth: 120, semi: false, singleQuote: true, tabWidth: 4 },
  { useTabs: true, printWidth: 60 },
])("Prettier accepts what it accepted before, with %j", async (style) => {
  const code = `const theFirstReply = await client.beta.messages.create(tuning(deep, model));
      await fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify({
        model, // Chosen by the user.
        messages: [{ role: "user", content: "A question that nearly fills it" }], system: \`a\n  b\`, ...tuning(deep) }) });
      const fields = { model, ...tuning(deep) };
      return [theFirstReply, new ChatAnthropic(fields), generateText({ model, ${CALL} })];`;
  const files = projectWith(code, { ".prettierrc": JSON.stringify(style) });
  const options = { ...style, parser: "babel" };
  const changed = await adapt({ ...files, "src/a.js": await format(files["src/a.js"], options) });
  expect(changed["src/a.js"].match(/adapt\w+\(/g)).toHaveLength(4);
  for (const text of Object.values(changed)) expect(await check(text, options), text).toBe(true);
});

test("a directive stays above the code that it is about", async () => {
  const code = `const request = ${REQUEST};
    // @ts-expect-error The request is loosely typed.
    const theResponseOfTheModel = await client.beta.messages.create(request);`;
  const files = projectWith(code);
  const before = await format(files["src/a.js"], { parser: "babel" });
  const text = (await adapt({ ...files, "src/a.js": before }))["src/a.js"];
  expect(text).toMatch(/@ts-expect-error.*\n.*adapted\(client.beta.messages\).create\(request\);/);
  expect(await check(text, { parser: "babel" })).toBe(true);
});

test("the SDK's own source is a library to its examples", async () => {
  const changed = await adapt({
    ...manifest(),
    ...tsconfig({ paths: { "@anthropic-ai/sdk": ["./src/index.ts"] } }),
    "src/index.ts": `export default class Anthropic {
  messages = { create: (body) => fetch("https://api.anthropic.com/v1/messages", { body: JSON.stringify(body) }) };
}\n`,
    "examples/a.ts": `import Anthropic from "@anthropic-ai/sdk";\n${SEND}ask(new Anthropic(), process.argv[2], true);\n`,
  });
  expect(Object.keys(changed).sort()).toEqual(["examples/a.ts", "examples/adaptive-thinking.ts"]);
});

test("each level of the project's table keeps its name, max too", async () => {
  const changed = await adapt({
    ...projectWith("return client.messages.create({ model, messages: [], ...tuning(deep) });"),
    "src/tuning.js": `const BUDGETS = { low: 5000, medium: 10000, high: 20000, max: 50000 };
export const tuning = (level) => ({ thinking: { type: "enabled", budget_tokens: BUDGETS[level] } });\n`,
  });
  const code = encodeURIComponent(changed["src/adaptive-thinking.js"]);
  const { adaptRequest } = await import(`data:text/javascript,${code}`);
  const effortOf = (budget_tokens) =>
    adaptRequest({ model: "claude-opus-4-7", thinking: { type: "enabled", budget_tokens } })
      .output_config.effort;
  expect([5000, 10000, 20000, 50000, undefined].map(effortOf)).toEqual([
    "low",
    "medium",
    "high",
    "max",
    "high",
  ]);
});

test("a helper that also posts elsewhere is left, and its caller is wrapped", async () => {
  const changed = await adapt({
    ...projectWith("tuning"),
    "src/http.js": `export const post = (url, body) => fetch(url, { body: JSON.stringify(body) });
export const record = (model) => post(\`\${process.env.STATS}/usage/events\`, { model, temperature: 1 });\n`,
    "src/a.js": `import { post } from "./http.js";
import { tuning } from "./tuning.js";
export const ask = (model, deep) => post("https://api.anthropic.com/v1/messages", ${REQUEST});\n`,
  });
  expect(Object.keys(changed).sort()).toEqual(["src/a.js", "src/adaptive-thinking.js"]);
});

describe("an AI SDK provider that refuses adaptive options", () => {
  const OLD = pinning({ "@ai-sdk/anthropic": "2.0.30" });
  const ask = (model) => `import { generateText } from "ai";
import { pick } from "./models.js";
const thinking = { type: "enabled", budgetTokens: 4000 };
export const ask = (id, given) => generateText({ model: ${model}, providerOptions: { anthropic: { thinking } } });
`;
  const filesWith = (models, model = "pick(id)") => ({
    ...OLD,
    "src/a.js": ask(model),
    "src/models.js": models,
  });
  const NAMED = 'import { anthropic, createAnthropic } from "@ai-sdk/anthropic";\n';
  const PICK = "export const pick = (id) => anthropic(id);\n";

  test.for([
    [NAMED + PICK, ["adaptProvider(anthropic)(id)"]],
    [
      `${NAMED}const makers = { createAnthropic };\nexport const tool = anthropic.tools.bash_20250124();\nexport const pick = (id) => makers[process.env.MAKER]()(id);\n`,
      ["{ createAnthropic: adaptProvider(createAnthropic) }", "= anthropic.tools"],
    ],
    [
      'import * as sdk from "@ai-sdk/anthropic";\nexport const pick = (id) => sdk.anthropic(id);\n',
      ["adaptProvider(sdk.anthropic)(id)"],
    ],
    [
      'export async function pick(id) {\n  const { anthropic } = await import("@ai-sdk/anthropic");\n  return anthropic(id);\n}\n',
      ["adaptProvider(anthropic)(id)"],
    ],
    [
      `${NAMED}import { gateway } from "ai";\nexport const pick = (id) => (process.env.KEY ? anthropic(id) : gateway(id));\n`,
      ["adaptProvider(anthropic)(id)", "adaptProvider(gateway)(id)"],
    ],
  ])("is wrapped in %s", async ([models, wraps]) => {
    const changed = await adapt(filesWith(models));
    expect(changed["src/a.js"]).toBeUndefined();
    for (const wrap of wraps) expect(changed["src/models.js"]).toContain(wrap);
  });

  test.for([
    [`${NAMED}export { createAnthropic };\n${PICK}`],
    [`${NAMED}export * from "@ai-sdk/anthropic";\n${PICK}`],
    [`${NAMED}export const late = import("@ai-sdk/anthropic").then(use);\n${PICK}`],
    [NAMED + PICK, "given ?? pick(id)"],
    [NAMED + PICK, 'given ? "anthropic/claude-opus-4.7" : pick(id)'],
  ])("is too old where a model may come from elsewhere: %s %s", async ([models, model]) => {
    const { changed, sites } = await migrate(filesWith(models, model));
    expect(changed).toEqual({});
    expect(sites).toMatchObject([{ outcome: "needs-review" }]);
  });

  test("is a finding again where it is used anew", async () => {
    const files = filesWith(NAMED + PICK);
    const more = { "src/b.js": `${NAMED}export const other = createAnthropic();\n` };
    const { changed } = await migrate({ ...files, ...(await adapt(files)), ...more });
    expect(Object.keys(changed)).toEqual(["src/b.js"]);
  });
});

describe("batches", () => {
  const adapterFor = async (code) => (await adapt(projectWith(code)))["src/adaptive-thinking.js"];
  const BATCH = `{ requests: [{ params: ${REQUEST} }] }`;

  test.for([
    [`return client.messages.create(${REQUEST});`, false],
    [`return client.messages.batches.create(${BATCH});`, true],
    [`const { batches: queue } = client.messages; return queue.create(${BATCH});`, true],
  ])("are in the adapter only if they are used: %s", async ([code, isIn]) => {
    expect((await adapterFor(code)).includes("body.requests")).toBe(isIn);
  });

  test("stay in an adapter that serves them with no word in its header", async () => {
    const path = "src/adaptive-thinking.js";
    const listed = await adapterFor(`return client.messages.batches.create(${BATCH});`);
    const unlisted = listed.replace("made for (batches, sdk)", "made for (sdk)");
    const files = projectWith("return new ChatAnthropic({ model, ...tuning(deep) });");
    const changed = await adapt({ ...files, [path]: unlisted });
    expect(changed[path]).toMatch(/made for \(langchain, sdk\)[^]*body\.requests/);
  });
});
