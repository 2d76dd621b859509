// https://platform.claude.com/docs/en/build-with-claude/thinking

import { forcedToolIn } from "../src/dialects/typed.js";
import type { Expression } from "../src/languages/core/forms.js";
import { type Request, isWritten, written } from "../src/scanner/requests.js";
import { claudeUses, fixedAt, modelsThat } from "../src/scanner/certainty.js";
import type { Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

function choiceOf(request: Request): unknown {
  const { toolChoice } = request.dialect;
  if (!toolChoice) return undefined;
  const [only, ...more] = written(request, toolChoice);
  const built = only && !more.length && isWritten(only) && forcedToolIn(only.node as Expression);
  return built || fixedAt(request, [...toolChoice, "type"])?.value;
}

export const forcedToolUnsupported: Rule = {
  name: "forced-tool-unsupported",
  severity: "error",
  summary: "tool_choice forces a tool where the model rejects that",
  fix: undefined,
  check: (site) =>
    claudeUses(site).flatMap((use) => {
      const type = choiceOf(use.request);
      if (type !== "any" && type !== "tool") return [];
      const manual = site.verdict?.outcome === "kept";
      const members = modelsThat(
        use,
        ({ forcedToolChoice }) =>
          forcedToolChoice === "rejected" || (manual && forcedToolChoice === "not-with-manual"),
      );
      const message = `${doing(members, "rejects")} a tool_choice of type "${type}"${manual ? " beside a thinking budget" : ""} with HTTP 400. Write type "auto" and ask for the tool in the prompt.`;
      return members.length ? [{ message }] : [];
    }),
};
