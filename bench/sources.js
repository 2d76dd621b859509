// The generated code. Each request has its own budget, and every one can be migrated.

const MODEL = "claude-opus-4-7";

/** `request(index, budget)` gives one site. */
function file(name, request, { head = "", between = "\n", tail = "" } = {}) {
  const text = (sites) => {
    const requests = Array.from({ length: sites }, (_, index) => request(index, 2000 + index));
    return head + requests.join(between) + tail;
  };
  return { name, text };
}

const scriptRequest = (parameters) => (index, budget) => `\
export function ask${index}(${parameters}) {
  return client.messages.create({
    model,
    max_tokens: 16000,
    thinking: { type: "enabled", budget_tokens: ${budget} },
    messages: [{ role: "user", content: prompt }],
  });
}
`;
const SCRIPT_HEAD = `import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();
const model = "${MODEL}";

`;

const pythonRequest = (index, budget) => `\
def ask_${index}(prompt):
    return client.messages.create(
        model=MODEL,
        max_tokens=16000,
        thinking={"type": "enabled", "budget_tokens": ${budget}},
        messages=[{"role": "user", "content": prompt}],
    )
`;
const PYTHON_HEAD = `import anthropic\n\nclient = anthropic.Anthropic()\nMODEL = "${MODEL}"\n\n`;

const body = (_, budget) =>
  `{"model": "${MODEL}", "max_tokens": 16000, "thinking": {"type": "enabled", "budget_tokens": ${budget}}}`;

const cell = (code) =>
  JSON.stringify({ cell_type: "code", metadata: {}, outputs: [], source: code.split(/^/m) });

const goRequest = (index, budget) => `\
func Ask${index}() anthropic.MessageNewParams {
	return anthropic.MessageNewParams{
		Model:     "${MODEL}",
		MaxTokens: 16000,
		Thinking:  anthropic.ThinkingConfigParamOfEnabled(${budget}),
	}
}
`;

const javaRequest = (index, budget) => `\
    MessageCreateParams ask${index}() {
        return MessageCreateParams.builder()
            .model("${MODEL}")
            .maxTokens(16000)
            .enabledThinking(${budget})
            .build();
    }
`;

const csharpRequest = (_, budget) => `\
await client.Messages.Create(new MessageCreateParams
{
    Model = "${MODEL}",
    MaxTokens = 16000,
    Thinking = new ThinkingConfigEnabled(${budget}),
});
`;

const phpRequest = (_, budget) => `\
$client->messages->create(
    model: '${MODEL}',
    maxTokens: 16000,
    thinking: ['type' => 'enabled', 'budget_tokens' => ${budget}],
);
`;

const rubyRequest = (_, budget) => `\
client.messages.create(
  model: "${MODEL}",
  max_tokens: 16000,
  thinking: {type: :enabled, budget_tokens: ${budget}}
)
`;

const yamlRequest = (_, budget) => `\
- model: ${MODEL}
  max_tokens: 16000
  thinking:
    type: enabled
    budget_tokens: ${budget}
`;

export const LANGUAGES = {
  TypeScript: file("ask.ts", scriptRequest("prompt: string"), { head: SCRIPT_HEAD }),
  JavaScript: file("ask.mjs", scriptRequest("prompt"), { head: SCRIPT_HEAD }),
  Python: file("ask.py", pythonRequest, { head: PYTHON_HEAD }),
  Notebook: file("ask.ipynb", (...site) => cell(pythonRequest(...site)), {
    head: `{"cells": [\n${cell(PYTHON_HEAD)},\n`,
    between: ",\n",
    tail: '\n], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}\n',
  }),
  Go: file("ask.go", goRequest, {
    head: 'package ask\n\nimport "github.com/anthropics/anthropic-sdk-go"\n\n',
  }),
  Java: file("Ask.java", javaRequest, {
    head: "import com.anthropic.models.messages.MessageCreateParams;\n\nclass Ask {\n",
    tail: "}\n",
  }),
  "C#": file("Ask.cs", csharpRequest, { head: "using Anthropic.Models.Messages;\n\n" }),
  PHP: file("ask.php", phpRequest, { head: "<?php\n\n" }),
  Ruby: file("ask.rb", rubyRequest),
  JSON: file("ask.json", body, { head: "[\n", between: ",\n", tail: "\n]\n" }),
  YAML: file("ask.yaml", yamlRequest),
  Shell: file("ask.sh", (...site) => `curl "$API/v1/messages" -d '${body(...site)}'\n`),
  Markdown: file("ask.md", (...site) => `\`\`\`json\n${body(...site)}\n\`\`\`\n`),
};

/** The model is a parameter, so each request gets a branch. */
export const OPEN_MODEL = file("ask.ts", scriptRequest("prompt: string, model: string"), {
  head: SCRIPT_HEAD,
});

const openRequest = (index, budget) => `\
export function ask${index}(model: string, options: Anthropic.MessageCreateParamsNonStreaming) {
  return client.messages.create({
    thinking: { type: "enabled", budget_tokens: ${budget} },
    ...options,
    model,
  });
}
`;

/** Callers add keys of their own, so each send goes through the adapter. */
export const OPEN_REQUEST = file("ask.ts", openRequest, { head: SCRIPT_HEAD });

const OLD_MODEL = "claude-sonnet-4-5";
export const MOVE = ["--target-model", `${OLD_MODEL}=${MODEL}`];

/** These requests are kept, unless their model is moved. */
export const ON_OLD_MODEL = file("ask.ts", scriptRequest("prompt: string"), {
  head: SCRIPT_HEAD.replace(MODEL, OLD_MODEL),
});

const ordinaryFunction = (seed) => (index) => `\
/** Adds up the orders of one customer that are over the limit. */
export function total${index}(orders: { customer: number; price: number }[], limit = ${seed}) {
  const own = orders.filter(({ customer, price }) => customer === ${index} && price > limit);
  return { count: own.length, sum: own.reduce((sum, { price }) => sum + price, 0) };
}
`;

/** About 5 kB of TypeScript with no site. */
export const ordinaryCode = (seed) => file("", ordinaryFunction(seed)).text(15);
