import { describe, expect, test } from "vitest";
import { PHP_DIALECTS } from "../../src/dialects/php.js";
import type { Edit } from "../../src/languages/core/edits.js";
import { loadPhp } from "../../src/languages/php/index.js";
import { entry, index, migration, record, toolsFor, value } from "./support/outline.js";

const { read, outlineOf, edited } = toolsFor(await loadPhp());

describe("reading", () => {
  test.each([
    [
      `$c->messages->create(1, ...$p, model: 'a\\'b');`,
      `$c.messages.create(1, args{(spread $p), model: "a'b"})`,
    ],
    [`$a = ['k' => 1_000, ...$b];`, `(assignment $a {k: 1000, (spread $b)})`],
    [`f([], array(1), [1, 'k' => 2]);`, `f({}, (list 1), (other 1 k: 2))`],
    [`f("a\\n\\d", "a{$b}\${c}");`, `f("a\\n\\\\d", (template "a" $b $c))`],
    [`f(<<<X\n a $b\n X);`, `f((other $b))`],
    [
      `\\A\\B::with(a: self::C, b: static::$d, c: $this?->e);`,
      `A.B.with(args{a: self.C, b: self.d, c: self.e})`,
    ],
    [`f(Model::X->value, new B(x: 1));`, `f(Model.X, B(args{x: 1}))`],
    [
      `$a['k'] ??= $b ?: (int) $c . 'd';`,
      `(assignment coalesce $a["k"] (binary or $b (binary + (wrapper $c) "d")))`,
    ],
    [`$a[] = 1; unset($a['k']);`, `$a.push(1); (deletion $a["k"])`],
    [
      `['k' => $a] = $b; $n++;`,
      `(other $b); "k"; (assignment $a (other)); (assignment $n (other $n))`,
    ],
    [
      `const A = 1; define('B', 2);`,
      `(declaration constant exported A 1); (declaration constant exported B 2)`,
    ],
    [`use A\\B\\{C, D as E}; use F\\G;`, `(from A\\B C as C, D as E); (from F G as G)`],
    [
      `if ($a) f(); elseif (!$b) { g(); } else { exit; }`,
      `(if $a <f()> <(if (not $b) <g()> <(jump function)>)>)`,
    ],
    [
      `f(match ($m) { 'a', 'b' => 1, default => 2 });`,
      `f((conditional (binary or (binary == $m "a") (binary == $m "b")) 1 2))`,
    ],
    [`f(match (true) { $n > 1 => 1 });`, `f((conditional (binary > $n 1) 1 (other)))`],
    [`switch ($m) { case 1: f(); break; default: g(); }`, `<(if (binary == $m 1) <f()> <g()>)>`],
    [
      `foreach ($all as $k => $m) { continue; }`,
      `(loop $m $all (assignment $k (other $k)) <(jump loop)>)`,
    ],
    [
      `try { f(); } catch (E) { throw g(); }`,
      `(attempt <f()> <(other (other E)); (jump function g())>)`,
    ],
    [
      `f(in_array($m, ALL, true), preg_match('/a/i', strtolower($m)));`,
      `f((binary in $m ALL), (binary matches $m.lower() /a/i))`,
    ],
    [`f(preg_match('/a/', $m) === 1);`, `f((binary == preg_match("/a/", $m) 1))`],
    [
      `f(function () use (&$a) { global $b; }, fn ($x) => $x);`,
      `f((function outer:$a,$b <$a>), (function $x <(return implicit $x)>))`,
    ],
    [
      `enum E: string { case A = 'a'; }`,
      `(declaration exported E (class (declaration constant exported A "a")))`,
    ],
    [
      `class K { private const M = 1; public $p = 2; function __construct(private readonly $m = 3) {} }`,
      `(declaration exported K (class (declaration constant M 1) (declaration exported p 2) (declaration constant m) (declaration exported constructor (function $m 3 <(assignment self.m $m)>))))`,
    ],
  ])("%s", (text, expected) => {
    expect(outlineOf(`<?php ${text}`)).toBe(expected);
    expect(outlineOf(`\uFEFF<?php\r\n${text.replaceAll("\n", "\r\n")}`)).toBe(expected);
    expect(outlineOf(text)).toBe(expected);
  });

  test("a fragment's offsets are its own", () => {
    const { body, comments, errors } = read("f(); // é\n$a = ;");
    expect(body.statements[0]).toMatchObject({ start: 0, end: 4 });
    expect(comments).toEqual([{ start: 5, end: 9 }]);
    expect(errors[0]?.start).toBeGreaterThanOrEqual(10);
  });

  test("the HTML around the code is not code", () => {
    expect(outlineOf("<p>f(</p><?php g(); ?><p><?= $a ?></p>")).toBe("g(); $a");
  });
});

