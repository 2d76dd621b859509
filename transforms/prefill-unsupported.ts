// https://platform.claude.com/docs/en/build-with-claude/thinking

import { calleeOf } from "../src/analysis/names/calls.js";
import { ANY_ITEM } from "../src/analysis/paths.js";
import { type Problem, type Rule, presumed } from "../src/engine/rule.js";
import type { Plan } from "../src/rewrite/plan.js";
import { rejectionsOnEachPath } from "../src/rewrite/sent.js";
import { type Case, caseAt } from "../src/scanner/requests/cases.js";
import { prefills } from "../src/scanner/requests/prefills.js";
import { type Request } from "../src/scanner/requests/request.js";
import {
  type Hazard,
  getsOutOfView,
  takesUnseen,
  unseenAround,
} from "../src/scanner/requests/unseen.js";
import { keyNodeOf } from "../src/scanner/requests/values.js";
import { rejecting } from "../src/util/wording.js";

/** Only its text tells it from a turn of a conversation: an open bracket, fence, tag or label, or a name that says so. */
const OPENER: Hazard = {
  words:
    /(?:assistant(?:_?message)?|["']ai|AIMessage)\b(?:\W|content|text|type|anthropic|NewTextBlock|as const){1,60}?(?:(["'`])(?:\{\{?|\[|```\w*|<\w+>|\w[\w ]{0,30}(?:: ?| is| are)|\{\\?"\w+\\?": ?\\?"?)(?:\\n)?\1|[\w.]*prefill)/i,
  reach: "files that name it",
  isOpenTo: (request) =>
    request.dialect.adapter === "langchain" ||
    (!!request.dialect.messages &&
      takesUnseen(request, [...request.dialect.messages, ANY_ITEM, "role"])),
  // A helper may keep the message, where the call's own result shows nothing of it.
  isUnseen: (node) => (node.kind === "call" && !!calleeOf(node)) || getsOutOfView(node),
};

function check(request: Request, plan: Plan, find: (request: Request) => Case[]): Problem[] {
  return rejectionsOnEachPath(request, plan, find, {
    always: ({ prefill }) => prefill === "rejected",
    beside: ({ prefill }, mode) => prefill === "not-with-thinking" && mode === "manual",
  }).map(({ source, known, rejectedBy, severity, isBesideThinking }) => ({
    node: keyNodeOf(source),
    message: `${rejecting(known, "Claude 4.6 and later")} a prefilled assistant message${isBesideThinking ? " beside thinking" : ""}.`,
    help: 'End with the user\'s message. Ask for the format there, or use structured output (output_config.format, of type "json_schema").',
    severity,
    rejectedBy,
  }));
}

export const prefillUnsupported: Rule = {
  name: "prefill-unsupported",
  severity: "error",
  summary: "The last message is the assistant's where the model rejects that",
  fix: undefined,
  checkRequest(request, plan) {
    const seen = check(request, plan, prefills);
    const unseen = (one: Request): Case[] =>
      unseenAround(one, [OPENER], plan.run).map((node) => caseAt(node, one));
    return seen.length ? seen : check(request, plan, unseen).map(presumed);
  },
};
