/** The verdict on one site that needs a change. The first way that fits decides. */

import { refuel } from "../analysis/fuel.js";
import type { Edit } from "../languages/core/edits.js";
import type { Node } from "../languages/core/forms.js";
import type { Note } from "../results.js";
import {
  claudeMembers,
  mayTakeAdaptive,
  membersOf,
  needOfAll,
  takesAdaptive,
} from "../scanner/models/models.js";
import type { Run } from "../scanner/run.js";
import type { Send } from "../scanner/sends/send.js";
import { memo } from "../util/memo.js";
import { CHOSEN_AT_RUN_TIME, doing, listedPlaces } from "../util/wording.js";
import { type Adaptation, adaptationOf, obstaclesToAdapting } from "./adapt.js";
import { type Use, type Verdict, verdict } from "./assessment.js";
import { branch } from "./branch/branch.js";
import { type Rewrite, rewrite } from "./in-place/draft.js";
import { mayRaiseLimit } from "./in-place/limit.js";
import { needsChange } from "./keep.js";
import { Declined, type Obstacle, attempt } from "./obstacle.js";
import type { Barred, Examined } from "./plan.js";
import { unfixableReads } from "./replies/unfixable.js";

/** What the other sites' verdicts mean for this one. */
export interface Situation {
  run: Run;
  barred: Barred;
  isAdapted(send: Send): boolean;
  hasAdapter(place: Node): boolean;
  /** Whether a request beside the site would still be rejected after these edits. */
  needsAdapterBeside(site: Examined, edits: Edit[]): boolean;
}

function openModel(uses: Use[]): Obstacle {
  const members = membersOf(uses);
  const opaque = members.filter((member) => member.opaque);
  const [current, old] = [
    members.filter(takesAdaptive),
    members.filter((one) => !takesAdaptive(one)),
  ];
  const code = "model-open";
  if (opaque.length) {
    const message = `${doing(opaque, "does", "do")} not say which model it stands for`;
    return { code, message, help: 'Give it an alias under "models" in the config.' };
  }
  return !uses.length || uses.some(({ models }) => models.open)
    ? { code, message: CHOSEN_AT_RUN_TIME }
    : {
        code,
        message: `${doing(current, "takes")} adaptive thinking, but ${doing(old, "does", "do")} not`,
      };
}

/** Each way is tried once, however often the plan goes round. */
const waysFor = memo((examined: Examined) =>
  memo((run: Run) => {
    const { site, uses, guard } = examined;
    const once = <Result>(make: () => Result): (() => Result | Declined) => {
      let result: Result | Declined | undefined;
      return () => (result ??= attempt(() => (refuel(uses.length), make())));
    };
    const changing = uses.filter(needsChange);
    const isProven = changing.length > 0 && needOfAll(changing) === "rewrite";
    const blocked = (obstacle: Obstacle) => (): Declined => new Declined([obstacle]);
    const stale = blocked({ code: "stale-guard", message: "its own test of the model is stale" });
    const inPlace = guard.kind === "stale" ? stale : once(() => rewrite(site, uses, run));
    return {
      rewrite: isProven || guard.kind === "stale" ? inPlace : blocked(openModel(changing)),
      assuming: inPlace,
      branch: isProven || guard.kind === "stale" ? stale : once(() => branch(site, uses, run)),
      adapt: once(() => adaptationOf(site, uses, run)),
    };
  }),
);

function notesFor(uses: Use[], atRunTime: boolean, run: Run): Note[] {
  const members = claudeMembers(membersOf(uses)).filter(takesAdaptive);
  const byDefault = members.some(({ model }) => model.noThinkingField === "adaptive");
  const applies: [Note, boolean][] = [
    ["may-skip-thinking", true],
    ["thinks-by-default", atRunTime || byDefault],
    ["cache-miss", true],
    ["effort-heuristic", !run.policy.effort],
    ["opaque-ids-stay-manual", atRunTime],
    ["inferred-model", members.some(({ model }) => model.inferred)],
    ["limit-may-rise", uses.some((use) => mayRaiseLimit(use, run))],
  ];
  return applies.flatMap(([note, holds]) => (holds ? [note] : []));
}

function ruleFor({ uses, guard }: Examined, adaptation?: Adaptation): Verdict["rule"] {
  if (guard.kind === "stale") return "stale-guard";
  if (membersOf(uses).some(takesAdaptive)) return "manual-thinking";
  return uses.length || adaptation?.sends.length ? "unknown-model" : "not-analysed";
}

function edited(
  kind: "rewrite" | "branch",
  result: Rewrite,
  examined: Examined,
  run: Run,
): Verdict {
  const { edits, effort, why, adaptiveAt, notes } = result;
  const rest = {
    edit: kind,
    edits,
    effort,
    adaptiveAt,
    rule: ruleFor(examined),
    notes: [...notesFor(examined.uses, kind === "branch", run), ...notes],
  };
  return kind === "rewrite"
    ? verdict("migrated", "model-proven", why, rest)
    : verdict("guarded", "model-tested", why, rest);
}

