/** The table of requests through the generated adapter and the real clients, oldest and newest. */

import { describe, expect, test } from "vitest";
import { loadAdapter } from "../adapters/javascript.js";
import { VARIANTS } from "../adapters/table.js";
import { loopback } from "../support/loopback.js";
import { load } from "./clients/load.js";

const MODELS =
  /^(claude-(haiku-4-5|sonnet-4-6|opus-4-7|opus-5-5|sonnet-5-5|mythos-5|opus-7)|glm-5)$/;
const ROWS = VARIANTS[0].rows
  .filter(({ name, request }) => MODELS.test(request.model) && !/budget [1-9]/.test(name))
  .map((row) => ({
    ...row,
    request: { ...row.request, max_tokens: 9000 },
    expected: { ...row.expected, max_tokens: 9000 },
  }));
const MANUAL = ROWS.find(({ name }) => name === "claude-opus-5-5: manual");
const AWS = { region: "us-east-1", credentials: { accessKeyId: "test", secretAccessKey: "test" } };
const onBedrock = (model) => `us.anthropic.${model}`;

/** `sent(action)` is the body that the action sends. The server speaks only the Messages API's replies. */
async function wire() {
  const { url, requests } = await loopback();
  async function sent(action) {
    const count = requests.length;
    const failure = await (async () => action())().then(
      () => undefined,
      (error) => error,
    );
    if (requests.length === count) throw failure ?? new Error("Nothing was sent");
    return requests.at(-1).body;
  }
  return { url, sent };
}

describe.for(["sdk-oldest", "@anthropic-ai/sdk"])("%s", (name) => {
  const { adapted } = loadAdapter(["sdk", "batches"]);
  const connect = async () => {
    const { url, sent } = await wire();
    return { sent, client: new (await load(name)).default({ baseURL: url, apiKey: "test" }) };
  };

  test("create", async () => {
    const { client, sent } = await connect();
    for (const row of ROWS) {
      expect(await sent(() => adapted(client.messages).create(row.request)), row.name).toEqual(
        row.expected,
      );
    }
  });

  test("the other methods", async () => {
    const { client, sent } = await connect();
    const { request, expected } = MANUAL;
    const batch = (params) => ({ requests: [{ custom_id: "a", params }] });
    for (const messages of [client.messages, client.beta.messages]) {
      const reply = await adapted(messages).stream(request).finalMessage();
      expect(reply.content).toMatchObject([{ type: "text" }]);
      expect(await sent(() => adapted(messages).stream(request).done())).toEqual({
        ...expected,
        stream: true,
      });
      expect(await sent(() => adapted(messages).create(request).withResponse())).toEqual(expected);
      expect(await sent(() => adapted(messages).countTokens(request))).toEqual(expected);
      expect(await sent(() => adapted(messages.batches).create(batch(request)))).toEqual(
        batch(expected),
      );
      const parse = messages.parse ? "parse" : "create";
      expect(await sent(() => adapted(messages)[parse](request))).toEqual(expected);
    }
  });
});

test("Anthropic's Bedrock client", async () => {
  const { url, sent } = await wire();
  const { AnthropicBedrock } = await load("@anthropic-ai/bedrock-sdk");
  const client = new AnthropicBedrock({
    baseURL: url,
    awsRegion: AWS.region,
    awsAccessKey: "test",
    awsSecretKey: "test",
  });
  const request = { ...MANUAL.request, model: onBedrock(MANUAL.request.model) };
  const body = await sent(() => loadAdapter(["sdk"]).adapted(client.messages).create(request));
  expect(body).toEqual({
    ...MANUAL.expected,
    model: undefined,
    anthropic_version: expect.any(String),
  });
});

function converse({ model, max_tokens, messages: _, temperature, top_p, ...fields }) {
  return {
    modelId: onBedrock(model),
    inferenceConfig: { maxTokens: max_tokens, temperature, topP: top_p },
    additionalModelRequestFields: fields,
  };
}

