/** What a move to another model changes that no request shows, from Anthropic's migration guides. */

import type { Model } from "./model.js";
import { isBedrockId } from "./platform.js";

interface Trait {
  /** `id` is the model as the request spells it. */
  has(model: Model, id: string): boolean;
  /** Follows the model's id. */
  says: string;
}

const among =
  (...names: string[]) =>
  (model: Model) =>
    names.some((name) => model.id === `claude-${name}`);
const isFableOrMythos = ({ family }: Model) => family === "fable" || family === "mythos";
const checksHistoryByDefault = among("opus-5-6", "sonnet-5-6", "fable-5-2");

/** Those that can stop every request come first. */
const TRAITS: Trait[] = [
  {
    has: (model) => isFableOrMythos(model) || among("opus-5-6")(model),
    says: "needs 30-day data retention. An organisation without it gets an error on every request.",
  },
  {
    has: (model, id) => among("sonnet-5-5", "haiku-5-5")(model) && isBedrockId(id),
    says: "has no structured outputs and no strict tools on Bedrock.",
  },
  {
    has: checksHistoryByDefault,
    says: "rejects a thinking block that is sent back after the system prompt, the tools or an earlier turn has changed.",
  },
  {
    has: among("opus-5-5", "sonnet-5-5", "haiku-5-5", "fable-5-1"),
    says: "rejects, for accounts made since 2026-08-31, a thinking block that is sent back after the system prompt, the tools or an earlier turn has changed.",
  },
  {
    has: (model) => model.noThinkingField === "adaptive",
    says: "thinks by default. Thinking counts against max_tokens, and a tool loop must send a reply's blocks back unchanged.",
  },
  {
    has: (model) => model.version >= 407,
    says: "counts about 30% more tokens for the same text, and up to three times as many for a large image. Check limits and cost estimates.",
  },
  {
    has: (model) => model.version >= 505 && model.family !== "haiku",
    says: "writes its notes between tool calls as thinking blocks, where older models write text.",
  },
  {
    has: among("opus-5-5", "haiku-5-5", "fable-5-2"),
    says: "has no Priority Tier.",
  },
  {
    has: (model) => model.version >= 400,
    says: 'can end a reply with the stop reason "refusal".',
  },
];

/** A model, and the id that a request gives for it. */
interface Spelt {
  model: Model;
  id: string;
}

/** Whole sentences about what the new model has and the old one lacks. */
export function notesOfMove(from: Spelt, to: Spelt): string[] {
  return TRAITS.filter(
    (trait) => trait.has(to.model, to.id) && !trait.has(from.model, from.id),
  ).map(({ says }) => `${to.model.id} ${says}`);
}
