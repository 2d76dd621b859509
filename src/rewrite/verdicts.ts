/** Decides, before any edit is drafted, what each manual site needs. */

import type { Model } from "../models/catalogue.js";
import type { Note } from "../results.js";
import { type Arm, idsSentManual, isChosenRegardless } from "../scanner/guards/arms.js";
import { withinSteps } from "../analysis/fuel.js";
import { dottedName } from "../analysis/idioms.js";
import { STEPS_TO_PROBE } from "../scanner/models/narrowing.js";
import { isBystander } from "../scanner/receivers.js";
import type { Route } from "../analysis/forward/route.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Run } from "../engine/rule.js";
import { ADAPTIVE_FORM, doing, listed } from "../util/wording.js";
import type { Use, Verdict } from "./assessment.js";
import { claudeMembers, membersOf, needOf, takesAdaptive } from "./models.js";
import { passesThrough } from "./routes.js";

export function verdict(
  outcome: Verdict["outcome"],
  reason: string,
  rest: Partial<Verdict> = {},
): Verdict {
  return { outcome, reason, edits: [], settledBy: [], notes: [], ...rest };
}

/** What to write instead, as a sentence for a finding. */
export function remedy({ outcome, reason, effort, settledBy }: Verdict): string {
  const form = effort ? `thinking of type "adaptive" with the effort "${effort}"` : ADAPTIVE_FORM;
  if (outcome === "migrated") return `Write ${form}.`;
  if (outcome === "guarded") return `Write ${form} for the models that take it.`;
  const flags = settledBy.map((flag) => `--${flag}`).join(" or ");
  return `It is left as it is because ${reason}. ${flags ? `Run with ${flags}.` : `Write ${form} for Claude 4.6 and later.`}`;
}

export function ruleFor(uses: Use[]): "manual-thinking" | "unknown-model" {
  const members = membersOf(uses);
  return members.some((member) => takesAdaptive(member) || member.movedFrom)
    ? "manual-thinking"
    : "unknown-model";
}

/** The verdict on a site that has an adaptive arm beside it on every way that it is sent. */
export function judgeOwnGuard(
  manual: (Arm & { alternatives: Arm[] })[],
  uses: Use[],
  run: Run,
): Verdict | undefined {
  const { catalogue } = run.policy;
  const arms = manual.map((arm) => ({
    arm,
    adaptive: arm.alternatives,
    use: uses.find(({ request }) => request === arm.request),
  }));
  const guarded = arms.filter(({ adaptive }) => adaptive.length);
  const unguarded = arms.some(
    ({ adaptive, use }) => !adaptive.length && use && needOf(use.models) !== "nothing",
  );
  if (!guarded.length || unguarded) return undefined;

  const mustMove = ({ enabled, adaptive }: Model): boolean =>
    enabled === "rejected" && adaptive === "ok";
  const rejecting = catalogue.models.filter(mustMove);
  const missedBy = ({ arm, adaptive, use }: (typeof guarded)[number]): string[] => {
    const known = use && !use.models.open ? claudeMembers(use.models.members) : undefined;
    const ids = known?.filter(({ model }) => mustMove(model)).map(({ id }) => id);
    const doomed =
      ids && ids.length === use?.models.members.length && isChosenRegardless(arm, adaptive);
    return doomed
      ? ids
      : idsSentManual(arm, adaptive, ids ?? rejecting.map(({ id }) => id), catalogue);
  };
  // A test that is too much work to evaluate is trusted, like any other that cannot be.
  const missed: string[] = [];
  withinSteps(STEPS_TO_PROBE, () => guarded.forEach((one) => missed.push(...missedBy(one))));
  if (!missed.length) return verdict("kept", "it is the manual arm beside an adaptive one");
  const reason = `the test beside it sends manual thinking to ${listed(missed)}`;
  return verdict("needs-review", reason, { rule: "stale-guard", missed: [...new Set(missed)] });
}

/** The verdict on a site that no edit is drafted for, or `undefined` if it needs one. */
export function judgeUnedited(site: ScannedSite, uses: Use[], run: Run): Verdict | undefined {
  const notAnalysed = (reason: string): Verdict =>
    verdict("needs-review", reason, { rule: "not-analysed" });
  if (site.failure) return notAnalysed(site.failure);
  const needsEdit = ({ models }: Use): boolean =>
    needOf(models) !== "nothing" ||
    !!models.refusal ||
    models.members.some(({ movedFrom }) => movedFrom);
  if (uses.some(needsEdit)) return undefined;

  const [call] = site.strays.flatMap(({ end }) =>
    end.kind === "argument" && !isBystander(end.call) ? [end.call] : [],
  );
  const missesEverySlot = (route: Route): boolean =>
    !uses.some(({ request }) => passesThrough(route, request.slot));
  if (call && site.strays.some(missesEverySlot)) {
    return notAnalysed(
      `it is given to ${dottedName(call.callee) || "a function"} (${run.locate(call)}), and no request with a model is in reach`,
    );
  }
  if (!uses.length) return notAnalysed("no request with a model is in reach");

  const members = membersOf(uses);
  const claude = claudeMembers(members);
  if (claude.length) return verdict("kept", `${doing(claude, "takes")} only manual thinking`);
  return verdict(
    "kept",
    members.length
      ? `${doing(members, "is", "are")} not Claude`
      : "no model that takes adaptive thinking gets here",
  );
}

export function notesFor(uses: Use[], guarded: boolean, derivesEffort: boolean): Note[] {
  const members = claudeMembers(membersOf(uses)).filter(takesAdaptive);
  const applies: [Note, boolean][] = [
    ["may-skip-thinking", true],
    [
      "thinks-by-default",
      guarded || members.some(({ model }) => model.noThinkingField === "adaptive"),
    ],
    ["cache-miss", true],
    [
      "earlier-thinking-billed",
      members.some(({ movedFrom }) => movedFrom?.model?.priorTurnThinking === "stripped"),
    ],
    ["effort-heuristic", derivesEffort],
    ["opaque-ids-stay-manual", guarded],
    ["inferred-model", members.some(({ model }) => model.inferred)],
  ];
  return applies.flatMap(([note, holds]) => (holds ? [note] : []));
}

export function explainGuard(uses: Use[]): string {
  const members = membersOf(uses);
  const old = members.filter((member) => !takesAdaptive(member) && !member.opaque);
  const opaque = members.filter((member) => member.opaque);
  if (opaque.length)
    return `${doing(opaque, "does", "do")} not say which model it stands for; give it an alias in the config`;
  if (uses.some(({ models }) => models.open)) return "the model is chosen at run time";
  return `${doing(claudeMembers(members).filter(takesAdaptive), "takes")} adaptive thinking, but ${doing(old, "does", "do")} not`;
}
