/** Names across files, in the languages that import no single file. */

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { trace } from "../../src/analysis/backward/trace.js";
import { NOWHERE, warily } from "../../src/analysis/context.js";
import { flowOf } from "../../src/analysis/forward/flow.js";
import { refuel } from "../../src/analysis/fuel.js";
import { dottedName } from "../../src/analysis/idioms.js";
import { Program } from "../../src/analysis/names/program.js";
import { walk } from "../../src/languages/core/tree.js";
import { formatOf } from "../../src/languages/formats.js";
import { createProject } from "../../src/project/open.js";
import { createFileTree } from "../../src/project/tree.js";
import { EXTERNALS } from "../../src/scanner/externals.js";
import { project } from "../support/sandbox.js";

async function nodesOf(files: Record<string, string>) {
  const dir = project(files);
  const tree = createFileTree({ cwd: dir, starts: [dir], tests: false, docs: false, exclude: [] });
  const program = new Program(createProject(tree), EXTERNALS);
  const nodes = [];
  for (const [name, text] of Object.entries(files)) {
    await formatOf(name)?.prepare?.(text);
    for (const { body } of program.open(join(dir, name))?.modules ?? [])
      walk(body, (node) => nodes.push(node));
  }
  refuel();
  return nodes;
}

/** What the argument of `probe` may be. `?` is a value out of view. */
async function valuesIn(files) {
  const call = (await nodesOf(files)).find(
    (node) => node.kind === "call" && dottedName(node) === "probe",
  );
  const values = trace(call.args[0], [], warily(NOWHERE)).map((source) =>
    source.state === "value" ? source.node.value : "?",
  );
  return [...new Set<string>(values)].sort().join(" ");
}

/** The functions out of view that the string "mark" is given to. `?` is any other way out. */
async function endsIn(files) {
  const mark = (await nodesOf(files)).find((node) => node.value === "mark");
  const ends = flowOf(mark).routes.map(({ end }) =>
    end.call ? dottedName(end.call) : end.kind === "escape" ? "?" : end.kind,
  );
  return [...new Set(ends)].sort().join(" ");
}

const GO_MOD = { "go.mod": "module example.com/app\n\ngo 1.22\n" };
const go = (code: string, name = "app") => `package ${name}\n\n${code}\n`;
const IDS = 'import "example.com/app/ids"\n';

describe("Go", () => {
  test.each([
    [
      "a constant of the folder",
      { "a.go": go('const (\n\tid = "x"\n)'), "b.go": go("func f() { probe(id) }") },
      "x",
    ],
    [
      "no constant of another folder",
      { "z/a.go": go('const id = "x"'), "b.go": go("func f() { probe(id) }") },
      "?",
    ],
    [
      "an imported function",
      {
        "ids/a.go": go('func Best() string { return "x" }', "ids"),
        "b.go": go(`${IDS}func f() { probe(ids.Best()) }`),
      },
      "x",
    ],
    [
      "no package behind a variable's name",
      {
        "ids/a.go": go('const Best = "x"', "ids"),
        "b.go": go(`${IDS}func f(ids T) { probe(ids.Best) }`),
      },
      "?",
    ],
    [
      "neither of two builds' constants",
      {
        "a_linux.go": go('const id = "x"'),
        "a_darwin.go": go('const id = "y"'),
        "b.go": go("func f() { probe(id) }"),
      },
      "?",
    ],
    [
      "an assignment to another file's variable as one value of more",
      { "a.go": go('var id = "x"'), "b.go": go('func g() { id = "y" }\nfunc f() { probe(id) }') },
      "? y",
    ],
    [
      "the method of the object's type",
      {
        "a.go": go('func (A) ID() string { return "a" }\nfunc (*B) ID() string { return "b" }'),
        "b.go": go("func f(b *B) { probe(b.ID()) }"),
      },
      "b",
    ],
    [
      "the method of a field's type",
      {
        "ids/a.go": go('type T struct{}\nfunc (*T) ID() string { return "t" }', "ids"),
        "a.go": go(`${IDS}type A struct{ ids *ids.T }\nfunc NewA() *A { return nil }`),
        "b.go": go("func f() {\n\ta := NewA()\n\tprobe(a.ids.ID())\n}"),
      },
      "t",
    ],
    [
      "no method behind an interface",
      {
        "a.go": go('func (A) ID() string { return "a" }'),
        "b.go": go("func f(n Namer) { probe(n.ID()) }"),
      },
      "?",
    ],
    [
      "no method for a function's name",
      { "a.go": go('func (A) id() string { return "a" }'), "b.go": go("func f() { probe(id()) }") },
      "?",
    ],
  ])("finds %s", async (_, files, expected) => {
    expect(await valuesIn({ ...GO_MOD, ...files })).toBe(expected);
  });

  const best = { "ids/a.go": go('func Best() string { return "mark" }', "ids") };
  test.each([
    [
      "into another package",
      {
        ...best,
        "b.go": go(`${IDS}func f() { sink(ids.Best()) }`),
        "c/c.go": go("func f() { other(Best()) }"),
      },
      "sink",
    ],
    [
      "out of view in another module",
      {
        ...best,
        "b.go": go(`${IDS}func f() { sink(ids.Best()) }`),
        "c/go.mod": "module c\n",
        "c/c.go": go(`${IDS}func f() { other(ids.Best()) }`),
      },
      "? sink",
    ],
    [
      "through methods of the folder",
      {
        "a.go": go(
          'func (c *C) id() string { return "mark" }\nfunc (c *C) post(x string) { sink(x) }',
        ),
        "b.go": go("func (c *C) f() { c.post(c.id()) }"),
      },
      "sink",
    ],
    [
      "out of view through an interface",
      {
        "a.go": go('func (c *C) ID() string { return "mark" }'),
        "z/b.go": go("func f(n Namer) { sink(n.ID()) }"),
      },
      "?",
    ],
  ])("follows a value %s", async (_, files, expected) => {
    expect(await endsIn({ ...GO_MOD, ...files })).toBe(expected);
  });
});

