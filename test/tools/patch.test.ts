import { expect, test } from "vitest";
import { formatReport } from "../../src/index.js";
import { ADAPTER, run } from "../report/results.js";
import { NEW, OLD, project, readAll, succeed } from "../support/sandbox.js";

test("git creates an added file from the patch", async () => {
  const cwd = project({ "src/ask.ts": OLD, "src/été 1.ts": OLD });
  succeed(cwd, ["git", "apply"], { input: await formatReport(run, "patch") });
  expect(readAll(cwd)).toEqual({
    "src/adapter.ts": ADAPTER,
    "src/ask.ts": NEW,
    "src/été 1.ts": NEW,
  });
});
