/** Results as the engine gives them, written out so that a report's tests need no engine. */

import type { FileResult, Finding, RunResult, Site } from "../../src/index.js";
import { createCatalogue } from "../../src/models/catalogue.js";
import { NEW, OLD, OPEN } from "../support/sandbox.js";

export const REJECTING = createCatalogue()
  .models.filter((model) => model.enabled === "rejected" && model.status !== "retired")
  .map((model) => model.id);

export function file(
  name: string,
  after: string,
  site: Partial<Site>,
  ...findings: Partial<Finding>[]
): FileResult {
  const place = { file: name, line: 7 };
  const edited = after !== OPEN;
  return {
    file: name,
    before: edited ? OLD : OPEN,
    after,
    sites: [
      {
        ...place,
        outcome: "migrated",
        models: ["claude-sonnet-4-6"],
        open: false,
        modelOrigin: "constant WRITER in src/a/rather/long/way/down/ids.ts:3",
        reason: "A budget of 4,000 is medium effort",
        settledBy: [],
        ...site,
      },
    ],
    findings: findings.map((finding) => ({
      ...place,
      column: 3,
      endLine: 7,
      endColumn: 11,
      rule: "manual-thinking",
      severity: "warning",
      message: "claude-sonnet-4-6 has deprecated thinking budgets.",
      fixable: edited,
      ...finding,
    })),
    notes: edited ? ["cache-miss", "effort-heuristic"] : [],
  };
}

export const runOf = (...files: FileResult[]): RunResult => ({
  files,
  covered: 1200,
  leftOut: { tests: ["a.test.ts", "b.test.ts"], docs: ["guide.md"] },
  written: [],
  failedWrites: [],
});

export const ADAPTER = "export function adapt(request) {\n  return request;\n}\n";

export const OPEN_SITE = {
  outcome: "needs-review",
  models: [],
  open: true,
  modelOrigin: "environment variable MODEL",
  reason: "The model may be an old one",
  settledBy: ["guard", "assume-model"],
} satisfies Partial<Site>;

export const OPEN_FINDING = {
  rule: "unknown-model",
  message: "Claude 4.7 and later reject this thinking budget.",
  obstacles: [
    { code: "no-adapter", message: "no adapter knows this library" },
    { code: "unwritable", message: "later code reads the budget", file: "src/log.ts", line: 12 },
  ],
  help: 'For those models, write:\nthinking: { type: "adaptive" },\noutput_config: { effort: "medium" },',
  rejectedBy: REJECTING,
} satisfies Partial<Finding>;

export const RETIRING = {
  line: 5,
  endLine: 5,
  endColumn: 8,
  rule: "retired-model",
  severity: "note",
  message: "claude-opus-4-5 retires on 2027-01-22.",
  retiring: ["claude-opus-4-5"],
} satisfies Partial<Finding>;

export const run = runOf(
  {
    file: "src/adapter.ts",
    before: "",
    after: ADAPTER,
    added: true,
    sites: [],
    findings: [],
    notes: [],
  },
  file("src/ask.ts", NEW, {}, {}),
  file("src/été 1.ts", NEW, {}, {}),
  file("src/open.ts", OPEN, OPEN_SITE, OPEN_FINDING, RETIRING),
);
