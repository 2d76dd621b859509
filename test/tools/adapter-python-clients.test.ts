/** The Python adapter around the real clients, oldest and newest, against a loopback server. */

import { describe, expect, test } from "vitest";
import template from "../../src/rewrite/adapter/python/adaptive_thinking.py?raw";
import { VARIANTS } from "../adapters/table.js";
import { loopback } from "../support/loopback.js";
import { project, run } from "../support/sandbox.js";
import { LITELLM_PYTHON, OLD_PYTHON, OLDEST_PYTHON, OFFLINE } from "./python.js";

const [{ generate }] = VARIANTS;

const PRELUDE = `import asyncio, inspect, json, os
from adaptive_thinking import *
URL = os.environ["ANTHROPIC_BASE_URL"]
HI = [{"role": "user", "content": "hi"}]
MANUAL = {"type": "enabled", "budget_tokens": 4000}
`;

const MANUAL = { type: "enabled", budget_tokens: 4000 };
const ADAPTIVE = { type: "adaptive", display: "summarized" };
const MEDIUM = { thinking: ADAPTIVE, output_config: { effort: "medium" } };

/** The keys of each request that the adapter may touch. */
async function sentBy(python: string, parts: string[], program: string) {
  const server = await loopback();
  const adapter = generate({ template }, parts);
  const dir = project({ "adaptive_thinking.py": adapter, "main.py": PRELUDE + program });
  await server.run(dir, [python, "main.py"], {
    ...OFFLINE,
    AWS_ENDPOINT_URL: server.url,
    AWS_BEDROCK_RUNTIME_ENDPOINT: server.url,
  });
  return server.requests.map(({ body }) => body as never);
}

const touched = ({ thinking, output_config, temperature }) => ({
  thinking,
  output_config,
  temperature,
});

