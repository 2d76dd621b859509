import type { Assessment } from "../rewrite/assessment.js";
import type { Plan } from "../rewrite/plan.js";
import { currentModels } from "../rewrite/sent.js";
import { claudeMembers, membersOf } from "../scanner/models/models.js";
import { ADAPTIVE_FORM } from "../util/wording.js";
import type { Problem } from "./rule.js";

function helpFor({ verdict: { edit, effort, obstacles } }: Assessment): string {
  const form = effort ? `thinking of type "adaptive" with the effort "${effort}"` : ADAPTIVE_FORM;
  if (edit === "rewrite") return `Write ${form}.`;
  const steps = new Set(obstacles.flatMap(({ help }) => help ?? []));
  const upgrades = obstacles.flatMap(({ pin }) => pin?.command ?? []);
  if (upgrades.length)
    return [[...steps, "Upgrade the library, and run again:"].join(" "), ...new Set(upgrades)].join(
      "\n",
    );
  return [...steps, `For Claude 4.6 and later, send ${form}.`].join(" ");
}

/** What every finding about a site's budget has, whichever rule it is reported under. */
export function budgetProblem(assessment: Assessment, { run }: Plan): Omit<Problem, "message"> {
  const { site, uses, verdict } = assessment;
  const isOpen = !uses.length || uses.some(({ models }) => models.open);
  const known = claudeMembers(membersOf(uses)).map(({ model }) => model);
  const models = new Set([...known, ...(isOpen ? currentModels(run.policy.catalogue) : [])]);
  return {
    node: site.anchor,
    help: helpFor(assessment),
    rejectedBy: [...models].filter(({ enabled }) => enabled === "rejected").map(({ id }) => id),
    edits: verdict.edits,
    adapts: verdict.adapts,
    obstacles: verdict.obstacles,
  };
}
