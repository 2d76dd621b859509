/** The last lines of a report: which models the project works on, and what to run next. */

import { describe, expect, test } from "vitest";
import { type FileResult, formatReport, type Options, type Site } from "../../src/index.js";
import { verdictRows } from "../../src/report/verdict.js";
import { NEW, OLD, OPEN } from "../support/sandbox.js";
import { file, OPEN_FINDING, OPEN_SITE, REJECTING, RETIRING, runOf } from "./results.js";

const kept = (site: Partial<Site>, name = "kept.ts") =>
  file(name, OLD, { outcome: "kept", ...site });
const ADAPTED = kept({ open: true, models: [], code: "sends-adapted" });
const LEFT = file("left.ts", OPEN, OPEN_SITE, OPEN_FINDING);
const FIXABLE = file("a.ts", NEW, { ...OPEN_SITE, outcome: "guarded" }, OPEN_FINDING);

describe("the verdict", () => {
  const rows = (files: FileResult[], options: Options = {}, written: string[] = []) =>
    verdictRows({ ...runOf(...files), written }, options).map(
      ({ label, text }) => `${label}: ${text}`,
    );

  test("tells today from after the edits", () => {
    expect(rows([FIXABLE])).toEqual([
      "Works on: Opus 4.5/4.6, Sonnet 4.6, Haiku 4.5",
      "After the edits: also works on Claude 4.7 and later",
    ]);
    expect(rows([FIXABLE], {}, ["a.ts"])).toEqual(["Works on: every current model"]);
  });

  test("promises nothing for a model that another request still fails on", () => {
    expect(rows([FIXABLE, LEFT], {}, ["a.ts"])).toEqual([
      "Works on: Opus 4.5/4.6, Sonnet 4.6, Haiku 4.5",
      "Fails on: Claude 4.7 and later",
      "Because of: left.ts:7",
    ]);
  });

  test("counts a rejection that is only a note, or is in the baseline", () => {
    const rejectedBy = REJECTING.slice(0, 1);
    for (const quiet of [{ severity: "note" as const }, { baselined: true }]) {
      const one = file("b.ts", OPEN, OPEN_SITE, { rejectedBy, ...quiet });
      expect(rows([one])).toContain(`Fails on: ${rejectedBy[0]}`);
      expect(rows([one]).join()).not.toContain("every");
    }
  });

  test("names only the current models that the code names", () => {
    const models = ["claude-haiku-4-5-20251001", "claude-opus-4-1", "gpt-5", "writer"];
    expect(rows([kept({ models })], { models: { writer: "claude-opus-4-6" } })).toEqual([
      "Works on: claude-opus-4-6 and claude-haiku-4-5",
    ]);
  });

  test("vouches for nothing that was unread, suppressed or trusted", () => {
    const open = { open: true, models: [] };
    expect(
      rows([
        file("a.kt", OPEN, OPEN_SITE, { rule: "not-analysed" }),
        kept({ ...open, outcome: "suppressed" }, "b.ts"),
        kept({ ...open, code: "unverified-guard" }, "c.ts"),
      ]),
    ).toEqual([
      "On trust: your own test of the model at c.ts:7",
      "On trust: 1 suppressed site, at b.ts:7",
      "Not checked: a.kt:7",
    ]);
  });

  test("claims no model while an error does not say which it breaks on", () => {
    const broken = file("a.ts", OPEN, {}, { severity: "error", rule: "malformed-thinking" });
    expect(rows([ADAPTED, broken])).toEqual(["Errors at: a.ts:7"]);
  });

  test("speaks only of the assumed model, and says that it was assumed", () => {
    expect(rows([ADAPTED], { assumeModel: "claude-opus-5-5" })).toEqual([
      "Works on: claude-opus-5-5",
      "On trust: that a model chosen at run time is claude-opus-5-5",
    ]);
  });
});

describe("the next steps", () => {
  const commands = async (files: FileResult[], options: Options = {}) =>
    (await formatReport(runOf(...files), "text", { options, command: "$" })).match(
      /(?<=^ {2}\$ ).*/gm,
    );

  test("ask about another model", async () => {
    expect(await commands([ADAPTED])).toEqual(["--check --assume-model MODEL_ID"]);
  });

  test("never hold a flag that was just given", async () => {
    expect(await commands([LEFT])).toEqual(["--guard", "--assume-model MODEL_ID"]);
    expect(await commands([LEFT], { guard: true })).toEqual(["--assume-model MODEL_ID"]);
    expect(await commands([LEFT], { guard: true, assumeModel: "claude-opus-5" })).toEqual([
      "--target-model OLD_ID=claude-opus-5",
    ]);
  });

  test("give the run that makes an edit which needs more files", async () => {
    const named = file("app/a.ts", OPEN, OPEN_SITE, { ...OPEN_FINDING, fixableIn: "app" });
    expect(await commands([named])).toContain("app --write");
  });

  test("repeat a retirement, with the move unless it was asked for", async () => {
    const files = [file("a.ts", OPEN, { outcome: "kept" }, RETIRING, RETIRING)];
    expect((await commands(files))?.at(-1)).toMatch(
      /^--target-model claude-opus-4-5=claude-opus-\S+$/,
    );
    const options = { targetModel: ["claude-opus-4-5=claude-opus-5-5"] };
    expect(await formatReport(runOf(...files), "text", { options })).toMatch(
      /\nclaude-opus-4-5 retires on 2027-01-22\.\n$/,
    );
  });
});

test("findings that would read the same share a headline, and long code to write is shown once", async () => {
  const LONG = { ...OPEN_FINDING, help: `${OPEN_FINDING.help}\nmessages,` };
  const other = file("c.ts", OPEN, OPEN_SITE, { ...LONG, obstacles: [] });
  const run = runOf(...["left.ts", "b.ts"].map((name) => file(name, OPEN, OPEN_SITE, LONG)), other);
  const report = await formatReport(run, "text", { mode: "check" });
  expect(report.match(/^warning|(?<=--> )\S+\.ts|output_config|as for .*/gm)).toEqual([
    "warning",
    "left.ts",
    "b.ts",
    "output_config",
    "warning",
    "c.ts",
    "as for left.ts:7, above",
  ]);
});
