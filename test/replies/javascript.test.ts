import fs from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { transformSync } from "esbuild";
import { project, ROOT, run, succeed } from "../support/sandbox.js";
import { tryReads, fixed, MODEL, REPLIES } from "./behaviour.js";

const REQUEST = `{ model: "${MODEL}", max_tokens: 4000, messages: [] }`;
const SDK = `const reply = await client.messages.create(${REQUEST});`;
const FETCH = `fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify(${REQUEST}) })`;

const TYPED = [
  'return reply.content[0]?.type === "text" ? reply.content[0].text : "none";',
  'return reply.content[0]?.type === "text" ? reply.content[0].text.trim() : null;',
  "return (reply.content[1] as Anthropic.TextBlock).text;",
  'const block = reply.content[0]!; return block.type === "text" ? block.text : block.type;',
  'const block = reply.content[0]; if (!block || block.type !== "text") return "none"; return block.text;',
  'const [first] = reply.content; return first?.type === "text" ? first.text : "";',
  'if (reply.content[0]?.type !== "text") { return "none"; } return reply.content[0].text;',
  'if (reply.content.length > 0 && reply.content[0]?.type === "text") { return reply.content[0].text; } return "";',
  'const block = reply.content[0]!; switch (block.type) { case "text": return block.text; default: return ""; }',
  "\n// @ts-expect-error\nreturn reply.content[0].text;",
]
  .map((code) => SDK + code)
  .concat([
    `const data: any = await (await ${FETCH}).json(); return data.content[0]?.text;`,
    `const data = (await (await ${FETCH}).json()) as { content: { text: string }[] }; return data.content[0]?.text ?? "";`,
    `const reply: any = await client.messages.create(${REQUEST}); return reply.content[0].type === "text" ? reply.content[0].text : "";`,
  ]);

const UNTYPED = [
  "return reply.content[0].text;",
  "return reply.content[1].text.trim();",
  'return reply.content?.[0]?.text ?? "none";',
  "return reply.content.at(1).text;",
  "const [, answer] = reply.content; return answer.text;",
  "const [{ text }] = reply.content; return text;",
  "const { text } = reply.content[0]; return text;",
  "return reply.content && reply.content[0] && reply.content[0].text;",
  "return reply.content[client ? 1 : 0].text;",
  "return client ? reply.content[1].text : reply.content[0].text;",
  "const textOf = (message) => message.content[0].text; return textOf(reply);",
  "return `${reply.content[0].text}`;",
]
  .map((code) => SDK + code)
  .concat([
    `return client.messages.create(${REQUEST}).then(({ content }) => content[1].text);`,
    `return (await client.messages.create(${REQUEST})).content[0].text;`,
    `return ${FETCH}.then((response) => response.json()).then((data) => data.content[0].text);`,
  ]);

const moduleOf = (reads: string[]) =>
  format(
    `import Anthropic from "@anthropic-ai/sdk"; const client = new Anthropic();
    ${reads.map((code, at) => `export async function read${at + 100}() { ${code} }`).join("\n\n")}`,
    { parser: "typescript" },
  );

/** The real SDK, with a `fetch` that answers at once. */
const DRIVER = `let content;
process.env.ANTHROPIC_API_KEY = "unused";
globalThis.fetch = async () => Response.json({ content });
for (const read of Object.values(await import("./reads.mjs"))) {
  let line = "";
  for (const types of ${JSON.stringify(REPLIES)}) {
    content = types.map((type) => (type === "text" ? { type, text: "ok" } : { type }));
    line += (await read().catch(() => "fails")) + "|";
  }
  console.log(line);
}`;

function withLibraries(files: Record<string, string>) {
  const dir = project(files);
  fs.symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"), "junction");
  return dir;
}

function execute(text: string) {
  const { code } = transformSync(text, { loader: "ts" });
  return succeed(withLibraries({ "reads.mjs": code, "main.mjs": DRIVER }), [
    process.execPath,
    "main.mjs",
  ]);
}

test.for([
  ["reads.js", UNTYPED],
  ["reads.ts", TYPED],
] as const)("the reads in %s give the first text block", async ([file, reads]) => {
  const { faults } = await tryReads(file, reads, await moduleOf(reads), execute);
  expect(faults).toEqual([]);
});

test("a test's stand-in block with no type still passes a fixed read", async () => {
  const after = await fixed(
    "reads.js",
    await moduleOf([`${SDK} return reply.content[0].text;`]),
    1,
  );
  const main = DRIVER.replace('{ type, text: "ok" }', '{ text: "ok" }');
  const dir = withLibraries({ "reads.mjs": after, "main.mjs": main });
  expect(succeed(dir, [process.execPath, "main.mjs"])).toMatch(/^ok\|ok\|/);
});

test("fixed TypeScript type-checks strictly, and stays as Prettier would write it", async () => {
  const before = await moduleOf(TYPED);
  const after = await fixed("reads.ts", before, TYPED.length);
  const compilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    noUnusedLocals: true,
    noEmit: true,
    skipLibCheck: true,
    module: "preserve",
    types: ["node"],
  };
  const dir = withLibraries({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "before.ts": before,
    "after.ts": after,
  });
  const tsc = run(dir, [process.execPath, join(ROOT, "node_modules/typescript/bin/tsc")]);
  expect(tsc).toMatchObject({ code: 0, stdout: "" });
  expect(after).toBe(await format(after, { parser: "typescript" }));
});
