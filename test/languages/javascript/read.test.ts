import { expect, test } from "vitest";
import { walk } from "../../../src/languages/core/tree.js";
import { toolsAs } from "./tools.js";

const { outlineOf, read } = toolsAs("a.tsx");

function all(text, kind) {
  const nodes = [];
  walk(read(text).body, (node) => node.kind === kind && nodes.push(node));
  return nodes;
}

test.each([
  ["f(-1, 10_000, `a`, /b/i)", 'f(-1, 10000, "a", /b/i)'],
  ["a?.b?.[c]?.(d)", "a.b[c](d)"],
  ["typeof a !== b ?? c", "(binary coalesce (binary != typeof(a) b) c)"],
  ["`a${b}`", '(template "a" b)'],
  ["x++; delete a.b; y ??= 1", "(assignment + x 1); (deletion a.b); (assignment coalesce y 1)"],
  ["a && (x.y = z)", "(binary and a (wrapper (other (assignment x.y z))))"],
  ["[a] = b", "(other b (assignment a (other)))"],
  ["export enum E { A, B, C = 'c' }", '(declaration constant exported E {A: 0, B: 1, C: "c"})'],
  ["let a = 1, b", "(declaration partial a 1); (declaration partial b)"],
  ["<A.B c={d} {...e}><p>{f}</p></A.B>", "(other A.B d e (other f))"],
  ["import a, { b as c } from 'm'", "(from m default as a, b as c)"],
  ["export * from 'm'", "(from m * as undefined)"],
  ["const { a: b } = require('m')", "(from m a as b)"],
  ["const a = (await import('m')).default", "(from m default as a)"],
  [
    "switch (m) { case 1: case 2: a(); break; default: c(); break; case 3: { b(); break; } }",
    "(if (binary or (binary == m 1) (binary == m 2)) <a()> <(if (binary == m 3) <b()> <c()>)>)",
  ],
  [
    "switch (m) { case 1: a(); case 2: b(); }",
    "(loop m <(if (other 1) <a()>); (if (other 2) <b()>)>)",
  ],
  [
    "switch (m) { case 1: if (t) break; a(); }",
    "(loop <(if (binary == m 1) <(if t <(jump loop)>); a()>)>)",
  ],
])("%s", (text, expected) => {
  expect(outlineOf(text)).toBe(expected);
});

test("undefined is a literal", () => {
  expect(all("f(undefined, void 0)", "literal")).toMatchObject([
    { value: undefined },
    { value: undefined },
  ]);
});

test("exports of every form", () => {
  const text =
    "export { a as b }; export default function c() {}; exports.d = 1; module.exports = e";
  expect(all(text, "export").map((it) => it.name)).toEqual(["b", "default", "d", "*"]);
});

test("destructuring gives paths, and doubts what a path cannot say", () => {
  expect(all("const { a: [, b], c = 1, d: { e } = x, ...rest } = y", "variable")).toMatchObject([
    { name: "b", path: ["a", "1"], fallback: undefined },
    { name: "c", path: ["c"], fallback: { value: 1 } },
    { name: "e", path: ["d", "e"], fallback: { kind: "other" } },
    { name: "rest", path: [], without: ["a", "c", "d"] },
  ]);
});

test("class members say who can change them", () => {
  const text = `class A { #a = 1; readonly b = 2; @In() private c; get d() { return 1 }
    constructor(private readonly e: string) {} }`;
  const members = all(text, "declaration").slice(1);
  expect(members.map((it) => [it.variables[0].name, it.constant, it.exported])).toEqual([
    ["#a", false, false],
    ["b", true, true],
    ["c", false, true],
    ["d", true, true],
    ["e", true, false],
    ["constructor", true, true],
  ]);
  expect(members[3].value.getter).toBe(true);
  expect(outlineOf(text)).toContain("(assignment self.e e)");
});

test("a plain function inside a class has a this of its own", () => {
  expect(all("class A { m() { f(() => this, function () { this }) } }", "self")).toHaveLength(1);
});

test("a namespace returns its exports", () => {
  expect(outlineOf("namespace N { export const a = 1; const b = 2 }")).toContain(
    "(return implicit {a: a})",
  );
});

test("types", () => {
  const text = `interface A extends B { c?: "d" | 1; [key: string]: E } type F = Record<G, typeof h>`;
  const [first, second] = all(text, "type-declaration").map((it) => it.type);
  expect(first).toMatchObject({
    shape: "intersection",
    args: [
      { shape: "reference", name: "B" },
      { shape: "open", args: [{ name: "string" }, { name: "E" }] },
      { shape: "record", fields: [{ name: "c", optional: true, type: { shape: "union" } }] },
    ],
  });
  expect(second).toMatchObject({ shape: "open", args: [{ name: "G" }, { shape: "query" }] });
});

test("types that only a signature or a type argument names stay visible", () => {
  const types = all("function f<T extends A>(this: B) { g<C>() } class K implements D {}", "type");
  expect(types.map((it) => it.name)).toEqual(["A", "B", "C", "D"]);
});

test("comments are told from what looks like them", () => {
  const text = 'f("//", `/* ${a /* 1 */} //`, /[/*]/, <p>// text {/* 2 */}</p>); // 3\r\n';
  const found = read(text).comments.map(({ start, end }) => text.slice(start, end));
  expect(found).toEqual(["/* 1 */", "/* 2 */", "// 3"]);
});

test("bad syntax is an error, not a crash", () => {
  expect(read("f({ a: , b })").errors).toEqual([{ start: 7, end: 8 }]);
});

test("the extension picks the syntax", () => {
  const parses = (path, text) => toolsAs(path).read(text).errors.length === 0;
  expect([parses("a.js", "<a />"), parses("a.mts", "<A>b"), parses("a.tsx", "<A>b")]).toEqual([
    true,
    true,
    false,
  ]);
});
