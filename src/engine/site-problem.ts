import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { type Effort, effortForBudget } from "../models/effort.js";
import type { Assessment } from "../rewrite/assessment.js";
import type { Plan } from "../rewrite/plan.js";
import { currentModels } from "../rewrite/sent.js";
import { claudeMembers, membersOf, needOfAll } from "../scanner/models/models.js";
import type { Run } from "../scanner/run.js";
import type { Problem } from "./rule.js";
import { adaptiveSnippet } from "./snippet.js";

/** The level that an edit writes, or would. */
function effortOf({ site: { setting }, verdict }: Assessment, { policy }: Run): Effort {
  const [amount, another] = (setting.budget && constantsOf(setting.budget)) ?? [];
  const derived =
    typeof amount === "number" && another === undefined
      ? effortForBudget(amount, [], policy.effortThresholds)
      : "high";
  // Claude 4.6 lacks xhigh.
  return verdict.effort ?? policy.effort ?? (derived === "xhigh" ? "high" : derived);
}

function helpFor(assessment: Assessment, run: Run): string {
  const { site, uses, verdict } = assessment;
  const steps = [...new Set(verdict.obstacles.flatMap(({ help }) => help ?? []))];
  const upgrades = new Set(verdict.obstacles.flatMap(({ pin }) => pin?.command ?? []));
  if (upgrades.size)
    return [[...steps, "Upgrade the library, and run again:"].join(" "), ...upgrades].join("\n");

  const dialect = uses[0]?.request.dialect ?? [...site.sends.keys()][0]?.dialects[0];
  const where = dialect?.unconfirmed ? ", in the receiver's own spelling" : "";
  const advice =
    uses.length > 0 && needOfAll(uses) === "rewrite"
      ? `Send this instead${where}:`
      : `Test the model: keep the budget up to Claude 4.5, and from 4.6 on send this${where}:`;
  const code = adaptiveSnippet(dialect, effortOf(assessment, run), site.anchor);
  return `${[...steps, advice].join(" ")}\n${code}`;
}

/** What every finding about a site's budget has, whichever rule it is reported under. */
export function budgetProblem(assessment: Assessment, { run }: Plan): Omit<Problem, "message"> {
  const { site, uses, verdict } = assessment;
  const isOpen = !uses.length || uses.some(({ models }) => models.open);
  const known = claudeMembers(membersOf(uses)).map(({ model }) => model);
  const models = new Set([...known, ...(isOpen ? currentModels(run.policy.catalogue) : [])]);
  return {
    node: site.anchor,
    help: helpFor(assessment, run),
    rejectedBy: [...models].filter(({ enabled }) => enabled === "rejected").map(({ id }) => id),
    edits: verdict.edits,
    adapts: verdict.adapts,
    obstacles: verdict.obstacles,
  };
}
