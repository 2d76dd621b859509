/** Projects in Go, PHP and Ruby must still load once they are wrapped, and when they gain a send. */

import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, project, readAll, succeed, writeFiles } from "../../support/sandbox.js";

const URL = "https://api.anthropic.com/v1/messages";
const GO_MOD = { "go.mod": "module example.com/desk\n\ngo 1.22\n" };

/** Each language's `post` prints the body in place of sending it. */
const goSender = (
  name: string,
  ask = "Ask",
  url = `"${URL}"`,
  keys = '"model": model',
) => `package ${name}

import (
	"encoding/json"
	"os"
)

func ${ask}(model string) {
	thinking := map[string]any{"type": "enabled", "budget_tokens": 4000}
	body, _ := json.Marshal(map[string]any{${keys}, "thinking": thinking})
	httpClient.Post(${url}, body)
}

var httpClient interface{ Post(string, []byte) } = printer{os.Stdout}
`;
const GO_PRINTER = `
type printer struct{ file *os.File }

func (p printer) Post(_ string, body []byte) { p.file.Write(append(body, '\\n')) }
`;
const goPackage = (name: string, ...rest: string[]) => goSender(name, ...rest) + GO_PRINTER;
const goMain = (...names: string[]) => `package main

import (
${names.map((name) => `\t"example.com/desk/${name}"\n`).join("")})

func main() {
${names.map((name) => `\t${name}.Ask("claude-opus-4-7")\n`).join("")}}
`;
const GO_SCRIPT = `${goPackage("main")}\nfunc main() { Ask("claude-opus-4-7") }\n`;

const PHP_BODY = `$body = ['model' => $model, 'thinking' => ['type' => 'enabled', 'budget_tokens' => 4000]];`;
const phpClass = (namespace: string) => `<?php

declare(strict_types=1);

namespace ${namespace};

class Claude
{
    public static function ask($http, string $model): void
    {
        ${PHP_BODY}
        $http->post('${URL}', ['json' => $body]);
    }
}
`;
const PHP_HTTP = `$http = eval('return new class { function post($url, $options) { echo json_encode($options["json"]), "\\n"; } };');`;
const phpMain = (loading: string) => `<?php
${loading}
${PHP_HTTP}
App\\Chat\\Claude::ask($http, 'claude-opus-4-7');
App\\Mail\\Claude::ask($http, 'claude-opus-4-7');
`;
const PHP_CLASSES = {
  "src/Chat/Claude.php": phpClass("App\\Chat"),
  "src/Mail/Claude.php": phpClass("App\\Mail"),
};
const PSR_4 = `spl_autoload_register(fn ($name) => require __DIR__ . '/src' . strtr(substr($name, 3), '\\\\', '/') . '.php');`;

const RUBY_ASK = `def self.ask(http, model)
  body = { model: model, thinking: { type: "enabled", budget_tokens: 4000 } }
  http.post("${URL}", body.to_json)
end`;
const RUBY_HTTP = `require "json"\nhttp = eval("Class.new { def post(_, body) = puts(body) }.new")\n`;

