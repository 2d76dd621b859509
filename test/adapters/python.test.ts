import { describe, expect, test } from "vitest";
import { wrapAll } from "./python.js";

const sender = (
  imports = "",
  call = "client.messages.create(model=model, **more)",
) => `import anthropic
${imports && `\n${imports}\n`}

def ask(client, model, more):
    return ${call}
`;
const INLINE = "def _adapted(";
const BUILD = '[build-system]\nrequires = ["setuptools"]\n';

describe("the adapter's place", () => {
  test.for<[string, object, string[], string[]]>([
    [
      "an absolute import, in a src layout",
      {
        "pyproject.toml": BUILD,
        "src/app/__init__.py": "",
        "src/app/config.py": "",
        "src/app/llm/__init__.py": "",
      },
      ["src/app/llm/ask.py", "from app.config import X"],
      ["src/app", "from app.adaptive_thinking import adapted\nfrom app.config import X"],
    ],
    [
      "a relative import",
      { "app/__init__.py": "", "app/config.py": "", "app/llm/__init__.py": "" },
      ["app/llm/ask.py", "from ..config import X"],
      ["app/llm", "from ..config import X\nfrom .adaptive_thinking import adapted"],
    ],
    [
      "a package that holds its own manifest",
      { "app/pyproject.toml": BUILD, "app/__init__.py": "", "app/config.py": "" },
      ["app/ask.py", "from app.config import X"],
      ["app", "from app.adaptive_thinking import adapted\nfrom app.config import X"],
    ],
    [
      "a namespace package",
      { "app/config.py": "" },
      ["app/ask.py", "from app import config"],
      ["app", "from app import config\nfrom app.adaptive_thinking import adapted"],
    ],
    [
      "a flat folder",
      { "config.py": "" },
      ["ask.py", "import config"],
      [".", "import config\nfrom adaptive_thinking import adapted"],
    ],
    [
      "the file that imports it",
      { "app/__init__.py": "from .ask import ask\n" },
      ["app/ask.py", ""],
      ["app", "import anthropic\n\nfrom .adaptive_thinking import adapted\n\n\ndef"],
    ],
    [
      "an import after a change to the path",
      { "app/__init__.py": "", "app/config.py": "" },
      ["app/ask.py", "sys.path.append(ROOT)\nfrom app.config import X"],
      ["app", "sys.path.append(ROOT)\nfrom app.adaptive_thinking import adapted\nfrom app.config"],
    ],
  ])("follows %s", async ([, others, [path, imports], [folder, written]]) => {
    const { changed } = await wrapAll({ ...others, [path]: sender(imports) });
    const module = `${folder}/adaptive_thinking.py`.replace("./", "");
    expect(Object.keys(changed)).toEqual([module, path]);
    expect(changed[path]).toContain(written);
  });

  test.for([
    ["a loose script", {}, "ask.py", ""],
    ["a module that nobody imports by name", { "app/__init__.py": "" }, "app/ask.py", ""],
    ["a plugin of one file", { "pyproject.toml": BUILD, "demo.py": "import ask\n" }, "ask.py", ""],
    [
      "a file that an image copies by name",
      { Dockerfile: "COPY ask.py util.py ./\n", "util.py": "" },
      "ask.py",
      "import util",
    ],
    [
      "a member that also runs as a script",
      { "app/__init__.py": "from . import ask\n" },
      "app/ask.py",
      'if __name__ == "__main__":\n    pass',
    ],
    [
      "a file that is loaded in two ways",
      { "app/__init__.py": "from . import ask\n", "app/util.py": "" },
      "app/ask.py",
      "try:\n    from . import util\nexcept ImportError:\n    import util",
    ],
    [
      "a neighbour that only has a library's name",
      { "providers/openai.py": "import openai\n" },
      "providers/ask.py",
      "import openai",
    ],
    [
      "a package that only has a library's name",
      { "app/__init__.py": "", "app/mcp/__init__.py": "" },
      "app/mcp/ask.py",
      "from mcp import Tool",
    ],
    [
      "a folder that has a file of that name",
      { "adaptive_thinking.py": "", "util.py": "" },
      "ask.py",
      "import util",
    ],
  ])("is inside %s", async ([, others, path, imports]) => {
    const { changed } = await wrapAll({ ...others, [path]: sender(imports) });
    expect(Object.keys(changed)).toEqual([path]);
    expect(changed[path]).toContain(INLINE);
    expect(changed[path]).toContain("return _adapted(client.messages.create)(model=model");
  });

  test("is one module for a package and the scripts that use it", async () => {
    const { changed } = await wrapAll({
      "app/__init__.py": "",
      "app/config.py": "",
      "app/a/ask.py": sender("from ..config import X"),
      "app/b/ask.py": sender("from ..config import X"),
      "scripts/run.py": sender("from app.config import X"),
    });
    expect(Object.keys(changed)).toHaveLength(4);
    expect(changed["app/b/ask.py"]).toContain("from ..adaptive_thinking import adapted");
    expect(changed["scripts/run.py"]).toContain("from app.adaptive_thinking import adapted");
  });
});