const php = (code: string) => `<?php\n${code}\n`;

describe("PHP", () => {
  const ids = {
    "Ids.php": php("namespace App;\nclass Ids { const BEST = 'x'; }"),
    "Old.php": php("namespace Old;\nclass Ids { const BEST = 'y'; }"),
  };
  test.each([
    [
      "a class of the namespace",
      { ...ids, "b.php": php("namespace App;\nprobe(Ids::BEST);") },
      "x",
    ],
    [
      "a class under an alias",
      { ...ids, "b.php": php("namespace App;\nuse Old\\Ids as Names;\nprobe(Names::BEST);") },
      "y",
    ],
    [
      "a class by its full name",
      { ...ids, "b.php": php("namespace App;\nprobe(\\Old\\Ids::BEST);") },
      "y",
    ],
    [
      "no class of another namespace",
      { ...ids, "b.php": php("namespace Third;\nprobe(Ids::BEST);") },
      "?",
    ],
    [
      "a global function",
      {
        "a.php": php("function best() { return 'x'; }"),
        "b.php": php("namespace App;\nprobe(best());"),
      },
      "x",
    ],
  ])("finds %s", async (_, files, expected) => {
    expect(await valuesIn(files)).toBe(expected);
  });

  const best = {
    "a.php": php("namespace App;\nfunction best() { return 'mark'; }"),
    "b.php": php("namespace App;\nsink(best());"),
  };
  test.each([
    ["to its callers", best, "sink"],
    [
      "out of view where a string names it",
      { ...best, "c.php": php("call_user_func('App\\best');") },
      "? sink",
    ],
    [
      "into a base class",
      {
        "A.php": php("class A { protected function post($x) { sink($x); } }"),
        "B.php": php("class B extends A { function f() { $this->post('mark'); } }"),
      },
      "sink",
    ],
  ])("follows a value %s", async (_, files, expected) => {
    expect(await endsIn(files)).toBe(expected);
  });
});

describe("Ruby", () => {
  const ids = {
    "ids.rb": 'module App\n  module Ids\n    BEST = "x"\n    def self.best = "m"\n  end\nend\n',
  };
  test.each([
    [
      "a constant from inside its namespace",
      { ...ids, "b.rb": "module App\n  class B\n    def f = probe(Ids::BEST)\n  end\nend\n" },
      "x",
    ],
    [
      "no constant of a namespace that is not open",
      { ...ids, "b.rb": "class App::B\n  def f = probe(Ids::BEST)\nend\n" },
      "?",
    ],
    ["the result of a module's method", { ...ids, "b.rb": "probe(App::Ids.best)\n" }, "m"],
    [
      "no one value of a constant that is set twice",
      { ...ids, "a.rb": 'module App::Ids\n  BEST = "y"\nend\n', "b.rb": "probe(App::Ids::BEST)\n" },
      "? x",
    ],
    [
      "a method that is mixed in",
      {
        "a.rb": 'module A\n  def best = "x"\nend\n',
        "b.rb": "class B\n  include A\n  def f = probe(best)\nend\n",
      },
      "x",
    ],
  ])("finds %s", async (_, files, expected) => {
    expect(await valuesIn(files)).toBe(expected);
  });

  const base = "class Base\n  def run = sink(payload)\n  def payload = raise\nend\n";
  test.each([
    [
      "to the base class that calls it",
      { "base.rb": base, "a.rb": 'class A < Base\n  def payload = "mark"\nend\n' },
      "sink",
    ],
    [
      "to a subclass",
      {
        "a.rb": 'class A\n  def initialize\n    @id = "mark"\n  end\nend\n',
        "b.rb": "class B < A\n  def f = sink(@id)\nend\n",
      },
      "sink",
    ],
    [
      "out of view where a constant is inherited",
      {
        "a.rb": 'class A\n  ID = "mark"\nend\nsink(A::ID)\n',
        "b.rb": "class B < A\n  def f = other(ID)\nend\n",
      },
      "? other sink",
    ],
  ])("follows a value %s", async (_, files, expected) => {
    expect(await endsIn(files)).toBe(expected);
  });
});

