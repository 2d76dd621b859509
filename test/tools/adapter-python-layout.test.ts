/** A file that Ruff accepted before its sends were wrapped is accepted after. */

import { expect, test } from "vitest";
import { wrapAll } from "../adapters/python.js";
import { project, readAll, run, succeed } from "../support/sandbox.js";

/** `NAME` grows step by step, so that each statement meets the margin in every way. */
const STATEMENTS = [
  "NAME = client.messages.create(model=model, **more)",
  "NAME = await client.beta.messages.with_raw_response.create(model=model, **more,)",
  "reply = client.messages.create(model=model, system=NAME, max_tokens=9000, **more)",
  "NAME: int = client.messages.count_tokens(model=model, **more).input_tokens",
  "return client.NAME.messages.create(model=model, messages=[{'role': 'user'}])",
  "async with client.NAME.messages.stream(model=model, **more) as stream:\n        print(stream)",
  "NAME = client.messages.stream if more else client.messages.create\n    NAME(model=model, **more)",
  "reply = await asyncio.to_thread(client.messages.create, model=model, NAME=1)",
  "NAME = client.with_options(timeout=9).with_options(max_retries=1).messages.create(model=model,)",
  "NAME = client.messages.create(model=model, messages=[], **more).content[0].text",
  "reply = client.messages.create(model=model, system=NAME)  # A comment",
  "reply = client.NAME.messages.create(model=model, system=1)  # type: ignore",
  "httpx.post('https://api.anthropic.com/v1/messages', json={'model': model, 'messages': NAME})",
  "body = {'model': model, 'messages': []}\n    httpx.post(NAME + '/v1/messages', json=body, timeout=9)",
];

const FUNCTIONS = STATEMENTS.flatMap((statement, kind) =>
  Array.from({ length: 8 }, (_, step) => {
    const name = "n".repeat(1 + step * 7);
    return `async def ask_${kind}_${step}(client, model, more):\n    ${statement.replaceAll("NAME", name)}\n`;
  }),
).join("\n");

const RULES =
  '[lint]\nselect = ["E4", "E7", "E9", "F4", "F811", "I", "UP", "RUF100", "W"]\nignore = ["W191"]\n';

test.for([
  ["Ruff's defaults", ""],
  ["one import on a line", "", "isort = { force-single-line = true }\n"],
  ["79 columns, on Python 3.13", 'line-length = 79\ntarget-version = "py313"\n'],
  [
    "120 columns, tabs and single quotes",
    'line-length = 120\nformat = { quote-style = "single", indent-style = "tab" }\n',
  ],
])("%s", async ([, settings, lint = ""]) => {
  const libraries = "import asyncio\nimport anthropic\nimport httpx\n";
  const uses = "print(asyncio, anthropic, httpx)\n";
  const dir = project({
    ".git/HEAD": "",
    "ruff.toml": settings + RULES + lint,
    "app/__init__.py": "",
    "app/config.py": "X = 1\n",
    "app/ask.py": `${libraries}from app.config import X\n${uses}print(X)\n${FUNCTIONS}`,
    "script.py": `"""A script."""\nfrom typing import Optional\n${libraries}${uses}x: Optional[int]\n${FUNCTIONS.split("\n\n").slice(0, 8).join("\n\n")}`,
    "bare.py":
      "def ask(client, more):\n    return client.messages.create(model='claude-opus-4-7', **more)\n",
  });
  succeed(dir, ["ruff", "check", "--no-cache", "--fix"]);
  succeed(dir, ["ruff", "format", "--no-cache"]);

  const { changed } = await wrapAll(readAll(dir), dir);
  expect(changed["app/ask.py"].match(/\badapt(ed|_body)\(/g)).toHaveLength(15 * 8);
  expect(Object.keys(changed)).toHaveLength(4);
  expect(run(dir, ["ruff", "format", "--no-cache", "--diff"]).stdout).toBe("");
  expect(run(dir, ["ruff", "check", "--no-cache"]).stdout).toContain("All checks passed");
});

test("a project whose mypy bans Any accepts the adapter", async () => {
  const dir = project({
    ".git/HEAD": "",
    "pyproject.toml": "[tool.mypy]\ndisallow_any_explicit = true\n",
    "app/__init__.py": "",
    "app/config.py": "X = 1\n",
    "app/ask.py":
      "from app.config import X\n\n\ndef ask(client, more):\n    return client.messages.create(model='claude-opus-4-7', top_k=X, **more)\n",
  });
  const { changed } = await wrapAll(readAll(dir), dir);
  expect(changed["app/adaptive_thinking.py"]).toContain("Any");
  succeed(dir, ["mypy", "app"]);
});
