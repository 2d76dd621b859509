import { describe, expect, test } from "vitest";
import { migrateText } from "../../src/api/text.js";
import { formatOf } from "../../src/languages/formats.js";

const send = (model: string, setting: string) =>
  `fetch("https://api.anthropic.com/v1/messages", {\n  method: "POST",\n  body: JSON.stringify({\n    model: ${model},\n    max_tokens: 9000,\n${setting}    messages: [],\n  }),\n});\n`;
const MANUAL = '    thinking: { type: "enabled", budget_tokens: 4000 },\n';
const ADAPTIVE =
  '    thinking: { type: "adaptive", display: "summarized" },\n    output_config: { effort: "medium" },\n';
const ID = '"claude-opus-4-7"';
const indented = (code: string) => code.replaceAll(/^(?=.)/gm, "    ");

describe.each([
  ["a.html", (code) => `<p>budget_tokens</p>\n  <script>\n${indented(code)}  </script>\n`],
  ["a.htm", (code) => `<SCRIPT type='module' defer>${code}</SCRIPT>`],
  ["a.html", (code) => `<!-- <script> -->\n<script src="x.js"></script><script>\n${code}</script>`],
  ["a.vue", (code) => `<script setup lang="ts" generic="T extends A<B>">\n${code}</script>\n`],
  ["a.svelte", (code) => `<script>\n${indented(`let n = 0;\n${code}`)}</script>\n<p>{n}</p>\n`],
  ["a.astro", (code) => `---\n${code}---\n<h1>Hi</h1>\n`],
  ["a.astro", (code) => `---\nconst a = "<script>";\n---\n<script>\n${indented(code)}</script>\n`],
])("%s, layout %#", (file, page) => {
  test.each(["\n", "\r\n", "\r"])("is rewritten in place with %j", async (ending) => {
    const saved = (setting) => page(send(ID, setting)).replaceAll("\n", ending);
    const { after, sites } = await migrateText(saved(MANUAL), file);
    expect(after).toBe(saved(ADAPTIVE));
    const line =
      saved(MANUAL)
        .split(ending)
        .findIndex((text) => text.includes("thinking:")) + 1;
    expect(sites).toMatchObject([{ outcome: "migrated", line }]);
  });
});

const asking = `function ask() {\n${send("model", MANUAL)}}\n`;

test.each([
  [
    "a.html",
    `<script>let model = ${ID};\n${asking}</script><select onchange="model = this.value">`,
  ],
  [
    "a.html",
    `<script>let model = ${ID};\n${asking}</script><script type="module">model = x</script>`,
  ],
  ["a.html", `<script>let model = ${ID};\n${asking}</script><script>model = x</script>`],
  ["a.svelte", `<script>let model = ${ID};\n${asking}</script><select bind:value={model}>`],
  ["a.svelte", `<script>let model = ${ID};\n${asking}</script><Picker bind:model />`],
  ["a.svelte", `<script>export let model = ${ID};\n${asking}</script>`],
  [
    "a.vue",
    `<script setup>const form = { model: ${ID} };\nfunction ask() {\n${send("form.model", MANUAL)}}</script><input v-model="form.model">`,
  ],
  [
    "a.vue",
    `<script setup>function ask(model = ${ID}) {\n${send("model", MANUAL)}}\nask();</script><a @click="ask(other)">`,
  ],
])("in %s, a model that other code of the page sets is open (%#)", async (file, page) => {
  const { after, sites } = await migrateText(page, file);
  expect(after).toBe(page);
  expect(sites).toMatchObject([{ outcome: "needs-review", open: true }]);
});

test("a model that the markup only shows, or that another script declares, is known", async () => {
  const page = `<script module>const model = ${ID};</script><script>${asking}</script><p class="ask">{model}</p>`;
  expect((await migrateText(page, "a.svelte")).sites).toMatchObject([{ outcome: "migrated" }]);
});

test("samples and saved state are not code, and a handler is reported", async () => {
  const setting = '{"thinking": {"type": "enabled", "budget_tokens": 4000}}';
  const inert = `<pre>${setting}</pre><script type="application/json">${setting}</script>`;
  expect((await migrateText(inert, "a.html")).findings).toEqual([]);
  const { findings } = await migrateText(`<a onclick='send(${setting})'>`, "a.html");
  expect(findings).toMatchObject([{ rule: "not-analysed" }]);
});

test.each(["<script ", "<script>", "<!--", "{", ' onclick="', " :"])(
  "a page of nothing but %j is read to its end",
  (piece) => {
    expect(formatOf("a.vue", () => false).regions(piece.repeat(100_000), "a.vue")).toEqual([]);
  },
);

test("code that is added at the end of a script stays inside its tag", async () => {
  const code = `function ask(model) {\n${send("model", "    thinking: setting(),\n    top_k: pick(),\n")}}
function setting() {\n  return { type: "enabled", budget_tokens: 4000 };\n}\n`;
  const page = `<script>\n${indented(code)}</script>\n<a onclick="ask(picked)">\n`;
  const { after } = await migrateText(page, "a.html", { guard: true });
  expect(after).toMatch(/\S\n\n {4}\/\/ adaptive-thinking-adapter/);
  expect(after).toMatch(/\S\n<\/script>\n<a onclick="ask\(picked\)">\n$/);
});
