import { expect, test } from "vitest";
import { migrateText } from "../../src/index.js";
import { project } from "../support/sandbox.js";
import { indented, MODEL } from "./behaviour.js";

const PROGRAMS = {
  js: (code: string) => `import Anthropic from "@anthropic-ai/sdk";
export async function ask(other) {
  const reply = await new Anthropic().messages.create({ model: "${MODEL}", max_tokens: 4000, messages: [] });
${indented(code, "  ")}
}
`,
  py: (code: string) => `import anthropic
def ask(other):
    reply = anthropic.Anthropic().messages.create(model="${MODEL}", max_tokens=4000, messages=[])
${indented(code, "    ")}
`,
};

async function outcomeOf(language: string, code: string) {
  const text = PROGRAMS[language](code);
  const { findings, after } = await migrateText(text, `ask.${language}`, { cwd: project() });
  return { rules: [...new Set(findings.map(({ rule }) => rule))], edited: after !== text };
}

test.for([
  ["js", "return reply.content.at(-1).text;"],
  ["js", 'return reply.content.filter((block) => block.type === "text")[0].text;'],
  ["js", "const texts = reply.content.filter(other);\nreturn texts[0].text;"],
  ["js", "return reply.content[1]?.text ?? reply.content[0].text;"],
  [
    "js",
    'return reply.content[0].type === "thinking" ? reply.content[1].text : reply.content[0].text;',
  ],
  [
    "js",
    'const at = reply.content[0].type === "thinking" ? 1 : 0;\nreturn reply.content[at].text;',
  ],
  ["js", 'if (reply.content[0].type === "thinking") console.log(reply.content[0].thinking);'],
  ["js", "console.log(reply.content[0]);"],
  ["js", "return reply.content[reply.content.length - 1].text;"],
  ["js", 'return reply.content.some((block) => block.type === "tool_use");'],
  ["js", 'return reply.content.map((block) => block.text ?? "").filter(Boolean)[0];'],
  ["py", 'return any(block.type == "thinking" for block in reply.content)'],
  ["js", "return other.content[0].text;"],
  ["py", "return reply.content[-1].text"],
  ["py", "*_, answer = reply.content\nreturn answer.text"],
  ["py", "return reply.content[1].text if len(reply.content) > 1 else reply.content[0].text"],
  [
    "py",
    "try:\n    return reply.content[1].text\nexcept IndexError:\n    return reply.content[0].text",
  ],
  [
    "py",
    'for block in reply.content:\n    if block.type == "text":\n        return block.text\nreturn reply.content[0].text',
  ],
  [
    "py",
    "if len(reply.content) == 1:\n    return reply.content[0].text\nreturn [b for b in reply.content if b.type == 'text']",
  ],
])("code that takes either order raises nothing: %s: %s", async ([language, code]) => {
  expect(await outcomeOf(language, code)).toEqual({ rules: [], edited: false });
});

test.for([
  ["js", "const [first] = reply.content;\nreturn [first.thinking, first.signature];"],
  ["js", "return reply.content[0].input;"],
  ["js", "return reply.content[2].text;"],
  ["js", 'reply.content[0].text = "";'],
  ["js", "const [thought, ...rest] = reply.content;\nreturn [thought.thinking, rest];"],
  [
    "js",
    'const block = reply.content[0];\nreturn block.type === "tool_use" ? block.input : block.text;',
  ],
  ["js", "if (reply.content.length < 2) throw new Error();\nreturn reply.content[1].text;"],
  [
    "js",
    "const textOf = (result) => result.content[0].text;\nreturn textOf(reply) + textOf(other);",
  ],
  ["js", "return (other ?? reply).content[0].text;"],
  ["js", "return reply.content.at(-2).thinking;"],
  ["js", "return reply.content[reply.content.length - 2].thinking;"],
  ["js", 'const [text] = reply.content.map((block) => block.text ?? "");\nreturn text;'],
  [
    "js",
    "let text;\nfor (const block of reply.content) {\n  text = block.text;\n  break;\n}\nreturn text;",
  ],
  ["js", 'return reply.content.every((block) => block.type === "text");'],
  ["js", 'if (reply.content.some((block) => block.type !== "text")) throw new Error();'],
  ["js", "for (let at = 1; at < reply.content.length; at++) other(reply.content[at].text);"],
  ["py", 'assert all(block.type == "text" for block in reply.content)'],
  ["py", "for at in range(1, len(reply.content)):\n    print(reply.content[at].text)"],
  ["py", "thought, answer, call = reply.content\nreturn answer.text"],
])("a read with no certain fix is only reported: %s: %s", async ([language, code]) => {
  expect(await outcomeOf(language, code)).toEqual({ rules: ["positional-content"], edited: false });
});
