/** The Python adapter by itself: the shared table through each of its parts, and its checkers. */

import { describe, expect, test } from "vitest";
import template from "../../src/rewrite/adapter/python/adaptive_thinking.py?raw";
import { VARIANTS } from "../adapters/table.js";
import { project, succeed } from "../support/sandbox.js";
import { OLDEST_PYTHON, RUFF_ALL } from "./python.js";

const LIBRARIES = "sdk body converse invoke-model litellm langchain strands pydantic-ai".split(" ");
const EXTRAS = ["sdk batches async", "body json", "litellm deployments", "langchain old-langchain"];
const ALL_PARTS = [...LIBRARIES, ...EXTRAS.flatMap((parts) => parts.split(" "))];

/** Each way spells a Messages request as its library takes it, and reads the result back. */
const DRIVER = `
import copy, json, sys
from adaptive_thinking import *

def echo(*args, **kwargs):
    return kwargs

def split(request, *keys):
    picked = {key: request[key] for key in keys if key in request}
    return picked, {key: value for key, value in request.items() if key not in keys}

def flat(result, *holders, **renamed):
    for holder in holders:
        result = {**result, **result.get(holder, {})}
        result.pop(holder, None)
    return {renamed.get(key, key): value for key, value in result.items()}

def with_effort(result, key):
    if key in result:
        result["output_config"] = {**result.get("output_config", {}), "effort": result.pop(key)}
    return result

FIELDS = ("thinking", "output_config", "top_k")

def extra_body(request):
    extra, rest = split(request, "thinking", "top_k")
    return flat(adapted(echo)(**rest, extra_body=extra), "extra_body")

def batch(request):
    requests = ({"custom_id": "a", "params": request} for _ in "1")
    return adapted(echo)(requests=requests)["requests"][0]["params"]

def model_in_url(request):
    model, body = split(request, "model")
    return {**model, **adapt_body(body, request["model"])}

def invoke_model(request):
    model, body = split(request, "model")
    sent = adapted_invoke_model(echo)(modelId=request["model"], body=json.dumps(body).encode())
    return {**model, **json.loads(sent["body"].decode())}

def converse(request):
    fields, rest = split(flat(request, model="modelId", top_p="topP"), *FIELDS)
    config, rest = split(rest, "temperature", "topP")
    sent = adapted_converse(echo)(**rest, additionalModelRequestFields=fields, inferenceConfig=config)
    return flat(sent, "additionalModelRequestFields", "inferenceConfig", modelId="model", topP="top_p")

def litellm(request):
    model, rest = split(request, "model")
    sent = adapted_litellm(echo)(request["model"], **rest)
    return {**model, **split(sent, "allowed_openai_params")[1]}

def chat_anthropic(request):
    return with_effort(flat(adapted_langchain(echo)(**request), "model_kwargs"), "effort")

def nested(wrap, holder, model_key):
    def way(request):
        fields, rest = split(flat(request, model=model_key), *FIELDS)
        return flat(wrap(echo)(**rest, **{holder: fields}), holder, **{model_key: "model"})
    return way

def pydantic_ai(request):
    rest, settings = split(flat(request, thinking="anthropic_thinking"), "model", "messages", "output_config")
    own = rest.get("output_config", {}).get("effort")
    settings = {**settings, "anthropic_effort": own} if own else settings
    sent = adapted_pydantic_ai(echo)(**rest, model_settings=settings)
    return with_effort(flat(sent, "model_settings", anthropic_thinking="thinking"), "anthropic_effort")

WAYS = {
    "sdk": lambda request: flat(adapted(echo)(**request), "extra_body"),
    "extra_body": extra_body,
    "batch": batch,
    "body": adapt_body,
    "body as text": lambda request: json.loads(adapt_body(json.dumps(request))),
    "model in the URL": model_in_url,
    "invoke_model": invoke_model,
    "converse": converse,
    "litellm": litellm,
    "ChatAnthropic": chat_anthropic,
    "ChatBedrock": nested(adapted_langchain, "model_kwargs", "model_id"),
    "ChatBedrockConverse": nested(adapted_langchain, "additional_model_request_fields", "model"),
    "BedrockModel": nested(adapted_strands, "additional_request_fields", "model_id"),
    "Pydantic AI": pydantic_ai,
}

requests = json.load(sys.stdin)
untouched = copy.deepcopy(requests)
results = {name: [way(request) for request in requests] for name, way in WAYS.items()}
assert requests == untouched, "the caller's request was changed"
json.dump(results, sys.stdout)
`;

test.for(VARIANTS)("the table of requests, $name", ({ generate, rows }) => {
  const adapter = generate({ template }, ALL_PARTS);
  const dir = project({ "adaptive_thinking.py": adapter, "driver.py": DRIVER });
  const input = JSON.stringify(rows.map(({ request }) => request));
  const results = JSON.parse(succeed(dir, [OLDEST_PYTHON, "-Werror", "driver.py"], { input }));

  expect(Object.keys(results)).toHaveLength(14);
  const named = (requests) => Object.fromEntries(rows.map(({ name }, at) => [name, requests[at]]));
  for (const [way, adapted] of Object.entries(results)) {
    expect({ [way]: named(adapted) }).toEqual({ [way]: named(rows.map((row) => row.expected)) });
  }
});

describe("generated modules", () => {
  const [usual] = VARIANTS;
  const modules = Object.fromEntries([
    ...[...LIBRARIES, ...EXTRAS].map((parts) => [
      `only_${parts.replace(/\W/g, "_")}.py`,
      usual.generate({ template }, parts.split(" ")),
    ]),
    ...VARIANTS.map(({ name, generate }) => [
      `all_${name.replace(/\W/g, "_")}.py`,
      generate({ template }, ALL_PARTS),
    ]),
    ["with_max.py", usual.generate({ template, flags: ["max", "new-sdk"] }, ALL_PARTS)],
    ["future.py", usual.generate({ template, flags: ["future"] }, ALL_PARTS)],
  ]);

  test("pass mypy --strict", () => {
    const output = succeed(project(modules), ["mypy", "--strict", "."]);
    expect(output).toContain(`${Object.keys(modules).length} source files`);
  });

  test.for([79, 88, 120])("pass Ruff's check and format at %i columns", (width) => {
    const dir = project({ ...modules, "ruff.toml": `line-length = ${width}\n${RUFF_ALL}` });
    expect(succeed(dir, ["ruff", "check"])).toContain("All checks passed");
    succeed(dir, ["ruff", "format", "--diff"]);
  });

  test("define nothing that they do not use", () => {
    for (const [file, text] of Object.entries<string>(modules)) {
      const names = [...text.matchAll(/^(?:def )?(_\w+)/gm)].map(([, name]) => name);
      const unused = names.filter((name) => text.split(new RegExp(`\\b${name}\\b`)).length < 3);
      expect({ file, unused }).toEqual({ file, unused: [] });
    }
  });
});
