// https://platform.claude.com/docs/en/build-with-claude/extended-thinking

import {
  type ClaudeMember,
  claudeMembers,
  membersOf,
  takesAdaptive,
} from "../src/rewrite/models.js";
import { remedy } from "../src/rewrite/verdicts.js";
import type { Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

function troubleFor(members: ClaudeMember[]): { trouble: string; severity?: "warning" } {
  const current = claudeMembers(members.map((member) => member.movedFrom ?? member)).filter(
    takesAdaptive,
  );
  const rejecting = current.filter(({ model }) => model.enabled === "rejected");
  if (rejecting.length)
    return { trouble: `${doing(rejecting, "rejects")} a thinking budget with HTTP 400` };
  const trouble = current.length
    ? `${doing(current, "still accepts", "still accept")} a thinking budget, but it is deprecated`
    : `${doing(members, "is", "are")} the target of this request, which has a thinking budget`;
  return { trouble, severity: "warning" };
}

export const manualThinking: Rule = {
  name: "manual-thinking",
  severity: "error",
  summary: "A thinking budget is sent to a model that takes adaptive thinking",
  fix: "rewrites the request",
  check({ verdict, uses }) {
    if (verdict?.rule !== "manual-thinking") return [];
    const { trouble, severity } = troubleFor(claudeMembers(membersOf(uses)));
    return [{ message: `${trouble}. ${remedy(verdict)}`, severity, edits: verdict.edits }];
  },
};
