import { expect, test } from "vitest";
import { Unspellable } from "../../../src/languages/core/edits.js";
import { lines, name, toolsAs } from "../javascript/tools.js";

const { edited } = toolsAs("a.js");
const assign = { kind: "assignment", target: name("n"), value: name("0") };
const remove = (text) => edited(text, (find) => [{ kind: "remove", node: find("assignment") }]);
const insert = (text, side) =>
  edited(text, (find) => [{ kind: "insert", side, statement: find("assignment"), code: [assign] }]);

test.each([
  ["a();\n\nx = 1;\n\nb();", "a();\n\nb();"],
  ["x = 1;\n\nb();", "b();"],
  ["\uFEFFx = 1;\nb();", "\uFEFFb();"],
  ["a();\nx = 1;", "a();"],
  ["{\n  x = 1;\n\n  b();\n}", "{\n  b();\n}"],
  ["{\n  a();\n\n  x = 1;\n}", "{\n  a();\n}"],
  ["x = 1; // why\nb();", "// why\nb();"],
  ["/** Of x. */\nx = 1;\nb();", "/** Of x. */\n\nb();"],
  ["{ a(); x = 1; b(); }", "{ a(); b(); }"],
  ["if (t) x = 1;\nb();", "if (t) {}\nb();"],
  ["a()\nx = 1\n;[b].c()", "a()\n;[b].c()"],
])("removing the assignment in %j", (text, expected) => {
  expect(remove(text)).toBe(expected);
});

test.each([
  ["{\n\tx = 1; // why\n}", "after", "{\n\tx = 1; // why\n\tn = 0;\n}"],
  ["x = 1\nb()", "before", "n = 0\nx = 1\nb()"],
  ["{ x = 1 }", "after", "{ x = 1; n = 0; }"],
  ["if (t) x = 1; // why", "after", "if (t) {\n  x = 1; // why\n  n = 0;\n}"],
  ["if (t)\n  x = 1;\nelse b();", "before", "if (t) {\n  n = 0;\n  x = 1;\n} else b();"],
])("inserting in %j %s", (text, side, expected) => {
  expect(insert(text, side)).toBe(expected);
});

test("a statement moves into a branch with its comments", () => {
  const result = edited(lines("x = {", "  a, // in", "}; // after"), (find) => {
    const statement = find("assignment");
    const whenFalse = [{ kind: "source", node: statement }];
    const code = [{ kind: "if", test: name("t"), whenTrue: [assign], whenFalse }];
    return [{ kind: "replace-statement", statement, code }];
  });
  expect(result).toBe(
    lines("if (t) {", "  n = 0;", "} else {", "  x = {", "    a, // in", "  }; // after", "}"),
  );
});

test.each([
  ["const a = 1, b = 2;", "declaration"],
  ["f(() => 1);", "return"],
  ["t && (x = 1);", "assignment"],
  ["class A { constructor(private a) {} }", "assignment"],
])("nothing is inserted beside a part of %s", (text, kind) => {
  const ask = (find) => [{ kind: "insert", side: "after", statement: find(kind), code: [assign] }];
  expect(() => toolsAs("a.ts").edited(text, ask)).toThrow(Unspellable);
});