describe("the Anthropic SDK", () => {
  const ask = `import anthropic
client = anthropic.Anthropic()
ask = dict(model="claude-opus-5-5", max_tokens=8000, messages=HI)
`;

  test.for([
    ["the newest", "python"],
    ["0.53", OLD_PYTHON],
  ])("%s: every way to send", async ([, python]) => {
    const sent = await sentBy(
      python,
      ["sdk", "batches", "async"],
      `${ask}
ask["thinking"] = MANUAL
adapted(client.messages.create)(**ask, temperature=1)
adapted(client.beta.messages.create)(**ask)
adapted(client.messages.with_raw_response.create)(**ask).parse()
with adapted(client.messages.stream)(**ask) as stream:
    stream.get_final_message()
adapted(client.messages.count_tokens)(model=ask["model"], messages=HI, thinking=MANUAL)
typed = anthropic.types.ThinkingConfigEnabledParam(**MANUAL)
adapted(client.messages.create)(**{**ask, "thinking": anthropic.NOT_GIVEN}, extra_body={"thinking": typed})
bedrock = anthropic.AnthropicBedrock(base_url=URL, aws_region="us-east-1")
adapted(bedrock.messages.create)(**{**ask, "model": "us.anthropic.claude-opus-4-7"})
vertex = anthropic.AnthropicVertex(base_url=URL, region="global", project_id="p", access_token="t")
adapted(vertex.messages.create)(**ask)

async def main():
    client = anthropic.AsyncAnthropic()
    await adapted(client.messages.create)(**ask)
    async with adapted(client.messages.stream)(**ask) as stream:
        await stream.get_final_message()
    count = adapted(client.messages.count_tokens)
    assert inspect.iscoroutinefunction(count)
    await count(model=ask["model"], messages=HI, thinking=MANUAL)
asyncio.run(main())

models = ["claude-opus-5-5", "claude-haiku-4-5"]
adapted(client.messages.batches.create)(requests=({"custom_id": m, "params": {**ask, "model": m}} for m in models))
`,
    );
    const batch = sent.pop()?.requests.map(({ params }) => touched(params));
    expect(sent.map(touched)).toEqual(Array.from({ length: 11 }, () => MEDIUM));
    expect(batch).toEqual([MEDIUM, { thinking: MANUAL }]);
  });

  test("0.30 takes all of it in extra_body", async () => {
    const call =
      'adapted(client.messages.create)(**ask, temperature=1, extra_body={"thinking": MANUAL})';
    expect((await sentBy(OLDEST_PYTHON, ["sdk"], ask + call)).map(touched)).toEqual([MEDIUM]);
  });

  test("parse keeps the format that it makes", async () => {
    const [sent] = await sentBy(
      "python",
      ["sdk"],
      `${ask}
import pydantic
class Nothing(pydantic.BaseModel): pass
class Setting(pydantic.BaseModel):
    type: str = "enabled"
    budget_tokens: int = 4000
adapted(client.messages.parse)(**ask, thinking=Setting(), output_format=Nothing)
`,
    );
    expect(sent.thinking).toEqual(ADAPTIVE);
    expect(sent.output_config).toEqual({ effort: "medium", format: expect.anything() });
  });

  test("a wrapped method keeps its types", () => {
    const main = `import anthropic
from adaptive_thinking import adapted
create = adapted(anthropic.Anthropic().messages.create)
reveal_type(create(model="m", max_tokens=1, messages=[]))
reveal_type(create(model="m", max_tokens=1, messages=[], stream=True))
create(model="m", max_token=1, messages=[])
`;
    const dir = project({
      "adaptive_thinking.py": generate({ template }, ["sdk"]),
      "main.py": main,
    });
    const { stdout } = run(dir, ["mypy", "--strict", "main.py"]);
    expect(stdout).toMatch(/main.py:4: note: Revealed type is "anthropic.types.message.Message"/);
    expect(stdout).toMatch(/main.py:5: note: Revealed type is "anthropic.*Stream\[/);
    expect(new Set(stdout.match(/^\S+(?=: error)/gm))).toEqual(new Set(["main.py:6"]));
  });
});

test.for([
  ["the newest", "python"],
  ["1.40", OLD_PYTHON],
])("boto3, %s", async ([, python]) => {
  const [thinks, plain, renamed, invoked] = await sentBy(
    python,
    ["converse", "invoke-model"],
    `
import boto3
client = boto3.client("bedrock-runtime")
ask = dict(modelId="us.anthropic.claude-opus-4-7", inferenceConfig={"maxTokens": 8000, "temperature": 1, "topP": 1})
adapted_converse(client.converse)(**ask, additionalModelRequestFields={"thinking": MANUAL, "top_k": 5})
adapted_converse(client.converse)(**ask)
adapted_converse(client.converse)(**ask, additionalModelRequestFields={"reasoning_config": MANUAL})
adapted_invoke_model(client.invoke_model)(modelId=ask["modelId"], body=json.dumps({"thinking": MANUAL, "temperature": 1}))
`,
  );
  expect(plain).toEqual({ inferenceConfig: { maxTokens: 8000 } });
  expect(thinks).toEqual({ ...plain, additionalModelRequestFields: MEDIUM });
  expect(renamed).toEqual(thinks);
  expect(invoked).toEqual(MEDIUM);
});

/** No registry at hand has those releases, so a class with their way of making a payload stands in. */
test("a ChatAnthropic with no option for the effort sends it in extra_body", async () => {
  const sent = await sentBy(
    OLD_PYTHON,
    ["langchain", "old-langchain"],
    `import anthropic, pydantic, typing
class ChatAnthropic(pydantic.BaseModel, extra="forbid", protected_namespaces=()):
    model: str
    temperature: typing.Optional[float] = None
    thinking: typing.Optional[dict] = None
    model_kwargs: dict = {}
    def invoke(self):
        assert not self.thinking or self.thinking["type"] != "adaptive"
        payload = {**self.model_dump(exclude={"model_kwargs"}, exclude_none=True), **self.model_kwargs}
        anthropic.Anthropic().messages.create(max_tokens=8000, messages=HI, **payload)
chat = adapted_langchain(ChatAnthropic)
chat(model="claude-opus-4-7", thinking=MANUAL, temperature=1).invoke()
chat(model="claude-opus-4-7", model_kwargs={"thinking": MANUAL}).invoke()
chat(model="claude-opus-4-7", temperature=1).invoke()
chat(model="claude-opus-5-5", thinking={"type": "disabled"}).invoke()
chat(model="claude-haiku-4-5", thinking=MANUAL, temperature=1).invoke()
`,
  );
  expect(sent.map(touched)).toEqual([
    MEDIUM,
    MEDIUM,
    {},
    { thinking: { type: "adaptive" }, output_config: { effort: "low" } },
    { thinking: MANUAL, temperature: 1 },
  ]);
});

describe("LiteLLM", () => {
  const prelude = `import litellm
def send(function, model, **more):
    try:
        function(model, messages=HI, api_base=URL, **{"thinking": MANUAL, **more})
    except Exception as error:
        print(error)  # The server does not answer as Converse would. What it received is checked.
plain, adapting = litellm.completion, adapted_litellm(litellm.completion)
`;

  test.for([
    ["1.82", LITELLM_PYTHON],
    ["1.73", OLD_PYTHON],
  ])(
    "%s: adaptive thinking gets through, at the limit that the budget implied",
    async ([, python]) => {
      const sent = await sentBy(
        python,
        ["litellm", "deployments", "async"],
        `${prelude}
send(adapting, "anthropic/claude-opus-4-6")
send(adapting, "anthropic/claude-opus-7", temperature=0.5)
send(adapting, "anthropic/claude-opus-7", max_tokens=9000, reasoning_effort="high")
asyncio.run(adapted_litellm(litellm.acompletion)("anthropic/claude-opus-7", HI, thinking=MANUAL, api_base=URL))
adapted_litellm(litellm.batch_completion)("anthropic/claude-opus-7", [HI], thinking=MANUAL, api_base=URL)
router = litellm.Router(model_list=[
    {"model_name": "smart", "litellm_params": {"model": "anthropic/claude-opus-7", "max_tokens": 20000, "api_base": URL}},
    {"model_name": "claude-opus-7", "litellm_params": {"model": "anthropic/claude-3-7-sonnet-20250219", "api_base": URL}},
])
for group in ["smart", "claude-opus-7"]:
    adapted_litellm(router.completion)(model=group, messages=HI, thinking=MANUAL)
`,
      );
      const implied = { ...MEDIUM, max_tokens: 8096 };
      expect(sent.map((body) => ({ ...touched(body), max_tokens: body.max_tokens }))).toEqual([
        implied,
        implied,
        { ...MEDIUM, output_config: { effort: "high" }, max_tokens: 9000 },
        implied,
        implied,
        { ...MEDIUM, max_tokens: 20000 },
        { thinking: MANUAL, max_tokens: 8096 },
      ]);
    },
  );

  test.for([
    ["1.82", LITELLM_PYTHON, "top_k=5"],
    ["1.73", OLD_PYTHON, "top_p=1"],
  ])("%s: each deployment that a router tries gets its own form", async ([, python, sampling]) => {
    const sent = await sentBy(
      python,
      ["litellm", "deployments"],
      `import litellm
def member(group, model, **more):
    return {"model_name": group, "litellm_params": {"model": f"anthropic/{model}", "api_base": URL, **more}}
OLD, NEW = "claude-3-7-sonnet-20250219", "claude-opus-7"
refusing = {"mock_response": Exception("overloaded")}
router = litellm.Router(
    model_list=[
        member("new-first", NEW, **refusing),
        member("old-first", OLD, **refusing),
        member("old", OLD),
        member("new", NEW, temperature=1, ${sampling}),
        member("own", NEW, thinking=MANUAL),
        member("mixed", OLD, order=1),
        member("mixed", NEW, order=2),
    ],
    fallbacks=[{"new-first": ["old"]}, {"old-first": ["new"]}],
    num_retries=0,
)
for group in ["new-first", "old-first"]:
    ask = dict(model=group, messages=HI, thinking=MANUAL, temperature=1)
    adapted_litellm(router.completion)(**ask)
    asyncio.run(adapted_litellm(router.acompletion)(**ask))
adapted_litellm(router.completion)(model="own", messages=HI, top_k=5)
for one in router.get_model_list(model_name="mixed"):
    adapted_litellm(router.completion)(model=one["model_info"]["id"], messages=HI, thinking=MANUAL)
`,
    );
    const old = { thinking: MANUAL, temperature: 1 };
    expect(sent.map((body) => ({ ...touched(body), top_k: body.top_k }))).toEqual([
      old,
      old,
      MEDIUM,
      MEDIUM,
      MEDIUM,
      { thinking: MANUAL },
      MEDIUM,
    ]);
    expect(new Set(sent.map(({ max_tokens }) => max_tokens))).toEqual(new Set([8096]));
  });

  test("by itself it adds to the limit only for a budget, and refuses xhigh", async () => {
    const [manual, adaptive, ...more] = await sentBy(
      LITELLM_PYTHON,
      ["litellm"],
      `${prelude}
send(plain, "bedrock/invoke/us.anthropic.claude-opus-4-6-v1")
send(plain, "bedrock/invoke/us.anthropic.claude-opus-4-6-v1", thinking={"type": "adaptive"})
send(plain, "anthropic/claude-opus-4-6", thinking={"type": "adaptive"}, output_config={"effort": "xhigh"})
`,
    );
    expect([manual.max_tokens, adaptive.max_tokens, more]).toEqual([8096, 4096, []]);
  });

  test("on Bedrock, structured output stays off a forced tool", async () => {
    const [manual, byHand, adapted] = await sentBy(
      LITELLM_PYTHON,
      ["litellm"],
      `${prelude}
schema = {"type": "json_schema", "json_schema": {"name": "n", "schema": {"type": "object"}}}
model = "bedrock/us.anthropic.claude-sonnet-4-6"
send(plain, model, response_format=schema)
send(plain, model, response_format=schema, thinking={"type": "adaptive"})
send(adapting, model, response_format=schema)
`,
    );
    expect(manual.toolConfig.toolChoice).toBeUndefined();
    expect(byHand.toolConfig.toolChoice).toHaveProperty("tool");
    expect(adapted.toolConfig).toEqual({ ...manual.toolConfig, toolChoice: { auto: {} } });
    expect(adapted.additionalModelRequestFields.thinking).toEqual(ADAPTIVE);
    expect(adapted.inferenceConfig).toEqual(manual.inferenceConfig);
  });
});
