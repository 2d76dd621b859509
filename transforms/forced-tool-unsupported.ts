// https://platform.claude.com/docs/en/build-with-claude/thinking

import { textOf } from "../src/analysis/names/program.js";
import { forcedToolIn } from "../src/dialects/typed.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { snippet } from "../src/engine/snippet.js";
import type { Expression } from "../src/languages/core/forms.js";
import { enclosing } from "../src/languages/core/tree.js";
import { rejectionsOnEachPath } from "../src/rewrite/sent.js";
import { type Case, casesOf } from "../src/scanner/requests/cases.js";
import type { Request } from "../src/scanner/requests/request.js";
import { constantsAt, keyNodeOf, valuesAt } from "../src/scanner/requests/values.js";
import { rejecting } from "../src/util/wording.js";

/** LiteLLM takes OpenAI's words. */
const FORCING = new Set<unknown>(["any", "tool", "required", "function"]);

/** The method of a framework that forces a tool by itself, unless it is told otherwise. */
function forcedByLibrary(request: Request, unless: RegExp): Case[] {
  const { send, context } = request;
  const calls = [send?.call, send?.model && enclosing(send.model, "call")];
  if (!send || calls.some((call) => call && unless.test(textOf(call)))) return [];
  const node = send.node.kind === "access" ? send.node.key : send.node;
  return [{ source: { state: "value", node, rest: [], context, trail: [] }, request }];
}

function forcedTools(request: Request, isMoved: boolean): Case[] {
  const { toolChoiceUnlessKnown, forcesToolUnless } = request.dialect;
  // The installed release may be older than the model that a request moves to.
  const toolChoice = request.dialect.toolChoice ?? (isMoved ? toolChoiceUnlessKnown : undefined);
  if (forcesToolUnless) return forcedByLibrary(request, forcesToolUnless);
  const isForcing = ({ source }: Case): boolean =>
    !!constantsAt(source)?.some((one) => FORCING.has(one));
  return (toolChoice ? casesOf(request, toolChoice) : []).flatMap((choice) => {
    const built = [choice.source, ...valuesAt(choice.source)].some(({ node }) =>
      forcedToolIn(node as Expression),
    );
    if (built || isForcing(choice)) return [choice];
    const typed = casesOf(choice.request, [...(toolChoice ?? []), "type"]).filter(isForcing);
    return typed.map((one) => ({ ...one, source: choice.source }));
  });
}

function freeChoice({ dialect, root }: Request): string {
  const path = dialect.toolChoice ?? dialect.toolChoiceUnlessKnown;
  const key = dialect.typed ? "tool_choice" : (path?.at(-1) ?? "tool_choice");
  const isConverse = dialect.adapter === "converse";
  const isOwnApi =
    dialect.typed || ["sdk", "body", "invoke-model", undefined].includes(dialect.adapter);
  return snippet({ [key]: isConverse ? { auto: {} } : isOwnApi ? { type: "auto" } : "auto" }, root);
}

export const forcedToolUnsupported: Rule = {
  name: "forced-tool-unsupported",
  severity: "error",
  summary: "tool_choice forces a tool where the model rejects that",
  fix: undefined,
  checkRequest: (request, plan) =>
    rejectionsOnEachPath(
      request,
      plan,
      (one) => forcedTools(one, plan.run.movedIds(request).length > 0),
      {
        always: ({ forcedToolChoice }) => forcedToolChoice === "rejected",
        beside: ({ forcedToolChoice }, mode) =>
          forcedToolChoice === "not-with-manual" && mode === "manual",
      },
    ).map(({ source, known, rejectedBy, isBesideThinking }): Problem => ({
      node: keyNodeOf(source),
      message: `${rejecting(known, "Some models")} a forced tool${isBesideThinking ? " beside a thinking budget" : ""}.`,
      help: request.dialect.forcesToolUnless
        ? "This method forces a tool for its schema. Bind the schema as a tool that the model may choose, or use the method for JSON schemas."
        : `Ask for the tool in the prompt, or use structured output, and let the model choose:\n${freeChoice(request)}`,
      severity: known.length ? undefined : "note",
      rejectedBy,
    })),
};
