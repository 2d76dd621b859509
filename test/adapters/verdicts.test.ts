/** The table of requests through the tool's own rules, which must object to just what an adapter changes. */

import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { migrate } from "../fixtures/cases.js";
import { VARIANTS } from "./table.js";

const RULES = ["manual-thinking", "sampling-unsupported", "disabled-unsupported", "invalid-budget"];
const [{ rows: all, options }] = VARIANTS;

/** An id that could be anything is a finding of its own, and an old model has rules of its own. */
const rows = all.filter(
  ({ request }) => options.policy.catalogue.identify(request.model).model?.adaptive === "ok",
);

async function objectedTo(requests) {
  const calls = requests.map(
    (request) => `await client.messages.create(${JSON.stringify(request)});`,
  );
  const head = 'import Anthropic from "@anthropic-ai/sdk"; const client = new Anthropic();';
  const { findings } = await migrate(
    { "a.mjs": [head, ...calls].join("\n") },
    { options: { guard: false } },
  );
  const lines = new Set(
    findings.filter(({ rule }) => RULES.includes(rule)).map(({ line }) => line),
  );
  return rows.filter((_, index) => lines.has(index + 2)).map(({ name }) => name);
}

test("a request has a finding if an adapter would change it", async () => {
  // The API takes the default temperature, which an adapter drops with the rest.
  const isHarmless = ({ request, expected }) =>
    request.temperature === 1 && isDeepStrictEqual({ ...expected, temperature: 1 }, request);
  const changed = rows.filter(
    (row) => !isDeepStrictEqual(row.request, row.expected) && !isHarmless(row),
  );
  expect(await objectedTo(rows.map(({ request }) => request))).toEqual(
    changed.map(({ name }) => name),
  );
});

test("what an adapter makes of it has none", async () => {
  expect(await objectedTo(rows.map(({ expected }) => expected))).toEqual([]);
});
