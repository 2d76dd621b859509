import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, OLD, project, read, ROOT, run, writeFiles } from "../support/sandbox.js";
import { cleanCheckout, repository } from "./repository.js";

test("actionlint accepts the workflow, and its use of the action's inputs", () => {
  // As a local action, so that actionlint reads action.yml too.
  const workflow = read(ROOT, "docs/adaptive-thinking.yml").replace(/OWNER\/\S+/, "./action");
  const path = ".github/workflows/adaptive-thinking.yml";
  const dir = repository({ [path]: workflow, "action/action.yml": read(ROOT, "action.yml") });
  expect(run(dir, ["actionlint"])).toMatchObject({ code: 0, stdout: "" });

  writeFiles(dir, { [path]: workflow.replace("fail-on:", "fail-at:") });
  expect(run(dir, ["actionlint"]).stdout).toContain('input "fail-at" is not defined');
});

test("the action's steps install the tool, annotate a finding and write a summary", () => {
  const action = cleanCheckout(project());
  const workspace = repository({
    "my app/src/ask.ts": OLD,
    "my app/legacy/ask.ts": OLD,
    "my app/src/known.ts": OLD,
  });
  cli(join(workspace, "my app"), ["src/known.ts", "--baseline", "a b.json", "--update-baseline"]);
  const summary = project({ "summary.md": "" });
  const inputs: Record<string, string> = {
    "working-directory": "my app",
    paths: "src\nlegacy\n",
    baseline: "a b.json",
    args: "--exclude legacy",
    "fail-on": "warning",
  };
  const expand = (text: string) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/g, (_, name) => inputs[name] ?? "");

  const results = parse(read(action, "action.yml")).runs.steps.map(
    (step: { run: string; env?: Record<string, string>; "working-directory"?: string }) => {
      const env = {
        ...Object.fromEntries(
          Object.entries(step.env ?? {}).map(([key, value]) => [key, expand(value)]),
        ),
        GITHUB_ACTION_PATH: action,
        GITHUB_WORKSPACE: workspace,
        GITHUB_STEP_SUMMARY: join(summary, "summary.md"),
      };
      const cwd = join(workspace, expand(step["working-directory"] ?? ""));
      return run(cwd, ["bash", "-eo", "pipefail", "-c", step.run], { env });
    },
  );
  expect(results).toMatchObject([{ code: 0 }, { code: 1 }]);
  expect(results[1].stdout.match(/^::\w+ file=[^,]+,line=\d+/gm)).toEqual([
    "::warning file=my app/src/ask.ts,line=7",
  ]);
  expect(read(summary, "summary.md")).toContain("- `src/ask.ts:7`: claude-sonnet-4-6 ");
});