describe("Java", () => {
  const ids = (member = 'public static final String ID = "a";', name = "app.ids") => ({
    "Ids.java": `package ${name};\npublic class Ids { ${member} }`,
  });
  const user = (head: string, code: string, extend = "") => ({
    "Use.java": `package app;\n${head}\nclass Use ${extend} { void f() { ${code}; } }`,
  });

  test.each([
    ["an imported class", { ...ids(), ...user("import app.ids.Ids;", "probe(Ids.ID)") }, "a"],
    ["a whole package", { ...ids(), ...user("import app.ids.*;", "probe(Ids.ID)") }, "a"],
    ["a static import", { ...ids(), ...user("import static app.ids.Ids.ID;", "probe(ID)") }, "a"],
    ["a name in full", { ...ids(), ...user("", "probe(app.ids.Ids.ID)") }, "a"],
    ["its own package", { ...ids(undefined, "app"), ...user("", "probe(Ids.ID)") }, "a"],
    ["a base class", { ...ids(undefined, "app"), ...user("", "probe(ID)", "extends Ids") }, "a"],
    [
      "another package's class",
      { ...ids(undefined, "app"), ...user("import lib.Ids;", "probe(Ids.ID)") },
      "?",
    ],
    [
      "a field that can be set",
      { ...ids('public static String ID = "a";', "app"), ...user("", "probe(Ids.ID)") },
      "? a",
    ],
    [
      "a method that is overridden",
      {
        "Base.java":
          'class Base { protected String id() { return "a"; } void f() { probe(id()); } }',
        "Sub.java": 'class Sub extends Base { protected String id() { return "b"; } }',
      },
      "? a",
    ],
    ...[
      'class Sub\n    extends app.Base<String> { String id() { return "b"; } }',
      'class Sub { Object o = new Base<>() { String id() { return "b"; } }; }',
    ].map((sub) => [
      sub,
      {
        "Base.java":
          'package app; class Base<T> { String id() { return "a"; } void f() { probe(id()); } }',
        "Sub.java": `package app; ${sub}`,
      },
      "? a",
    ]),
  ])("reads %s", async (_, files, values) => expect(await valuesIn(files)).toBe(values));

  test("follows a value out of a method that is imported by itself", async () => {
    const files = {
      ...ids('public static String get() { return "mark"; }'),
      ...user("import static app.ids.Ids.get;", "sink(get())"),
    };
    expect(await endsIn(files)).toContain("sink");
  });
});

describe("C#", () => {
  const ids = (name: string) => ({
    "Ids.cs": `namespace ${name};\npublic static class Ids { public const string Id = "a"; }`,
  });
  const user = (head: string, code: string) => ({
    "Use.cs": `${head}\nnamespace App.Web {\n class Use { void F() { ${code}; } } }`,
  });

  test.each([
    ["a namespace around it", { ...ids("App"), ...user("", "probe(Ids.Id)") }, "a"],
    ["a using", { ...ids("Lib"), ...user("using Lib;", "probe(Ids.Id)") }, "a"],
    ["a static using", { ...ids("Lib"), ...user("using static Lib.Ids;", "probe(Id)") }, "a"],
    ["an alias", { ...ids("Lib"), ...user("using M = Lib.Ids;", "probe(M.Id)") }, "a"],
    ["a part of a full name", { ...ids("App.Core"), ...user("", "probe(Core.Ids.Id)") }, "a"],
    ["a namespace out of scope", { ...ids("Lib"), ...user("", "probe(Ids.Id)") }, "?"],
    [
      "a method that is overridden",
      {
        "Base.cs": 'class Base { protected virtual string Id() => "a"; void F() { probe(Id()); } }',
        "Sub.cs": 'class Sub : Base { protected override string Id() => "b"; }',
      },
      "? a",
    ],
  ])("reads %s", async (_, files, values) => expect(await valuesIn(files)).toBe(values));
});
