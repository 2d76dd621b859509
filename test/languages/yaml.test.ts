import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { Unspellable } from "../../src/languages/core/edits.js";
import {
  edited,
  entry,
  editedEitherWay,
  member,
  read,
  record,
  remove,
  rewrite,
  shown,
  value,
} from "./support/data.js";

describe("reading", () => {
  test.each([
    ["a: b\nc: [1, {d: 'e'}]\nf:\n", `{a: "b", c: [1, {d: "e"}], f: null}`],
    ["a: 1\n---\na: 10_000\n", "{a: 1}; {a: 10000}"],
    ["a: &x {b: 1}\nc:\n  d: 2\n  <<: *x\n", "{a: &x {b: 1}, c: {...x, d: 2}}"],
    ["- &x {}\n- &y {}\n- <<: [*x, *y]\n", "[&x {}, &y {}, {...{...y, ...x}}]"],
    ["- &x 1\n- *x\n- &x 2\n- *x\n", "[&x 1, x, &x (2) 2, x (2)]"],
    [
      "a: ${M}\nb: ${{ inputs.m }}\nc: {{ m }}\nd: os.environ/M\ne: '{{ m }}'\nf: !Ref M\n",
      "{a: ?, b: ?, c: ?, d: ?, e: ?, f: ?}",
    ],
    ["[a: 1]", "[{a: 1}]"],
  ])("%s", async (text, forms) => expect(await shown("a.yaml", text)).toBe(forms));

  test("comments are found, and not inside scalars", async () => {
    const text = "# one\na: 'x # no' # two\nb: | # three\n  # no\nc: [1, # four\n  2]\n";
    const { comments } = await read("a.yml", text);
    expect(comments.map(({ start, end }) => text.slice(start, end))).toEqual([
      "# one",
      "# two",
      "# three",
      "# four",
    ]);
  });

  test("bad syntax is an error on its own line", async () => {
    const { errors } = await read("a.yml", "a: 1\nb: c: d\ne: 2\n");
    expect(errors).not.toEqual([]);
    expect(errors.every(({ start, end }) => start >= 5 && end <= 12)).toBe(true);
  });
});

describe("spelling", () => {
  const removing =
    (...keys) =>
    (module) =>
      keys.map((key) => remove(entry(module, key)));

  test("block maps get block maps, and comments stay", () =>
    expect(
      editedEitherWay(
        "a.yaml",
        "a:\n    thinking:\n        type: enabled  # why\n        budget_tokens: 2000 # enough\n\n    # next\n    temperature: 1\n",
      ),
    ).resolves.toBe(
      "a:\n    thinking:\n        type: adaptive  # why\n        # enough\n        display: summarized\n    output_config:\n        effort: high\n\n    # next\n",
    ));

  test("a flow map gets a flow map, and quotes are copied", () =>
    expect(
      editedEitherWay(
        "a.yaml",
        "- temperature: 1\n  thinking: { type: 'enabled', budget_tokens: 2000 }",
      ),
    ).resolves.toBe(
      "- thinking: { type: 'adaptive', display: 'summarized' }\n  output_config: { effort: 'high' }",
    ));

  test("JSON written as YAML", () =>
    expect(
      editedEitherWay("a.yaml", `{"thinking": {"type": "enabled", "budget_tokens": 2000}}\n`),
    ).resolves.toBe(
      `{"thinking": {"type": "adaptive", "display": "summarized"}, "output_config": {"effort": "high"}}\n`,
    ));

  test.each([
    ["a: 1\nb: 2\nc: 3\n", ["a", "b"], "c: 3\n"],
    ["- a: 1\n  b: 2\n  c: 3", ["a", "c"], "- b: 2"],
    ["- a: 1 # why\n  b: 2\n", ["a"], "- # why\n  b: 2\n"],
    ["h:\n  a: 1\nb: 2\n", ["a"], "h: {}\nb: 2\n"],
    ["h: # top\n  a: 1 # why\nb: 2\n", ["a"], "h: {}\n  # top\n  # why\nb: 2\n"],
    ["a: |\n  text\n\nb: 2\nc: 3\n", ["b"], "a: |\n  text\n\nc: 3\n"],
  ])("removes from %j", (before, keys, after) =>
    expect(editedEitherWay("a.yaml", before, removing(...keys))).resolves.toBe(after),
  );

  test.each([
    ["b:\n- x\n- y\n", "b:\n- y\n"],
    ["b:\n- x\nc: 1\n", "b: []\nc: 1\n"],
    ["b: [x, y]\n", "b: [y]\n"],
  ])("removes an item of %j", (before, after) =>
    expect(
      editedEitherWay("a.yaml", before, (module) => [remove(entry(module, "b").value.items[0])]),
    ).resolves.toBe(after),
  );

  test.each([
    ["t: &t\n  a: 1\n  b: 2\nu: *t\n", "t: &t\n  c: d\nu: *t\n"],
    ["t:\nu: 1\n", "t: {c: d}\nu: 1\n"],
    ["t: {a: 1}\n", "t: {c: d}\n"],
  ])("replaces the value in %j", (before, after) =>
    expect(
      editedEitherWay("a.yaml", before, (module) => [
        { kind: "replace", node: entry(module, "t").value, code: record(member("c", value("d"))) },
      ]),
    ).resolves.toBe(after),
  );

  test("rename, replace-member, and add in front", () =>
    expect(
      editedEitherWay("a.yaml", "- a: 1\n  b: 2\n", (module) => [
        { kind: "rename", entry: entry(module, "a"), key: "z" },
        { kind: "replace-member", member: entry(module, "b"), members: [member("c", value(3))] },
        { kind: "add", record: entry(module, "a").parent, members: [member("f", value("no"))] },
      ]),
    ).resolves.toBe(`- f: "no"\n  z: 1\n  c: 3\n`));

  test("an anchor that an alias needs is not removed", async () => {
    await expect(edited("a.yaml", "a: &n 1\nb: *n\n", removing("a"))).rejects.toThrow(Unspellable);
  });

  test("any layout loads as the rewritten request", async () => {
    const request = fc.shuffledSubarray(
      [
        ["temperature", 1],
        ["thinking", { type: "enabled", budget_tokens: 2000 }],
        ["system", "one\n two # three\n\n"],
        ["messages", [{ role: "user", content: "a: b" }]],
      ],
      { minLength: 4 },
    );
    const layout = fc.record({
      indent: fc.integer({ min: 1, max: 5 }),
      indentSeq: fc.boolean(),
      collectionStyle: fc.constantFrom("any", "flow"),
      defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
      defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
    });
    const nesting = fc.constantFrom(
      (it) => it,
      (it) => [it],
      (it) => ({ a: [[it], 1] }),
    );
    const property = fc.asyncProperty(request, layout, nesting, async (pairs, options, nest) => {
      const before = Object.fromEntries(pairs);
      const { system, messages } = before;
      const thinking = { type: "adaptive", display: "summarized" };
      const result = await edited("a.yaml", stringify(nest(before), options), rewrite);
      expect(parse(result)).toEqual(
        nest({ system, messages, thinking, output_config: { effort: "high" } }),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
