import fc from "fast-check";
import { expect, test } from "vitest";
import { Unspellable } from "../../../src/languages/core/edits.js";
import { keyOf } from "../../../src/languages/core/tree.js";
import { lines, name, toolsAs } from "../javascript/tools.js";
import { entry, record, source, value } from "../support/outline.js";

const { edited, read } = toolsAs("a.js");

/** `-b` removes b, `b+` adds after it, `b=` replaces it, and `+` adds first. */
function change(text, script) {
  return edited(text, (find) =>
    script.split(" ").map((step, index) => {
      const key = step.replace(/\W/g, "");
      const member = find("record").members.find((it) => keyOf(it) === key);
      const members = [entry(`n${index}`, name("0"))];
      if (step.startsWith("-")) return { kind: "remove", node: member };
      if (step.endsWith("=")) return { kind: "replace-member", member, members };
      return { kind: "add", record: find("record"), after: member, members };
    }),
  );
}

test.each([
  ["f({ a, b, c })", "-a", "f({ b, c })"],
  ["f({ a, b, c })", "-b -c", "f({ a })"],
  ["f({ a, b, })", "-b", "f({ a, })"],
  ["f({ a, b })", "-a -b", "f({})"],
  ["f({a, b})", "+ -b b+", "f({n0: 0, a, n2: 0})"],
  ["f({ a, b })", "a+ -b", "f({ a, n0: 0 })"],
  ["f({})", "+", "f({ n0: 0 })"],
  ["f({\n})", "+", "f({\n  n0: 0,\n})"],
  ["f({\n  a,\n  b\n})", "-b", "f({\n  a\n})"],
  ["f({\n\ta,\n\tb // why\n})", "b+", "f({\n\ta,\n\tb, // why\n\tn0: 0\n})"],
  ["f({\n  a,\n  b, // why\n})", "-b", "f({\n  a,\n  // why\n})"],
  ["f({\n  a,\n  b, // why\n})", "-b b+", "f({\n  a,\n  n1: 0, // why\n})"],
  ["f({\n  a: g( // in\n    1),\n  b,\n})", "a=", "f({\n  // in\n  n0: 0,\n  b,\n})"],
  ["f({ a: /* in */ 1, b })", "-a", "/* in */\nf({ b })"],
  ["f({ a,\n    b })", "b+ a+", "f({ a,\n    n1: 0,\n    b,\n    n0: 0 })"],
  ["f({ a,\n    b })", "-b", "f({ a })"],
  ["f({\n  a, b,\n  c,\n})", "-b", "f({\n  a,\n  c,\n})"],
  ["f({\n  a,\n\n  b,\n\n  c,\n})", "-b", "f({\n  a,\n\n  c,\n})"],
  ["f({\n  a,\n\n  b,\n})", "-b", "f({\n  a,\n})"],
  ["f({ a, b })", "-b -b", "f({ a })"],
])("%j with %s", (text, script, expected) => {
  expect(change(text, script)).toBe(expected);
});

test("doubtful edits are refused", () => {
  expect(() => change("f({ a\n, b\n})", "-a")).toThrow(Unspellable);
  expect(() => change("f({ a, b })", "-a a=")).toThrow(Unspellable);
});

test("any edits on any layout give the right members and keep every comment", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\n\n  ", " // @\n  ", " /* @ */ ");
  const action = fc.subarray(["-%", "%+"]).chain((it) => fc.constantFrom(it, ["%=", "%+"]));
  const member = fc.record({ gap, inner: gap, action });
  const layouts = fc.tuple(fc.array(member, { minLength: 1, maxLength: 4 }), fc.boolean(), gap);
  const commentsOf = (text) => text.match(/#\d+/g)?.sort();
  fc.assert(
    fc.property(layouts, ([members, trailing, last]) => {
      let count = 0;
      const items = members.map((it, index) => `${it.gap}k${index}:${it.inner}1`).join(",");
      const text = `f({${items}${trailing ? "," : ""}${last}});`.replace(/@/g, () => `#${count++}`);
      const steps = members.flatMap((it, index) =>
        it.action.map((a) => a.replace("%", `k${index}`)),
      );
      fc.pre(steps.length > 0);
      const added = (step) => (steps.includes(step) ? [`n${steps.indexOf(step)}`] : []);
      const keys = members.flatMap((_, index) => {
        const key = `k${index}`;
        const stays = !steps.includes(`-${key}`) && !steps.includes(`${key}=`);
        return [...(stays ? [key] : []), ...added(`${key}=`), ...added(`${key}+`)];
      });
      const result = change(text, steps.join(" "));
      expect(read(result).body.statements[0].value.args[0].members.map(keyOf)).toEqual(keys);
      expect(commentsOf(result)).toEqual(commentsOf(text));
    }),
    { numRuns: 2000, seed: 1 },
  );
});

test("new code copies the style beside it before that of the file", () => {
  const text = `g({ x: "1", y: "2", z: "3" });\nf({'a': '1'});`;
  const result = edited(text, (find) => [
    { kind: "add", record: find("record", "{'a"), members: [entry("b", record("c", value("d")))] },
  ]);
  expect(result).toContain(`f({'b': {'c': 'd'}, 'a': '1'});`);
});

test("moved code is indented anew, except inside strings, and takes the edits inside it", () => {
  const text = lines(
    "f({",
    "  a: {",
    "    text: `one",
    "  two`, // kept",
    "    gone: 1,",
    "  },",
    "});",
  );
  const result = edited(text, (find) => [
    { kind: "remove", node: find("entry", "gone") },
    {
      kind: "replace-member",
      member: find("entry", "a"),
      members: [entry("b", record("c", source(find("entry", "a").value)))],
    },
  ]);
  expect(result).toBe(
    lines(
      "f({",
      "  b: {",
      "    c: {",
      "      text: `one",
      "  two`, // kept",
      "    },",
      "  },",
      "});",
    ),
  );
});

test.each([
  ["x = 2 * y", "x = 2 * (a + 1)"],
  ["x = y + 2", "x = a + 1 + 2"],
  ["x = y.z", "x = (a + 1).z"],
  ["x = (y)", "x = (a + 1)"],
  ["x = { y }", "x = { y: a + 1 }"],
])("a sum in place of y in %s", (text, expected) => {
  const code = { kind: "binary", operator: "+", left: name("a"), right: name("1") };
  expect(edited(text, (find) => [{ kind: "replace", node: find("name", "y"), code }])).toBe(
    expected,
  );
});

test.each([
  ["f({ a: 1 })", "f({ b: 1 })"],
  ["f({ 'a': 1 })", "f({ 'b': 1 })"],
  ["f({ a })", "f({ b: a })"],
])("renaming the key in %s", (text, expected) => {
  expect(edited(text, (find) => [{ kind: "rename", entry: find("entry"), key: "b" }])).toBe(
    expected,
  );
});