async function bedrockClient(endpoint) {
  const aws = await load("@aws-sdk/client-bedrock-runtime");
  const { NodeHttpHandler } = await load("@smithy/node-http-handler");
  return {
    aws,
    client: new aws.BedrockRuntimeClient({
      ...AWS,
      endpoint,
      requestHandler: new NodeHttpHandler(),
    }),
  };
}

test("Converse and InvokeModel", async () => {
  const { url, sent } = await wire();
  const { aws, client } = await bedrockClient(url);
  const { adaptConverse, adaptInvokeModel } = loadAdapter(["converse", "invoke-model"]);
  const conversed = (input) =>
    sent(() => client.send(new aws.ConverseCommand(adaptConverse(input))));
  for (const { name, request, expected } of ROWS) {
    expect(await conversed(converse(request)), name).toEqual({
      ...converse(expected),
      modelId: undefined,
    });
    const text = JSON.stringify({ ...request, model: undefined });
    for (const body of [text, Buffer.from(text)]) {
      const command = new aws.InvokeModelCommand(
        adaptInvokeModel({ modelId: onBedrock(request.model), body }),
      );
      expect(await sent(() => client.send(command)), name).toEqual({
        ...expected,
        model: undefined,
      });
    }
  }
  const { thinking, ...others } = MANUAL.request;
  expect(await conversed(converse({ ...others, reasoning_config: thinking }))).toEqual({
    ...converse(MANUAL.expected),
    modelId: undefined,
  });
});

const essence = ({ max_tokens, thinking, output_config, temperature, top_p, top_k }) => ({
  max_tokens,
  thinking,
  output_config,
  temperature,
  top_p,
  top_k,
});
const isChanged = ({ request, expected }) => JSON.stringify(request) !== JSON.stringify(expected);

describe.for(["langchain-anthropic-oldest", "@langchain/anthropic"])("%s", (name) => {
  const fieldsOf = ({ model, max_tokens, temperature, top_p, top_k, thinking, output_config }) => ({
    model,
    maxTokens: max_tokens,
    temperature,
    topP: top_p,
    topK: top_k,
    outputConfig: output_config,
    ...(thinking && { thinking }),
  });

  test.for(["thinking", "invocationKwargs"])("with %s", async (key) => {
    const { url, sent } = await wire();
    const { ChatAnthropic } = await load(name);
    const { adaptChat } = loadAdapter(["langchain"]);
    for (const row of ROWS.filter(({ request }) => request.thinking)) {
      const { thinking, ...plain } = fieldsOf(row.request);
      const fields = {
        ...plain,
        [key]: key === "thinking" ? thinking : { thinking },
        apiKey: "test",
        anthropicApiUrl: url,
      };
      const sentBy = async (Model) => essence(await sent(() => new Model(fields).invoke("hi")));
      // LangChain itself refuses some of what an old model is left with.
      const outcome = (Model) => sentBy(Model).catch(String);
      const expected = isChanged(row) ? essence(row.expected) : await outcome(ChatAnthropic);
      expect(await outcome(adaptChat(ChatAnthropic)), row.name).toEqual(expected);
    }
  });
});

test("ChatBedrockConverse and initChatModel", async () => {
  const { url, sent } = await wire();
  const { client } = await bedrockClient(url);
  const { adaptChat } = loadAdapter(["langchain", "langchain-bedrock"]);
  const { ChatBedrockConverse } = await load("@langchain/aws");
  const { modelId, inferenceConfig, additionalModelRequestFields } = converse(MANUAL.request);
  const fields = {
    ...AWS,
    client,
    model: modelId,
    ...inferenceConfig,
    additionalModelRequestFields,
  };
  const body = await sent(() => new (adaptChat(ChatBedrockConverse))(fields).invoke("hi"));
  expect({ ...body, modelId, messages: undefined, system: undefined }).toEqual(
    converse(MANUAL.expected),
  );

  const { initChatModel } = await load("langchain/chat_models/universal");
  const { model, thinking, temperature } = MANUAL.request;
  const given = { thinking, temperature, maxTokens: 9000, apiKey: "test", anthropicApiUrl: url };
  const chat = await adaptChat(initChatModel)(`anthropic:${model}`, given);
  expect(essence(await sent(() => chat.invoke("hi")))).toEqual(essence(MANUAL.expected));
});

