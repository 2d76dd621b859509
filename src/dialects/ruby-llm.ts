/** https://rubyllm.com/thinking/ */

import type { Expression } from "../languages/core/forms.js";
import { enclosing } from "../languages/core/tree.js";
import type { Dialect, OptionSpelling } from "./dialect.js";
import { NO_SAMPLING, optionGiven, optionKeys, replaceOption } from "./options.js";
import { lastName, verbatim } from "./typed.js";

/** A chat's `with_thinking(budget: n)`, or an agent's `thinking budget: n`. */
function isBudget(node: Expression, text: string): boolean {
  const call = optionGiven(node, /^budget$/) && enclosing(node, "call");
  if (!call || call !== node.parent?.parent?.parent) return false;
  const name = lastName(call.callee);
  return name === "with_thinking" || (name === "thinking" && text.includes("RubyLLM"));
}

const typed: OptionSpelling = {
  read: (node, { text }) =>
    isBudget(node, text) ? { type: "enabled", node, budget: node } : undefined,
  effort: (level) => verbatim(`:${level}`),
  rewrite: ({ node }, effort) => [replaceOption(node, effort ? [["effort", effort]] : [])],
  advice:
    "For Claude 4.6 and later, give effort: :medium and no budget, with ruby_llm 1.16 or later.",
};

export const RUBY_LLM: Dialect = {
  ...optionKeys("budget"),
  name: "RubyLLM",
  languages: ["ruby"],
  receivers: /\.with_thinking$/,
  chainedOn: /(^|\.)chat$/,
  // Its other providers send no adaptive thinking.
  overriddenBy: /\.with_(model|fallbacks?)\b|\bprovider:\s*(?![:"']anthropic\b)\S/,
  model: [],
  effort: ["effort"],
  sampling: NO_SAMPLING,
  doubts: [
    {
      code: "spelling-unconfirmed",
      reason: "RubyLLM sends adaptive thinking only to Anthropic's own API",
      applies: ({ modelIds }) => modelIds.some((id) => !/^claude-[a-z\d-]+$/.test(id)),
    },
  ],
  library: { ecosystem: "rubygems", name: "ruby_llm", since: { adaptive: ["1.16.0"] } },
  typed,
};