test("names that the file has taken are left to it", async () => {
  const taken = "from sqlalchemy import cast\n\nadapted = _wrap = re = 1";
  const inline = (await wrapAll({ "ask.py": sender(taken) })).changed["ask.py"];
  expect(inline).toContain("import re as _re\n");
  expect(inline).toContain('return _cast("_Send", call)');
  expect(inline).toContain("return _wrap_2(method, adapt)");

  const { changed } = await wrapAll({ "util.py": "", "ask.py": sender(`import util\n${taken}`) });
  expect(changed["ask.py"]).toContain("from adaptive_thinking import adapted as _adapted\n");
});

test("a line that grows too long is never broken inside a string", async () => {
  const text =
    'f"{g("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb")}"';
  const call = `client.messages.create(model=model, system=${text})`;
  const { changed } = await wrapAll({ "ruff.toml": "", "ask.py": sender("", call) });
  expect(changed["ask.py"]).toContain("_adapted(client.messages.create)");
  expect(changed["ask.py"]).toContain(text);
});

test("a method that is named on its class is no send", async () => {
  const signature =
    "from anthropic.resources import messages\n@delegates(messages.Messages.create)\ndef ask(): ...\n";
  expect(await wrapAll({ "ask.py": signature })).toEqual({
    dir: expect.anything(),
    changed: {},
    obstacles: [],
  });
});

test("a body is adapted for its signature and its length too, and not for a log", async () => {
  const { changed } = await wrapAll({
    "ask.py": `import json, requests
def ask(model, messages):
    body = {"model": model, "messages": messages}
    print(json.dumps(body))
    headers = {"x-mac": sign(json.dumps(body))}
    size = len(json.dumps(body))
    requests.post(BASE + "/v1/messages", json=body, headers={**headers, "size": size})
`,
  });
  expect(changed["ask.py"]).toContain("print(json.dumps(body))");
  expect(changed["ask.py"]).toContain("sign(json.dumps(_adapt_body(body)))");
  expect(changed["ask.py"]).toContain("len(json.dumps(_adapt_body(body)))");
  expect(changed["ask.py"]).toContain("json=_adapt_body(body)");
});

describe("a later send", () => {
  const invoke =
    "\n\ndef more(bedrock, id, body):\n    return bedrock.invoke_model(modelId=id, body=body)\n";

  test.for([
    ["a module", "import util", "adaptive_thinking.py"],
    ["an adapter inside the file", "", "ask.py"],
  ])("extends %s", async ([, imports, holder]) => {
    const files = { "util.py": "", "ask.py": sender(imports) };
    const first = { ...files, ...(await wrapAll(files)).changed };
    expect((await wrapAll(first)).changed).toEqual({});

    const grown = await wrapAll({ ...first, "ask.py": first["ask.py"] + invoke });
    const atOnce = await wrapAll({ ...files, "ask.py": files["ask.py"] + invoke });
    expect(grown.changed).toEqual(atOnce.changed);
    expect(grown.changed[holder]).toContain("import json\n");
  });

  test("does not overwrite what the user has changed", async () => {
    const first = (await wrapAll({ "ask.py": sender() })).changed["ask.py"];
    const { changed, obstacles } = await wrapAll({
      "ask.py": first.replace("2048", "3000") + invoke,
    });
    expect(changed).toEqual({});
    expect(obstacles).toMatchObject([{ code: "unwritable" }]);
  });
});

