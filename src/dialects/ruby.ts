/** The official Ruby SDK. */

import type { Expression } from "../languages/core/forms.js";
import { adaptiveTwin } from "./constructors.js";
import type { Dialect, TypedSpelling } from "./dialect.js";
import { messagesKeys } from "./messages.js";
import {
  displayFor,
  lastName,
  namedArguments,
  plainEffort,
  settingOf,
  typeWordOf,
  verbatim,
} from "./typed.js";

/** The class of `X.new(…)`. */
function classOf(node: Expression): Expression | undefined {
  const isNew = node.kind === "call" && lastName(node.callee) === "new";
  return isNew && node.callee.kind === "access" ? node.callee.object : undefined;
}

const typed: TypedSpelling = {
  read(node) {
    const className = classOf(node);
    const word = className && typeWordOf(className);
    if (!word || node.kind !== "call") return undefined;
    const args = node.args.map((argument) =>
      argument.kind === "spread" ? argument.value : argument,
    );
    return settingOf(node, word, namedArguments(args));
  },
  adaptive(setting, wanted, module) {
    const { start, end } = classOf(setting.node) ?? setting.node;
    const written = module.text.slice(start, end);
    const display = displayFor(setting, wanted);
    // The class calls it `display_`, since every Ruby object has a `display` method.
    const args = display ? `(display_: :${display})` : "";
    return verbatim(`${adaptiveTwin(written) ?? written}.new${args}`);
  },
  ...plainEffort((level) => verbatim(`:${level}`)),
};

export const RUBY_DIALECTS: Dialect[] = [
  {
    ...messagesKeys(),
    name: "the Anthropic SDK",
    languages: ["ruby"],
    receivers:
      /(^|\.)messages\.((batches\.)?create|parse|stream|stream_raw|count_tokens|tool_runner)$/,
    types: /(^|\.)(Message(Create|CountTokens)|Request\.)Params\.new$/,
    adapter: "sdk",
    refusesSamplingSince: "2.0.0",
    betas: [["betas"], ["request_options", "extra_headers", "anthropic-beta"]],
    library: {
      ecosystem: "rubygems",
      name: "anthropic",
      since: { adaptive: ["1.18.0"], display: ["1.24.0"], xhigh: ["1.35.0"] },
    },
    typed,
  },
];
