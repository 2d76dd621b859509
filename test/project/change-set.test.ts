import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../src/api/write.js";
import { AFTER, BEFORE, CHANGES, writerScript } from "../support/change-set.js";
import { project, readAll, run } from "../support/sandbox.js";

const write = (dir: string, changes = CHANGES) => writeFiles(changes, dir, undefined);
const ONLY_OTHER = { ...BEFORE, "other.mjs": AFTER["other.mjs"] };

/** `fails` is asked with the number of each rename, from 1. Gives the files that were renamed. */
function watchRenames(dir: string, fails = (_: number) => false) {
  const [rename, names] = [fs.renameSync, [] as string[]];
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (fails(names.push(String(to).slice(dir.length + 1)))) throw new Error("EBUSY: it is busy");
    rename(from, to);
  });
  onTestFinished(() => spy.mockRestore());
  return names;
}

test("a change set adds its file and folder, and each file follows those that it needs", () => {
  const dir = project(BEFORE);
  const renamed = watchRenames(dir);
  expect(write(dir)).toEqual({ written: Object.keys(AFTER), failedWrites: [] });
  expect(renamed).toEqual(["lib/new.mjs", "b.mjs", "a.mjs", "other.mjs"]);
  expect(readAll(dir)).toEqual(AFTER);
  const mode = (name: string) => fs.statSync(join(dir, name)).mode;
  expect(mode("lib/new.mjs")).toBe(mode("a.mjs"));
});

test("in a cycle, the added file comes first", () => {
  const dir = project(BEFORE);
  const renamed = watchRenames(dir);
  const dependsOn = Object.keys(AFTER);
  write(
    dir,
    CHANGES.map((change) => ({ ...change, dependsOn })),
  );
  expect([renamed[0], renamed.length]).toEqual(["lib/new.mjs", 4]);
});

test.each(["a.mjs", "b.mjs"])("a read-only %s holds back all that belongs with it", (name) => {
  const dir = project(BEFORE);
  fs.chmodSync(join(dir, name), 0o444);
  const { written, failedWrites } = write(dir);
  expect(written).toEqual(["other.mjs"]);
  expect(failedWrites).toEqual(
    ["lib/new.mjs", "b.mjs", "a.mjs"].map((file) => ({
      file,
      cause: file === name ? "it is read-only" : `its edits belong with those of ${name}`,
    })),
  );
  expect(readAll(dir)).toEqual(ONLY_OTHER);
  expect(fs.existsSync(join(dir, "lib"))).toBe(false);
});

test("an added file never replaces one that is there", () => {
  const dir = project({ ...BEFORE, "lib/new.mjs": "mine" });
  expect(write(dir).failedWrites[0]).toEqual({ file: "lib/new.mjs", cause: "it already exists" });
  expect(readAll(dir)).toEqual({ ...ONLY_OTHER, "lib/new.mjs": "mine" });
});

test("a rename that fails takes back the ones before it", () => {
  const dir = project(BEFORE);
  watchRenames(dir, (number) => number === 3);
  expect(write(dir).written).toEqual(["other.mjs"]);
  expect(readAll(dir)).toEqual(ONLY_OTHER);
});

test("a file that cannot be taken back stays with what it needs, and is reported as written", () => {
  const dir = project(BEFORE);
  watchRenames(dir, (number) => number >= 3);
  expect(write(dir).written).toEqual(["b.mjs", "lib/new.mjs"]);
  expect(readAll(dir)).toEqual({ ...AFTER, "a.mjs": BEFORE["a.mjs"], "other.mjs": "// old\n" });
});

/** The process signals itself at the numbered step, and in the middle of it if it is a write. */
const SIGNALLER = `let left = Number(process.env.STEP);
  for (const name of ["writeFileSync", "renameSync"]) {
    const real = fs[name];
    fs[name] = (path, data, options) => {
      if (--left === 0) {
        if (name === "writeFileSync") real(path, data.slice(0, 9), options);
        process.kill(process.pid, process.env.SIGNAL);
      }
      real(path, data, options);
    };
  }`;

test("after a kill at any step, each file is whole and the program runs", () => {
  const script = writerScript(SIGNALLER);
  const states = new Set<string>();
  for (let step = 1; step <= 2 * CHANGES.length; step++) {
    const dir = project(BEFORE);
    const env = { STEP: String(step), SIGNAL: "SIGKILL" };
    expect(run(dir, [process.execPath, script], { env }).signal).toBe("SIGKILL");
    const files = Object.entries(readAll(dir)).filter(([name]) => !name.endsWith(".tmp"));
    for (const [name, text] of files) expect([BEFORE[name], AFTER[name]]).toContain(text);
    expect(run(dir, [process.execPath, "a.mjs"])).toMatchObject({ code: 0, stderr: "" });
    states.add(JSON.stringify(files));
  }
  expect(states.size).toBe(CHANGES.length);
});

test.each(["SIGINT", "SIGTERM"])("%s ends the process once the files are written", (SIGNAL) => {
  const dir = project(BEFORE);
  const env = { STEP: "5", SIGNAL };
  expect(run(dir, [process.execPath, writerScript(SIGNALLER)], { env }).signal).toBe(SIGNAL);
  expect(readAll(dir)).toEqual(AFTER);
});
