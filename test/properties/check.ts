/** The properties of one generated project, in either language. */

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { migratePaths, type RunResult, summarise } from "../../src/index.js";
import { project, writeFiles } from "../support/sandbox.js";
import { ALWAYS_THINKING } from "./api.js";
import { falseAllClear, type Run, wrongEdit } from "./oracle.js";
import { type Input, inputsOf, type Layout, optionsOf, type Plan, plans } from "./plan.js";
import { writeProject } from "./program.js";
import type { Syntax } from "./syntax.js";

export interface Job {
  folder: string;
  /** The module that exports `ask`, from the folder. */
  main: string;
  inputs: Input[];
  /** The stand-in API refuses the first request of each call. */
  failFirst: boolean;
  alwaysThinking: string[];
}

export interface Language {
  syntax(layout: Layout): Syntax;
  /** A project that does not load gives the reason. */
  execute(job: Job): Promise<Run[] | string>;
}

/** What no edit has a reason to touch. */
const untouched = (text: string) => ({
  bom: text.startsWith("\uFEFF"),
  newlines: [...new Set(text.match(/\r?\n/g))],
  bystanders: text.match(/[^\n\uFEFF]*bystander.*/g),
  comments: [...new Set(text.match(/note \d+: .*/g))].sort(),
});

const changed = ({ files }: RunResult) => files.filter(({ before, after }) => before !== after);

function passes(run: RunResult) {
  const { error, warning } = summarise(run).findings;
  return error + warning === 0;
}

function damage(run: RunResult) {
  const crash = run.files
    .flatMap(({ findings }) => findings)
    .find(({ message }) => message.includes("analysis failed"));
  if (crash) return `the analysis crashes\n${crash.message}`;
  for (const { before, after } of changed(run).filter(({ added }) => !added)) {
    const [was, is] = [before, after].map((one) => JSON.stringify(untouched(one)));
    if (was !== is) return `bytes outside the edits change\n${was}\n${is}`;
  }
  return undefined;
}

function storyOf(plan: Plan, files: Record<string, string>, runs: RunResult[]) {
  const told = runs.flatMap((run, turn) => [
    `=== run ${turn + 1}`,
    ...run.files.flatMap(({ sites, findings }) => [
      ...sites.map(
        ({ file, line, outcome, edit = "", reason }) =>
          `${file}:${line}: ${outcome} ${edit}: ${reason}`,
      ),
      ...findings.map(({ file, line, rule, message }) => `${file}:${line}: ${rule}: ${message}`),
    ]),
    ...changed(run).map(
      ({ file, after, added }) => `--- ${file}\n${added || file.includes("adaptive") ? "" : after}`,
    ),
  ]);
  const sources = Object.entries(files).map(([file, text]) => `--- ${file}\n${text}`);
  return [JSON.stringify(optionsOf(plan)), ...sources, ...told].join("\n");
}

/** Writes the project into a new folder under `parent`, and runs it before and after its migration. */
export async function examine(plan: Plan, language: Language, parent: string) {
  const syntax = language.syntax(plan.layout);
  const files = writeProject(plan, syntax);
  const folder = mkdtempSync(join(parent, "project-"));
  const inputs = inputsOf(plan);
  const failFirst = plan.sending === "retry" || ["retrier", "fallback"].includes(plan.route);
  const job = {
    folder,
    main: syntax.path("main"),
    inputs,
    failFirst,
    alwaysThinking: ALWAYS_THINKING,
  };
  const runs: RunResult[] = [];
  async function migrate() {
    const run = await migratePaths(["."], { ...optionsOf(plan), cwd: folder });
    runs.push(run);
    return run;
  }

  async function findFault() {
    writeFiles(folder, files);
    const before = await language.execute(job);
    if (typeof before === "string") return `the generated project does not load\n${before}`;
    const first = await migrate();
    const edits = changed(first);
    writeFiles(folder, Object.fromEntries(edits.map(({ file, after }) => [file, after])));
    const after = edits.length > 0 ? await language.execute(job) : before;
    if (typeof after === "string") return `the result does not load\n${after}`;
    const second = edits.length > 0 ? await migrate() : first;

    // Calls after a crash start from a state that means nothing, unless it came of reading the reply.
    const crash = before.findIndex(({ error, sent }) => error && !(plan.reply && sent.length > 0));
    const trials = inputs
      .slice(0, crash < 0 ? undefined : crash)
      .map((input, at) => ({ input, was: before[at], is: after[at] }));
    const notes = second.files.flatMap(({ findings }) => findings.map(({ rule }) => rule));
    // `--write` passes too if all that it found was fixed.
    const isClear = passes(second) || passes({ ...first, written: edits.map(({ file }) => file) });
    return (
      damage(first) ??
      trials.map((trial) => wrongEdit(plan, trial)).find(Boolean) ??
      (isClear ? falseAllClear(plan, trials, notes) : undefined) ??
      (edits.length > 0 && trials.length > 0 && changed(second).length > 0
        ? "a second run edits again"
        : undefined)
    );
  }

  try {
    const fault = await findFault();
    return {
      edited: runs.length > 1,
      passed: runs.length > 0 && passes(runs.at(-1)!),
      fault: fault && `${fault}\n${storyOf(plan, files, runs)}`,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Throws on a fault, and gives the shares of projects that were edited and that then pass the
 * check. `PROPERTY_SEED` and `PROPERTY_RUNS` search further than the usual run does.
 */
export async function checkProjects(language: Language) {
  const seed = Number(process.env.PROPERTY_SEED ?? 1);
  const numRuns = Number(process.env.PROPERTY_RUNS ?? 200);
  const parent = project();
  const shares = { edited: 0, passed: 0 };
  const property = fc.asyncProperty(plans, async (plan) => {
    const { edited, passed, fault } = await examine(plan, language, parent);
    if (fault) throw new Error(fault);
    shares.edited += Number(edited) / numRuns;
    shares.passed += Number(passed) / numRuns;
  });
  await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
  return shares;
}

/** A long search must not meet the time limit of a test. */
export const TIMEOUT = process.env.PROPERTY_RUNS ? 0 : 300_000;
