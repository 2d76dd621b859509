import { expect, test } from "vitest";
import {
  BIN,
  NEW,
  NEW_PYTHON,
  OLD,
  OLD_PYTHON,
  project,
  readAll,
  run,
} from "../support/sandbox.js";

test("under a limit on address space, files with a WebAssembly parser are migrated too", () => {
  const dir = project({ "a.ts": OLD, "b.py": OLD_PYTHON });
  const limited = (flag: string) =>
    run(dir, ["sh", "-c", `ulimit -v 4000000; exec "$0" "$1" ${flag}`, process.execPath, BIN]);

  const check = limited("--check");
  expect(check).toMatchObject({ code: 1, stderr: "" });
  expect(check.stdout.match(/2 sites in 2 files/g)).toHaveLength(1);
  expect(limited("--write")).toMatchObject({ code: 0, stderr: "" });
  expect(readAll(dir)).toEqual({ "a.ts": NEW, "b.py": NEW_PYTHON });
});
