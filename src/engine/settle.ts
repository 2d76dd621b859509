/** Plans the edits, judges the result, and makes the change set. */

import { type ChangeSet, changeSetOf, pathsEdited } from "../edits/change-set.js";
import type { Fix } from "../edits/fix.js";
import { type PackageAdapter, adaptersFor } from "../rewrite/adapting.js";
import { Declined, type Obstacle } from "../rewrite/obstacle.js";
import { Plan } from "../rewrite/plan.js";
import type { Run } from "../scanner/run.js";
import type { Send } from "../scanner/sends/send.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Discovery } from "./discover.js";
import { type Judgement, type Raised, judge } from "./judge.js";
import type { Rule } from "./rule.js";

/** What a run was given, and so may report on and write. */
export interface Reach {
  isGiven: (path: string) => boolean;
  /** It was given a folder, and so may add a file. */
  addsFiles: boolean;
  /** Whether the problem has to do with what the run was given. */
  concerns(problem: Raised): boolean;
}

export interface Settlement extends Judgement {
  plan: Plan;
  texts: ChangeSet["texts"];
  /** The fixes in the change set. */
  fixes: Fix[];
  fixed: Set<Raised>;
  /** Their fixes need files that the run was not given. With each, all that its fix writes. */
  withheld: Map<Raised, string[]>;
  adapters: PackageAdapter[];
}

function pathsWritten(fix: Fix | Declined | undefined): string[] {
  if (!fix || fix instanceof Declined) return [];
  return [...pathsEdited(fix), ...(fix.files ?? []).map(({ path }) => path)];
}

function mayWrite(fix: Fix, { isGiven, addsFiles }: Reach): boolean {
  const written = fix.files ?? [];
  return pathsEdited(fix).every(isGiven) && written.every(({ path }) => addsFiles || isGiven(path));
}

/** An edit that cannot be written changes what is best for others, so all are planned again. */
export function settle(found: Discovery, rules: Rule[], run: Run, reach: Reach): Settlement {
  const barred = new Map<ScannedSite | Send, Obstacle>();
  for (;;) {
    const plan = new Plan(found.sites, found.requests, barred, run);
    const judgement = judge(plan, rules);
    const problems = judgement.problems.filter((problem) => reach.concerns(problem));
    // Where two fixes clash the earlier one stands, and that should be a site's.
    const wanted = problems
      .filter(({ rule, places }) => !run.isSilenced(rule.name, places))
      .sort((a, b) => Number(!a.site) - Number(!b.site));
    const adapters = adaptersFor(
      wanted.flatMap(({ adapts = [] }) => adapts),
      plan,
    );
    const adapterOf = new Map(
      adapters.flatMap(({ sends, fix }) => sends.map((send) => [send, fix])),
    );
    const inPlace = new Map(
      wanted.flatMap((one) => (one.edits?.length ? [[one, { edits: one.edits }]] : [])),
    );
    const drafted = adapters.flatMap(({ fix }) => (fix instanceof Declined ? [] : [fix]));
    const fixes = [...drafted, ...inPlace.values()].filter((fix) => mayWrite(fix, reach));
    const { texts, failed } = changeSetOf(fixes);

    const known = barred.size;
    const unwritable = (fix: Fix): Obstacle | undefined => {
      const message = failed.get(fix);
      return message === undefined ? undefined : { code: "unwritable", message };
    };
    for (const [send, fix] of adapterOf) {
      const obstacle = fix instanceof Declined ? fix.obstacles[0] : unwritable(fix);
      if (obstacle) barred.set(send, obstacle);
    }
    for (const [{ site }, fix] of inPlace) {
      const obstacle = unwritable(fix);
      if (site && obstacle) barred.set(site.site, obstacle);
    }
    if (barred.size > known) continue;

    const included = new Set<unknown>(fixes);
    const [fixed, withheld] = [new Set<Raised>(), new Map<Raised, string[]>()];
    for (const problem of wanted) {
      const own = inPlace.get(problem);
      const parts = [
        ...(own ? [own] : []),
        ...(problem.adapts ?? []).map((send) => adapterOf.get(send)),
      ];
      const obstacle = own && unwritable(own);
      if (obstacle) problem.obstacles = [obstacle];
      else if (!parts.every((part) => included.has(part)))
        withheld.set(problem, parts.flatMap(pathsWritten));
      else if (parts.length) fixed.add(problem);
    }
    const made = fixes.filter((fix) => !failed.has(fix));
    return { ...judgement, problems, plan, texts, fixes: made, fixed, withheld, adapters };
  }
}
