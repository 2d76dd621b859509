// template:header
// Claude 4.6 and later take adaptive thinking and an effort in place of a
// budget, and from 4.7 on they reject budgets and sampling values. This code
// adapts a copy of each request to its model, and leaves other models alone.
// It was written by adaptive-thinking-codemod, and is yours to change.

interface ThinkingSetting {
  type?: string | undefined;
  budget_tokens?: number | undefined;
  display?: string;
}

interface ThinkingChange {
  thinking?: ThinkingSetting;
  effort?: string;
  dropSampling: boolean;
}

// template:if aliases
function claudeId(model: unknown): string {
  const id = typeof model === "string" ? model.toLowerCase() : "";
  // template:each aliases
  if (id === "my-deployment") return "claude-opus-4-7";
  return id;
}

// template:end
/** Claude 4.6 is 406. An id that names no version of Claude is 0. */
function claudeVersion(id: string): number {
  const match = /claude-(?:[a-z]+-)?(1?\d)(?:[-.](\d\d?))?\b/.exec(id);
  if (match) return Number(match[1]) * 100 + Number(match[2] ?? 0);
  return /claude-([a-z]+-latest|mythos-preview)/.test(id) ? Infinity : 0;
}

function canDisableThinking(id: string): boolean {
  // template:each lastToDisable
  if (id.includes("opus")) return claudeVersion(id) <= 500;
  return false;
}

// template:if !fixed-effort
function effortOfBudget(budget = Infinity): string {
  // template:if max
  // template:set maxFrom
  if (budget >= 64000 && budget < Infinity) return "max";
  // template:end
  // template:set lowLimit
  if (budget <= 2048) return "low";
  // template:set mediumLimit
  return budget <= 9999 ? "medium" : "high";
}

// template:end
/** What a request with this setting must change for this model, if anything. */
function thinkingChange(model: unknown, setting?: ThinkingSetting): ThinkingChange | undefined {
  // template:if aliases
  const id = claudeId(model);
  // template:else
  // template:line const id = typeof model === "string" ? model.toLowerCase() : "";
  // template:end
  // template:set adaptiveSince
  if (claudeVersion(id) < 406) return undefined;

  const { type, budget_tokens: budget, ...rest } = setting ?? {};
  if (type === "enabled" && budget !== 0) {
    const thinking = { ...rest, type: "adaptive" };
    // template:if display
    thinking.display = rest.display ?? "summarized";
    // template:end
    // template:if fixed-effort
    // template:set effort
    // template:line return { thinking, effort: "high", dropSampling: true };
    // template:else
    return { thinking, effort: effortOfBudget(budget), dropSampling: true };
    // template:end
  }
  // template:set samplingRejectedSince
  const dropSampling = claudeVersion(id) >= 407;
  if (type !== "enabled" && type !== "disabled") return { dropSampling };
  return canDisableThinking(id)
    ? { thinking: { type: "disabled" }, dropSampling }
    : { thinking: { type: "adaptive" }, effort: "low", dropSampling };
}
// template:if sdk body invoke-model converse langchain-bedrock ai-sdk-bedrock ai-sdk-provider

interface MessagesBody {
  model?: unknown;
  thinking?: ThinkingSetting;
  output_config?: { effort?: string };
  temperature?: unknown;
  top_p?: unknown;
  top_k?: unknown;
  // template:if batches
  requests?: { params?: unknown }[];
  // template:end
}

/** Adapts a Messages request. Give `model` when the body does not name it. */
export function adaptRequest<T>(request: T, model?: unknown): T {
  // template:if to-json
  if ("toJSON" in Object(request)) {
    return adaptRequest(JSON.parse(JSON.stringify(request)) as T, model);
  }
  // template:end
  const body = { ...request } as MessagesBody;
  // template:if batches
  if (Array.isArray(body.requests)) {
    const requests = body.requests.map((item) =>
      item.params ? { ...item, params: adaptRequest(item.params) } : item,
    );
    return { ...request, requests };
  }
  // template:end
  const change = thinkingChange(model ?? body.model, body.thinking);
  if (!change) return request;
  if (change.thinking) body.thinking = change.thinking;
  if (change.effort) {
    const effort = body.output_config?.effort ?? change.effort;
    body.output_config = { ...body.output_config, effort };
  }
  if (change.dropSampling) {
    delete body.temperature;
    delete body.top_p;
    delete body.top_k;
  }
  return body as T;
}
// template:end
// template:if sdk

