import { expect, test } from "vitest";
import { migrateText } from "../../src/index.js";
import { project } from "../support/sandbox.js";

async function outcomeOf(file: string, text: string) {
  const { findings, after } = await migrateText(text, file, { cwd: project() });
  if (after !== text) return "edited";
  return findings.some(({ rule }) => rule === "sampling-unsupported") ? "reported" : "silent";
}

const URL = "https://api.anthropic.com/v1/messages";
const BODY = String.raw`"{\"model\": \"$m\", \"max_tokens\": 2048, \"temperature\": 0.5, \"messages\": []}"`;
const CURL = `curl ${URL} -d ${BODY}`;
const [NEW, OLD] = ["claude-opus-4-7", "claude-opus-4-6"];

test.for([
  ["reported", `f() { local p=$1; shift; local m=\${1:-x}; ${CURL}; }\nf "a b" ${NEW}`],
  ["reported", `f() { m=$1; ${CURL}; }\nf ${NEW}\nf ${OLD}`],
  ["silent", `f() { while x; do shift; done; m=$1; ${CURL}; }\nf ${NEW}`],
  ["edited", `m=${NEW}\nf() { curl ${URL} -d "$1"; }\nf ${BODY}`],
  ["reported", `m=${NEW}\nf() { curl ${URL} -d "$1"; other "$@"; }\nf ${BODY}`],
  ["edited", `A=(${OLD} ${NEW})\nm=\${A[1]}\n${CURL}`],
  ["reported", `A=(${OLD})\nA+=(${NEW})\nfor m in "\${A[@]}"; do ${CURL}; done`],
  ["reported", `A=(${NEW})\ng() { A[0]=${OLD}; }\nif x; then g; fi\nm=\${A[0]}\n${CURL}`],
  ["reported", `A=(${NEW})\ndeclare -n r=A\nr[0]=$1\nm=\${A[0]}\n${CURL}`],
  ["silent", `A=(${NEW})\nread -r "A[0]"\nm=\${A[0]}\n${CURL}`],
  ["reported", `declare -A A\nA[x]=${NEW}\nm=\${A[$1]}\n${CURL}`],
  ["silent", `declare -A A=([a]=${NEW} [b]=${OLD})\nm=\${A[b]}\n${CURL}`],
  ["edited", `m=${NEW}\nc=(curl -sS ${URL})\nc+=(-d ${BODY})\n"\${c[@]}"`],
])("a shell's arguments and arrays: %s: %j", async ([outcome, text]) => {
  expect(await outcomeOf("a.sh", `${text}\n`)).toBe(outcome);
});

test.for([
  [
    "a.py",
    'import anthropic\nclass A:\n    MODEL = "claude-opus-4-6"\n    def f(self):\n        anthropic.Anthropic().messages.create(model=type(self).MODEL, max_tokens=2048, temperature=0.5, messages=[])\nclass B(A):\n    MODEL = "claude-opus-5-5"\n',
  ],
  [
    "a.py",
    'import anthropic\nclass A:\n    MODEL = "claude-opus-4-6"\n    def f(self):\n        anthropic.Anthropic().messages.create(model=self.__class__.MODEL, max_tokens=2048, temperature=0.5, messages=[])\nclass B(A):\n    MODEL = "claude-opus-5-5"\n',
  ],
  [
    "a.ts",
    'import Anthropic from "@anthropic-ai/sdk";\nclass A { static MODEL = "claude-opus-4-6"; f() { new Anthropic().messages.create({model: (this.constructor as typeof A).MODEL, max_tokens: 2048, temperature: 0.5, messages: []}); } }\nclass B extends A { static MODEL = "claude-opus-5-5"; }\n',
  ],
  [
    "a.rb",
    'require "anthropic"\nclass A\n  MODEL = "claude-opus-4-6"\n  def f = Anthropic::Client.new.messages.create(model: self.class::MODEL, max_tokens: 2048, temperature: 0.5, messages: [])\nend\nclass B < A\n  MODEL = "claude-opus-5-5"\nend\n',
  ],
  [
    "a.php",
    "<?php\nclass A { const MODEL = 'claude-opus-4-6'; function f() { Http::post('https://api.anthropic.com/v1/messages', ['model' => static::MODEL, 'max_tokens' => 2048, 'temperature' => 0.5, 'messages' => []]); } }\nclass B extends A { const MODEL = 'claude-opus-5-5'; }\n",
  ],
])("a subclass may override a constant of the object's own class: %s %#", async ([file, text]) => {
  expect(await outcomeOf(file, text)).toBe("reported");
});