describe.for([
  { ai: "ai-5", provider: "anthropic-2-oldest", display: false },
  { ai: "ai-5", provider: "anthropic-2", pin: "2.0.117" },
  { ai: "ai-6", provider: "anthropic-2", pin: "2.0.117" },
  { ai: "ai-6", provider: "anthropic-3-oldest", display: false },
  { ai: "ai-6", provider: "anthropic-3", pin: "3.0.146" },
  { ai: "ai-7", provider: "anthropic-4-oldest" },
  { ai: "ai-7", provider: "anthropic-4", pin: "4.0.129" },
  { ai: "ai-5", provider: "bedrock-3" },
  { ai: "ai-6", provider: "bedrock-4-oldest", display: false },
  { ai: "ai-6", provider: "bedrock-4" },
  { ai: "ai-7", provider: "bedrock-5" },
])("$ai with $provider", ({ ai, provider, pin, display = true }) => {
  const isBedrock = provider.startsWith("bedrock");
  const { adaptModel } = loadAdapter(["ai-sdk", ...(isBedrock ? ["ai-sdk-bedrock"] : [])], { pin });

  async function connect() {
    globalThis.AI_SDK_LOG_WARNINGS = false;
    const { url, sent } = await wire();
    const [sdk, { createAnthropic, createAmazonBedrock }] = [await load(ai), await load(provider)];
    const create = (createAnthropic ?? createAmazonBedrock)({
      baseURL: url,
      apiKey: "test",
      region: AWS.region,
    });
    const call = async (options, method = "generateText") => {
      const body = await sent(async () =>
        (
          await sdk[method]({ prompt: "hi", maxRetries: 0, onError() {}, ...options })
        ).consumeStream?.(),
      );
      const {
        maxTokens: max_tokens,
        temperature,
        topP: top_p,
        topK: top_k,
      } = body.inferenceConfig ?? {};
      return essence(
        isBedrock
          ? { max_tokens, temperature, top_p, top_k, ...body.additionalModelRequestFields }
          : body,
      );
    };
    return { sdk, call, modelOf: (id) => create(isBedrock ? onBedrock(id) : id) };
  }

  function optionsOf({ max_tokens, temperature, top_p, top_k, thinking, output_config }) {
    const { budget_tokens: budgetTokens, ...rest } = thinking ?? {};
    const [setting, effort] = [thinking && { ...rest, budgetTokens }, output_config?.effort];
    const providerOptions = isBedrock
      ? { bedrock: { reasoningConfig: setting && { ...setting, maxReasoningEffort: effort } } }
      : { anthropic: { thinking: setting, effort } };
    return { maxOutputTokens: max_tokens, temperature, topP: top_p, topK: top_k, providerOptions };
  }

  function adaptedFrom(before, { thinking, output_config }) {
    const shown = { ...thinking, ...(!display && { display: undefined }) };
    return {
      max_tokens: before.max_tokens,
      thinking: shown,
      output_config: { effort: output_config.effort },
    };
  }

  test("the limit on the wire stays", async () => {
    const { call, modelOf } = await connect();
    for (const row of ROWS.filter(({ name }) => !name.endsWith("budget 0"))) {
      const [options, model] = [optionsOf(row.request), modelOf(row.request.model)];
      const before = await call({ ...options, model });
      const after = await call({ ...options, model: adaptModel(model) });
      const { type } = row.request.thinking ?? {};
      const isHandled = type === "disabled" && !!pin && row.request.model.endsWith("5-5");
      const thinks =
        row.expected.thinking?.type === "adaptive" && type !== "adaptive" && !isHandled;
      const withoutSampling = {
        ...before,
        temperature: undefined,
        top_p: undefined,
        top_k: undefined,
      };
      const expected = thinks
        ? adaptedFrom(before, row.expected)
        : isChanged(row)
          ? withoutSampling
          : before;
      expect(after, row.name).toEqual(expected);
    }
  });

  test("a stream, no stated limit, and default settings around the model", async () => {
    const { sdk, call, modelOf } = await connect();
    const { request, expected } = ROWS.find(({ name }) => name === "claude-sonnet-4-6: manual");
    const [options, model] = [optionsOf(request), modelOf(request.model)];
    const middleware = sdk.defaultSettingsMiddleware({ settings: options });
    for (const [given, method] of [
      [(one) => ({ ...options, model: one }), "streamText"],
      [(one) => ({ ...options, model: one, maxOutputTokens: undefined })],
      [(one) => ({ model: sdk.wrapLanguageModel({ model: one, middleware }) })],
    ]) {
      expect(await call(given(adaptModel(model)), method)).toEqual(
        adaptedFrom(await call(given(model), method), expected),
      );
    }
  });

  if (ai !== "ai-7") return;
  test("the call's own level wins", async () => {
    const { call, modelOf } = await connect();
    const model = adaptModel(modelOf("claude-opus-4-7"));
    const body = await call({ ...optionsOf(MANUAL.request), model, reasoning: "low" });
    expect(body).toMatchObject({
      thinking: { type: "adaptive" },
      output_config: { effort: "low" },
    });
  });
});

