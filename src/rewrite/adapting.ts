/** Turns the sends that are to be adapted into one fix for each package. */

import { moduleOf } from "../analysis/names/program.js";
import { packageOf } from "../analysis/places.js";
import type { Fix } from "../edits/fix.js";
import type { Note } from "../results.js";
import type { Send } from "../scanner/sends/send.js";
import { groupBy } from "../util/group-by.js";
import { adapterFor } from "./adapter/index.js";
import { wrapSends } from "./adapter/wrap.js";
import type { Assessment } from "./assessment.js";
import { thresholdsFor } from "./levels/thresholds.js";
import { Declined, attempt } from "./obstacle.js";
import type { Plan } from "./plan.js";
import { readFixes, unfixableReads } from "./replies/unfixable.js";

export interface PackageAdapter {
  sends: Send[];
  fix: Fix | Declined;
  notes: Note[];
}

/** Whether somebody wants this site's budget to stay where it still works. */
function keepsBudget({ verdict, guard }: Assessment): boolean {
  return (
    verdict.outcome === "suppressed" || ("sparesDeprecated" in guard && guard.sparesDeprecated)
  );
}

export function adaptersFor(all: Send[], plan: Plan): PackageAdapter[] {
  const { run } = plan;
  const { policy, project } = run;
  const groups = groupBy(
    new Set(all),
    ({ node }) => `${moduleOf(node).language.name} ${packageOf(node)}`,
  );
  return [...groups.values()].flatMap((sends): PackageAdapter[] => {
    const [{ node }] = sends as [Send];
    const adapter = adapterFor(moduleOf(node).language.name);
    const isServed = ({ verdict }: Assessment): boolean =>
      verdict.adapts.some((one) => sends.includes(one));
    const sparesDeprecated =
      plan.assessments.some(
        (one) => keepsBudget(one) && packageOf(one.site.anchor) === packageOf(node),
      ) || sends.some((send) => unfixableReads(send, run).length);
    const served = policy.effort ? [] : plan.assessments.filter(isServed);
    const { exact, ...levels } = thresholdsFor(served, policy.effortThresholds, adapter?.knowsMax);
    const options = { policy, project, ...levels, sparesDeprecated };
    const notes: Note[] = exact ? [] : ["effort-follows-budget"];
    if (!adapter) return [];
    const fix = attempt((): Fix => {
      const { edits, files } = wrapSends(adapter, sends, options);
      return { edits: [...edits, ...sends.flatMap((send) => readFixes(send, run))], files };
    });
    return [{ sends, notes, fix }];
  });
}