describe("a notebook", () => {
  const notebook = (...cells) =>
    `${JSON.stringify(
      {
        cells: cells.map((code, at) => ({
          cell_type: "code",
          execution_count: null,
          id: `c${at}`,
          metadata: {},
          outputs: [],
          source: code.split(/(?<=\n)/),
        })),
        nbformat: 4,
        nbformat_minor: 5,
      },
      null,
      1,
    )}\n`;
  const sources = (text) => JSON.parse(text).cells.map(({ source }) => source.join(""));
  const call = "client.messages.create(model=model, **more)";

  test("gets a cell for the adapter", async () => {
    const { changed } = await wrapAll({
      "a.ipynb": notebook("%pip install anthropic\nimport anthropic", call),
    });
    const text = changed["a.ipynb"];
    const [imports, adapter, use] = sources(text);
    expect(imports).toMatch(/^%pip install anthropic\nimport functools\n[^]*\nimport anthropic$/);
    expect(adapter).toMatch(/^# adaptive-thinking-adapter[^]*# end of adaptive-thinking-adapter$/);
    expect(use).toBe("_adapted(client.messages.create)(model=model, **more)");
    expect(text).toBe(`${JSON.stringify(JSON.parse(text), null, 1)}\n`);
    expect(JSON.parse(text).cells[1].id).toMatch(/^\w{8}$/);
    expect((await wrapAll(changed)).changed).toEqual({});
  });

  test("may mark its exported cells in their metadata", async () => {
    const marked = JSON.parse(notebook("import os", "import anthropic", call));
    for (const cell of marked.cells.slice(1)) cell.metadata = { nbdev: { export: "true" } };
    const { changed } = await wrapAll({ "a.ipynb": JSON.stringify(marked) });
    const [hidden, exported] = sources(changed["a.ipynb"]);
    expect(hidden).toBe("import os");
    expect(exported).toMatch(/^import functools\n[^]*def _adapted/);
  });

  test("that nbdev exports imports the module in an exported cell", async () => {
    const use = `def ask(client, model, more): return ${call}`;
    const { changed } = await wrapAll({
      "pyproject.toml": BUILD,
      "nbs/core.ipynb": notebook(
        "#| hide\nimport os",
        "#| export\nimport anthropic",
        `#| export\n${use}`,
      ),
      "lib/__init__.py": "from .core import *\n",
      "lib/core.py": `# AUTOGENERATED! DO NOT EDIT! File to edit: ../nbs/core.ipynb.\n\n# %%\nimport anthropic\n\n# %%\n${use}\n`,
    });
    expect(sources(changed["nbs/core.ipynb"]).slice(0, 2)).toEqual([
      "#| hide\nimport os",
      "#| export\nimport anthropic\n\nfrom lib.adaptive_thinking import adapted",
    ]);
    expect(changed["lib/core.py"]).toContain(
      "import anthropic\n\nfrom .adaptive_thinking import adapted\n\n# %%",
    );
    expect(changed["lib/adaptive_thinking.py"]).toContain("def adapted(");
  });
});

describe("obstacles", () => {
  const chat =
    "from langchain_anthropic import ChatAnthropic\nllm = ChatAnthropic(model=M, **more)\n";
  const agent = (more = "") =>
    `from pydantic_ai import Agent\nagent = Agent(M, model_settings=S${more})\n`;
  const router = (more) =>
    `import litellm\nrouter = litellm.Router(${more})\nrouter.completion(model=M, **more)\n`;
  const group = (...ids) =>
    `model_list=[${ids.map((id) => `{"model_name": "a", "litellm_params": {"model": "${id}"}}`).join()}]`;
  const post = (before, after) => `import json, requests
def ask(messages):
    ${before}
    data = json.dumps({"anthropic_version": "v", "messages": messages})
    ${after}
    requests.post(f"{HOST}/model/{model}/invoke", data=data)
`;

  test.for([
    [
      "a tool runner",
      sender("", "client.beta.messages.tool_runner(model=model, **more)"),
      "model-switches",
    ],
    ["an f-string", sender("", 'f"{client.messages.create(model=model, **more)}"'), "unwritable"],
    ["a model that is known only after the body", post("pass", "model = pick()"), "unwritable"],
    ["a model that is known before the body", post("model = pick()", "pass")],
    ["LangChain", `${chat}llm.bind(stop=[])`],
    ["a setting that is assigned to the object", `${chat}llm.thinking = T`, "model-switches"],
    ["the same in a helper", `${chat}def think(one):\n    one.thinking = T`, "model-switches"],
    [
      "a class that is tested",
      "from langchain_anthropic import ChatAnthropic\nkind = ChatAnthropic\nissubclass(kind, X)\nkind(model=M, **more)",
      "unwritable",
    ],
    ["a class with type arguments", agent().replace("Agent(", "Agent[None, str](")],
    [
      "Instructor",
      sender("", "client.messages.create(model=model, response_model=R, **more)"),
      "forces-tool",
    ],
    ["LiteLLM under another name", "import litellm as ll\nll.completion(model=M, **more)"],
    ["LangChain's bind", `${chat}llm.bind(model=OTHER)`, "model-switches"],
    [
      "a configurable model",
      "from langchain.chat_models import init_chat_model\ninit_chat_model(M, configurable_fields='any', **more)",
      "model-switches",
    ],
    [
      "another provider",
      "from langchain.chat_models import init_chat_model\ninit_chat_model(M, **more, model_provider='openai')",
      "no-adapter",
    ],
    [
      "a provider chosen at run time",
      "from langchain.chat_models import init_chat_model\ninit_chat_model(M, model_provider=P, **more)",
    ],
    [
      "LiteLLM's fallbacks",
      "import litellm\nlitellm.completion(model=M, **more, fallbacks=[OTHER])",
      "model-switches",
    ],
    [
      "a router",
      router(`${group("claude-opus-4-7", "bedrock/anthropic.claude-opus-4-7")}, fallbacks=[]`),
    ],
    ["a router's fallbacks", router("model_list=L, fallbacks=F")],
    ["a router's mixed group", router(group("claude-opus-4-7", "claude-haiku-4-5"))],
    [
      "Strands' update_config",
      "from strands.models import BedrockModel\nBedrockModel(model_id=M, **more).update_config(model_id=OTHER)",
      "model-switches",
    ],
    ["an agent", agent(", output_type=NativeOutput(Answer)")],
    ["an agent's output tool", agent(", output_type=Answer"), "forces-tool"],
    [
      "an agent that runs on another model",
      `${agent()}agent.run_sync("hi", model=OTHER)`,
      "model-switches",
    ],
  ])("%s", async ([, code, expected]) => {
    const { changed, obstacles } = await wrapAll({ "main.py": `${code}\n` });
    expect([...new Set(obstacles.map((one) => one.code))]).toEqual(expected ? [expected] : []);
    expect(expected ?? changed["main.py"]).toBeDefined();
  });

  test("a model may be replaced in another file", async () => {
    const { obstacles } = await wrapAll({
      "llm.py": chat,
      "use.py": "def cheap(llm):\n    return llm.bind(model=OTHER)\n",
    });
    expect(obstacles).toMatchObject([{ code: "model-switches" }]);
  });

  test.for([
    ["langchain-anthropic==0.3.22", chat],
    ["langchain-anthropic==0.3.0", chat, "0.3.9"],
    ["pydantic-ai==1.0.0", agent(), "1.56.0"],
    ["litellm==1.60.0", router(""), "1.73.6"],
    ["litellm==1.75.0", router("")],
    ["anthropic==0.30.0", sender()],
  ])("the pin %s", async ([pin, code, needed]) => {
    const { obstacles } = await wrapAll({ "requirements.txt": `${pin}\n`, "main.py": code });
    expect(obstacles).toMatchObject(needed ? [{ code: "sdk-too-old", pin: { needed } }] : []);
  });
});
