// https://platform.claude.com/docs/en/build-with-claude/thinking

import { constantsOf } from "../src/analysis/evaluate/evaluate.js";
import { dottedName } from "../src/analysis/idioms.js";
import { ANY_ITEM } from "../src/analysis/paths.js";
import type { Request } from "../src/scanner/requests.js";
import { trace } from "../src/analysis/backward/trace.js";
import { claudeUses, modelsThat } from "../src/scanner/certainty.js";
import type { Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

function endsWithAssistant({ root, dialect: { messages }, context }: Request): boolean {
  const [list, ...others] = messages ? trace(root, messages, context) : [];
  const last = list?.node.kind === "list" && !others.length ? list.node.items.at(-1) : undefined;
  if (!messages || !list || !last || last.kind === "spread") return false;
  // A list that is added to has another last message.
  const grows = trace(root, [...messages, ANY_ITEM], context).some(({ trail }) =>
    trail.some((step) => step.kind === "call" && step.start > list.node.end),
  );
  const roles = trace(last, ["role"], list.context);
  return (
    !grows &&
    roles.every(
      ({ node, state, context: own }) =>
        state === "value" && node.kind === "literal" && constantsOf(node, own)?.[0] === "assistant",
    )
  );
}

function onlyCountsTokens({ receiver }: Request): boolean {
  return !!receiver && /count_?tokens/i.test(dottedName(receiver.callee));
}

export const prefillUnsupported: Rule = {
  name: "prefill-unsupported",
  severity: "error",
  summary: "The last message is the assistant's where the model rejects that",
  fix: undefined,
  check: (site) =>
    claudeUses(site).flatMap((use) => {
      if (onlyCountsTokens(use.request)) return [];
      const thinks = site.site.setting.type !== "disabled";
      const members = modelsThat(
        use,
        ({ prefill }) => prefill === "rejected" || (thinks && prefill === "not-with-thinking"),
      );
      if (!members.length || !endsWithAssistant(use.request)) return [];
      const message = `${doing(members, "rejects")} a request that ends with an assistant message with HTTP 400. End with a user message, and ask for the format there or with structured output.`;
      return [{ message }];
    }),
};
