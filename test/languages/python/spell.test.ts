import { describe, expect, test } from "vitest";
import { Unspellable } from "../../../src/languages/core/edits.js";
import { edited, entry, record, source, value, verbatim } from "./support.js";

const [a, b] = [verbatim("a"), verbatim("b")];
const key = (name, more) => ({ kind: "access", object: a, key: name, notation: "index", ...more });
const set = (name) => ({ kind: "assignment", target: key(name), value: value(true) });
const removing = (kind, text) => (find) => [{ kind: "remove", node: find(kind, text) }];

test.each([
  [{ kind: "one-of", value: a, options: ["p", "q"] }, 'a in ("p", "q")'],
  [{ kind: "one-of", value: a, options: ["p"] }, 'a in ("p",)'],
  [{ kind: "assert-one-of", value: a, options: ["p"] }, "a"],
])("writes %j", (code, expected) => {
  expect(edited("x = 0\n", (find) => [{ kind: "replace", node: find("literal"), code }])).toBe(
    `x = ${expected}\n`,
  );
});

describe("keyword arguments", () => {
  test("become string keys on the sides of a test", () => {
    const text =
      "send(\n    model=m,\n    mode={'type': 'manual', 'size': 10000},\n    rest=[],\n)\n";
    const result = edited(text, (find) => {
      const member = find("entry", "mode=");
      const whenTrue = [
        entry("mode", record(entry("type", value("automatic")))),
        entry("config", record(entry("level", value("high")))),
      ];
      const when = {
        kind: "when",
        test: verbatim("is_new(m)"),
        whenTrue,
        whenFalse: [source(member)],
      };
      return [{ kind: "replace-member", member, members: [when] }];
    });
    expect(result).toBe(`send(
    model=m,
    **(
        {'mode': {'type': 'automatic'}, 'config': {'level': 'high'}}
        if is_new(m)
        else {'mode': {'type': 'manual', 'size': 10000}}
    ),
    rest=[],
)
`);
  });

  test("are spread where the key is not a name", () => {
    const members = [entry("n", value(null)), entry("x-y", value(1)), entry("from", value(2))];
    const result = edited("f(0, k=1)", (find) => [
      { kind: "add", record: find("record"), after: find("entry"), members },
    ]);
    expect(result).toBe('f(0, k=1, n=None, **{"x-y": 1}, **{"from": 2})');
  });
});

describe("statements", () => {
  const inserting = (side, kind, text, code) => (find) => [
    { kind: "insert", side, statement: find(kind, text), code },
  ];

  test("an if takes the file's tabs and line ends", () => {
    const whenFalse = [{ kind: "declaration", name: "n", value: value(1) }];
    const code = [{ kind: "if", test: b, whenTrue: [set("k")], whenFalse }];
    expect(
      edited("def f():\r\n\tx = 0  # why\r\n", inserting("after", "assignment", "x", code)),
    ).toBe(
      'def f():\r\n\tx = 0  # why\r\n\tif b:\r\n\t\ta["k"] = True\r\n\telse:\r\n\t\tn = 1\r\n',
    );
  });

  test("a body on its header's line moves down to make room", () => {
    expect(edited("if t: x = 0\ny = 1\n", inserting("after", "assignment", "x", [set("k")]))).toBe(
      'if t:\n    x = 0\n    a["k"] = True\ny = 1\n',
    );
  });

  test("code before the call of a with goes before the statement", () => {
    expect(
      edited("with f() as s:\n    g()\n", inserting("before", "assignment", "f", [set("k")])),
    ).toBe('a["k"] = True\nwith f() as s:\n    g()\n');
  });

  test("an emptied handler gets pass", () => {
    expect(edited("try:\n    f()\nexcept E as e:\n    x = 0\n", removing("assignment", "x"))).toBe(
      "try:\n    f()\nexcept E as e:\n    pass\n",
    );
  });
});

test.each([
  ['x = ("p", "q")', 'x = ("q",)'],
  ['x = "p", "q"', 'x = ("q",)'],
  ['x = ("p",)', "x = ()"],
  ['x = {"p"}', "x = set()"],
  ['x = ["p", "q"]', 'x = ["q"]'],
  ['x = (\n    "p",\n    "q",\n)', 'x = (\n    "q",\n)'],
])("%j keeps its type when an item goes", (text, expected) => {
  expect(edited(text, removing("literal", '"p"'))).toBe(expected);
});

test.each([
  ["from m import p, q\nx = 0\n", "from m import q\nx = 0\n"],
  ["import p\nx = 0\n", "x = 0\n"],
  ["import p, q\n", "import p, q\n"],
])("removes an import from %j", (text, expected) => {
  expect(edited(text, removing("import", "p"))).toBe(expected);
});

test("a bare tuple gets parentheses when it moves", () => {
  const result = edited("x = 1, 2\ny = 0\n", (find) => [
    { kind: "replace", node: find("literal", "0"), code: record(entry("k", source(find("list")))) },
  ]);
  expect(result).toBe('x = 1, 2\ny = {"k": (1, 2)}\n');
});

test.each([
  [
    "inside an f-string",
    'x = f"{g(k=0)}"',
    (find) => [{ kind: "replace", node: find("literal", "0"), code: value("s") }],
  ],
  ["half of an unpacking", "p, q = 1, 2\n", removing("assignment", "p")],
  ["the item of a with", "with f() as s:\n    g()\n", removing("assignment", "f")],
  [
    "a value that two targets share",
    "p = q = None\n",
    (find) => [{ kind: "replace", node: find("literal"), code: a }],
  ],
  [
    "a case as a test",
    "match m:\n    case 1:\n        x = 0\n",
    (find) => [{ kind: "replace", node: find("literal", "0"), code: source(find("binary")) }],
  ],
])("refuses %s", (_, text, edits) => {
  expect(() => edited(text, edits)).toThrow(Unspellable);
});