function describe({ sends, presumed }: Adaptation, run: Run): string {
  const places = listedPlaces(sends.map(({ node }) => run.locate(node)));
  if (presumed.length)
    return `its route was not followed all the way, so the adapter wraps each send that could carry it (${places})`;
  return sends.length
    ? `the adapter wraps its send${sends.length > 1 ? "s" : ""} (${places})`
    : "the adapter wraps its request";
}

/** A proven site on Claude 4.6 is not settled by an adapter that has to leave 4.6 alone. */
function replyObstacles(uses: Use[], run: Run): Obstacle[] {
  const mayReject = uses.some(
    ({ models }) =>
      models.open || models.members.some(({ model }) => model?.enabled === "rejected"),
  );
  return mayReject ? [] : uses.flatMap(({ request }) => unfixableReads(request.send, run));
}

function choose(examined: Examined, situation: Situation): Verdict {
  const { run, barred } = situation;
  const { site, uses } = examined;
  const ways = waysFor(examined)(run);
  const sends = [...site.sends.keys()];
  const isBarred = barred.get(site);
  const isAdapted = sends.length > 0 && sends.every((send) => send.adapted) && !site.escapes.length;
  const rewritten =
    isBarred || isAdapted ? new Declined(isBarred ? [isBarred] : []) : ways.rewrite();
  if (!(rewritten instanceof Declined)) return edited("rewrite", rewritten, examined, run);

  const branched =
    isBarred || sends.some((send) => situation.isAdapted(send)) ? undefined : ways.branch();
  const branches =
    !!branched &&
    !(branched instanceof Declined) &&
    !situation.needsAdapterBeside(examined, branched.edits);
  if (branches && run.guard) return edited("branch", branched, examined, run);

  const adaptation = ways.adapt();
  if (adaptation instanceof Declined)
    return review(adaptation.obstacles, { rule: ruleFor(examined) });
  const rule = ruleFor(examined, adaptation);
  const pending = adaptation.sends.filter((send) => !send.adapted);
  const blocking = (send: Send): Obstacle[] =>
    [barred.get(send) ?? obstaclesToAdapting(send, run)].flat();
  const obstacles = [
    ...adaptation.obstacles,
    ...pending.flatMap(blocking),
    ...replyObstacles(uses, run),
  ];
  const trusted: Note[] = adaptation.presumed.length ? ["route-not-followed"] : [];
  if (!obstacles.length && !pending.length)
    return verdict("kept", "sends-adapted", describe(adaptation, run), { notes: trusted });

  // An upgrade and two lines beat a shim.
  const onlyNeedsUpgrade =
    rewritten.obstacles.every(({ code }) => code === "sdk-too-old") &&
    rewritten.obstacles.length > 0 &&
    !situation.hasAdapter(site.anchor);
  if (onlyNeedsUpgrade) return review(rewritten.obstacles, { rule });
  if (run.guard && !obstacles.length) {
    const rest = {
      edit: "adapter" as const,
      adapts: pending,
      rule,
      notes: [...notesFor(uses, true, run), ...trusted],
    };
    return verdict("guarded", "sends-adapted", describe(adaptation, run), rest);
  }

  const settledBy: Verdict["settledBy"] =
    !run.guard && (branches || !obstacles.length) ? ["guard"] : [];
  const isAssumable =
    uses.some(({ models }) => models.open) && membersOf(uses).every(mayTakeAdaptive);
  if (isAssumable && !(ways.assuming() instanceof Declined)) settledBy.push("assume-model");
  const inPlace =
    !uses.length || (run.guard && needOfAll(uses) !== "rewrite") ? [] : rewritten.obstacles;
  // That no send is in reach says once what a use out of view would say again, unless that names a call.
  const lost = obstacles.find(({ code }) => code === "no-send");
  const repeated = site.escapes[0]?.end.kind === "argument" ? undefined : lost?.at;
  const others = inPlace.filter(
    ({ code, at }) => code !== "not-exclusive" || !at || at !== repeated,
  );
  const reasons = settledBy.includes("guard") ? rewritten.obstacles : [...others, ...obstacles];
  return review(reasons, { rule, settledBy });
}

function review(all: Obstacle[], rest: Partial<Verdict>): Verdict {
  const isSame = (a: Obstacle, b: Obstacle): boolean =>
    a.code === b.code &&
    (a.message === b.message ||
      (!!a.at && a.at === b.at) ||
      (!!a.pin && a.pin.library === b.pin?.library));
  const obstacles = all.filter((one, at) => all.findIndex((other) => isSame(one, other)) === at);
  const reason = obstacles.map(({ message }) => message).join("; ");
  return verdict("needs-review", obstacles[0]?.code ?? "no-send", reason, { obstacles, ...rest });
}

export function decide(examined: Examined, situation: Situation): Verdict {
  const chosen = examined.verdict ?? choose(examined, situation);
  const { rule } = chosen;
  return rule && situation.run.isSilenced(rule, [examined.site.anchor])
    ? verdict("suppressed", "suppressed", "it is suppressed", { rule })
    : chosen;
}
