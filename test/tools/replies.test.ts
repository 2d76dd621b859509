/** Fixed reads of a reply, run by each language's own tools against stand-ins for its SDK. */

import { expect, test } from "vitest";
import { tryReads, fixed, indented, MODEL, REPLIES } from "../replies/behaviour.js";
import { project, run, succeed } from "../support/sandbox.js";
import { buildCsharp } from "./dotnet.js";

const each = (reads: string[], write: (code: string, name: string) => string, between = "\n") =>
  reads.map((code, at) => write(code, `read${at}`)).join(between);
const SHAPES = JSON.stringify(REPLIES);
const inBraces = REPLIES.map((types) => `{${JSON.stringify(types).slice(1, -1)}}`).join(", ");

test("Python", async () => {
  const typed = [
    'return reply.content[0].text if reply.content[0].type == "text" else "none"',
    'if reply.content[0].type != "text":\n    return reply.content[0].type\nreturn reply.content[0].text',
    "block = reply.content[0]\nreturn block.text if isinstance(block, TextBlock) else block.type",
    'if reply.content and hasattr(reply.content[0], "text"):\n    return reply.content[0].text\nreturn "none"',
    'return getattr(reply.content[0], "text", "none")',
    "return cast(TextBlock, reply.content[1]).text",
    "return reply.content[0].text  # type: ignore[union-attr]",
    'data = json.loads(reply.to_json())\nreturn data["content"][0].get("text", "none")',
  ];
  const untyped = [
    "return reply.content[1].text.strip()",
    'return f"{reply.content[0].text}"',
    'return f"{reply.content[0].text}" if client else ""',
    "return reply.content[1].text if client else reply.content[0].text",
    'try:\n    return reply.content[0].text\nexcept AttributeError:\n    return "none"',
    'return reply.model_dump()["content"][0]["text"]',
  ];
  const moduleOf = (reads: string[]) => `import json
from typing import cast

from anthropic import Anthropic
from anthropic.types import TextBlock

client = Anthropic(api_key="unused")
${each(
  reads,
  (code, name) => `

def ${name}() -> object:
    reply = client.messages.create(model="${MODEL}", max_tokens=4000, messages=[])
${indented(code, "    ")}`,
)}
`;
  const driver = `import reads
from anthropic.types import Message

for read in [value for name, value in vars(reads).items() if name.startswith("read")]:
    for types in ${SHAPES}:
        blocks = [{"type": type, **({"text": "ok"} if type == "text" else {})} for type in types]
        reads.client.messages.create = lambda **_: Message.construct(content=blocks)
        try:
            print(read(), end="|")
        except (AttributeError, LookupError):
            print("fails", end="|")
    print()
`;
  const execute = (text: string) =>
    succeed(project({ "reads.py": text, "main.py": driver }), ["python3", "main.py"]);
  const loose = await tryReads("reads.py", untyped, moduleOf(untyped), execute);
  const { after, faults } = await tryReads("reads.py", typed, moduleOf(typed), execute);
  expect([...loose.faults, ...faults]).toEqual([]);
  const dir = project({ "before.py": moduleOf(typed), "after.py": after });
  expect(run(dir, ["mypy", "--strict", "before.py", "after.py"]).stdout).toMatch(/^Success/);
});

test("Python: stand-ins with no type, mocks, and an SDK from before thinking", async () => {
  const text = `from anthropic import Anthropic

client = Anthropic(api_key="unused")
${each(
  ["0", "1"],
  (index, name) => `

def ${name}():
    reply = client.messages.create(model="${MODEL}", max_tokens=4000, messages=[])
    return reply.content[${index}].text`,
)}
`;
  const main = `from types import SimpleNamespace
from unittest.mock import MagicMock
from anthropic.types import Message
import reads

real = Message.construct(content=[{"type": "thinking"}, {"type": "text", "text": "ok"}]).content
for read, content in [
    (reads.read0, [SimpleNamespace(text="ok")]),
    (reads.read0, [MagicMock(text="ok")]),
    (reads.read1, [MagicMock(thinking="hm"), MagicMock(text="ok")]),
    (reads.read0, real),
]:
    reads.client.messages.create = lambda **_: SimpleNamespace(content=content)
    print(read(), end="|")
`;
  const dir = project({ "reads.py": await fixed("reads.py", text, 2), "main.py": main });
  expect(succeed(dir, [process.env.OLDEST_PYTHON!, "main.py"])).toBe("ok|ok|ok|ok|");
});

