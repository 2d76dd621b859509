import { expect, test } from "vitest";
import { migrateText } from "../../src/index.js";
import { project } from "../support/sandbox.js";

async function rulesFor(file: string, text: string) {
  const { findings } = await migrateText(text, file, { cwd: project() });
  return findings.map(({ rule }) => rule);
}

test.for([
  [
    "a.php",
    '<?php\n$j = <<<JSON\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": {$n}}, "messages": []}\nJSON;\n',
  ],
  [
    "a.php",
    '<?php\n$j = sprintf(<<<\'JSON\'\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": %d}, "messages": []}\nJSON, $n);\n',
  ],
  [
    "a.php",
    '<?php\n$j = "{\\"model\\": \\"claude-sonnet-5-5\\", \\"thinking\\": {\\"type\\": \\"enabled\\", \\"budget_tokens\\": $n}, \\"messages\\": []}";\n',
  ],
  [
    "a.php",
    '<?php\n$j = \'{"model":"\' . $m . \'","thinking":{"type":"enabled","budget_tokens":\' . $n . \'}}\';\n',
  ],
  [
    "a.rb",
    'def f(n)\n  post(<<~JSON, x)\n    {"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": #{n}}, "messages": []}\n  JSON\nend\n',
  ],
  [
    "a.rb",
    'j = <<~JSON\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": 5000}, "messages": []}\nJSON\n\n',
  ],
  [
    "a.rb",
    'j = %Q({"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": #{n}}, "messages": []})\n',
  ],
  [
    "a.py",
    'j = f\'\'\'\n{{"model": "claude-sonnet-5-5", "thinking": {{"type": "enabled", "budget_tokens": {n}}}, "messages": []}}\'\'\'\n',
  ],
  [
    "a.py",
    'j = b\'{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": %d}, "messages": []}\' % n\n',
  ],
  [
    "a.py",
    'j = (\'{\'\n f\'"model": "{m}",\'\n \'"thinking": {"type": "enabled",\'\n f\'"budget_tokens": {n}\' \'}}\')\n',
  ],
  ["a.ts", 'const j = `{${head}, "thinking": {"type": "${t}", "budget_tokens": ${n}}}`;\n'],
  [
    "a.js",
    'const j = String.raw`{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": ${n}}, "messages": []}`;\n',
  ],
  [
    "a.go",
    'package a\nvar j = fmt.Sprintf(`{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": %[1]d}, "messages": []}`, n)\n',
  ],
  [
    "a.go",
    'package a\nvar j = `{"model":"` + m + `","thinking":{"budget_tokens":` + n + `,"type":"enabled"}}`\n',
  ],
  [
    "a.java",
    'class A { String j = """\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": %d}, "messages": []}\n""".formatted(n); }\n',
  ],
  [
    "a.java",
    'class A { void f() { sb.append("\\"thinking\\":{");\nsb.append("\\"type\\":\\"enabled\\",");\nsb.append("\\"budget_tokens\\":").append(n); } }\n',
  ],
  [
    "a.cs",
    'var j = $$"""\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": {{n}} }, "messages": []}\n""";\n',
  ],
  [
    "a.cs",
    'var j = $@"{{""model"": ""claude-sonnet-5-5"", ""thinking"": {{""type"": ""enabled"", ""budget_tokens"": {n}}}, ""messages"": []}}";\n',
  ],
  [
    "a.cs",
    'var j = $"{{\\"model\\": \\"claude-sonnet-5-5\\", \\"thinking\\": {{\\"type\\": \\"enabled\\", \\"budget_tokens\\": {n}}}, \\"messages\\": []}}";\n',
  ],
  [
    "a.cs",
    'var j = "{\\"model\\": \\"claude-sonnet-5-5\\", \\"thinking\\": {\\"type\\": \\"enabled\\", \\"budget_tokens\\": 5000}, \\"messages\\": []}"u8;\n',
  ],
  [
    "a.sh",
    'printf \'{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": %d}, "messages": []}\' 5\n',
  ],
  [
    "a.sh",
    'b=\'{"model":"x"\'\nb+=\',"thinking":{"type":"enabled",\'\nb+="\\"budget_tokens\\":$n}}"\n',
  ],
  [
    "a.json.j2",
    '{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": {{ n }}}, "messages": []}\n',
  ],
])("a budget in JSON text is reported: %s: %j", async ([file, text]) => {
  expect(await rulesFor(file, text)).toEqual(["not-analysed"]);
});

test.for([
  [
    "a.py",
    'def f():\n    """{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}"""\n    raise E(\'Use {"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}\')\nP = """Example:\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}\n"""\n',
  ],
  [
    "a.rb",
    '# {"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}\nH = <<~TXT\n  Send this:\n  {"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}\nTXT\n\n',
  ],
  [
    "a.php",
    '<?php\n$h = <<<TXT\nSend this:\n{"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}\nTXT;\n',
  ],
  [
    "a.js",
    'const h = `${name} takes {"model": "claude-sonnet-5-5", "thinking": {"type": "enabled", "budget_tokens": HOLE}, "messages": []}`; const k = "`{\\"model\\": \\"claude-sonnet-5-5\\", \\"thinking\\": {\\"type\\": \\"enabled\\", \\"budget_tokens\\": HOLE}, \\"messages\\": []}`";\n',
  ],
])("prose that quotes one raises nothing: %s", async ([file, text]) => {
  expect(await rulesFor(file, text)).toEqual([]);
});
