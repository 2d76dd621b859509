/** Runs a fixture before and after its migration, and compares what the server received. */

import { join } from "node:path";
import { expect } from "vitest";
import ids from "../../fixtures/model-ids.json" with { type: "json" };
import { migrated, readCase, type Texts } from "../fixtures/cases.js";
import { loopback, type Received } from "../support/loopback.js";
import { project } from "../support/sandbox.js";

type Server = Awaited<ReturnType<typeof loopback>>;

/** Calls `ask` in each program, given by its path, with each list of arguments in turn. */
export type Runner = (server: Server, programs: string[], calls: unknown[][]) => Promise<void>;

type Body = Received["body"];

/** The keys of a request that differ. One that is gone is `undefined`; `beta` is the header. */
export type Change = Body;

export const SAME: Change = {};

export const adaptive = (effort: string, beside = {}): Change => ({
  thinking: { type: "adaptive" },
  output_config: { ...beside, effort },
});

export const summarized = (effort: string, beside = {}): Change => ({
  ...adaptive(effort, beside),
  thinking: { type: "adaptive", display: "summarized" },
});

export const FORMAT = { format: { type: "json_schema", schema: { type: "object" } } };

function bodiesOf({ body, headers, path }: Received): Body[] {
  const batch = body.requests as { params: Body }[] | undefined;
  const bodies = batch?.map(({ params }) => params) ?? [body];
  return bodies.map((one) => ({ ...one, path, beta: headers["anthropic-beta"] }));
}

async function beforeAndAfter(runner: Runner, name: string, calls: unknown[][]) {
  const fixture = readCase(name);
  const [file = ""] = Object.keys(fixture.expected).filter((one) => one in fixture.input);
  const programs = [fixture.input, await migrated(fixture)].map((files) =>
    join(project(files), file),
  );
  const server = await loopback();
  await runner(server, programs, calls);
  const bodies = server.requests.flatMap(bodiesOf);
  return [bodies.slice(0, bodies.length / 2), bodies.slice(bodies.length / 2)] as const;
}

/** What is wanted of each request is the old one with its change, and nothing else. */
export async function runMigrated(
  runner: Runner,
  name: string,
  argumentOfEachCall: unknown[],
  changes: Change[],
) {
  const calls = argumentOfEachCall.map((argument) => [argument]);
  const [before, after] = await beforeAndAfter(runner, name, calls);
  return { sent: after, wanted: changes.map((change, index) => ({ ...before[index], ...change })) };
}

const MODELS = [
  { id: "claude-haiku-4-5-20251001", adaptive: false },
  { id: "glm-4.7", adaptive: false },
  { id: "sonnet", adaptive: false },
  { id: "claude-opus-5", adaptive: true },
  { id: "us.anthropic.claude-sonnet-4-6", adaptive: true },
  { id: "claude-opus-9-1", adaptive: true },
];

const EFFORTS: Record<number, string> = {
  2048: "low",
  4000: "medium",
  10000: "high",
  16000: "high",
};

/** From 4.7 on sampling goes on every path, and the newest models cannot turn thinking off. */
function withoutThinking(id: string, { thinking, output_config }: Body): Change {
  const mustThink = id === "claude-opus-9-1" && JSON.stringify(thinking) === '{"type":"disabled"}';
  return {
    temperature: undefined,
    top_p: undefined,
    ...(mustThink && adaptive("low", output_config as object)),
  };
}

/** Runs `ask(model, budget)`, where a budget of 0 may turn thinking off. */
export async function runGuarded(
  runner: Runner,
  name: string,
  models = MODELS,
  budgets = [0, 2048, 4000, 10000],
) {
  const tries = models.flatMap((model) => budgets.map((budget) => ({ ...model, budget })));
  const calls = tries.map(({ id, budget }) => [id, budget]);
  const [before, after] = await beforeAndAfter(runner, name, calls);
  const wanted = tries.map(({ id, adaptive: isNew }, index) => {
    const old = before[index];
    const budget = (old.thinking as { budget_tokens?: number } | undefined)?.budget_tokens;
    if (!isNew) return old;
    if (!budget) return id.endsWith("4-6") ? old : { ...old, ...withoutThinking(id, old) };
    const change = summarized(EFFORTS[budget], old.output_config as object | undefined);
    return { ...old, ...change, temperature: undefined, top_p: undefined };
  });
  expect(wanted).not.toEqual(before);
  return { sent: after, wanted };
}

export const runEverySpelling = (runner: Runner, name: string) =>
  runGuarded(runner, name, ids, [4000]);

export const asksWithBudget = (files: Texts) =>
  Object.values(files).some((text) => /\bask(?: = )?\(model(: string)?, _?budget\b/.test(text));