test("Go", async () => {
  const reads = [
    "return reply.Content[0].Text",
    'if len(reply.Content) > 0 && reply.Content[0].Type == "text" {\n\treturn reply.Content[0].Text\n}\nreturn "none"',
    'if block := reply.Content[0]; block.Type == "text" {\n\treturn block.Text\n}\nreturn "none"',
  ];
  const text = `package main

import "github.com/anthropics/anthropic-sdk-go"
${each(
  reads,
  (code, name) => `
func ${name}(client anthropic.Client) string {
	reply := client.Messages.New(nil, anthropic.MessageNewParams{Model: "${MODEL}", MaxTokens: 4000})
${indented(code, "\t")}
}`,
)}
`;
  const others = {
    "go.mod": `module app\ngo 1.18\nrequire github.com/anthropics/anthropic-sdk-go v1.0.0\nreplace github.com/anthropics/anthropic-sdk-go => ./sdk\n`,
    "sdk/go.mod": "module github.com/anthropics/anthropic-sdk-go\ngo 1.18\n",
    "sdk/sdk.go": `package anthropic
type Block struct{ Type, Text string }
type Message struct{ Content []Block }
type MessageNewParams struct { Model string; MaxTokens int }
type Client struct{ Messages Message }
func (reply Message) New(any, MessageNewParams) *Message { return &reply }
`,
    "main.go": `package main
import ("fmt"; "github.com/anthropics/anthropic-sdk-go")
func main() {
  for _, read := range []func(anthropic.Client) string{${each(reads, (_, name) => name, ", ")}} {
    for _, types := range [][]string{${inBraces}} {
      var client anthropic.Client
      for _, kind := range types {
        block := anthropic.Block{Type: kind, Text: map[string]string{"text": "ok"}[kind]}
        client.Messages.Content = append(client.Messages.Content, block)
      }
      fmt.Print(read(client), "|")
    }
    fmt.Println()
  }
}
`,
  };
  const { faults } = await tryReads("reads.go", reads, text, (program) => {
    const dir = project({ ...others, "reads.go": program });
    expect(succeed(dir, ["gofmt", "-l", "reads.go"])).toBe("");
    return succeed(dir, ["go", "run", "."], { env: { GOPROXY: "off" } });
  });
  expect(faults).toEqual([]);
});

test("Java", async () => {
  const reads = [
    "return reply.content().get(0).text().get().text();",
    'return reply.content().get(0).text().map(block -> block.text()).orElse("none");',
    'var block = reply.content().get(0);\nreturn block.isText() ? block.asText().text() : "none";',
  ];
  const text = `class Reads {
${each(
  reads,
  (code, name) => `  static String ${name}(AnthropicClient client) {
    var reply = client.messages().create(MessageCreateParams.builder().model("${MODEL}").maxTokens(4000).build());
${indented(code, "    ")}
  }`,
)}
}
`;
  const main = `import java.util.*;
import java.util.function.Function;
class Main {
  public static void main(String[] args) {
    for (var read : List.<Function<AnthropicClient, String>>of(${each(reads, (_, name) => `Reads::${name}`, ", ")})) {
      for (var types : new String[][] {${inBraces}}) {
        var client = new AnthropicClient(Arrays.stream(types).map(ContentBlock::new).toList());
        try { System.out.print(read.apply(client) + "|"); } catch (NoSuchElementException error) { System.out.print("fails|"); }
      }
      System.out.println();
    }
  }
}
record TextBlock(String text) {}
record ContentBlock(String type) {
  boolean isText() { return type.equals("text"); }
  Optional<TextBlock> text() { return Optional.of(new TextBlock("ok")).filter(any -> isText()); }
  TextBlock asText() { return text().get(); }
}
record AnthropicClient(List<ContentBlock> content) {
  AnthropicClient messages() { return this; }
  AnthropicClient create(MessageCreateParams params) { return this; }
}
class MessageCreateParams {
  static MessageCreateParams builder() { return new MessageCreateParams(); }
  MessageCreateParams model(String id) { return this; }
  MessageCreateParams maxTokens(long limit) { return this; }
  MessageCreateParams build() { return this; }
}
`;
  const { faults } = await tryReads("Reads.java", reads, text, (program) =>
    succeed(project({ "Main.java": main + program }), ["java", "Main.java"]),
  );
  expect(faults).toEqual([]);
});

