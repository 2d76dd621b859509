import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Unspellable } from "../../src/languages/core/edits.js";
import { Unreadable } from "../../src/languages/core/language.js";
import { readModule } from "../../src/languages/core/module.js";
import { notebook } from "../../src/languages/notebook/index.js";
import { CELL_BREAK } from "../../src/languages/python/cells.js";
import { applySplices } from "../../src/languages/core/printing/splices.js";
import { calling, finder, isNew, sketch, value, verbatim } from "./python/support.js";

await notebook.prepare("");

const linesOf = (text) => (text ? text.split(/(?<=\n)/) : []);
const toAscii = (json) =>
  json.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function fileOf(
  sources,
  { asString = false, indent = 1, ascii = false, crlf = false, metadata = {} } = {},
) {
  const outputs = [{ cell_type: "code", source: ["hidden = 0"] }];
  const cells = [
    { cell_type: "markdown", source: ["prose = 0"] },
    ...sources.map((text) => ({
      source: asString ? text : linesOf(text),
      outputs,
      cell_type: "code",
    })),
  ];
  const json = JSON.stringify({ cells, metadata }, null, indent);
  const written = ascii ? toAscii(json) : json;
  return crlf ? `\uFEFF${written.replaceAll("\n", "\r\n")}` : written;
}

const regionOf = (file) => notebook.regions(file, "/app/study.ipynb")[0];
const read = (...sources) => readModule(regionOf(fileOf(sources)));
const statements = (module) => module.body.statements.map(sketch);

function edited(file, editsFor) {
  const region = regionOf(file);
  const module = readModule(region);
  const splices = region.language.spell(module, editsFor(finder(module)));
  return applySplices(file, region.toFileSplices(splices));
}

describe("reading", () => {
  test("code cells are one module, without prose or outputs", () => {
    expect(statements(read("a = 1", "", "await f(a)"))).toEqual([
      "(assignment a 1)",
      "(evaluation (await (call f a)))",
    ]);
  });

  test("IPython's syntax is no error", () => {
    const module = read(
      "%pip install x \\\n  y\npip install z\nf?",
      "if t:\n    !ls it's\nout = !pwd",
      "%%bash\nx = (",
      "%%time\na = 1",
    );
    expect(module.errors).toEqual([]);
    expect(statements(module)).toEqual([
      "(if t (block (evaluation _)))",
      "(assignment out _)",
      "(assignment a 1)",
    ]);
  });

  test("what only looks like a magic is kept", () => {
    const text = 'a = (1\n!= 2)\nb = """\n%s\n"""\n# Is it? (\nc = 1';
    expect(read(text).text).toBe(`${text}\n`);
  });

  test("magics are handed back as unread", () => {
    const file = fileOf(["a = 1\n!curl x", "%%bash\nls"], { asString: true });
    expect(notebook.unread(file).map(({ start, end }) => file.slice(start, end))).toEqual([
      "!curl x",
      "%%bash\\nls",
    ]);
  });

  test("a Coconut kernel runs Python", () => {
    const metadata = { kernelspec: { language: "coconut" } };
    expect(regionOf(fileOf(["a = 1"], { metadata })).text).toBe("a = 1\n");
  });

  test("a broken cell does not spoil the next", () => {
    const module = read('f("""open', "b = 2");
    expect(statements(module).at(-1)).toBe("(assignment b 2)");
    expect(module.errors.map(({ end }) => end < module.text.indexOf("b ="))).toEqual([true]);
  });

  test.each([
    [fileOf(["x <- 1"], { metadata: { kernelspec: { language: "R" } } }), "language is R"],
    [fileOf(["x = 1"]).slice(0, -5), "not valid JSON"],
    ["", "not valid JSON"],
    ['{"worksheets": []}', "no list of cells"],
  ])("refuses notebook %#", (file, cause) => {
    expect(() => regionOf(file)).toThrow(Unreadable);
    expect(() => regionOf(file)).toThrow(cause);
  });
});

