import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { finder, python, read, sketch } from "./support.js";

const statements = (text) => read(text).body.statements.map(sketch).join(" ");
const find = (text, kind, start) => finder(read(text))(kind, start);
const slices = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));

test.each([
  ["f(1, *a, k=2, **b)", '(call f 1 (spread a) (record (entry "k" 2) (spread b)))'],
  ["dict(a=1, **b)", '(call dict (record (entry "a" 1) (spread b)))'],
  ['{"a": None, **b}', '(record (entry "a" null) (spread b))'],
  ["typing.cast(T, v)", "(cast v (T))"],
  ["await (v)", "(await (wrapper v))"],
  ["1_000, 0x10, -2.5, 1j", "(list 1000 16 -2.5 (other))"],
  [String.raw`'a\x41\n' r"\d" """b"""`, String.raw`"aA\n\\db"`],
  ['f"{{a}}-{b}{c!r}" "d"', '(template "{a}-" b (other c (other)) "d")'],
  ['b"a"', "(other)"],
  ["a is not None", "(!= a null)"],
  ["a not in b", "(not (in a b))"],
  ["1 < a <= 2", "(and (< 1 a) (<= a 2))"],
  ["1 < f() < 2", "(other 1 (call f) 2)"],
  ["a | b % c", "(| a (other b c))"],
  ["a if t else b", "(conditional t a b)"],
  ["(n := a if t else b)", "(wrapper (other (assignment n (conditional t a b))))"],
  ["1 + \\\n  2", "(+ 1 2)"],
  [
    "any(p in m for p in XS)",
    '(call any (call (access XS "map") (function (parameter p) (block (return (in p m))))))',
  ],
  [
    "[p for p in XS if q]",
    "(other XS (function (parameter p) (block (return (other p (other q))))))",
  ],
  ["lambda a=1: a", "(function (parameter a 1) (block (return a)))"],
])("reads the expression %s", (text, expected) => {
  expect(sketch(find(`x = ${text}`, "assignment").value)).toBe(expected);
});

test.each([
  ["a |= b", "(| a b)"],
  ["a %= b", "(assignment a (other a b))"],
  ["a, b = 1, 2", "(assignment a 1) (assignment b 2)"],
  ["a, b = b, a", "(evaluation (other (assignment a (other (list b a))) (assignment b (other))))"],
  ["a = b = None", "(assignment a null) (assignment b null)"],
  ["a = b = {}", "(evaluation (other (assignment a (other (record))) (assignment b (other))))"],
  ['del a["k"], b', '(deletion (access a "k")) (deletion b)'],
  ["type(a).b = c", '(assignment (access (wrapper a) "b") (other c))'],
  ["from sql import cast\ncast(a, B)", "(imports (import)) (evaluation (call cast a B))"],
  ["assert a, b", "(evaluation (other a b))"],
  ["with f() as s, g:\n  pass", "(block (assignment s (call f)) (evaluation g) (block))"],
  [
    "for k, v in d:\n  break\nelse:\n  f",
    "(loop k v d (block (jump))) (if (other) (block (evaluation f)))",
  ],
  [
    "try:\n  a\nexcept E as e:\n  raise\nfinally:\n  b",
    "(attempt (block (evaluation a)) (block (assignment e (other E)) (block (jump))) (block (block (evaluation b))))",
  ],
  [
    "if a:\n  pass\nelif b:\n  pass\nelse:\n  c",
    "(if a (block) (block (if b (block) (block (evaluation c)))))",
  ],
  [
    'match m:\n  case "a" | K.B if g:\n    x\n  case _:\n    y',
    '(block (evaluation m) (block (if (and (or (== m "a") (== m (access K "B"))) g) (block (evaluation x)) (block (evaluation y)))))',
  ],
  [
    "match f():\n  case P(k=v):\n    pass",
    "(block (evaluation (call f)) (block (if (other P (assignment v (other))) (block))))",
  ],
  ['Id = Literal["a", "b"]', '(Id (union "a" "b"))'],
  [
    "class B(TypedDict):\n  k: int\nclass C(B):\n  j: str",
    "(B (record (int))) (C (intersection (B) (record (str))))",
  ],
])("reads the statement %j", (text, expected) => {
  expect(statements(text)).toBe(expected);
});

test.each([
  ['Optional[Literal["a"]]', '(union "a" null)'],
  ["t.Union[a.B, int] | None", "(union (a.B) (int) null)"],
  ["dict[str, Any]", "(open (str) (open))"],
  ['"Final[list[A]]"', "(list (A))"],
  ["Annotated[int, Field(LIMIT)]", "(Annotated (int) (other (query (call Field LIMIT))))"],
])("reads the annotation %s", (text, expected) => {
  expect(sketch(find(`x: ${text} = 1`, "assignment").type)).toBe(expected);
});

test("a type inside a string has its place in the file", () => {
  const text = 'x: "Optional[Old]" = 1';
  expect(slices(text, [find(text, "type", "Old")])).toEqual(["Old"]);
});

