/** Runs reads of a reply before and after their fix, against replies of each shape. */

import { expect } from "vitest";
import { migratePaths, summarise } from "../../src/index.js";
import { project, read } from "../support/sandbox.js";

export const MODEL = "claude-sonnet-5-5";

/** The types of each reply's blocks. The text is always `ok`. */
export const REPLIES = [["text"], ["thinking", "text"], ["tool_use"]];

export const indented = (code: string, by: string) => code.replaceAll(/^(?=.)/gm, by);

/** Fixes the one file, and gives its new text. Nothing may be left to find or to edit. */
export async function fixed(file: string, text: string, count: number) {
  const cwd = project({ [file]: text });
  const { files } = await migratePaths(["."], { cwd, write: true });
  const findings = files.flatMap((one) => one.findings);
  expect(findings.map(({ rule, fixable }) => [rule, fixable])).toEqual(
    Array.from({ length: count }, () => ["positional-content", true]),
  );
  const again = summarise(await migratePaths(["."], { cwd }));
  expect(again).toMatchObject({ filesChanged: 0, findings: { error: 0, warning: 0 } });
  return read(cwd, file);
}

/**
 * `execute` runs a text, which prints a line for each read: what it gives for each reply, or
 * `fails`, with `|` after each.
 */
export async function tryReads(
  file: string,
  reads: string[],
  text: string,
  execute: (text: string) => string,
) {
  const outcomes = (program: string) =>
    execute(program)
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split("|"));
  const after = await fixed(file, text, reads.length);
  const [was, is] = [outcomes(text), outcomes(after)];
  const faults = reads.flatMap((code, at) => {
    const [plain, thought, textless] = was[at];
    const wanted = ["ok", "ok", textless === "fails" ? is[at][2] : textless, ""];
    if (plain === "ok" && thought === "ok") return [`${code}\nneeds no fix`];
    return wanted.join() === is[at].join() ? [] : [`${code}\ngives ${is[at].join()}`];
  });
  return { after, faults };
}
