import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { lines, name, toolsAs } from "../javascript/tools.js";
import { python } from "../python/support.js";
import { entry, record, source, toolsFor, value } from "../support/outline.js";

const isNew = name("supportsAdaptiveThinking(model)");
const both = {
  kind: "binary",
  operator: "and",
  left: name("settings.reasoning.isEnabledForThisConversation"),
  right: isNew,
};
const adaptive = record("type", value("adaptive"));

const guarding =
  (test = isNew) =>
  (find) => {
    const member = find("entry", "thinking") ?? find("entry", '"thinking"');
    const whenTrue = [
      entry("thinking", adaptive),
      entry("output_config", record("effort", value("high"))),
    ];
    const when = { kind: "when", test, whenTrue, whenFalse: [{ kind: "source", node: member }] };
    return [{ kind: "replace-member", member, members: [when] }];
  };

const choosing =
  (test = isNew) =>
  (find) => {
    const node = find("name", "MANUAL");
    const code = { kind: "conditional", test, whenTrue: adaptive, whenFalse: source(node) };
    return [{ kind: "replace", node, code }];
  };

describe("JavaScript", () => {
  const { edited } = toolsAs("a.ts");
  const cases = [
    [
      "a one-line call",
      "JSON.stringify({ model, thinking: MANUAL, messages: [] }); // Why.",
      guarding(),
    ],
    [
      "nested lists",
      "const all = [{ id: 1, params: { model, thinking: MANUAL } }, rest];",
      guarding(),
    ],
    ["two tests in a spread", "create({\nmodel, thinking: MANUAL });", guarding(both)],
    ["two tests in a value", "create({\nmodel, thinking: MANUAL });", choosing(both)],
    ["two tests in a one-line record", "create({ model, thinking: MANUAL });", choosing(both)],
    ["two tests in a declaration", "const thinking = MANUAL;", choosing(both)],
    [
      "a checked record",
      "f({\nanthropic: { thinking: { type: 'enabled', budgetTokens: 5000 } } satisfies ProviderOptions });",
      guarding(),
    ],
    [
      "moved code",
      "f({\nmodel, thinking: deep ? { type: 'enabled', budget_tokens: this.settings.reasoningBudget } : undefined });",
      guarding(),
    ],
  ];

  describe.each([{}, { useTabs: true, tabWidth: 4 }, { singleQuote: true, semi: false }])(
    "with %j",
    (options) => {
      const formatted = (text) => format(text, { parser: "typescript", ...options });
      test.each(cases)("Prettier leaves %s as written", async (_, text, ask) => {
        const result = edited(
          await formatted(`function f() {\nlog("a");\n${String(text)}\n}`),
          ask,
        );
        expect(result).toContain("supportsAdaptiveThinking");
        expect(result).toBe(await formatted(result));
      });
    },
  );

  test("a line stays whole while it fits, and without a conditional", () => {
    expect(edited("f({ a: MANUAL });", choosing(name("ok")))).toBe(
      'f({ a: ok ? { type: "adaptive" } : MANUAL });',
    );
    const long = "x".repeat(90);
    const ask = (find) => [{ kind: "replace", node: find("name", "b"), code: name(long) }];
    expect(edited("f({ a: b, c: d ? 1 : 2 });", ask)).toBe(`f({ a: ${long}, c: d ? 1 : 2 });`);
  });

  test("a record's only `when` takes its place, unless a comment is inside", () => {
    expect(edited("f({ a: { thinking: 1 } });", guarding())).toContain("a: supportsAdaptive");
    expect(edited("f({ a: { thinking: 1 /* Why. */ } });", guarding())).toContain("...(");
    expect(edited("f({ a: { thinking: 1, b: 2 } });", guarding())).toContain("...(");
  });

  test.each([
    ["f({ model: g() });", "f({ model });"],
    ['f({ "model": g() });', 'f({ "model": model });'],
    ["f({ [model]: g() });", "f({ [model]: model });"],
  ])("a name that replaces the value in %s gives %s", (before, after) => {
    const ask = (find) => [{ kind: "replace", node: find("call", "g"), code: name("model") }];
    expect(edited(before, ask)).toBe(after);
  });
});

describe("Python", () => {
  const { edited } = toolsFor(python);
  const broken = (callee) =>
    lines(
      `${callee}(`,
      "    model=model,",
      "    max_tokens=16000,",
      '    thinking={"type": "adaptive"} if supportsAdaptiveThinking(model) else MANUAL,',
      ")",
    );

  test.each([
    ["create(model=model, max_tokens=16000, thinking=MANUAL)", "create"],
    ["create(\n    model=model, max_tokens=16000, thinking=MANUAL\n)", "create"],
    ["x = dict(model=model, max_tokens=16000, thinking=MANUAL)", "x = dict"],
  ])("%j gets an argument per line", (before, callee) => {
    expect(edited(before, choosing())).toBe(broken(callee));
  });

  test("a dict breaks inside its call, and keeps the comment after it", () => {
    expect(edited('dumps({"model": model, "thinking": MANUAL})  # Why.', guarding())).toBe(
      lines(
        "dumps(",
        "    {",
        '        "model": model,',
        "        **(",
        '            {"thinking": {"type": "adaptive"}, "output_config": {"effort": "high"}}',
        "            if supportsAdaptiveThinking(model)",
        '            else {"thinking": MANUAL}',
        "        ),",
        "    }",
        ")  # Why.",
      ),
    );
  });

  test("a generator gets no comma after it", () => {
    const result = edited(
      'run({"model": model, "thinking": MANUAL} for model in models)',
      guarding(),
    );
    expect(result).toMatch(/for model in models\s*\)$/);
  });
});
