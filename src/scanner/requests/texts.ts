/** Requests that are written as text, such as a format string. No rule can read their keys. */

import { textOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { walk } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { type SamplingKey, refusesSampling, rejectsSampling } from "../../models/sampling.js";
import { namesEndpoint } from "../sends/clues.js";

const SAMPLING = /"(temperature|top_[pk])\\?"\s*:\s*(null|[\d.]*)/;
const OPENS_AS_JSON = /^[\w$@<~'"`-]*\s*[{,]*\s*\\?"\w+\\?"\s*:/;
const CLAUDE_ID = /claude-[\w.@-]*\w/g;

/** The texts with a sampling value, and a model that rejects it: their own, or else their file's. */
export function sampledTexts(
  module: Module,
  catalogue: Catalogue,
): { node: Node; key: string; id: string }[] {
  const { language, text, body } = module;
  if (language.data || language.commands || !SAMPLING.test(text)) return [];
  if (!namesEndpoint(body) && !text.includes("anthropic_version")) return [];
  const found: ReturnType<typeof sampledTexts> = [];
  walk(body, (node) => {
    const isText = node.kind === "literal" || node.kind === "template";
    const written = isText && node.parent?.kind !== "template" ? textOf(node) : "";
    const [, key, amount] = (OPENS_AS_JSON.test(written) && SAMPLING.exec(written)) || [];
    if (!key || amount === "null") return;
    const ids = (/model\\?"\s*:\s*\\?"[a-z]/.test(written) ? written : text).match(CLAUDE_ID);
    const id = ids?.find((one) => {
      const identity = catalogue.identify(one);
      if (identity.kind !== "claude" || !refusesSampling(identity.model)) return false;
      return !amount || rejectsSampling(identity.model, key as SamplingKey, Number(amount));
    });
    if (id) found.push({ node, key, id });
  });
  return found;
}
