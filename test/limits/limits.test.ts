/** Input at and past the limits, through the built command line with its memory capped. */

import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  BIN,
  MANUAL,
  NEW,
  NEW_PYTHON,
  OLD,
  OLD_PYTHON,
  project,
  request,
  run,
} from "../support/sandbox.js";

const MEGABYTE = 1024 * 1024;
const MODEL = '"claude-sonnet-4-6"';
const MANUAL_JSON = '{"type": "enabled", "budget_tokens": 4000}';

/** Runs `--write`. A crash, a hang or a stray file fails here. */
function write(files: Record<string, string | Buffer>, ...flags: string[]) {
  const dir = project(files);
  const command = [
    process.execPath,
    "--max-old-space-size=512",
    BIN,
    "--write",
    "--format",
    "json",
  ];
  const { code, signal, stdout, stderr } = run(dir, [...command, ...flags], { timeout: 50_000 });
  expect([0, 1], `${signal} ${stderr.slice(0, 1000)}`).toContain(code);
  expect(fs.readdirSync(dir).sort()).toEqual(Object.keys(files).sort());
  const { sites, findings } = JSON.parse(stdout);
  const bytes = (name: string) => fs.readFileSync(join(dir, name));
  return {
    outcomes: sites.map(({ outcome }) => outcome),
    refusal: (name: string) =>
      findings.find(({ file, rule }) => file === name && rule === "not-analysed")?.message,
    text: (name: string) => bytes(name).toString(),
    changed: Object.keys(files).filter((name) => !bytes(name).equals(Buffer.from(files[name]))),
  };
}

/** Why the file was refused. It must be left alone, and its neighbour still migrated. */
function refusalOf(name: string, content: string | Buffer) {
  const result = write({ [name]: content, "z.py": OLD_PYTHON });
  expect(result.changed).toEqual(["z.py"]);
  expect(result.text("z.py")).toBe(NEW_PYTHON);
  return result.refusal(name);
}

const times = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");
const nest = (open: string, inner: string, close: string) =>
  open.repeat(50_000) + inner + close.repeat(50_000);
const python = (model: string, above = "") =>
  OLD_PYTHON.replace(MODEL, model).replace("\n\n", `\n\n${above}\n`);
const notebook = (source: string, image = "") =>
  JSON.stringify(
    {
      cells: [
        {
          cell_type: "code",
          source: source.split(/(?<=\n)/),
          outputs: [{ output_type: "display_data", data: { "image/png": image } }],
        },
      ],
      metadata: { language_info: { name: "python" } },
      nbformat: 4,
    },
    null,
    1,
  );

describe("nesting", () => {
  const body = (messages: string) =>
    `{"model": ${MODEL}, "thinking": ${MANUAL_JSON}, "messages": ${messages}}`;
  const lists = nest("[", "", "]");
  const brackets = nest("(", "4000", ")");
  const calls = nest("f(", "4000", ")");

  test.for([
    ["lists.ts", OLD.replace("[]", lists)],
    ["blocks.js", OLD + nest("{", "", "}")],
    ["sum.ts", OLD.replace("4000", `${"1 + ".repeat(50_000)}1`)],
    ["lists.py", OLD_PYTHON.replace("[]", lists)],
    ["brackets.py", OLD_PYTHON.replace("4000", brackets)],
    ["lists.ipynb", notebook(OLD_PYTHON.replace("[]", lists))],
    ["lists.json", body(lists)],
    ["lists.yaml", body(lists)],
    ["body.sh", `curl https://api.anthropic.com/v1/messages -d '${body(lists)}'\n`],
    [
      "commands.sh",
      `x=${nest("$(", "date", ")")}\ncurl https://api.anthropic.com/v1/messages -d '${body("[]")}'\n`,
    ],
    ["calls.go", `package a\nvar t = anthropic.ThinkingConfigParamOfEnabled(${calls})\n`],
    [
      "Calls.java",
      `class A { Object t = ThinkingConfigEnabled.builder().budgetTokens(${calls}); }`,
    ],
    ["Calls.cs", `var t = new ThinkingConfigEnabled { BudgetTokens = ${calls} };`],
    ["calls.php", `<?php $r = ['thinking' => ['type' => 'enabled', 'budget_tokens' => ${calls}]];`],
    ["calls.rb", `r = {thinking: {type: :enabled, budget_tokens: ${calls}}}\n`],
  ])("50,000 levels in %s are refused", ([name, text]) => {
    expect(refusalOf(name, text)).toMatch(/nested too deeply/);
  });

  test("100 levels are migrated", () => {
    const deepen = (text: string) => text.replace("[]", "[".repeat(100) + "]".repeat(100));
    const result = write({ "a.ts": deepen(OLD), "a.py": deepen(OLD_PYTHON) });
    expect([result.text("a.ts"), result.text("a.py")]).toEqual([deepen(NEW), deepen(NEW_PYTHON)]);
  });
});