describe("spelling", () => {
  test.each([
    [
      `create(\n\ttemperature: 1,\n\tthinking: ['type' => 'enabled', 'budget_tokens' => 9], // why\n);`,
      `create(\n\tthinking: ['type' => 'adaptive', 'display' => 'summarized'], // why\n\toutputConfig: ['effort' => 'high'],\n);`,
    ],
    [
      `post(array("thinking" => array("type" => "enabled", "budget_tokens" => 9)));`,
      `post(array("thinking" => array("type" => "adaptive", "display" => "summarized"), "outputConfig" => ["effort" => "high"]));`,
    ],
  ])("%s", (text, expected) => {
    expect(edited(text, (find) => migration(find, "outputConfig"))).toBe(expected);
  });

  test("statements, under an if with no braces", () => {
    const result = edited("if ($deep)\n    $p['thinking'] = $t;", (find) => {
      const holder = index(find("name", "$p"), "output_config");
      const code = [{ kind: "assignment", target: holder, value: record("effort", value("low")) }];
      return [{ kind: "insert", side: "after", statement: find("assignment"), code } as Edit];
    });
    expect(result).toBe(
      "if ($deep) {\n    $p['thinking'] = $t;\n" +
        "    $p['output_config'] = ['effort' => 'low'];\n}",
    );
  });

  test("a named argument goes after an unpacked array", () => {
    const members = [entry("a", value("b"))];
    expect(edited("f(...$p);", (find) => [{ kind: "add", record: find("record"), members }])).toBe(
      "f(...$p, a: 'b');",
    );
  });
});

describe("the SDK's classes", () => {
  const typed = PHP_DIALECTS[0].typed!;
  const settingIn = (text: string) => {
    const [statement] = read(text).body.statements;
    return statement?.kind === "evaluation" ? typed.read(statement.value) : undefined;
  };
  const migrated = (text: string) =>
    edited(text, (find, module) => {
      const setting = typed.read(find("assignment").value)!;
      const old = find("import", "ThinkingConfigEnabled") ?? find("import", "A\\ThinkingConfigE");
      const code = typed.adaptive(setting, "summarized", module);
      return [
        { kind: "replace", node: setting.node, code },
        ...(old ? [{ kind: "remove", node: old } as const] : []),
      ];
    });

  test.each([
    [
      "use A\\Model;\nuse A\\ThinkingConfigEnabled;\n\n$t = ThinkingConfigEnabled::with(budgetTokens: 9);",
      "use A\\Model;\nuse A\\ThinkingConfigAdaptive;\n\n$t = ThinkingConfigAdaptive::with(display: 'summarized');",
    ],
    [
      "use A\\{Model, ThinkingConfigEnabled};\n$t = ThinkingConfigEnabled::with(9, Display::OMITTED);",
      "use A\\{Model, ThinkingConfigAdaptive};\n$t = ThinkingConfigAdaptive::with(display: 'omitted');",
    ],
    [
      "$t = (new \\A\\BetaThinkingConfigEnabled)->withBudgetTokens(9);",
      "$t = \\A\\BetaThinkingConfigAdaptive::with(display: 'summarized');",
    ],
  ])("%s", (text, expected) => {
    expect(migrated(text)).toBe(expected);
  });

  test.each([
    "ThinkingConfigEnabled::with(9, display: $shown);",
    "ThinkingConfigEnabled::with(...$options);",
    "ThinkingConfigEnabled::with(9)->withBlockBinding(1);",
    "new ThinkingConfigEnabled();",
  ])("%s holds more than a replacement would", (text) => {
    expect(settingIn(text)).toMatchObject({ type: "enabled", hasOtherKeys: true });
  });

  test("other classes and methods are not settings", () => {
    expect(settingIn("ThinkingConfigDisabled::with();")?.type).toBe("disabled");
    expect(settingIn("ThinkingConfigEnabled::converter();")).toBeUndefined();
    expect(settingIn("Settings::with(budgetTokens: 9);")).toBeUndefined();
  });
});