/** Adapts each request of a client: `adapted(client.messages).create(…)`. */
export function adapted<T extends object>(messages: T): T {
  return new Proxy({} as T, {
    get(_, key) {
      const member: unknown = Reflect.get(messages, key);
      if (typeof member !== "function") return member;
      return (request: unknown, ...rest: unknown[]): unknown =>
        Reflect.apply(member, messages, [adaptRequest(request), ...rest]);
    },
  });
}
// template:end
// template:if invoke-model

/** Adapts the input of Bedrock's InvokeModel, whose body is JSON text. */
export function adaptInvokeModel<T>(input: T): T {
  const { modelId, body } = input as { modelId?: string; body?: unknown };
  const text = body instanceof Uint8Array ? new TextDecoder().decode(body) : body;
  if (typeof text !== "string" || !thinkingChange(modelId)) return input;
  const request: unknown = JSON.parse(text);
  return { ...input, body: JSON.stringify(adaptRequest(request, modelId)) };
}
// template:end
// template:if converse langchain-bedrock ai-sdk-bedrock

interface BedrockFields extends MessagesBody {
  reasoning_config?: ThinkingSetting;
}

/** Bedrock also takes a budget under `reasoning_config`. */
function adaptBedrockFields(fields: BedrockFields, model: unknown): BedrockFields {
  const { reasoning_config: thinking, ...rest } = fields;
  const renames = thinking && thinkingChange(model, thinking)?.thinking;
  return adaptRequest(renames ? { thinking, ...rest } : fields, model);
}
// template:end
// template:if converse

interface ConverseInput {
  modelId?: string;
  inferenceConfig?: { temperature?: unknown; topP?: unknown };
  additionalModelRequestFields?: BedrockFields;
}

/** `NoInfer`, for any TypeScript: a literal gets the type that its call asks for. */
type AsAsked<T> = [T][T extends unknown ? 0 : never];

/** Adapts the input of Bedrock's Converse. */
export function adaptConverse<T = object>(input: AsAsked<T>): T {
  const copy = { ...input } as ConverseInput;
  const { modelId, additionalModelRequestFields: fields } = copy;
  const change = thinkingChange(modelId, fields?.thinking ?? fields?.reasoning_config);
  if (!change) return input;
  if (fields) copy.additionalModelRequestFields = adaptBedrockFields(fields, modelId);
  if (change.dropSampling && copy.inferenceConfig) {
    copy.inferenceConfig = { ...copy.inferenceConfig };
    delete copy.inferenceConfig.temperature;
    delete copy.inferenceConfig.topP;
  }
  return copy as T;
}
// template:end
// template:if langchain

interface ChatModelFields {
  model?: string;
  modelName?: string;
  thinking?: ThinkingSetting;
  outputConfig?: { effort?: string };
  temperature?: unknown;
  topP?: unknown;
  topK?: unknown;
  invocationKwargs?: {
    model?: string;
    thinking?: ThinkingSetting;
    temperature?: unknown;
    top_p?: unknown;
    top_k?: unknown;
  };
  // template:if langchain-bedrock
  additionalModelRequestFields?: BedrockFields;
  // template:end
}

interface ChatModelMaker {
  (...args: unknown[]): unknown;
  new (...args: unknown[]): object;
}

/** Adapts a LangChain model's fields: `new (adaptChat(ChatAnthropic))(…)`. */
export function adaptChat<T>(maker: T): T {
  return new Proxy(maker as ChatModelMaker, {
    apply: (make, _, args) => make(...adaptChatArguments(args)),
    construct: (Model, args) => new Model(...adaptChatArguments(args)),
  }) as T;
}

