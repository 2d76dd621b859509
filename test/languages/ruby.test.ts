import { describe, expect, test } from "vitest";
import { RUBY_DIALECTS } from "../../src/dialects/ruby.js";
import { type Edit, Unspellable } from "../../src/languages/core/edits.js";
import { loadRuby } from "../../src/languages/ruby/index.js";
import { type Find, index, migration, record, toolsFor, value } from "./support/outline.js";

const { outlineOf, edited } = toolsFor(await loadRuby());

describe("reading", () => {
  test.each([
    [
      `A::B.new.messages.create 1, model: :"a-b", **C`,
      `A.B.new().messages.create(1, args{model: "a-b", (spread C)})`,
    ],
    [
      `A = {a: 1_000, :b => nil, "c" => 'd\\'', "e": :f}.freeze`,
      `(declaration constant exported A (wrapper {a: 1000, b: null, c: "d'", e: "f"}))`,
    ],
    [`a = 1; f(a:, b:)`, `(assignment a 1); f(args{a: a, b: b()})`],
    [
      `f("a#{B}" "c\\n", %w[d e], [g: 1])`,
      `f((template "a" B "c" "\\n"), (list "d" "e"), (list args{g: 1}))`,
    ],
    [`f(<<~X, a: 1,\n  #{B}\nX\n  c: 2)`, `f((other B), args{a: 1, c: 2})`],
    [
      `@a[:b] ||= @c.d; self.e = self.f`,
      `(assignment or self.@a["b"] self.@c.d); (assignment self.e self.f())`,
    ],
    [`f(A.to_json, A.compact!, A.size)`, `f(A.to_json(), A.compact!(), A.size())`],
    [`a, b = C`, `(other C (assignment a (other)) (assignment b (other)))`],
    [`f unless A; raise B if C`, `(if (not A) <f()>); (if C <(jump function raise(B))>)`],
    [
      `a = if B then 1 elsif C then 2 end`,
      `(assignment a (conditional B 1 (conditional C 2 null)))`,
    ],
    [
      `f(case A when :b, /c/i then 1 when D then 2 else 3 end)`,
      `f((conditional (binary or (binary == A "b") (binary matches A /c/i)) 1 (conditional (other A D) 2 3)))`,
    ],
    [
      `case A\nin {b:} if b then f\nend`,
      `(if (binary and (other A (assignment b (other))) b) <f()>)`,
    ],
    [
      `f(A.include?(B), /c/.match?(B), B !~ C)`,
      `f((binary in B A), (binary matches B /c/), (not (binary matches B C)))`,
    ],
    [
      `a = 1; B.each { |c| a = d = c }`,
      `(assignment a 1); B.each((function outer:a c <(assignment a (other (assignment d c))); (return implicit a)>))`,
    ],
    [`f { next 1 if A; return 2 }`, `f((function <(if A <(return 1)>); (jump function 2)>))`],
    [
      `a = 1\ndef f(b, c: 2)\n  if b then a else c end\nend`,
      `(assignment a 1); (declaration exported f (function b c 2 <(if b <(return implicit a())> <(return implicit c)>)>))`,
    ],
    [`def f = 1`, `(declaration exported f (function <(return implicit 1)>))`],
    [
      `def f\n  @a ||= 1\nend`,
      `(declaration exported f (function <(assignment or self.@a 1); (return implicit self.@a)>))`,
    ],
    [
      `begin\n  f\nrescue E => e\n  g(e)\nend`,
      `<(attempt <f()> <(other E); (assignment e (other)); g(e)>)>`,
    ],
    [
      `class K < B\n  attr_accessor :m\n  def initialize; end\n  private\n  def f; end\nend`,
      `(declaration exported K (class B (declaration exported partial m (function <(return implicit self.@m)>)) (declaration exported partial @m) (declaration exported constructor (function <>)) private() (declaration f (function <>))))`,
    ],
  ])("%s", (text, expected) => {
    expect(outlineOf(text)).toBe(expected);
    expect(outlineOf(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toBe(expected);
  });
});

describe("spelling", () => {
  test.each([
    [
      `create(\n  temperature: 1,\n  thinking: {type: :enabled, budget_tokens: 9} # why\n)`,
      `create(\n  thinking: {type: :adaptive, display: :summarized}, # why\n  output_config: {effort: :high}\n)`,
    ],
    [
      `post({ 'thinking' => { 'type' => 'enabled', 'budget_tokens' => 9 } })`,
      `post({ 'thinking' => { 'type' => 'adaptive', 'display' => 'summarized' }, 'output_config' => { 'effort' => 'high' } })`,
    ],
    [
      `create :thinking => { :type => "enabled", :budget_tokens => 9 }`,
      `create :thinking => { :type => "adaptive", :display => "summarized" }, :output_config => { :effort => "high" }`,
    ],
    [
      `post({"thinking": {"type": "enabled", "budget_tokens": 9}})`,
      `post({"thinking": {"type": "adaptive", "display": "summarized"}, "output_config": {"effort": "high"}})`,
    ],
  ])("%s", (text, expected) => {
    expect(edited(text, (find) => migration(find, "output_config"))).toBe(expected);
  });

  test("a line is not added where a heredoc's body starts", () => {
    const text = `create(\n  thinking: {type: :enabled, budget_tokens: <<~X.to_i},\n    9\n  X\n  a: 1\n)`;
    expect(() => edited(text, (find) => migration(find, "output_config"))).toThrow(Unspellable);
  });

  const addStatements = (find: Find): Edit[] => {
    const statement = find("assignment", "h[");
    const hash = find("access", "h[").object;
    const assignment = {
      kind: "assignment",
      target: index(hash, "b"),
      value: record("c", value("d")),
    } as const;
    return [
      { kind: "replace", node: find("literal", "1"), code: { kind: "value", value: 2 } },
      { kind: "insert", side: "after", statement, code: [assignment] },
      {
        kind: "insert",
        side: "after",
        statement,
        code: [{ kind: "assignment", target: index(hash, "e"), value: value(1) }],
      },
    ];
  };

  test.each([
    [`h["a"] = { "z" => 1 }`, `h["a"] = { "z" => 2 }\nh["b"] = { "c" => "d" }\nh["e"] = 1`],
    [
      `h[:a] = { z: 1 } if on?`,
      `if on?\n  h[:a] = { z: 2 }\n  h[:b] = { c: "d" }\n  h[:e] = 1\nend`,
    ],
    [
      `def f(h)\n  h[:a] = {\n    z: 1\n  } unless off\nend`,
      `def f(h)\n  unless off\n    h[:a] = {\n      z: 2\n    }\n    h[:b] = { c: "d" }\n    h[:e] = 1\n  end\nend`,
    ],
  ])("statements after %s", (text, expected) => {
    expect(edited(text, addStatements)).toBe(expected);
  });

  test("a modifier goes with its statement, unless its condition may have an effect", () => {
    const remove = (find: Find): Edit[] => [{ kind: "remove", node: find("assignment") }];
    expect(edited("H[:a] = 1 if on?\nf", remove)).toBe("f");
    expect(() => edited("H[:a] = 1 if save\nf", remove)).toThrow(Unspellable);
  });

  test.each([
    ["%w[old new]", "%w[new]"],
    ["%w[new old]", "%w[new]"],
    ["%w[\n  old\n  new\n]", "%w[\n  new\n]"],
  ])("a word goes from %s", (text, expected) => {
    expect(edited(text, (find) => [{ kind: "remove", node: find("literal", "old") }])).toBe(
      expected,
    );
  });

  test("a symbol gets quotes when it needs them", () => {
    const result = edited("f(:a)", (find) => [
      { kind: "replace", node: find("literal"), code: value("b-5", find("literal")) },
    ]);
    expect(result).toBe(`f(:"b-5")`);
  });
});

describe("the SDK's classes", () => {
  const typed = RUBY_DIALECTS[0].typed!;
  const migrated = (text: string) =>
    edited(text, (find, module) => {
      const setting = typed.read(find("call"));
      if (setting?.type !== "enabled" || setting.hasOtherKeys) return [];
      return [
        {
          kind: "replace",
          node: setting.node,
          code: typed.adaptive(setting, "summarized", module),
        },
      ];
    });

  test.each([
    [
      "A::ThinkingConfigEnabled.new(budget_tokens: 9)",
      "A::ThinkingConfigAdaptive.new(display_: :summarized)",
    ],
    [
      "A::BetaThinkingConfigEnabled.new({type: :enabled, budget_tokens: 9, display_: :omitted})",
      "A::BetaThinkingConfigAdaptive.new(display_: :omitted)",
    ],
  ])("%s", (text, expected) => {
    expect(migrated(text)).toBe(expected);
  });

  test.each([
    "A::ThinkingConfigEnabled.new(budget_tokens: 9, **rest)",
    "Settings.new(budget_tokens: 9)",
  ])("%s stays", (text) => expect(migrated(text)).toBe(text));
});