const PROJECTS = {
  "a Go package": [
    ["go", "run", "."],
    1,
    ["chat/adaptive_thinking.go"],
    { ...GO_MOD, "main.go": goMain("chat"), "chat/chat.go": goPackage("chat") },
  ],
  "two Go packages": [
    ["go", "run", "."],
    2,
    ["internal/adaptivethinking/adaptive_thinking.go"],
    {
      ...GO_MOD,
      "main.go": goMain("chat", "mail"),
      "chat/chat.go": goPackage("chat"),
      "mail/mail.go": goPackage("mail"),
    },
  ],
  "a Go package that has one of the adapter's names": [
    ["go", "run", "."],
    1,
    ["internal/adaptivethinking/adaptive_thinking.go"],
    {
      ...GO_MOD,
      "main.go": goMain("chat"),
      "chat/chat.go": goPackage("chat"),
      "chat/ids.go": "package chat\n\nconst claudeVersion = 4\n",
    },
  ],
  "a Go command that is run by its file's name": [
    ["go", "run", "main.go"],
    1,
    ["internal/adaptivethinking/adaptive_thinking.go"],
    { ...GO_MOD, "main.go": GO_SCRIPT },
  ],
  "a Go script": [["go", "run", "main.go"], 1, [], { "main.go": GO_SCRIPT }],
  "PHP classes that Composer maps": [
    ["php", "main.php"],
    2,
    ["src/Chat/AdaptiveThinking.php"],
    {
      ...PHP_CLASSES,
      "composer.json": '{"autoload": {"psr-4": {"App\\\\": "src/"}}}',
      "main.php": phpMain(PSR_4),
    },
  ],
  "PHP classes that are required": [
    ["php", "main.php"],
    2,
    ["src/Chat/AdaptiveThinking.php"],
    {
      ...PHP_CLASSES,
      "main.php": phpMain("require 'src/Mail/Claude.php';\nrequire 'src/Chat/Claude.php';"),
    },
  ],
  "a PHP script": [
    ["php", "main.php"],
    1,
    [],
    {
      "main.php": `<?php\n${PHP_HTTP}\n$model = $argv[1] ?? 'claude-opus-4-7';\n${PHP_BODY}\n$http->post('${URL}', ['json' => $body]);\n`,
    },
  ],
  "Ruby files that are required": [
    ["ruby", "main.rb"],
    2,
    ["lib/desk/adaptive_thinking.rb"],
    {
      "lib/desk/chat.rb": `module Desk\n  class Chat\n${RUBY_ASK}\n  end\nend\n`,
      "lib/mail.rb": `# frozen_string_literal: true\n\nmodule Mail\n${RUBY_ASK}\nend\n`,
      "main.rb": `${RUBY_HTTP}require_relative "lib/mail"\nMail.ask(http, ARGV.fetch(0, "claude-opus-4-7"))\nrequire_relative "lib/desk/chat"\nDesk::Chat.ask(http, ARGV.fetch(0, "claude-opus-4-7"))\n`,
    },
  ],
  "a Ruby script": [
    ["ruby", "main.rb"],
    1,
    [],
    {
      "main.rb": `#!/usr/bin/env ruby\n${RUBY_HTTP}${RUBY_ASK}\nask(http, ARGV.fetch(0, "claude-opus-4-7"))\n`,
    },
  ],
};

function migrated(dir: string, command: string[]) {
  expect(cli(dir, ["--write"]).code).toBe(0);
  expect(cli(dir, ["--check"]).code).toBe(0);
  expect(succeed(dir, ["gofmt", "-d", "."])).toBe("");
  const lines = succeed(dir, command).trim().split("\n");
  return lines.map((line) => JSON.parse(line).thinking.type);
}

test.each(Object.entries(PROJECTS))("%s", (_, [command, sends, added, files]) => {
  const dir = project(files);
  expect(migrated(dir, command)).toEqual(Array.from({ length: sends }, () => "adaptive"));
  expect(Object.keys(readAll(dir)).filter((name) => !(name in files))).toEqual(added);
});

test("a later send extends the adapter, unless that has been edited", () => {
  const [command, , [adapter], files] = PROJECTS["two Go packages"];
  const url = '"https://example.com/publishers/anthropic/models/"+model+":rawPredict"';
  const later = {
    "main.go": goMain("chat", "cloud", "mail"),
    "cloud/cloud.go": goPackage("cloud", "Ask", url, '"anthropic_version": "vertex-2023-10-16"'),
  };
  const dir = project(files);
  migrated(dir, command);
  const edited = project({ ...readAll(dir), ...later });

  writeFiles(dir, later);
  expect(migrated(dir, command)).toEqual(["adaptive", "adaptive", "adaptive"]);

  fs.appendFileSync(join(edited, adapter), "\nvar Changed = true\n");
  expect(cli(edited, ["--check"]).stdout).toMatch(/has\s+been\s+edited/);
});
