import { expect, test } from "vitest";
import { properties } from "../../src/languages/properties/index.js";
import { toolsFor } from "./support/outline.js";

const { read, outlineOf } = toolsFor(properties);

test.each([
  ["a.b=1\na.c : x y \nd e", '{a: {b: 1, c: "x y"}, d: "e"}'],
  ["\uFEFFa.b=1\r\n\r\n  a.c=\r\n", '{a: {b: 1, c: ""}}'],
  ["# a=1\n! b=2\nc=3", "{c: 3}"],
])("reads %j", (text, forms) => expect(outlineOf(text)).toBe(forms));

test("takes a continued line for part of its value", () => {
  expect(read("a=1,\\\n  b=2\n").body.statements[0].value.members).toHaveLength(1);
});