/** The model's id may come before its fields. */
function adaptChatArguments(args: unknown[]): unknown[] {
  const model = typeof args[0] === "string" ? args[0] : undefined;
  return args.map((one) => (one && typeof one === "object" ? adaptChatFields(one, model) : one));
}

function adaptChatFields(fields: ChatModelFields, model?: string): ChatModelFields {
  const copy = { ...fields };
  const kwargs = { ...copy.invocationKwargs };
  const id = kwargs.model ?? model ?? copy.model ?? copy.modelName;
  // template:if langchain-bedrock
  const bedrock = copy.additionalModelRequestFields;
  const setting =
    kwargs.thinking ?? copy.thinking ?? bedrock?.thinking ?? bedrock?.reasoning_config;
  // template:else
  // template:line const setting = kwargs.thinking ?? copy.thinking;
  // template:end
  const change = thinkingChange(id, setting);
  if (!change) return fields;
  // template:if langchain-bedrock
  if (bedrock) copy.additionalModelRequestFields = adaptBedrockFields(bedrock, id);
  // template:end
  if (change.thinking && copy.thinking) copy.thinking = change.thinking;
  if (change.thinking && kwargs.thinking) kwargs.thinking = change.thinking;
  if (change.effort) {
    const effort = copy.outputConfig?.effort ?? change.effort;
    copy.outputConfig = { ...copy.outputConfig, effort };
  }
  if (change.dropSampling) {
    delete copy.temperature;
    delete copy.topP;
    delete copy.topK;
    delete kwargs.temperature;
    delete kwargs.top_p;
    delete kwargs.top_k;
  }
  if (copy.invocationKwargs) copy.invocationKwargs = kwargs;
  return copy;
}
// template:end
// template:if ai-sdk-provider

interface FetchingModel {
  provider?: string;
  modelId?: string;
  config?: { fetch?: (url: string, init: { body: string }) => unknown };
}

/**
 * Adapts the models of an AI SDK provider, or of its factory. Old providers
 * refuse adaptive options, so this changes the body that they have finished.
 */
export function adaptProvider<T>(made: T): T {
  if (typeof made === "function") {
    return new Proxy(made, {
      get: (maker, key) => adaptProvider(Reflect.get(maker, key) as unknown),
      apply: (maker, self, args) => adaptProvider(Reflect.apply(maker, self, args) as unknown),
    });
  }
  const model = (made ?? {}) as FetchingModel;
  // template:if ai-sdk
  if (model.provider === "gateway") return adaptModel(made);
  // template:end
  if (!model.config || !thinkingChange(model.modelId)) return made;
  const send = model.config.fetch;
  model.config.fetch = (url, init) => {
    const request = JSON.parse(init.body) as object;
    // template:if converse
    const { modelId } = model;
    const changed =
      model.provider === "amazon-bedrock"
        ? { ...adaptConverse({ ...request, modelId }), modelId: undefined }
        : adaptRequest(request, modelId);
    const body = JSON.stringify(changed);
    // template:else
    // template:line const body = JSON.stringify(adaptRequest(request, model.modelId));
    // template:end
    return (send ?? globalThis.fetch)(url, { ...init, body });
  };
  return made;
}
// template:end
// template:if ai-sdk

interface ProviderModel {
  provider?: string;
  modelId?: string;
  // template:if ai-sdk-bedrock
  specificationVersion?: string;
  // template:end
}

interface ProviderThinking extends ThinkingSetting {
  budgetTokens?: number;
  // template:if ai-sdk-bedrock
  maxReasoningEffort?: string;
  // template:end
}
// template:if ai-sdk-bedrock

interface BedrockOptions {
  reasoningConfig?: ProviderThinking;
  additionalModelRequestFields?: BedrockFields;
}
// template:end

interface ModelCall {
  maxOutputTokens?: number;
  reasoning?: string;
  temperature?: unknown;
  topP?: unknown;
  topK?: unknown;
  providerOptions?: {
    anthropic?: { thinking?: ThinkingSetting; effort?: string };
    // template:if ai-sdk-bedrock
    bedrock?: BedrockOptions;
    amazonBedrock?: BedrockOptions;
    // template:end
  };
}

