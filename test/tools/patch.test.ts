import { expect, test } from "vitest";
import { formatReport, migratePaths } from "../../src/index.js";
import { ADAPTER, run } from "../report/results.js";
import {
  cli,
  jsonReport,
  MANUAL,
  NEW,
  OLD,
  OPEN,
  project,
  readAll,
  succeed,
} from "../support/sandbox.js";

test("git creates an added file from the patch", async () => {
  const cwd = project({ "src/ask.ts": OLD, "src/été 1.ts": OLD });
  succeed(cwd, ["git", "apply"], { input: await formatReport(run, "patch") });
  expect(readAll(cwd)).toEqual({
    "src/adapter.ts": ADAPTER,
    "src/ask.ts": NEW,
    "src/été 1.ts": NEW,
  });
});

test("the patch, --write and the API make the same project, with the adapter added", async () => {
  const files = {
    "package.json": '{ "type": "module" }',
    "src/options.ts": `export const options = () => ({ thinking: ${MANUAL} }) as const;\n`,
    "src/ask.ts": OPEN.replace(/thinking: .*/, "...options(),").replace(
      "\n\n",
      '\nimport { options } from "./options.js";\n',
    ),
  };
  const [patched, written] = [project(files), project(files)];
  const result = await migratePaths(["."], { cwd: patched });
  const fromApi = Object.fromEntries(result.files.map(({ file, after }) => [file, after]));
  const added = result.files.filter((file) => file.added).map(({ file }) => file);
  expect(added).toHaveLength(1);
  expect(jsonReport(patched).added).toEqual(added);
  expect(cli(patched).stdout).toContain(`${added[0]} (new file)\n`);
  expect(cli(patched, ["--format", "markdown"]).stdout).toContain(`/dev/null\n+++ b/${added[0]}`);

  succeed(patched, ["git", "apply"], { input: cli(patched, ["--format", "patch"]).stdout });
  expect(cli(written, ["--write"]).code).toBe(0);
  expect(readAll(patched)).toEqual({ ...files, ...fromApi });
  expect(readAll(written)).toEqual(readAll(patched));
});
