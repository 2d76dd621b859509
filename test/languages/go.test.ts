import { describe, expect, it } from "vitest";
import { loadGo } from "../../src/languages/go/index.js";
import { entry, index, migration, record, toolsFor, value } from "./support/outline.js";

const { read, outlineOf, edited } = toolsFor(await loadGo());

describe("reading Go", () => {
  it.each([
    ["f(&p.T{A: int64(1_000), B: p.Float(1)})", "f((wrapper {A: (wrapper 1000), B: (wrapper 1)}))"],
    ['f(map[string]any{"a": `b`, "c": nil})', 'f({a: "b", c: null})'],
    ['delete(m, "k")', '(deletion m["k"])'],
    ["a, err := f()", "(declaration partial a f()); (declaration partial err (other))"],
    [
      "a := 1\na, b := f()",
      "(declaration a 1); (assignment a f()); (declaration partial b (other))",
    ],
    ["if a := f(); a {\n}", "<(declaration a f()); (if a <>)>"],
    [
      'switch m {\ncase "a", "b":\n\tf()\ndefault:\n\tg()\n}',
      '<(if (binary or (binary == m "a") (binary == m "b")) <f()> <g()>)>',
    ],
    ["var p x.T\np.A = 1", "(declaration p (type) {}); (assignment p.A 1)"],
    ['flag.StringVar(&m, "m")', 'flag.StringVar((other (assignment + m (other))), "m")'],
  ])("%s", (text, forms) => expect(outlineOf(text)).toBe(forms));

  it("does not take the arms of a switch that falls through as exclusive", () => {
    expect(outlineOf("switch m {\ncase 1:\n\tfallthrough\ncase 2:\n}")).toMatch(/^\(loop /);
  });

  it("gives a literal whose type is left out the type of its list", () => {
    const [{ value: list }] = read("x := []p.T{{A: 1}}").body.statements;
    expect(list.items[0].typeName).toBe("p.T");
  });

  it("lines a method's parameters up with its arguments, and returns its named result", () => {
    const [{ value: method }] = read("func (c *C) m(a, b int) (p T) { return }").body.statements;
    expect(method.parameters.map(({ variables }) => variables[0].name)).toEqual(["a", "b"]);
    expect(method.body.statements.at(-1).value.name).toBe("p");
  });

  it("takes a package's lower-case names as shared with its other files", () => {
    expect(outlineOf("package p\nconst a = 1")).toBe("(declaration constant exported a 1)");
  });
});

describe("spelling Go", () => {
  const removing = (kind, start) => (find) => [{ kind: "remove", node: find(kind, start) }];
  const droppingArgument = (find) => [
    { kind: "replace", node: find("call", "on("), code: value("x") },
  ];

  it("migrates a map and realigns its values and comments", () => {
    const before = `body := map[string]any{
	"model":       m, // a
	"temperature": 1, // b
	"thinking":    map[string]any{"type": "enabled", "budget_tokens": 2000},
}`;
    expect(edited(before, (find) => migration(find, "output_config"))).toBe(`body := map[string]any{
	"model": m, // a
	// b
	"thinking":      map[string]any{"type": "adaptive", "display": "summarized"},
	"output_config": map[string]any{"effort": "high"},
}`);
  });

  it("leaves the padding alone where gofmt had not set it", () => {
    const before = "x := p.T{\n\tA: 1,\n\tLonger: 2,\n\tB: 3,\n}";
    expect(edited(before, removing("entry", "B"))).toBe("x := p.T{\n\tA: 1,\n\tLonger: 2,\n}");
  });

  it("writes assignments of map keys", () => {
    const after = edited('m["a"] = map[string]interface{}{}', (find) => {
      const code = [
        { kind: "assignment", target: index(find("name"), "b"), value: record("c", value("d")) },
      ];
      return [{ kind: "insert", side: "after", statement: find("assignment"), code }];
    });
    expect(after.split("\n").slice(1)).toEqual(['m["b"] = map[string]interface{}{"c": "d"}']);
  });

  it("blanks one of several variables that is left unread", () => {
    expect(edited("if n, ok := t[k]; ok {\n\tf(on(n))\n}", droppingArgument)).toBe(
      'if _, ok := t[k]; ok {\n\tf("x")\n}',
    );
  });

  it("removes the statement before an if's condition", () => {
    expect(edited("if n := 1; ok {\n}", removing("declaration", "n"))).toBe("if ok {\n}");
  });

  it("refuses to leave a variable unread", () => {
    expect(() => edited("n := g()\nf(on(n))", droppingArgument)).toThrow("variable n left unused");
  });

  it("removes an import with its last use, whatever comments say", () => {
    const file = (imports, call) =>
      `package p\n\nimport (\n${imports})\n\n// math.Max is exact.\nvar x = fmt.Sprint(${call})`;
    expect(edited(file('\t"fmt"\n\t"math"\n', "on(math.Pi)"), droppingArgument)).toBe(
      file('\t"fmt"\n', '"x"'),
    );
  });

  it("changes no keys of the package's own struct", () => {
    const adding = (find) => [
      { kind: "add", record: find("record"), members: [entry("B", value("b"))] },
    ];
    expect(() => edited("x := request{A: 1}", adding)).toThrow("no field");
    expect(() => edited("x := request{A: 1}", removing("entry", "A"))).toThrow("as zero");
  });
});
