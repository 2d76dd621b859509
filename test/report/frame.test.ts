import { expect, test } from "vitest";
import type { Finding } from "../../src/index.js";
import { widthOf } from "../../src/report/columns.js";
import { frameOf } from "../../src/report/frame.js";
import { linesOf, positionsIn } from "../../src/util/lines.js";

/** The frame for the word `thinking`. */
function frame(text: string, width = 40) {
  const { line, column } = positionsIn(text)(text.indexOf("thinking"));
  const finding = { line, column, endLine: line, endColumn: column + 8 } as Finding;
  return frameOf(finding, linesOf(text), width).flatMap((row) =>
    [row.number ? row.text : "…", row.carets].filter(Boolean),
  );
}

test.each([
  ["indentation", "a\n\t\t  thinking: x,", "thinking: x,", 0],
  ["a tab within the line", "f(a,\tthinking=x)", "f(a,    thinking=x)", 8],
  ["wide characters", 'f("日本語🙂", thinking=x)', 'f("日本語🙂", thinking=x)', 14],
  ["combining marks", 'f("e\u0301", thinking=x)', 'f("e\u0301", thinking=x)', 7],
  ["a control character", 'f("\u001B", thinking=x)', 'f("\\u001b", thinking=x)', 12],
  ["a BOM", "\uFEFFf(thinking=x)\r\n", "f(thinking=x)", 2],
  ["lone CRs", "a\rb\rf(thinking=x)\rc", "f(thinking=x)", 2],
])("the carets stand under the key after %s", (_, text, shown, indent) => {
  expect(frame(text)).toEqual([shown, `${" ".repeat(indent)}^^^^^^^^`]);
});

test.each(["x", "語"])("a long line of %s is cut around the key", (char) => {
  const [code = "", carets = ""] = frame(`${char.repeat(9000)} thinking=${char.repeat(9000)}`);
  expect(code).toMatch(/^….+ thinking=.+…$/);
  expect(widthOf(code)).toBeLessThanOrEqual(40);
  expect(carets).toBe(`${" ".repeat(widthOf(code.slice(0, code.indexOf("thinking"))))}^^^^^^^^`);
});

test("the key's value is shown, and of a long one the start", () => {
  expect(frame("  thinking: {\n    a: 1,\n  },\n  next: 2,")).toEqual([
    "thinking: {",
    "^^^^^^^^",
    "  a: 1,",
    "},",
  ]);
  expect(frame(`thinking: {\n${" a,\n".repeat(9)}}`).slice(2)).toEqual([" a,", " a,", " a,", "…"]);
});

test("a finding about a whole file has no frame", () => {
  const finding = { line: 1, column: 1, endLine: 1, endColumn: 1 } as Finding;
  expect(frameOf(finding, ["import a"], 40)).toEqual([]);
});
