import { NOWHERE } from "../analysis/context.js";
import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { moduleOf } from "../analysis/names/program.js";
import { AI_SDK_DIALECTS } from "../dialects/ai-sdk.js";
import { type Dialect, isOption } from "../dialects/dialect.js";
import { dialectsFor } from "../dialects/index.js";
import { keyOf } from "../languages/core/tree.js";
import { type Effort, effortForBudget } from "../models/effort.js";
import type { Assessment } from "../rewrite/assessment.js";
import type { Plan } from "../rewrite/plan.js";
import { currentModels } from "../rewrite/sent.js";
import { claudeMembers, membersOf, needOfAll } from "../scanner/models/models.js";
import type { Run } from "../scanner/run.js";
import { entryOf } from "../scanner/sites/settings.js";
import type { Problem } from "./rule.js";
import { adaptiveSnippet } from "./snippet.js";

/** The level that an edit writes, or would. */
function effortOf({ site: { setting }, uses, verdict }: Assessment, { policy }: Run): Effort {
  const context = uses[0]?.request.context ?? NOWHERE;
  const [amount, another] = (setting.budget && constantsOf(setting.budget, context)) ?? [];
  const derived =
    typeof amount === "number" && another === undefined
      ? effortForBudget(amount, [], policy.effortThresholds)
      : "high";
  // Claude 4.6 lacks xhigh.
  return verdict.effort ?? policy.effort ?? (derived === "xhigh" ? "high" : derived);
}

/** With no request in view, the budget's key shows whose spelling to give. */
function dialectOf({ site: { setting, sends }, uses }: Assessment): Dialect | undefined {
  const budget = entryOf(setting.record, "budget_tokens");
  const key = (budget && keyOf(budget)) ?? "";
  const guess = dialectsFor(moduleOf(setting.node).language.name)
    .filter((dialect) => AI_SDK_DIALECTS.includes(dialect))
    .find(({ budgetKeys, thinking }) => budgetKeys[0] === key && thinking.includes("anthropic"));
  return uses[0]?.request.dialect ?? [...sends.keys()][0]?.dialects[0] ?? guess;
}

function helpFor(assessment: Assessment, hidesThinking: boolean, run: Run): string {
  const { site, uses, verdict } = assessment;
  const steps = [...new Set(verdict.obstacles.flatMap(({ help }) => help ?? []))];
  const upgrades = new Set(verdict.obstacles.flatMap(({ pin }) => pin?.command ?? []));
  if (upgrades.size)
    return [[...steps, "Upgrade the library, and run again:"].join(" "), ...upgrades].join("\n");

  const spelling = site.setting.typed?.spelling;
  if (isOption(spelling)) return [...new Set([...steps, spelling.advice])].join(" ");

  const dialect = dialectOf(assessment);
  const where = dialect?.unconfirmed ? ", in the receiver's own spelling" : "";
  const advice =
    uses.length > 0 && needOfAll(uses) === "rewrite"
      ? `Send this instead${where}:`
      : `Test the model: keep the budget up to Claude 4.5, and from 4.6 on send this${where}:`;
  const code = adaptiveSnippet(
    dialect,
    { effort: effortOf(assessment, run), display: hidesThinking && run.policy.display },
    site.anchor,
  );
  return `${[...steps, advice].join(" ")}\n${code}`;
}

/** What every finding about a site's budget has, whichever rule it is reported under. */
export function budgetProblem(assessment: Assessment, { run }: Plan): Omit<Problem, "message"> {
  const { site, uses, verdict } = assessment;
  const isOpen = !uses.length || uses.some(({ models }) => models.open);
  const known = claudeMembers(membersOf(uses)).map(({ model }) => model);
  const isIgnored = uses.some(({ request }) => request.dialect.dropsBudget);
  const models = new Set(
    isIgnored ? [] : [...known, ...(isOpen ? currentModels(run.policy.catalogue) : [])],
  );
  return {
    node: site.anchor,
    help: helpFor(
      assessment,
      [...models].some(({ defaultDisplay }) => defaultDisplay === "omitted"),
      run,
    ),
    rejectedBy: [...models].filter(({ enabled }) => enabled === "rejected").map(({ id }) => id),
    edits: verdict.edits,
    adapts: verdict.adapts,
    obstacles: verdict.obstacles,
  };
}
