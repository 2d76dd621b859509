import { describe, expect, it } from "vitest";
import { loadJava } from "../../src/languages/java/index.js";
import { entry, index, migration, record, toolsFor, value } from "./support/outline.js";

const { read, outlineOf, edited } = toolsFor(await loadJava());

describe("reading Java", () => {
  it.each([
    ["f(X.builder().a(1L).b().c(d, e).build());", "f({a: 1, b: (other), c: (other d e)})"],
    ["f(p.toBuilder().a(1).build());", "f({(spread p), a: 1})"],
    ["f(p.toBuilder());", "f({(spread p)})"],
    ["f(base().a(1).build());", "f({(spread base()), a: 1})"],
    ['f(Map.of("a", List.of(1)));', "f({a: (list 1)})"],
    ['f(Map.ofEntries(Map.entry("a", 1)));', "f({a: 1})"],
    ['f(new JSONObject().put("a", 1));', "f({a: 1})"],
    ['f(json.createObjectNode().put("a", 1).set("b", c));', "f({a: 1, b: c})"],
    ['f(json.createObjectNode().putArray("a"));', 'f({}.putArray("a"))'],
    [
      'var o = new JsonObject(); o.addProperty(k, 1); o.add("b", c); list.add(0, o);',
      '(declaration o {}); (assignment o[k] 1); (assignment o["b"] c); list.add(0, o)',
    ],
    ['o.putObject("a").put("b", 1);', '(assignment o["a"] {b: 1})'],
    ['var c = o.putObject("a");', '(declaration partial c {}); (assignment partial o["a"] c)'],
    ['m.put("a", 1); m.remove("b");', '(assignment m["a"] 1); (deletion m["b"])'],
    [
      "var b = X.builder(); b.c(1).d(2); b = b.e(3);",
      "(declaration b {}); (assignment b.c 1); (assignment b.d 2); (assignment b.e 3)",
    ],
    ["o.each(x -> builder.a(x));", "o.each((function x <(assignment builder.a x)>))"],
    ["client.messages().create(p);", "client.messages().create(p)"],
    [
      'f(switch (m) { case "a" -> 1; default -> 2; });',
      'f((conditional (binary == (wrapper m) "a") 1 2))',
    ],
    [
      "var p = p(); int p() {}",
      "(declaration p p()()); (declaration constant p() (function (type) <>))",
    ],
  ])("%s", (text, forms) => expect(outlineOf(text)).toBe(forms));

  it("opens the members that other code can set or call", () => {
    const [{ value: owner }] = read(`class A {
      private int closed; int shared; @Value("x") private int injected; private int reached;
      private void once(A a) { a.reached = 1; } private void twice() {} private void twice(int a) {}
    }`).body.statements;
    const closed = owner.members.filter(({ exported }) => !exported);
    expect(closed.map(({ variables }) => variables[0].name)).toEqual(["closed", "once"]);
  });
});

describe("spelling Java", () => {
  const removing = (kind, start) => (find) => [{ kind: "remove", node: find(kind, start) }];
  const adding = (key) => (find) => [
    { kind: "add", record: find("record"), members: [entry(key, value("v"))] },
  ];

  it("migrates nested maps", () => {
    const before = `f(Map.of(
    "temperature", 1,
    "thinking", Map.of("type", "enabled", "budget_tokens", 2000)));`;
    expect(edited(before, (find) => migration(find, "output_config"))).toBe(`f(Map.of(
    "thinking", Map.of("type", "adaptive", "display", "summarized"),
    "output_config", java.util.Map.of("effort", "high")));`);
  });

  it("puts no map into a JSON tree", () => {
    const before = 'f(json.createObjectNode().put("a", 1));';
    expect(() => edited(before, adding("b"))).toThrow("may be a JSON tree");
  });

  it("puts keys in a way that Java 8 has", () => {
    const after = edited('import java.util.*;\nm.put("a", 1);', (find) => {
      const map = find("name", "m");
      const code = [
        {
          kind: "assignment",
          target: index(map, "b"),
          value: record("c", value("d")),
          setter: true,
        },
      ];
      return [{ kind: "insert", side: "after", statement: find("assignment"), code }];
    });
    expect(after.split("\n").slice(2)).toEqual(['m.put("b", Collections.singletonMap("c", "d"));']);
  });

  it.each([
    ["f(X.builder().a(1).b(2).build());", "f(X.builder().a(1).build());"],
    [
      "f(X.builder()\n    .a(1) // one\n    .b(2)\n    .build());",
      "f(X.builder()\n    .a(1) // one\n    .build());",
    ],
    [
      "f(X.builder()\n    .b(2) // two\n    .build());",
      "f(X.builder()\n    // two\n    .build());",
    ],
    ["var x = X.builder()\n    .a(1)\n    .b(2);", "var x = X.builder()\n    .a(1);"],
  ])("removes a call from %s", (before, after) => {
    expect(edited(before, removing("entry", ".b("))).toBe(after);
  });

  it("removes one call of a statement that makes several", () => {
    expect(edited("builder.a(1).b(2);", removing("assignment", ""))).toBe("builder.b(2);");
  });

  it.each([
    ["f(X.builder().build());", 'f(X.builder().k("v").build());'],
    ['f(new JSONObject().put("a", 1));', 'f(new JSONObject().put("a", 1).put("k", "v"));'],
    [
      "f(X.builder()\n  .a(1) // one\n  .build());",
      'f(X.builder()\n  .a(1) // one\n  .k("v")\n  .build());',
    ],
  ])("adds a call to %s", (before, after) => expect(edited(before, adding("k"))).toBe(after));

  it.each([
    ["f(X.builder().k(A.class).build());", "k", "would undo"],
    ["f(X.builder().a(1).build());", "snake_case", "no field"],
    ["f(new HashMap<>());", "k", "no more keys"],
    [
      `f(Map.of(${Array.from("abcdefghij", (key) => `"${key}", 1`).join(", ")}));`,
      "k",
      "no more keys",
    ],
  ])("refuses to add to %s", (text, key, reason) => {
    expect(() => edited(text, adding(key))).toThrow(reason);
  });

  it("keeps an import that something else still names", () => {
    const text = "import a.B;\n/** {@link B} */\nclass C {}";
    expect(edited(text, removing("import", ""))).toBe(text);
  });
});
