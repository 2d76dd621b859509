import { expect, test } from "vitest";
import { migrateText } from "../../src/index.js";
import { project } from "../support/sandbox.js";

const SENDS = {
  php: `<?php
$body = ['model' => 'claude-sonnet-5-6', 'max_tokens' => 2048, 'messages' => []];
$data = Http::post('https://api.anthropic.com/v1/messages', $body)->json();
`,
  rb: `require "anthropic"
client = Anthropic::Client.new
r = client.messages.create(model: "claude-sonnet-5-6", max_tokens: 2048, messages: [])
`,
  py: `import anthropic
from operator import itemgetter
r = anthropic.Anthropic().messages.create(model="claude-sonnet-5-6", max_tokens=2048, messages=[])
`,
  js: `import Anthropic from "@anthropic-ai/sdk";
import _, { head } from "lodash";
const r = await new Anthropic().messages.create({ model: "claude-sonnet-5-6", max_tokens: 2048, messages: [] });
`,
  cs: `using Anthropic;
using Anthropic.Models.Messages;
AnthropicClient client = new();
var r = await client.Messages.Create(new MessageCreateParams { Model = "claude-sonnet-5-6", MaxTokens = 2048, Messages = [] });
`,
  java: `import com.anthropic.client.AnthropicClient;
import com.anthropic.models.messages.*;
class A { void f(AnthropicClient client) {
Message r = client.messages().create(MessageCreateParams.builder().model("claude-sonnet-5-6").maxTokens(2048).build());
`,
};

async function rulesFor(language: string, code: string) {
  const options = { cwd: project(), assumeModel: "claude-sonnet-5-6" };
  const { findings } = await migrateText(`${SENDS[language]}${code}\n`, `a.${language}`, options);
  return [...new Set(findings.map(({ rule }) => rule))];
}

test.for([
  ["php", "echo reset($data['content'])['text'];"],
  ["php", "$b = current($data['content']); echo $b['text'];"],
  ["php", "echo array_slice($data['content'], 0, 1)[0]['text'];"],
  ["php", "$x = array_slice($data['content'], 1);"],
  ["php", "echo Arr::first($data['content'])['text'];"],
  ["php", "echo collect($data['content'])->first()['text'];"],
  ["php", "echo array_values($data['content'])[0]['text'];"],
  ["php", "[$a] = $data['content']; echo $a['text'];"],
  ["php", "[, $a] = $data['content']; echo $a['text'];"],
  ["php", "[['text' => $t]] = $data['content'];"],
  ["php", "['content' => [$a]] = $data; echo $a['text'];"],
  ["php", "['content' => $c] = $data; echo $c[0]['text'];"],
  ["php", "[1 => $a] = $data['content']; echo $a['text'];"],
  ["php", "echo Arr::get($data, 'content.0.text');"],
  ["rb", "a, b = r.content\nputs b.text"],
  ["rb", "a, *rest = r.content\nputs a.text"],
  ["rb", "a, = r.content\nputs a.text"],
  ["rb", "r.content => [{text:}]"],
  ["rb", "r => {content: [first, *]}\nputs first.text"],
  ["rb", "if r.content in [{type: :text, text:}, *]\n puts text\nend"],
  ["rb", "case r.content\nin [] then 1\nin [a] then a.text\nend"],
  ["rb", "puts r.content.values_at(0)"],
  ["rb", "puts r.content.first(1)"],
  ["rb", "puts r.content[0, 1]"],
  ["rb", "puts r.content[1..]"],
  ["rb", "puts r.to_h.dig(:content, 0, :text)"],
  ["rb", "r => {content:}\nputs content[0].text"],
  ["py", "print(itemgetter(0)(r.content).text)"],
  ["py", "g = itemgetter(0)\nprint(g(r.content).text)"],
  ["py", "print(r.content[:1])"],
  ["py", "match r.content:\n    case [TextBlock(text=t), *_]:\n        print(t)"],
  ["py", "match r.content:\n    case a, b:\n        print(b.text)"],
  ["py", "match r:\n    case Message(content=[a]):\n        print(a.text)"],
  ["py", 'match r.model_dump():\n    case {"content": [{"text": t}]}:\n        print(t)'],
  ["js", "log(head(r.content).text)"],
  ["js", "log(_.first(r.content)?.text)"],
  ["js", "log(_.nth(r.content, 1).text)"],
  ["js", 'log(_.get(r, "content[0].text"))'],
  ["js", "log(r.content.slice(0, 1))"],
  ["cs", "var t = r.Content.ElementAt(0).Text;"],
  ["cs", "var t = r.Content.Single().Text;"],
  ["cs", "if (r.Content is [{ Value: TextBlock t }, ..]) F(t);"],
  ["cs", "if (r.Content is [var a, ..]) F(a.Text);"],
  ["cs", 'var s = r switch { { Content: [_, var b] } => b.Text, _ => "" };'],
  ["cs", "var t = r.Content.ToList()[0].Text;"],
  ["java", "var t = r.content().stream().findFirst().get().asText();}}"],
])("takes a block by position: %s: %j", async ([language, code]) => {
  expect(await rulesFor(language, code)).toEqual(["positional-content"]);
});

test.for([
  ["php", "echo Arr::first($data['content'], fn($b) => $b['type'] === 'text')['text'];"],
  [
    "php",
    "$t = array_filter($data['content'], fn($b) => $b['type'] === 'text'); echo reset($t)['text'];",
  ],
  ["php", "echo end($data['content'])['text'];"],
  ["php", "echo collect($data['content'])->where('type','text')->first()['text'];"],
  ["rb", "r.content => [*, {type: :text, text:}, *]"],
  ["rb", "*, a = r.content\nputs a.text"],
  [
    "rb",
    "case r.content\nin [{type: :thinking}, {type: :text, text:}] then text\nin [{type: :text, text:}] then text\nend",
  ],
  ["py", "match r.content:\n    case [*_, TextBlock(text=t)]:\n        print(t)"],
  ["py", "match r.content:\n    case []:\n        print(1)"],
  [
    "py",
    "match r.content:\n    case [ThinkingBlock(), TextBlock(text=t)]:\n        print(t)\n    case [TextBlock(text=t)]:\n        print(t)",
  ],
  ["js", "log(_.last(r.content).text)"],
  ["js", "log(r.content.slice(0))"],
  ["js", 'const c = r.content.slice(0); log(c.find(b => b.type === "text").text)'],
  ["cs", "if (r.Content is [.., { Value: TextBlock t }]) F(t);"],
  ["cs", "if (r.Content is []) F();"],
  ["java", "var t = r.content().stream().filter(b -> b.isText()).findFirst().get().asText();}}"],
])("takes either order: %s: %j", async ([language, code]) => {
  expect(await rulesFor(language, code)).toEqual([]);
});
