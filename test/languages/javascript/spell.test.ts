import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { Unspellable } from "../../../src/languages/core/edits.js";
import { loadCompiler, ts } from "../../../src/languages/javascript/compiler.js";
import { entry, record, source, value } from "../support/outline.js";
import { exact, lines, isNew, name, toolsAs } from "./tools.js";

const edit = (text, ask, path = "a.ts") => toolsAs(path).edited(text, ask);
const put = (text, code, path?) =>
  edit(text, (find) => [{ kind: "replace", node: find("name", "HERE"), code }], path);
const call = (helper = isNew) => ({ kind: "helper", helper, argument: name("m") });
const dot = (object, key) => ({ kind: "access", object, key, notation: "dot" });

const guard = (find) => {
  const member = find("entry", "thinking");
  const whenTrue = [
    entry("thinking", record("type", exact("adaptive"))),
    entry("output_config", record("effort", exact("high"))),
  ];
  const when = {
    kind: "when",
    test: name("ok"),
    whenTrue,
    whenFalse: [{ kind: "source", node: member }],
  };
  return [{ kind: "replace-member", member, members: [when] }];
};

test("a guard is laid out as Prettier would", () => {
  expect(
    edit(lines("create({", '  thinking: { type: "enabled" },', "  model,", "});"), guard),
  ).toBe(
    lines(
      "create({",
      "  ...(ok",
      '    ? { thinking: { type: "adaptive" }, output_config: { effort: "high" } }',
      '    : { thinking: { type: "enabled" } }),',
      "  model,",
      "});",
    ),
  );
});

describe("expressions", () => {
  const options = ["a", "b"];
  test.each([
    [
      { kind: "not", value: { kind: "one-of", value: name("v"), options } },
      '!(v === "a" || v === "b")',
    ],
    [{ kind: "assert-one-of", value: name("v"), options }, 'v as "a" | "b"', "v"],
    [dot(name("p"), "b"), "p.b"],
    [dot(name("p"), "b-c"), 'p["b-c"]'],
    [record("v", name("v")), "{ v }"],
    [record("a-b", value('"')), '{ "a-b": "\\"" }'],
  ])("case %#", (code, typed, untyped = typed) => {
    expect(put("f(HERE);", code)).toBe(`f(${typed});`);
    expect(put("f(HERE);", code, "a.js")).toBe(`f(${untyped});`);
  });

  test("a record that is an arrow function's body gets parentheses", () => {
    expect(put("f(() => HERE);", record("v", name("v")))).toBe("f(() => ({ v }));");
  });

  test("the invented test of a case is never copied", () => {
    const ask = (find) => [
      { kind: "replace", node: find("name", "y"), code: source(find("if").test) },
    ];
    expect(() => edit("switch (m) { case 1: f(y); }", ask)).toThrow(Unspellable);
  });
});

describe("as const", () => {
  test.each([
    ["f({ a: HERE });", false],
    ["const p: P = { a: HERE };", false],
    ["const p = { a: HERE } satisfies P;", false],
    ["const p = { a: HERE } as const;", false],
    ["function f(): P { return { a: HERE }; }", false],
    ["p.q = { a: HERE };", false],
    ["const p = { a: HERE };", true],
    ["const p = Object.freeze({ a: { b: HERE } });", true],
    ["function f() { return { a: HERE }; }", true],
  ])("%s", (text, needed) => {
    expect(put(text, exact("x"))).toBe(text.replace("HERE", needed ? '"x" as const' : '"x"'));
  });

  test("is never written in JavaScript", () => {
    expect(put("const p = { a: HERE };", exact("x"), "a.js")).toBe('const p = { a: "x" };');
  });

  test("is repeated in the branches that an enclosing one does not reach", () => {
    const result = edit('const p = { thinking: { type: "enabled" }, model } as const;', guard);
    expect(result).toContain('} as const)\n    : ({ thinking: { type: "enabled" } } as const))');
  });

  test("moves off a value that becomes a conditional", () => {
    const result = edit("const p = { a: 1 } as const;", (find) => {
      const [node, whenTrue] = [find("record"), record("b", exact("x"))];
      const code = { kind: "conditional", test: name("t"), whenTrue, whenFalse: source(node) };
      return [{ kind: "replace", node, code }];
    });
    expect(result).toBe('const p = t ? ({ b: "x" } as const) : ({ a: 1 } as const);');
  });
});

