/** https://openrouter.ai/docs/guides/best-practices/reasoning-tokens */

import type { Entry, Expression } from "../languages/core/forms.js";
import { keyOf } from "../languages/core/tree.js";
import type { Dialect, OptionSpelling } from "./dialect.js";
import { fallbacksAt } from "./doubts.js";
import { NO_SAMPLING, optionGiven, optionKeys } from "./options.js";

function entryIn(node: Expression, key: RegExp): Entry | undefined {
  const members = node.kind === "record" ? node.members : [];
  return members.find((one): one is Entry => one.kind === "entry" && key.test(keyOf(one) ?? ""));
}

const BUDGET = /^max_?tokens$/i;

const typed: OptionSpelling = {
  read(node, { text }) {
    const budget = entryIn(node, BUDGET)?.value;
    if (!budget || node.kind !== "record" || !optionGiven(node, /^reasoning$/i)) return undefined;
    // OpenRouter takes the same option for every vendor's models.
    if (!/claude|anthropic/i.test(text)) return undefined;
    const head = text.slice(node.start, node.members[0]?.start);
    const takesText = /^\W*$|^(dict\(|new\s*\{|Map\.of\()|\b(any|interface|object|Object)\b/.test(
      head,
    );
    const isPlain =
      node.members.every((one) => one.kind === "entry") && !entryIn(node, /^effort$/i);
    return { type: "enabled", node, budget, hasOtherKeys: !takesText || !isPlain };
  },
  effort: (level) => ({ kind: "value", value: level }),
  rewrite({ node }, effort) {
    const member = entryIn(node, BUDGET);
    const members = effort ? [{ kind: "entry", key: "effort", value: effort } as const] : [];
    return member ? [{ kind: "replace-member", member, members }] : [];
  },
  advice: 'Send reasoning: {effort: "medium"} to Claude 4.6 and later.',
};

const PLACES = [[], ["extra_body"], ["modelKwargs"], ["providerOptions", "openrouter"]];

export const OPENROUTER_DIALECTS: Dialect[] = PLACES.map((place) => ({
  ...optionKeys(...place, "reasoning"),
  name: "OpenRouter",
  standalone: true,
  dropsBudget: true,
  model: [["model"], ["model_name"]],
  // It drops those that a model rejects.
  sampling: NO_SAMPLING,
  doubts: [fallbacksAt(["models"], [...place, "models"])],
  typed,
}));