describe("size", () => {
  const padded = (text: string, bytes: number) =>
    `${text}//`.padEnd(bytes, ` ${"x".repeat(70)}\n//`);

  test("a file one byte over 10 MB is refused", () => {
    expect(refusalOf("a.ts", padded(OLD, 10 * MEGABYTE + 1))).toMatch(
      /larger than the limit of 10 MB/,
    );
  });

  test("a file of 10 MB is migrated", () => {
    const text = padded(OLD, 10 * MEGABYTE);
    expect(write({ "a.ts": text }).text("a.ts") === text.replace(OLD, NEW)).toBe(true);
  });

  test("a notebook over 200 MB is refused", () => {
    const text = notebook(OLD_PYTHON, "A".repeat(200 * MEGABYTE));
    expect(refusalOf("a.ipynb", Buffer.from(text))).toMatch(/larger than the limit of 200 MB/);
  });

  test("a notebook with 50 MB of images is migrated, and keeps them", () => {
    const image = "iVBORw0K".repeat((50 * MEGABYTE) / 8);
    const result = write({ "a.ipynb": notebook(OLD_PYTHON, image) });
    expect(result.text("a.ipynb") === notebook(NEW_PYTHON, image)).toBe(true);
  });

  test.for([
    ["a.ts", OLD, NEW, "await"],
    ["a.py", OLD_PYTHON, NEW_PYTHON, "anthropic.A"],
  ])("1,000 sites in %s are all migrated", ([name, before, after, call]) => {
    const repeated = (text: string) => text + text.slice(text.indexOf(call)).repeat(999);
    const result = write({ [name]: repeated(before) });
    expect(result.outcomes).toEqual(Array(1000).fill("migrated"));
    expect(result.text(name)).toBe(repeated(after));
  });
});

describe("code that leads back to itself, or branches without end", () => {
  const script = (model: string, above: string) => request(model, MANUAL, above);
  const spreads = (declare: string, spread: string) =>
    times(60, (at) => `${declare}b${at + 1} = {${spread}b${at}, ${spread}b${at}}`);

  test.for<[string, Record<string, string>]>([
    [
      "an import cycle",
      {
        "a.ts": script("M", 'import { M } from "./b.js";'),
        "b.ts": 'export { M } from "./c.js";',
        "c.ts": 'export * from "./b.js";',
      },
    ],
    [
      "a Python import cycle",
      {
        "a.py": python("M", "from b import M"),
        "b.py": "from c import M",
        "c.py": "from b import *",
      },
    ],
    ["constants that name each other", { "a.ts": script("A", "const A = B, B = A;") }],
    ["a table that holds itself", { "a.py": python('T["a"]', 'T = {"a": T["a"], **T}') }],
    ["a recursive helper", { "a.ts": script("f(1)", "function f(n) { return f(f(n + 1)); }") }],
    [
      "helpers that call each other",
      { "a.py": python("_f(1)", "def _f(n):\n    return _g(n)\ndef _g(n):\n    return _f(_g(n))") },
    ],
    [
      "2^60 call paths",
      {
        "a.ts": script(
          "f60(process.env.MODEL)",
          `const f0 = (m) => m;\n${times(60, (at) => `const f${at + 1} = (m) => Math.random() < 0.5 ? f${at}(m + "a") : f${at}(m + "b");`)}`,
        ),
      },
    ],
    [
      "2^60 chains of callers",
      {
        "a.py": `import anthropic\ndef _f0(m):\n    anthropic.Anthropic().messages.create(model=m, thinking=${MANUAL_JSON})\n${times(60, (at) => `def _f${at + 1}(m):\n    _f${at}(m)\n    _f${at}(m + "b")`)}\n_f60(input())\n`,
      },
    ],
    [
      "2^60 spreads",
      { "a.ts": script("b60.model", `const b0 = load();\n${spreads("const ", "...")}`) },
    ],
    [
      "2^60 Python spreads",
      { "a.py": python('b60["model"]', `b0 = load()\n${spreads("", "**")}`) },
    ],
    [
      "2^60 YAML aliases",
      {
        "a.yaml": `b0: &b0 {x: 1}\n${times(60, (at) => `b${at + 1}: &b${at + 1} {<<: [*b${at}, *b${at}]}`)}\nrequest:\n  <<: *b60\n  thinking: ${MANUAL_JSON}\n`,
      },
    ],
  ])("%s proves no model", ([, files]) => {
    expect(write(files).outcomes.join()).toMatch(/^(guarded|needs-review)$/);
  });

  test("a constant is still followed through files that import each other", () => {
    const above = 'import { M } from "./b.js"; export const N = 1;';
    const result = write({
      "a.ts": script("M", above),
      "b.ts": `import { N } from "./a.js"; export const M = ${MODEL}, O = N;`,
    });
    expect(result.text("a.ts")).toBe(NEW.replace(MODEL, "M").replace("\n\n", `\n${above}\n`));
  });
});

describe("damaged and foreign files", () => {
  const conflicted = (text: string) =>
    text.replace(/.*claude-sonnet.*\n/, (line) =>
      [
        "<<<<<<< HEAD\n",
        line,
        "=======\n",
        line.replace("sonnet-4-6", "haiku-4-5"),
        ">>>>>>> other\n",
      ].join(""),
    );
  const SAMPLES = [
    ["a.ts", OLD],
    ["a.py", OLD_PYTHON],
    ["a.json", `{\n  "model": ${MODEL},\n  "messages": [],\n  "thinking": ${MANUAL_JSON}\n}\n`],
    ["a.yaml", `model: ${MODEL}\nmessages: []\nthinking: ${MANUAL_JSON}\n`],
    ["a.ipynb", notebook(OLD_PYTHON)],
    [
      "a.sh",
      `MODEL=${MODEL}\ncurl https://api.anthropic.com/v1/messages -d '{"model": "'$MODEL'", "thinking": ${MANUAL_JSON}}'\n`,
    ],
  ];

  test.for(SAMPLES)("a merge conflict over the model in %s is refused", ([name, text]) => {
    expect(refusalOf(name, conflicted(text))).toMatch(/conflict|parsed|valid/);
  });

  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

  test.for([
    ["UTF-16LE", utf16(OLD)],
    ["UTF-16BE", utf16(OLD).swap16()],
    ["Latin-1", Buffer.from(`// café\n${OLD}`, "latin1")],
  ] as const)("%s is refused", ([, bytes]) => {
    expect(refusalOf("a.ts", bytes)).toMatch(/UTF-8/);
  });
});
