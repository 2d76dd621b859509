/** Runs the rules on a plan. */

import { causeOfFailure, refuel } from "../analysis/fuel.js";
import type { Node } from "../languages/core/forms.js";
import { isWithin } from "../languages/core/tree.js";
import type { Assessment } from "../rewrite/assessment.js";
import type { Plan } from "../rewrite/plan.js";
import { commentPlaces } from "../scanner/models/models.js";
import type { Request } from "../scanner/requests/request.js";
import type { Discovery } from "./discover.js";
import type { Problem, Rule } from "./rule.js";

export interface Raised extends Problem {
  rule: Rule;
  /** Where a comment can suppress it: at its own key, and at the `thinking` key. */
  places: Node[];
  site?: Assessment;
  requests: Request[];
}

export interface Judgement {
  problems: Raised[];
  skipped: Discovery["skipped"];
}

export function judge(plan: Plan, rules: Rule[]): Judgement {
  const skipped: Judgement["skipped"] = [];
  const byRule = rules.map((rule) => ({ rule, byNode: new Map<Node, Raised[]>() }));
  function raise(
    checking: typeof byRule,
    at: Node,
    subject: Pick<Raised, "site" | "requests">,
    check: (rule: Rule) => Problem[] | undefined,
  ): void {
    for (const { rule, byNode } of checking) {
      try {
        refuel(subject.requests.length);
        for (const problem of check(rule) ?? []) {
          const keys = subject.site ? [at] : subject.requests.flatMap(commentPlaces);
          const raised = { ...problem, ...subject, rule, places: [problem.node, ...keys] };
          // Two sites may stand under one key, and each has its own edits.
          const key = (problem.node === at && subject.site?.site.setting.node) || problem.node;
          byNode.set(key, joined(byNode.get(key) ?? [], raised));
        }
      } catch (error) {
        return void skipped.push({
          node: at,
          cause: causeOfFailure(error),
          requests: subject.requests,
        });
      }
    }
  }

  for (const site of plan.assessments) {
    const requests = site.uses.map(({ request }) => request);
    raise(byRule, site.site.anchor, { site, requests }, (rule) => rule.checkSite?.(site, plan));
  }
  const checkRequests = (checking: typeof byRule): void => {
    for (const request of plan.requests)
      raise(checking, request.send?.node ?? request.root, { requests: [request] }, (rule) =>
        rule.checkRequest?.(request, plan),
      );
  };
  const problems = (): Raised[] => byRule.flatMap(({ byNode }) => [...byNode.values()].flat());
  checkRequests(byRule.filter(({ rule }) => !rule.comesLast));
  plan.alsoAdapt(
    problems().flatMap(({ adapts, rule, places }) =>
      adapts && !plan.run.isSilenced(rule.name, places) ? adapts : [],
    ),
  );
  checkRequests(byRule.filter(({ rule }) => rule.comesLast));
  return { problems: problems(), skipped };
}

const hasFix = ({ edits, adapts }: Problem): boolean => !!(edits?.length || adapts?.length);

/** What has no fix for some models must not hide, or block, the fix for others. */
function standApart(one: Problem, other: Problem): boolean {
  const sharesModel = one.rejectedBy?.some((id) => other.rejectedBy?.includes(id)) ?? true;
  return hasFix(one) !== hasFix(other) && !sharesModel;
}

function joined(earlier: Raised[], later: Raised): Raised[] {
  const twin = earlier.find((one) => !standApart(one, later));
  return twin
    ? earlier.map((one) => (one === twin ? merged(one, later) : one))
    : [...earlier, later];
}

/** A key is removed only once all its uses are in view, so a record that was not followed to a send adds nothing. */
function isSettledBy({ edits = [] }: Raised, { node, requests }: Raised): boolean {
  const isRemoved = edits.some((edit) => edit.kind === "remove" && isWithin(node, edit.node));
  return isRemoved && !requests.some(({ send }) => send);
}

/** One key may offend in several requests. It is fixed only if it is in each. */
function merged(earlier: Raised, later: Raised): Raised {
  const graver = earlier.severity && !later.severity ? later : earlier;
  const isFixed =
    (hasFix(earlier) || isSettledBy(later, earlier)) &&
    (hasFix(later) || isSettledBy(earlier, later));
  const both = <Item>(pick: (one: Raised) => Item[] | undefined): Item[] => [
    ...new Set([earlier, later].flatMap((one) => pick(one) ?? [])),
  ];
  return {
    ...graver,
    rejectedBy: both(({ rejectedBy }) => rejectedBy),
    obstacles: earlier.obstacles?.length ? earlier.obstacles : later.obstacles,
    requests: both(({ requests }) => requests),
    edits: isFixed ? (earlier.edits ?? later.edits) : undefined,
    adapts: isFixed ? both(({ adapts }) => adapts) : undefined,
  };
}