/** Adapts each call of an AI SDK model: `adaptModel(anthropic(id))`. */
export function adaptModel<T>(model: T): T {
  if (typeof model !== "object" || model === null) return model;
  return new Proxy(model, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      const sends = key === "doGenerate" || key === "doStream";
      if (!sends || typeof member !== "function") return member;
      return (call: ModelCall): unknown =>
        Reflect.apply(member, target, [adaptModelCall(target, call)]);
    },
  });
}

// template:if ai-sdk-options
/** Adapts the model in the options of `generateText` and the like. */
export function adaptCallOptions<T>(options: T): T {
  const { model } = options as { model?: unknown };
  return { ...options, model: adaptModel(model) };
}

// template:end
function adaptModelCall(model: ProviderModel, original: ModelCall): ModelCall {
  const call = { ...original };
  // These providers take Claude's ids, but not Anthropic's options.
  const isOther = /bedrock$|openrouter|\.(chat|responses)$/.test(model.provider ?? "");
  if (!isOther) adaptAnthropicOptions(model, call);
  // template:if ai-sdk-bedrock
  if (model.provider === "amazon-bedrock") adaptBedrockOptions(model, call);
  // template:end
  if (thinkingChange(model.modelId)?.dropSampling) {
    delete call.temperature;
    delete call.topP;
    delete call.topK;
  }
  return call;
}

/** A level in the call's `reasoning` becomes the effort, unless one is set. */
function effortOfCall(call: ModelCall, change: ThinkingChange): string | undefined {
  const hasLevel = call.reasoning && call.reasoning !== "provider-default";
  return hasLevel ? undefined : change.effort;
}

function adaptAnthropicOptions({ modelId }: ProviderModel, call: ModelCall): void {
  const options = { ...call.providerOptions?.anthropic };
  const { budgetTokens = 1024, ...rest }: ProviderThinking = options.thinking ?? {};
  const change = thinkingChange(modelId, { ...rest, budget_tokens: budgetTokens });
  if (!change?.thinking) return;
  // template:if converts
  // For these models the provider handles `disabled`, and ignores a budget.
  // template:set converted
  const isHandled = /claude-fable-5/.test(modelId ?? "");
  if (isHandled && rest.type === "disabled") return;
  // template:end

  const effort = options.effort ?? effortOfCall(call, change);
  const anthropic = { ...options, thinking: change.thinking, ...(effort && { effort }) };
  call.providerOptions = { ...call.providerOptions, anthropic };
  // The provider adds a budget to the limit, which must not shrink.
  // template:if converts
  if (rest.type === "enabled" && call.maxOutputTokens && !isHandled) {
    // template:else
    // template:line if (rest.type === "enabled" && call.maxOutputTokens) {
    // template:end
    call.maxOutputTokens += budgetTokens;
  }
}
// template:if ai-sdk-bedrock

function adaptBedrockOptions(model: ProviderModel, call: ModelCall): void {
  const readsBothKeys = (model.specificationVersion ?? "") >= "v4";
  const key = readsBothKeys && call.providerOptions?.amazonBedrock ? "amazonBedrock" : "bedrock";
  const options = { ...call.providerOptions?.[key] };
  const fields = options.additionalModelRequestFields;
  if (fields) options.additionalModelRequestFields = adaptBedrockFields(fields, model.modelId);

  const { budgetTokens, maxReasoningEffort, ...rest } = options.reasoningConfig ?? {};
  const change = thinkingChange(model.modelId, { ...rest, budget_tokens: budgetTokens });
  if (change?.thinking) {
    const effort =
      maxReasoningEffort ?? fields?.output_config?.effort ?? effortOfCall(call, change);
    options.reasoningConfig = { ...change.thinking, ...(effort && { maxReasoningEffort: effort }) };
    // The provider adds a budget to the limit, which must not shrink.
    if (rest.type === "enabled" && budgetTokens) {
      call.maxOutputTokens = (call.maxOutputTokens ?? 4096) + budgetTokens;
    }
  }
  call.providerOptions = { ...call.providerOptions, [key]: options };
}
// template:end
// template:end