describe("writing", () => {
  const guarding = (find) => [
    { kind: "replace", node: find("name", "HERE"), code: calling(isNew) },
  ];
  const sourcesOf = (file) =>
    JSON.parse(file)
      .cells.slice(1)
      .map(({ source }) => source.join(""));

  test("a cell's last line is removed, or followed, without a stray line end", () => {
    const code = [{ kind: "declaration", name: "d", value: value("é") }];
    const result = edited(fileOf(["a = 1\nb = 2", "c = 3", "e = 4"]), (find) => [
      { kind: "remove", node: find("assignment", "b") },
      { kind: "insert", side: "after", statement: find("assignment", "c"), code },
    ]);
    expect(result).toBe(fileOf(["a = 1", 'c = 3\nd = "é"', "e = 4"]));
  });

  test("a helper joins the cell of the imports", () => {
    const [first, second, third] = sourcesOf(
      edited(fileOf(["!pip install sdk", "%env A=1\nimport sdk", "x = HERE"]), guarding),
    );
    expect([first, third]).toEqual(["!pip install sdk", "x = _is_new(m)"]);
    expect(second).toMatch(/^%env A=1\nimport re\n\nimport sdk\n\n\ndef _is_new[^]*\)$/);
  });

  test("a helper stays out of a broken cell, and below a cell magic", () => {
    const [first, second] = sourcesOf(
      edited(fileOf(["import sdk\nf(=)", "%%time\nx = HERE"]), guarding),
    );
    expect(first).toBe("import sdk\nf(=)");
    expect(second).toMatch(/^%%time\nimport re\n\n\ndef _is_new[^]*\n\n\nx = _is_new\(m\)$/);
  });

  test("a magic is never overwritten", () => {
    const code = [{ kind: "declaration", name: "x", value: verbatim("1") }];
    const replacing = (find) => [{ kind: "replace-statement", statement: find("if"), code }];
    expect(() => edited(fileOf(["if t:\n    !ls\n    a = 1"]), replacing)).toThrow(Unspellable);
  });

  test("a magic beside a removed line stays", () => {
    const removing = (find) => [{ kind: "remove", node: find("assignment", "a") }];
    expect(edited(fileOf(["%env A=1\na = 1\n!ls\nb = 2"]), removing)).toBe(
      fileOf(["%env A=1\n!ls\nb = 2"]),
    );
  });
});

describe("offsets", () => {
  const characters = fc.array(fc.constantFrom(...'ab "\\/\t\n\n\u0001é中\u2028'.split(""), "🦊"), {
    maxLength: 12,
  });
  const layouts = fc.record({
    asString: fc.boolean(),
    indent: fc.constantFrom(0, 1, "\t"),
    ascii: fc.boolean(),
    crlf: fc.boolean(),
  });
  const parts = fc
    .tuple(characters, characters, characters, characters)
    .map((lists) => lists.map((list) => list.join("")));
  const runs = { seed: 1, numRuns: 500 };

  test("every character maps to where it is written", () => {
    const property = fc.property(parts, layouts, (sources, layout) => {
      const file = fileOf(sources, layout);
      const region = regionOf(file);
      for (const text of sources) expect(region.text).toContain(text);
      for (const { 0: unit, index } of region.text.matchAll(/[^]/g)) {
        if (CELL_BREAK.includes(unit)) continue;
        const [written] = /^(\\u....|\\.|[^])/.exec(file.slice(region.toFileOffset(index)));
        expect(JSON.parse(`"${written}"`)).toBe(unit);
      }
    });
    fc.assert(property, runs);
  });

  test("a splice gives the file that would have been saved", () => {
    const property = fc.property(parts, layouts, ([before, old, after, text], layout) => {
      const original = `X${before}${old}${after}`;
      const ending = /\n*$/.exec(original)[0];
      const expected = `X${before}${text}${after}`.replace(/\n*$/, ending);
      const file = fileOf(["é", original, "z"], layout);
      const region = regionOf(file);
      const start = region.text.indexOf("X") + 1 + before.length;
      const splices = region.toFileSplices([{ start, end: start + old.length, text }]);
      expect(applySplices(file, splices)).toBe(fileOf(["é", expected, "z"], layout));
    });
    fc.assert(property, runs);
  });
});
