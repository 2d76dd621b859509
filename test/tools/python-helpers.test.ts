import { expect, test } from "vitest";
import { calling, edited, isNew, levelFor } from "../languages/python/support.js";
import { project, run } from "../support/sandbox.js";

function printed(helper, inputs, before = "") {
  const program = edited(`${before}print(*[HERE for m in ${inputs}])\n`, (find) => [
    { kind: "replace", node: find("name", "HERE"), code: calling(helper) },
  ]);
  const { stdout, stderr } = run(project({ "main.py": program }), [
    "python3",
    "-Werror",
    "main.py",
  ]);
  return stderr || stdout.trim();
}

test("a test of the version ignores case, and is false for what is not a string", () => {
  expect(printed(isNew, '["V2", "v1", "x", None]')).toBe("True False False False");
});

test("a test of the version looks inside an object, with quotes in its pattern and `re` taken", () => {
  const helper = { ...isNew, unversioned: `"'`, objectKey: "id" };
  const before = 'class re:\n    id = "v7"\n';
  expect(printed(helper, `[re, "v7", chr(34) + chr(39), object()]`, before)).toBe(
    "True True True False",
  );
});

test("steps take the first that holds", () => {
  expect(printed(levelFor, "[2048, 2049]")).toBe("low high");
});