describe.for([
  { ai: "ai-4", provider: "anthropic-1" },
  { ai: "ai-5", provider: "anthropic-2-manual" },
  { ai: "ai-6", provider: "anthropic-3-manual" },
  { ai: "ai-5", provider: "bedrock-3-manual" },
  // The wrap stays when the project upgrades.
  { ai: "ai-5", provider: "anthropic-2" },
  { ai: "ai-6", provider: "anthropic-3" },
  { ai: "ai-7", provider: "anthropic-4" },
])("$provider, wrapped as a provider", ({ ai, provider }) => {
  const isBedrock = provider.startsWith("bedrock");
  const { adaptProvider } = loadAdapter(["ai-sdk-provider", ...(isBedrock ? ["converse"] : [])]);
  const thinking = { type: "enabled", budgetTokens: 4000 };
  const providerOptions = { anthropic: { thinking }, bedrock: { reasoningConfig: thinking } };

  test("only the setting changes, behind middleware and before the project's own fetch", async () => {
    globalThis.AI_SDK_LOG_WARNINGS = false;
    const { url, sent } = await wire();
    const [sdk, { createAnthropic, createAmazonBedrock }] = [await load(ai), await load(provider)];
    const create = createAnthropic ?? createAmazonBedrock;
    let seen;
    const own = (input, init) => fetch(input, { ...init, body: (seen = init.body) });
    const settings = { baseURL: url, region: AWS.region, ...AWS.credentials };
    async function bodyOf(factory, id, options, fetch) {
      const made = factory({ ...settings, fetch, ...(!isBedrock && { apiKey: "test" }) });
      const inner = made.languageModel(isBedrock ? onBedrock(id) : id);
      const model = sdk.wrapLanguageModel({ model: inner, middleware: {} });
      const body = await sent(() =>
        sdk.generateText({ model, prompt: "hi", maxRetries: 0, ...options }),
      );
      expect(fetch ? JSON.parse(seen) : body).toEqual(body);
      const { additionalModelRequestFields, inferenceConfig, ...rest } = body;
      return { ...rest, ...inferenceConfig, ...additionalModelRequestFields };
    }
    const both = async (...args) => [
      await bodyOf(create, ...args),
      await bodyOf(adaptProvider(create), ...args),
    ];

    const [manual, adapted] = await both("claude-sonnet-4-6", { providerOptions }, own);
    expect(adapted).toEqual({
      ...manual,
      thinking: { type: "adaptive", display: "summarized" },
      output_config: { effort: "medium" },
    });
    const [, newer] = await both("claude-opus-4-7", { providerOptions });
    expect(newer.thinking.type).toBe("adaptive");
    const [warm, plain] = await both("claude-opus-4-7", { temperature: 0.5 });
    expect(plain).toEqual({ ...warm, temperature: undefined });
    const [before, after] = await both("claude-haiku-4-5", { providerOptions });
    expect(after).toEqual(before);
  });
});
