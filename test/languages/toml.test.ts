import { expect, test } from "vitest";
import { Unspellable } from "../../src/languages/core/edits.js";
import { Unreadable } from "../../src/languages/core/language.js";
import { applySplices } from "../../src/languages/core/printing/splices.js";
import { toml } from "../../src/languages/toml/index.js";
import { toolsFor } from "./support/outline.js";

const { read, outlineOf } = toolsFor(toml);

test.each([
  ["a = 1\n[b]\nc = 'x'\n[b.d]\ne = true", '{a: 1, b: {c: "x", d: {e: true}}}'],
  ['a.b = 16_000\nc = 0.5\na."d" = 2', "{a: {b: 16000, d: 2}, c: 0.5}"],
  ["a = { b.c = 1, d = [{ e = 2 }, 3] }", "{a: {b: {c: 1}, d: (list {e: 2} 3)}}"],
  [
    "[[a]]\nb = 1\n[a.c]\nd = 2\n[[a]]\n[[a.c]]\nd = 3",
    "{a: (list {b: 1, c: {d: 2}} {c: (list {d: 3})})}",
  ],
  ["[a.b]\nc = 1\n[d]\n[a]\ne = 2", "{a: {b: {c: 1}, e: 2}, d: {}}"],
  ["a = {\n  b = 1,\n}", "{a: {b: 1}}"],
  ["\uFEFF# a = 1\r\n[b]\r\nc = 2\r\n", "{b: {c: 2}}"],
])("reads %j", (text, forms) => expect(outlineOf(text)).toBe(`(export ${forms})`));

const firstValue = (text: string) => read(text).body.statements[0].value.members[0].value;

test.each(['"${MODEL}"', "2025-01-01"])("does not know the value of %s", (value) => {
  expect(firstValue(`a = ${value}`).kind).toBe("other");
});

test("gives offsets in the text as it is saved", () => {
  const text = "\uFEFF# 😀\r\na = 'x' # b\r\n";
  const spans = [firstValue(text), ...read(text).comments];
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(["'x'", "# 😀", "# b"]);
});

test.each(["a = ", "[a", "a = 1\na.b = 2", "a = []\n[a.b]", "a = []\n[[a]]", "[a]\n[[a]]"])(
  "takes all of %j for an error",
  (text) => expect(read(text).errors).toEqual([{ start: 0, end: text.length }]),
);

test.each(["pyproject.toml", "Cargo.toml", "pylock.dev.toml", "libs.versions.toml"])(
  "leaves %s unread",
  (name) => expect(() => toml.read("a = 1", `/app/${name}`)).toThrow(Unreadable),
);

function replaced(text: string, value: string): string {
  const edit = { kind: "replace", node: firstValue(text), code: { kind: "value", value } } as const;
  return applySplices(text, toml.spell(read(text), [edit]));
}

test.each(['"', "'", '"""'])("moves an id between %s", (quote) => {
  const line = (id: string) => `model = ${quote}${id}${quote} # pinned`;
  expect(replaced(line("claude-opus-4-5"), "claude-opus-5-6")).toBe(line("claude-opus-5-6"));
});

test("changes nothing else", () => {
  expect(() => replaced('type = "enabled"', "adaptive")).toThrow(Unspellable);
});