describe("imports", () => {
  const needs = [{ module: "m", name: "New" }];
  test.each([
    ['import { A, Z } from "m";\n', 'import { A, New, Z } from "m";\n'],
    ['import { New } from "m";\n', 'import { New } from "m";\n'],
    ['import type { A } from "m";\n', 'import type { A } from "m";\nimport { New } from "m";\n'],
    ['const a = require("a");\n', 'const a = require("a");\nconst { New } = require("m");\n'],
    ["", 'import { New } from "m";\n\n'],
  ])("a needed name with %j", (head, expected) => {
    expect(put(`${head}f(HERE);`, { ...name("New"), needs })).toBe(`${expected}f(New);`);
  });

  test.each([
    ["a ../b ./c ./z", "a ../b ./c ./new ./z"],
    ["a ./z ./c", "a ./z ./c ./new"],
  ])("a module of the project goes into the order of %s, if there is one", (before, after) => {
    const head = before.split(" ").map((from, at) => `import a${at} from "${from}";\n`);
    const code = { ...name("New"), needs: [{ module: "./new", name: "New" }] };
    expect(
      put(`${head.join("")}f(HERE);`, code)
        .match(/(?<=from ")[^"]+/g)
        .join(" "),
    ).toBe(after);
  });

  test("a name that is taken is refused", () => {
    expect(() => put("const New = HERE;", { ...name("New"), needs })).toThrow(Unspellable);
  });

  test.each([
    ['import type { Old } from "m";', 'import type { New } from "m";'],
    ['import D, { type Old } from "m";', 'import D from "m";\nimport type { New } from "m";'],
    ['import { a, type Old } from "m";', 'import { a, type New } from "m";'],
    ['import type { Old } from "other";', 'import type { New } from "m";'],
  ])("a type takes the place of another in %s", (head, expected) => {
    const result = edit(`${head}\nlet x: Old;`, (find) => [
      { kind: "retype", type: find("type"), name: "New", needs },
      { kind: "remove", node: find("imports").names.at(-1) },
    ]);
    expect(result).toBe(`${expected}\nlet x: New;`);
  });

  test.each([
    ['import D, { a } from "m";', ["D"], 'import { a } from "m";\n'],
    ['import D, { a, b } from "m";', ["D", "a"], 'import { b } from "m";\n'],
    ['import D, * as all from "m";', ["*"], 'import D from "m";\n'],
    ['const { a, b } = require("m");', ["a", "b"], ""],
  ])("removing from %s", (head, names, expected) => {
    const ask = (find) => names.map((start) => ({ kind: "remove", node: find("import", start) }));
    expect(edit(`${head}\nf();`, ask)).toBe(`${expected}f();`);
  });
});

describe("helpers", () => {
  const declared = lines(
    "/** True for new ids. */",
    "function isNew(model) {",
    '  const id = typeof model === "string" ? model.toLowerCase() : "";',
    "  const version = /v(\\d)/.exec(id);",
    "  if (!version) return /new/.test(id);",
    "  return Number(version[1]) * 100 + Number(version[2] ?? 0) >= 200;",
    "}",
  );

  test.each([
    ['import "a";\n', 'import "a";\n\n@\n\n'],
    ['import "a";\n\n// Of f.\n', 'import "a";\n\n@\n\n// Of f.\n'],
    ['"use server";\n\n', '"use server";\n\n@\n\n'],
    ["#!/usr/bin/env node\n", "#!/usr/bin/env node\n@\n\n"],
    ["// Header.\n\n// Of f.\n", "// Header.\n\n@\n\n// Of f.\n"],
    ["// @ts-check\n", "// @ts-check\n@\n\n"],
    ["\uFEFF", "\uFEFF@\n\n"],
  ])("go after %j", (head, expected) => {
    expect(put(`${head}f(HERE);`, call(), "a.js")).toBe(
      `${expected.replace("@\n", `${declared}\n`)}f(isNew(m));`,
    );
  });

  test("take a free name, and the file's style", () => {
    const result = put("if (isNew('a')) {\n\tf(HERE)\n}", call(), "a.js");
    expect(result).toContain("\tconst id = typeof model === 'string' ? model.toLowerCase() : ''\n");
    expect(result).toContain("f(isNew2(m))");
    expect(result).not.toContain(";");
  });

  test("are reused after a formatter's work, but not once a pattern has changed", async () => {
    const options = { parser: "babel", printWidth: 20, singleQuote: true, semi: false };
    const formatted = await format(`${declared}\nconst x = "y", z = "w"`, options);
    expect(put(`${formatted}f(HERE)`, call(), "a.js")).toBe(`${formatted}f(isNew(m))`);
    const changed = declared.replace("/new/", "/(new)/");
    expect(put(`${changed}\nf(HERE);`, call(), "a.js")).toContain("f(isNew2(m))");
  });

  const steps = {
    shape: "steps",
    name: "level",
    comment: "A level.",
    parameter: "n",
    steps: [{ operator: "<=", limit: 5, result: "low" }],
    otherwise: "high",
  };
  test.each(["a.ts", "a.js"])("work when run, in %s", (path) => {
    loadCompiler();
    const run = (helper, argument) => {
      const code = ts.transpile(put("const result = HERE;", call(helper), path));
      // oxlint-disable-next-line typescript/no-implied-eval
      return new Function("m", `${code}; return result;`)(argument);
    };
    const keyed = { ...isNew, objectKey: "modelId", failing: ["v3-old"] };
    const ids = ["V2", { modelId: "new" }, "v3-old", "v1", {}, null];
    expect(ids.map((id) => run(keyed, id))).toEqual([true, true, false, false, false, false]);
    expect([5, 6].map((budget) => run(steps, budget))).toEqual(["low", "high"]);
  });

  test("pass a strict type check", async () => {
    const { Project } = await import("ts-morph");
    const project = new Project({ useInMemoryFileSystem: true, compilerOptions: { strict: true } });
    const keyed = call({ ...isNew, objectKey: "modelId" });
    project.createSourceFile(
      "a.ts",
      put("declare const m: unknown;\nexport const r: boolean = HERE;", keyed),
    );
    project.createSourceFile(
      "b.ts",
      put('const m = 1;\nexport const r: "low" | "high" = HERE;', call(steps)),
    );
    expect(project.getPreEmitDiagnostics().map((it) => it.getMessageText())).toEqual([]);
  });
});

test("a moved statement that opens with a bracket does not continue the one before", () => {
  const result = edit("f()\ng()\n;[a] = b\n", (find) => {
    const statement = find("block").statements[2];
    const whenTrue = [
      { kind: "declaration", name: "c", value: name("d") },
      { kind: "source", node: statement },
    ];
    return [
      {
        kind: "replace-statement",
        statement,
        code: [{ kind: "if", test: name("t"), whenTrue, whenFalse: [] }],
      },
    ];
  });
  expect(result).toMatch(/const c = d\n *;\[a\] = b/);
});