test("C#", async () => {
  const reads = [
    'return reply.Content[0].TryPickText(out var block) ? block.Text : "none";',
    'return reply.Content[0].Value is TextBlock block ? block.Text : "none";',
    "return (reply.Content[0].Value as TextBlock)?.Text;",
  ];
  const text = `using Anthropic;

class Reads
{
${each(
  reads,
  (code, name) => `    public static string ${name}(AnthropicClient client)
    {
        var reply = client.Messages.Create(new MessageCreateParams { Model = "${MODEL}", MaxTokens = 4000 });
${indented(code, "        ")}
    }`,
)}
}
`;
  const main = `using Anthropic;
foreach (var read in new System.Func<AnthropicClient, string>[] { ${each(reads, (_, name) => `Reads.${name}`, ", ")} }) {
  foreach (var types in (string[][])${SHAPES}) {
    var blocks = System.Array.ConvertAll(types, type => new ContentBlock(type == "text" ? new TextBlock("ok") : type));
    System.Console.Write(read(new AnthropicClient(blocks)) + "|");
  }
  System.Console.WriteLine();
}
namespace Anthropic {
  record TextBlock(string Text);
  record ContentBlock(object Value) { public bool TryPickText(out TextBlock text) => (text = Value as TextBlock) != null; }
  class MessageCreateParams { public string Model; public long MaxTokens; }
  record AnthropicClient(System.Collections.Generic.IReadOnlyList<ContentBlock> Content) {
    public AnthropicClient Messages => this;
    public AnthropicClient Create(MessageCreateParams parameters) => this;
  }
}
`;
  const { faults } = await tryReads("Reads.cs", reads, text, (program) =>
    succeed(project(), ["dotnet", buildCsharp({ "Main.cs": main, "Reads.cs": program })]),
  );
  expect(faults).toEqual([]);
});

test("PHP", async () => {
  const reads = [
    "return $reply->content[0]->text;",
    "return $reply->content[0]->text ?? 'none';",
    "return $reply->content[0]->type === 'text' ? $reply->content[0]->text : 'none';",
    "$block = $reply->content[0];\nreturn $block->type === 'text' ? $block->text : $block->type;",
    "$data = $reply->toArray();\nreturn $data['content'][0]['text'] ?? 'none';",
  ];
  const text = `<?php
${each(
  reads,
  (code, name) => `function ${name}($client)
{
    $reply = $client->messages->create(model: '${MODEL}', maxTokens: 4000, messages: []);
${indented(code, "    ")}
}`,
)}
`;
  const main = `
class Messages {
  function __construct(public $content) {}
  function create(...$request) { return $this; }
  function toArray() { return json_decode(json_encode($this), true); }
}
set_error_handler(fn () => throw new Error());
foreach ([${each(reads, (_, name) => `'${name}'`, ", ")}] as $read) {
  foreach (${SHAPES} as $types) {
    $blocks = array_map(fn ($type) => (object) (['type' => $type] + ($type === 'text' ? ['text' => 'ok'] : [])), $types);
    try { echo $read((object) ['messages' => new Messages($blocks)]), '|'; } catch (Error) { echo 'fails|'; }
  }
  echo "\\n";
}
`;
  const { faults } = await tryReads("reads.php", reads, text, (program) =>
    succeed(project({ "main.php": program + main }), ["php", "main.php"]),
  );
  expect(faults).toEqual([]);
});

test("Ruby", async () => {
  const reads = [
    "reply.content.first.text",
    "reply.content[1]&.text",
    "block = reply.content.first\nblock.type == :text ? block.text : block.type",
    "reply.to_h.dig(:content, 0, :text)",
    "reply.to_h[:content][0][:text]",
  ];
  const text = `${each(
    reads,
    (code, name) => `def ${name}(client)
  reply = client.messages.create(model: "${MODEL}", max_tokens: 4000, messages: [])
${indented(code, "  ")}
end`,
  )}
`;
  const main = `
Text = Struct.new(:type, :text)
Other = Struct.new(:type)
Client = Struct.new(:content) do
  def messages = self
  def create(**) = self
  def to_h = { content: content.map(&:to_h) }
end
[${each(reads, (_, name) => `:${name}`, ", ")}].each do |read|
  ${SHAPES}.each do |types|
    blocks = types.map { |type| type == "text" ? Text.new(:text, "ok") : Other.new(type.to_sym) }
    print((send(read, Client.new(blocks)) rescue "fails"), "|")
  end
  puts
end
`;
  const { faults } = await tryReads("reads.rb", reads, text, (program) =>
    succeed(project({ "main.rb": program + main }), ["ruby", "main.rb"]),
  );
  expect(faults).toEqual([]);
});