test("the keys of a TypedDict know whether they are required", () => {
  const { type } = find(
    "class B(TypedDict, total=False):\n  a: Required[int]\n  b: int",
    "type-declaration",
  );
  expect(type.fields.map(({ name, optional }) => [name, optional])).toEqual([
    ["a", false],
    ["b", true],
  ]);
});

describe("classes", () => {
  const text = `
class A:
    LIMIT = 1
    fixed: Final = 2
    size: int = 3
    _hidden = 4
    def __init__(this, a, *rest, **more):
        def inner(): return this.a
        def shadows(this): return this.b
    @property
    def name(self): pass
    @staticmethod
    @retry
    def make(self): return self.c
class E(str, Enum):
    member = "x"
`;
  const declared = (start) => find(text, "declaration", start);

  test("fields are declarations", () => {
    const fields = ["LIMIT", "fixed", "size", "_hidden", "member"].map(declared);
    expect(fields.map((field) => field.constant)).toEqual([true, true, false, false, true]);
    expect(fields.map((field) => field.exported)).toEqual([true, true, true, false, true]);
  });

  test("a method's first parameter is self, until something shadows it", () => {
    const { variables, value } = declared("def __init__");
    expect(variables[0].name).toBe("constructor");
    expect(value.parameters.map(({ collects }) => collects)).toEqual([
      undefined,
      "positional",
      "named",
    ]);
    const objects = ["this.a", "this.b", "self.c"].map(
      (start) => find(text, "access", start).object,
    );
    expect(objects.map(sketch)).toEqual(["<self>", "this", "self"]);
  });

  test("only decorators that may call a method are listed", () => {
    expect(declared("@property").value.getter).toBe(true);
    expect(declared("@property").value.decorators).toBeUndefined();
    expect(declared("@staticmethod").value.decorators.map(sketch)).toEqual(["retry"]);
  });
});

test("global and nonlocal belong to their own function", () => {
  const text = "def f():\n  global a\n  def g():\n    nonlocal b";
  expect(["def f", "def g"].map((start) => find(text, "function", start).outerNames)).toEqual([
    ["a"],
    ["b"],
  ]);
});

test("imports of every form", () => {
  const { body } = read("import a.b, c.d as e\nfrom ..f import (g as h, i)\nfrom . import *");
  const rows = body.statements.flatMap(({ module, names }) =>
    names.map(({ imported, local }) => [module, imported, local]),
  );
  expect(rows).toEqual([
    ["a.b", "*", "a"],
    ["c.d", "*", "e"],
    ["..f", "g", "h"],
    ["..f", "i", "i"],
    [".", "*", undefined],
  ]);
});

test("bare strings are comments, whatever the line ends and the script", () => {
  const text = '\uFEFF"""Doc 🦊"""\r\nx = """é\r\nb"""  # note\r\n';
  const module = read(text);
  expect(slices(text, module.comments)).toEqual(['"""Doc 🦊"""', "# note"]);
  expect(module.body.statements.map(sketch)).toEqual(['(assignment x "é\\nb")']);
  expect(module.errors).toEqual([]);
});

test("a syntax error is narrow, and the code around it is read", () => {
  const text = "a = 1\nf(b, =)\nc = 2\n";
  expect(slices(text, read(text).errors)).toEqual(["="]);
  expect(statements(text)).toContain("(assignment c 2)");
});

describe("resolveImport", () => {
  const outside = mkdtempSync(join(tmpdir(), "python-imports-"));
  const root = join(outside, "project");
  const files =
    "../beyond.py pyproject.toml ids.py src/pkg/__init__.py src/pkg/ids.py src/pkg/sub/run.py scripts/local.py libs/core/src/core/__init__.py vendor/kit.py";
  for (const file of files.split(" ")) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), "");
  }
  writeFileSync(
    join(root, "pyproject.toml"),
    '[tool.uv.workspace]\nmembers = ["libs/*"]\n[tool.uv.sources]\nkit = { path = "vendor" }\n',
  );
  afterAll(() => rmSync(outside, { recursive: true }));

  test.each([
    ["..ids", "src/pkg/sub/run.py", "src/pkg/ids.py"],
    [".", "src/pkg/ids.py", "src/pkg/__init__.py"],
    ["local", "scripts/main.py", "scripts/local.py"],
    ["pkg", "scripts/main.py", "src/pkg/__init__.py"],
    ["pkg.sub.run", "scripts/main.py", "src/pkg/sub/run.py"],
    ["ids", "src/pkg/main.py", "ids.py"],
    ["core", "scripts/main.py", "libs/core/src/core/__init__.py"],
    ["kit", "scripts/main.py", "vendor/kit.py"],
    ["pkg.NAME", "scripts/main.py", undefined],
    ["beyond", "scripts/main.py", undefined],
  ])("%s from %s", (specifier, from, expected) => {
    expect(python.resolveImport(specifier, join(root, from))).toBe(
      expected && join(root, expected),
    );
  });
});
