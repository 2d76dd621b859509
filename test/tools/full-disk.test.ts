import { expect, test } from "vitest";
import { AFTER, BEFORE, writerScript } from "../support/change-set.js";
import { BIN, OLD, project, readAll, run, succeed } from "../support/sandbox.js";

// Like a full disk, a limit on file size lets a write start and then cuts it short.
const limited = (dir: string, tail: string) =>
  run(dir, ["sh", "-c", `ulimit -f 8; exec "$0" "$1" ${tail}`, process.execPath, BIN]);

test("a write that runs out of room leaves the file whole, and no temporary file", () => {
  const files = { "a.ts": OLD + "// filler\n".repeat(5000) };
  const dir = project(files);
  const { code, stderr } = limited(dir, "--write");
  expect(stderr).toContain("adaptive-thinking-codemod: cannot write a.ts: file too large\n");
  expect(code).toBe(2);
  expect(readAll(dir)).toEqual(files);
});

test("a report that runs out of room is an error", () => {
  const files = Array.from({ length: 100 }, (_, index) => [`${index}.ts`, OLD]);
  const { code, stderr } = limited(
    project(Object.fromEntries(files)),
    "--format patch > all.patch",
  );
  expect(stderr).toContain("cannot print the report: file too large");
  expect(code).toBe(2);
});

test("on a disk of any size, files that belong together are all written or none is", () => {
  const script = writerScript();
  const outcomes = new Set<string>();
  for (let kilobytes = 12; kilobytes <= 60; kilobytes += 8) {
    const [from, disk, to] = [project(BEFORE), project(), project()];
    // The small disk exists only for these commands, in a mount namespace of their own.
    const commands = `mount -t tmpfs -o size=${kilobytes}k none "$2"; cd "$2"
      cp -R "$1"/. .; "$4" "$5"; cp -R . "$3"`;
    const words = [from, disk, to, process.execPath, script];
    const output = succeed(from, ["unshare", "-rm", "sh", "-ec", commands, "sh", ...words]);
    const { written, failedWrites } = JSON.parse(output);

    const changed = Object.fromEntries(written.map((name: string) => [name, AFTER[name]]));
    expect(readAll(to)).toEqual({ ...BEFORE, ...changed });
    expect(output.includes("no space left on device")).toBe(failedWrites.length > 0);
    expect(run(to, [process.execPath, "a.mjs"])).toMatchObject({ code: 0, stderr: "" });
    outcomes.add(written.join(" "));
  }
  expect([...outcomes]).toEqual(["", "other.mjs", "a.mjs b.mjs lib/new.mjs other.mjs"]);
});
