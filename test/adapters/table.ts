/**
 * One table of Messages requests for every language's adapter. What each must become follows from
 * the capability map's row for its model, and never from a comparison of versions.
 */

import { toPolicy } from "../../src/config/policy.js";
import { choicesFor } from "../../src/rewrite/adapter/choices.js";
import { generate } from "../../src/rewrite/adapter/generate.js";

const FUTURE = [
  "claude-opus-7",
  "claude-haiku-6",
  "claude-sonnet-5-10",
  "claude-lyric-6-1",
  "claude-opus-12",
  "claude-opus-latest",
];
const OTHER_SPELLINGS = [
  "us.anthropic.claude-opus-4-6-v1",
  "global.anthropic.claude-opus-5-5",
  "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-7",
  "anthropic/claude-sonnet-4.6",
  "anthropic/claude-opus-4.5",
  "claude-4.6-opus",
  "claude-5.5-haiku",
  "claude-opus-4-7[1m]",
  "claude-opus-4-6-thinking",
  "claude-sonnet-4-32k",
  "Claude-Opus-5-5",
  "claude-2.1",
  "anthropic.claude-v2:1",
];
const NOT_CLAUDE = [
  "glm-5",
  "gpt-5.5",
  "amazon.nova-pro-v1:0",
  "claude-37-sonnet",
  "constructor",
  "arn:aws:bedrock:us-east-1:1:application-inference-profile/x1",
  "",
];
/** One of each way in which a model is treated. */
const TYPICAL = [
  "claude-haiku-4-5",
  "claude-sonnet-4-6",
  "claude-opus-4-7",
  "claude-opus-5-5",
  "glm-5",
];

const manual = (budget, more = {}) => ({ type: "enabled", budget_tokens: budget, ...more });
const SAMPLING = { temperature: 1, top_p: 0.95, top_k: 5 };
const FORMAT = { type: "json_schema", schema: { type: "object" } };

/** Between them, these tell all that an adapter makes of an id. */
const FOR_EVERY_ID = {
  manual: { thinking: manual(4000), temperature: 1 },
  disabled: { thinking: { type: "disabled" }, temperature: 0.5 },
};

const FOR_TYPICAL_IDS = {
  ...FOR_EVERY_ID,
  ...Object.fromEntries(
    [1024, 2048, 2049, 4001, 9999, 10000, 10001, 60000].map((budget) => [
      `budget ${budget}`,
      { thinking: manual(budget) },
    ]),
  ),
  "budget 0": { thinking: manual(0), temperature: 0.5 },
  "all sampling values": { thinking: manual(4000), ...SAMPLING },
  "own display": { thinking: manual(4000, { display: "omitted" }) },
  "own effort": { thinking: manual(4000), output_config: { effort: "max" } },
  "own format": { thinking: manual(4000), output_config: { format: FORMAT } },
  "disabled with own effort": {
    thinking: { type: "disabled" },
    output_config: { effort: "medium" },
  },
  adaptive: { thinking: { type: "adaptive" }, temperature: 1 },
  "no thinking": SAMPLING,
  plain: {},
};

const MODELS = {
  "Prod-Reasoner": "claude-opus-5-5",
  "claude-sonnet-4-5": "claude-sonnet-4-6",
  "claude-opus-4-8": "glm-5",
  "claude-haiku-6": { like: "claude-haiku-4-5" },
};

const SETUPS = {
  default: { everyId: true },
  effort: { config: { effort: "medium" } },
  "no-display": { config: { display: false } },
  thresholds: { config: { effortThresholds: { low: 4000, medium: 10000 } } },
  "spares-deprecated": { sparesDeprecated: true },
  aliases: {
    config: { models: MODELS },
    ids: [...Object.keys(MODELS), "us.anthropic.claude-haiku-6", "constructor"],
  },
};

/**
 * Each has a `name`, the `options` of an adapter but for the project, `generate(blueprint, parts)`,
 * which gives the adapter's text, and `rows` of a `name`, a `request` and the `expected` request.
 */
export const VARIANTS = Object.entries(SETUPS).map(([name, setup]) => {
  const { config = {}, sparesDeprecated = false, everyId = false, ids = [] } = setup as never;
  const policy = toPolicy(config);
  const options = { policy, thresholds: policy.effortThresholds, sparesDeprecated };
  const { catalogue } = policy;
  const known = catalogue.models.flatMap((model) => catalogue.spellings(model));
  const others = everyId ? [...known, ...FUTURE, ...OTHER_SPELLINGS, ...NOT_CLAUDE] : ids;
  const rowsOf = (models, shapes) =>
    models.flatMap((model) =>
      Object.entries(shapes).map(([shape, keys]) => {
        const messages = [{ role: "user", content: "hi" }];
        const request = { model, max_tokens: 64000, messages, ...(keys as object) };
        return { name: `${model}: ${shape}`, request, expected: expectedOf(request, options) };
      }),
    );
  return {
    name,
    options,
    generate: (blueprint, parts) => generate(blueprint, choicesFor(parts, options), policy),
    rows: [
      ...rowsOf(TYPICAL, FOR_TYPICAL_IDS),
      ...rowsOf(
        others.filter((id) => !TYPICAL.includes(id)),
        FOR_EVERY_ID,
      ),
    ],
  };
});

function expectedOf(request, { policy, thresholds, sparesDeprecated }) {
  const { model } = policy.catalogue.identify(request.model);
  if (model?.adaptive !== "ok" || (sparesDeprecated && model.enabled === "deprecated"))
    return request;

  const result = { ...request };
  const think = (thinking, effort) => {
    result.thinking = { ...thinking, type: "adaptive" };
    result.output_config = { effort, ...request.output_config };
  };
  const { type, budget_tokens: budget, ...others } = request.thinking ?? {};
  const hasBudget = type === "enabled" && budget > 0;
  if (hasBudget) {
    const level = ["low", "medium"].find((one) => budget <= thresholds[one]) ?? "high";
    think({ ...(policy.display && { display: "summarized" }), ...others }, policy.effort ?? level);
  } else if (type === "enabled" || type === "disabled") {
    if (model.disabled === "rejected") think({}, "low");
    else result.thinking = { type: "disabled" };
  }
  if (hasBudget || model.sampling === "non-default-rejected") {
    for (const key of Object.keys(SAMPLING)) delete result[key];
  }
  return result;
}
